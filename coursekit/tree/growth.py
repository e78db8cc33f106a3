"""나무 기르기. 뿌리 노드에서 시작해, 더 나눌 노드가 없을 때까지 한 층씩 내려갑니다."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import Floats
from .nodes import Indices, Layer, Router, Tree, no_splits
from .pruning import LeafBudget, best_first
from .splits import best_splits


@dataclass(frozen=True)
class Limits:
    """나누기를 멈추는 조건. 제한이 없으면 ∞입니다."""

    depth: float
    split: int
    leaf: int
    leaves: float


def sorted_rows(x: Floats, is_category: bool) -> Indices:
    """x가 작은 행부터 세운 행 번호. 처음에 한 번만 정렬하고 끝까지 이 순서를 물려줍니다."""
    return x.argsort(kind="stable" if is_category else None)


def grow(X: Floats, y: Floats, is_category: list[bool], criterion: str, limits: Limits) -> Tree:
    """노드마다 가장 좋은 분할을 골라 행을 두 자식에게 나눠 주기를 되풀이합니다."""
    columns = np.ascontiguousarray(X.T)
    orders = list(map(sorted_rows, columns, is_category))
    rows, sizes = np.arange(len(X)), np.array([len(X)])
    layers: list[tuple[NDArray[Any], ...]] = []
    numbered, budget = 0, LeafBudget(limits.leaves)
    while len(sizes):
        depth, layer = len(layers), Layer(y, rows, sizes, criterion)
        may_split = (layer.cost > 0) & (sizes >= limits.split) & (depth < limits.depth)
        splits, gain = no_splits(len(sizes)), np.zeros(len(sizes))
        if may_split.any():
            splits, gain = best_splits(layer, columns, orders, is_category, may_split, limits.leaf)
        is_split = budget.admit(splits["feature"] >= 0, gain)

        goes_left = Router(splits).goes_left(X, rows, layer.node)
        n_left = layer.sum(goes_left).astype(np.intp)
        # Where training met no missing value, a later one follows the larger child.
        splits["missing_left"] |= ~splits["saw_missing"] & (2 * n_left > sizes)

        # The next layer holds all the left children, then all the right ones.
        numbered += len(sizes)
        children = np.full((len(sizes), 2), -1)
        children[is_split] = numbered + np.arange(2 * is_split.sum()).reshape(2, -1).T
        depths, impurity = np.full(len(sizes), depth), layer.cost / sizes
        layers.append((children, splits, depths, sizes, layer.value, impurity, gain / len(X)))

        side = np.empty(len(X), np.int8)
        side[rows] = np.where(is_split[layer.node], ~goes_left, -1)
        rows, sizes = _hand_down(rows, side), np.r_[n_left[is_split], (sizes - n_left)[is_split]]
        if depth + 1 < limits.depth:
            orders = [_hand_down(order, side) for order in orders]

    tree = Tree(*(np.concatenate(part) for part in zip(*layers, strict=True)))
    return tree.cut(best_first(tree, limits.leaves))


def _hand_down(rows: Indices, side: NDArray[np.int8]) -> Indices:
    """The rows that go left (0), then those that go right (1), each in the order they had."""
    sides = side.take(rows)
    return np.concatenate([rows.compress(sides == 0), rows.compress(sides == 1)])
