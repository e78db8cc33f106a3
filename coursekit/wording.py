"""How numbers and lists of names are written for a reader."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from .inputs import Floats
from .language import tr


def number(value: float, sign: str = "-") -> str:
    """읽기 좋은 자릿수로 적습니다. `sign="+"`는 양수에도 부호를 붙입니다."""
    if value == 0:
        return "0"
    if abs(value) < 1:
        return f"{value:{sign}.3g}".replace("-", "−")
    text = f"{value:{sign},.{2 if abs(value) < 100 else 1 if abs(value) < 10_000 else 0}f}"
    return (text.rstrip("0").rstrip(".") if "." in text else text).replace("-", "−")


def stops(low: float, high: float, count: int) -> Floats:
    """About `count` round, evenly spaced values that cover `low` to `high`."""
    from matplotlib.ticker import MaxNLocator

    return np.asarray(MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(low, high), dtype=float)


def listing(names: Iterable[Any], most: int | None = None) -> str:
    """Names with commas between them. Those past `most` are only counted."""
    texts = [str(name) for name in names]
    if most is None or len(texts) <= most:
        return ", ".join(texts)
    return tr("{names} 외 {more}개", names=", ".join(texts[:most]), more=len(texts) - most)


def with_unit(name: str, unit: str) -> str:
    return tr("{name}({unit})", name=name, unit=unit) if unit else name
