"""짝지은 부트스트랩: 같은 행을 뽑아 두 예측을 함께 채점하기를 되풀이합니다."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from coursekit.inputs import Floats, UndefinedMetricError

from . import metrics

Metric = Callable[..., float]
Codes = NDArray[np.intp]

BATCH = 2**16  # draws held at once, so memory does not grow with the number of resamples
ROW_ERRORS: dict[Metric, Callable[[Floats, Floats], Floats]] = {
    metrics.mae: metrics.absolute_errors,
    metrics.mse: metrics.squared_errors,
    metrics.rmse: metrics.squared_errors,
    metrics.mape: metrics.relative_errors,
    metrics.r2: metrics.squared_errors,
}


def resampled_gaps(
    metric: Metric, actual: Floats, a: Floats, b: Floats, groups: Codes, repeats: int, seed: int
) -> Floats:
    """묶음을 복원 추출할 때마다 metric(a) − metric(b)를 구합니다. 정의되지 않으면 NaN입니다."""
    gaps = (_from_sums if metric in ROW_ERRORS else _from_rows)(metric, actual, a, b, groups)
    rng, count = np.random.default_rng(seed), int(groups.max()) + 1
    step = max(1, BATCH // count)
    sizes = (min(step, repeats - done) for done in range(0, repeats, step))
    return np.concatenate([gaps(rng.integers(count, size=(size, count))) for size in sizes])


def _from_sums(
    metric: Metric, actual: Floats, a: Floats, b: Floats, groups: Codes
) -> Callable[[Codes], Floats]:
    """The course's metrics need only sums, so each group is added up once, not once a draw."""

    def drawn_sum(values: Floats) -> Callable[[Codes], Floats]:
        by_group = np.bincount(groups, values)
        if np.all(by_group == by_group[0]):
            return lambda draws: np.full(len(draws), by_group[0] * len(by_group))
        return lambda draws: by_group.take(draws).sum(axis=1)

    errors_a, errors_b = ROW_ERRORS[metric](actual, a), ROW_ERRORS[metric](actual, b)
    rows = drawn_sum(np.ones(len(actual)))
    if metric is metrics.rmse:
        sum_a, sum_b = drawn_sum(errors_a), drawn_sum(errors_b)
        return lambda draws: (np.sqrt(sum_a(draws)) - np.sqrt(sum_b(draws))) / np.sqrt(rows(draws))
    excess = drawn_sum(errors_a - errors_b)
    if metric is not metrics.r2:
        return lambda draws: excess(draws) / rows(draws)
    centred = actual - actual.mean()
    sum_y, sum_squares = drawn_sum(centred), drawn_sum(centred**2)

    def r2_gaps(draws: Codes) -> Floats:
        squares = sum_squares(draws)
        spread = squares - sum_y(draws) ** 2 / rows(draws)
        return -excess(draws) / np.where(spread > 1e-12 * squares, spread, np.nan)

    return r2_gaps


def _from_rows(
    metric: Metric, actual: Floats, a: Floats, b: Floats, groups: Codes
) -> Callable[[Codes], Floats]:
    """Any other metric is called on the drawn rows themselves."""

    def gap(draw: Codes) -> float:
        rows = np.repeat(np.arange(len(actual)), np.bincount(draw, minlength=len(draw))[groups])
        try:
            return metric(actual[rows], a[rows]) - metric(actual[rows], b[rows])
        except UndefinedMetricError:
            return np.nan

    return lambda draws: np.array([gap(draw) for draw in draws])
