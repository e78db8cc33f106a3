"""Read numbers as people write them: 1,234 or 12,5 or ₩5,000 or 163,500km."""

import re
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .cells import Cells, present

MONTH = re.compile(r"(19|20)\d\d\.(0?[1-9]|1[0-2])")
CHOICES = re.compile(r"[1-9](,[1-9])?")
CODE = re.compile(r"0\d.*|\+\d{9,}|-?\d{16,}")  # digits that a float would lose or round
CURRENCY = r"[₩￦\\$€£¥]"
SIGN = re.compile(rf"{CURRENCY}|[%원]|")  # units that never make a number a name
SUFFIX = r"(?:[^\W\d_]|[%€°℃℉/㎀-㏟]){1,5}(?<!/)"
UNIT = re.compile(rf"{CURRENCY}|(?:(?<=[\d-])|(?<=[\d-]\s)){SUFFIX}(?=\)?$)")
MEASURE = re.compile(r"[^가-힣]{2,}|[^A-Z가-힣]")  # km, g and ㎡, unlike the ends of 3A and 1반
MAX_NAMES = 12  # 1월 to 12월


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}'’\xa0\u202f]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d+)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:{CURRENCY}\s*{digits}|{digits}(?:\s?{SUFFIX})?)"
    accounting = rf"{CURRENCY}\s*(?:-|-{digits}|\({digits}\))|-\s?원"
    return re.compile(rf"[-+−－]?(?:{amount}|inf|Inf|Infinity)|\({amount}\)|{accounting}")


NUMBER = {".": _number(".．", ","), ",": _number(",", ".")}
TO_PYTHON = {
    mark: str.maketrans(f"{mark}．−－(", "..---", f"{thousands}'’ \t\n\xa0\u202f)")
    for mark, thousands in (".,", ",.")
}


def unit_of(number: str) -> str:
    return "".join(UNIT.findall(number))


def is_number(cell: str) -> bool:
    """Whether a cell is a number by itself. 0세 and 1st are as likely to be names."""
    if not any(number.fullmatch(cell) for number in NUMBER.values()):
        return False
    return bool(SIGN.fullmatch(unit_of(cell))) or "," in cell


def are_months(values: list[str]) -> bool:
    return all(map(MONTH.fullmatch, values)) and any(len(value) == 7 for value in values)


def marks_shown(counts: Counter[str], semicolons: bool) -> set[str]:
    """The decimal marks that these cells show. A typo among many that read both ways shows none."""
    votes = Counter[str]()
    for cell, count in counts.items():
        if ("," in cell or "." in cell) and (semicolons or not CHOICES.fullmatch(cell)):
            votes["".join(mark for mark in NUMBER if NUMBER[mark].fullmatch(cell))] += count
    least = max(votes[".,"] / 10, votes[".,"] > semicolons)
    return {mark for mark in NUMBER if votes[mark] > least}


def to_numbers(cells: Cells, mark: str) -> tuple[NDArray[np.float64], str]:
    """Each row's number, or NaN where it holds none in the column's usual unit, and that unit."""
    counts = cells.shapes.counts()
    units = {shape: unit_of(shape) for shape in counts if NUMBER[mark].fullmatch(shape)}
    votes = Counter[str]()
    for shape, unit in units.items():
        votes[unit] += counts[shape]
    # An amount of money may lack its sign. Any other bare number but 0 is on an unknown scale.
    money = [unit for unit in votes if unit not in ("", "%") and SIGN.fullmatch(unit)]
    unit = max(money or votes, key=votes.__getitem__, default="")
    fitting = {s for s, its in units.items() if its == unit or s == "0" or (money and not its)}
    numbers = np.full(len(cells.codes), np.nan)
    if fitting and not _are_names(cells, fitting, unit):
        found = cells.only(rows := cells.shapes.where(fitting.__contains__))
        text = ("\0".join(found.distinct) + "\0").replace(unit, "").translate(TO_PYTHON[mark])
        plain = text.replace("-\0", "0\0").split("\0")[:-1]  # Excel shows ₩0 as ₩-
        numbers[rows] = np.array(plain, dtype=float)[found.codes]
    return numbers, unit


def _are_names(cells: Cells, shapes: set[str], unit: str) -> bool:
    """Whether the numbers name things, as 007, 2005.10, (1) and 1반 do."""
    if any(map(CODE.fullmatch, shapes)) or all(shape[0] == "(" for shape in shapes):
        return True
    if SIGN.fullmatch(unit):
        return are_months(present(cells.distinct))
    if all(MONTH.match(cell) for cell in present(cells.distinct)):
        return True
    marked = any("," in shape or "." in shape for shape in shapes)
    return not (marked or MEASURE.fullmatch(unit) or len(cells.counts()) > MAX_NAMES)
