"""The two estimators, which are used as scikit-learn's are."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin, clone
from sklearn.utils import Bunch

from ..inputs import Floats, Indices
from ..language import tr
from .features import read_target
from .growth import Limits, grow
from .impurity import Target
from .parameters import read_cap, read_limits, refusal
from .pruning import pruning_path, survivors, weakest_links
from .table import node_table
from .validation import checked_target, learn_features, read_features, read_weights, require_fitted


@dataclass(kw_only=True, eq=False, repr=False)
class BaseTree(BaseEstimator):
    """What the two trees share."""

    criterion: str
    max_depth: int | None = None
    min_samples_split: float = 2
    min_samples_leaf: float = 1
    min_weight_fraction_leaf: float = 0.0
    max_leaf_nodes: int | None = None
    ccp_alpha: float = 0.0
    random_state: Any = None

    def fit(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """트리를 학습시킵니다. 글자나 category형 열과 결측값은 그대로 넣어도 됩니다.

        sample_weight는 행별 가중치입니다. 2인 행은 두 번 있는 것처럼 세고, 0인 행은 뺍니다.
        """
        self.__dict__.pop("tree_", None)  # a failed fit must not leave the old tree behind
        self.features_, table = learn_features(self, X)
        table, target, limits, classes = self._training(table, y, sample_weight)
        if classes is not None:
            self.classes_ = classes
        tree = grow(table, target, [f.levels is not None for f in self.features_], limits)
        if self.ccp_alpha > 0:
            tree = tree.cut(survivors(weakest_links(tree), self.ccp_alpha))
        self.tree_ = tree
        return self

    def _training(self, X: Floats, y: Any, weights: Any) -> tuple[Floats, Target, Limits, Any]:
        """The rows that have any weight, their target, the limits, and the classes."""
        if self.criterion not in self._criteria:
            raise refusal("criterion", tr(" 또는 ").join(map(repr, self._criteria)), self.criterion)
        y = checked_target(self, y)
        target, classes = read_target(y, self.criterion, len(X))
        weights = read_weights(y, weights, getattr(self, "class_weight", None))
        target, rows = target._replace(weights=weights), np.flatnonzero(weights)
        if len(rows) < len(X):
            X, target = X[rows], target.take(rows)
        return X, target, read_limits(self, weights), classes

    def apply(self, X: Any) -> Indices:
        """행마다 도착하는 리프 노드의 번호를 반환합니다."""
        table = read_features(self, X)
        return self.tree_.apply(table)

    def get_depth(self) -> int:
        """트리의 깊이. 루트 노드만 있으면 0입니다."""
        require_fitted(self)
        return int(self.tree_.depth.max())

    def get_n_leaves(self) -> int:
        """리프 노드의 수."""
        require_fitted(self)
        return int((~self.tree_.is_split).sum())

    @property
    def feature_importances_(self) -> Floats:
        """독립변수마다, 전체 이득 가운데 그 변수로 나눠서 얻은 비율."""
        require_fitted(self)
        used = self.tree_.is_split
        total = np.zeros(len(self.features_))
        np.add.at(total, self.tree_.splits["feature"][used], self.tree_.gain[used])
        return total / (total.sum() or 1)

    def candidates(
        self,
        X: Any,
        y: Any,
        node: int = 0,
        *,
        per_column: int | None = 1,
        sample_weight: Any = None,
    ) -> pd.DataFrame:
        """node번 노드가 시험한 분할을 이득이 큰 순서로 보여 줍니다. 0번이 루트 노드입니다.

        X, y, sample_weight는 학습에 쓴 그대로 넣습니다. 열마다 가장 좋은 후보를 per_column개씩
        보여 주고, None이면 모두 보여 줍니다. '선택'이 False인 행이 탈락한 후보입니다.
        """
        read_cap("per_column", per_column, 1)
        table, target, limits, _ = self._training(read_features(self, X), y, sample_weight)
        return node_table(self.tree_, node, self.features_, table, target, limits, per_column)

    def cost_complexity_pruning_path(self, X: Any, y: Any, sample_weight: Any = None) -> Bunch:
        """트리가 작아지는 ccp_alpha들(ccp_alphas)과 그때의 가중 불순도(impurities)입니다."""
        whole = clone(self).set_params(ccp_alpha=0).fit(X, y, sample_weight)
        alphas, impurities = pruning_path(whole.tree_)
        return Bunch(ccp_alphas=alphas, impurities=impurities)

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "tree_")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.sparse = True
        return tags


@dataclass(kw_only=True, eq=False, repr=False)
class TreeRegressor(RegressorMixin, BaseTree):
    """회귀 트리. RSS가 가장 많이 줄어드는 분할을 고르고, 리프 노드의 평균으로 예측합니다.

    - max_depth: 깊이의 상한
    - min_samples_split: 행이 이보다 적은 노드는 나누지 않습니다.
    - min_samples_leaf: 어느 한쪽이 이보다 적어지는 분할은 후보에서 뺍니다.
    - min_weight_fraction_leaf: 같은 제한을 전체 가중치에 대한 비율로 겁니다.
    - max_leaf_nodes: 리프 노드 수의 상한. 이득이 큰 분할부터 남깁니다.
    - ccp_alpha: 가지치기의 세기. 분할 하나당 이득(RSS ÷ 전체 행 수)이 이 값 이하인 가지를 자릅니다.
    - random_state: 받기만 하고 쓰지 않습니다. 이득이 같으면 늘 앞쪽 열과 작은 기준값을 고릅니다.

    알고리즘은 12장에서 직접 만드는 트리와 같습니다. 원리가 궁금하면 그 코드를 읽으세요.
    """

    _criteria = ("squared_error",)
    criterion: str = "squared_error"

    def predict(self, X: Any) -> Floats:
        """행마다 도착한 리프 노드의 평균을 반환합니다."""
        leaves = self.apply(X)
        return self.tree_.value.take(leaves)


@dataclass(kw_only=True, eq=False, repr=False)
class TreeClassifier(ClassifierMixin, BaseTree):
    """분류 트리. 불순도가 가장 많이 줄어드는 분할을 고르고, 리프 노드의 최빈값으로 예측합니다.

    criterion은 "gini"(지니 불순도)나 "entropy"(엔트로피)입니다.
    class_weight는 {"클래스": 가중치}이거나, 클래스마다 가중치의 합을 같게 맞추는 "balanced"입니다.
    나머지 하이퍼파라미터는 TreeRegressor와 같고, 알고리즘은 12장에서 직접 만들어 봅니다.
    """

    _criteria = ("gini", "entropy")
    criterion: str = "gini"
    class_weight: dict[Any, float] | str | None = None

    def predict_proba(self, X: Any) -> Floats:
        """행마다 도착한 리프 노드의 클래스 비율을 반환합니다. 열의 순서는 classes_와 같습니다."""
        leaves = self.apply(X)
        return self.tree_.value.take(leaves, axis=0)

    def predict(self, X: Any) -> NDArray[Any]:
        """행마다 도착한 리프 노드의 최빈값을 반환합니다. 동점이면 classes_의 앞쪽 것입니다."""
        leaves = self.apply(X)
        return np.asarray(self.classes_).take(self.tree_.vote.take(leaves))
