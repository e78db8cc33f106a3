"""Decide what a column of text holds, from all of its cells."""

import re
from collections import Counter
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..language import tr
from .cells import MISSING, Cells, Row, cells_of, present
from .dates import match_date, shows_day_first, to_dates
from .questions import AmbiguousTableError, ask

MONTH = re.compile(r"(19|20)\d\d\.(0?[1-9]|1[0-2])")
CHOICES = re.compile(r"[1-9](,[1-9])?")
CODE = re.compile(r"0\d.*|\+\d{9,}|-?\d{16,}")  # digits that a float would lose or round
CURRENCY = r"[₩￦\\$€£¥]"
SIGN = re.compile(rf"{CURRENCY}|[%원]|")  # units that never make a number a name
SUFFIX = r"(?:[^\W\d_]|[%€°℃℉/㎀-㏟]){1,5}(?<!/)"
UNIT = re.compile(rf"{CURRENCY}|(?:(?<=[\d-])|(?<=[\d-]\s)){SUFFIX}(?=\)?$)")
MEASURE = re.compile(r"[^가-힣]{2,}|[^A-Z가-힣]")  # km, g and ㎡, unlike the ends of 3A and 1반
THOUSANDS = {".": ",'’\xa0\u202f", ",": ".'’\xa0\u202f"}


def _number(mark: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{THOUSANDS[mark]}]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{mark}．]\d+)?|[{mark}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{CURRENCY}\s*{digits}|{digits}(?:\s?{SUFFIX})?)"
    accounting = rf"{CURRENCY}\s*(?:-|-{digits}|\({digits}\))|-\s?원"
    return re.compile(rf"[-+−－]?(?:{amount}|inf|Inf|Infinity)|\({amount}\)|{accounting}")


NUMBER = {mark: _number(mark) for mark in ".,"}


def marks_of(cell: str) -> str:
    """The decimal marks under which a cell is a number: none, one or both."""
    return "".join(mark for mark, number in NUMBER.items() if number.fullmatch(cell))


def is_value(cell: str) -> bool:
    """Whether a cell is a number or a date by itself. 0세 and 1st are as likely to be names."""
    if marks_of(cell):
        return "," in cell or bool(SIGN.fullmatch("".join(UNIT.findall(cell))))
    return bool(match_date(cell))


def decimal_mark(counts: Counter[str], usual: str | None) -> str | None:
    """The mark that these cells show: `usual` if none, None if both. A rare typo shows none."""
    votes = Counter[str]()
    for cell, count in counts.items():
        if ("," in cell or "." in cell) and not (usual and CHOICES.fullmatch(cell)):
            votes[marks_of(cell)] += count
    least = max(votes[".,"] / 10, votes[".,"] > (usual is None))
    shown = [mark for mark in NUMBER if votes[mark] > least]
    return None if len(shown) > 1 else next(iter(shown), usual)


def to_numbers(cells: Cells, mark: str) -> tuple[NDArray[np.float64], str]:
    """Each row's number, or NaN where it holds none in the column's usual unit, and that unit."""
    counts = cells.shapes.counts()
    units = {s: "".join(UNIT.findall(s)) for s in counts if NUMBER[mark].fullmatch(s)}
    votes = Counter[str]()
    for shape, unit in units.items():
        votes[unit] += counts[shape]
    # An amount of money may lack its sign. Any other bare number but 0 is on an unknown scale.
    money = [unit for unit in votes if unit not in ("", "%") and SIGN.fullmatch(unit)]
    unit = max(money or votes, key=votes.__getitem__, default="")
    fitting = {s for s, its in units.items() if its == unit or s == "0" or (money and not its)}
    numbers = np.full(len(cells.codes), np.nan)
    if not _are_names(cells, fitting, unit):
        found = cells.only(rows := cells.shapes.where(fitting.__contains__))
        python = str.maketrans(f"{mark}．−－(", "..---", f"{THOUSANDS[mark]} \t\n)")
        text = ("\0".join(found.distinct) + "\0").replace(unit, "").translate(python)
        plain = text.replace("-\0", "0\0").split("\0")[:-1]  # Excel shows ₩0 as ₩-
        numbers[rows] = np.array(plain, dtype=float)[found.codes]
    return numbers, unit


def _are_names(cells: Cells, shapes: set[str], unit: str) -> bool:
    """Whether the numbers name things, as 007, (1), 2005.10, 2021.1Q and 1월 to 12월 do."""
    if any(map(CODE.fullmatch, shapes)) or all(shape[0] == "(" for shape in shapes):
        return True
    if SIGN.fullmatch(unit):
        return _are_months(present(cells.distinct))
    marked = any("," in shape or "." in shape for shape in shapes)
    quantities = marked or MEASURE.fullmatch(unit) or len(cells.counts()) > 12
    return not quantities or all(map(MONTH.match, present(cells.distinct)))


def _are_months(cells: Row) -> bool:
    return all(map(MONTH.fullmatch, cells)) and any(len(cell) == 7 for cell in cells)


def read_values(
    name: str, cells: Cells, decimal: str | None, day_first: bool | None
) -> "tuple[pd.Series[Any] | None, str, Row]":
    """If seven cells in ten are numbers or dates: those values, their unit and the stray words."""
    if cells.mostly(marks_of):
        numbers, unit = to_numbers(cells, _column_mark(name, cells, decimal))
        values = narrowed(numbers)
    elif cells.mostly(match_date):
        values, unit = pd.Series(to_dates(name, cells, day_first)), ""
    else:
        return None, "", []
    strays = cells.only(values.isna().to_numpy()).counts()
    enough = values.count() >= 0.7 * (values.count() + strays.total())
    return (values, unit, list(strays)) if enough else (None, "", [])


def _column_mark(name: str, cells: Cells, decimal: str | None) -> str:
    """The decimal mark that the column shows, or else the file's."""
    shapes = cells.shapes.counts()
    if decimal != "," and "1,1" in shapes and all(map(CHOICES.fullmatch, shapes)):
        cause = tr(
            "'{name}' 열의 '{cell}'에서 쉼표의 뜻을 알 수 없습니다.",
            name=name,
            cell=max(cells.distinct, key=len),
        )
        answers: dict[str, Any] = {tr("소수점이면"): {"decimal": ","}}
        raise AmbiguousTableError(cause, answers | {tr("복수 응답이면"): {"text": [name]}})
    mark = decimal_mark(shapes, decimal) or decimal
    both = (cell for cell in cells.distinct if re.search("[.,]", cell) and marks_of(cell) == ".,")
    if mark is None and (unclear := next(both, None)):
        cause = tr(
            "'{name}' 열의 '{unclear}'의 기호가 소수점인지 천 단위 구분인지 알 수 없습니다.",
            name=name,
            unclear=unclear,
        )
        raise ask(cause, "decimal", {tr("소수점이 마침표이면"): ".", tr("쉼표이면"): ","})
    return mark or "."


def as_words(cells: Cells) -> "pd.Series[Any]":
    """A column that is neither numbers nor dates."""
    words = cells.distinct
    if all(word.lower() in ("true", "false") for word in words):
        return pd.Series(cells.where(lambda word: word.lower() == "true"))
    if MISSING.issuperset(words):
        return pd.Series(np.nan, range(len(cells.codes)))
    if _are_months(months := present(words)) and any(month[5] == "0" for month in months):
        # Beside 2005.09, a 2005.1 is an October that a spreadsheet stored as a number.
        cells = Cells(cells.codes, [word + "0" * word.endswith(".1") for word in words])
    return as_text(cells, MISSING - {"-"} if "+" in words else MISSING)


def as_text(cells: Cells, missing: set[str]) -> "pd.Series[Any]":
    words = pd.Series(cells.distinct)
    return pd.Series(words.mask(words.isin(missing)).array.take(cells.codes), dtype=words.dtype)


def narrowed(values: NDArray[Any]) -> "pd.Series[Any]":
    """As integers, if all are whole and present."""
    whole = values.dtype.kind == "f" and ((values.round() == values) & (abs(values) < 2**53)).all()
    return pd.Series(values.astype("int64") if whole else values, copy=False)


def typed(column: "pd.Series[Any]") -> "pd.Series[Any]":
    """Text that is mostly numbers or dates, converted, with the stray words missing.

    Any other column is returned as it is, and so is one that can be read in two ways.
    """
    if column.dtype.kind == "O":
        cells = cells_of(np.array(list(map(str, column.to_numpy(object, na_value=""))), object))
        with suppress(AmbiguousTableError):
            values, _, _ = read_values("", cells, ".", shows_day_first([cells]))
            if values is not None:
                return pd.Series(values.array, column.index, name=column.name)
    return column
