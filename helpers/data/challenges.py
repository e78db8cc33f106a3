"""표가 허락하는 더 어려운 시험을 학습용에서 찾습니다: 나중 시기, 그리고 처음 보는 묶음."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from coursekit.evidence.measures import (
    Values,
    binned,
    drift,
    explained,
    group_means,
    is_number,
    outcome,
)
from coursekit.evidence.splitting import MIN_UNITS, Challenge, owner_codes, row_codes
from coursekit.evidence.times import is_counter, steps
from coursekit.inputs import Floats, Indices
from coursekit.language import later, tr

from .study import Study, continued, quoted

MANY = 10  # values, from which a column may name things rather than kinds
NOT_TIME = later("시간과 상관없는 순서라면 TIME = None으로 바꾸세요.")


def later_rows(study: Study, table: pd.DataFrame, dated: list[list[str]]) -> Iterator[Challenge]:
    """가까운 행끼리 종속변수가 닮은 순서: 날짜나 연도, 그런 것이 없으면 번호나 파일의 순서."""
    train, found = study.split.train, False
    for names in dated:
        order = steps(table[names])
        rows = train[np.argsort(order[train], kind="stable")]
        if order.max() >= 2 and drift(outcome(study.y.iloc[rows]), chance=0.1):
            setting = names if len(names) > 1 else names[0]
            advice = tr("앞날을 예측하려면 TIME에 적으세요(TIME = {setting!r}).", setting=setting)
            yield Challenge(_last_by(names), continued(advice, tr(NOT_TIME)), order, ordered=True)
            found = True
    counters = {_last_by([str(n)]): steps(table[[n]]) for n in table if is_counter(table[n])}
    orders = {tr("파일의 뒤쪽 행"): np.arange(len(table))} | counters
    for whom, order in {} if found else orders.items():
        if _wanders(study, train[np.argsort(order[train], kind="stable")]):
            advice = tr("시간 순서라면 날짜나 순번이 담긴 열을 TIME에 적으세요.")
            yield Challenge(whom, continued(advice, tr(NOT_TIME)), order, ordered=True)
            return


def _last_by(names: list[str]) -> str:
    return tr("{names} 순서로 뒤쪽에 있는 행", names=quoted(names))


def _wanders(study: Study, rows: Indices) -> bool:
    """Whether neighbours are alike, and not just because the rows are sorted by kind or size."""
    y = study.y.iloc[rows]
    target = outcome(y)
    if not drift(target) or _is_sorted(y):
        return False
    for _, column in study.x.iloc[rows].items():
        if _is_sorted(column):
            codes = binned(column, 10)
            rest = target - group_means(codes, target)[codes]
            if drift(rest) * rest.var(axis=0).sum() < 0.02 * target.var(axis=0).sum():
                return False
    return True


def _is_sorted(column: Values) -> bool:
    if not is_number(column):
        column = pd.Series(column.factorize()[0])
    return column.is_monotonic_increasing or column.is_monotonic_decreasing


def new_groups(study: Study, table: pd.DataFrame) -> list[Challenge]:
    """값이 같은 행끼리 종속변수가 가장 많이 닮은 열. 성별처럼 몇 가지뿐인 열은 아닙니다."""
    train, test, *_ = study.split
    target = outcome(study.y.iloc[train])
    groups = {name: owner_codes(table[name]) for name in table.columns if _may_name(table, name)}
    found = []
    for name, codes in [*groups.items(), (None, row_codes(study.x))]:
        share, numeric = explained(codes[train], target), bool(name and is_number(table[name]))
        if not share or np.isin(codes[test], codes[train]).mean() < 0.1:
            continue
        if not (name and numeric and _is_quantity(table[name].iloc[train], target)):
            found.append((-round(share, 6), numeric, name, codes))
    return [group_challenge(*item[2:]) for item in sorted(found, key=lambda item: item[:2])[:1]]


def group_challenge(name: str | None, codes: Indices) -> Challenge:
    whom = (
        tr("처음 보는 '{name}'", name=name)
        if name
        else tr("처음 보는 대상(독립변수가 똑같은 행의 묶음)")
    )
    advice = tr("앞으로도 이미 본 대상만 예측한다면 GROUP = None으로 바꾸세요.")
    if name:
        otherwise = tr(
            "새 대상을 예측해야 한다면 GROUP에 '{name}' 열을 적고, 대상을 더 모으세요.", name=name
        )
        advice = continued(advice, otherwise)
    return Challenge(whom, advice, codes, ordered=False)


def _is_quantity(column: Values, target: Floats) -> bool:
    """Unlike a label, a quantity explains about as much with its neighbouring values merged."""
    repeated = (column.duplicated(keep=False) & column.notna()).to_numpy()
    ranks = column[repeated].factorize(sort=True)[0]
    own, merged = (explained(ranks // size, target[repeated], chance=1) for size in (1, 3))
    return merged > min(0.7 * own, own - 0.02)


def _may_name(table: pd.DataFrame, name: str) -> bool:
    """Many values, or a few that have traits of their own, as each shop has its floor area."""
    distinct = table[name].nunique()
    if not MIN_UNITS <= distinct < MANY:
        return MANY <= distinct < table[name].count()
    rows = table.sample(min(len(table), 500), random_state=0)
    fixed = rows.groupby(name, observed=True).nunique().max() == 1
    return bool((fixed & (rows.nunique() > 2)).any())
