"""Score a tree that was cut back, by scikit-learn's `scoring` and without fitting again."""

from collections.abc import Callable
from inspect import signature
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.metrics import get_scorer, get_scorer_names

from ..inputs import Indices
from ..language import tr
from .estimators import TreeClassifier, TreeRegressor
from .nodes import Tree


def read_scorer(scoring: Any) -> Any:
    """The function of (model, X, y) that `scoring` is or names."""
    try:
        signature(scoring).bind("model", "X", "y")
    except TypeError:
        if scoring not in get_scorer_names():
            raise ValueError(
                tr(
                    "scoring: {scoring}은(는) 그대로 쓸 수 없습니다. "
                    "'neg_mean_absolute_error', 'r2', 'accuracy' 같은 이름을 넣으세요. "
                    "지표 함수는 sklearn.metrics의 make_scorer로 감쌉니다. "
                    "오차처럼 작을수록 좋은 지표라면 make_scorer(mae, "
                    "greater_is_better=False)입니다.",
                    scoring=getattr(scoring, "__name__", scoring),
                )
            ) from None
    return get_scorer(scoring)


def grader(scoring: Any, grown: Any, tree: Tree, y: Any) -> Callable[[Indices], float]:
    """The score of y, as a function of the node at which each row stopped.

    The usual three are worked out here, since scikit-learn's scorers spend longer on checking
    their input than growing the trees takes.
    """
    if not is_classifier(grown):
        mean = tree.value[:, 0].copy()
        if scoring == "neg_mean_absolute_error":
            return lambda nodes: -float(np.abs(y - mean.take(nodes)).mean())
        if scoring == "r2" and np.ptp(y) > 0:  # else scikit-learn's R² has its own rules
            spread = y.var()
            return lambda nodes: float(1 - ((y - mean.take(nodes)) ** 2).mean() / spread)
    elif scoring == "accuracy":
        codes = pd.Index(grown.classes_).get_indexer(y)
        return lambda nodes: float((tree.vote.take(nodes) == codes).mean())
    # A stand-in for the cut tree, whose X is already the node that each row stopped at.
    cut: Any = TreeClassifier() if is_classifier(grown) else TreeRegressor()
    cut.tree_, cut.classes_, cut.apply = tree, getattr(grown, "classes_", None), np.asarray
    scorer = get_scorer(scoring)
    return lambda nodes: scorer(cut, nodes, y)
