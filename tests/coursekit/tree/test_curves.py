import numpy as np
import pytest
from sklearn.base import clone, is_classifier
from sklearn.linear_model import LinearRegression
from sklearn.metrics import f1_score, make_scorer
from sklearn.model_selection import GroupKFold, TimeSeriesSplit, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor, ExtraTreeRegressor

from helpers import TreeClassifier, TreeRegressor, depth_curve, load, mae, pruning_curve

rng = np.random.default_rng(0)
X = rng.random((400, 3))
Y = 3 * X[:, 0] + np.sin(6 * X[:, 1]) + rng.normal(size=400)
LABELS = np.where(Y > 1.5, "yes", "no")
CURVES = pytest.mark.parametrize(
    ("curve", "name", "values"),
    [
        (depth_curve, "max_depth", [3, 1, None]),
        (pruning_curve, "ccp_alpha", [0.004, 0, 9]),
    ],
)
# Leaves this large leave scikit-learn no ties to break at random.
NO_TIES = {"min_samples_leaf": 25, "random_state": 0}


def assert_equals_refitting(table, model, X, y, name, values, **options):
    train, valid = validation_curve(model, X, y, param_name=name, param_range=values, **options)
    assert table.index.tolist() == values
    wanted = np.c_[train.mean(axis=1), valid.mean(axis=1), valid.std(axis=1)]
    assert table[["학습용 점수", "검증용 점수", "검증용 표준편차"]].to_numpy() == pytest.approx(
        wanted
    )


@CURVES
@pytest.mark.parametrize(
    ("model", "scoring"),
    [
        (TreeRegressor(), None),
        (TreeRegressor(max_depth=2), "neg_mean_absolute_error"),
        (TreeRegressor(max_leaf_nodes=5), None),
        (TreeRegressor(ccp_alpha=0.03), None),
        (TreeRegressor(), "neg_median_absolute_error"),
        (TreeRegressor(), lambda model, X, y: model.get_depth()),
        (TreeRegressor(), make_scorer(mae, greater_is_better=False)),
        (TreeClassifier(), None),
        (TreeClassifier(class_weight="balanced"), "balanced_accuracy"),
        (TreeClassifier(criterion="entropy"), "roc_auc"),
        (TreeClassifier(), make_scorer(f1_score, pos_label="yes")),
        (DecisionTreeRegressor(**NO_TIES), None),
        (DecisionTreeRegressor(max_leaf_nodes=5, **NO_TIES), None),
        (DecisionTreeRegressor(max_features=1, **NO_TIES), None),
        (ExtraTreeRegressor(**NO_TIES), None),
        (DecisionTreeClassifier(class_weight={"yes": 2.7, "no": 1}, **NO_TIES), "neg_log_loss"),
    ],
)
def test_scores_equal_refitting(curve, name, values, model, scoring):
    y = LABELS if is_classifier(model) else Y
    table = curve(model, X, y, values, cv=2, scoring=scoring)
    assert table.index.name == name
    assert_equals_refitting(table, model, X, y, name, values, cv=2, scoring=scoring)


@CURVES
def test_categories_and_missing_values(curve, name, values):
    penguins = load("penguins")
    data = penguins.drop(columns="종"), penguins["종"]
    table = curve(TreeClassifier(), *data, values, cv=2)
    assert_equals_refitting(table, TreeClassifier(), *data, name, values, cv=2)


@CURVES
def test_a_pipeline_is_fitted_inside_each_fold(curve, name, values):
    model, cv = make_pipeline(StandardScaler(), TreeRegressor()), TimeSeriesSplit(3)
    table = curve(model, X, Y, values, cv=cv)
    assert_equals_refitting(table, model, X, Y, f"treeregressor__{name}", values, cv=cv)
    assert not hasattr(model[-1], "tree_")


@CURVES
def test_groups_stay_whole_and_leaves_are_counted(curve, name, values):
    groups, model = np.arange(400) % 7, TreeRegressor()
    table = curve(model, X, Y, values, cv=3, groups=groups)
    assert_equals_refitting(table, model, X, Y, name, values, cv=GroupKFold(3), groups=groups)
    model = clone(model).set_params(**{name: values[0]})
    folds = GroupKFold(3).split(X, Y, groups)
    leaves = [model.fit(X[rows], Y[rows]).get_n_leaves() for rows, _ in folds]
    assert table["리프 노드 수"].iloc[0] == np.mean(leaves)


def test_default_alphas_run_from_the_whole_tree_to_the_root():
    alphas = pruning_curve(TreeRegressor(), X, Y, cv=2).index
    assert (alphas[0], len(alphas)) == (0, 30)
    assert TreeRegressor(ccp_alpha=alphas[-1]).fit(X, Y).get_n_leaves() == 1
    assert pruning_curve(TreeRegressor(), X, np.ones(400)).index.tolist() == [0]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: depth_curve(LinearRegression(), X, Y), "LinearRegression"),
        (lambda: pruning_curve(TreeRegressor, X, Y), "TreeRegressor 클래스"),
        (lambda: depth_curve(TreeRegressor(), X, Y, []), "depths"),
        (lambda: depth_curve(TreeRegressor(), X, Y, range(3)), "max_depth"),
        (lambda: pruning_curve(TreeRegressor(), X, Y, [-1]), "ccp_alpha"),
        (lambda: depth_curve(TreeRegressor(), X, Y, scoring="mae"), "neg_mean_absolute_error"),
        (lambda: depth_curve(TreeRegressor(), X, Y, scoring=mae), "mae은.*make_scorer"),
        (lambda: pruning_curve(TreeRegressor(), X, Y, scoring=f1_score), "make_scorer"),
        (lambda: depth_curve(TreeRegressor(), X, np.r_[np.nan, Y[1:]]), "위치 0.*결측값"),
        (lambda: depth_curve(TreeRegressor(), X, Y[:9]), "길이"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises((ValueError, TypeError), match=cause):
        call()
