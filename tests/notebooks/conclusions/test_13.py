"""Lesson 13's verdicts on importances, instability and churn, with other seeds."""

import numpy as np
import pytest

from tools.rerun import rerun

SEEDS = [2, 3, 4, 5, 6]


@pytest.fixture(scope="module")
def runs():
    """The whole lesson once for each seed of the churn split, the trees and the noise."""
    return [
        rerun(
            "13",
            {"random_state=1)": f"random_state={seed})", "_rng(1)": f"_rng({seed})"},
            until="pd.DataFrame(scores)",
            skip=("with_twin", "some_x"),
        )
        for seed in SEEDS
    ]


def test_noise_outranks_both_plans(runs):
    for names in runs:
        assert names["shares"]["난수"] > names["shares"][["국제전화요금제", "음성사서함"]].max()


def test_accuracy_flatters_and_weights_trade_it_for_recall(runs):
    for names in runs:
        baseline, rule, tree, weighted, _ = names["scores"].values()
        assert tree["정확도"] > baseline["정확도"] > 0.85
        assert tree["이탈 재현율"] < 0.5 < 0.7 < weighted["이탈 재현율"]
        assert (
            baseline["균형 정확도"]
            < rule["균형 정확도"]
            < tree["균형 정확도"]
            < weighted["균형 정확도"]
        )
        assert weighted["정확도"] == pytest.approx(baseline["정확도"], abs=0.03)


def test_the_linear_rival_is_mostly_a_little_ahead(runs):
    scores = [[row["균형 정확도"] for row in names["scores"].values()] for names in runs]
    gaps = np.array([linear - weighted for *_, weighted, linear in scores])
    assert (gaps > 0).mean() > 0.5 and abs(gaps).max() < 0.05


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
