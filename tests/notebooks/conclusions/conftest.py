"""What the verdicts of several lessons are held against."""

import pandas as pd
import pytest

from helpers import load


@pytest.fixture(scope="session")
def two_weeks():
    """Lesson 15's baseline for each bike row: the mean by hour and workday, renewed on Sundays."""
    bikes = load("bikes")
    week, slot = bikes["일시"].dt.to_period("W-SAT"), ["시각", "근무일"]
    pieces = []
    for now, coming in bikes.groupby(week):
        means = bikes[week.between(now - 2, now - 1)].groupby(slot)["대여량"].mean()
        pieces.append(coming[slot].join(means, on=slot)["대여량"])
    return pd.concat(pieces)
