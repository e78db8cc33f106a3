"""The projects' own-model problems, answered in the ways that learners really work."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.compose import make_column_transformer
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestClassifier
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from classroom.problems import find_problem, judge
from classroom.problems.source import run_cell
from helpers import TreeClassifier, TreeRegressor

HOTEL, CHURN = find_problem("17-7"), find_problem("18-7")
FEATURES = ["도착월", "예약선행일", "성인", "어린이", "식사", "예약경로", "객실유형"]


class Desk:
    """What a learner has after the set-up cell, and the usual dummies of it."""

    def __init__(self, problem, features):
        names = {}
        run_cell(problem.given_source(0), names)
        self.train, self.new, self.test = names["train"], names[problem.table], problem.held_out()
        self.y, self.y_test = self.train[problem.target], self.test[problem.target]
        self.x = pd.get_dummies(self.train[features])
        self.x_new = pd.get_dummies(self.new[features]).reindex(
            columns=self.x.columns, fill_value=0
        )
        self.good = pd.Series(problem.reference(self.train, self.new), self.new.index)

    def fit(self, model, y=None):
        return model.fit(self.x, self.y if y is None else y).predict(self.x_new)

    def scaled(self, model):
        scaler = StandardScaler().fit(self.x)
        return model.fit(scaler.transform(self.x), self.y).predict(scaler.transform(self.x_new))

    def including_test(self, model):
        x, y = pd.concat([self.x, self.x_new]), pd.concat([self.y, self.y_test])
        return model.fit(x, y).predict(self.x_new)


@pytest.fixture(scope="module")
def hotel():
    return Desk(HOTEL, FEATURES)


@pytest.fixture(scope="module")
def churn():
    return Desk(CHURN, ["낮통화시간", "저녁통화시간", "상담횟수", "국제전화요금제", "음성사서함"])


def tree(depth=8):
    return DecisionTreeRegressor(max_depth=depth, random_state=0)


def sorter(depth=5):
    return DecisionTreeClassifier(max_depth=depth, random_state=0)


def piped(*numbers):
    steps = (OneHotEncoder(), ["도착월", "객실유형", "예약경로"]), (StandardScaler(), list(numbers))
    return make_pipeline(make_column_transformer(*steps), LinearRegression())


def boosted_with_dates(d):
    x, x_new = (
        x.assign(날=rows["도착일"].dt.day_of_year, 인원=rows.eval("성인 + 어린이"))
        for x, rows in [(d.x, d.train), (d.x_new, d.new)]
    )
    return 1.08 * HistGradientBoostingRegressor(max_iter=40).fit(x, d.y).predict(x_new)


def undersampled(d):
    rows = d.y.groupby(d.y).sample(400, random_state=0).index
    forest = RandomForestClassifier(10, random_state=0)
    return forest.fit(d.x.loc[rows], d.y[rows]).predict(d.x_new)


# Each way gives the answer, the mistake that it is (None if correct), and a word of the message.
HOTEL_WAYS = {
    "list": (lambda d: list(d.good), None, "지금 방식 46.0, 전체 평균 98.9"),
    "column": (lambda d: d.good.to_numpy()[:, None], None, ""),
    "frame": (lambda d: d.good.reset_index(drop=True).to_frame(), None, ""),
    "scaled": (lambda d: d.scaled(tree()), None, ""),
    "strong": (boosted_with_dates, None, ""),
    "our tree": (lambda d: TreeRegressor(max_depth=8).fit(d.train[FEATURES], d.y), None, ""),
    "pipeline that drops the leak": (lambda d: piped("성인").fit(d.train, d.y), None, ""),
    "pipeline on the leak": (lambda d: piped("총결제액").fit(d.train, d.y), "leakage", "총결제액"),
    "model on the target": (
        lambda d: tree(1).fit(d.train[["객실요금"]], d.y),
        "target-as-feature",
        "객실요금",
    ),
    "model on dummies": (lambda d: tree(1).fit(d.x, d.y), "model-cannot-predict", "hotel_pred"),
    "model on an array": (lambda d: tree(1).fit(d.x.values, d.y), "model-cannot-predict", ""),
    "unfitted": (lambda d: tree(), "model-cannot-predict", "fit"),
    "class": (lambda d: DecisionTreeRegressor, "not-predictions", ""),
    "score": (lambda d: np.float64(33.5), "not-predictions", "33.5"),
    "table": (lambda d: d.new, "not-predictions", "여러 개"),
    "gap": (lambda d: d.good.shift(), "not-predictions", "1개가 결측값"),
    "infinite": (lambda d: d.good * np.inf, "not-predictions", "유한한"),
    "dates": (lambda d: d.new["도착일"], "not-predictions", "숫자"),
    "row dropped": (lambda d: d.good[1:], "wrong-length", "2,163"),
    "shuffled": (lambda d: d.good.sample(frac=1, random_state=0), "wrong-order", "인덱스"),
    "shuffled array": (
        lambda d: d.good.sample(frac=1, random_state=0).to_numpy(),
        "unrelated-predictions",
        "순서",
    ),
    "sorted": (lambda d: sorted(d.good), "wrong-order", "정렬"),
    "total": (lambda d: d.fit(tree(), d.train["총결제액"]), "wrong-target", "총결제액"),
    "log": (lambda d: np.log(d.good), "wrong-target", "로그"),
    "standardised": (lambda d: (d.good - d.y.mean()) / d.y.std(), "wrong-target", "스케일링"),
    "zeros": (lambda d: d.fit(tree(), d.y * 0), "one-prediction", "종속변수"),
    "stump": (lambda d: d.fit(tree(1)), "one-prediction", "87.8"),
    "shallow": (lambda d: d.fit(tree(5)), "no-win", "43.0 이하"),
    "stump on test": (
        lambda d: tree(1).fit(d.x_new, d.y_test).predict(d.x_new),
        "fitted-on-test",
        "",
    ),
    "deep on all": (lambda d: d.including_test(tree(None)), "too-good", ""),
}
CHURN_WAYS = {
    "text": (lambda d: d.good, None, "지금 방식 0.621, 늘 '유지' 0.500"),
    "category": (lambda d: d.good.astype("category"), None, ""),
    "flags": (lambda d: list(d.good == "이탈"), None, ""),
    "floats": (lambda d: (d.good == "이탈") * 1.0, None, ""),
    "undersampled": (undersampled, None, ""),
    "scaled": (lambda d: d.scaled(LogisticRegression(class_weight="balanced")), None, ""),
    "model": (lambda d: sorter().fit(d.train.select_dtypes("number").iloc[:, :-1], d.y), None, ""),
    "as the hints say": (
        lambda d: TreeClassifier(max_depth=5).fit(
            d.train[[name for name in d.train if f"`{name}`" in CHURN.hints[0]]], d.y
        ),
        None,
        "",
    ),
    "model on the leak": (
        lambda d: TreeClassifier().fit(d.train.drop(columns="이탈"), d.y),
        "leakage",
        "해지위약금",
    ),
    "model on a dummy of the target": (
        lambda d: sorter().fit(pd.get_dummies(d.train[["이탈"]]), d.y),
        "target-as-feature",
        "",
    ),
    "both probabilities": (
        lambda d: sorter().fit(d.x, d.y).predict_proba(d.x_new),
        "not-predictions",
        "predict_proba",
    ),
    "regressor": (lambda d: d.fit(tree(3), d.y == "이탈"), "probabilities-for-classes", "분류"),
    "plan": (lambda d: d.fit(sorter(), d.train["국제전화요금제"]), "wrong-target", "가입"),
    "always stays": (lambda d: ["유지"] * 1500, "one-prediction", "0.500"),
    "by row number": (lambda d: d.good.sort_index().to_numpy(), "wrong-order", "번호순"),
    "sorted": (lambda d: sorted(d.good), "wrong-order", "정렬"),
    "unweighted line": (lambda d: d.scaled(LogisticRegression()), "no-win", "class_weight"),
    "deep on all": (lambda d: d.including_test(sorter(None)), "too-good", ""),
}


def assert_judged(problem, desk, make, mistake, word):
    result = judge(problem, make(desk))
    assert (result.status, result.mistake) == ("wrong" if mistake else "correct", mistake)
    assert word in result.message


@pytest.mark.parametrize("way", HOTEL_WAYS)
def test_room_rates(hotel, way):
    assert_judged(HOTEL, hotel, *HOTEL_WAYS[way])


@pytest.mark.parametrize("way", CHURN_WAYS)
def test_leavers(churn, way):
    assert_judged(CHURN, churn, *CHURN_WAYS[way])


def test_the_table_is_the_projects_test_rows_without_the_answers(hotel, churn):
    for problem, desk, earlier_step in [(HOTEL, hotel, "17-5"), (CHURN, churn, "18-5")]:
        names = {}
        run_cell(find_problem(earlier_step).given_source(0), names)
        assert names["test"].equals(desk.test)
        assert names["test"].drop(columns=[problem.target, problem.leak]).equals(desk.new)


@settings(max_examples=10)
@given(st.integers(0, 999), st.floats(-30, 30), st.floats(0, 0.3))
def test_noise_on_the_present_method_is_no_win(hotel, churn, seed, shift, size):
    rng = np.random.default_rng(seed)
    rates = HOTEL.present(hotel.train, hotel.new) + rng.normal(shift, 50 * size, len(hotel.new))
    calls = CHURN.present(churn.new) ^ (rng.random(len(churn.new)) < size)
    assert judge(HOTEL, rates).status == judge(CHURN, calls).status == "wrong"


@pytest.mark.parametrize(
    ("miss", "mistake"), [(17.9, "too-good"), (17.96, None), (43.04, None), (43.1, "no-win")]
)
def test_the_score_counts_as_it_is_shown(hotel, miss, mistake):
    assert judge(HOTEL, hotel.y_test + miss).mistake == mistake
