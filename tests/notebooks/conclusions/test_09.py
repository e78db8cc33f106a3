"""Lesson 09 reads one seeded tree, and compares a tree with a line beyond the days they saw."""

import pytest

from helpers import mae
from tools.rerun import rerun


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_the_tree_asks_the_same_questions_whatever_its_seed(seed):
    names = rerun("09", {"random_state=1": f"random_state={seed}"}, until="shares =")
    nodes, x, y = names["tree"].tree_, names["x"], names["y"]
    asking = nodes.feature >= 0
    assert list(x.columns[nodes.feature[asking]]) == ["기온", "기온", "습도"]
    assert nodes.threshold[asking][[0, 2]] == pytest.approx([15.97, 83.5], abs=0.005)
    assert names["shares"].sum() == pytest.approx(names["tree"].score(x, y))


def test_the_line_is_closer_on_warm_days_but_misses_the_fall_on_the_hottest():
    names = rerun("09", until="steps =")
    days, y, steps, line = names["x"][["기온"]], names["y"], names["steps"], names["line"]
    warm, hottest = days["기온"].between(16, 30), days["기온"] > 33
    assert mae(y[warm], line.predict(days[warm])) < mae(y[warm], steps.predict(days[warm]))
    assert y[hottest].mean() < y[days["기온"].between(25, 33)].mean()
    assert (line.predict(days[hottest]) > y[hottest]).all()
