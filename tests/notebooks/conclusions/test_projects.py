"""The projects' sample reports quote their evidence cells, and their verdicts survive."""

import contextlib
import io
from functools import cache

import pandas as pd
import pytest
from sklearn.metrics import balanced_accuracy_score

from classroom.problems import find_set, judge
from classroom.problems.source import body, run_cell
from helpers import compare, load, mae

WEIGHTED, LOGISTIC = "가중치를 준 트리", "가중치를 준 로지스틱 회귀"


def problem(problem_id):
    return next(p for p in find_set(problem_id[:2]).problems if p.id == problem_id)


def one_line(text):
    return " ".join(text.split())


@cache
def evidence(problem_id, seed=1):
    """The names that the report's cells set, the table that they show and the lines they print."""
    report, names = problem(problem_id), {}
    source = f"{body(report.given)}\n{body(report.picture)}"
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        table = run_cell(source.replace("random_state=1", f"random_state={seed}"), names)
    return names, table, printed.getvalue().splitlines()


def test_the_hotel_report_quotes_its_evidence():
    names, table, printed = evidence("17-9")
    errors, actual, guesses = table["MAE"], names["actual"], names["guesses"]
    gap = compare(actual, names["linear"], guesses["지금 방식"], groups=names["test"]["도착일"])
    biases = [(actual - guess).mean() for guess in guesses.values()]
    assert f"선형 회귀(a)와 지금 방식(b)의 MAE {gap}" in printed
    for quote in [
        f"지금 방식은 평균 {errors['지금 방식']}유로, 조건별 평균은 {errors['조건별 평균']}유로",
        f"트리는 {errors['트리']}유로, 선형 회귀는 {errors['선형 회귀']}유로",
        f"{-gap.difference:.1f}유로(95% 신뢰구간 {-gap.high:.1f}유로부터 {-gap.low:.1f}유로까지)",
        f"평균 {min(biases):.0f}~{max(biases):.0f}유로 낮게",
        f"{errors.idxmin()}로 바꾸되",
    ]:
        assert quote in one_line(problem("17-9").sample)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("block", ["D", "W"])
def test_the_hotel_line_beats_todays_method_and_a_finer_table(block, seed):
    names = evidence("17-9")[0]
    actual, guesses = names["actual"], names["guesses"]
    groups = names["test"]["도착일"].dt.to_period(block).astype(str)
    today, finer = (
        compare(actual, guesses["선형 회귀"], guesses[rival], mae, groups, random_state=seed)
        for rival in ["지금 방식", "조건별 평균"]
    )
    assert today.high < -5
    assert finer.high < 0


def test_the_hotels_gain_is_mostly_the_columns_and_most_guests_booked_early():
    names, table, _ = evidence("17-9")
    gains = table["MAE"]["지금 방식"] - table["MAE"]
    assert gains["조건별 평균"] > 0.7 * gains.max()
    booked = names["test"]["도착일"] - pd.to_timedelta(names["test"]["예약선행일"], unit="D")
    assert f"평가용의 {(booked < '2017-07-01').mean():.0%}" in problem("17-9").explanation


def test_the_churn_report_quotes_its_evidence():
    names, table, _ = evidence("18-9")
    calls, recall, balance = (table[column] for column in table)
    for name, called in names["plans"].items():
        assert balance[name] == round(balanced_accuracy_score(names["left"], called), 3)
    for quote in [
        f"정확도는 {1 - names['left'].mean():.1%}",
        f"평가용 {len(names['test']):,}명",
        f"지금 방식은 {balance['지금 방식']:.3f}, 트리는 {balance['트리']:.3f}",
        f"지금 방식은 {calls['지금 방식']:.0f}명에게 전화해 떠날 고객의 {recall['지금 방식']:.0%}",
        f"트리는 {calls['트리']:.0f}명에게 전화해 {recall['트리']:.0%}",
        f"{calls[WEIGHTED]:.0f}통까지 늘릴 수 있다면 {WEIGHTED}가 {recall[WEIGHTED]:.0%}",
        f"{balance.max():.3f}로 넷 중 가장 높습니다",
    ]:
        assert quote in one_line(problem("18-9").sample)


@pytest.mark.parametrize("seed", range(1, 5))
def test_both_churn_trees_beat_the_rule_and_the_weighted_one_is_best(seed):
    _, table, printed = evidence("18-9", seed)
    calls, recall, balance = (table[column] for column in table)
    assert balance["지금 방식"] < balance["트리"] < balance[WEIGHTED] == balance.max()
    assert sum("0을 포함하지 않습니다" in line for line in printed) == 2
    assert recall[WEIGHTED] == pytest.approx(recall[LOGISTIC], abs=0.08)
    assert calls["트리"] < calls[WEIGHTED] < 0.8 * calls[LOGISTIC]


def test_the_rules_that_are_said_to_pass_without_a_model_do():
    hotel, churn = problem("17-7"), problem("18-7")
    train, new = map(hotel.given_names(0).get, ["train", "new_bookings"])
    keys = ["도착월", "객실유형"]
    means = new.join(train.groupby(keys)["객실요금"].mean(), on=keys)["객실요금"]
    assert judge(hotel, means.fillna(train["객실요금"].mean())).status == "correct"
    new = churn.given_names(0)["new_customers"]
    called = (new["상담횟수"] >= 4) | (new["국제전화요금제"] == "가입")
    assert judge(churn, called).status == "correct"


def test_many_of_the_exams_mixes_were_tested_more_than_once():
    assert (load("concrete").drop_duplicates()["배합번호"].value_counts() > 1).mean() > 0.4
