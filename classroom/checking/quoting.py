"""Quote a learner's value or exception briefly, inside a message."""

import linecache
import reprlib
import traceback
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from typing import Any

import numpy as np

from coursekit.language import tr, tr_count


class _Brief(reprlib.Repr):
    """Writes NumPy and pandas values as a beginner would type them. Dispatches by type name."""

    def __init__(self, shorten: Callable[[float], float]) -> None:
        super().__init__()
        self.shorten = shorten
        self.maxlist = self.maxtuple = 12
        self.maxdict = 6
        self.maxstring = self.maxother = 60

    def repr1(self, x: Any, level: int) -> str:
        if isinstance(x, np.ndarray) and x.ndim:
            x = list(x[: self.maxlist + 1])
        elif isinstance(x, np.generic | np.ndarray):
            x = x.item()
        return super().repr1(x, level)

    def repr_float(self, x: float, level: int) -> str:
        return repr(self.shorten(x))

    def repr_Series(self, x: Any, level: int) -> str:
        labels = self.repr1(x.index.to_numpy(), level)
        return f"Series({self.repr1(x.to_numpy(), level)}, index={labels})"

    def repr_DataFrame(self, x: Any, level: int) -> str:
        columns = self.repr1(list(x.columns), level)
        return tr_count("DataFrame({n}행, 열 {columns})", len(x), columns=columns)


brief = _Brief(lambda x: float(f"{x:.7g}")).repr


def brief_rounded(value: object, decimals: int | None) -> str:
    """Every float in `value` at `decimals` places, or at the place of its fourth digit."""

    def shorten(x: float) -> float:
        places = max(0, 3 - Decimal(x).adjusted()) if decimals is None else decimals
        return round(x, places) + 0.0  # adding 0.0 turns -0.0 into 0.0

    return _Brief(shorten).repr(value)


def code(text: str, limit: int = 400) -> str:
    """`text` as one code span, which nothing inside it can close."""
    line = " ".join(text.replace("`", "'").split())
    return f"`{line[:limit]}{'…' * (len(line) > limit)}`"


def quote(value: object) -> str:
    return code(brief(value))


def quote_answer(answer: object) -> str:
    return tr("받은 답은 {answer}입니다.", answer=quote(answer))


def quote_error(error: BaseException, namespace: Mapping[str, object] | None = None) -> str:
    """The exception, and the last line that it passed in code whose globals are `namespace`."""
    text = code(f"{type(error).__name__}: {error}")
    own = [(f, n) for f, n in traceback.walk_tb(error.__traceback__) if f.f_globals is namespace]
    if not own:
        return text
    frame, number = own[-1]
    if line := linecache.getline(frame.f_code.co_filename, number):
        return f"{text}\n" + tr("{number}번째 줄: {line}", number=number, line=code(line))
    return f"{text}\n" + tr("{number}번째 줄에서 멈췄습니다.", number=number)


def in_prose(items: Sequence[str]) -> str:
    """One or more items, as a sentence lists them."""
    *others, last = items
    return tr("{others}, {last}", others=", ".join(others), last=last) if others else last
