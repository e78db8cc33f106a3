"""Text that crosses from one language to the other, as it does when a class uses both."""

import gettext
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from coursekit.language import DOMAIN, ENGLISH, LANGUAGES, LOCALE, speaking, tr

T = TypeVar("T")


@dataclass(frozen=True)
class Reason:
    """A message and its fields. It is stored so, and worded for whoever reads it."""

    message: str
    fields: dict[str, Any]

    def __str__(self) -> str:
        return tr(self.message, **self.fields)


Why = Reason | str  # a message that has no fields may stand for itself


def reason(message: str, /, **fields: object) -> Reason:
    """Fields are kept as text, but for numbers and other reasons."""
    kept = {k: v if isinstance(v, int | float | Reason) else str(v) for k, v in fields.items()}
    return Reason(message, kept)


def said(why: Why) -> str:
    return tr(why) if isinstance(why, str) else str(why)


def restored(stored: Any) -> Any:
    """A reason that was written as JSON. Anything else is returned as it is."""
    if not isinstance(stored, dict):
        return stored
    return Reason(stored["message"], {k: restored(v) for k, v in stored["fields"].items()})


def retold(text: str) -> str:
    """A whole message, given in either language, in the current one."""
    return tr(_korean().get(text, text))


@cache
def _korean() -> dict[str, str]:
    messages = vars(gettext.translation(DOMAIN, LOCALE, [ENGLISH]))["_catalog"]
    plain = (key for key in messages if isinstance(key, str) and "\x04" not in key)
    return {messages[key]: key for key in plain}  # with no plural and no context


def in_each_language(wording: Callable[[], T]) -> dict[str, T]:
    """For what must be recognised in any language. Threads share the language: call it in none."""
    found = {}
    for each in LANGUAGES:
        with speaking(each):
            found[each] = wording()
    return found
