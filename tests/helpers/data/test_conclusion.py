"""What may be concluded from a study's predictions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.metrics import balanced_accuracy_score

from benchmarks import studies
from helpers import (
    TreeRegressor,
    balanced_accuracy,
    conclude,
    inspect_table,
    with_preprocessing,
)


def make(shape, rows=200, signal=0, seed=0):
    return shape(np.random.default_rng(seed), rows, signal)


def judged(table, predict, **options):
    study = inspect_table(table, "y", **options)
    y = study.y.iloc[study.split.test].to_numpy()
    predictions = {"모델": predict(y), "약함": y + 9, "셈": y + 2 * (-1) ** np.arange(len(y))}
    return conclude(study, predictions, "모델", ["약함", "셈"])


def verdict(table, model, hand_over=True, **options):
    study = inspect_table(table, "y", **options)
    train, test, *_ = study.split
    model.fit(study.x.iloc[train], study.y.iloc[train])
    mean = np.full(len(test), study.y.iloc[train].mean())
    predictions = {"모델": model.predict(study.x.iloc[test]), "평균": mean}
    text = conclude(study, predictions, "모델", ["평균"], model if hand_over else None)
    return text.partition("[근거]")[0]


@pytest.mark.parametrize(
    ("predict", "expected"),
    [
        (lambda y: y + 0.5, "기준 모델(셈)보다 낫습니다"),
        (lambda y: y + 1.5, "단, R²는 −"),
        (lambda y: y + 3, "기준 모델(셈)보다 못합니다"),
        (lambda y: y + 3.9 * (np.arange(len(y)) % 2), "증거가 없습니다"),
        (lambda y: np.full(len(y), 50), "모든 행에 같은 값"),
    ],
)
def test_the_verdict_follows_the_interval(predict, expected):
    assert expected in judged(make(studies.plain), predict)


@pytest.mark.parametrize(
    ("rows", "options", "advice"),
    [(30, {}, "행을 더 모으세요"), (200, {"group": "kind"}, "GROUP = None")],
)
def test_no_verdict_comes_with_what_to_change(rows, options, advice):
    text = judged(make(studies.plain, rows), lambda y: y + 1, **options)
    assert "판단할 수 없습니다" in text and advice in text


def test_the_verdict_names_every_column_that_it_went_without():
    unused = {f"same{i}": 1 for i in range(12)}
    text = judged(make(studies.plain).assign(**unused), lambda y: y + 3, drop="x0")
    assert all(f"'{name}'" in text.partition("[근거]")[0] for name in [*unused, "x0"])


@pytest.mark.parametrize("hand_over", [True, False])
def test_remembering_customers_is_no_win_for_new_ones(hand_over):
    text = verdict(make(studies.customers, 400), TreeRegressor(max_depth=3), hand_over)
    assert "처음 보는 'name'에서는" in text and "낫습니다" not in text


def test_it_is_a_win_once_the_learner_says_that_no_one_is_new():
    table = make(studies.customers, 400)
    assert "낫습니다" in verdict(table, TreeRegressor(max_depth=3), group=None)


def test_time_and_group_may_both_be_given():
    table, model = make(studies.returning_customers, 400), TreeRegressor(max_depth=3)
    assert "처음 보는 'name'에서는" in verdict(table, model, time="day", group="name")


def test_unrelated_walks_fail_on_later_rows():
    table, model = make(studies.undated_walks), TreeRegressor(max_depth=5)
    assert "파일의 뒤쪽 행에서는" in verdict(table, model)
    assert "낫습니다" in verdict(table, model, time=None)


def test_series_that_only_drift_together_are_a_coincidence():
    x, y = np.random.default_rng(0).normal(0.5, size=(2, 200)).cumsum(axis=1)
    table = pd.DataFrame({"day": pd.date_range("2024", periods=200), "x": x, "y": y})
    model = with_preprocessing(LinearRegression())
    assert "우연히 맞았을 수" in verdict(table, model)
    assert "낫습니다" in verdict(table.assign(y=y + 3 * x), model)


def test_balanced_accuracy_is_scikit_learns():
    actual, predicted = np.random.default_rng(0).choice(list("가가나다"), (2, 99))
    expected = balanced_accuracy_score(actual, predicted)
    assert balanced_accuracy(actual, predicted) == pytest.approx(expected)
    assert balanced_accuracy([0, 0, 1, 1], [0, 2, 1, 1]) == 0.75


def test_balanced_accuracy_refuses_unequal_lengths():
    with pytest.raises(ValueError, match="길이가 다릅니다"):
        balanced_accuracy([0, 1, 1, 0], [1])
