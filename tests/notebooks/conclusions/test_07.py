"""Lesson 07's verdicts hold for other seeds, and when gaps are filled instead of dropped."""

import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from helpers import load, mae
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


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_in_the_hotel_problems_only_month_with_room_type_matches_the_regression(seed):
    hotel, keys = load("hotel"), ["도착월", "객실유형"]
    x, y = pd.get_dummies(hotel[[*keys, "성인", "어린이"]], columns=keys), hotel["객실요금"]
    train, test = train_test_split(hotel.index, test_size=0.3, random_state=seed)
    linear = mae(y[test], LinearRegression().fit(x.loc[train], y[train]).predict(x.loc[test]))

    def error_of_means(by):
        means = y.where(y.index.isin(train)).groupby(by).transform("mean")
        return mae(y[test], means[test].fillna(y[train].mean()))

    assert error_of_means([hotel[key] for key in keys]) == pytest.approx(linear, rel=0.05)
    assert 0.8 < error_of_means(hotel["객실유형"]) / (y[test] - y[train].mean()).abs().mean() < 1
