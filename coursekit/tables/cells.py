"""A column of text as its distinct cells, so that each is examined once."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..inputs import Flags

Row = list[str]

ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
MISSING = {"", "-", "–", "—", "－", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"} | ERRORS
# Among words these may be real values: NA is Namibia, and None is an answer.
MISSING_NUMBER = MISSING | {"NA", "na", "N.A.", "n.a.", "None", "?", ".", "..", "...", "…"}


def clean(cells: Iterable[str]) -> Row:
    """Without outer spaces, and with the Hangul that macOS takes apart put back together."""
    return [unicodedata.normalize("NFC", cell.strip()) for cell in cells]


def present(cells: Iterable[str]) -> Row:
    return [cell for cell in cells if cell not in MISSING_NUMBER]


@dataclass
class Cells:
    """Row i holds `distinct[codes[i]]`."""

    codes: NDArray[np.intp]
    distinct: list[str]

    @cached_property
    def shapes(self) -> "Cells":
        """The cells with each digit but 0 as 1. A million numbers have only a few shapes."""
        text = "\0".join(self.distinct).encode().translate(bytes.maketrans(b"23456789", b"1" * 8))
        codes, shapes = pd.factorize(np.array(text.decode().split("\0"), dtype=object))
        return Cells(codes[self.codes], shapes.tolist())

    def where(self, test: Callable[[str], object]) -> Flags:
        return np.fromiter(map(test, self.distinct), bool)[self.codes]

    def only(self, rows: Flags) -> "Cells":
        if rows.all():
            return self
        codes, used = pd.factorize(self.codes[rows])
        return Cells(codes, [self.distinct[code] for code in used])

    def counts(self) -> Counter[str]:
        """How often each cell occurs that is not missing."""
        counts = zip(self.distinct, np.bincount(self.codes).tolist(), strict=False)
        return Counter({cell: count for cell, count in counts if cell not in MISSING_NUMBER})

    def mostly(self, test: Callable[[str], object]) -> bool:
        """Whether most cells that are not missing pass the test, judged from 200 evenly spread."""
        codes = self.codes[~self.shapes.where(MISSING_NUMBER.__contains__)]
        sample = [self.distinct[code] for code in codes[:: len(codes) // 200 + 1]]
        return 2 * len(list(filter(test, sample))) > len(sample)


def cells_of(column: NDArray[np.object_]) -> Cells:
    codes, distinct = pd.factorize(column)
    return Cells(codes, clean(distinct))
