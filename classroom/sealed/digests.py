"""Expected values that an answer can be compared with, but that cannot be read.

A number is put at the middle of a cell as wide as its tolerance. What is kept is where the cells
begin and a hash of which cell it is in, so exactly the numbers within tolerance give that hash.
"""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from coursekit.language import tr

from ..checking.compare import (
    DIFFERENT,
    NUMBER,
    TEXT,
    Close,
    Difference,
    Hidden,
    difference,
    is_pandas,
    is_sequence,
    within,
)
from .forms import Form

Json = Any
MAX_SINGLY = 64  # a longer run of values is sealed as one
SUMS = 8  # of a long run's numbers, each with random signs
SPREADS = 6  # errors within tolerance push such a sum past this about once in 10**7
MARGINS = np.outer(10.0 ** np.arange(-16, 16), [0.198, 0.495, 0.99]).ravel()


@dataclass(frozen=True)
class Digest(Hidden):
    """One value if `length` is None, else a run of them. `digest` covers the text among them."""

    length: int | None
    offsets: list[float]
    margins: list[float]
    digest: str
    salt: str

    def difference(self, got: Any) -> Difference | None:
        if self.length is None:
            if why := Form("number" if self.offsets else "one").difference(got):
                return why
            got = [np.asarray(got).item() if hasattr(got, "__array__") else got]
        elif why := Form("run", self.length).difference(got):
            return why
        words, numbers = parted(got)
        if self.offsets and not len(numbers):
            return TEXT if all(isinstance(value, str) for value in got) else DIFFERENT
        points = _points(numbers)
        if len(points) != len(self.offsets):
            return DIFFERENT
        same = _hash(self.salt, words, points, self.offsets, self.margins) == self.digest
        return None if same else DIFFERENT


@dataclass(frozen=True)
class Members(Hidden):
    """A set, or with `labels` a long Series: its values in the order of their labels."""

    values: Digest
    labels: Digest | None = None

    def difference(self, got: Any) -> Difference | None:
        if not self.labels:
            is_set = is_sequence(got) or isinstance(got, set | frozenset)
            return self.values.difference(sorted(got, key=str)) if is_set else DIFFERENT
        if why := Form("labelled").difference(got):
            return why
        labels, values = _by_label(got)
        if len(labels) == self.labels.length and self.labels.difference(labels):
            return Difference(tr("인덱스가 기대한 것과 다릅니다."))
        return self.values.difference(values)


@dataclass(frozen=True)
class Labelled(Hidden):
    """A dict, a short Series or a table's columns. Labels are compared as they are written."""

    parts: dict[Any, Any]
    is_table: bool

    def difference(self, got: Any) -> Difference | None:
        if why := Form("table" if self.is_table else "labelled").difference(got):
            return why
        got = got if self.is_table else _one_column(got)
        return difference({_key(key): each for key, each in got.items()}, self.parts)


@dataclass(frozen=True)
class Either(Hidden):
    """A value, and the rounded forms of it that will do as well."""

    values: list[Any]

    def difference(self, got: Any) -> Difference | None:
        found = [difference(got, value) for value in self.values]
        return found[0] if all(found) else None


def seal(
    value: Any,
    close: Close,
    salt: str,
    change: Callable[[Any], Any] = lambda x: x,
    labels_up_to: int = MAX_SINGLY,
) -> Json:
    """`value` for `unseal`. `change` alters its numbers.

    Its keys and lengths stay readable, and the labels of a Series no longer than `labels_up_to`.
    """

    def digest(values: Any, length: int | None, close: Close = close) -> Json:
        words, numbers = parted(values)
        numbers = change(numbers)
        points, margins = _points(numbers), _margins(numbers, close)
        if len(points) < len(numbers):
            margins = np.full(SUMS, SPREADS * np.sqrt((margins**2).sum()))
        offsets, margins = np.fmod(points, 2 * margins).tolist(), margins.tolist()
        return [length, offsets, margins, _hash(salt, words, points, offsets, margins)]

    def walk(part: Any) -> Json:
        if is_pandas(part, "DataFrame"):
            return {"table": [[_key(name), walk(part[name])] for name in part]}
        if is_pandas(part, "Series") and (len(part) > labels_up_to or not part.index.is_unique):
            labels, values = _by_label(part)
            return {"members": [digest(values, len(part)), digest(labels, len(part), within(1e-6))]}
        if isinstance(part, Mapping) or is_pandas(part, "Series"):
            return {"keys": [[_key(key), walk(each)] for key, each in part.items()]}
        if isinstance(part, set | frozenset):
            return {"members": [digest(sorted(part, key=str), len(part))]}
        if not is_sequence(part):
            return {"digest": digest([np.asarray(part).item()], None)}
        if len(part) > MAX_SINGLY:
            return {"digest": digest(part, len(part))}
        return {"items": [walk(each) for each in part]}

    return walk(value)


def unseal(sealed: Json, salt: str) -> Any:
    """A stand-in for the expected value in `difference`."""
    [(kind, content)] = sealed.items()
    match kind:
        case "form":
            return Form(*content)
        case "digest":
            return Digest(*content, salt=salt)  # type: ignore[misc]
        case "members":
            return Members(*(unseal({"digest": each}, salt) for each in content))
        case "either":
            return Either([unseal(each, salt) for each in content])
        case "items":
            return [unseal(each, salt) for each in content]
    parts = {key: unseal(each, salt) for key, each in content}
    return Labelled(parts, is_table=kind == "table")


def _key(label: Any) -> Json:
    if not isinstance(label, NUMBER) or label != label:
        return str(label)
    return int(number) if (number := float(label)).is_integer() else number


def _one_column(values: Any) -> Any:
    return values.iloc[:, 0] if is_pandas(values, "DataFrame") else values


def _by_label(values: Any) -> tuple[Any, Any]:
    """The labels and the values of a Series or a dict, in the labels' order."""
    import pandas as pd

    series = pd.Series(_one_column(values))
    labels = series.index if series.index.dtype.kind in "iuf" else series.index.map(str)
    order = labels.argsort(kind="stable")
    return labels.to_numpy()[order], series.iloc[order]


def parted(values: Any) -> tuple[str, Any]:
    """Everything but the finite numbers as one text, and those as an array."""
    is_numeric = (
        isinstance(dtype := getattr(values, "dtype", None), np.dtype) and dtype.kind in "biuf"
    )
    items = np.array(values, dtype=float if is_numeric else object).ravel()
    numbers = items if is_numeric else np.array([_number(item) for item in items])
    others = np.flatnonzero(~np.isfinite(numbers))
    words = [(int(at), str(items[at]).strip()) for at in others]
    return repr(words), np.delete(numbers, others)


def _number(value: Any) -> float:
    is_huge = isinstance(value, int) and value.bit_length() > 1023
    return float(value) if isinstance(value, NUMBER) and not is_huge else np.nan


def _points(numbers: Any) -> Any:
    """The numbers themselves if they are few, else a few sums that any wrong one would move."""
    if len(numbers) <= MAX_SINGLY:
        return numbers
    bits = np.frombuffer(hashlib.shake_128().digest(SUMS * len(numbers)), np.uint8) % 2
    return np.where(bits.reshape(SUMS, -1), numbers, -numbers).sum(axis=1)


def _margins(numbers: Any, close: Close) -> Any:
    """For each number, the widest of a few round margins that `close` allows on both sides."""
    numbers, places = np.unique(numbers, return_inverse=True)
    low, high = np.zeros(len(numbers), int), np.full(len(numbers), len(MARGINS))
    while (high - low > 1).any():
        middle = (low + high) // 2
        inside = MARGINS[middle] * (1 - 1e-6)  # clear of the noise at the very edge
        fits = close(numbers + inside, numbers) & close(numbers - inside, numbers)
        low, high = np.where(fits, middle, low), np.where(fits, high, middle)
    return MARGINS[low][places]


def _hash(salt: str, words: str, points: Any, offsets: Any, margins: Any) -> str:
    with np.errstate(all="ignore"):
        cells = np.round((points - offsets) / (2 * np.array(margins))) + 0.0
    return hashlib.sha256(f"{salt}{words}{cells.tolist()}".encode(errors="replace")).hexdigest()[
        :12
    ]
