"""열 하나를 둘로 나누는 방법. 숫자는 기준값으로, 범주는 부분집합으로 나눕니다.

x와 y는 노드별로 모으고, 노드 안에서는 x가 작은 순서로(결측값은 맨 뒤에) 세운 값입니다.
"""

from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from ..inputs import Floats
from .nodes import Flags, Indices, Layer, Splits, no_splits

EXACT_LEVELS = 12  # up to 2,047 subsets
BATCH = 2**18  # subset sums held at once


class Candidates(NamedTuple):
    """후보마다 어느 노드의 것인지, 왼쪽으로 가는 행이 몇 개이고 그 종속변수의 합이 얼마인지."""

    node: Indices
    n_left: Floats
    sums: Floats
    splits: Callable[[Indices], Splits]  # spells out only the candidates asked for


def thresholds(layer: Layer, x: Floats, y: Floats) -> Iterator[Candidates]:
    """이웃한 두 값의 가운데가 모두 후보입니다. 결측값은 양쪽에 다 보내 봅니다."""
    ends = layer.starts + layer.sizes - 1
    saw_missing = np.isnan(x[ends])
    last = np.flatnonzero(_changes(layer, x))  # the last row of each candidate's left side
    node = layer.node.take(last)
    running = y.cumsum(axis=1)
    before = running[:, layer.starts] - y[:, layer.starts]
    count: Floats = np.subtract(last + 1, layer.starts.take(node), dtype=float)
    sums = running.take(last, axis=1) - before.take(node, axis=1)

    def splits(last: Indices, missing_left: bool, chosen: Indices) -> Splits:
        at, result = last[chosen], no_splits(len(chosen))
        low, high = x[at], x[at + 1]
        result["threshold"] = list(map(midpoint, low.tolist(), high.tolist()))
        result["gap"], result["missing_left"] = high - low, missing_left
        result["saw_missing"] = saw_missing[layer.node[at]]
        return result

    yield Candidates(node, count, sums, partial(splits, last, False))
    if saw_missing.any():
        again, missing = saw_missing[node] & ~np.isnan(x[last + 1]), np.isnan(x)
        node = node[again]
        count = count[again] + layer.sum(missing)[node]
        sums = sums[:, again] + layer.sum(y * missing)[:, node]
        yield Candidates(node, count, sums, partial(splits, last[again], True))


def midpoint(low: float, high: float) -> float:
    """두 값의 가운데. high가 결측값이면 값이 있는 행을 모두 왼쪽으로 보내는 ∞입니다."""
    middle = low / 2 + high / 2
    tidy = float(f"{middle:.14g}")  # 0.4 between 0.1 and 0.7, not 0.39999999999999997
    if low < tidy < high:
        return tidy
    return np.inf if high != high else middle if middle < high else low


def subsets(layer: Layer, x: Floats, y: Floats) -> Iterator[Candidates]:
    """범주를 두 묶음으로 가릅니다. 결측값도 하나의 범주로 칩니다."""
    opens = np.r_[True, _changes(layer, x)]
    opens[layer.starts] = True
    first = np.flatnonzero(opens)  # of each run of one category in one node
    codes, owner = x[first], layer.node[first]
    counts, sums = np.diff(first, append=len(x)).astype(float), np.add.reduceat(y, first, axis=1)
    levels = np.bincount(owner)

    def splits(runs: Indices, masks: Flags | None, chosen: Indices) -> Splits:
        result = no_splits(len(chosen))
        row, way = np.divmod(chosen, runs.shape[1] - 1 if masks is None else len(masks))
        here = codes[runs[row]]
        left = np.arange(runs.shape[1]) <= way[:, None] if masks is None else masks[way]
        # The smaller side goes left, so a category never seen here follows the larger one.
        size = counts[runs[row]]
        left = left ^ (2 * (size * left).sum(axis=1) > size.sum(axis=1))[:, None]
        missing = np.isnan(here)
        result["saw_missing"], result["missing_left"] = missing.any(1), (missing & left).any(1)
        for i, (code, goes) in enumerate(zip(here, left & ~missing, strict=True)):
            result["levels"][i] = tuple(sorted(map(int, code[goes].tolist())))
        return result

    for many in np.unique(levels[levels > 1]).tolist():
        runs = np.flatnonzero(levels[owner] == many).reshape(-1, many)  # a row a node
        if many <= EXACT_LEVELS:
            masks = _every_subset(many)
            for part in np.array_split(runs, 1 + len(runs) * len(masks) * len(y) // BATCH):
                node = owner[part[:, 0]].repeat(len(masks))
                count, total = counts[part] @ masks.T, sums[:, part] @ masks.T
                spell = partial(splits, part, masks)
                yield Candidates(node, count.ravel(), total.reshape(len(y), -1), spell)
        else:
            # The shortcut: line the categories up by mean (by each class's share), and cut once.
            node = owner[runs[:, 0]].repeat(many - 1)
            for mean in (sums if len(y) > 2 else sums[-1:]) / counts:
                line = np.take_along_axis(runs, mean[runs].argsort(kind="stable"), axis=1)
                count, total = counts[line[:, :-1]].cumsum(-1), sums[:, line[:, :-1]].cumsum(-1)
                spell = partial(splits, line, None)
                yield Candidates(node, count.ravel(), total.reshape(len(y), -1), spell)


def _changes(layer: Layer, x: Floats) -> Flags:
    """Where the next row is in the same node and holds another value."""
    changes: Flags = (x[:-1] != x[1:]) & ~np.isnan(x[:-1])
    changes[layer.starts[1:] - 1] = False
    return changes


@cache
def _every_subset(many: int) -> Flags:
    """One row for each way to part `many` categories in two, small subsets first."""
    ways = [way for size in range(1, many // 2 + 1) for way in combinations(range(many), size)]
    # The ways past this count are the mirror images of earlier half-and-half ways.
    return np.array(
        [[level in way for level in range(many)] for way in ways[: 2 ** (many - 1) - 1]]
    )
