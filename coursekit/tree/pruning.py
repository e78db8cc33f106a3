"""가지치기. 다 자란 나무에서 어느 분할을 남길지 정합니다."""

import heapq

import numpy as np

from ..inputs import Floats
from .nodes import Flags, Tree

MARGIN = 1 + 1e-10  # gains and alphas within this ratio differ only by rounding


class LeafBudget:
    """best_first가 고를 리 없는 가지를 미리 알아내, 기르는 수고를 덥니다.

    분할은 뿌리 노드부터 자기까지 오는 길에서 가장 작은 이득이 클수록 먼저 뽑힙니다.
    """

    def __init__(self, leaves: float) -> None:
        self.leaves, self.above, self.leaders = leaves, np.array([np.inf]), np.zeros(0)

    def admit(self, is_split: Flags, gain: Floats) -> Flags:
        """한 층의 분할 가운데 아직 뽑힐 수 있는 것. 층마다 차례로 한 번씩 부릅니다."""
        if self.leaves == np.inf:
            return is_split
        rank = np.minimum(gain, self.above)
        self.leaders = np.sort(np.r_[self.leaders, rank[is_split]])[1 - int(self.leaves) :]
        admitted: Flags = is_split & (rank * MARGIN >= self.leaders.min(initial=np.inf))
        self.above = np.tile(rank[admitted], 2)
        return admitted


def best_first(tree: Tree, leaves: float) -> Flags:
    """잎이 leaves개가 될 때까지, 지금 있는 잎 가운데 이득이 가장 큰 것부터 나눕니다."""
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
    """분할마다, ccp_alpha가 얼마 이상이면 잘려 나가는지 구합니다.

    가지의 값어치는 분할 하나당 평균 이득입니다. 아래쪽 가지가 더 값지면 위쪽 분할은 그 덕에
    버티다가 함께 잘리므로, 잎에서 뿌리 쪽으로 올라가며 그런 가지를 한 묶음으로 합칩니다.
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
    """ccp_alpha가 alpha일 때 남는 분할. 0이면 이득이 없는 분할까지 모두 남습니다."""
    return (links > alpha * MARGIN) | (alpha == 0)


def pruning_path(tree: Tree) -> tuple[Floats, Floats]:
    """나무가 작아지는 ccp_alpha들과, 그때마다 잎들의 가중 불순도."""
    links = weakest_links(tree)[tree.is_split]
    order = links.argsort(kind="stable")
    leaves = ~tree.is_split
    grown = (tree.impurity[leaves] * tree.count[leaves]).sum() / tree.count[0]
    alphas = np.r_[0, links[order]]
    impurities = grown + np.r_[0, tree.gain[tree.is_split][order].cumsum()]
    last = np.r_[alphas[1:] > alphas[:-1] * MARGIN, True]
    return alphas[last], impurities[last]
