"""A column of text as its distinct cells, so that each is examined once."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Mask = NDArray[np.bool_]

ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
MISSING = {"", "-", "–", "—", "－", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"} | ERRORS
# Among words these may be real values: NA is Namibia, and None is an answer.
MISSING_NUMBER = MISSING | {"NA", "na", "None", "?", ".", "..", "...", "…"}


def clean(cell: str) -> str:
    """Without outer spaces, and with the Hangul that macOS takes apart put back together."""
    return unicodedata.normalize("NFC", cell.strip())


def present(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell not in MISSING_NUMBER]


@dataclass
class Cells:
    """Row i holds `distinct[codes[i]]`."""

    distinct: list[str]
    codes: NDArray[np.intp]

    @classmethod
    def of(cls, cells: Any) -> Self:
        codes, distinct = pd.factorize(np.asarray(cells, dtype=object))
        return cls(list(map(clean, distinct)), codes)

    def where(self, test: Callable[[str], object]) -> Mask:
        return np.fromiter(map(test, self.distinct), bool, len(self.distinct))[self.codes]

    def only(self, rows: Mask) -> "Cells":
        if rows.all():
            return self
        used = np.bincount(self.codes[rows], minlength=len(self.distinct)) > 0
        return Cells(list(compress(self.distinct, used)), (used.cumsum() - 1)[self.codes[rows]])

    def sample(self) -> list[str]:
        """Up to 200 cells, evenly spread over those that are not missing."""
        codes = self.codes[~self.shapes.where(MISSING_NUMBER.__contains__)]
        return [self.distinct[code] for code in codes[:: len(codes) // 200 + 1]]

    @cached_property
    def shapes(self) -> "Cells":
        """The cells with each digit but 0 as 1. A million numbers have only a few shapes."""
        text = "\0".join(self.distinct).encode().translate(bytes.maketrans(b"23456789", b"1" * 8))
        codes, shapes = pd.factorize(np.array(text.decode().split("\0"), dtype=object))
        return Cells(shapes.tolist(), codes[self.codes])

    def counts(self) -> Counter[str]:
        """How often each cell occurs that is not missing."""
        counts = Counter[str]()
        for cell, count in zip(self.distinct, np.bincount(self.codes).tolist(), strict=True):
            if cell not in MISSING_NUMBER:
                counts[cell] += count
        return counts
