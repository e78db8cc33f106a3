"""Lesson 14's verdicts hold for other seeds, and when gaps are filled instead of dropped."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score

from helpers import compare, rmse
from tools.rerun import rerun

BIKES = ("explore_tree", "wrong =", "by_depth =", "by_alpha =", "candidates =", "results =")
QUICKER = {
    "range(1, 21)": "[3]",
    "[3, best_depth, 20]": "[3]",
    "[5, 9, 13]": "[13]",
    "[1, 10, 50]": "[10]",
}
VARIANTS = {
    "as written": {},
    "seed 2": {"random_state=1": "random_state=2"},
    "seed 3, gaps filled": {
        "random_state=1": "random_state=3",
        "past.mean(axis=1)": "past.mean(axis=1).fillna(y.shift(24)).bfill()",
    },
}


@cache
def run(variant):
    skip = ("explore_tree", "wrong =", "by_alpha =")
    return rerun("14", VARIANTS[variant] | QUICKER, until="forest_scores =", skip=skip)


@pytest.fixture(params=VARIANTS)
def names(request):
    return run(request.param)


@pytest.mark.parametrize("seed", range(5))
def test_the_middle_tree_is_best_unless_noise_drowns_the_shape(seed):
    names = rerun("14", {"default_rng(3)": f"default_rng({seed})"}, until="noisy_trees =")
    stump, middle, full = (rmse(names["y_new"], t.predict(names["x_new"])) for t in names["trees"])
    assert middle < min(stump, full)
    x, y = names["x_later"], names["y_later"]
    stump, middle, full = (rmse(y, tree.predict(x)) for tree in names["noisy_trees"])
    assert 35 < stump < middle < full


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_best_of_equal_candidates_looks_better_than_it_is(seed):
    changes = {"default_rng(0)": f"default_rng({seed})"}
    scores = rerun("14", changes, until="luck =", skip=BIKES)["scores"]
    assert np.mean(scores) == pytest.approx(10, abs=1)
    assert min(scores) < 8.5


def test_both_curves_are_lowest_in_the_middle_and_pruning_needs_fewer_leaves():
    names = rerun("14", VARIANTS["seed 2"], until="by_alpha =", skip=("explore_tree", "wrong ="))
    depths, alphas = -names["by_depth"]["검증용 점수"], -names["by_alpha"]["검증용 점수"]
    assert depths.min() + 5 < min(depths[3], depths[20])
    assert alphas.min() + 5 < min(alphas[0.1], alphas[500])
    assert alphas.min() == pytest.approx(depths.min(), abs=2)
    pruned = names["by_alpha"].loc[names["best_alpha"], "리프 노드 수"]
    assert pruned < names["by_depth"].loc[names["best_depth"], "리프 노드 수"] / 2


def test_no_day_is_on_both_sides_and_shuffled_rows_would_flatter_the_tree(names):
    days = names["dates"][names["x_train"].index].to_numpy()
    assert set(days).isdisjoint(names["dates"][names["x_test"].index])
    assert all(set(days[seen]).isdisjoint(days[new]) for seen, new in names["folds"])
    search, rows = names["search"], KFold(5, shuffle=True, random_state=0)
    data = names["x_train"], names["y_train"]
    by_rows = cross_val_score(search.best_estimator_, *data, cv=rows, scoring=search.scoring)
    assert by_rows.mean() > search.best_score_


def test_the_tree_beats_the_mean_and_the_line_but_not_clearly_the_four_weeks(names):
    final = names["final"]
    actual, tree, days = final["실제값"], final["트리"], names["dates"][final.index]
    assert rmse(actual, tree) < rmse(actual, final["평균"]) / 2
    assert rmse(actual, tree) < rmse(actual, final["선형 회귀"])
    gap = compare(actual, tree, final["4주 평균"], rmse, days)
    assert gap.low < 0 < gap.high


def test_the_tree_does_not_clearly_beat_the_two_week_mean_of_lesson_15(names):
    bikes, final, week = names["bikes"], names["final"], pd.Timedelta(days=7)
    when, keys, pieces = bikes["일시"], ["시각", "근무일"], []
    for sunday in pd.date_range("2011-01-09", "2011-12-31", freq="7D"):
        past = bikes[when.between(sunday - 2 * week, sunday, inclusive="left")]
        coming = bikes[when.between(sunday, sunday + week, inclusive="left")]
        pieces.append(coming[keys].join(past.groupby(keys)["대여량"].mean(), on=keys)["대여량"])
    final = final.assign(rival=pd.concat(pieces)).dropna()
    gap = compare(final["실제값"], final["트리"], final["rival"], rmse, names["dates"][final.index])
    assert gap.low < 0 < gap.high


def test_the_line_with_the_columns_of_lesson_23_beats_the_tree(names):
    final, heat = names["final"], names["x"]["기온"]
    wider = names["wide"].join(names["slots"].mul(heat, axis=0).add_suffix("×기온"))
    wider["기온²"] = heat**2
    line = LinearRegression().fit(wider[names["is_train"]], names["y_train"])
    predicted = line.predict(wider.loc[final.index]).clip(min=0)
    assert rmse(final["실제값"], predicted) < rmse(final["실제값"], final["트리"])


def test_ten_trees_beat_the_tuned_one(names):
    assert names["forest_scores"].mean() > names["search"].best_score_ + 2
