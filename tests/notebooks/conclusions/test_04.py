"""Lesson 04 measures the bikes' errors against random bell-shaped ones."""

import pytest

from tools.rerun import rerun


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_bell_shaped_errors_give_the_quoted_ratio_and_the_bikes_a_larger_one(seed):
    names = rerun("04", {"default_rng(0)": f"default_rng({seed})"}, until="bell_mae =")
    bell = names["bell_rmse"] / names["bell_mae"]
    assert bell == pytest.approx(1.25, abs=0.01)
    assert names["bell_rmse"] == pytest.approx(names["bike_rmse"], rel=0.01)
    assert names["bike_rmse"] / names["bike_mae"] > bell + 0.3
