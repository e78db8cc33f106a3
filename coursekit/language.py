"""The course's language. Text is written in Korean, and one gettext catalogue has its English."""

import gettext
import inspect
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")

KOREAN, ENGLISH = LANGUAGES = ("ko", "en")
LOCALE = Path(__file__).with_name("locale")
DOMAIN = "course"
PACKAGES = ("helpers", "coursekit", "classroom")

_language = KOREAN
_korean_help: dict[Any, str] = {}


def set_language(language: str) -> None:
    """데이터의 열 이름, 그림, 피드백, 도움말의 언어를 정합니다. "ko"(기본값) 또는 "en"입니다."""
    _select(language)
    translate_help()


def language() -> str:
    return _language


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use a language for a while."""
    before = _language
    _select(language)
    try:
        yield
    finally:
        _select(before)
        if before == KOREAN:
            translate_help()  # an import meanwhile may have translated it


def tr(message: str, /, **fields: Any) -> str:
    """The message in the current language. With `fields`, it is a format string."""
    text = _catalogue(_language).gettext(message) if message else ""  # "" is gettext's header
    return text.format(**fields) if fields else text


def tr_count(message: str, /, n: int, **fields: Any) -> str:
    """A format string whose English depends on whether `n` is 1."""
    return _catalogue(_language).ngettext(message, message, n).format(n=n, **fields)


def tr_in(context: str, message: str, /) -> str:
    """For a word with two meanings, such as 월: a month, or Monday."""
    return _catalogue(_language).pgettext(context, message)


def later(message: str) -> str:
    """Mark a constant for the catalogue. The code that shows it passes it through `tr`."""
    return message


def retold(text: str) -> str:
    """A whole message that was stored in either language, in the current one."""
    return tr(_backwards().get(text, text))


def in_each_language(wording: Callable[[], T]) -> dict[str, T]:
    """For what must be recognised in any language. Threads share the language: call it in none."""
    found = {}
    for each in LANGUAGES:
        with speaking(each):
            found[each] = wording()
    return found


def translate_help() -> None:
    """Make `?` show the loaded modules' docstrings in the current language."""
    if _language != KOREAN:
        for thing in _documented():
            text = inspect.cleandoc(thing.__doc__ or "")
            if tr(text) != text:
                _korean_help[thing] = text
    for thing, text in _korean_help.items():
        thing.__doc__ = tr(text)


def _select(language: str) -> None:
    global _language
    if language not in LANGUAGES:  # untranslated: the reader's language is not known
        raise ValueError(
            f'{language!r}: 언어는 "ko"와 "en" 중에서 고릅니다. The language is "ko" or "en".'
        )
    try:
        _catalogue(language)
    except FileNotFoundError:
        raise ValueError("This notebook carries only Korean. Use its English edition.") from None
    _language = language


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == KOREAN:
        return gettext.NullTranslations()
    return gettext.translation(DOMAIN, LOCALE, [language])


@cache
def _backwards() -> dict[str, str]:
    """Of the messages with no plural and no context. A Korean one-file notebook has none."""
    english = gettext.translation(DOMAIN, LOCALE, [ENGLISH], fallback=True)
    pairs = getattr(english, "_catalog", {}).items()
    return {text: key for key, text in pairs if isinstance(key, str) and "\x04" not in key}


def _documented() -> Iterator[Any]:
    for name, module in list(sys.modules.items()):
        if name.partition(".")[0] in PACKAGES:
            yield module
            yield from _members(module, name)


def _members(owner: Any, module: str) -> Iterator[Any]:
    for member in list(vars(owner).values()):
        if isinstance(member, property):
            yield member
        elif callable(member) and getattr(member, "__module__", None) == module:
            yield member
            yield from _members(member, module) if inspect.isclass(member) else ()
