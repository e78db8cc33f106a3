"""Read our trees and scikit-learn's into the one form that pictures, rules and curves use."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.pipeline import Pipeline
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..language import tr
from ..wording import listing
from .estimators import BaseTree
from .features import Feature
from .nodes import Tree, no_splits
from .phrases import rounded
from .validation import explained, require_fitted


class Fitted(NamedTuple):
    """A tree, with the names that put it into words."""

    model: Any  # the tree, or the Pipeline that ends in it
    tree: Tree
    features: list[Feature]
    classes: list[str] | None

    def caveats(self) -> list[str]:
        """Why its conditions or numbers may not mean what they seem to."""
        caveats = []
        if isinstance(self.model, Pipeline) and len(self.model) > 1:
            caveats.append(tr("조건은 Pipeline의 전처리를 거친 값에 대한 것입니다."))
        if (self.tree.weight != self.tree.count).any():
            caveats.append(tr("비율과 예측값은 가중치를 반영했고, 개수는 반영하지 않았습니다."))
        return caveats

    def locate(self, row: Any) -> tuple[int, list[Any]]:
        """The leaf that one row reaches, and the row's values as the tree got them."""
        names = getattr(self.model, "feature_names_in_", None)
        if isinstance(row, dict | pd.Series):
            row = pd.DataFrame([dict(row)])
        elif not isinstance(row, pd.DataFrame):
            row = pd.DataFrame(np.atleast_2d(np.asarray(row, dtype=object))).infer_objects()
            if names is not None and len(names) == row.shape[1]:
                row.columns = names
        if len(row) != 1:
            raise ValueError(
                tr("row: X.iloc[0]처럼 행 하나가 필요한데 {rows}행입니다.", rows=len(row))
            )
        if names is None:
            shown = [feature.name for feature in self.features]
            names = shown if set(shown) <= set(row.columns) else None
            row = (row if names is None else row[names]).to_numpy()
        elif absent := [name for name in names if name not in row.columns]:
            raise ValueError(
                tr("row: 학습할 때 있던 열이 없습니다: {names}", names=listing(absent, 10))
            )
        else:
            row = row[list(names)]
        with explained(tr("row: 학습할 때와 같은 열을 가진 행이어야 합니다.")):
            values = tree_input(self.model, row)
            leaf = int(last_step(self.model).apply(values)[0])
        values = values.toarray() if hasattr(values, "toarray") else values
        return leaf, list(np.asarray(values, dtype=object)[0])


def read_fitted(model: Any, feature_names: Sequence[str] | None = None) -> Fitted:
    """Takes a tree, a Pipeline that ends in one, or a fitted search over either."""
    if hasattr(model, "refit") and hasattr(model, "estimator"):
        if not model.refit:
            raise ValueError(tr("refit=False로 탐색하면 학습한 트리가 남지 않습니다."))
        require_fitted(model, "best_estimator_")
        model = model.best_estimator_
    estimator = last_step(model)
    tree = structure(estimator)
    if np.isneginf(tree.splits["threshold"]).any():
        raise ValueError(
            tr(
                "categorical_features로 만든 scikit-learn의 범주 분할은 읽을 수 없습니다. "
                "같은 데이터로 TreeRegressor나 TreeClassifier를 학습시키면 범주 이름도 보여 "
                "줍니다."
            )
        )
    names = _names(model, feature_names)
    levels: list[Any] = [None] * len(names)
    if isinstance(estimator, BaseTree):
        levels = [feature.levels for feature in estimator.features_]
    else:
        thresholds = tree.splits["threshold"]
        finite = np.isfinite(thresholds)
        thresholds[finite] = list(map(_as_decimal, thresholds[finite].tolist()))
    classes = [str(c) for c in estimator.classes_] if hasattr(estimator, "classes_") else None
    return Fitted(model, tree, list(map(Feature, names, levels)), classes)


def last_step(model: Any) -> Any:
    """The tree that the model is or ends in."""
    estimator = model[-1] if isinstance(model, Pipeline) else model
    if not isinstance(estimator, BaseTree | DecisionTreeRegressor | DecisionTreeClassifier):
        is_class = isinstance(estimator, type)
        name = (
            tr("{name} 클래스", name=estimator.__name__) if is_class else type(estimator).__name__
        )
        raise TypeError(
            tr(
                "트리 모델 하나가 필요한데 {name}입니다. "
                "TreeRegressor(), TreeClassifier(), scikit-learn의 DecisionTreeRegressor(), "
                "DecisionTreeClassifier()를 받습니다.",
                name=name,
            )
        )
    return estimator


def tree_input(model: Any, X: Any) -> Any:
    """X after the steps that come before the tree."""
    return model[:-1].transform(X) if isinstance(model, Pipeline) and len(model) > 1 else X


def structure(estimator: Any) -> Tree:
    """The estimator's Tree. scikit-learn's nodes keep their numbers."""
    require_fitted(estimator)
    theirs = estimator.tree_
    if isinstance(theirs, Tree):
        return theirs
    if theirs.n_outputs > 1:
        raise ValueError(
            tr("종속변수가 하나인 트리만 다루는데 {targets}개입니다.", targets=theirs.n_outputs)
        )
    children = np.c_[theirs.children_left, theirs.children_right]
    used, count = children[:, 0] >= 0, theirs.n_node_samples
    splits = no_splits(theirs.node_count)
    splits["feature"][used] = theirs.feature[used]
    splits["threshold"][used] = theirs.threshold[used]
    splits["missing_left"] = theirs.missing_go_to_left
    # Only a column that had missing values can send them anywhere but to the larger child.
    larger_left = count[children[:, 0]] > count[children[:, 1]]
    telling = used & ((splits["missing_left"] != larger_left) | np.isposinf(splits["threshold"]))
    splits["saw_missing"] = np.isin(splits["feature"], splits["feature"][telling])
    weight = theirs.weighted_n_node_samples
    cost = theirs.impurity * weight / weight[0]
    gain = np.where(used, cost - cost[children].sum(axis=1), 0)
    depth = theirs.compute_node_depths() - 1
    return Tree(children, splits, depth, count, weight, theirs.value[:, 0], theirs.impurity, gain)


def _as_decimal(threshold: float) -> float:
    """scikit-learn rounds X to float32 before comparing; say where the data itself is parted."""
    below = np.float32(threshold)  # the largest float32 that goes left
    if float(below) > threshold:
        below = np.nextafter(below, np.float32(-np.inf))
    step = float(np.nextafter(below, np.float32(np.inf))) - float(below)
    if step > 1:  # whole numbers collapse, and all that round to `below` go left
        edge = float(below) + step / 2
        return edge if np.float32(edge) == below else edge - 0.5
    short = rounded(threshold, min(0.75 * step, 1e-3))  # 2.449999988 was 2.45
    if np.float32(short) <= below or short == float(f"{short:.5g}") or step >= 0.5:
        return short
    # So many digits that the data may hold this very number, which goes right.
    return rounded(float(below), step / 4)


def _names(model: Any, given: Sequence[str] | None) -> list[str]:
    estimator = last_step(model)
    count = estimator.n_features_in_
    if given is not None:
        if isinstance(given, str) or len(given) != count:
            raise ValueError(
                tr("feature_names: 독립변수의 이름 {count}개를 목록으로 넣으세요.", count=count)
            )
        return [str(name) for name in given]
    if hasattr(estimator, "feature_names_in_"):
        return list(estimator.feature_names_in_)
    if isinstance(model, Pipeline) and len(model) > 1:
        with suppress(AttributeError):  # a step that cannot name its output
            return list(model[:-1].get_feature_names_out())
    return [f"x{i}" for i in range(count)]
