"""The candidates that the search sees, as tables."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..inputs import Flags, Floats, column
from ..language import tr
from .candidates import centre, line_up
from .features import Feature, as_floats, read_target
from .growth import TIE, Limits, gains
from .impurity import RSS, Layer, Target, cost
from .nodes import Router, Splits, Tree, no_splits
from .phrases import condition

CRITERIA = (RSS, "gini", "entropy")
MAX_LISTED_LEVELS = 1000
NAMED_IN_A_ROW = 12  # categories spelt out in one condition


def split_table(x: ArrayLike, y: ArrayLike, criterion: str = "squared_error") -> pd.DataFrame:
    """독립변수 x 하나로 y를 둘로 나누는 후보를 한 행에 하나씩 보여 줍니다.

    조건이 참인 행이 왼쪽으로 갑니다. 트리는 이득이 가장 큰 후보를 고릅니다.

    - x가 숫자이면 이웃한 두 값의 가운데가 모두 기준값 후보입니다.
    - x가 글자나 category형이면 범주를 두 묶음으로 가르는 방법이 모두 후보입니다.
      범주가 12개를 넘으면 평균(분류는 클래스 비율) 순서로 세워 한 번 자르는 방법만 봅니다.
    - criterion은 회귀이면 "squared_error", 분류이면 "gini"나 "entropy"입니다.
    """
    if criterion not in CRITERIA:
        raise ValueError(
            tr(
                "criterion은 {criteria} 가운데 하나인데 {criterion!r}입니다.",
                criteria=", ".join(CRITERIA),
                criterion=criterion,
            )
        )
    array = column(x, tr("독립변수(x)"))
    given: Any = x.iloc[:, 0] if isinstance(x, pd.DataFrame) else x
    values = pd.Series(given if isinstance(given, pd.Series | pd.Categorical) else array)
    feature = Feature.learn("x" if values.name is None else str(values.name), values)
    target, _ = read_target(y, criterion, len(values))
    table = _tabulate(feature, as_floats(values, [feature])[:, 0], target, Limits(), None)
    return table if feature.levels is None else table.drop(columns=tr("기준값"))


def node_table(
    tree: Tree,
    node: int,
    features: list[Feature],
    X: Floats,
    target: Target,
    limits: Limits,
    top: int | None,
) -> pd.DataFrame:
    """The `top` candidates of every column at one node, with the one taken first."""
    if not isinstance(node, int | np.integer) or not 0 <= node < len(tree.depth):
        raise ValueError(
            tr(
                "node: 노드 번호는 0부터 {last}까지인데 {node!r}입니다.",
                last=len(tree.depth) - 1,
                node=node,
            )
        )
    rows = np.flatnonzero(tree.stops(tree.depth < tree.depth[node])[tree.apply(X)] == node)
    shape, target = (len(X), len(rows), len(target.values)), target.take(rows)
    mean = target.values @ target.weights / (target.weights.sum() or 1)
    same = shape == (*tree.count[[0, node]], tree.value.shape[1])
    if not same or not np.allclose(mean, tree.value[node], 0, 1e-9 * np.abs(target.values).max()):
        raise ValueError(tr("X, y나 가중치가 학습할 때와 다릅니다. fit에 넣은 그대로 넣으세요."))
    split, parts = tree.splits[node], []
    for index, feature in enumerate(features):
        part = _tabulate(feature, X[rows, index], target, limits, top).drop(columns=tr("기준값"))
        part.insert(0, tr("독립변수"), feature.name)
        part[tr("선택")] = False
        if index == split["feature"]:
            taken = part[tr("조건")] == condition(split, feature, NAMED_IN_A_ROW)
            part[tr("선택")] = taken & (part[tr("왼쪽 개수")] == tree.count[tree.children[node, 0]])
        parts.append(part)
    table = pd.concat(parts)
    gain = table[tr("이득")].to_numpy()
    rank = np.round(gain / (gain.max(initial=0) or 1), 10) + table[tr("선택")].to_numpy()
    return table.iloc[np.argsort(-rank, kind="stable")].reset_index(drop=True)


def _tabulate(
    feature: Feature, x: Floats, target: Target, limits: Limits, top: int | None
) -> pd.DataFrame:
    by_category = feature.levels is not None
    if top is None and by_category and len(np.unique(x)) > MAX_LISTED_LEVELS:
        raise ValueError(
            tr(
                "'{name}' 열: 범주가 {most:,}개를 넘어 다 적을 수 없습니다.",
                name=feature.name,
                most=MAX_LISTED_LEVELS,
            )
        )
    layer = Layer(target, np.arange(len(x)), np.array([len(x)]))
    splits = _search(layer, x, by_category, limits, top)
    # Each side is measured on its own rows: subtracting from the parent's sums would lose a
    # small RSS beside one huge value.
    sides = (_subset_sides if by_category else _threshold_sides)(splits, x, target)
    (n_left, w_left, left), (n_right, w_right, right) = sides
    gain = layer.cost - (left + right)
    gain[gain <= TIE * layer.cost] = 0
    conditions = [condition(split, feature, NAMED_IN_A_ROW) for split in splits]
    table = {tr("조건"): conditions, tr("기준값"): splits["threshold"]}
    table |= {tr("왼쪽 개수"): n_left.astype(int), tr("오른쪽 개수"): n_right.astype(int)}
    if target.criterion == RSS:
        table |= {
            tr("왼쪽 RSS"): left,
            tr("오른쪽 RSS"): right,
            tr("RSS 합"): left + right,
            tr("이득"): gain,
        }
    else:
        table |= {tr("왼쪽 불순도"): left / w_left, tr("오른쪽 불순도"): right / w_right}
        table |= {tr("가중 불순도"): (left + right) / layer.weight, tr("이득"): gain / layer.weight}
    return pd.DataFrame(table)


def _search(layer: Layer, x: Floats, by_category: bool, limits: Limits, top: int | None) -> Splits:
    """The tree's own candidates, each once: thresholds ascending, subsets in the order tried."""

    def leading(gain: Floats) -> Any:
        tied = np.minimum(gain, gain.max(initial=-np.inf) - TIE * layer.cost[0])
        return np.sort(np.argsort(-tied, kind="stable")[: np.isfinite(gain).sum()][:top])

    parts, scores = [no_splits(0)], [np.zeros(0)]
    for lines in line_up(x[:, None], [by_category]):
        for found in lines.search(layer, lines):
            chosen = leading(gain := gains(layer, found, limits))
            parts.append(found.splits(chosen))
            scores.append(gain[chosen])
    splits, gain = np.concatenate(parts), np.concatenate(scores)
    if by_category:  # the line-ups of several classes may arrive at the same subset
        gain[pd.DataFrame(splits[["levels", "missing_left"]]).duplicated()] = -np.inf
    centre(splits := splits[leading(gain)])
    return np.asarray(splits[splits["threshold"].argsort(kind="stable")])


def _threshold_sides(splits: Splits, x: Floats, target: Target) -> Floats:
    """Rows, weight and cost of the left sides and of the right, summed from their own ends."""
    sides = np.zeros((2, 3, len(splits)))
    for missing_left in np.unique(splits["missing_left"]):
        which = splits["missing_left"] == missing_left
        line = np.where(np.isnan(x) & missing_left, -np.inf, x)
        order = line.argsort(kind="stable")
        n_left = line[order].searchsorted(splits["threshold"][which], side="right")
        for side, rows, size in (sides[0], order, n_left), (sides[1], order[::-1], len(x) - n_left):
            y, weights, criterion = target.take(rows)
            y -= y[:, :1] * (criterion == RSS)
            sums = (np.vstack([y, np.ones(len(x)), y[0] ** 2]) * weights).cumsum(1)[:, size - 1]
            side[:, which] = size, sums[-2], cost(sums[:-2], sums[-2], criterion, sums[-1])
    return sides


def _subset_sides(splits: Splits, x: Floats, target: Target) -> Floats:
    """The same for subsets, from the sums of a layer that has a node for each category."""
    codes, sizes = np.unique(x, return_counts=True)
    y, weights, criterion = target
    y = y - np.median(y) * (criterion == RSS)
    levels = Layer(Target(y, weights, criterion), x.argsort(kind="stable"), sizes)
    split, code = np.indices((len(splits), len(codes))).reshape(2, -1)
    goes = Router(splits).goes_left(codes[:, None], code, split).reshape(-1, len(codes))

    def measure(side: Flags) -> tuple[Any, ...]:
        weight = side @ levels.weight
        if criterion != RSS:
            return side @ sizes, weight, cost(levels.sums @ side.T, weight, criterion)
        means = Target(levels.value.T, levels.weight, RSS)
        between = Layer(means, side.nonzero()[1], side.sum(axis=1)).cost
        return side @ sizes, weight, between + side @ levels.cost

    return np.array([measure(goes), measure(~goes)])
