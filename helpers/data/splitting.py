"""Split a table so that the test rows are new: later in time, or with no twin in training."""

import re
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.model_selection import TimeSeriesSplit

from .screening import Values, is_number

Rows = NDArray[np.intp]

TEST_SHARE = 0.3
MIN_UNITS = 8  # distinct times or groups
BLOCKS = 20  # stretches of the test period that the bootstrap draws whole
BIRTH = re.compile(r"생년|생일|출생|birth|dob", re.IGNORECASE)
PERIOD = re.compile(r"날짜|일자|일$|[연년]월|^[연년]도?$|기준[연년]|시점|date$|^year$|month$", re.I)
TAIL = re.compile(r"\.0$| ?\(?[a-z]\)$")  # of a float, or a provisional figure's mark: 2023.06 p)
SPELLINGS = {
    r"(19|20)\d{6}": "%Y%m%d",
    r"(19|20)\d{4}": "%Y%m",
    r"(19|20)\d\d": "%Y",
    r"\d{4}-\d\d": "%Y-%m",
    r"\d{4}\.\d\d": "%Y.%m",
}


class Split(NamedTuple):
    """행의 위치. `folds`는 학습용 안에서의 위치이고, `groups`는 평가용 행마다의 묶음입니다."""

    train: Rows
    test: Rows
    folds: list[tuple[Rows, Rows]]
    groups: Rows


def as_dates(name: str, column: Values) -> Values:
    """Dates for months written as text, and for 20240105 or 45296 under a name that says so."""
    values = column.dropna()
    if column.dtype.kind == "M" or (is_number(column) and not PERIOD.search(name)):
        return column
    if column.dtype.kind in "if" and values.between(30_000, 60_000).all():  # Excel's day numbers
        return pd.to_datetime(column, unit="D", origin="1899-12-30")
    for pattern, spelling in SPELLINGS.items():
        if len(values) and re.fullmatch(pattern, TAIL.sub("", str(values.iloc[0]))):
            text = values.astype(str).str.replace(TAIL, "", regex=True)
            dates = pd.to_datetime(text, format=spelling, errors="coerce")
            # Years in no order describe the rows, as a car's model year does.
            described = spelling == "%Y" and _sortedness(dates) < 0.5
            return column if dates.hasnans or described else dates.reindex(column.index)
    return column


def find_time(table: pd.DataFrame) -> str | None:
    """The date column that the rows follow most closely, if any is nearly complete."""
    order = {}
    for name, column in table.select_dtypes(["datetime", "datetimetz"]).items():
        complete = column.notna().mean() >= 0.9 and column.nunique() >= MIN_UNITS
        if complete and not BIRTH.search(str(name)):
            order[str(name)] = _sortedness(column)
    return max(order, key=order.__getitem__, default=None)


def _sortedness(times: Values) -> float:
    """1 if every step from row to row goes the same way, and near 0 for a random order."""
    steps = np.sign(np.diff(times.dropna().rank()))
    return float(abs(steps.sum()) / max(1, np.count_nonzero(steps)))


def repeats_by_chance(table: pd.DataFrame) -> bool:
    """Whether rows repeat just because the columns have few values, as in a short survey."""
    rng = np.random.default_rng(0)
    shuffled = pd.DataFrame({i: rng.permutation(table[i].factorize()[0]) for i in table})
    return bool(2 * shuffled.duplicated().sum() > table.duplicated().sum())


def twin_groups(x: pd.DataFrame, y: Values, owner: "Values | None") -> Rows:
    """A number for each row, shared by rows that repeat one another or have one owner."""
    rows = np.arange(len(y))
    groups: Any = rows
    for table in (x, pd.concat([x, y], axis=1)):
        if not repeats_by_chance(table):
            groups = table.groupby(list(table), dropna=False, sort=False).ngroup().to_numpy()
            break
    if owner is not None:
        codes = owner.factorize()[0]
        owners = len(y) + np.where(codes < 0, len(y) + rows, codes)  # a blank owns one row
        links = coo_array((np.ones(len(y)), (groups, owners)), shape=(3 * len(y),) * 2)
        groups = connected_components(links, directed=False)[1][groups]
    return np.asarray(pd.factorize(groups)[0])


def split_groups(groups: Rows, y: Values) -> Split:
    """Deal whole groups at random, each class in proportion."""
    strata = pd.Series(0, y.index) if is_number(y) else y
    first = strata.groupby(groups).first().sample(frac=1, random_state=0)
    _require_units(len(first), "서로 다른 묶음이", "GROUP = None으로 바꾸거나 행을 더 모으세요.")
    place = (first.groupby(first).cumcount() + 0.5) / first.map(first.value_counts())
    held = (place.sort_index().to_numpy() <= TEST_SHARE)[groups]
    train, test = np.flatnonzero(~held), np.flatnonzero(held)
    turn = first[place > TEST_SHARE].sort_values(kind="stable").index
    fold = turn.get_indexer(pd.Index(groups[train])) % 5
    folds = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in np.unique(fold)]
    return Split(train, test, folds, groups[test])


def split_times(times: Values) -> Split:
    """Hold out the end, and validate on what follows each fold. Equal times stay together."""
    steps = times.factorize(sort=True)[0]
    _require_units(steps.max() + 1, "서로 다른 시점이", "TIME = None으로 바꾸세요.")
    cut = max(4, int(np.sort(steps)[round((1 - TEST_SHARE) * len(steps))]))
    train, test = np.flatnonzero(steps < cut), np.flatnonzero(steps >= cut)
    folds: list[Any] = [
        tuple(np.flatnonzero(np.isin(steps[train], part)) for part in parts)
        for parts in TimeSeriesSplit(3).split(np.arange(cut))
    ]
    return Split(train, test, folds, (steps[test] - cut) * BLOCKS // (steps.max() + 1 - cut))


def _require_units(count: int, subject: str, advice: str) -> None:
    if count < MIN_UNITS:
        raise ValueError(f"{subject} {count}개뿐이라 나눌 수 없습니다({MIN_UNITS}개부터). {advice}")
