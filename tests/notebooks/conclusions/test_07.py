"""Lesson 07's verdicts hold for other seeds, and when gaps are filled instead of dropped."""

import pytest

from helpers import mae
from tools.rerun import rerun

SEED_LOOP = ("range(30)",)
LADDER = "result = report("


@pytest.mark.parametrize("seed", [0, 1, 2])
def test_the_line_beats_the_dummy_and_dice_flatter_only_the_training_score(seed):
    changes = {"default_rng(7)": f"default_rng({seed})", "random_state=42": f"random_state={seed}"}
    names = rerun("07", changes | {"range(30)": "range(5)"}, until="range(30)")
    plain_train, plain_test, dice_train, dice_test = names["scores"].values()
    assert dice_train < plain_train
    assert dice_test > 1.5 * plain_test
    assert 3 * max(names["model_maes"]) < min(names["dummy_maes"])


@pytest.mark.parametrize(
    "changes",
    [
        {"random_state=1)": "random_state=2)"},
        {"random_state=1)": "random_state=3)"},
        {"bikes.dropna()": "bikes.ffill().dropna()"},
    ],
    ids=["seed 2", "seed 3", "gaps filled from the hour before"],
)
def test_the_four_week_mean_tops_the_ladder(changes):
    result = rerun("07", changes, until=LADDER, skip=SEED_LOOP)["result"]
    assert list(result["MAE"].sort_values().index) == [
        "최근 4주 평균",
        "지난주 같은 시각",
        "중앙값",
        "평균",
    ]
    assert list(result["RMSE"].sort_values().index[[0, -1]]) == ["최근 4주 평균", "중앙값"]
    assert result["MAE"].min() / result["MAE"].max() == pytest.approx(1 / 3, abs=0.04)


def test_filling_gaps_with_the_mean_makes_last_week_look_weaker():
    bikes = rerun("07", until=LADDER, skip=SEED_LOOP)["bikes"]
    known, filled = bikes.dropna(), bikes.fillna(bikes["대여량"].mean())
    assert mae(filled["대여량"], filled["지난주"]) > mae(known["대여량"], known["지난주"]) + 1
