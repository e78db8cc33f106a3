"""Splits and predictions in words."""

from math import floor, log10
from typing import Any

import numpy as np

from ..language import tr, tr_in
from ..wording import listing
from .features import Feature


def missing_word() -> str:
    """What stands in a condition for a value that is not there."""
    return tr_in("as a value", "결측값")


def exact(value: float) -> str:
    """The shortest text that gives the number back."""
    text = repr(abs(float(value))).removesuffix(".0").replace("e-0", "e-")
    return f"−{text}" if value < 0 else text


def rounded(value: float, slack: float) -> float:
    """The number with the fewest digits within `slack` of `value`."""
    shorter = (float(f"{value:.{digits}g}") for digits in range(1, 17))
    return next((short for short in shorter if abs(short - value) <= slack), value)


def shown_threshold(split: Any) -> float:
    """A long threshold is shortened, by at most 1% of the gap between the training values."""
    value = float(split["threshold"])
    if value == float(f"{value:.9g}"):
        return value
    return rounded(value, min((float(split["above"]) - value) / 50, abs(value) * 1e-6, 1e-3))


def condition(split: Any, feature: Feature, most: int | None = None) -> str:
    """The condition for going left, with at most `most` categories named."""
    with_missing = split["saw_missing"] and split["missing_left"]
    if feature.levels is not None:
        names = [missing_word()] * bool(with_missing) + [feature.levels[c] for c in split["levels"]]
        if len(names) == 1:
            return f"{feature.name} = {names[0]}"
        return f"{feature.name} ∈ {{{listing(names, most)}}}"
    if split["threshold"] == np.inf:
        return f"{feature.name} ≠ {missing_word()}"
    test = f"{feature.name} ≤ {exact(shown_threshold(split))}"
    return tr("{test} 또는 결측값", test=test) if with_missing else test


def amount(value: float, spread: float) -> str:
    """A prediction: three digits or more, and enough to tell values `spread` apart."""
    if abs(value) <= spread * 1e-12:
        return "0"
    decimals = max(0, 2 - floor(log10(abs(value))), 3 - floor(log10(spread or abs(value))))
    short = round(float(value), decimals)
    return f"{short:,}".removesuffix(".0").replace("-", "−") if abs(short) >= 1 else exact(short)


def percent(share: float) -> str:
    """A share, which reads 100% only if it is."""
    return f"{share if share == 1 else min(share, 0.99):.0%}"
