"""The capstone's verdicts hold for other seeds, another cut and another way to fill gaps."""

from functools import cache

import numpy as np
import pytest
from sklearn.compose import TransformedTargetRegressor

from helpers import compare, mae
from tools.rerun import rerun

COUNTS = 'bikes.set_index("일시")["대여량"]'
VARIANTS = {
    "as written": {"[2, 4, 8, 16, 52]": "[2, 4, 8, 16]"},  # the whole past is slow, and loses
    "absent hours had no rentals, and the test set starts later": {
        COUNTS: f'{COUNTS}.asfreq("h", fill_value=0)',
        "2011-10-20": "2011-11-01",
        "[2, 4, 8, 16, 52]": "[2, 4]",  # for speed, as is the next
        '    "트리": (tree, features),\n': "",
    },
}
SEEDS = range(1, 4)


@cache
def run(variant):
    return rerun("15", VARIANTS[variant], until="guessed =")


@pytest.fixture(params=VARIANTS)
def names(request):
    return run(request.param)


def test_the_tree_wins_validation_and_then_each_metric_has_its_own_winner(names):
    checked, validate = names["checked"], names["validation_mae"]
    line = validate(names["LinearRegression"](), names["slots"] + names["weather"])
    rivals = [line, *(mae(checked["대여량"], checked[name]) for name in ["지난주", "4주 평균"])]
    assert -names["search"].best_score_ < min(rivals)
    winners = names["scores"][["MAE", "RMSE", "MAPE"]].idxmin()
    assert winners.tolist() == ["4주 평균", "선형 회귀", "트리"]


def test_the_first_tree_falls_short_at_rush_hour_and_four_weeks_beat_one(names):
    assert names["errors"]["트리"].mean() > 20
    assert names["bias"]["트리"].idxmax() in {8, 17}
    pair = names["y_test"], names["first"]["4주 평균"], names["first"]["지난주"]
    assert all(compare(*pair, groups=names["nth_week"], random_state=s).high < 0 for s in SEEDS)


def test_2011_chooses_what_the_lesson_promises_before_opening_2012():
    names = run("as written")
    by_weeks = names["by_weeks"]
    assert names["tried"]["일시"].max().year == 2011
    assert by_weeks.idxmin().to_dict() == {"시간대 평균": 2, "선형 회귀": 4, "트리": 8}
    assert by_weeks.min().idxmin() == "선형 회귀"


def test_a_week_is_predicted_without_its_own_counts_or_later_ones():
    names = run("as written")
    both, sunday, week = names["both"], names["sundays"][20], names["week"]
    spoiled = both.assign(대여량=both["대여량"].where(both["일시"] < sunday, 9999))
    method, sundays = names["methods"]["선형 회귀"], [sunday, sunday + week]
    predicted = names["backtest"](*method, 4, spoiled, spoiled, sundays)
    moved = (predicted - names["second"]["선형 회귀"][predicted.index]).abs() > 1e-6
    assert moved.tolist() == (both["일시"][predicted.index] >= sunday + week).tolist()


@pytest.mark.parametrize("rival", ["지난주", "4주 평균", "시간대 평균"])
def test_the_line_meets_the_rule_on_2012_also_in_blocks_of_four_weeks(names, rival):
    pair = names["actual"], names["second"]["선형 회귀"], names["second"][rival]
    for groups in (names["week_number"], names["week_number"] // 4):
        assert all(compare(*pair, groups=groups, random_state=s).high < 0 for s in SEEDS)


def test_the_advice_for_now_is_clearly_better_than_todays_method(names):
    second = names["second"]
    scores = names["report"](names["actual"], second)["MAE"]
    assert scores[["지난주", "4주 평균", "시간대 평균"]].idxmin() == "시간대 평균"
    assert scores["지난주"] - scores["시간대 평균"] > scores["시간대 평균"] - scores["선형 회귀"]
    gap = compare(
        names["actual"], second["시간대 평균"], second["지난주"], mae, names["week_number"]
    )
    assert gap.high < -5


def test_the_line_wins_in_rain_and_loses_at_dawn_or_with_yesterdays_weather(names):
    mean, line = names["by_part"].loc["시간대 평균"], names["by_part"].loc["선형 회귀"]
    assert line["비·눈 올 때"] < 0.75 * mean["비·눈 올 때"]
    assert line["0~5시"] > 1.5 * mean["0~5시"]
    actual = names["actual"]
    assert mae(actual, names["guessing"]) > mae(actual, names["second"]["시간대 평균"])


def test_the_line_wins_about_three_weeks_in_four(names):
    misses = names["second"].sub(names["actual"], axis=0).abs()
    weekly = misses.groupby(names["week_number"]).mean()
    assert (weekly["선형 회귀"] < weekly["시간대 평균"]).mean() == pytest.approx(0.75, abs=0.05)


def test_a_logarithm_mends_the_dawn(names):
    line, columns = names["methods"]["선형 회귀"]
    logged = TransformedTargetRegressor(line, func=np.log1p, inverse_func=np.expm1)
    predicted = names["backtest"](logged, columns, 4, *map(names.get, ["both", "year", "sundays"]))
    dawn = names["parts"]["0~5시"]
    before = names["by_part"].loc["선형 회귀", "0~5시"]
    assert mae(names["actual"][dawn], predicted[dawn]) < 0.6 * before


@pytest.mark.parametrize("seed", [2, 3])
def test_shuffled_rows_hide_the_first_trees_failure(seed):
    later = ("by_weeks", "week_number", "by_part", "guessed")
    changes = {"random_state=1": f"random_state={seed}", "[6, 8, 10, 12, 14]": "[12]"}
    names = rerun("15", changes, until="seen = data.sample", skip=later)
    errors = names["report"](names["unseen"]["대여량"], names["shuffled"])["MAE"]
    assert errors["섞어서 학습한 트리"] < errors["트리"] - 5


def test_a_blend_of_two_rivals_halves_the_lead_and_leaves_it_undecided():
    names = run("as written")
    actual, second, weeks = names["actual"], names["second"], names["week_number"]
    blend = (second["시간대 평균"] + second["4주 평균"]) / 2
    promised, blended = (
        compare(actual, second["선형 회귀"], rival, groups=weeks)
        for rival in (second["시간대 평균"], blend)
    )
    assert blended.difference == pytest.approx(promised.difference / 2, abs=0.3)
    assert abs(blended.high) < 0.5
