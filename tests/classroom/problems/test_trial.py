"""The projects' model problems, answered in the ways that learners really work."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.compose import TransformedTargetRegressor, make_column_transformer
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import (
    HistGradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
    VotingRegressor,
)
from sklearn.linear_model import LinearRegression, LogisticRegression, SGDRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import (
    FunctionTransformer,
    MinMaxScaler,
    OneHotEncoder,
    OrdinalEncoder,
    StandardScaler,
)
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from classroom.problems import find_problem, find_set, judge
from classroom.problems import find_problem as _find
from classroom.problems.kinds import Choice, Function, Value
from helpers import TreeClassifier, TreeRegressor, load

customers = _find("18-7").uses[0]
pytestmark = pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")

HOTEL = load("hotel")[::5]
RATE = HOTEL["객실요금"]
TEXT, NUMBERS = ["식사", "예약경로", "객실유형"], ["도착월", "예약선행일", "성인", "어린이"]
RAW = HOTEL[NUMBERS + TEXT]
DUMMIES = pd.get_dummies(RAW)

CHURN = customers()[::2]
LEFT = CHURN["이탈"]
USAGE = CHURN.drop(columns=["이탈", "해지위약금", "주"])
FLAGS = pd.get_dummies(USAGE, drop_first=True)


def tree():
    return DecisionTreeRegressor(max_depth=5)


def encoded(model, columns=TEXT, rest=NUMBERS):
    steps = (OneHotEncoder(), columns), (StandardScaler(), rest)
    return make_pipeline(make_column_transformer(*steps), model)


def scaled(scaler, x):
    return scaler.set_output(transform="pandas").fit_transform(x)


def deriving(**columns):
    def derive(table):
        return table[NUMBERS].assign(**{name: make(table) for name, make in columns.items()})

    return make_pipeline(FunctionTransformer(derive), tree())


class Numbers(TransformerMixin, BaseEstimator):
    def fit(self, x, y=None):
        return self

    def transform(self, x):
        return x[NUMBERS]


# Each way is a model and the table that it is fitted on.
SOUND_FOR_HOTEL = {
    "dummies": (LinearRegression(), DUMMIES),
    "drop_first": (LinearRegression(), pd.get_dummies(RAW, drop_first=True, dtype=int)),
    "month dummies": (LinearRegression(), pd.get_dummies(RAW, columns=["도착월", *TEXT])),
    "one column": (tree(), RAW[["도착월"]]),
    "filled country": (tree(), pd.get_dummies(HOTEL[["도착월", "국적"]].fillna("미상"))),
    "dummy_na": (tree(), pd.get_dummies(HOTEL[["도착월", "국적"]], dummy_na=True)),
    "integer codes": (tree(), OrdinalEncoder().set_output(transform="pandas").fit_transform(RAW)),
    "scaled table": (SGDRegressor(random_state=0), scaled(StandardScaler(), DUMMIES)),
    "scaling pipeline": (make_pipeline(MinMaxScaler(), LinearRegression()), DUMMIES),
    "raw pipeline": (encoded(LinearRegression()), RAW),
    "strict encoder": (encoded(tree(), ["국적", "어린이"]), HOTEL.fillna("미상")),
    "drops leak and target": (encoded(tree()), HOTEL),
    "search": (GridSearchCV(tree(), {"max_depth": [3, 6]}, cv=2), DUMMIES),
    "searched pipeline": (
        GridSearchCV(encoded(tree(), ["식사"]), {"decisiontreeregressor__max_depth": [4]}, cv=2),
        HOTEL,
    ),
    "forest": (RandomForestRegressor(5, max_depth=6, n_jobs=2), DUMMIES),
    "voting pipelines": (
        VotingRegressor([("a", encoded(tree())), ("b", encoded(LinearRegression()))]),
        HOTEL,
    ),
    "boosting": (
        HistGradientBoostingRegressor(max_iter=10),
        RAW.astype(dict.fromkeys(TEXT, "category")),
    ),
    "log target": (TransformedTargetRegressor(tree(), func=np.log, inverse_func=np.exp), DUMMIES),
    "our tree": (TreeRegressor(max_depth=5), HOTEL[[*RAW, "국적"]]),
    "month as text": (TreeRegressor(max_depth=5), RAW.astype({"도착월": str})),
    "derived": (deriving(요일=lambda table: table["도착일"].dt.day_of_week), HOTEL),
    "own class": (make_pipeline(FunctionTransformer(), Numbers(), tree()), HOTEL),
}

FAULTY_FOR_HOTEL = {
    "leak": (tree(), DUMMIES.join(HOTEL["총결제액"]), "leakage", "총결제액"),
    "leak passed on": (
        encoded(tree(), rest=["총결제액", "숙박일수"]),
        HOTEL,
        "leakage",
        "총결제액",
    ),
    "leak renamed inside": (
        deriving(값=lambda t: t["총결제액"] / t["숙박일수"]),
        HOTEL,
        "leakage",
        "총결제액",
    ),
    "leak made outside": (
        tree(),
        np.log(HOTEL[["총결제액"]]).add_prefix("log_"),
        "leakage",
        "총결제액",
    ),
    "target": (tree(), DUMMIES.join(RATE), "target-as-feature", "객실요금"),
    "target passed on": (
        encoded(tree(), rest=["객실요금"]),
        HOTEL,
        "target-as-feature",
        "객실요금",
    ),
    "array": (tree(), DUMMIES.to_numpy(), "fitted-without-names", "DataFrame"),
    "own class first": (
        make_pipeline(Numbers(), tree()),
        RAW,
        "fitted-without-names",
        "FunctionTransformer",
    ),
    "home-made": (tree(), DUMMIES.eval("인원 = 성인 + 어린이"), "home-made-column", "인원"),
    "merged levels": (
        tree(),
        pd.get_dummies(RAW.replace("H", "기타")),
        "home-made-column",
        "객실유형_기타",
    ),
    "mean": (DummyRegressor(), DUMMIES, "below-baseline", "MAE"),
    "median": (DummyRegressor(strategy="median"), DUMMIES, "below-baseline", "MAE"),
}

WEIGHTED = DecisionTreeClassifier(max_depth=4, class_weight={0: 1, 1: 6})
SOUND_FOR_CHURN = {
    "dummies": (DecisionTreeClassifier(), pd.get_dummies(USAGE.join(CHURN["주"])), LEFT),
    "plans as 0 and 1": (
        TreeClassifier(max_depth=4),
        USAGE.assign(국제전화요금제=(USAGE["국제전화요금제"] == "가입") * 1),
        LEFT,
    ),
    "our tree": (TreeClassifier(max_depth=4), USAGE, LEFT),
    "weights by number": (WEIGHTED, FLAGS, (LEFT == "이탈") * 1),
    "weights by name": (
        DecisionTreeClassifier(max_depth=4, class_weight={"이탈": 6, "유지": 1}),
        FLAGS,
        LEFT,
    ),
    "search on recall": (
        GridSearchCV(WEIGHTED, {"max_depth": [2, 4]}, scoring="recall", cv=2),
        FLAGS,
        LEFT == "이탈",
    ),
    "scaled and weighted": (
        SVC(class_weight="balanced"),
        scaled(StandardScaler(), FLAGS[["상담횟수", "밤통화시간"]]),
        LEFT,
    ),
    "forest": (RandomForestClassifier(5), FLAGS, LEFT),
    "scaled table": (KNeighborsClassifier(), scaled(MinMaxScaler(), FLAGS), LEFT),
    "drops leak and target": (
        encoded(LogisticRegression(class_weight="balanced"), ["국제전화요금제"], ["상담횟수"]),
        CHURN,
        LEFT,
    ),
}

FAULTY_FOR_CHURN = {
    "leak": (TreeClassifier(), CHURN.drop(columns="이탈"), LEFT, "leakage"),
    "target as a dummy": (
        DecisionTreeClassifier(),
        FLAGS.join(pd.get_dummies(CHURN[["이탈"]])),
        LEFT,
        "target-as-feature",
    ),
    "target encoded inside": (
        encoded(LogisticRegression(), ["이탈"], ["상담횟수"]),
        CHURN,
        LEFT,
        "target-as-feature",
    ),
    "always stays": (DummyClassifier(), FLAGS, LEFT, "below-baseline"),
    "always leaves": (
        DummyClassifier(strategy="constant", constant="이탈"),
        FLAGS,
        LEFT,
        "below-baseline",
    ),
    "coin": (DummyClassifier(strategy="uniform"), FLAGS, LEFT, "below-baseline"),
    "noise": (DecisionTreeClassifier(), FLAGS[["가입기간", "밤통화횟수"]], LEFT, "below-baseline"),
    "regressor": (tree(), FLAGS, (LEFT == "이탈") * 1, "regressor-on-classes"),
}


def hotel(model):
    return judge(find_problem("17-7"), model)


def churn(model):
    return judge(find_problem("18-7"), model)


@pytest.mark.parametrize("way", SOUND_FOR_HOTEL)
def test_a_sound_regressor_passes(way):
    model, x = SOUND_FOR_HOTEL[way]
    result = hotel(model.fit(x, RATE))
    assert result.status == "correct", result.message


@pytest.mark.parametrize("way", FAULTY_FOR_HOTEL)
def test_a_faulty_regressor_is_told_why(way):
    model, x, mistake, word = FAULTY_FOR_HOTEL[way]
    result = hotel(model.fit(x, RATE))
    assert result.mistake == mistake, result.message
    assert word in result.message


@pytest.mark.parametrize("way", SOUND_FOR_CHURN)
def test_a_sound_classifier_passes(way):
    model, x, y = SOUND_FOR_CHURN[way]
    result = churn(model.fit(x, y))
    assert result.status == "correct", result.message


@pytest.mark.parametrize("way", FAULTY_FOR_CHURN)
def test_a_faulty_classifier_is_told_why(way):
    model, x, y, mistake = FAULTY_FOR_CHURN[way]
    result = churn(model.fit(x, y))
    assert result.mistake == mistake, result.message


@pytest.mark.parametrize(
    "model", [tree(), TreeRegressor(), encoded(tree()), GridSearchCV(tree(), {})]
)
def test_an_unfitted_model_is_told_to_fit(model):
    assert hotel(model).mistake == "model-not-fitted"


def test_other_objects_are_told_apart():
    assert hotel(StandardScaler().fit(DUMMIES)).mistake == "not-a-model"
    classifier = DecisionTreeClassifier(max_depth=2).fit(DUMMIES, RATE.astype(int))
    assert hotel(classifier).mistake == "classifier-on-numbers"


def test_the_learners_model_is_left_as_it_was():
    model = tree().fit(DUMMIES, RATE)
    before = model.predict(DUMMIES), model.get_params()
    hotel(model)
    np.testing.assert_equal((model.predict(DUMMIES), model.get_params()), before)


@settings(max_examples=8, deadline=None)
@given(
    st.lists(st.sampled_from([*RAW.columns[1:], "국적", "총결제액"]), unique=True), st.booleans()
)
def test_any_columns_beside_the_month_pass_unless_one_leaks(columns, drop_first):
    x = pd.get_dummies(HOTEL[[*columns, "도착월"]], drop_first=drop_first)
    result = hotel(tree().fit(x, RATE))
    expected = ("wrong", "leakage") if "총결제액" in columns else ("correct", None)
    assert (result.status, result.mistake) == expected


@pytest.mark.parametrize("set_id", ["17", "18", "19"])
def test_a_set_is_worth_100_points(set_id):
    assert sum(problem.points for problem in find_set(set_id).problems) == 100


def test_the_exam_has_14_machine_marked_questions_of_three_forms():
    problems = find_set("19").problems
    assert len(problems) == 14
    assert {Value, Function, Choice} <= set(map(type, problems))
    assert not any(problem.by_person for problem in problems)
