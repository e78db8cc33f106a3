"""Decide what a column of text holds, from all of its distinct values."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import filterfalse, islice
from typing import Any

import numpy as np
import pandas as pd

from .dates import ISO, match_date, to_dates
from .quantities import CHOICES, CODE, MONTH, NUMBER, are_months, decimal_marks, to_numbers

ERRORS = {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"}
MISSING = {"", "-", "–", "—", "－", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>"} | ERRORS
# Among words these may be real values: NA is Namibia, and None is an answer.
MISSING_NUMBER = MISSING | {"NA", "na", "None", "?", ".", "..", "...", "…"}


def clean(cell: str) -> str:
    """Without outer spaces, and with the Hangul that macOS takes apart put back together."""
    return unicodedata.normalize("NFC", cell.strip())


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date, as opposed to a word."""
    return any(number.fullmatch(cell) for number in NUMBER.values()) or bool(match_date(cell))


def present(cells: Iterable[str]) -> list[str]:
    return [cell for cell in cells if cell not in MISSING_NUMBER]


def mostly_values(cells: Iterable[str]) -> bool:
    values = present(cells)
    return bool(values) and sum(map(is_value, values)) >= 0.7 * len(values)


def plain_kind(sample: Sequence[str], decimal: str | None) -> str:
    """How pandas should parse a column that starts so."""
    number = re.compile(rf"-?\d+(?:[{decimal}]\d+)?(?:[eE][-+]?\d+)?" if decimal else r"-?\d+")
    values = present(sample)
    if any(map(CODE.fullmatch, values)) or all(map(MONTH.fullmatch, values)):
        return "text"
    if all(map(ISO.fullmatch, values)):
        return "date"
    return "number" if all(map(number.fullmatch, values)) else "text"


def usual_decimal(samples: Iterable[Sequence[str]], separator: str) -> str | None:
    """The decimal mark that the columns show. If they show none, only `;` files are in doubt."""
    columns = [present(cells) for cells in samples]
    if separator != ";":
        columns = [values for values in columns if not all(map(CHOICES.fullmatch, values))]
    shown = {marks[0] for marks in map(decimal_marks, columns) if len(marks) == 1}
    if len(shown) == 1:
        return shown.pop()
    return None if shown or separator == ";" else "."


class Column:
    """A column as its distinct cells, so that each is examined once however often it occurs."""

    def __init__(self, cells: "pd.Series[Any]") -> None:
        self.codes, distinct = cells.factorize()
        self.cells = pd.Series(list(map(clean, np.asarray(distinct))), dtype=object)
        self.filled = ~self.cells.isin(MISSING_NUMBER)
        self.values: list[str] = self.cells[self.filled].tolist()

    def as_text(self, missing: set[str]) -> "pd.Series[Any]":
        return self._expand(pd.Series(self.cells.mask(self.cells.isin(missing)).to_numpy()))

    def convert(self, decimal: str | None, day_first: bool | None) -> "pd.Series[Any]":
        values = self.values
        if not values:
            kept = self.cells.isin(MISSING).all()
            return pd.Series(np.nan, range(len(self.codes))) if kept else self.as_text(MISSING)
        if (numbers := to_numbers(values, decimal)) is not None:
            return self._spread(numbers)
        if (dates := to_dates(values, day_first)) is not None:
            return self._spread(dates)
        if self.filled.all() and all(value.lower() in ("true", "false") for value in values):
            return self._spread([value.lower() == "true" for value in values])
        if are_months(values) and any(value[5] == "0" for value in values):
            # Beside 2005.09, a 2005.1 is an October that a spreadsheet stored as a number.
            self.cells = self.cells.str.replace(r"\.1$", ".10", regex=True)
        return self.as_text(MISSING - {"-"} if "+" in values else MISSING)

    def strays(self) -> list[str]:
        """A few of the words that keep a column of numbers or dates from being read as one."""
        if not mostly_values(self.cells.to_numpy()[self.codes[:200]]):
            return []
        words = filterfalse(is_value, filterfalse(NUMBER["."].fullmatch, self.values))
        return list(islice(words, 5))

    def _spread(self, converted: Any) -> "pd.Series[Any]":
        index = self.cells.index
        return self._expand(pd.Series(converted, index[self.filled]).reindex(index))

    def _expand(self, distinct: "pd.Series[Any]") -> "pd.Series[Any]":
        return pd.Series(distinct.array.take(self.codes), dtype=distinct.dtype, copy=False)
