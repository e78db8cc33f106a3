"""The paired bootstrap: draw groups of rows with replacement, and score two predictions on them.

Each `…_gaps` gives metric(a) − metric(b) as a function of the draws, NaN where it is undefined.
All but the last take each row's errors and add each group up once, not once a draw.
"""

from collections.abc import Callable

import numpy as np

from .inputs import Floats, Indices, UndefinedMetricError

Statistic = Callable[[Indices], Floats]  # a row of drawn groups a resample
DRAWS_AT_ONCE = 2**16  # so that memory does not grow with the number of resamples


def resampled(statistic: Statistic, groups: Indices, repeats: int, seed: int) -> Floats:
    rng, count = np.random.default_rng(seed), int(groups.max()) + 1
    step = max(1, DRAWS_AT_ONCE // count)
    sizes = (min(step, repeats - done) for done in range(0, repeats, step))
    return np.concatenate([statistic(rng.integers(count, size=(size, count))) for size in sizes])


def mean_gaps(actual: Floats, a: Floats, b: Floats, groups: Indices) -> Statistic:
    excess, rows = _sum(a - b, groups), _sum(np.ones(len(actual)), groups)
    return lambda draws: excess(draws) / rows(draws)


def root_mean_gaps(actual: Floats, a: Floats, b: Floats, groups: Indices) -> Statistic:
    sum_a, sum_b, rows = (_sum(values, groups) for values in (a, b, np.ones(len(actual))))
    return lambda draws: (np.sqrt(sum_a(draws)) - np.sqrt(sum_b(draws))) / np.sqrt(rows(draws))


def r2_gaps(actual: Floats, a: Floats, b: Floats, groups: Indices) -> Statistic:
    y = actual - actual.mean()
    excess, rows, sum_y, sum_squares = (_sum(v, groups) for v in (a - b, np.ones(len(y)), y, y**2))

    def gaps(draws: Indices) -> Floats:
        squares = sum_squares(draws)
        spread = squares - sum_y(draws) ** 2 / rows(draws)
        return -excess(draws) / np.where(spread > 1e-12 * squares, spread, np.nan)

    return gaps


def any_gaps(
    metric: Callable[..., float], actual: Floats, a: Floats, b: Floats, groups: Indices
) -> Statistic:
    """Any other metric is called on the drawn rows of the predictions themselves."""

    def gap(draw: Indices) -> float:
        rows = np.repeat(np.arange(len(actual)), np.bincount(draw, minlength=len(draw))[groups])
        try:
            return metric(actual[rows], a[rows]) - metric(actual[rows], b[rows])
        except UndefinedMetricError:
            return np.nan

    return lambda draws: np.array([gap(draw) for draw in draws])


def _sum(values: Floats, groups: Indices) -> Statistic:
    by_group = np.bincount(groups, values)
    if np.all(by_group == by_group[0]):
        return lambda draws: np.full(len(draws), by_group[0] * len(by_group))
    return lambda draws: by_group.take(draws).sum(axis=1)
