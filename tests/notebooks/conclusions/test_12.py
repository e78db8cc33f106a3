"""Lesson 12's verdicts on the evening rides, with other splits."""

import numpy as np
import pytest

from helpers import r2
from tools.rerun import rerun

RIVALS = "def three_scores"


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_the_hand_made_tree_beats_the_mean_and_only_deep_trees_hang_on_the_seed(seed):
    changes = {
        "test_size=0.3, random_state=1": f"test_size=0.3, random_state={seed}",
        "in range(1, 11)": "in (3, 4, 10)",
    }
    names = rerun("12", changes, until="scores[depth] =", skip=(RIVALS,))
    mean = names["predict"](names["trees"][0], names["x_test"])
    assert r2(names["y_test"], names["ours"]) > r2(names["y_test"], mean) + 0.3
    assert names["ours"] == pytest.approx(names["quick"].predict(names["x_test"]))
    assert np.isclose(names["ours"], names["theirs"]).mean() > 0.95
    scores = names["scores"]
    assert np.ptp(scores[3]) < 1e-9 < np.ptp(scores[10])
    assert np.mean(scores[10]) < max(scores[3] + scores[4])


def test_the_tree_beats_a_line_and_mostly_loses_to_a_curve():
    rivals = rerun("12", {"in range(20)": "in range(20, 40)"}, until=RIVALS)["rivals"]
    tree, line, curve = rivals.to_numpy().T
    assert line.mean() < tree.mean() < curve.mean()
    assert (curve > tree).mean() > 0.75
