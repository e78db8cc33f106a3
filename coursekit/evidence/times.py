"""열 이름이 아니라 값을 보고 날짜를 알아보고, 행의 앞뒤를 정합니다."""

import re
from itertools import zip_longest

import numpy as np
import pandas as pd

from ..inputs import Indices
from ..language import ENGLISH, language
from .measures import Values, is_number
from .periods import year_first

YEARS = set(range(1900, 2101))
SPELLINGS = {  # once whatever stands between the numbers has become "-"
    r"(19|20)\d{6}": ["%Y%m%d"],
    r"(19|20)\d{4}": ["%Y%m"],
    r"(19|20)\d\d-\d\d?-\d\d?": ["%Y-%m-%d"],
    r"(19|20)\d\d-\d\d": ["%Y-%m"],
    r"\d\d?-\d\d?-\d\d": ["%y-%m-%d", "%d-%m-%y", "%m-%d-%y"],
}
IN_ORDER = 0.7  # the sortedness from which rows count as written in that order


def as_dates(column: Values) -> Values:
    """모든 값이 20240105, 24.01.05, 2024. 01처럼 날짜로 읽히는 열을 날짜로 바꿉니다."""
    if column.dtype.kind == "M":
        return column.dt.tz_localize(None)
    first = _spelled(column.dropna().iloc[0]) if column.notna().any() else ""
    spellings = next((ways for key, ways in SPELLINGS.items() if re.fullmatch(key, first)), None)
    if spellings is None:
        return column
    codes, cells = column.factorize()
    spelled = list(map(_spelled, cells))
    if language() == ENGLISH:  # 15/03/24 is of 2024 to its readers, and of 2015 to Korean ones
        spellings = sorted(spellings, key=lambda way: way.startswith("%y"))
    tried = (pd.to_datetime(spelled, format=way, errors="coerce") for way in spellings)
    readings = [pd.Series(d[codes], column.index).where(codes >= 0) for d in tried if not d.hasnans]
    if len(readings) < 2:
        return readings[0] if readings else column
    # The first reading counts, unless the rows' order says otherwise.
    return max(readings, key=lambda dates: max(IN_ORDER, sortedness(steps(dates.to_frame()))))


def _spelled(cell: object) -> str:
    text = year_first(str(cell).strip().removesuffix(".0"))
    if (isinstance(cell, float) and cell % 1) or {".", "/"} <= set(text):  # 2021.1/4 is a quarter
        return ""
    return re.sub(r"\D+", "-", text).rstrip("-")


def order_keys(column: Values) -> pd.DataFrame:
    """앞뒤를 가릴 값. "2021년 3분기" 같은 글자에서는 숫자들을 차례로 꺼냅니다."""
    if isinstance(column.dtype, pd.CategoricalDtype) and column.cat.ordered:
        return column.cat.codes.where(column.notna()).to_frame()
    if column.dtype.kind != "O" or column.isna().all():
        return column.to_frame()
    codes, cells = column.factorize()
    found = (re.findall(r"\d+", year_first(str(cell))) or [None] for cell in cells)
    numbers = pd.DataFrame(dict(enumerate(zip_longest(*found))))
    keys = numbers.astype(float).fillna(dict.fromkeys(numbers.columns[1:], 0))
    return keys.reindex(codes).set_axis(column.index)


def steps(table: pd.DataFrame) -> Indices:
    """열들이 정하는 순서대로 행마다 0, 1, 2, …를 매깁니다. 알 수 없는 행은 −1입니다."""
    keys = pd.concat([order_keys(table[name]) for name in table], axis=1, ignore_index=True)
    return np.asarray(keys.groupby(list(keys)).ngroup().fillna(-1), np.intp)


def calendars(table: pd.DataFrame) -> list[list[str]]:
    """시점을 담은 것으로 보이는 열: 날짜, 또는 연도와 바로 뒤에 오는 월(분기)과 일."""
    found = []
    for place, name in enumerate(table.columns):
        column = table[name].dropna()
        if len(column) < 0.9 * len(table) or column.empty:
            continue
        if column.dtype.kind == "M":
            found.append([name])
        elif _numbers(column.head(20)) <= YEARS and _numbers(column) <= YEARS:
            found.append([name])
            for finer, lasts in zip(table.columns[place + 1 :], [(12, 4), (31,)], strict=False):
                if _numbers(table[finer]) not in [set(range(1, last + 1)) for last in lasts]:
                    break
                found[-1].append(finer)
    return found


def _numbers(column: Values) -> set[object]:
    """The first number of each cell."""
    return set(order_keys(column.dropna().drop_duplicates()).iloc[:, :1].to_numpy().ravel())


def is_counter(column: Values) -> bool:
    """1, 2, 3, …처럼 거의 빠짐없이 이어지는 정수가 고르게 나오는 열인지 봅니다."""
    if not is_number(column) or (column.astype(float) % 1 != 0).any():
        return False
    counts, span = column.value_counts(), float(column.max()) - float(column.min())
    return bool(len(counts) >= max(20, 0.8 * span) and counts.max() == counts.median())


def sortedness(order: Indices) -> float:
    """행이 한 방향으로 정렬되어 있으면 1이고, 뒤섞여 있으면 0에 가깝습니다."""
    moves = np.sign(np.diff(order[order >= 0]))
    return float(abs(moves.sum()) / max(1, np.count_nonzero(moves)))
