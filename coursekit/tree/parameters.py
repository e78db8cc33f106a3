"""Check the hyperparameters. Their meanings and ranges are scikit-learn's."""

from math import ceil, inf
from numbers import Integral, Real
from typing import Any

from ..inputs import Floats
from ..language import tr
from .growth import Limits


def read_limits(model: Any, weights: Floats) -> Limits:
    """The model's limits, with shares turned into rows or weight."""
    read_amount("ccp_alpha", model.ccp_alpha)
    leaf = _rows("min_samples_leaf", model.min_samples_leaf, 1, len(weights))
    split = _rows("min_samples_split", model.min_samples_split, 2, len(weights))
    share = read_amount("min_weight_fraction_leaf", model.min_weight_fraction_leaf, 0.5)
    leaves = read_cap("max_leaf_nodes", model.max_leaf_nodes, 2)
    depth = min(read_cap("max_depth", model.max_depth, 1), leaves - 1)
    return Limits(depth, max(split, 2 * leaf), leaf, share * weights.sum(), leaves)


def read_cap(name: str, value: Any, least: int) -> float:
    """A whole number, or ∞ for None."""
    if value is not None and not _is_count(value, least):
        raise refusal(name, tr("{least} 이상의 정수 또는 None", least=least), value)
    return inf if value is None else int(value)


def read_amount(name: str, value: Any, most: float = inf) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) <= most or value == inf:
        raise refusal(
            name,
            tr("0 이상의 수") if most == inf else tr("0 이상 {most} 이하의 수", most=most),
            value,
        )
    return float(value)


def _rows(name: str, value: Any, least: int, rows: int) -> int:
    if _is_count(value, least):
        return int(value)
    is_share = isinstance(value, Real) and not isinstance(value, Integral)
    if is_share and (0 < value < 1 or (value == 1 and least == 2)):
        return int(ceil(value * rows))
    raise refusal(name, tr("{least} 이상의 정수 또는 0과 1 사이의 비율", least=least), value)


def _is_count(value: Any, least: int) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= least


def refusal(name: str, wanted: str, value: Any) -> ValueError:
    return ValueError(
        tr(
            "{name}: {value!r}은(는) 쓸 수 없습니다. 쓸 수 있는 값: {wanted}",
            name=name,
            value=value,
            wanted=wanted,
        )
    )
