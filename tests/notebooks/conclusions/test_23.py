"""Lesson 23's verdicts hold for other seeds. Fewer shops and trees keep the runs short."""

import numpy as np
import pytest
from sklearn.base import clone

from helpers import rmse
from tools.rerun import rerun

LUNCH = ("shops", "decompose", "x_seen")  # the cells on made-up data
FROM_LUNCH = """
from sklearn.ensemble import GradientBoostingRegressor, RandomForestRegressor
rng = np.random.default_rng(2)
"""


@pytest.mark.parametrize("seed", [1, 2])
def test_bagging_cuts_variance_and_boosting_cuts_bias_until_it_overfits(seed):
    changes = {
        "default_rng(3)": f"default_rng({seed})",
        "range(50)": "range(15)",
        "n_trees=20": "n_trees=8",
        "n_estimators=2000": "n_estimators=1000",
    }
    names = rerun("23", changes, until="new_curve =", skip=("RandomForestRegressor",))
    bias, variance = names["parts"].loc["편향²"], names["parts"].loc["분산"]
    assert bias["깊이 1"] > 5 * max(bias["제한 없음"], bias["배깅"])
    assert variance["제한 없음"] > 1.4 * max(variance["깊이 1"], variance["배깅"])
    assert names["parts"].loc["합"].drop("배깅").idxmin() == "깊이 3"

    boosted = [names["boosting"](x, y, names["grid"], 50) for x, y in names["shops"][:5]]
    assert names["decompose"](boosted)["편향²"] < bias["깊이 1"] / 2
    assert names["new_curve"][-1] > min(names["new_curve"]) + 0.2
    assert names["seen_curve"][-1] == min(names["seen_curve"])


@pytest.fixture(scope="module")
def bikes():
    changes = {
        "use_theme\n": f"use_theme\n{FROM_LUNCH}",
        "random_state=1": "random_state=2",
        "n_estimators=40": "n_estimators=20",
        "RandomForestRegressor(n_estimators=20, random": "RandomForestRegressor(8, random",
    }
    return rerun("23", changes, until="importances =", skip=LUNCH)


def test_ensembles_beat_the_tuned_tree_and_a_crafted_line_keeps_up(bikes):
    scores = bikes["scores"]
    order = [scores[name] for name in ("랜덤 포레스트", "튜닝한 트리", "선형 회귀")]
    assert order == sorted(order)
    assert scores["랜덤 포레스트"] < scores["4주 평균"] - 3
    assert min(scores, key=scores.get) == "부스팅"
    assert scores["손본 선형 회귀"] < scores["튜닝한 트리"]
    assert scores["손본 선형 회귀"] == pytest.approx(scores["랜덤 포레스트"], abs=3)

    days = bikes["dates"][bikes["is_test"]]
    for rival in bikes["tree_pred"], bikes["line_pred"]:
        assert bikes["compare"](bikes["y_test"], bikes["boost_pred"], rival, rmse, days).high < 0


def test_the_two_week_mean_is_level_with_the_tree_and_behind_the_ensembles(bikes, two_weeks):
    scores, actual = bikes["scores"], bikes["y_train"]
    score = rmse(actual, two_weeks[actual.index])
    assert max(scores["랜덤 포레스트"], scores["부스팅"]) < score < scores["4주 평균"]
    assert score == pytest.approx(scores["튜닝한 트리"], rel=0.1)


def test_boosting_at_the_default_depth_is_only_level_with_the_tuned_tree(bikes):
    x, y, days = bikes["x_train"], bikes["y_train"], bikes["dates"][bikes["is_train"]]
    shallow = clone(bikes["booster"]).set_params(max_depth=3)
    guess = bikes["cross_val_predict"](shallow, x, y, cv=bikes["folds"], groups=days)
    assert rmse(y, guess.clip(min=0)) == pytest.approx(bikes["scores"]["튜닝한 트리"], abs=2.5)


def test_another_draw_of_days_leaves_boosting_and_the_crafted_line_undecided():
    changes = {"use_theme\n": f"use_theme\n{FROM_LUNCH}", "random_state=1": "random_state=25"}
    changes |= {"[8, 12, None]": "[8]", "in models.items()": "in []"}
    names = rerun("23", changes, until="line_pred =", skip=LUNCH)
    predictions, days = (names["boost_pred"], names["line_pred"]), names["dates"][names["is_test"]]
    assert names["compare"](names["y_test"], *predictions, rmse, days).high > 0


def test_the_hand_made_forest_beats_each_of_its_trees(bikes):
    actual, members = bikes["y_rest"], bikes["members"]
    together = rmse(actual, np.mean(members, axis=0))
    assert together < min(rmse(actual, member) for member in members)
    assert together == pytest.approx(rmse(actual, bikes["peer"].predict(bikes["x_rest"])), rel=0.15)


def test_more_rows_help_only_the_deep_tree(bikes):
    shallow, deep = (curve["검증용"] for curve in bikes["learning"].values())
    assert abs(shallow.iloc[1] - shallow.iloc[-1]) < 2
    assert deep.iloc[1] - deep.iloc[-1] > 4


def test_only_shuffling_tells_the_random_column_from_the_workday(bikes):
    gain, shuffling = (column for _, column in bikes["importances"].items())
    assert gain["난수"] > gain["근무일"] / 4
    assert abs(shuffling["난수"]) <= 1
    assert shuffling["근무일"] > 20


def test_boosting_loses_its_lead_on_the_end_of_the_year(bikes):
    table, x, y = bikes["bikes"], bikes["x"], bikes["y"]
    later = table["일시"] >= "2011-10-20"
    boosted = clone(bikes["booster"]).fit(x[~later], y[~later]).predict(x[later]).clip(min=0)
    gap = bikes["compare"](y[later], boosted, table["4주 평균"][later], rmse, bikes["dates"][later])
    assert gap.high > 0 and gap.difference > -2
