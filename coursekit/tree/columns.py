"""독립변수와 종속변수를 분할 찾기가 쓰는 실수 배열로 바꿉니다."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..inputs import Floats, column, encode, numbers, place

TARGET = "종속변수(y)"
MAX_CLASSES = 200
MAX_TARGET = 1e100  # sums of squares stay far from overflow
NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


@dataclass(frozen=True)
class Feature:
    """독립변수 하나. levels는 범주의 목록이고, 숫자 열이면 None입니다."""

    name: str
    levels: tuple[Any, ...] | None = None

    @classmethod
    def learn(cls, name: str, values: "pd.Series[Any]") -> "Feature":
        """글자가 들어 있거나 category형인 열은 범주로, 나머지는 숫자로 봅니다."""
        if isinstance(values.dtype, pd.CategoricalDtype):
            return cls(name, tuple(values.cat.remove_unused_categories().cat.categories))
        if _is_numeric(values):
            return cls(name)
        for kind in set(map(type, values.dropna().to_numpy(object))):
            if not issubclass(kind, str | int | float | np.number | np.bool_):
                raise TypeError(
                    f"'{name}' 열: {kind.__name__} 값으로는 나눌 수 없습니다. 숫자나 글자로 "
                    "바꾸세요. 날짜라면 .dt.month처럼 필요한 부분을 꺼내면 됩니다.\n"
                    "(argument must be a string or a number)"  # scikit-learn's checks look for it
                )
        return cls(name, tuple(sorted(values.dropna().unique(), key=str)))

    def read(self, values: "pd.Series[Any]") -> Floats:
        """숫자는 그대로, 범주는 번호로 바꿉니다. 결측값은 NaN, 처음 보는 범주는 −1입니다."""
        if self.levels is None:
            if not _is_numeric(values) and not _is_numeric(values := values.astype(object)):
                raise ValueError(
                    f"'{self.name}' 열: 학습할 때는 숫자였는데 숫자가 아닌 값이 있습니다."
                )
            floats: Floats = values.to_numpy(float, na_value=np.nan)
            require_finite(floats, self.name)
            return floats
        missing = values.isna().to_numpy()
        was_text = all(isinstance(level, str) for level in self.levels)
        if self.levels and was_text and _is_numeric(values) and not missing.all():
            raise ValueError(f"'{self.name}' 열: 학습할 때는 글자였는데 지금은 숫자입니다.")
        codes = pd.Index(self.levels, dtype=object).get_indexer(pd.Index(values, dtype=object))
        return np.where(missing, np.nan, codes)


def require_finite(values: Floats, name: str) -> None:
    """결측값은 받지만 무한대는 받지 않습니다."""
    infinite = np.isinf(values)
    if infinite.any():
        raise ValueError(f"'{name}' 열: {place(infinite.argmax())}이 무한대(inf)입니다.")


def read_target(y: ArrayLike, criterion: str, rows: int) -> tuple[Floats, NDArray[Any] | None]:
    """종속변수를 (k, 행 수) 배열로 바꿉니다. 분류이면 클래스의 목록도 함께 반환합니다."""
    values = column(y, TARGET)
    if len(values) != rows:
        raise ValueError(f"길이가 다릅니다. 독립변수는 {rows}행, {TARGET}는 {len(values)}개입니다.")
    if criterion == "squared_error":
        floats = numbers(values, TARGET)
        if np.abs(floats).max() > MAX_TARGET:
            raise ValueError(f"{TARGET}: 절댓값이 {MAX_TARGET:g}보다 큽니다. 단위를 바꾸세요.")
        return floats[None], None
    codes = encode(values, TARGET)
    if codes.max() >= MAX_CLASSES:
        raise ValueError(
            f"{TARGET}: 클래스가 {codes.max() + 1:,}개입니다({MAX_CLASSES}개까지). "
            "수량을 예측하려면 회귀(TreeRegressor, criterion='squared_error')를 쓰세요."
        )
    found = np.empty(codes.max() + 1, values.dtype)
    found[codes] = values
    try:
        order = found.argsort()
    except TypeError:
        raise ValueError(f"{TARGET}: 클래스에 숫자와 글자가 섞여 있습니다.") from None
    return (codes == order[:, None]).astype(float), found[order]


def _is_numeric(values: "pd.Series[Any]") -> bool:
    kind = values.dtype.kind
    return (
        kind in "fiub" or pd.api.types.infer_dtype(values) in NUMERIC or bool(values.isna().all())
    )
