"""The bar that shows a split's gain runs from the curve up to the level before the split."""

import pytest

from helpers import figures


def gain_bars(explorer):
    lines = explorer.axes[1].lines
    return [list(line.get_ydata()) for line in lines if line.get_solid_capstyle() == "butt"]


def test_regression_gain_follows_the_slider():
    explorer = figures.explore_split([80, 64, 60, 55], [181, 173, 162, 160])
    for threshold, total in {62: 34, 72: 98, 57.5: 182}.items():
        explorer.sliders[0].value = threshold
        assert gain_bars(explorer) == [pytest.approx([total, 290])]


def test_classification_shows_a_gain_for_each_impurity():
    explorer = figures.explore_class_split([1, 2, 3, 4], list("aabb"))
    explorer.sliders[0].value = 2.5
    assert gain_bars(explorer) == [pytest.approx([0, 0.5]), pytest.approx([0, 1])]
