"""The ways to part a column in two: numbers at a threshold, categories by a subset.

A layer's rows stand in one line, node by node and sorted within each. One cumulative sum then
gives the left side of every candidate, however many nodes there are.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations, groupby
from typing import NamedTuple

import numpy as np

from ..inputs import Flags, Floats, Indices
from .impurity import Layer
from .nodes import Splits, no_splits

EXACT_LEVELS = 12  # up to 2,047 subsets
BATCH = 2**16  # cells searched at once: enough to hide NumPy's cost a call, few enough to cache


class Candidates(NamedTuple):
    """For each candidate: its node, and the number and sums of the rows that go left."""

    node: Indices
    n_left: Floats
    sums: Floats
    splits: Callable[[Indices], Splits]  # spells out only the candidates asked for


class Lines(NamedTuple):
    """Sorted columns that are searched together, with the row that each value came from."""

    feature: Indices
    x: Floats
    rows: Indices
    search: Callable[[Layer, "Lines"], Iterator[Candidates]]


def line_up(X: Floats, is_category: list[bool]) -> Iterator[Lines]:
    """Sort each column, once for the whole tree. Missing values stand last."""
    for by_category, features in groupby(range(X.shape[1]), is_category.__getitem__):
        lines = []
        for feature in features:
            x = X[:, feature].copy()
            rows = x.argsort(kind="stable" if by_category else None)
            lines.append((feature, x.take(rows), rows))
            if not by_category and np.isnan(x[rows[-1]]):  # a second line sends them left
                rows = np.roll(rows, np.isnan(x).sum())
                lines.append((feature, x.take(rows), rows))
        # Each distinct value is a candidate, which takes about six times the memory of a row.
        distinct = max(np.count_nonzero(x[1:] != x[:-1]) for _, x, _ in lines)
        step = 1 if by_category else max(1, BATCH // (len(X) + 6 * int(distinct)))
        while lines:
            index, values, order = map(np.array, zip(*lines[:step], strict=True))
            del lines[:step]
            yield Lines(index, values, order, subsets if by_category else thresholds)


def thresholds(layer: Layer, lines: Lines) -> Iterator[Candidates]:
    """A candidate at every value but a node's last. `centre` moves the chosen ones on."""
    (count, length), x = lines.x.shape, lines.x.ravel()
    starts = (layer.starts + length * np.arange(count)[:, None]).ravel()  # of each node's runs
    owner = np.arange(len(starts)) % len(layer.sizes)
    last = np.flatnonzero(_changes(x, starts))  # the last row of each candidate's left side
    run = np.arange(len(starts)).repeat(layer.sizes.take(owner)).take(last)
    y = layer.terms.take(lines.rows.ravel(), axis=1)
    first = y.take(starts, axis=1)
    # Each run takes the one before it back out, so that a small node's sums keep their digits.
    y[:, starts[1:]] -= layer.totals.take(owner[:-1], axis=1)
    sums = y.cumsum(axis=1, out=y).take(last, axis=1)
    sums -= (y.take(starts, axis=1) - first).take(run, axis=1)

    def splits(chosen: Indices) -> Splits:
        at, own, result = last[chosen], run[chosen], no_splits(len(chosen))
        result["feature"] = lines.feature[at // length]
        result["threshold"], result["above"] = x[at], x[at + 1]
        result["missing_left"] = np.isnan(x[starts[own]])
        end = starts[own] + layer.sizes[owner[own]] - 1
        result["saw_missing"] = result["missing_left"] | np.isnan(x[end])
        return result

    n_left = np.subtract(last, (starts - 1).take(run), dtype=float)
    yield Candidates(owner.take(run), n_left, sums, splits)


def subsets(layer: Layer, lines: Lines) -> Iterator[Candidates]:
    """The ways to make two groups of a node's categories. Missing counts as a category."""
    x, y = lines.x[0], layer.terms.take(lines.rows[0], axis=1)
    opens = np.append(True, _changes(x, layer.starts))
    opens[layer.starts] = True
    first = np.flatnonzero(opens)  # of each run of one category in one node
    codes, owner = x[first], layer.node[first]
    counts, sums = np.diff(first, append=len(x)).astype(float), np.add.reduceat(y, first, axis=1)
    means = sums[:-1] / sums[-1] if layer.is_weighted else sums / counts
    levels = np.bincount(owner)

    def splits(runs: Indices, masks: Flags | None, chosen: Indices) -> Splits:
        result = no_splits(len(chosen))
        row, way = np.divmod(chosen, runs.shape[1] - 1 if masks is None else len(masks))
        here, size = codes[runs[row]], counts[runs[row]]
        left = np.arange(runs.shape[1]) <= way[:, None] if masks is None else masks[way]
        # The smaller side goes left, so a category never seen here follows the larger one.
        left = left ^ (2 * (size * left).sum(axis=1) > size.sum(axis=1))[:, None]
        missing, result["feature"] = np.isnan(here), lines.feature
        result["saw_missing"], result["missing_left"] = missing.any(1), (missing & left).any(1)
        named = np.sort(np.where(left & ~missing, here, -1).astype(int)).tolist()
        result["levels"] = np.fromiter((tuple(n[n.count(-1) :]) for n in named), object)
        return result

    for many in np.unique(levels[levels > 1]).tolist():
        runs = np.flatnonzero(levels[owner] == many).reshape(-1, many)  # a row a node
        if many <= EXACT_LEVELS:
            masks = _every_subset(many)
            batches = 1 + len(runs) * len(masks) * len(y) // BATCH
            for part in np.array_split(runs, min(batches, len(runs))):
                node = owner[part[:, 0]].repeat(len(masks))
                count, total = counts[part] @ masks.T, sums[:, part] @ masks.T
                spell = partial(splits, part, masks)
                yield Candidates(node, count.ravel(), total.reshape(len(y), -1), spell)
        else:
            # The shortcut: line the categories up by mean (by each class's share), and cut once.
            node = owner[runs[:, 0]].repeat(many - 1)
            for mean in means if len(means) > 2 else means[-1:]:
                line = np.take_along_axis(runs, mean[runs].argsort(kind="stable"), axis=1)
                count, total = counts[line[:, :-1]].cumsum(-1), sums[:, line[:, :-1]].cumsum(-1)
                spell = partial(splits, line, None)
                yield Candidates(node, count.ravel(), total.reshape(len(y), -1), spell)


def centre(splits: Splits) -> None:
    """Move thresholds midway to the next value, or to ∞ if that is missing."""
    low, high = splits["threshold"], splits["above"]
    distinct, which = np.unique(middle := low / 2 + high / 2, return_inverse=True)
    # 0.4 between 0.1 and 0.7, not 0.39999999999999997
    tidy = np.array([float(f"{value:.14g}") for value in distinct.tolist()])[which]
    plain = np.where(np.isnan(high), np.inf, np.where(middle < high, middle, low))
    splits["threshold"] = np.where((low < tidy) & (tidy < high), tidy, plain)


def _changes(x: Floats, starts: Indices) -> Flags:
    """Where the next row is in the same run and holds another value. Nothing follows a NaN."""
    changes: Flags = (x[:-1] != x[1:]) & ~np.isnan(x[:-1])
    changes[starts[1:] - 1] = False
    return changes


@cache
def _every_subset(many: int) -> Flags:
    """One row for each way to part `many` categories in two, small subsets first."""
    ways = [way for size in range(1, many // 2 + 1) for way in combinations(range(many), size)]
    del ways[2 ** (many - 1) - 1 :]  # the mirror images of earlier half-and-half ways
    return np.array([[level in way for level in range(many)] for way in ways])
