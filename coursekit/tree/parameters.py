"""하이퍼파라미터를 확인합니다. 뜻과 범위는 scikit-learn과 같습니다."""

from math import ceil, inf
from numbers import Integral, Real
from typing import Any

from .growth import Limits


def read_limits(model: Any, rows: int) -> Limits:
    """모델의 하이퍼파라미터를 확인하고, 비율로 준 것은 행 수로 바꿉니다."""
    if model.criterion not in model._criteria:
        raise _bad("criterion", " 또는 ".join(map(repr, model._criteria)), model.criterion)
    read_alpha(model.ccp_alpha)
    leaf = _rows("min_samples_leaf", model.min_samples_leaf, 1, rows)
    split = _rows("min_samples_split", model.min_samples_split, 2, rows)
    leaves = read_cap("max_leaf_nodes", model.max_leaf_nodes, 2)
    depth = min(read_cap("max_depth", model.max_depth, 1), leaves - 1)
    return Limits(depth, max(split, 2 * leaf), leaf, leaves)


def read_cap(name: str, value: Any, least: int) -> float:
    """정수이거나, 제한이 없다는 뜻의 None(∞)입니다."""
    if value is None:
        return inf
    if not _is_count(value, least):
        raise _bad(name, f"{least} 이상의 정수 또는 None", value)
    return int(value)


def read_alpha(value: Any) -> float:
    """가지치기의 세기는 0 이상입니다."""
    if not isinstance(value, Real) or not 0 <= float(value) < inf:
        raise _bad("ccp_alpha", "0 이상의 수", value)
    return float(value)


def _rows(name: str, value: Any, least: int, rows: int) -> int:
    if _is_count(value, least):
        return int(value)
    is_share = isinstance(value, Real) and not isinstance(value, Integral)
    if is_share and (0 < value < 1 or (value == 1 and least == 2)):
        return int(ceil(value * rows))
    raise _bad(name, f"{least} 이상의 정수 또는 0과 1 사이의 비율", value)


def _is_count(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def _bad(name: str, wanted: str, value: Any) -> ValueError:
    return ValueError(f"{name}: {value!r}은(는) 쓸 수 없습니다. 쓸 수 있는 값: {wanted}")
