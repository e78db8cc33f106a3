"""분할 후보를 표로 보여 줍니다."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from ..inputs import Floats, column
from .columns import Feature, read_target
from .growth import sorted_rows
from .nodes import Flags, Indices, Layer, Router, Splits, Tree, bits, no_splits
from .splits import TIE, candidates, gains
from .wording import condition

CRITERIA = ("squared_error", "gini", "entropy")
MAX_LISTED_LEVELS = 1000
MOST_NAMED = 12  # categories spelt out in one condition
Sides = tuple[Any, Floats, Floats]  # for each candidate: the left size, and both sides' costs


def split_table(x: ArrayLike, y: ArrayLike, criterion: str = "squared_error") -> pd.DataFrame:
    """독립변수 x 하나로 y를 둘로 나누는 후보를 한 행에 하나씩 보여 줍니다.

    조건이 참인 행이 왼쪽으로 갑니다. 나무는 이득이 가장 큰 후보를 고릅니다.

    - x가 숫자이면 이웃한 두 값의 가운데가 모두 기준값 후보입니다.
    - x가 글자나 category형이면 범주를 두 묶음으로 가르는 방법이 모두 후보입니다.
      범주가 12개를 넘으면 평균(분류는 클래스 비율) 순서로 세워 한 번 자르는 방법만 봅니다.
    - criterion은 회귀이면 "squared_error", 분류이면 "gini"나 "entropy"입니다.
    """
    if criterion not in CRITERIA:
        raise ValueError(f"criterion은 {', '.join(CRITERIA)} 가운데 하나인데 {criterion!r}입니다.")
    array = column(x, "독립변수(x)")
    given: Any = x.iloc[:, 0] if isinstance(x, pd.DataFrame) else x
    values = pd.Series(given if isinstance(given, pd.Series | pd.Categorical) else array)
    feature = Feature.learn("x" if values.name is None else str(values.name), values)
    target, _ = read_target(y, criterion, len(values))
    table = _tabulate(feature, feature.read(values), target, criterion)
    return table if feature.levels is None else table.drop(columns="기준값")


def node_table(
    tree: Tree,
    node: int,
    features: list[Feature],
    X: Floats,
    y: Floats,
    criterion: str,
    min_leaf: int,
    top: int | None,
) -> pd.DataFrame:
    """나무의 한 노드에서 모든 열의 후보를 모읍니다. 뽑힌 후보가 맨 위에 옵니다."""
    if not isinstance(node, int | np.integer) or not 0 <= node < len(tree.depth):
        raise ValueError(f"node: 노드 번호는 0부터 {len(tree.depth) - 1}까지인데 {node!r}입니다.")
    last = node  # the nodes below `node` are numbered from it to its rightmost leaf
    while tree.children[last, 1] >= 0:
        last = tree.children[last, 1]
    leaves = tree.apply(X)
    rows = np.flatnonzero((node <= leaves) & (leaves <= last))
    X, y = X[rows], y[:, rows]
    same_shape = (len(leaves), len(rows), len(y)) == (*tree.count[[0, node]], tree.value.shape[1])
    if not same_shape or not np.allclose(y.mean(1), tree.value[node], 0, 1e-9 * np.abs(y).max()):
        raise ValueError("X와 y가 학습할 때와 다릅니다. fit에 넣었던 것을 그대로 넣으세요.")
    parts = [
        _tabulate(f, x, y, criterion, min_leaf, top) for f, x in zip(features, X.T, strict=True)
    ]
    table = pd.concat(parts, keys=range(len(parts))).drop(columns="기준값")
    source, split = table.index.get_level_values(0).to_numpy(), tree.splits[node]
    table.insert(0, "독립변수", [features[i].name for i in source])
    gain = table["이득"].to_numpy()
    order = np.argsort(-np.round(gain / (gain.max(initial=0) or 1), 10), kind="stable")
    table["선택"] = False
    if tree.is_split[node]:
        taken = table["조건"] == condition(split, features[split["feature"]], MOST_NAMED)
        taken &= table["왼쪽 개수"] == tree.count[tree.children[node, 0]]
        table["선택"] = taken & (source == split["feature"])
    return table.iloc[order].sort_values("선택", ascending=False, kind="stable", ignore_index=True)


def _tabulate(
    feature: Feature,
    x: Floats,
    y: Floats,
    criterion: str,
    min_leaf: int = 1,
    top: int | None = None,
) -> pd.DataFrame:
    """The candidates of one column in one node; with `top`, only that many of the best."""
    by_category = feature.levels is not None
    if top is None and by_category and len(np.unique(x)) > MAX_LISTED_LEVELS:
        raise ValueError(
            f"'{feature.name}' 열: 범주가 {MAX_LISTED_LEVELS:,}개를 넘어 다 적을 수 없습니다."
        )
    layer = Layer(y, np.arange(len(x)), np.array([len(x)]), criterion)
    splits = _search(layer, x, by_category, min_leaf, top)
    # Each side is measured on its own rows: subtracting from the parent's sums would lose a
    # small RSS beside one huge value.
    n_left, left, right = (_subset_sides if by_category else _threshold_sides)(
        splits, x, y, criterion
    )
    n_right, whole = len(x) - n_left, _running_cost(y, criterion)[-1]
    gain = np.where(whole - (left + right) > TIE * whole, whole - (left + right), 0.0)
    table = {
        "조건": [condition(split, feature, MOST_NAMED) for split in splits],
        "기준값": splits["threshold"],
        "왼쪽 개수": n_left,
        "오른쪽 개수": n_right,
    }
    if criterion == "squared_error":
        table |= {"왼쪽 RSS": left, "오른쪽 RSS": right, "RSS 합": left + right, "이득": gain}
    else:
        table |= {"왼쪽 불순도": left / n_left, "오른쪽 불순도": right / n_right}
        table |= {"가중 불순도": (left + right) / len(x), "이득": gain / len(x)}
    return pd.DataFrame(table)


def _search(layer: Layer, x: Floats, by_category: bool, min_leaf: int, top: int | None) -> Splits:
    """The tree's own candidates, each once: thresholds ascending, subsets in the order tried."""

    def leading(gain: Floats) -> Indices:
        tied = np.minimum(gain, gain.max(initial=-np.inf) - TIE * layer.cost[0])
        return np.sort(np.argsort(-tied, kind="stable")[:top])

    parts, scores = [no_splits(0)], [np.zeros(0)]
    for found in candidates(layer, x, sorted_rows(x, by_category), by_category):
        gain = gains(layer, found, min_leaf)
        chosen = leading(gain)
        chosen = chosen[np.isfinite(gain[chosen])]
        parts.append(found.splits(chosen))
        scores.append(gain[chosen])
    splits, gain = np.concatenate(parts), np.concatenate(scores)
    splits["feature"] = 0
    if by_category:  # the line-ups of several classes may arrive at the same subset
        first = ~pd.DataFrame(splits[["levels", "missing_left"]]).duplicated().to_numpy()
        splits, gain = splits[first], gain[first]
    splits = splits[leading(gain)]
    return splits[splits["threshold"].argsort(kind="stable")]


def _threshold_sides(splits: Splits, x: Floats, y: Floats, criterion: str) -> Sides:
    n_left, (left, right) = np.zeros(len(splits), np.int64), np.zeros((2, len(splits)))
    for missing_left in False, True:
        which = splits["missing_left"] == missing_left
        line = np.where(np.isnan(x) & missing_left, -np.inf, x)
        order = line.argsort(kind="stable")
        n_left[which] = count = line[order].searchsorted(splits["threshold"][which], side="right")
        left[which] = _running_cost(y[:, order], criterion)[count - 1]
        right[which] = _running_cost(y[:, order[::-1]], criterion)[len(x) - count - 1]
    return n_left, left, right


def _subset_sides(splits: Splits, x: Floats, y: Floats, criterion: str) -> Sides:
    codes, sizes = np.unique(x, return_counts=True)
    if criterion == "squared_error":
        y = y - np.median(y)
    levels = Layer(y, x.argsort(kind="stable"), sizes, criterion)  # a node for each category
    split, code = np.indices((len(splits), len(codes))).reshape(2, -1)
    goes = Router(splits).goes_left(codes[:, None], code, split).reshape(-1, len(codes))

    def cost(side: Flags) -> Any:
        size, counts, means = side @ sizes, levels.totals @ side.T, levels.value[:, 0]
        if criterion != "squared_error":
            return _class_cost(counts, size, criterion)
        apart = means - means[side.argmax(axis=1), None]
        apart -= ((side * sizes * apart).sum(axis=1) / size)[:, None]
        return (side * (levels.cost + sizes * apart**2)).sum(axis=1)  # within, and between

    return goes @ sizes, cost(goes), cost(~goes)


def _class_cost(counts: Floats, size: Indices, criterion: str) -> Floats:
    if criterion == "entropy":
        return bits(counts, size)
    return np.asarray(size - (counts**2).sum(axis=0) / size)


def _running_cost(y: Floats, criterion: str) -> Floats:
    """Rows × impurity of the first 1, 2, 3, … rows."""
    size = np.arange(1, y.shape[1] + 1)
    if criterion != "squared_error":
        return _class_cost(y.cumsum(axis=1), size, criterion)
    values = y[0] - y[0, 0]
    surprise = values[1:] - (values.cumsum() / size)[:-1]  # Welford's update
    return np.asarray(np.r_[0, (surprise**2 * size[:-1] / size[1:]).cumsum()])
