"""A grown tree, its splits, and the routing of rows through them."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..inputs import Flags, Floats, Indices

Splits = NDArray[Any]
SPLIT = np.dtype(
    [
        ("feature", np.intp),  # the column; −1 in a leaf
        ("threshold", float),  # numbers up to this go left; NaN in a split by category
        ("above", float),  # the next training value past the threshold, where that is known
        ("levels", object),  # the category codes that go left
        ("saw_missing", bool),
        ("missing_left", bool),
    ]
)
LEAF = np.array([(-1, np.nan, -np.inf, None, False, False)], SPLIT)


def no_splits(count: int) -> Splits:
    """The splits of `count` leaves."""
    return LEAF.repeat(count)


class Router:
    """Decides which rows go left at the nodes that they have reached."""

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
        """Whether each of X's `rows` meets the condition of its `node`."""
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
    """Entry i of each array is node i, and node 0 is the root."""

    children: Indices  # a row a node: left, right; −1 in a leaf
    splits: Splits
    depth: Indices
    count: Indices
    weight: Floats
    value: Floats  # the mean, or each class's share
    impurity: Floats
    gain: Floats  # the drop in impurity, weighted by the node's share of all weight

    @cached_property
    def is_split(self) -> Flags:
        return self.children[:, 0] >= 0

    @cached_property
    def parent(self) -> Indices:
        """The root is its own parent."""
        parent = np.zeros(len(self.depth), np.intp)
        parent[self.children[self.is_split]] = np.flatnonzero(self.is_split)[:, None]
        return parent

    @cached_property
    def vote(self) -> Indices:
        """Each node's largest class, or the first of several."""
        return np.asarray(self.value.argmax(axis=1))

    @cached_property
    def router(self) -> Router:
        return Router(self.splits)

    def apply(self, X: Floats) -> Indices:
        """The leaf that each row reaches."""
        leaves = np.empty(len(X), np.intp)
        rows, node = np.arange(len(X)), np.zeros(len(X), np.intp)
        while len(rows):
            moving = self.is_split.take(node)
            if not moving.all():
                leaves[rows] = node
                rows, node = rows.compress(moving), node.compress(moving)
            node = self.children.take(2 * node + ~self.router.goes_left(X, rows, node))
        return leaves

    def stops(self, keep: Flags) -> Indices:
        """Where each node's rows end up if only `keep` stay, which includes their ancestors."""
        stop = np.where(keep.take(self.parent), np.arange(len(keep)), self.parent)
        while not np.array_equal(further := stop.take(stop), stop):  # doubles the stride
            stop = further
        return stop

    def cut(self, keep: Flags) -> "Tree":
        """Make leaves of the nodes not in `keep`, and renumber depth first, left before right."""
        keep = keep & self.is_split
        # That is the order of how many rows lie to a node's left, and then of depth.
        before, up = np.zeros_like(self.count), self.parent
        before[self.children[keep, 1]] = self.count[self.children[keep, 0]]
        while up.any():  # add up along the way to the root, doubling the stride
            before, up = before + before.take(up), up.take(up)
        old = np.flatnonzero(self.stops(keep) == np.arange(len(keep)))
        old = old[np.lexsort([self.depth[old], before[old]])]
        number = np.zeros(len(keep), np.intp)
        number[old] = np.arange(len(old))
        tree, keep = Tree(*(getattr(self, f.name).take(old, 0) for f in fields(self))), keep[old]
        tree.splits[~keep] = LEAF
        children = np.where(keep[:, None], number[tree.children], -1)
        return replace(tree, children=children, gain=tree.gain * keep)
