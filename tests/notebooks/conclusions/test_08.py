"""Lesson 08's verdicts hold for other seeds, and when gaps are filled instead of dropped."""

from functools import cache

import numpy as np
import pytest

from helpers import compare, mae, rmse
from tools.rerun import rerun

KEEP_SCORES = {
    "for columns in": "tried = []\nfor columns in",
    'print(f"RMSE {-scores.mean()': 'tried.append(-scores); print(f"RMSE {-scores.mean()',
}
VARIANTS = {
    "seed 2": {"random_state=1": "random_state=2"},
    "seed 16": {"random_state=1": "random_state=16"},
    "gaps filled from the hour before": {"bikes.dropna()": "bikes.ffill().dropna()"},
}


@cache
def run(variant):
    return rerun("08", KEEP_SCORES | VARIANTS[variant], until="dates = ")


@pytest.fixture(params=VARIANTS)
def names(request):
    return run(request.param)


def gap(names, metric, groups, **options):
    return compare(names["y_test"], names["linear"], names["four_weeks"], metric, groups, **options)


def test_hour_by_workday_wins_every_fold_and_unshuffled_folds_are_harder(names):
    number, hour, paired = names["tried"]
    assert np.all((paired < hour) & (hour < number))
    assert -names["in_order"].mean() > paired.mean() + 5
    assert names["in_order"].argmin() == 0


def test_only_the_four_week_mean_comes_near_the_linear_model(names):
    scores = {name: rmse(names["y_test"], each) for name, each in names["predictions"].items()}
    for weaker in ("평균", "시각×근무일 평균", "지난주 같은 시각"):
        assert scores[weaker] > 10 + max(scores["선형 회귀"], scores["최근 4주 평균"])


def test_negative_predictions_fall_mostly_before_dawn(names):
    hours = names["test"]["시각"][names["raw"] < 0]
    assert (hours <= 6).mean() > 0.8


def test_the_linear_model_trails_most_where_its_error_is_smallest(names):
    def errors(first, last):
        rows = names["test"]["시각"].between(first, last)
        return [rmse(names["y_test"][rows], names[each][rows]) for each in ("linear", "four_weeks")]

    (dawn, dawn_rival), (evening, evening_rival) = errors(0, 5), errors(17, 19)
    assert 1.5 * dawn_rival < dawn < evening / 2
    assert dawn - dawn_rival > evening - evening_rival


@pytest.mark.parametrize("period", ["D", "W"])
def test_rmse_is_undecided_and_mae_favours_the_four_week_mean(names, period):
    groups = names["test"]["일시"].dt.to_period(period).astype(str)
    squared = gap(names, rmse, groups, random_state=5)
    assert squared.low < 0 < squared.high
    assert gap(names, mae, groups, random_state=5).low > 0


def test_the_interval_widens_from_hours_to_days_to_weeks(names):
    weeks = names["test"]["일시"].dt.to_period("W").astype(str)
    gaps = [gap(names, rmse, groups) for groups in (None, names["dates"], weeks)]
    by_hour, by_day, by_week = (each.high - each.low for each in gaps)
    assert by_hour < 0.8 * by_day
    assert by_day < by_week


def test_the_two_week_mean_is_ahead_of_the_four_week_mean_and_the_linear_model(names, two_weeks):
    y_test = names["y_test"]
    rival = two_weeks[y_test.index].fillna(names["four_weeks"])  # new year
    for metric in (mae, rmse):
        others = [metric(y_test, names[each]) for each in ("linear", "four_weeks")]
        assert metric(y_test, rival) < min(others)


def test_the_winner_on_rmse_changes_with_the_split_as_the_lesson_says():
    one, other = run("seed 2"), run("seed 16")
    assert gap(one, rmse, one["dates"]).difference < 0 < gap(other, rmse, other["dates"]).difference
