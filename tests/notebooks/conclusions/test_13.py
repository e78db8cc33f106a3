"""Lesson 13's verdicts on importances, instability and churn, with other seeds."""

import runpy

import numpy as np
import pytest
from sklearn.metrics import balanced_accuracy_score
from sklearn.model_selection import train_test_split

from helpers import load
from tools.rerun import NOTEBOOKS, rerun

SEEDS = [2, 3, 4, 5, 6]


@pytest.fixture(scope="module")
def runs():
    """The whole lesson once for each seed of the churn split, the trees and the noise."""
    return [
        rerun(
            "13",
            {"random_state=1)": f"random_state={seed})", "_rng(1)": f"_rng({seed})"},
            until="rivals = {",
            skip=("with_twin", "some_x"),
        )
        for seed in SEEDS
    ]


def test_noise_outranks_both_plans(runs):
    for names in runs:
        assert names["shares"]["난수"] > names["shares"][["국제전화요금제", "음성사서함"]].max()


def test_accuracy_flatters_and_weights_trade_it_for_recall(runs):
    for names in runs:
        baseline, rule, tree, weighted = names["scores"].values()
        assert tree["정확도"] > baseline["정확도"] > 0.85
        assert tree["이탈 재현율"] < 0.5 < 0.7 < weighted["이탈 재현율"]
        assert tree["균형 정확도"] == pytest.approx(rule["균형 정확도"], abs=0.04)
        assert weighted["균형 정확도"] > max(tree["균형 정확도"], rule["균형 정확도"]) + 0.05
        assert weighted["정확도"] == pytest.approx(baseline["정확도"], abs=0.03)


def test_the_linear_rival_is_mostly_ahead_of_depth_three_and_level_with_depth_five(runs):
    shallow, deeper, linear = np.transpose(
        [
            [balanced_accuracy_score(names["y_test"], guess) for guess in names["rivals"].values()]
            for names in runs
        ]
    )
    assert (linear > shallow).mean() > 0.5 and abs(linear - shallow).max() < 0.05
    assert abs(linear - deeper).max() < 0.015


@pytest.mark.parametrize("seed", [7, *SEEDS])
def test_a_coupon_for_everyone_costs_less_than_either_tree_of_problem_seven(seed):
    problems = runpy.run_path(str(NOTEBOOKS.parent / "exercises/source/13_reading_trees.py"))
    churn = load("churn")
    x, y = churn[["낮통화시간", "저녁통화시간", "국제통화시간", "상담횟수"]], churn["이탈"]
    split = train_test_split(x, y, test_size=0.3, stratify=y, random_state=seed)
    plain, weighted = problems["churn_costs"](*split)
    assert (split[-1] == "유지").sum() == 1288 < weighted < plain


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_twin_columns_share_one_importance_as_the_seed_falls(seed):
    changes = {
        "stratify=y, random_state=1": f"stratify=y, random_state={seed}",
        "for seed in range(1, 5):": "kept = []\nfor seed in range(1, 11):",
        "with_twin.columns)": "with_twin.columns); kept.append(shares)",
    }
    names = rerun("13", changes, until="with_twin =")
    minutes, fee = np.transpose([shares[["낮통화시간", "낮요금"]] for shares in names["kept"]])
    assert minutes + fee == pytest.approx(names["model"].feature_importances_[0], abs=0.02)
    assert np.ptp(fee) > 0.1


def test_other_samples_of_flowers_also_swap_the_first_question():
    changes = {
        "for seed in range(1, 7):": "kept = []\nfor seed in range(7, 27):",
        "tree.feature_importances_[1]": "tree.feature_importances_[1]; kept.append((first, width))",
    }
    firsts, widths = zip(*rerun("13", changes, until="some_x")["kept"], strict=True)
    assert len(set(firsts)) == 2 and np.ptp(widths) > 0.7
