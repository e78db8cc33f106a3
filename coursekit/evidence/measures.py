"""열이나 행의 순서가 종속변수와 얼마나 관계있는지 잽니다."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from ..inputs import Floats, Indices

Values: TypeAlias = "pd.Series[Any]"

CHANCE = 0.005  # a relation is taken as real if chance gives one as strong less often than this


def is_number(column: Values) -> bool:
    return column.dtype.kind in "fiub"


def outcome(y: Values) -> Floats:
    """종속변수를 숫자의 표로 바꿉니다. 회귀는 극단값에 휘둘리지 않게 순위로, 분류는 가변수로."""
    return (y.rank().to_frame() if is_number(y) else pd.get_dummies(y)).to_numpy(float)


def binned(column: Values, bins: int) -> Indices:
    """값이 비슷한 행에 같은 번호를 매깁니다. 빈칸끼리도 한 묶음입니다."""
    if is_number(column) and column.nunique() > bins:
        column = (column.rank(pct=True) * bins).apply(np.ceil)
    return np.asarray(column.factorize(use_na_sentinel=False)[0])


def group_means(codes: Indices, target: Floats) -> Floats:
    sums = np.column_stack([np.bincount(codes, part) for part in target.T])
    return sums / np.maximum(np.bincount(codes), 1)[:, None]


def explained(codes: Indices, target: Floats, chance: float = CHANCE) -> float:
    """묶음의 평균으로 예측할 때의 R²에서 우연의 몫을 뺀 값. 우연일 만하면(F 검정) 0입니다."""
    between = np.count_nonzero(np.bincount(codes)) - 1
    within = len(codes) - 1 - between
    total = ((target - target.mean(axis=0)) ** 2).sum()
    if between < 1 or within < 5 or total < 1e-9:
        return 0.0
    left = max(1e-12, ((target - group_means(codes, target)[codes]) ** 2).sum() / total)
    if fdtrc(between, within, (1 - left) / between / (left / within)) > chance:
        return 0.0
    return max(0.0, float(1 - left * (len(codes) - 1) / within))


def drift(target: Floats, chance: float = CHANCE) -> float:
    """가까이 놓인 행끼리 종속변수가 닮은 정도. 짧은 구간과 긴 구간에서 재어 큰 쪽을 씁니다."""
    rows = np.arange(len(target))
    return max(explained(rows // size, target, chance) for size in (3, max(3, len(rows) // 25)))


def echo(values: Floats, lag: int = 1) -> float:
    """값들과, 그것을 lag칸 민 값들의 상관계수(자기상관)."""
    centred = values - values.mean(axis=0)
    return float((centred[lag:] * centred[:-lag]).sum() / ((centred**2).sum() or 1))


def follows_changes(actual: Values, predicted: Values, pairs: Any = slice(None)) -> bool:
    """앞 행보다 실제값이 오르고 내릴 때 예측값도 우연 이상으로 따라 움직이는지 봅니다."""
    both = pd.concat([actual, predicted])
    table = both.to_frame() if is_number(both) else pd.get_dummies(both)
    changes = [np.diff(half, axis=0)[pairs] for half in np.split(table.to_numpy(float), 2)]
    if len(changes[0]) < 5:
        return False
    a, b = (pd.DataFrame(part.round(9)).rank().to_numpy() - (len(part) + 1) / 2 for part in changes)
    correlation = (a * b).sum() / (np.sqrt((a**2).sum() * (b**2).sum()) or 1)
    # Changes that echo their neighbours count as fewer (Bartlett's formula).
    repeats = max(1, 1 + 2 * sum(echo(a, lag) * echo(b, lag) for lag in range(1, 4)))
    return bool(correlation * np.sqrt(len(a) / repeats) > 2)
