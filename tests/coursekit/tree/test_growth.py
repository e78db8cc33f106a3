"""The grown tree against scikit-learn's and against brute force."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import settings as examples
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import TreeClassifier, TreeRegressor, entropy, gini, rss

SEEDS = st.integers(0, 10**6)
CRITERIA = st.sampled_from(["squared_error", "gini", "entropy"])


def ours(criterion, **settings):
    kind = TreeRegressor if criterion == "squared_error" else TreeClassifier
    return kind(criterion=criterion, **settings)


def theirs(criterion, **settings):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, random_state=0, **settings)


def cost(y, criterion):
    if criterion == "squared_error":
        return rss(y)
    return len(y) * (gini if criterion == "gini" else entropy)(y)


def parted(y, left, criterion):
    return cost(y[left], criterion) + cost(y[~left], criterion)


def node_rows(model, X):
    """For each node, the rows that pass through it."""
    leaves, children = model.apply(X), model.tree_.children
    rows = {}
    for node in reversed(range(len(children))):
        left, right = children[node]
        rows[node] = leaves == node if left < 0 else rows[left] | rows[right]
    return rows


def continuous(seed, n=120):
    rng = np.random.default_rng(seed)
    X = rng.permuted(np.tile(np.arange(n), (3, 1)), axis=1).T / 8  # exact in float32
    return X, np.sin(X[:, 0]) + rng.normal(size=n)


@examples(max_examples=20)
@given(SEEDS, CRITERIA, st.integers(1, 4), st.booleans())
def test_each_split_is_as_good_as_scikit_learns_on_the_same_rows(seed, criterion, leaf, holes):
    rng = np.random.default_rng(seed)
    X, y = rng.integers(0, 6, (24, 3)).astype(float), rng.integers(0, 4, 24)
    X[rng.random(X.shape) < 0.2 * holes] = np.nan
    model = ours(criterion, min_samples_leaf=leaf).fit(X, y)
    rows = node_rows(model, X)
    for node, here in rows.items():
        assert here.sum() == model.tree_.count[node] >= leaf
        stump = theirs(criterion, max_depth=1, min_samples_leaf=leaf).fit(X[here], y[here])
        left, peer_left = model.tree_.children[node, 0], stump.apply(X[here]) == 1
        if leaf <= peer_left.sum() <= here.sum() - leaf:
            assert left >= 0
            mine = parted(y[here], rows[left][here], criterion)
            assert mine <= parted(y[here], peer_left, criterion) + 1e-9


@given(
    SEEDS,
    st.fixed_dictionaries(
        {},
        optional={
            "max_depth": st.integers(1, 6),
            "min_samples_split": st.integers(2, 30) | st.floats(0.01, 1),
            "min_samples_leaf": st.integers(1, 9) | st.floats(0.01, 0.4),
            "max_leaf_nodes": st.integers(2, 40),
            "ccp_alpha": st.floats(0, 0.05),
        },
    ),
)
def test_parameters_mean_what_they_mean_in_scikit_learn(seed, settings):
    X, y = continuous(seed)
    mine, peer = TreeRegressor(**settings).fit(X, y), theirs("squared_error", **settings).fit(X, y)
    assert mine.predict(X) == pytest.approx(peer.predict(X))
    assert (mine.get_depth(), mine.get_n_leaves()) == (peer.get_depth(), peer.get_n_leaves())


@pytest.mark.parametrize("criterion", ["squared_error", "gini", "entropy"])
def test_without_ties_new_rows_get_scikit_learns_answers(criterion):
    X, y = continuous(1, n=2000)
    y = y if criterion == "squared_error" else np.digitize(y, [-0.5, 0.5])
    settings = {"max_depth": 4, "min_samples_leaf": 40}
    mine, peer = ours(criterion, **settings).fit(X, y), theirs(criterion, **settings).fit(X, y)
    new = continuous(2, n=2000)[0] + 1 / 32
    new[::7, 0] = np.nan
    assert (mine.apply(new) == peer.apply(new)).all()
    assert mine.predict(new) == pytest.approx(peer.predict(new))
    assert mine.feature_importances_ == pytest.approx(peer.feature_importances_)
    if criterion != "squared_error":
        assert mine.predict_proba(new) == pytest.approx(peer.predict_proba(new))


@examples(max_examples=10)
@given(SEEDS)
def test_the_pruning_path_is_scikit_learns(seed):
    X, y = continuous(seed, n=50)
    path = TreeRegressor().cost_complexity_pruning_path(X, y)
    peer = DecisionTreeRegressor().cost_complexity_pruning_path(X, y)
    assert path.ccp_alphas == pytest.approx(peer.ccp_alphas, abs=1e-12)
    assert path.impurities == pytest.approx(peer.impurities, abs=1e-12)
    assert TreeRegressor(ccp_alpha=path.ccp_alphas[-1]).fit(X, y).get_n_leaves() == 1


@examples(max_examples=30)
@given(SEEDS, CRITERIA, st.integers(1, 8))
def test_each_node_takes_the_best_subset(seed, criterion, leaf):
    rng = np.random.default_rng(seed)
    x, y = rng.choice(np.array([*"abcde", None]), 40), rng.integers(0, 4, 40)
    X, codes = pd.DataFrame({"c": x}), pd.factorize(x)[0]
    model = ours(criterion, min_samples_leaf=leaf).fit(X, y)
    rows = node_rows(model, X)
    for node, here in rows.items():
        levels = set(codes[here])
        ways = (np.isin(codes[here], s) for k in (1, 2, 3) for s in combinations(levels, k))
        costs = [parted(y[here], w, criterion) for w in ways if leaf <= w.sum() <= len(w) - leaf]
        if (left := model.tree_.children[node, 0]) >= 0:
            assert parted(y[here], rows[left][here], criterion) == pytest.approx(min(costs))
        else:
            assert not costs or len(set(y[here])) == 1


@pytest.mark.parametrize("criterion", ["squared_error", "gini", "entropy"])
def test_the_shortcut_is_exact_for_regression_and_two_classes(criterion):
    rng = np.random.default_rng(0)
    codes = np.arange(260) % 13
    y = (rng.random(260) < rng.random(13)[codes]).astype(int)
    X = pd.DataFrame({"c": pd.Categorical(codes)})
    left = ours(criterion, max_depth=1).fit(X, y).apply(X) == 1
    best = min(parted(y, (way >> codes) % 2 == 1, criterion) for way in range(1, 2**12))
    assert parted(y, left, criterion) == pytest.approx(best)


def test_many_levels_and_many_classes_are_still_told_apart():
    X, y = pd.DataFrame({"c": [f"c{i}" for i in range(3000)]}), np.arange(3000) % 4
    model = TreeClassifier().fit(X, y)
    assert (model.score(X, y), model.get_n_leaves()) == (1, 4)


def test_unseen_categories_and_missing_values_follow_the_larger_child():
    for few, many in "ab", "ba":
        model = TreeRegressor().fit([[few], [many], [many]], [0, 5, 5])
        assert model.predict([["new"], [None], [few]]).tolist() == [5, 5, 0]
    assert TreeRegressor().fit([[1], [2], [3]], [5, 5, 0]).predict([[np.nan]]) == 5
    assert TreeRegressor().fit([[1], [2], [3]], [0, 5, 5]).predict([[np.nan]]) == 5


def test_being_missing_can_be_the_split():
    model = TreeClassifier().fit([[1], [2], [np.nan], [3]], list("aaba"))
    assert model.predict([[np.nan], [1e300]]).tolist() == ["b", "a"]


def test_ties_go_to_the_first_column_and_the_lowest_threshold():
    x = np.arange(4.0)
    root = TreeRegressor().fit(np.c_[x, -x], [0.1, 0.7, 0.7, 0.1]).tree_.splits[0]
    assert (root["feature"], root["threshold"]) == (0, 0.5)


@examples(max_examples=20)
@given(SEEDS, CRITERIA, st.sampled_from([None, 6]))
def test_the_order_of_the_rows_does_not_matter(seed, criterion, leaves):
    rng = np.random.default_rng(seed)
    X, y, order = rng.integers(0, 4, (60, 4)), rng.integers(0, 3, 60), rng.permutation(60)
    first, second = (
        ours(criterion, max_leaf_nodes=leaves).fit(X[rows], y[rows])
        for rows in (order, order[::-1])
    )
    assert (first.apply(X) == second.apply(X)).all()


@pytest.mark.parametrize("batch", [1, 130])
def test_how_many_columns_are_searched_at_once_does_not_matter(monkeypatch, batch):
    rng = np.random.default_rng(0)
    X, y = rng.choice([0, 1, 2, np.nan], (60, 4)), rng.integers(0, 3, 60)
    together = TreeRegressor().fit(X, y).apply(X)
    monkeypatch.setattr("coursekit.tree.candidates.BATCH", batch)
    assert (TreeRegressor().fit(X, y).apply(X) == together).all()


def test_a_split_without_gain_is_taken_so_xor_is_solved():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert TreeClassifier().fit(X, y).score(X, y) == 1


def test_dates_written_as_numbers_stay_apart():
    X = np.arange(20240101, 20240106)[:, None]
    assert TreeRegressor().fit(X, range(5)).predict(X).tolist() == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("shift", "scale"), [(1e9, 1), (0, 1e-9), (0, 1e90)])
def test_the_targets_origin_and_unit_do_not_matter(shift, scale):
    X, y = continuous(3)
    y = np.round(y * 2**16) / 2**16  # so that adding 1e9 loses nothing
    moved, plain = TreeRegressor().fit(X, y * scale + shift), TreeRegressor().fit(X, y)
    assert (moved.apply(X) == plain.apply(X)).all()
    assert (moved.predict(X) == y * scale + shift).all()


def test_a_constant_target_is_one_leaf():
    model = TreeRegressor().fit(continuous(0)[0], [0.1] * 120)
    assert (model.get_n_leaves(), model.predict([[1, 2, 3]])) == (1, 0.1)
    assert model.feature_importances_.tolist() == [0, 0, 0]
