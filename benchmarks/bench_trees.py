"""TreeRegressor and TreeClassifier against scikit-learn's trees, through fit and predict."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import TreeClassifier, TreeRegressor, load

from .timing import Row, race

PEER = "scikit-learn"


def generated(n: int, levels: int | None = None, classes: int | None = None):
    """Friedman's first function of ten features, five of them noise."""
    rng = np.random.default_rng(n)
    X = rng.random((n, 10))
    y = 10 * np.sin(np.pi * X[:, 0] * X[:, 1]) + 20 * (X[:, 2] - 0.5) ** 2
    y += 10 * X[:, 3] + 5 * X[:, 4] + rng.normal(size=n)
    if classes:
        y = np.digitize(y, np.quantile(y, np.arange(1, classes) / classes))
    return (np.floor(X * levels) if levels else X), y


def bikes():
    table = load("bikes")
    return table[["시각", "근무일", "요일번호", "월", "기온", "습도", "풍속"]], table["대여량"]


def fitting(case: str, X, y, target: float | None = None, **settings) -> Row:
    classify = "criterion" in settings
    ours = (TreeClassifier if classify else TreeRegressor)(**settings)
    theirs = (DecisionTreeClassifier if classify else DecisionTreeRegressor)(**settings)
    rounds = 1 if len(X) >= 1_000_000 else 3 if len(X) >= 100_000 else 7
    times = race(partial(ours.fit, X, y), partial(theirs.fit, X, y), rounds)
    return Row(f"fit, {case}, n = {len(X):,}", PEER, *times, target)


def peak_bytes_a_row(n: int) -> float:
    X, y = generated(n)
    tracemalloc.start()
    TreeRegressor(max_depth=5).fit(X, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / n


def run() -> Iterator[Row]:
    yield fitting("depth 5", *generated(300), max_depth=5)
    for n in 10_000, 100_000, 1_000_000:
        yield fitting("depth 5", *generated(n), target=2, max_depth=5)
    for n in 10_000, 100_000:
        yield fitting("full depth", *generated(n))
    n = 100_000
    yield fitting("32 leaves", *generated(n), max_leaf_nodes=32)
    yield fitting("depth 5, 8-level features", *generated(n, levels=8), max_depth=5)
    for classes, criterion in (2, "gini"), (5, "gini"), (2, "entropy"), (5, "entropy"):
        data = generated(n, classes=classes)
        yield fitting(
            f"depth 5, {classes} classes, {criterion}", *data, criterion=criterion, max_depth=5
        )
    yield fitting("full depth, 2 classes, gini", *generated(n, classes=2), criterion="gini")
    yield fitting("bikes, depth 5", *bikes(), max_depth=5)
    yield fitting("bikes, full depth", *bikes())
    X, y = generated(n)
    for name, depth in ("depth 5", 5), ("full depth", None):
        models = [
            kind(max_depth=depth).fit(X, y) for kind in (TreeRegressor, DecisionTreeRegressor)
        ]
        for rows in 100, n:
            times = race(*(partial(model.predict, X[:rows]) for model in models), calls=3)
            yield Row(f"predict, {name}, n = {rows:,}", PEER, *times)
    large, small = peak_bytes_a_row(1_000_000), peak_bytes_a_row(10_000)
    yield Row("peak memory a row, n = 1,000,000", "ours at n = 10,000", large, small, 0.9, "bytes")
