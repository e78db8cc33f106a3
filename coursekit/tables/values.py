"""Decide what a column of text holds, from all of its cells."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from .cells import MISSING, Cells, present
from .dates import day_first_evidence, match_date, to_dates
from .quantities import CHOICES, NUMBER, are_months, is_number, marks_shown, to_numbers
from .questions import AmbiguousTableError

MOSTLY = 0.7


@dataclass
class Reading:
    """A column as numbers or dates, in which its stray words are missing."""

    values: "pd.Series[Any]"
    unit: str = ""
    strays: list[str] = field(default_factory=list)


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date, as opposed to a word."""
    return is_number(cell) or bool(match_date(cell))


def mostly_numbers(sample: list[str]) -> bool:
    return 2 * sum(any(n.fullmatch(cell) for n in NUMBER.values()) for cell in sample) > len(sample)


def read_values(
    name: str, cells: Cells, decimal: str | None, day_first: bool | None, semicolons: bool = False
) -> Reading | None:
    """The column as numbers or as dates, if it is mostly one of them."""
    if mostly_numbers(sample := cells.sample()):
        numbers, unit = to_numbers(cells, _decimal_mark(name, cells, decimal, semicolons))
        reading = Reading(pd.Series(numbers), unit)
    elif 2 * sum(map(bool, map(match_date, sample))) > len(sample):
        reading = Reading(pd.Series(to_dates(cells, day_first)))
    else:
        return None
    strays = cells.only(reading.values.isna().to_numpy()).counts()
    reading.strays = list(strays)[:5]
    converted = reading.values.count()
    return reading if converted >= MOSTLY * (converted + strays.total()) else None


def _decimal_mark(name: str, cells: Cells, decimal: str | None, semicolons: bool) -> str:
    """The mark that the column shows, or else the file's."""
    shapes = cells.shapes.counts()
    if decimal != "," and "1,1" in shapes and all(map(CHOICES.fullmatch, shapes)):
        raise AmbiguousTableError(
            f"'{max(cells.distinct, key=len)}'의 쉼표가 소수점인지 복수 응답의 구분인지 "
            "알 수 없습니다.",
            {"소수점이면": {"decimal": ","}, "복수 응답이면": {"text": [name]}},
        )
    if len(shown := marks_shown(shapes, semicolons)) == 1:
        return shown.pop()
    both = (c for c in cells.distinct if all(number.fullmatch(c) for number in NUMBER.values()))
    if decimal is None and (unclear := next((c for c in both if "," in c or "." in c), None)):
        raise AmbiguousTableError(
            f"'{unclear}'의 기호가 소수점인지 천 단위 구분인지 알 수 없습니다.",
            {"소수점이 마침표이면": {"decimal": "."}, "쉼표이면": {"decimal": ","}},
        )
    return decimal or "."


def as_words(cells: Cells) -> "pd.Series[Any]":
    """A column that is neither numbers nor dates."""
    words = cells.distinct
    if all(word.lower() in ("true", "false") for word in words):
        return pd.Series(cells.where(lambda word: word.lower() == "true"))
    if MISSING.issuperset(words):
        return pd.Series(np.nan, range(len(cells.codes)))
    if are_months(months := present(words)) and any(month[5] == "0" for month in months):
        # Beside 2005.09, a 2005.1 is an October that a spreadsheet stored as a number.
        cells = Cells([word + "0" * word.endswith(".1") for word in words], cells.codes)
    return as_text(cells, MISSING - {"-"} if "+" in words else MISSING)


def as_text(cells: Cells, missing: Iterable[str]) -> "pd.Series[Any]":
    words = pd.Series(cells.distinct)
    return pd.Series(words.mask(words.isin(missing)).array.take(cells.codes), dtype=words.dtype)


def narrowed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """As integers, if all are whole and present."""
    parts = (column.iloc[:100], column)
    if column.dtype.kind == "f" and all(
        ((p.round() == p) & (p.abs() < 2**53)).all() for p in parts
    ):
        return column.astype("int64")
    return column


def typed(cells: "pd.Series[Any]") -> "pd.Series[Any]":
    """Text that is mostly numbers or dates, converted, with the stray words missing.

    Any other column is returned as it is, and so is one that can be read in two ways.
    """
    if cells.dtype.kind != "O":
        return cells
    text = Cells.of([str(cell) for cell in cells.astype(object).where(cells.notna(), "")])
    orders = day_first_evidence(text)
    with suppress(AmbiguousTableError):
        if reading := read_values("", text, ".", orders.pop() if len(orders) == 1 else None):
            return pd.Series(narrowed(reading.values).array, cells.index, name=cells.name)
    return cells
