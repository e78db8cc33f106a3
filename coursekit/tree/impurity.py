"""The tree's one measure of impurity, and the layers of nodes that it is taken over."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..inputs import Floats, Indices

RSS = "squared_error"


class Target(NamedTuple):
    """What a tree learns. `values` has one line for a quantity, or a line of 0 and 1 a class."""

    values: Floats
    weights: Floats
    criterion: str

    def take(self, rows: Indices) -> "Target":
        return Target(self.values.take(rows, axis=1), self.weights.take(rows), self.criterion)


def cost(sums: Floats, weight: Floats, criterion: str, squares: Any = None) -> Floats:
    """Weight × impurity of groups, from their weighted sums (and, for RSS, sums of squares)."""
    if criterion == RSS:
        return np.asarray(squares - sums[0] * (sums[0] / weight))
    if criterion == "gini":
        return np.asarray((sums * (1 - sums / weight)).sum(axis=0))
    return np.asarray(np.einsum("kc,kc->c", sums, np.log2(weight / np.maximum(sums, 1e-100))))


class Layer:
    """The nodes of one depth: the first `sizes[0]` of `rows` are the first node's, and so on."""

    def __init__(self, target: Target, rows: Indices, sizes: Indices) -> None:
        values, weights, self.criterion = target.take(rows)
        self.sizes, self.starts = sizes, sizes.cumsum() - sizes
        self.node = np.arange(len(sizes)).repeat(sizes)
        # Measuring from the node's first value keeps y + 1e9 exact and a constant y at cost 0.
        origin = values[:, self.starts] * (self.criterion == RSS)
        values -= origin.repeat(sizes, axis=1)
        self.weight, self.sums = self.sum(weights), self.sum(values * weights)
        self.value = (origin + self.sums / self.weight).T
        self.cost = cost(self.sums, self.weight, self.criterion, self.sum(values[0] ** 2 * weights))

        # What the search adds up: residuals (0 and 1 for entropy), and weights if there are any.
        if self.criterion != "entropy":
            values -= (self.sums / self.weight).repeat(sizes, axis=1)
        self.is_weighted = bool((weights != 1).any())
        if self.is_weighted:
            values = np.vstack([values * weights, weights])
        self.totals = self.sum(values)
        self.terms = np.empty((len(values), len(target.weights)))
        self.terms[:, rows] = values

    def sum(self, values: NDArray[Any]) -> Floats:
        """Add up within each node."""
        return np.asarray(np.add.reduceat(values, self.starts, axis=-1, dtype=float))

    def gains(self, node: Indices, n_left: Floats, sums: Floats) -> tuple[Floats, Floats, Floats]:
        """The drop in cost and both sides' weights, from the left sides' sums of `terms`."""
        whole, left = self.weight.take(node), n_left
        if self.is_weighted:  # rounding must not leave a side with no weight
            sums, left = sums[:-1], sums[-1].clip(1e-15 * whole, (1 - 1e-15) * whole)
        right = whole - left
        if self.criterion != "entropy":  # Gini impurity is the RSS of the lines of 0 and 1
            return np.einsum("kc,kc->c", sums, sums) * whole / (left * right), left, right
        rest = self.sums.take(node, axis=1) - sums
        after = cost(sums, left, "entropy") + cost(rest, right, "entropy")
        return self.cost.take(node) - after, left, right
