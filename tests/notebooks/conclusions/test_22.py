"""Lesson 22's verdicts hold for other seeds, and when whole days are held out."""

import numpy as np
import pandas as pd
import pytest

from helpers import mae
from tools.rerun import rerun

FASTER = {"alpha=0)": 'alpha=0, solver="highs-ipm")'}
BY_ROW = "train_test_split(x_rest, y_rest, test_size=0.5, random_state=1)"
BY_DAY = f"""{BY_ROW}
part = np.random.default_rng(0).integers(4, size=367)[bikes["일시"].dt.day_of_year]
x_train, x_valid, x_test = x[part < 2], x[part == 2], x[part == 3]
y_train, y_valid, y_test = y[part < 2], y[part == 2], y[part == 3]
"""
VARIANTS = {
    f"seed {n}": {"random_state=1": f"random_state={n}", "default_rng(1)": f"default_rng({n})"}
    for n in (2, 3)
} | {"by day": {BY_ROW: BY_DAY}}


@pytest.fixture(scope="module", params=VARIANTS)
def names(request):
    return rerun("22", FASTER | VARIANTS[request.param], until="for columns in")


def cost(names, plan):
    return names["mean_cost"](names["y_test"], plan, under=300, over=100)


def test_leaf_quantiles_cost_least_though_the_mean_has_the_least_mae(names):
    plans, actual = names["plans"], names["y_test"]
    assert min(plans, key=lambda name: cost(names, plans[name])) == "리프 노드의 분위수"
    assert min(plans, key=lambda name: mae(actual, plans[name])) == "트리의 평균"
    for name, plan in plans.items():
        aim = 0.48 if name == "트리의 평균" else 0.25
        assert (actual > plan).mean() == pytest.approx(aim, abs=0.07), name


def test_quantile_regression_costs_less_than_the_baseline_and_more_than_the_leaves(names):
    plans = names["leaf_plan"], names["linear_plan"], names["plans"]["기준 모델"]
    costs = [cost(names, plan) for plan in plans]
    assert costs == sorted(costs)
    assert (names["y_test"] > names["linear_plan"]).mean() == pytest.approx(0.25, abs=0.07)


def test_a_slope_for_each_slot_brings_quantile_regression_level(names):
    wide, x = names["wide"], names["x"]
    slopes = wide.drop(columns=x.columns[2:]).mul(x["기온"], axis=0).add_suffix("×기온")
    wider = wide.join(slopes)
    rival = names["linear"].fit(wider.loc[names["x_train"].index], names["y_train"])
    plan = rival.predict(wider.loc[names["x_test"].index]).clip(min=0)
    assert cost(names, plan) == pytest.approx(cost(names, names["leaf_plan"]), rel=0.1)


def test_recent_means_with_a_margin_for_each_slot_keep_up_too(names, two_weeks):
    times, y, slot = names["bikes"]["일시"], names["y"], names["slot"]
    past = [(times - pd.Timedelta(weeks=k)).map(y.set_axis(times)) for k in (1, 2, 3, 4)]
    for recent in pd.concat(past, axis=1).mean(axis=1), two_weeks:
        usual = recent.fillna(names["y_train"].mean())
        margins = (y - usual)[names["x_train"].index].groupby(slot).quantile(0.75)
        plan = (usual + slot.map(margins))[names["x_test"].index]
        assert cost(names, plan) < 1.15 * cost(names, names["leaf_plan"])


def test_quantiles_of_few_errors_cover_less_than_they_promise(names):
    errors = names["errors"].to_numpy()
    covered = {}
    for rows in 20, 300:
        samples = np.random.default_rng(0).choice(errors, (200, rows))
        low, high = np.quantile(samples, [0.1, 0.9], axis=1, keepdims=True)
        covered[rows] = np.mean((low <= errors) & (errors <= high))
    assert covered[20] < 0.76
    assert covered[300] == pytest.approx(0.8, abs=0.02)


def test_coverage_holds_overall_but_not_by_hour_in_rain_or_later(names):
    same, hourly = names["coverage"]["같은 폭"], names["coverage"]["시각별 폭"]
    assert names["inside"].mean() == pytest.approx(0.8, abs=0.04)
    assert same[4] == 1
    assert max(same[8], same[17]) < 0.75
    assert (hourly - 0.8).abs().mean() < 0.6 * (same - 0.8).abs().mean()
    assert names["inside_hourly"][names["wet"]].mean() < 0.75
    assert names["still_inside"].mean() < 0.45
    assert (names["later_errors"] > names["held_errors"].quantile(0.9)).mean() > 0.5


def test_a_log_target_predicts_lower_for_about_the_same_rmsle(names):
    plain, restored = names["predicted"], names["restored"]
    assert np.mean(plain - restored) > 5
    scores = [names["rmsle"](names["y_test"], guess) for guess in (plain, restored)]
    assert scores[0] == pytest.approx(scores[1], abs=0.05)


def test_adjusting_takes_back_what_random_columns_add(names):
    score, n, p = names["score"], names["n"], names["p"]
    assert score > 0.7
    assert 1 - (1 - score) * (n - 1) / (n - p - 1) == pytest.approx(0.57, abs=0.06)
