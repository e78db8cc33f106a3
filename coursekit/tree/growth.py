"""Grow a tree a layer at a time: score every candidate, take each node's best, hand rows down."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..inputs import Flags, Floats, Indices
from .candidates import Candidates, Lines, centre, line_up
from .impurity import Layer, Target
from .nodes import Router, Splits, Tree, no_splits
from .pruning import LeafBudget, best_first

TIE = 1e-12  # gains closer than this share of the node's cost differ only by rounding


class Limits(NamedTuple):
    """When to stop splitting. The defaults never do."""

    depth: float = np.inf
    split: int = 2
    leaf: int = 1
    leaf_weight: float = 0
    leaves: float = np.inf


def grow(X: Floats, target: Target, is_category: list[bool], limits: Limits) -> Tree:
    """The tree of X's rows, which must all have some weight."""
    batches, total = list(line_up(X, is_category)), target.weights.sum()
    rows, sizes = np.arange(len(X)), np.array([len(X)])
    layers: list[tuple[NDArray[Any], ...]] = []
    numbered, budget = 0, LeafBudget(limits.leaves)
    while len(sizes):
        depth, layer = len(layers), Layer(target, rows, sizes)
        may_split = (layer.cost > 0) & (sizes >= limits.split) & (depth < limits.depth)
        splits, gain = best_splits(layer, batches if may_split.any() else [], may_split, limits)
        is_split = budget.admit(splits["feature"] >= 0, gain)

        goes_left = Router(splits).goes_left(X, rows, layer.node)
        n_left = layer.sum(goes_left).astype(np.intp)
        # Where training met no missing value, a later one follows the larger child.
        splits["missing_left"] |= ~splits["saw_missing"] & (2 * n_left > sizes)

        # The next layer holds all the left children, then all the right ones.
        numbered += len(sizes)
        children = np.full((len(sizes), 2), -1)
        children[is_split] = numbered + np.arange(2 * is_split.sum()).reshape(2, -1).T
        measures = layer.weight, layer.value, layer.cost / layer.weight, gain / total
        layers.append((children, splits, np.full(len(sizes), depth), sizes, *measures))

        side = np.empty(len(X), np.int8)
        side[rows] = np.where(is_split.take(layer.node), ~goes_left, -1)
        rows = rows.take(_handed_down(side.take(rows)[None])[0])
        sizes = np.concatenate([n_left[is_split], (sizes - n_left)[is_split]])
        for i, lines in enumerate(batches if depth + 1 < limits.depth else []):
            kept = _handed_down(side.take(lines.rows))
            batches[i] = lines._replace(x=lines.x.take(kept), rows=lines.rows.take(kept))

    tree = Tree(*(np.concatenate(part, dtype=part[0].dtype) for part in zip(*layers, strict=True)))
    tree = tree.cut(best_first(tree, limits.leaves))
    centre(tree.splits)
    return tree


def gains(layer: Layer, found: Candidates, limits: Limits) -> Floats:
    """Each candidate's drop in cost, or −∞ if it leaves a side too small."""
    gain, left, right = layer.gains(found.node, found.n_left, found.sums)
    if limits.leaf > 1:
        n_right = layer.sizes.take(found.node) - found.n_left
        gain[np.minimum(found.n_left, n_right) < limits.leaf] = -np.inf
    if limits.leaf_weight:
        gain[np.minimum(left, right) < limits.leaf_weight] = -np.inf
    return gain


def best_splits(
    layer: Layer, batches: list[Lines], may_split: Flags, limits: Limits
) -> tuple[Splits, Floats]:
    """Each node's best split and its gain. Of tied candidates the first wins."""
    splits, tie = no_splits(len(layer.sizes)), TIE * layer.cost
    best = np.where(may_split, -np.inf, np.inf)
    for found in (found for lines in batches for found in lines.search(layer, lines)):
        gain, top = gains(layer, found, limits), best.copy()
        # A node's candidates come in runs, whose maxima are quick to take.
        runs = np.flatnonzero(np.append(True, found.node[1:] != found.node[:-1])[: len(gain)])
        np.maximum.at(top, found.node.take(runs), np.maximum.reduceat(gain, runs))
        if (better := top > best + tie).any():
            wins = np.flatnonzero(gain >= np.where(better, top - tie, np.inf).take(found.node))
            node, first = np.unique(found.node[wins], return_index=True)
            splits[node], best[node] = found.splits(wins[first]), top[node]
    return splits, np.where((splits["feature"] >= 0) & (best > tie), best, 0.0)


def _handed_down(sides: NDArray[np.int8]) -> Indices:
    """For each line, the flat positions that go left (0) and then right (1), in their order."""
    halves = [np.flatnonzero(sides == side).reshape(len(sides), -1) for side in (0, 1)]
    return np.concatenate(halves, axis=1)
