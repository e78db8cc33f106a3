"""두 예측의 오차가 우연이라고 보기 어려울 만큼 다른지 잽니다."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit

from ..inputs import Floats, Indices
from .measures import Values, drift, follows_changes, is_number, outcome


class Trial(NamedTuple):
    """한 번의 평가. 오차는 회귀에서 MAE, 분류에서 1 − 균형 정확도입니다."""

    error: float
    baseline_error: float
    margin: float  # the gap between the two errors ± this is its 95% confidence interval
    won: bool


def row_errors(actual: Values, predicted: Any) -> Floats:
    """행마다의 오차. 평균하면 MAE나 1 − 균형 정확도가 됩니다."""
    if is_number(actual):
        return np.asarray(np.abs(actual.to_numpy() - np.asarray(predicted, float)))
    weights = len(actual) / actual.nunique() / actual.map(actual.value_counts()).to_numpy(float)
    return np.asarray(weights * (actual.to_numpy() != np.asarray(predicted)))


def measure(actual: Values, predicted: Any, baseline: Any, units: Indices) -> Trial:
    """두 오차와 그 차이의 t 구간. 함께 움직이는 행들(`units`)은 증거 하나로 칩니다."""
    ours, theirs = row_errors(actual, predicted), row_errors(actual, baseline)
    gain, floor = pd.Series(theirs - ours), 0.0
    if is_number(actual):
        spread = gain - gain.mean()
    else:  # even a class without a miss might have had one
        spread = gain - gain.groupby(actual.to_numpy()).transform("mean")
        floor = float(((actual.nunique() * actual.value_counts()) ** -2.0).sum())
    sums = spread.groupby(units).sum() / len(gain)
    freedom = max(1, len(sums) - 1)
    margin = stdtrit(freedom, 0.975) * np.sqrt((sums**2).sum() * len(sums) / freedom + floor)
    won = gain.mean() > margin + 1e-12 and len(set(predicted)) > 1  # a constant learnt nothing
    return Trial(ours.mean(), theirs.mean(), margin, bool(won))


def is_coincidence(history: Values, actual: Values, predicted: Any) -> bool:
    """떠도는 종속변수의 높낮이가 어쩌다 맞은 것인지 봅니다. 행은 시간 순서입니다.

    관계없는 두 시계열도 한동안 같은 쪽으로 흘러가곤 합니다. 그래서 오르내림을 따라가거나,
    바로 앞의 값들을 되풀이하는 예측보다 오차가 작아야 우연이 아니라고 봅니다.
    """
    series = pd.concat([history, actual])
    if not drift(outcome(series), chance=0.1) or follows_changes(actual, pd.Series(predicted)):
        return False
    recent = [series.shift()]
    if is_number(series):
        recent.append(series.shift().rolling(4).mean())
    best = min(row_errors(actual, guess.iloc[len(history) :]).mean() for guess in recent)
    return bool(row_errors(actual, predicted).mean() >= best)
