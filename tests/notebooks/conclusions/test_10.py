"""Lesson 10's verdicts on the penguins, with other splits and with the gaps filled."""

import numpy as np
import pytest

from helpers import split_table
from tools.rerun import rerun

FILLED = {".dropna(subset=sizes)": '.fillna(load("penguins")[sizes].median())'}
TWENTY_SPLITS = "for seed in range(20)"


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_both_impurities_cut_the_flippers_alike_and_the_tree_beats_the_mode(seed):
    split = {"test_size=0.3, random_state=1": f"test_size=0.3, random_state={seed}"}
    names = rerun("10", split, until="y_pred = model.predict")
    x, y, y_test = names["x_train"]["날개길이"], names["y_train"], names["y_test"]
    tables = [split_table(x, y, criterion) for criterion in ("gini", "entropy")]
    assert len({table["기준값"][table["이득"].idxmax()] for table in tables}) == 1
    assert (names["y_pred"] == y_test).mean() > 0.85 > 0.5 > (y_test == y.mode()[0]).mean()


@pytest.mark.parametrize(
    "changes",
    [{}, {TWENTY_SPLITS: "for seed in range(20, 40)"}, FILLED],
    ids=["as written", "other splits", "gaps filled"],
)
def test_the_impurities_differ_by_little_and_the_linear_model_beats_both(changes):
    kept = {
        "models = {": "kept = []\nmodels = {",
        "    scores = []": "    kept.append(scores := [])",
    }
    gini, entropy, linear = rerun("10", changes | kept, until=TWENTY_SPLITS)["kept"]
    assert abs(np.mean(gini) - np.mean(entropy)) < 1 / 103  # one penguin of the test rows
    assert np.equal(gini, entropy).mean() > 0.5
    assert np.mean(linear) > max(np.mean(gini), np.mean(entropy)) + 0.02
