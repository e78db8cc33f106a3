"""회귀 지표 다섯 가지. 모두 (실제값, 예측값) 순서로 받고, 두 값을 놓인 순서대로 짝짓습니다."""

from __future__ import annotations

from math import sqrt

from numpy.typing import ArrayLike

from coursekit.inputs import Floats, paired, require_nonzero, require_variation

from .impurity import rss


def absolute_errors(actual: Floats, predicted: Floats) -> Floats:
    """행마다 빗나간 거리를 구합니다."""
    return abs(actual - predicted)


def squared_errors(actual: Floats, predicted: Floats) -> Floats:
    """행마다 오차를 제곱합니다."""
    return (actual - predicted) ** 2


def relative_errors(actual: Floats, predicted: Floats) -> Floats:
    """행마다 실제값에 비해 빗나간 비율을 구합니다."""
    require_nonzero(actual)
    return abs((actual - predicted) / actual)


def mae(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """평균 절대 오차. 평균적으로 얼마나 빗나갔는지를 실제값과 같은 단위로 반환합니다."""
    actual, predicted = paired(y_true, y_pred)
    return float(absolute_errors(actual, predicted).mean())


def mse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """평균 제곱 오차. 큰 오차를 더 무겁게 세며, 단위는 실제값 단위의 제곱입니다."""
    actual, predicted = paired(y_true, y_pred)
    return float(squared_errors(actual, predicted).mean())


def rmse(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """평균 제곱근 오차. MSE에 제곱근을 씌워 실제값과 같은 단위로 되돌립니다."""
    return sqrt(mse(y_true, y_pred))


def mape(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """평균 절대 백분율 오차를 비율로 반환합니다(0.12가 12%). 실제값에 0이 있으면 거절합니다."""
    actual, predicted = paired(y_true, y_pred)
    return float(relative_errors(actual, predicted).mean())


def r2(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """결정계수. 항상 평균으로 예측할 때보다 제곱 오차가 줄어든 비율을 반환합니다."""
    actual, predicted = paired(y_true, y_pred)
    require_variation(actual)
    return 1 - float(squared_errors(actual, predicted).sum()) / rss(actual)


METRICS = {"MAE": mae, "MSE": mse, "RMSE": rmse, "MAPE": mape, "R²": r2}
