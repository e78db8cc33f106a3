"""Find the columns from which the target follows exactly."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from ..inputs import Floats
from ..language import tr
from .measures import Values, is_number

OPERATIONS = {"+": np.add, "−": np.subtract, "×": np.multiply, "÷": np.divide}


def cut_from(labels: Values, values: Values) -> bool:
    """Whether the labels are the values cut into ranges, as grades are of scores."""
    if not is_number(values) or labels.nunique() > len(labels) / 10:
        return False
    ranges = values.groupby(labels).agg(["min", "max"]).dropna().sort_values("min").to_numpy()
    return bool(len(ranges) > 1 and (ranges[1:, 0] > ranges[:-1, 1]).all())


def renamings(x: pd.DataFrame, y: Values) -> Iterator[tuple[list[str], str]]:
    """Columns that are the classes under other names."""
    classes = y.factorize()[0]
    for name in x.columns:
        if (x[name].factorize(use_na_sentinel=False)[0] == classes).all():
            yield [name], tr("종속변수의 이름만 바꾼 열입니다")


def formulas(x: pd.DataFrame, y: Values) -> Iterator[tuple[list[str], str]]:
    """Columns from which the target is computed: a pair by + − × ÷, or any weighted sum."""
    x, rows = x.select_dtypes("number"), np.flatnonzero(y)[:100]  # zeros match any product
    values, wanted = x.to_numpy()[rows], y.to_numpy()[rows, None]
    paired, slack = set(), _rounding(wanted)
    for i, first in enumerate(x.columns if len(np.unique(wanted)) >= 5 else []):
        alone = np.isclose(values[:, [i]], wanted, rtol=1e-9, atol=slack).mean() >= 0.95
        for sign, operation in {} if alone else OPERATIONS.items():
            with np.errstate(all="ignore"):
                result = operation(values[:, [i]], values)
            hits = np.isclose(result, wanted, rtol=1e-9, atol=slack).sum(axis=0)
            for second in x.columns[(hits >= 10) & (hits >= 0.95 * np.isfinite(result).sum(0))]:
                paired |= {first, second}
                yield (
                    [first, second],
                    tr(
                        "'{first}' {sign} '{second}' = 종속변수",
                        first=first,
                        sign=sign,
                        second=second,
                    ),
                )
        if alone:
            paired.add(first)
            yield [first], tr("종속변수와 값이 같습니다")
    x = x.drop(columns=list(paired)).fillna(0)  # a blank part of a total is usually none
    x = x.loc[:, x.std() > 0]
    if 0 < 2 * x.shape[1] < len(x) and y.std() > 0:
        scaled, goal = ((x - x.mean()) / x.std()).to_numpy(), (y - y.mean()) / y.std()
        weights = np.linalg.lstsq(scaled, goal, rcond=1e-9)[0]
        if np.std(goal - scaled @ weights) < 1e-6:
            yield (
                list(x.columns[abs(weights) > 1e-5]),
                tr("곱하고 더하면 종속변수가 정확히 나옵니다"),
            )


def _rounding(values: Floats) -> float:
    """Half of the last digit that is written, unless that is much of the values' spread."""
    digits = next((d for d in range(7) if (values.round(d) == values).all()), 9)
    return min(0.51 * 10.0**-digits, 0.05 * float(values.std()) if len(values) else 0)
