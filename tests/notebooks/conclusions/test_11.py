"""Lesson 11's verdicts on the hotel's rates, with other splits and other tickets."""

import pytest

from helpers import TreeRegressor, r2
from tools.rerun import rerun

SEEDS = [1, 2, 3, 4]


@pytest.mark.parametrize("seed", SEEDS)
def test_subsets_lead_in_small_trees_and_deep_ones_only_match_the_table_of_means(seed):
    names = rerun("11", {"random_state=1": f"random_state={seed}"}, until="looked_up =")
    scores, y_valid = names["scores"], names["y_valid"]
    assert set(scores.loc[:5].idxmax(axis=1)) == {"범주 그대로"}
    spread = scores.max(axis=1) - scores.min(axis=1)
    assert spread[1] > 0.25 and spread[10] < 0.025
    codes_ahead = scores["정수 코드"] > scores["가변수화"]
    assert codes_ahead[5] and not codes_ahead[1]
    table = r2(y_valid, names["looked_up"])
    assert scores.loc[10].max() == pytest.approx(table, abs=0.005)
    small = TreeRegressor(max_depth=5).fit(names["x_train"], names["y_train"])
    assert len(set(small.predict(names["x_train"]))) <= 32 < len(names["means"]) / 8
    assert scores.loc[5, "범주 그대로"] > table - 0.025
    assert names["linear"].score(names["dummies_valid"], y_valid) < table


@pytest.mark.parametrize("seed", SEEDS)
def test_meaningless_tickets_gain_only_on_the_training_rows(seed):
    changes = {"random_state=1": f"random_state={seed}", "_rng(1)": f"_rng({seed})"}
    names = rerun("11", changes, until="tickets =", skip=("results =", "looked_up ="))
    assert names["tree"].score(names["x_train"], names["y_train"]) > 0.03
    assert names["tree"].score(names["x_valid"], names["y_valid"]) < -0.02
