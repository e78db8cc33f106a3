"""Lesson 21's verdicts on the customers, with other splits, folds and tie-breaks."""

import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score

from tools.rerun import rerun

SEEDS = range(2, 7)
TREE, RIVALS = "트리, 고른 임곗값", ("규칙", "로지스틱 회귀, 고른 임곗값")


@pytest.fixture(scope="module")
def runs():
    changes = ({"random_state=1": f"random_state={seed}"} for seed in SEEDS)
    runs = [rerun("21", each, until="roc_curve(", skip=("trees = {}",)) for each in changes]
    for run in runs:
        run["lost"] = {name: run["cost"](run["y_test"], to) for name, to in run["plans"].items()}
    return runs


def test_the_shallow_tree_is_mostly_right_but_misses_about_half_or_more(runs):
    for run in runs:
        assert precision_score(run["y_test"], run["y_pred"]) > 0.7
        assert recall_score(run["y_test"], run["y_pred"]) < 0.55


def test_the_chosen_threshold_is_low_and_saves_money_on_the_test_rows(runs):
    for run in runs:
        assert run["threshold"] < 0.4
        lost = run["lost"]
        assert lost[TREE] < 0.9 * lost["트리, 임곗값 0.5"] < 0.6 * lost["아무에게도 안 보냄"]


@pytest.mark.parametrize("rival", RIVALS, ids=["rule", "logistic"])
def test_the_tree_neither_always_beats_a_rival_nor_always_loses(runs, rival):
    gaps = np.array([run["lost"][TREE] - run["lost"][rival] for run in runs])
    assert gaps.min() < 0 < gaps.max()


@pytest.mark.parametrize("seed", [1, 2, 5])
def test_without_the_trees_conditions_the_logistic_model_loses_much_more(seed):
    changes = {
        "random_state=1": f"random_state={seed}",
        "(linear, wide_train": "(linear, x_train",
        "fit(wide_train": "fit(x_train",
        "predict_proba(wide_test)": "predict_proba(x_test)",
    }
    run = rerun("21", changes, until="plans =", skip=("trees = {}",))
    tree, linear = (run["cost"](run["y_test"], run["plans"][name]) for name in (TREE, RIVALS[1]))
    assert linear > 1.15 * tree


def test_the_aucs_are_alike_but_the_tree_is_more_precise_at_a_low_recall(runs):
    for run in runs:
        tree, linear = (
            roc_auc_score(run["y_train"], run[name]) for name in ("valid_proba", "linear_valid")
        )
        assert tree == pytest.approx(linear, abs=0.04)
        tree, linear = (
            precision[recall >= 0.4].max() for precision, recall, _ in run["pr"].values()
        )
        assert tree > linear + 0.1
