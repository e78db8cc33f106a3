"""Say how an answer differs from the expected value, without giving that value away.

The expected value's type decides what is accepted. Labels count only where it has them.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass, replace
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from coursekit.language import later, tr, tr_count, tr_in

from .quoting import code, quote

Close = Callable[[Any, Any], Any]  # (got, expected), floats or float arrays -> elementwise truth

NUMBER = (Real, Decimal, np.bool_)


@dataclass(frozen=True)
class Difference:
    """A sentence, and the keys and positions that lead to the value that it is about."""

    reason: str
    path: tuple[str, ...] = ()
    text_for_number: bool = False

    def __str__(self) -> str:
        if not self.path:
            return tr(self.reason)
        return tr("{place} → {reason}", place=" → ".join(self.path), reason=tr(self.reason))

    def inside(self, place: str) -> "Difference":
        return replace(self, path=(place, *self.path))


class Hidden(ABC):
    """Stands in for an expected value that a hand-out must not hold."""

    @abstractmethod
    def difference(self, got: Any) -> Difference | None: ...


DIFFERENT = Difference(later("기대한 값과 다릅니다."))
TEXT = Difference(later("숫자가 있어야 할 자리에 문자열이 있습니다."), text_for_number=True)


def exact(got: Any, expected: Any) -> Any:
    """Equal but for the noise of floating point."""
    with np.errstate(invalid="ignore"):
        near = (abs(got - expected) <= 1e-9 + 1e-6 * abs(expected)) & (abs(expected) != np.inf)
    return near | _same(got, expected)


def rounded(got: Any, expected: Any) -> Any:
    """Equal to the expected value rounded at some decimal place."""
    return np.any([exact(got, np.round(expected, places)) for places in range(8)], axis=0)


def copied(got: Any, expected: Any) -> Any:
    """Exact, or rounded so finely that it is within 0.1%."""
    return exact(got, expected) | (rounded(got, expected) & np.isclose(got, expected, 1e-3, 0))


def within(margin: float) -> Close:
    def close(got: Any, expected: Any) -> Any:
        with np.errstate(invalid="ignore"):
            return (abs(got - expected) <= margin) | _same(got, expected)

    return close


def _same(got: Any, expected: Any) -> Any:
    return (got == expected) | ((got != got) & (expected != expected))


def difference(got: Any, expected: Any, close: Close = exact) -> Difference | None:
    """The first difference, or None when `got` will do."""
    if isinstance(expected, Hidden):
        return expected.difference(got)
    if is_pandas(expected, "DataFrame"):
        return _table(got, expected, close)
    if is_pandas(expected, "Series"):
        return _series(got, expected, close)
    if isinstance(expected, Mapping):
        return _mapping(got, expected, close)
    if isinstance(expected, set | frozenset):
        same = is_sequence(got) or isinstance(got, set | frozenset)
        same = same and len(got) == len(expected) and all(item in list(got) for item in expected)
        return None if same else DIFFERENT
    if is_sequence(expected):
        return _sequence(got, expected, close)
    return _scalar(got, expected, close)


def has_fractions(value: Any) -> bool:
    """Whether `value` holds computed floats, so that it matters how they are rounded.

    The types decide, so this does not tell whether an answer comes out whole. A value that holds
    a table is rows of data.
    """
    parts = list(_leaves(value))
    has_table = any(is_pandas(part, "DataFrame") for part in parts)
    return not has_table and any(isinstance(part, float | np.floating) for part in parts)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, Mapping):
        value = list(value.values())
    if is_sequence(value) and not is_pandas(value, "DataFrame"):
        for part in value:
            yield from _leaves(part)
    else:
        yield value


def is_pandas(value: object, kind: str) -> bool:
    return type(value).__name__ == kind  # by name, so that pandas need not be imported


def is_sequence(value: Any) -> bool:
    listed = isinstance(value, Sized) and isinstance(value, Iterable)
    return (
        listed
        and getattr(value, "ndim", 1) != 0
        and not isinstance(value, str | bytes | Mapping | set | frozenset)
    )


def needs(what: str, got: object) -> Difference:
    return Difference(tr("{what} 필요한데 받은 것은 {kind}입니다.", what=what, kind=_kind(got)))


def miscounted(count: int, got: int) -> Difference:
    return Difference(tr_count("값이 {n}개여야 하는데 {got}개입니다.", count, got=got))


def _kind(value: object) -> str:
    return code(type(value).__name__)


def _scalar(got: Any, expected: Any, close: Close) -> Difference | None:
    if isinstance(expected, np.ndarray):
        expected = expected.item()
    if hasattr(got, "__array__") and np.size(got) == 1 and not isinstance(got, np.generic):
        got = np.asarray(got).item()
    if is_sequence(got):
        return Difference(
            tr_count("값 하나가 필요한데 {n}개짜리 {kind}입니다.", len(got), kind=_kind(got))
        )
    if isinstance(expected, NUMBER):
        if not isinstance(got, NUMBER):
            return TEXT if isinstance(got, str) else needs(tr("숫자가"), got)
        if isinstance(got, int) and got.bit_length() > 1023:  # no float holds it
            return DIFFERENT
        return None if close(float(got), float(expected)) else DIFFERENT
    if isinstance(expected, str) and isinstance(got, str):
        return None if got.strip() == expected.strip() else DIFFERENT
    same = got is expected or got == expected
    return None if same is True or same is np.True_ else DIFFERENT


def _sequence(got: Any, expected: Any, close: Close) -> Difference | None:
    if not is_sequence(got):
        return needs(tr_count("값 {n}개가", len(expected)), got)
    if len(got) != len(expected):
        return miscounted(len(expected), len(got))
    if hasattr(got, "__array__"):
        got = np.asarray(got)
    if isinstance(got, np.ndarray) and isinstance(expected, np.ndarray):
        if got.shape == (*expected.shape, 1):
            got = got[..., 0]
        if got.shape != expected.shape:
            shapes = {"expected": quote(expected.shape), "got": quote(got.shape)}
            return Difference(tr("모양이 {expected}이어야 하는데 {got}입니다.", **shapes))
        numeric = {got.dtype.kind, expected.dtype.kind} <= set("biuf")
        if numeric and np.all(close(got.astype(float), expected.astype(float))):
            return None
    places = (tr("{position}번째 값", position=i + 1) for i in range(len(expected)))
    return _first(zip(places, got, expected, strict=True), close)


def _mapping(got: Any, expected: Mapping[Any, Any], close: Close) -> Difference | None:
    if is_pandas(got, "Series") and got.index.is_unique:
        got = got.to_dict()
    if not isinstance(got, Mapping):
        return needs(tr("딕셔너리가"), got)
    parts = ((quote(key), got[key], value) for key, value in expected.items())
    return _labels(got, expected, tr_in("labels", "키")) or _first(parts, close)


def _series(got: Any, expected: Any, close: Close) -> Difference | None:
    if isinstance(got, Mapping):
        return _mapping(got, expected.to_dict(), close)
    if is_pandas(got, "DataFrame") and got.shape[1] == 1:
        got = got.iloc[:, 0]
    if not is_pandas(got, "Series"):
        return needs(tr("인덱스가 있는 Series가"), got)
    if not got.index.equals(expected.index):
        if found := _labels(got.index, expected.index, tr_in("labels", "인덱스")):
            return found
        got, expected = got.sort_index(kind="stable"), expected.sort_index(kind="stable")
    if _sequence(got.to_numpy(), expected.to_numpy(), close) is None:
        return None
    return _first(zip(map(quote, expected.index), got, expected, strict=True), close)


def _table(got: Any, expected: Any, close: Close) -> Difference | None:
    if not is_pandas(got, "DataFrame"):
        return needs(tr("DataFrame이"), got)
    parts = (
        (tr("{column} 열", column=quote(name)), got[name], expected[name]) for name in expected
    )
    return _labels(got.columns, expected.columns, tr_in("labels", "열")) or _first(parts, close)


def _labels(got: Any, expected: Any, what: str) -> Difference | None:
    if missing := [label for label in expected if label not in got]:
        return Difference(tr("빠진 {what}: {labels}.", what=what, labels=quote(missing)))
    if extra := [label for label in got if label not in expected]:
        return Difference(tr("없어야 할 {what}: {labels}.", what=what, labels=quote(extra)))
    if len(got) != len(expected):
        return Difference(tr("{what}에 같은 이름이 되풀이됩니다.", what=what))
    return None


def _first(parts: Iterable[tuple[str, Any, Any]], close: Close) -> Difference | None:
    for place, got, expected in parts:
        if found := difference(got, expected, close):
            return found.inside(place)
    return None
