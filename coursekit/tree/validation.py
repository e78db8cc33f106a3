"""Check what reaches `fit` and `predict`.

What scikit-learn finds keeps its own sentence after ours: it can be searched for,
and the estimator checks look for it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.utils import compute_sample_weight
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..inputs import Floats, column, numbers
from ..language import tr
from ..wording import listing
from .features import TARGET, Feature, as_floats, each_column, is_plain

MAX_SPARSE_CELLS = 100_000_000


@contextmanager
def explained(message: str) -> Iterator[None]:
    """Put our explanation before scikit-learn's error."""
    try:
        yield
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{message}\n(scikit-learn: {error})") from None


def require_fitted(model: Any, attribute: str = "tree_") -> None:
    if not hasattr(model, attribute):
        name = type(model).__name__
        raise NotFittedError(
            tr("{name}: 아직 학습하지 않았습니다. 먼저 fit(X, y)를 실행하세요.", name=name)
        )


def learn_features(model: Any, X: Any) -> tuple[list[Feature], Floats]:
    """Each column's name and kind, and X as floats."""
    table = _table(X)
    with explained(tr("독립변수(X)의 열 이름은 서로 다른 문자열이어야 합니다.")):
        validate_data(model, table, skip_check_array=True)
    names = getattr(model, "feature_names_in_", [f"x{i}" for i in range(table.shape[1])])
    learnt = (
        map(Feature, names) if is_plain(table) else map(Feature.learn, names, each_column(table))
    )
    features = list(learnt)
    return features, as_floats(table, features)


def read_features(model: Any, X: Any) -> Floats:
    """X as floats, if it has the columns that the model learnt from."""
    require_fitted(model)
    table, names = _table(X), listing((feature.name for feature in model.features_), 20)
    with explained(
        tr("독립변수(X)의 열이 학습할 때와 다릅니다. 이 순서로 넣으세요: {names}", names=names)
    ):
        validate_data(model, table, skip_check_array=True, reset=False)
    return as_floats(table, model.features_)


def checked_target(model: Any, y: Any) -> Any:
    """y as one column, which for a classifier may not hold fractions."""
    if y is None or np.asarray(y).ndim != 1:
        with explained(tr("종속변수(y): 열 하나가 필요합니다. fit(X, y)의 y를 확인하세요.")):
            y = column_or_1d(y, warn=True)
    y = column(y, tr(TARGET))
    if is_classifier(model) and pd.api.types.infer_dtype(y) in ("floating", "mixed-integer-float"):
        y = numbers(y, tr(TARGET))
        with explained(tr("종속변수(y): 클래스가 아니라 연속된 수입니다. TreeRegressor를 쓰세요.")):
            check_classification_targets(y)
    return y


def read_weights(y: Any, sample_weight: Any, class_weight: Any) -> Floats:
    """Each row's own weight times its class's."""
    weights = np.ones(len(y))
    if sample_weight is not None:
        given = weights * sample_weight if isinstance(sample_weight, int | float) else sample_weight
        if len(weights := numbers(given, "sample_weight")) != len(y):
            raise ValueError(
                tr(
                    "sample_weight: {rows}개가 필요한데 {weights}개입니다.",
                    rows=len(y),
                    weights=len(weights),
                )
            )
    if class_weight is not None:
        form = "{" + tr("클래스: 가중치") + "}"
        with explained(
            tr('class_weight: "balanced"나, y의 클래스로 쓴 {form}를 넣으세요.', form=form)
        ):
            weights = weights * compute_sample_weight(class_weight, y)
    if not 0 <= weights.min() <= weights.max() < np.inf or not weights.any():
        raise ValueError(tr("가중치(weight)는 0 이상의 유한한 수이고, 모두 0(zero)이면 안 됩니다."))
    return weights


def _table(X: Any) -> Any:
    if isinstance(X, pd.DataFrame) and X.size:
        return X
    if hasattr(X, "toarray"):  # sparse, as OneHotEncoder returns it
        if prod(X.shape) > MAX_SPARSE_CELLS:
            raise ValueError(
                tr(
                    "희소(sparse) 행렬은 {most:,}칸까지 받습니다. "
                    "범주 열은 가변수화하지 말고 그대로 넣으세요.",
                    most=MAX_SPARSE_CELLS,
                )
            )
        X = X.toarray()
    with explained(
        tr(
            "독립변수(X)는 행과 열이 하나 이상인 표여야 합니다. "
            "열이 하나이면 df[['열']]로 넣으세요."
        )
    ):
        array = check_array(X, dtype=None, ensure_all_finite=False)
    # NumPy turns the numbers in [[1, "a"]] into text.
    return np.asarray(X, dtype=object) if array.dtype.kind in "US" else array
