"""Which splits of a grown tree stay, under `max_leaf_nodes` and `ccp_alpha`."""

import heapq

import numpy as np

from ..inputs import Flags, Floats
from .nodes import Tree

MARGIN = 1 + 1e-10  # gains and alphas within this ratio differ only by rounding


class LeafBudget:
    """Spares the growing of branches that `best_first` could never pick.

    It picks splits in the order of the smallest gain on their way from the root.
    """

    def __init__(self, leaves: float) -> None:
        self.leaves, self.above, self.leaders = leaves, np.array([np.inf]), np.zeros(0)

    def admit(self, is_split: Flags, gain: Floats) -> Flags:
        """The splits of the next layer that may still be picked."""
        if self.leaves == np.inf:
            return is_split
        rank = np.minimum(gain, self.above)
        self.leaders = np.sort(np.r_[self.leaders, rank[is_split]])[1 - int(self.leaves) :]
        admitted: Flags = is_split & (rank * MARGIN >= self.leaders.min(initial=np.inf))
        self.above = np.tile(rank[admitted], 2)
        return admitted


def best_first(tree: Tree, leaves: float) -> Flags:
    """Split the leaf with the largest gain until there are `leaves` of them."""
    is_split = tree.is_split
    if is_split.sum() < leaves:
        return is_split
    keep = np.zeros_like(is_split)
    waiting = [(0.0, 0)]
    for _ in range(int(leaves) - 1):
        _, node = heapq.heappop(waiting)
        keep[node] = True
        for child in tree.children[node]:
            if is_split[child]:  # rounded, so that equal gains go by node number
                heapq.heappush(waiting, (-float(f"{tree.gain[child]:.12g}"), child))
    return keep


def weakest_links(tree: Tree) -> Floats:
    """For each split, the `ccp_alpha` from which it is cut.

    A branch is worth its mean gain a split. A split above a worthier branch holds out until both
    go together, so such branches are merged into bundles on the way up from the leaves.
    """
    nodes = np.flatnonzero(tree.is_split).tolist()  # a parent comes before its children
    (left, right), gains = tree.children.T.tolist(), tree.gain.tolist()
    alpha = [0.0] * len(gains)
    bundles: dict[int, list[tuple[float, float, int]]] = {}  # heaps of (−mean, gain, splits)
    for node in reversed(nodes):
        heap, other = bundles.pop(left[node], []), bundles.pop(right[node], [])
        if len(heap) < len(other):
            heap, other = other, heap
        for bundle in other:
            heapq.heappush(heap, bundle)
        gain, splits = gains[node], 1
        while heap and -heap[0][0] > gain / splits:
            _, more_gain, more_splits = heapq.heappop(heap)
            gain, splits = gain + more_gain, splits + more_splits
        alpha[node] = gain / splits
        heapq.heappush(heap, (-alpha[node], gain, splits))
        bundles[node] = heap
    for node in nodes:  # no split outlives the one above it
        for child in left[node], right[node]:
            if alpha[child] > alpha[node]:
                alpha[child] = alpha[node]
    return np.array(alpha)


def survivors(links: Floats, alpha: float) -> Flags:
    """The splits that stay under `alpha`. At 0 that includes those without gain."""
    return (links > alpha * MARGIN) | (alpha == 0)


def pruning_path(tree: Tree) -> tuple[Floats, Floats]:
    """The alphas at which the tree shrinks, and the leaves' weighted impurity at each."""
    links = weakest_links(tree)[tree.is_split]
    order = links.argsort(kind="stable")
    leaves = ~tree.is_split
    grown = (tree.impurity[leaves] * tree.weight[leaves]).sum() / tree.weight[0]
    alphas = np.r_[0, links[order]]
    impurities = grown + np.r_[0, tree.gain[tree.is_split][order].cumsum()]
    last = np.r_[alphas[1:] > alphas[:-1] * MARGIN, True]
    return alphas[last], impurities[last]
