"""평가용이 처음 보는 행이 되도록 나눕니다. 묶음은 통째로, 시간은 뒤쪽을 떼어 둡니다."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from ..inputs import Indices
from .measures import Values, is_number

TEST_SHARE = 0.3
FOLDS = 5
ENOUGH = 10_000  # rows: once this many are validated, further folds only take time
STRETCHES = 20  # of the test period, each taken as one piece of evidence
MIN_UNITS = 5  # groups or periods, below which their spread says nothing


class Split(NamedTuple):
    """행의 위치. `folds`는 학습용 안에서의 위치이고, `groups`는 평가용 행마다의 묶음입니다."""

    train: Indices
    test: Indices
    folds: list[tuple[Indices, Indices]]
    groups: Indices


class Challenge(NamedTuple):
    """더 어렵게 나누는 방법 하나. `codes`는 행마다의 시점이나 묶음 번호입니다."""

    whom: str  # the rows that this test predicts
    advice: str  # what to do if the model loses it
    codes: Indices
    ordered: bool


def split_groups(groups: Indices, y: Values) -> Split:
    """묶음을 통째로, 클래스마다 같은 비율로 무작위로 나눕니다."""
    strata = pd.Series(0, y.index) if is_number(y) else y
    first = strata.groupby(groups).first().sample(frac=1, random_state=0)
    place = (first.groupby(first).cumcount() + 0.5) / first.map(first.value_counts())
    held = (place.sort_index().to_numpy() <= TEST_SHARE)[groups]
    train, test = np.flatnonzero(~held), np.flatnonzero(held)
    turn = first[place > TEST_SHARE].sort_values(kind="stable").index
    fold = turn.get_indexer(pd.Index(groups[train])) % FOLDS
    folds = [(np.flatnonzero(fold != k), np.flatnonzero(fold == k)) for k in np.unique(fold)]
    return Split(train, test, folds[: 1 + ENOUGH * FOLDS // len(train)], groups[test])


def split_times(steps: Indices) -> Split:
    """뒤쪽을 평가용으로 두고, 검증도 학습한 기간의 뒤에서 합니다. 같은 시점은 가르지 않습니다."""
    order = np.argsort(steps, kind="stable")
    cut = min(steps.max(), max(2, steps[order[round((1 - TEST_SHARE) * len(steps))]]))
    train, test = order[steps[order] < cut], order[steps[order] >= cut]
    quarter = steps[train] * 4 // cut
    later = np.unique(quarter)[1:][-(1 + ENOUGH * 4 // len(train)) :]
    folds = [(np.flatnonzero(quarter < k), np.flatnonzero(quarter == k)) for k in later]
    periods = steps.max() + 1 - cut
    units = (steps[test] - cut) * STRETCHES // periods if periods >= MIN_UNITS else test
    return Split(train, test, folds, units)


def row_codes(table: pd.DataFrame) -> Indices:
    """모든 칸이 같은 행에 같은 번호를 매깁니다. 짧은 설문처럼 우연히 겹칠 만하면 따로 둡니다."""
    copies = table.duplicated().sum()
    if copies:
        rng = np.random.default_rng(0)
        mixed = pd.DataFrame({name: rng.permutation(table[name].factorize()[0]) for name in table})
        if 2 * mixed.duplicated().sum() <= copies:
            same = table.groupby(list(table), dropna=False, sort=False, observed=True)
            return np.asarray(same.ngroup())
    return np.arange(len(table))


def owner_codes(column: Values) -> Indices:
    """값이 같은 행에 같은 번호를 매깁니다. 빈칸인 행은 저마다 따로입니다."""
    codes = column.factorize()[0]
    return np.asarray(pd.factorize(np.where(codes < 0, -1 - np.arange(len(codes)), codes))[0])
