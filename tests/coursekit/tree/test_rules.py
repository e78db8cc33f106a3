import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import TreeClassifier, TreeRegressor, tree_rules

STEPS = pd.DataFrame({"기온": [1, 2, 3, 4, 5, 6]}), [0, 0, 10, 10, 30, 30]


def holds(phrase, row):
    """Read one phrase of a rule as a person would."""
    name, words = phrase.split(" 값이 ", 1)
    value = row[name]
    if pd.isna(value):
        return words == "결측값" or "결측값 포함" in words
    if words == "결측값":
        return False
    if isinstance(value, str):
        return (f"'{value}'" in words) != ("이외" in words)
    bounds = re.findall(r"(\S+) (초과|이하)", words.replace("−", "-"))
    return all((value > float(bound)) == (word == "초과") for bound, word in bounds)


def assert_rules_route_like_the_model(model, X):
    leaves = model.apply(X)
    rules = [re.search(r"\. (.*)이면", line)[1] for line in tree_rules(model).splitlines()]
    for row, rank in zip(
        X.to_dict("records"), np.unique(leaves, return_inverse=True)[1], strict=True
    ):
        matching = [i for i, r in enumerate(rules) if all(holds(p, row) for p in r.split("이고, "))]
        assert matching == [rank]


@pytest.mark.parametrize("kind", [TreeRegressor, DecisionTreeRegressor])
def test_conditions_on_one_column_merge(kind):
    rules = tree_rules(kind().fit(*STEPS))
    assert repr(rules).splitlines() == [
        "규칙 1. 기온이 2.5 이하이면 예측값은 0입니다. (학습용 2개)",
        "규칙 2. 기온이 2.5 초과 4.5 이하이면 예측값은 10입니다. (학습용 2개)",
        "규칙 3. 기온이 4.5 초과이면 예측값은 30입니다. (학습용 2개)",
    ]


def test_categories_and_classes_are_named():
    X = pd.DataFrame({"날씨": ["맑음", "맑음", "맑음", "비", "눈"]})
    assert tree_rules(
        TreeClassifier().fit(X, ["감", "감", "안 감", "안 감", "안 감"])
    ).splitlines() == [
        "규칙 1. 날씨가 '눈', '비' 중 하나이면 예측값은 '안 감'입니다. (학습용 2개 중 100%)",
        "규칙 2. 날씨가 '맑음'이면 예측값은 '감'입니다. (학습용 3개 중 67%)",
    ]


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_each_training_row_meets_its_own_leafs_rule_and_no_other(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "a": rng.choice([-1, 0.1, 0.7, 3, np.nan], 30),
            "b": rng.normal(size=30) * 1e-9,
            "c": rng.choice(np.array([*"pqrstuvw", None]), 30),
            "d": 20240101 + rng.integers(0, 9, 30),
        }
    )
    assert_rules_route_like_the_model(TreeRegressor(max_depth=5).fit(X, rng.random(30)), X)


@settings(max_examples=20)
@given(st.integers(0, 10**6))
def test_so_it_does_in_scikit_learns_trees_despite_float32(seed):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {
            "a": rng.integers(-50, 50, 30) / 10,
            "b": rng.normal(size=30),
            "d": 20240101 + rng.integers(0, 9, 30),
            "t": 1_700_000_000 + rng.integers(0, 900, 30),
        }
    )
    assert_rules_route_like_the_model(
        DecisionTreeRegressor(random_state=0).fit(X, rng.random(30)), X
    )


def test_float32_noise_is_not_printed():
    assert "x0 값이 2.45 이하" in tree_rules(DecisionTreeRegressor().fit([[1.9], [3.0]], [0, 1]))


def test_scikit_learns_missing_values_are_mentioned():
    model = DecisionTreeRegressor().fit([[1], [np.nan], [3], [4], [5]], [0, 0, 1, 1, 1])
    assert "2 이하(결측값 포함)" in tree_rules(model)


@pytest.mark.parametrize(
    ("y", "shown"),
    [([1e9 + 0.25, 1e9 + 0.5], "1,000,000,000.25"), ([1.5e-9, 3e-9], "1.5e-9"), ([-2, 1e6], "−2")],
)
def test_predictions_keep_the_digits_that_tell_leaves_apart(y, shown):
    assert f"예측값은 {shown}입니다" in tree_rules(TreeRegressor().fit([[0], [1]], y))


def test_a_lone_root_a_cut_and_weights_are_said():
    assert "언제나 예측값은 7입니다" in tree_rules(TreeRegressor().fit([[0], [1]], [7, 7]))
    assert "깊이 1까지만" in tree_rules(TreeRegressor().fit(*STEPS), max_depth=1)
    assert "가중치" in tree_rules(DecisionTreeClassifier(class_weight={0: 5}).fit(*STEPS))


def test_a_search_over_a_pipeline_gives_its_best_tree():
    pipeline = make_pipeline(StandardScaler(), DecisionTreeRegressor())
    search = GridSearchCV(pipeline, {"decisiontreeregressor__max_depth": [1]}, cv=2)
    rules = tree_rules(search.fit(*STEPS))
    assert "기온이" in rules
    assert "전처리를 거친 값" in rules


@pytest.mark.parametrize(
    ("model", "options", "cause"),
    [
        (RandomForestRegressor(2).fit(*STEPS), {}, "RandomForestRegressor"),
        (GridSearchCV(TreeRegressor(), {}), {}, "아직 학습하지"),
        (GridSearchCV(TreeRegressor(), {}, refit=False), {}, "refit=False"),
        (DecisionTreeRegressor().fit([[0], [1]], [[0, 1], [1, 0]]), {}, "종속변수가 하나"),
        (TreeRegressor().fit(*STEPS), {"feature_names": ["a", "b"]}, "이름 1개"),
    ],
)
def test_what_cannot_be_read_is_refused(model, options, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        tree_rules(model, **options)


@pytest.mark.skipif(
    "categorical_features" not in DecisionTreeRegressor().get_params(), reason="scikit-learn < 1.10"
)
def test_scikit_learns_categorical_splits_are_refused():
    model = DecisionTreeRegressor(categorical_features=[0]).fit(*STEPS)
    with pytest.raises(ValueError, match="categorical_features"):
        tree_rules(model)
