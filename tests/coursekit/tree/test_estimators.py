import pickle

import numpy as np
import pandas as pd
import pytest
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder
from sklearn.utils.estimator_checks import (
    check_dataframe_column_names_consistency,
    parametrize_with_checks,
)

from helpers import TreeClassifier, TreeRegressor, draw_tree, load, split_table, tree_rules

PENGUINS = load("penguins")
X, y = PENGUINS.drop(columns="종"), PENGUINS["종"]


@pytest.mark.filterwarnings("ignore:invalid value encountered in cast")
@parametrize_with_checks([TreeRegressor(), TreeClassifier()])
def test_scikit_learns_estimator_checks(estimator, check):
    check(estimator)


def test_scikit_learns_check_of_column_names():
    check_dataframe_column_names_consistency("TreeRegressor", TreeRegressor())


def test_it_works_inside_scikit_learns_tools():
    assert cross_val_score(TreeClassifier(max_depth=4), X, y).mean() > 0.9
    search = GridSearchCV(make_pipeline(TreeClassifier()), {"treeclassifier__max_depth": [1, 4]})
    assert search.fit(X, y).best_params_ == {"treeclassifier__max_depth": 4}
    assert (pickle.loads(pickle.dumps(search)).predict(X) == search.predict(X)).all()
    encoded = make_pipeline(OneHotEncoder(), TreeClassifier()).fit(X[["섬"]], y)
    assert encoded.score(X[["섬"]], y) == TreeClassifier().fit(X[["섬"]], y).score(X[["섬"]], y)


@pytest.mark.parametrize(
    "change",
    [
        lambda X: X.astype({"섬": "category", "성별": "category"}),
        lambda X: X.convert_dtypes(),
        lambda X: X.astype(object),
        lambda X: X.set_axis(X.index[::-1]),
    ],
)
def test_dtypes_and_the_index_do_not_matter(change):
    plain = TreeClassifier().fit(X, y)
    assert (TreeClassifier().fit(change(X), y).apply(X) == plain.apply(X)).all()
    assert (plain.apply(change(X)) == plain.apply(X)).all()


def test_lists_of_mixed_rows_keep_their_numbers():
    rows = X.to_numpy().tolist()
    assert (TreeClassifier().fit(rows, y).apply(rows) == TreeClassifier().fit(X, y).apply(X)).all()


def test_candidates_show_the_winner_first_at_every_node():
    model = TreeClassifier(max_depth=4, min_samples_leaf=3).fit(X, y)
    for node, is_split in enumerate(model.tree_.is_split):
        table = model.candidates(X, y, node)
        assert table["선택"].tolist() == [is_split and not i for i in range(len(table))]
        assert table["독립변수"].is_unique
        assert (table[["왼쪽 개수", "오른쪽 개수"]] >= 3).all(axis=None)
        if is_split:
            gain = model.tree_.gain[node] * len(X) / model.tree_.count[node]
            assert table["이득"].max() == pytest.approx(gain) == table["이득"][0]


def test_all_the_roots_candidates_are_the_split_tables():
    table = TreeClassifier().fit(X, y).candidates(X, y, per_column=None)
    wanted = pd.concat(split_table(X[name], y, "gini") for name in X)
    assert sorted(table["조건"]) == sorted(wanted["조건"])


def test_candidates_refuse_other_data_and_unknown_nodes():
    model = TreeClassifier(max_depth=1).fit(X, y)
    with pytest.raises(ValueError, match="학습할 때와 다릅니다"):
        model.candidates(X[:200], y[:200])
    with pytest.raises(ValueError, match="학습할 때와 다릅니다"):
        model.candidates(X, y[::-1], 1)
    with pytest.raises(ValueError, match="0부터 2까지"):
        model.candidates(X, y, 3)


def test_a_chain_2000_nodes_deep_needs_no_recursion():
    rows, labels = np.arange(2001)[:, None], np.arange(2001) % 2
    model = pickle.loads(pickle.dumps(TreeClassifier(ccp_alpha=1e-9).fit(rows, labels)))
    assert (model.get_depth(), model.score(rows, labels)) == (2000, 1)
    assert len(tree_rules(model).splitlines()) == 2001
    assert "깊이 2000" in " ".join(t.get_text() for t in draw_tree(model, row=[2000]).axes[0].texts)


@pytest.mark.parametrize(
    "use",
    [
        lambda model: model.predict(X),
        lambda model: model.get_depth(),
        lambda model: model.feature_importances_,
        tree_rules,
        draw_tree,
    ],
)
def test_an_unfitted_model_says_so(use):
    with pytest.raises(NotFittedError, match="아직 학습하지"):
        use(TreeClassifier())


@pytest.mark.parametrize(
    "setting",
    [
        {"criterion": "squared_error"},
        {"max_depth": 0},
        {"max_depth": 2.5},
        {"min_samples_split": 1},
        {"min_samples_leaf": 1.0},
        {"min_samples_leaf": "3"},
        {"max_leaf_nodes": 1},
        {"ccp_alpha": -1},
        {"ccp_alpha": np.nan},
    ],
)
def test_a_bad_parameter_is_named(setting):
    with pytest.raises(ValueError, match=f"{next(iter(setting))}: .*쓸 수 있는 값"):
        TreeClassifier(**setting).fit(X, y)


@pytest.mark.parametrize(
    ("kind", "table", "target", "cause"),
    [
        (TreeClassifier, X, None, "열 하나가 필요"),
        (TreeClassifier, X, y[:5], "길이가 다릅니다"),
        (TreeClassifier, X, X["성별"], "4번째 값.*결측값"),
        (TreeRegressor, X, X["몸무게"], "4번째 값.*결측값"),
        (TreeRegressor, X, y, "문자열"),
        (TreeRegressor, [[1], [2]], [0, 1e200], "단위"),
        (TreeClassifier, X, X["부리길이"].fillna(0), "TreeRegressor"),
        (TreeClassifier, X, range(len(X)), "클래스가 344개"),
        (TreeClassifier, [[1], [2]], [1, "a"], "섞여"),
        (TreeClassifier, X["몸무게"], y, "열이 하나이면"),
        (TreeClassifier, X[:0], y[:0], "하나 이상"),
        (TreeClassifier, X.assign(몸무게=np.inf), y, "'몸무게' 열.*무한대"),
        (TreeClassifier, X.assign(날짜=pd.Timestamp("2024-01-01")), y, "'날짜' 열.*dt.month"),
    ],
)
def test_bad_training_data_names_its_cause(kind, table, target, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        kind().fit(table, target)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (X.drop(columns="섬"), "열이 학습할 때와 다릅니다"),
        (X[X.columns[::-1]], "이 순서로"),
        (X.assign(몸무게="무거움"), "'몸무게' 열.*숫자였는데"),
        (X.assign(섬=1), "'섬' 열.*글자였는데"),
    ],
)
def test_wrong_columns_at_prediction_name_their_cause(table, cause):
    with pytest.raises(ValueError, match=cause):
        TreeClassifier(max_depth=1).fit(X, y).predict(table)
