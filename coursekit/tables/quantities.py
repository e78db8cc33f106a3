"""Read numbers as people write them: 1,234 or 12,5 or ₩5,000 or 12%."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

UNIT = re.compile(r"[%₩￦\\$€£¥원]")
MONTH = re.compile(r"(19|20)\d\d\.(0?[1-9]|1[0-2])")
CHOICES = re.compile(r"[1-9](,[1-9])?")
CODE = re.compile(r"0\d.*|\+\d{9,}|-?\d{16,}")  # digits that a float would lose or round


def _number(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{thousands}\xa0\u202f]\d{{3}})+)"
    digits = rf"(?:{whole}(?:[{decimal}]\d+)?|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    amount = rf"(?:[₩￦\\$€£¥] ?|(?<![-+−－(])[₩￦\\$€£¥] ?-)?{digits}(?:\s?[%€원])?"
    return re.compile(rf"[-+−－]?(?:{amount}|inf|Inf|Infinity)|\({amount}\)")


NUMBER = {".": _number(".．", ","), ",": _number(",", ".")}
TO_PYTHON = {
    mark: str.maketrans(f"{mark}．−－(", "..---", f"{thousands} \xa0\u202f)%₩￦\\$€£¥원")
    for mark, thousands in (".,", ",.")
}


def are_months(values: Sequence[str]) -> bool:
    return all(map(MONTH.fullmatch, values)) and any(len(value) == 7 for value in values)


def decimal_marks(values: Sequence[str]) -> list[str]:
    """The decimal marks under which every value is a quantity: none, one or both."""
    if any(map(CODE.fullmatch, values[:100])) or are_months(values):  # the quick ways out
        return []
    marks = [mark for mark, number in NUMBER.items() if all(map(number.fullmatch, values))]
    if not marks or any(map(CODE.fullmatch, values)):
        return []
    joined = "".join(values)
    mixed_units = len(set(UNIT.findall(joined))) > 1 or 0 < joined.count("%") < len(values)
    labels = joined.count("(") == len(values)  # (1), (2), (3) are not negative amounts
    return [] if mixed_units or labels else marks


def to_numbers(values: Sequence[str], decimal: str | None) -> NDArray[np.float64] | None:
    """The values as floats, or None if they are not quantities. `decimal` breaks a tie."""
    marks = decimal_marks(values)
    if len(marks) == 2:
        unclear = next((value for value in values if "," in value or "." in value), None)
        if unclear and decimal is None:
            raise ValueError(
                f"'{unclear}'의 기호가 소수점인지 천 단위 구분인지 알 수 없습니다. "
                "소수점이 마침표이면 decimal='.', 쉼표이면 decimal=','를 지정하세요."
            )
        marks = [decimal or "."]
    elif marks == [","] and decimal != "," and all(map(CHOICES.fullmatch, values)):
        raise ValueError(
            f"'{max(values, key=len)}'의 쉼표가 소수점인지 복수 응답의 구분인지 알 수 없습니다. "
            "소수점이면 decimal=',', 복수 응답이면 text=['열 이름']을 지정하세요."
        )
    if not marks:
        return None
    return np.array("\n".join(values).translate(TO_PYTHON[marks[0]]).split("\n"), dtype=float)
