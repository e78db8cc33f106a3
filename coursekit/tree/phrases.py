"""분할과 예측값을 사람이 읽는 글로 적습니다."""

from collections.abc import Iterable
from math import floor, log10
from typing import Any

import numpy as np

from .features import Feature

MISSING = "결측값"


def exact(value: float) -> str:
    """숫자를 반올림하지 않고 가장 짧게 적습니다."""
    return (
        repr(float(value) + 0.0)
        .removesuffix(".0")
        .replace("e-0", "e-")
        .replace("-", "−", int(value < 0))
    )


def rounded(value: float, slack: float) -> float:
    """value와의 차이가 slack 이하인 수 가운데 자릿수가 가장 적은 것."""
    shorter = (float(f"{value:.{digits}g}") for digits in range(1, 17))
    return next((short for short in shorter if abs(short - value) <= slack), value)


def shown_threshold(split: Any) -> float:
    """기준값. 긴 소수는 줄이되, 양옆의 학습용 값 사이 간격의 1%보다 많이 움직이지 않습니다."""
    value = float(split["threshold"])
    if value == float(f"{value:.9g}"):
        return value
    return rounded(value, min((float(split["above"]) - value) / 50, abs(value) * 1e-6, 1e-3))


def listing(names: Iterable[Any], most: int | None = None) -> str:
    """이름을 쉼표로 잇습니다. most개를 넘으면 나머지는 개수만 적습니다."""
    texts = [str(name) for name in names]
    if most is None or len(texts) <= most:
        return ", ".join(texts)
    return f"{', '.join(texts[:most])} 외 {len(texts) - most}개"


def condition(split: Any, feature: Feature, most: int | None = None, threshold: str = "") -> str:
    """왼쪽으로 가는 조건. 범주는 most개까지 적고, threshold를 주면 기준값 자리에 적습니다."""
    with_missing = split["saw_missing"] and split["missing_left"]
    if feature.levels is not None:
        names = [MISSING] * bool(with_missing) + [feature.levels[c] for c in split["levels"]]
        if len(names) == 1:
            return f"{feature.name} = {names[0]}"
        return f"{feature.name} ∈ {{{listing(names, most)}}}"
    if split["threshold"] == np.inf:
        return f"{feature.name} ≠ {MISSING}"
    threshold = threshold or exact(shown_threshold(split))
    return f"{feature.name} ≤ {threshold}" + f" 또는 {MISSING}" * bool(with_missing)


def amount(value: float, spread: float) -> str:
    """예측값. 유효 숫자 세 자리 이상을 적고, 폭이 spread인 값들이 서로 구별될 만큼 더 적습니다."""
    if abs(value) <= spread * 1e-12:
        return "0"
    decimals = max(0, 2 - floor(log10(abs(value))), 3 - floor(log10(spread or abs(value))))
    short = round(float(value), decimals)
    return f"{short:,}".removesuffix(".0").replace("-", "−") if abs(short) >= 1 else exact(short)


def percent(share: float) -> str:
    """비율. 하나라도 다른 것이 섞였으면 100%라고 적지 않습니다."""
    return f"{share if share == 1 else min(share, 0.99):.0%}"
