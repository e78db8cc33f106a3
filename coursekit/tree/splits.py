"""분할 찾기. 가능한 후보를 모두 늘어놓고, 불순도를 가장 많이 줄이는 것을 고릅니다.

같은 깊이의 노드는 한꺼번에 처리합니다. 행을 노드별로 모아 한 줄로 세워 두면,
노드가 몇 개이든 누적합 한 번으로 모든 후보의 '왼쪽 합'을 얻기 때문입니다.
종속변수는 모양이 (k, 행 수)인 배열입니다. 회귀는 k가 1이고, 분류는 클래스마다 0과 1로 된 줄입니다.
"""

from collections.abc import Iterator

import numpy as np

from ..inputs import Floats
from .candidates import Candidates, subsets, thresholds
from .nodes import Flags, Indices, Layer, Splits, bits, no_splits

TIE = 1e-12  # gains closer than this share of the node's impurity differ only by rounding


def candidates(layer: Layer, x: Floats, order: Indices, is_category: bool) -> Iterator[Candidates]:
    """열 하나의 분할 후보를 내놓습니다. order는 노드마다 x가 작은 행부터 세운 행 번호입니다."""
    search = subsets if is_category else thresholds
    return search(layer, x.take(order), layer.targets.take(order, axis=1))


def gains(layer: Layer, found: Candidates, min_leaf: int) -> Floats:
    """후보마다 (행 수 × 불순도)가 줄어드는 양. 한쪽이 min_leaf개보다 적으면 −∞입니다."""
    size = layer.sizes.astype(float).take(found.node)
    left, right = found.n_left, size - found.n_left
    if layer.criterion == "entropy":
        rest = layer.totals.take(found.node, axis=1) - found.sums
        gain = layer.cost.take(found.node) - (bits(found.sums, left) + bits(rest, right))
    else:
        # The drop in RSS. Gini impurity is the RSS of the 0/1 rows, so it needs no other formula.
        gain = np.einsum("kc,kc->c", found.sums, found.sums) * size / (left * right)
    if min_leaf > 1:
        gain[np.minimum(left, right) < min_leaf] = -np.inf
    return gain


def best_splits(
    layer: Layer,
    columns: Floats,
    orders: list[Indices],
    is_category: list[bool],
    may_split: Flags,
    min_leaf: int,
) -> tuple[Splits, Floats]:
    """노드마다 가장 좋은 분할과 그 이득. 이득이 같으면 먼저 나온 후보를 고릅니다."""
    splits = no_splits(len(layer.sizes))
    best = np.where(may_split, -np.inf, np.inf)
    tie = TIE * layer.cost
    for feature, (x, order) in enumerate(zip(columns, orders, strict=True)):
        for found in candidates(layer, x, order, is_category[feature]):
            gain = gains(layer, found, min_leaf)
            rivals = np.flatnonzero(gain > best.take(found.node))
            if len(rivals):
                node, gain, top = found.node.take(rivals), gain.take(rivals), best.copy()
                np.maximum.at(top, node, gain)
                wins = gain >= np.where(top > best + tie, top - tie, np.inf).take(node)
                node, first = np.unique(node[wins], return_index=True)
                splits[node], best[node] = found.splits(rivals[wins][first]), top[node]
                splits["feature"][node] = feature
    return splits, np.where((splits["feature"] >= 0) & (best > tie), best, 0.0)
