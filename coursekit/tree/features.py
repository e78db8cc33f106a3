"""Turn the features and the target into the arrays of floats that the search works on."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..inputs import Floats, column, encode, numbers, place
from ..language import later, tr
from .impurity import RSS, Target

TARGET = later("종속변수(y)")
MAX_TREE_CLASSES = 200
MAX_TARGET = 1e100  # sums of squares stay far from overflow
NUMERIC = {"integer", "floating", "mixed-integer-float", "decimal", "boolean", "empty"}


class Feature(NamedTuple):
    """One column. `levels` lists its categories, and is None for numbers."""

    name: str
    levels: tuple[Any, ...] | None = None

    @classmethod
    def learn(cls, name: str, values: "pd.Series[Any]") -> "Feature":
        """A column of dtype category, or with any text in it, holds categories."""
        if isinstance(values.dtype, pd.CategoricalDtype):
            return cls(name, tuple(values.cat.remove_unused_categories().cat.categories))
        if _is_numeric(values):
            return cls(name)
        for kind in set(map(type, values.dropna().to_numpy(object))):
            if not issubclass(kind, str | int | float | np.number | np.bool_):
                raise TypeError(
                    tr(
                        "'{name}' 열: {kind} 값으로는 나눌 수 없습니다. 숫자나 글자로 바꾸세요. "
                        "날짜라면 .dt.month처럼 필요한 부분을 꺼내면 됩니다.\n(argument must be a "
                        "string or a number)",
                        name=name,
                        kind=kind.__name__,
                    )  # scikit-learn's checks look for it
                )
        return cls(name, tuple(sorted(values.dropna().unique(), key=str)))

    def read(self, values: "pd.Series[Any]") -> Floats:
        """Numbers as they are and categories as codes. Missing is NaN, an unseen category −1."""
        if self.levels is None:
            if _is_numeric(values) or _is_numeric(values := values.astype(object)):
                return np.asarray(values.to_numpy(float, na_value=np.nan))
            raise ValueError(
                tr("'{name}' 열: 학습할 때는 숫자였는데 숫자가 아닌 값이 있습니다.", name=self.name)
            )
        missing = values.isna().to_numpy()
        was_text = all(isinstance(level, str) for level in self.levels)
        if self.levels and was_text and _is_numeric(values) and not missing.all():
            raise ValueError(
                tr("'{name}' 열: 학습할 때는 글자였는데 지금은 숫자입니다.", name=self.name)
            )
        codes = pd.Index(self.levels, dtype=object).get_indexer(pd.Index(values, dtype=object))
        return np.where(missing, np.nan, codes)


def is_plain(table: Any) -> bool:
    """An array of numbers needs no look at each column."""
    return isinstance(table, np.ndarray) and table.dtype.kind in "fiub"


def each_column(table: Any) -> "list[pd.Series[Any]]":
    return [values for _, values in pd.DataFrame(table, copy=False).items()]


def as_floats(table: Any, features: list[Feature]) -> Floats:
    """The table as the search reads it. Missing values are taken, but infinity is not."""
    if not is_plain(table) or any(feature.levels is not None for feature in features):
        table = np.array(list(map(Feature.read, features, each_column(table)))).T
    if np.isinf(table).any():
        row, index = np.argwhere(np.isinf(table))[0]
        raise ValueError(
            tr(
                "'{name}' 열: {place}이 무한대(inf)입니다.",
                name=features[index].name,
                place=place(row),
            )
        )
    return np.asarray(table, float)


def read_target(y: ArrayLike, criterion: str, rows: int) -> tuple[Target, NDArray[Any] | None]:
    """The unweighted target and, unless it is a quantity, its sorted classes."""
    values = column(y, tr(TARGET))
    if len(values) != rows:
        raise ValueError(
            tr(
                "길이가 다릅니다. 독립변수는 {rows}행, 종속변수(y)는 {targets}개입니다.",
                rows=rows,
                targets=len(values),
            )
        )
    if criterion == RSS:
        floats = numbers(values, tr(TARGET))
        if np.abs(floats).max() > MAX_TARGET:
            raise ValueError(
                tr("종속변수(y): 절댓값이 {most:g}보다 큽니다. 단위를 바꾸세요.", most=MAX_TARGET)
            )
        return Target(floats[None], np.ones(rows), criterion), None
    codes = encode(values, tr(TARGET))
    if codes.max() >= MAX_TREE_CLASSES:
        raise ValueError(
            tr(
                "종속변수(y): 클래스가 {classes:,}개입니다({most}개까지). "
                "수량을 예측하려면 회귀(TreeRegressor, criterion='squared_error')를 쓰세요.",
                classes=codes.max() + 1,
                most=MAX_TREE_CLASSES,
            )
        )
    found = pd.unique(values)
    try:
        order = found.argsort()
    except TypeError:
        raise ValueError(tr("종속변수(y): 클래스에 숫자와 글자가 섞여 있습니다.")) from None
    return Target((codes == order[:, None]).astype(float), np.ones(rows), criterion), found[order]


def _is_numeric(values: "pd.Series[Any]") -> bool:
    if values.dtype.kind in "fiub":
        return True
    return pd.api.types.infer_dtype(values) in NUMERIC or bool(values.isna().all())
