"""Weighted trees against scikit-learn's, and against the same rows repeated."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import TreeClassifier, TreeRegressor, draw_tree, tree_rules

SEEDS = st.integers(0, 10**6)
MODELS = st.sampled_from([TreeRegressor(), TreeClassifier(), TreeClassifier(criterion="entropy")])
LIMITS = {
    "min_samples_split": st.integers(2, 20) | st.floats(0.01, 0.5),
    "min_samples_leaf": st.integers(1, 9) | st.floats(0.01, 0.2),
    "min_weight_fraction_leaf": st.floats(0, 0.3),
    "max_leaf_nodes": st.integers(2, 20),
    "ccp_alpha": st.floats(0, 0.05),
}
X4, Y4 = [[0], [0], [0], [1]], list("aabb")


def line(seed, n=60):
    """One column, so that scikit-learn has no columns to choose between at random."""
    rng = np.random.default_rng(seed)
    X = rng.permutation(n)[:, None] / 8
    return X, np.sin(X[:, 0]) + rng.normal(size=n), rng.random(n) * (rng.random(n) > 0.2)


@given(SEEDS, st.fixed_dictionaries({}, optional=LIMITS))
def test_a_weighted_regressor_is_scikit_learns(seed, limits):
    X, y, w = line(seed)
    mine, peer = (kind(**limits).fit(X, y, w) for kind in (TreeRegressor, DecisionTreeRegressor))
    assert mine.predict(X) == pytest.approx(peer.predict(X))
    assert mine.score(X, y, sample_weight=w) == pytest.approx(peer.score(X, y, sample_weight=w))
    assert sorted(mine.tree_.count) == sorted(peer.tree_.n_node_samples)
    paths = [model.cost_complexity_pruning_path(X, y, w) for model in (mine, peer)]
    for name in "ccp_alphas", "impurities":
        assert paths[0][name] == pytest.approx(paths[1][name], abs=1e-12)


@settings(max_examples=15)
@given(
    SEEDS, st.sampled_from(["gini", "entropy"]), st.sampled_from(["balanced", {"a": 3, "b": 0.5}])
)
def test_class_weights_multiply_row_weights_as_in_scikit_learn(seed, criterion, class_weight):
    X, y, w = line(seed, n=400)
    X, y = np.c_[X, line(seed + 1, n=400)[0]], np.where(y > 0.8, "a", np.where(y > 0, "b", "c"))
    options = {"max_depth": 3, "min_samples_leaf": 25, "ccp_alpha": 0.004, "random_state": seed}
    mine, peer = (
        kind(criterion=criterion, class_weight=class_weight, **options).fit(X, y, sample_weight=w)
        for kind in (TreeClassifier, DecisionTreeClassifier)
    )
    assert mine.predict_proba(X) == pytest.approx(peer.predict_proba(X))
    assert mine.feature_importances_ == pytest.approx(peer.feature_importances_)
    assert tree_rules(mine) == tree_rules(peer)


@settings(max_examples=20)
@given(SEEDS, MODELS, st.sampled_from([4, 16]), st.sampled_from([0, 0.01]))
def test_a_whole_weight_is_the_row_repeated(seed, model, levels, alpha):
    rng = np.random.default_rng(seed)
    X = pd.DataFrame(
        {"n": rng.choice([1, 2, 3, 5, np.nan], 60), "c": rng.integers(levels, size=60)}
    )
    X, y, w = X.astype({"c": str}), np.arange(60) % 3, rng.integers(4, size=60)
    y = y + rng.random(60) * isinstance(model, TreeRegressor)
    rows, model = np.arange(60).repeat(w), clone(model).set_params(ccp_alpha=alpha, max_depth=3)
    again = X.iloc[rows], y[rows]
    weighted, repeated = clone(model).fit(X, y, w), clone(model).fit(*again)
    assert weighted.predict(again[0]) == pytest.approx(repeated.predict(again[0]))
    assert weighted.feature_importances_ == pytest.approx(repeated.feature_importances_)
    mine, wanted = weighted.candidates(X, y, sample_weight=w), repeated.candidates(*again)
    sides = [np.sort(table.iloc[:, 4:-1].to_numpy()) for table in (mine, wanted)]
    assert sides[0] == pytest.approx(sides[1])
    assert mine["선택"].tolist() == wanted["선택"].tolist()


@settings(max_examples=20)
@given(SEEDS, MODELS, st.sampled_from([1e-9, 0.1, 1e9]))
def test_equal_weights_and_a_seed_change_nothing(seed, model, weight):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(4, size=(200, 4)), rng.integers(3, size=200)
    other = clone(model).set_params(random_state=seed).fit(X, y, weight)
    assert (other.apply(X) == clone(model).fit(X, y).apply(X)).all()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_weights_as_far_apart_as_boosting_makes_them(criterion):
    X, y, w = line(0)
    model = TreeClassifier(criterion=criterion).fit(X, y > 0, 1e-20**w)
    assert model.score(X, y > 0) == 1


def test_rules_and_pictures_give_weighted_shares_and_say_so():
    model = TreeClassifier(class_weight={"b": 6}).fit(X4, Y4)
    assert "'b'입니다. (학습용 3개 중 75%)" in tree_rules(model)
    assert "가중치" in tree_rules(model)
    shown = [text.get_text() for text in draw_tree(model).axes[0].texts]
    assert {"3개 중 75%", "지니 0.375"} <= set(shown)
    assert any("가중치" in text for text in shown)


def test_candidates_refuse_other_weights():
    with pytest.raises(ValueError, match="학습할 때와 다릅니다"):
        TreeClassifier().fit(X4, Y4, [1, 2, 3, 4]).candidates(X4, Y4)


@pytest.mark.parametrize(
    ("weights", "class_weight", "cause"),
    [
        ([1, 2], None, "4개가 필요"),
        ([1, 2, np.nan, 1], None, "sample_weight.*결측값"),
        ([1, 2, -1, 1], None, "0 이상"),
        ([0, 0, 0, 0], None, "모두 0"),
        (None, "balance", "balanced"),
        (None, {"A": 2}, "y의 클래스"),
        (None, {"a": -2}, "0 이상"),
    ],
)
def test_bad_weights_name_their_cause(weights, class_weight, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        TreeClassifier(class_weight=class_weight).fit(X4, Y4, weights)
