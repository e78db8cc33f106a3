"""어떤 표에나 쓸 수 있는 전처리와, 분류의 지표."""

from __future__ import annotations

import warnings
from typing import Any

import pandas as pd
from numpy.typing import ArrayLike
from sklearn.compose import make_column_selector, make_column_transformer
from sklearn.impute import SimpleImputer
from sklearn.metrics import balanced_accuracy_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

from coursekit.inputs import column, encode
from coursekit.language import tr


def with_preprocessing(model: Any) -> Any:
    """모델 앞에 전처리를 이어 붙인 파이프라인을 반환합니다.

    숫자 열은 빈칸에 중앙값을 채우고 크기를 맞춥니다. 글자 열은 가변수화하되,
    범주가 30가지를 넘으면 드문 것들을 하나로 묶습니다. 모두 `fit`에 넘긴 행에서만 배웁니다.
    """
    fill = SimpleImputer(strategy="median", keep_empty_features=True)
    dummies = OneHotEncoder(max_categories=30, handle_unknown="infrequent_if_exist")
    prepare = make_column_transformer(
        (make_pipeline(fill, StandardScaler()), make_column_selector(dtype_include="number")),
        (dummies, make_column_selector(dtype_exclude="number")),
        sparse_threshold=0,
    )
    return make_pipeline(prepare, model)


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """실제값에 있는 클래스마다 재현율을 구해 평균합니다. 계산은 scikit-learn이 합니다."""
    actual, predicted = (
        column(y_true, tr("실제값(y_true)")),
        column(y_pred, tr("예측값({name})", name="y_pred")),
    )
    if len(actual) != len(predicted):
        raise ValueError(
            tr(
                "길이가 다릅니다. 실제값(y_true)은 {actual}개, 예측값(y_pred)은 "
                "{predicted}개입니다.",
                actual=len(actual),
                predicted=len(predicted),
            )
        )
    codes = encode(actual, tr("실제값(y_true)"))  # scikit-learn is slow to sort text
    guesses = pd.Index(pd.unique(actual)).get_indexer(pd.Index(predicted))
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # a fold may lack a class
        return float(balanced_accuracy_score(codes, guesses))
