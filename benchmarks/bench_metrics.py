"""The metrics against scikit-learn's, and `compare` against `scipy.stats.bootstrap`."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import bootstrap
from sklearn import metrics as peer

from helpers import compare, mae, mape, mse, r2, rmse

from .timing import Row, race

PEERS = {
    mae: peer.mean_absolute_error,
    mse: peer.mean_squared_error,
    rmse: peer.root_mean_squared_error,
    mape: peer.mean_absolute_percentage_error,
    r2: peer.r2_score,
}
VECTORISED = {
    mae: lambda y, p, axis: np.abs(y - p).mean(axis),
    r2: lambda y, p, axis: 1 - ((y - p) ** 2).mean(axis) / y.var(axis),
}


def sample(n: int) -> list[np.ndarray]:
    rng = np.random.default_rng(n)
    y = rng.gamma(2, 50, n) + 1
    return [y, y + rng.normal(0, 20, n), y + rng.normal(0, 25, n)]


def metric_rows(n: int, container: type, metrics: list, target: float | None) -> Iterator[Row]:
    y, p = (v if container is np.ndarray else container(v.tolist()) for v in sample(n)[:2])
    for metric in metrics:
        calls = max(3, min(300, 1_000_000 // n))
        times = race(partial(metric, y, p), partial(PEERS[metric], y, p), rounds=7, calls=calls)
        case = f"`{metric.__name__}`, n = {n:,}, {container.__name__}"
        yield Row(case, "scikit-learn", *times, target)


def compare_row(n: int, metric) -> Row:
    data, score = sample(n), VECTORISED[metric]

    def theirs() -> None:
        bootstrap(
            data,
            lambda y, a, b, axis: score(y, a, axis) - score(y, b, axis),
            paired=True,
            method="percentile",
            n_resamples=2000,
            batch=max(1, 2**16 // n),  # as little memory as ours, and quicker than one batch
        )

    times = race(partial(compare, *data, metric), theirs, rounds=3)
    return Row(f"`compare`, {metric.__name__}, n = {n:,}", "`scipy.stats.bootstrap`", *times, 2)


def run() -> Iterator[Row]:
    for n, target in [(100, 2), (10_000, 2), (1_000_000, 1)]:
        yield from metric_rows(n, np.ndarray, list(PEERS), target)
    for container in (pd.Series, list):
        yield from metric_rows(10_000, container, [mae], 2)
    for n in (100, 3_000, 100_000):
        yield from (compare_row(n, metric) for metric in VECTORISED)
