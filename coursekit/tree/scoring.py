"""잘라 낸 나무를 새로 학습하지 않고 scikit-learn의 scoring으로 채점합니다."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, is_classifier
from sklearn.metrics import check_scoring, get_scorer, get_scorer_names

from helpers.metrics import mae, mse, r2, rmse

from ..inputs import numbers
from .columns import TARGET
from .nodes import Indices, Tree

# scikit-learn's scorers spend longer on checking their input than growing the trees takes.
QUICK: dict[str, Callable[[Any, Any], float]] = {
    "r2": r2,
    "neg_mean_absolute_error": lambda actual, predicted: -mae(actual, predicted),
    "neg_mean_squared_error": lambda actual, predicted: -mse(actual, predicted),
    "neg_root_mean_squared_error": lambda actual, predicted: -rmse(actual, predicted),
}


class Judge:
    """scoring 하나. 직접 만든 함수는 모델을 들여다볼 수 있으므로 needs_model이 참입니다."""

    def __init__(self, model: Any, scoring: Any) -> None:
        if scoring is None:
            scoring = "accuracy" if is_classifier(model) else "r2"
        if not callable(scoring) and scoring not in get_scorer_names():
            raise ValueError(
                f"scoring: {scoring!r}은(는) 쓸 수 없습니다. 'r2', 'neg_mean_absolute_error', "
                "'accuracy' 같은 이름 하나나 make_scorer의 결과를 넣으세요."
            )
        self.name = scoring if isinstance(scoring, str) else None
        self.scorer = check_scoring(model, scoring)
        self.needs_model = not isinstance(self.scorer, type(get_scorer("r2")))

    def grader(self, grown: Any, tree: Tree, y: NDArray[Any]) -> Callable[[Indices], float]:
        """행마다 멈춘 노드의 번호를 받아 점수를 내는 함수를 만듭니다."""
        if is_classifier(grown):
            if self.name == "accuracy":
                vote, code = tree.vote, pd.Index(grown.classes_).get_indexer(y)
                return lambda nodes: float((vote[nodes] == code).mean())
            return lambda nodes: self.scorer(_Classifier(tree, grown.classes_), nodes, y)
        actual, mean = numbers(y, TARGET), tree.value[:, 0].copy()
        if self.name in QUICK and np.ptp(actual) > 0:  # else scikit-learn's R² has its own rules
            metric = QUICK[self.name]
            return lambda nodes: metric(actual, mean.take(nodes))
        return lambda nodes: self.scorer(_Regressor(tree), nodes, y)


class _Regressor(RegressorMixin, BaseEstimator):
    """Stands in for the cut tree; its X is the node that each row stopped at."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree

    def predict(self, nodes: Indices) -> Any:
        return self.tree.value[nodes, 0]


class _Classifier(ClassifierMixin, BaseEstimator):
    def __init__(self, tree: Tree, classes_: NDArray[Any]) -> None:
        self.tree, self.classes_ = tree, classes_

    def predict_proba(self, nodes: Indices) -> Any:
        return self.tree.value[nodes]

    def predict(self, nodes: Indices) -> Any:
        return self.classes_[self.tree.vote[nodes]]
