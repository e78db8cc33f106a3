"""Call a learner's function so that nothing it does reaches the next call or the screen."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any

from coursekit.language import tr

OUTPUT_LIMIT = 200_000  # characters in one call

Arguments = tuple[Any, ...]


class EndlessOutput(BaseException):
    """Not an `Exception`, so that the learner's own `except Exception` does not swallow it."""


class _Sink(io.StringIO):
    def write(self, text: str) -> int:
        if self.tell() > OUTPUT_LIMIT:
            raise EndlessOutput(tr("출력이 끝나지 않아 멈췄습니다. 반복문이 끝나는지 확인하세요."))
        return super().write(text)


@contextmanager
def silenced() -> Iterator[io.StringIO]:
    """Hold back output and warnings."""
    sink = _Sink()
    with redirect_stdout(sink), redirect_stderr(sink), warnings.catch_warnings(action="ignore"):
        yield sink


@dataclass(frozen=True)
class Outcome:
    """What one call did. `arguments` are the copies that it was given, as it left them."""

    arguments: Arguments
    value: Any = None
    error: BaseException | None = None
    printed: bool = False


def call(function: Callable[..., Any], arguments: Arguments) -> Outcome:
    """Call on copies. `KeyboardInterrupt` passes through: it is how a long call is stopped."""
    copies = deepcopy(arguments)
    with silenced() as sink:
        try:
            return Outcome(copies, function(*copies), printed=sink.tell() > 0)
        except (Exception, SystemExit, EndlessOutput) as error:
            return Outcome(copies, error=error)


def banned_call(
    function: Callable[..., Any], arguments: Arguments, banned: tuple[str, ...]
) -> str | None:
    """The first function run whose `module.name` starts with one of `banned`, under any alias."""
    seen = []

    def watch(frame: FrameType, event: str, _: object) -> None:
        name = frame.f_code.co_name
        if event == "call" and f"{frame.f_globals.get('__name__')}.{name}".startswith(banned):
            seen.append(name)

    previous = sys.getprofile()
    sys.setprofile(watch)
    try:
        call(function, arguments)
    finally:
        sys.setprofile(previous)
    return seen[0] if seen else None


def instructions(code: CodeType) -> tuple[object, ...]:
    """What compiled code does, apart from its name, its file, its comments and its layout."""
    constants = [instructions(c) if isinstance(c, CodeType) else repr(c) for c in code.co_consts]
    return code.co_code, code.co_names, code.co_varnames, constants
