"""Turn input into flat arrays, or refuse it with the cause and the position."""

from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .language import tr, tr_in

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Flags = NDArray[np.bool_]


class UndefinedMetricError(ValueError):
    """입력은 올바르지만 이 데이터에서는 지표가 정의되지 않습니다."""


def place(index: int | np.integer[Any]) -> str:
    """A position as people count it and as Python does."""
    return tr("{ordinal}번째 값(위치 {index})", ordinal=index + 1, index=index)


def column(values: ArrayLike, name: str) -> NDArray[Any]:
    """A list, array, Series or one-column table as a flat array. An index is ignored."""
    try:
        array = np.asarray(values)
    except ValueError:
        raise ValueError(tr("{name}: 길이가 다른 목록이 안에 섞여 있습니다.", name=name)) from None
    if array.dtype.kind in "US":  # NumPy turns [1, "a"] into text throughout
        array = np.asarray(values, dtype=object)
    if type(values).__name__ == "MaskedArray":  # asarray drops the mask
        array = np.where(np.ma.asarray(values).mask, np.nan, array)
    if array.ndim == 0:
        kind = type(values).__name__
        raise ValueError(
            tr(
                "{name}: [1, 2, 3]처럼 값을 늘어놓은 목록이 필요한데 {kind}입니다.",
                name=name,
                kind=kind,
            )
        )
    if array.size == 0:
        raise ValueError(tr("{name}: 비어 있습니다. 값이 하나 이상 필요합니다.", name=name))
    if array.shape[1:] not in ((), (1,)):
        raise ValueError(
            tr("{name}: 열이 하나여야 하는데 모양이 {shape}입니다.", name=name, shape=array.shape)
        )
    return array.reshape(-1)


def numbers(values: ArrayLike, name: str) -> Floats:
    """Finite numbers in float64, so that small integer types cannot overflow."""
    array = column(values, name)
    if array.dtype.kind not in "fiub":
        _require_numbers(array, name)
    floats = array.astype(np.float64, copy=False)
    finite = np.isfinite(floats)
    if not finite.all():
        index = int(finite.argmin())
        if np.isnan(floats[index]):
            raise _missing(name, index)
        raise ValueError(tr("{name}: {place}이 무한대(inf)입니다.", name=name, place=place(index)))
    return floats


def encode(labels: ArrayLike, name: str) -> Indices:
    """The same code (0, 1, 2, …) for the same label."""
    import pandas as pd  # the metrics alone do not need it

    codes = pd.factorize(column(labels, name))[0]
    if codes.min() < 0:
        raise _missing(name, int(codes.argmin()))
    return codes


def paired(y_true: ArrayLike, y_pred: ArrayLike, name: str = "y_pred") -> tuple[Floats, Floats]:
    """Actual and predicted values, paired by position."""
    actual, predicted = (
        numbers(y_true, tr("실제값(y_true)")),
        numbers(y_pred, tr("예측값({name})", name=name)),
    )
    if len(actual) != len(predicted):
        raise ValueError(
            tr(
                "길이가 다릅니다. 실제값(y_true)은 {actual}개, 예측값({name})은 {predicted}개여서 "
                "{place}부터 짝이 없습니다.",
                actual=len(actual),
                name=name,
                predicted=len(predicted),
                place=place(min(len(actual), len(predicted))),
            )
        )
    return actual, predicted


def points(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """One feature, which must vary, paired with a target."""
    at, actual = numbers(x, "x"), numbers(y, "y")
    if len(at) != len(actual):
        raise ValueError(
            tr("길이가 다릅니다. x는 {xs}개, y는 {actual}개입니다.", xs=len(at), actual=len(actual))
        )
    if (at == at[0]).all():
        raise ValueError(tr("x의 값이 모두 같습니다. 서로 다른 값이 둘 이상 필요합니다."))
    return at, actual


def require_nonzero(actual: Floats) -> None:
    """MAPE divides by the actual values."""
    zero = actual == 0
    if zero.any():
        raise UndefinedMetricError(
            tr(
                "MAPE는 정의되지 않습니다. 실제값의 {place}이 0이라 나눌 수 없습니다.",
                place=place(zero.argmax()),
            )
        )


def require_variation(actual: Floats) -> None:
    """R² divides by the spread of the actual values."""
    if len(actual) == 1:
        raise UndefinedMetricError(tr("R²는 정의되지 않습니다. 실제값이 1개뿐입니다."))
    low, high = float(actual.min()), float(actual.max())
    if high - low <= 1e-14 * abs(high):  # 0.1 + 0.2 and 0.3 differ only by rounding
        raise UndefinedMetricError(
            tr(
                "R²는 정의되지 않습니다. 실제값이 모두 같아서({value:g}) 분모가 0입니다.",
                value=actual[0],
            )
        )


def _require_numbers(array: NDArray[Any], name: str) -> None:
    import pandas as pd

    for index, value in enumerate(array):
        if pd.isna(value) is True:
            raise _missing(name, index)
        if not isinstance(value, Real | Decimal | np.bool_) or isinstance(value, np.timedelta64):
            kind = tr_in("type", "문자열") if isinstance(value, str) else type(value).__name__
            raise ValueError(
                tr(
                    "{name}: {place}이 숫자가 아니라 {kind}입니다: {value!r}",
                    name=name,
                    place=place(index),
                    kind=kind,
                    value=value,
                )
            )


def _missing(name: str, index: int) -> ValueError:
    return ValueError(
        tr(
            "{name}: {place}이 결측값(NaN)입니다. 그 행을 채우거나 빼세요.",
            name=name,
            place=place(index),
        )
    )
