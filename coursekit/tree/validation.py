"""fit과 predict에 들어온 표를 확인합니다.

scikit-learn이 찾아낸 문제에는 그 영어 문장도 덧붙입니다. 검색할 때 쓸 수 있고,
scikit-learn의 추정기 검사도 그 문장을 찾습니다.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from math import prod
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_array, column_or_1d, validate_data

from ..inputs import Floats, column, encode, numbers
from .columns import TARGET, Feature, require_finite
from .wording import listing

MAX_SPARSE_CELLS = 100_000_000


@contextmanager
def explained(message: str) -> Iterator[None]:
    """scikit-learn의 오류 앞에 한국어 설명을 붙입니다."""
    try:
        yield
    except (TypeError, ValueError) as error:
        kind = TypeError if isinstance(error, TypeError) else ValueError
        raise kind(f"{message}\n(scikit-learn: {error})") from None


def require_fitted(model: Any, attribute: str = "tree_") -> None:
    """학습을 마친 모델이어야 합니다."""
    if not hasattr(model, attribute):
        name = type(model).__name__
        raise NotFittedError(f"{name}: 아직 학습하지 않았습니다. 먼저 fit(X, y)를 실행하세요.")


def learn_features(model: Any, X: Any) -> tuple[list[Feature], Floats]:
    """열마다 이름과 종류를 알아내고, X를 실수 배열로 바꿉니다."""
    table = _table(X)
    with explained("독립변수(X)의 열 이름은 서로 다른 문자열이어야 합니다."):
        validate_data(model, table, skip_check_array=True)
    names = getattr(model, "feature_names_in_", [f"x{i}" for i in range(table.shape[1])])
    columns = (values for _, values in pd.DataFrame(table, copy=False).items())
    features = list(map(Feature.learn, names, columns))
    return features, _floats(table, features)


def read_features(model: Any, X: Any) -> Floats:
    """학습할 때와 같은 열인지 확인하고, X를 실수 배열로 바꿉니다."""
    require_fitted(model)
    table = _table(X)
    names = listing((feature.name for feature in model.features_), 20)
    with explained(f"독립변수(X)의 열이 학습할 때와 다릅니다. 이 순서로 넣으세요: {names}"):
        validate_data(model, table, skip_check_array=True, reset=False)
    return _floats(table, model.features_)


def checked_target(model: Any, y: Any) -> Any:
    """종속변수가 열 하나이고, 분류라면 연속된 수가 아닌지 확인합니다."""
    if y is None or np.asarray(y).ndim != 1:
        with explained(f"{TARGET}: 열 하나가 필요합니다. fit(X, y)의 y를 확인하세요."):
            y = column_or_1d(y, warn=True)
    y = column(y, TARGET)
    if is_classifier(model) and pd.api.types.infer_dtype(y) in ("floating", "mixed-integer-float"):
        encode(y, TARGET)
        with explained(f"{TARGET}: 클래스가 아니라 연속된 수입니다. TreeRegressor를 쓰세요."):
            check_classification_targets(y := numbers(y, TARGET) if y.dtype == object else y)
    return y


def _table(X: Any) -> Any:
    if isinstance(X, pd.DataFrame) and X.size:
        return X
    if hasattr(X, "toarray"):  # sparse, as OneHotEncoder returns it
        if prod(X.shape) > MAX_SPARSE_CELLS:
            raise ValueError(
                f"희소(sparse) 행렬은 {MAX_SPARSE_CELLS:,}칸까지 받습니다. "
                "범주 열은 가변수화하지 말고 그대로 넣으세요."
            )
        X = X.toarray()
    shape = (
        "독립변수(X)는 행과 열이 하나 이상인 표여야 합니다. 열이 하나이면 df[['열']]로 넣으세요."
    )
    with explained(shape):
        array = check_array(X, dtype=None, ensure_all_finite=False)
    # NumPy turns the numbers in [[1, "a"]] into text.
    return np.asarray(X, dtype=object) if array.dtype.kind in "US" else array


def _floats(table: Any, features: list[Feature]) -> Floats:
    is_plain = isinstance(table, np.ndarray) and table.dtype.kind in "fiub"
    if is_plain and all(feature.levels is None for feature in features):
        floats: Floats = table.astype(float, copy=False)
        if np.isinf(floats).any():
            for feature, values in zip(features, floats.T, strict=True):
                require_finite(values, feature.name)
        return floats
    columns = (values for _, values in pd.DataFrame(table, copy=False).items())
    return np.array(list(map(Feature.read, features, columns))).T
