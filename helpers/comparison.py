"""여러 예측을 같은 실제값으로 평가해 비교합니다."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit import bootstrap
from coursekit.inputs import UndefinedMetricError, encode, paired
from coursekit.language import tr

from . import metrics
from .metrics import METRICS, mae

Metric = Callable[..., float]
MAX_RESAMPLES = 1_000_000
# These need only sums of their rows' errors, which is much quicker than scoring each resample.
SHORTCUTS: dict[Metric, Any] = {
    metrics.mae: (metrics.absolute_errors, bootstrap.mean_gaps),
    metrics.mse: (metrics.squared_errors, bootstrap.mean_gaps),
    metrics.rmse: (metrics.squared_errors, bootstrap.root_mean_gaps),
    metrics.mape: (metrics.relative_errors, bootstrap.mean_gaps),
    metrics.r2: (metrics.squared_errors, bootstrap.r2_gaps),
}


def report(y_true: ArrayLike, predictions: Mapping[str, ArrayLike]) -> pd.DataFrame:
    """{"이름": 예측값, ...}을 받아, 예측마다 한 행씩 다섯 지표를 계산한 표를 반환합니다.

    이 데이터에서 정의되지 않는 지표는 NaN으로 두고 `비고` 열에 이유를 적습니다.
    """
    if not hasattr(predictions, "keys") or isinstance(predictions, pd.Series):
        raise ValueError(tr('예측값은 {"이름": 예측값} 모양의 딕셔너리로 넘겨 주세요.'))
    if len(predictions) == 0:
        raise ValueError(tr("예측값 딕셔너리가 비어 있습니다. 예측이 하나 이상 필요합니다."))
    rows, reasons = {}, {}
    for name, y_pred in predictions.items():
        actual, predicted = paired(y_true, y_pred, name)
        rows[name] = dict.fromkeys(METRICS, np.nan)
        for label, metric in METRICS.items():
            try:
                rows[name][label] = metric(actual, predicted)
            except UndefinedMetricError as reason:
                reasons[label] = str(reason)
    table = pd.DataFrame.from_dict(rows, orient="index")
    return table.assign(**{tr("비고"): " ".join(reasons.values())}) if reasons else table


class Comparison(NamedTuple):
    """`compare`의 결과: 지표의 차이(a − b)와 그 95% 신뢰구간의 양 끝."""

    difference: float
    low: float
    high: float

    def __repr__(self) -> str:
        largest = max(map(abs, self)) or 1
        digits = max(2, 2 - int(np.floor(np.log10(largest))))
        gap, low, high = (f"{value:,.{digits}f}" for value in self)
        verdict = (
            tr("구간이 0을 포함합니다.")
            if self.low <= 0 <= self.high
            else tr("구간이 0을 포함하지 않습니다.")
        )
        return tr(
            "차이(a − b) {gap}, 95% 신뢰구간 [{low}, {high}]: {verdict}",
            gap=gap,
            low=low,
            high=high,
            verdict=verdict,
        )


def compare(
    y_true: ArrayLike,
    pred_a: ArrayLike,
    pred_b: ArrayLike,
    metric: Metric | str = mae,
    groups: ArrayLike | None = None,
    *,
    n_resamples: int = 2000,
    random_state: int = 0,
) -> Comparison:
    """두 예측의 지표 차이(a − b)와 그 95% 신뢰구간을 반환합니다.

    구간이 0을 포함하면 우열을 가리지 못한 것입니다. 구간이 모두 음수이면 a가, 모두 양수이면
    b가 낫습니다. R²처럼 클수록 좋은 지표에서는 반대로 읽습니다.

    `metric`은 `rmse` 같은 함수나 "rmse" 같은 이름입니다. 같은 날의 시간들처럼 함께 움직이는
    행이 있으면 `groups`에 행마다 날짜를 적어 주세요. 묶지 않으면 구간이 너무 좁아지기 쉽습니다.
    구간은 행이나 묶음을 다시 뽑는 짝지은 부트스트랩으로 구합니다(8장 심화).
    """
    actual, a = paired(y_true, pred_a, "pred_a")
    _, b = paired(actual, pred_b, "pred_b")
    score = _named(metric)
    codes = np.arange(len(actual)) if groups is None else encode(groups, tr("묶음(groups)"))
    if len(codes) != len(actual):
        raise ValueError(
            tr(
                "길이가 다릅니다. 실제값은 {actual}개, groups는 {groups}개입니다.",
                actual=len(actual),
                groups=len(codes),
            )
        )
    if codes.max() == 0:
        raise ValueError(tr("다시 뽑을 행(또는 groups의 묶음)이 1개뿐입니다. 둘 이상 필요합니다."))
    if not isinstance(n_resamples, int | np.integer) or not 100 <= n_resamples <= MAX_RESAMPLES:
        raise ValueError(
            tr("n_resamples는 100 이상 {most:,} 이하의 정수여야 합니다.", most=MAX_RESAMPLES)
        )
    difference = float(score(actual, a) - score(actual, b))
    if score in SHORTCUTS:
        errors, from_sums = SHORTCUTS[score]
        gaps = from_sums(actual, errors(actual, a), errors(actual, b), codes)
    else:
        gaps = bootstrap.any_gaps(score, actual, a, b, codes)
    resampled = bootstrap.resampled(gaps, codes, n_resamples, random_state)
    low, high = np.nanpercentile(resampled, [2.5, 97.5])
    return Comparison(difference, float(low), float(high))


def _named(metric: Metric | str) -> Metric:
    if callable(metric):
        return metric
    label = str(metric).upper().replace("R2", "R²")
    if label not in METRICS:
        raise ValueError(
            tr(
                "{metric!r} 지표는 없습니다. mae, mse, rmse, mape, r2 가운데 고르세요.",
                metric=metric,
            )
        )
    return METRICS[label]
