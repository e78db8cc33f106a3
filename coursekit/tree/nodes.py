"""나무를 이루는 것: 분할, 같은 깊이의 노드들(층), 다 자란 나무."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import Floats

Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]
Splits = NDArray[Any]
SPLIT = np.dtype(
    [
        ("feature", np.intp),  # the column; −1 in a leaf
        ("threshold", float),  # numbers up to this go left; NaN in a split by category
        ("gap", float),  # between the training values on either side of the threshold
        ("levels", object),  # the category codes that go left
        ("saw_missing", bool),
        ("missing_left", bool),
    ]
)


def no_splits(count: int) -> Splits:
    """아직 나누지 않은 노드 count개의 빈 분할."""
    splits = np.zeros(count, SPLIT)
    splits["feature"], splits["threshold"], splits["levels"] = -1, np.nan, None
    return splits


def bits(counts: Floats, size: NDArray[Any]) -> Floats:
    """클래스별 개수로 구한 (행 수 × 엔트로피)."""
    each: Floats = counts * np.log2(size / np.maximum(counts, 1))
    return np.asarray(each.sum(axis=0))


class Layer:
    """같은 깊이의 노드들. rows의 처음 sizes[0]개가 첫 노드, 다음 sizes[1]개가 둘째 노드입니다."""

    def __init__(self, y: Floats, rows: Indices, sizes: Indices, criterion: str) -> None:
        self.sizes, self.criterion = sizes, criterion
        self.starts = np.cumsum(sizes) - sizes
        self.node = np.repeat(np.arange(len(sizes)), sizes)
        values = y.take(rows, axis=1)
        # Measuring from the node's first value keeps y + 1e9 exact and a constant y at cost 0.
        origin = values[:, self.starts] * (criterion == "squared_error")
        values -= origin.repeat(sizes, axis=1)
        self.totals = self.sum(values)
        self.value = (origin + self.totals / sizes).T
        if criterion == "entropy":
            self.cost = bits(self.totals, sizes)
        else:
            values -= (self.totals / sizes).repeat(sizes, axis=1)
            self.cost = self.sum(values**2).sum(axis=0)
        self.targets = np.empty_like(y)  # what the search adds up: residuals, or 0/1 for entropy
        self.targets[:, rows] = values

    def sum(self, values: NDArray[Any]) -> Floats:
        """노드마다 더합니다."""
        return np.asarray(np.add.reduceat(values, self.starts, axis=-1, dtype=float))


class Router:
    """노드에 도착한 행이 왼쪽으로 가는지 판정합니다."""

    def __init__(self, splits: Splits) -> None:
        self.feature, self.threshold, self.missing_left = (
            splits[name].copy() for name in ("feature", "threshold", "missing_left")
        )
        self.by_category = (self.feature >= 0) & np.isnan(self.threshold)
        nodes = np.flatnonzero(self.by_category)
        # One number for each (node, code) pair that goes left.
        pairs = zip(nodes.tolist(), splits["levels"][nodes], strict=True)
        self.members = np.sort([code * len(splits) + n for n, codes in pairs for code in codes])

    def goes_left(self, X: Floats, rows: Indices, node: Indices) -> Flags:
        """X의 rows 행이 저마다 node에 있을 때, 조건이 참인지 반환합니다."""
        x = X[rows, self.feature.take(node)]
        left: Flags = x <= self.threshold.take(node)
        missing = np.isnan(x)
        if len(self.members):
            at = np.flatnonzero(self.by_category.take(node) & ~missing)
            pair = x[at].astype(np.intp) * len(self.feature) + node[at]
            left[at] = self.members.take(self.members.searchsorted(pair), mode="clip") == pair
        if missing.any():
            left[missing] = self.missing_left[node[missing]]
        return left


@dataclass(frozen=True)
class Tree:
    """다 자란 나무. 배열마다 i번째 칸이 i번 노드이고, 0번이 뿌리 노드입니다."""

    children: Indices  # a row a node: left, right; −1 in a leaf
    splits: Splits
    depth: Indices
    count: Indices
    value: Floats  # the mean, or each class's share
    impurity: Floats
    gain: Floats  # the drop in impurity, weighted by the node's share of all rows

    @cached_property
    def is_split(self) -> Flags:
        return self.children[:, 0] >= 0

    @property
    def parent(self) -> Indices:
        """노드마다 바로 위 노드의 번호. 뿌리 노드는 자기 자신입니다."""
        parent = np.zeros(len(self.depth), np.intp)
        parent[self.children[self.is_split]] = np.flatnonzero(self.is_split)[:, None]
        return parent

    @cached_property
    def vote(self) -> Indices:
        """노드마다 가장 많은 클래스의 번호. 같으면 앞쪽 것입니다."""
        return np.asarray(self.value.argmax(axis=1))

    @cached_property
    def router(self) -> Router:
        return Router(self.splits)

    def apply(self, X: Floats) -> Indices:
        """행마다 뿌리 노드에서 조건을 따라 내려가 도착한 잎의 번호를 반환합니다."""
        leaves = np.empty(len(X), np.intp)
        rows, node = np.arange(len(X)), np.zeros(len(X), np.intp)
        while len(rows):
            moving = self.is_split.take(node)
            if not moving.all():
                leaves[rows] = node
                rows, node = rows.compress(moving), node.compress(moving)
            node = self.children.take(2 * node + ~self.router.goes_left(X, rows, node))
        return leaves

    def cut(self, keep: Flags) -> "Tree":
        """keep이 거짓인 노드를 잎으로 만들고, 왼쪽부터 내려가는 순서로 번호를 다시 매깁니다."""
        keep = keep & self.is_split
        left, right = np.where(keep, self.children.T, -1).tolist()
        order, waiting = [], [0]
        while waiting:
            order.append(node := waiting.pop())
            if left[node] >= 0:
                waiting += right[node], left[node]
        old = np.array(order)
        number = np.zeros(len(keep), np.intp)
        number[old] = np.arange(len(old))
        tree, keep = Tree(*(getattr(self, f.name)[old] for f in fields(self))), keep[old]
        tree.splits[~keep] = no_splits(1)
        children = np.where(keep[:, None], number[tree.children], -1)
        return replace(tree, children=children, gain=tree.gain * keep)
