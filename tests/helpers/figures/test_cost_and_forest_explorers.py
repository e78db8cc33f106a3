import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import mean_pinball_loss

from helpers import figures
from helpers.figures.cost_explorer import COSTS, best_amount, mean_cost
from helpers.figures.forest_explorer import COUNTS, Forest

ORDERS = [10, 20, 30, 40, 150]
RNG = np.random.default_rng(0)
X = RNG.uniform(-5, 5, 80)
Y = 1e6 * (X**2 + RNG.normal(0, 2, 80))


@pytest.mark.parametrize(
    ("under", "over", "line"),
    [
        (6, 2, "q = 6 ÷ (6 + 2) = 0.75 · 가장 좋은 준비량 40 · 평균 비용 156"),
        (1, 1, "q = 1 ÷ (1 + 1) = 0.5 · 가장 좋은 준비량 30 · 평균 비용 32"),
        (9, 1, "q = 9 ÷ (9 + 1) = 0.9 · 가장 좋은 준비량 150 · 평균 비용 100"),
        (1, 9, "q = 1 ÷ (1 + 9) = 0.1 · 가장 좋은 준비량 10 · 평균 비용 40"),
        (8, 2, "q = 8 ÷ (8 + 2) = 0.8 · 가장 좋은 준비량 40 · 평균 비용 200"),
    ],
)
def test_the_costs_are_those_of_a_pencil(under, over, line):
    explorer = figures.explore_costs(ORDERS)
    explorer.sliders[0].value, explorer.sliders[1].value = under, over
    assert explorer.readout.value == line


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(st.integers(-50, 50), min_size=1, max_size=30), *[st.sampled_from(COSTS)] * 2)
def test_no_amount_costs_less_than_the_best_and_the_cost_is_pinball_loss(values, under, over):
    actual = np.array(values, dtype=float)
    best = best_amount(actual, under, over)
    cost = mean_cost(actual, best, under, over)
    assert cost <= min(mean_cost(actual, made, under, over) for made in actual) + 1e-9
    loss = mean_pinball_loss(actual, np.full(len(actual), best), alpha=under / (under + over))
    assert cost == pytest.approx(loss * (under + over))


def test_the_forest_is_that_of_a_pencil():
    """With two rows, a tree answers a row's own value if it drew that row, else the other's."""
    x, y = np.array([0.0, 1.0]), np.array([0.0, 8.0])
    samples = np.random.default_rng(0).integers(2, size=(100, 2))
    explorer = figures.explore_forest(x, y, x, y)
    forest = Forest((x, y), (x, y))
    for count in COUNTS:
        misses = [8 * np.mean((samples[:count] != row).all(axis=1)) for row in (0, 1)]
        assert forest.means[count][[0, -1]] == pytest.approx([misses[0], 8 - misses[1]])
        assert forest.scores[count] == pytest.approx(np.sqrt(np.mean(np.square(misses))))
    explorer.sliders[0].value = 1  # the first sample is the second row twice: errors −8 and 0
    assert explorer.readout.value == "트리 1개의 검증용 RMSE 5.66 · 다시 뽑지 않은 트리 0"


@pytest.mark.parametrize(
    ("name", "data"),
    [("costs", (Y,)), ("costs", ([7],)), ("forest", (X[:50], Y[:50], X[50:], Y[50:]))],
)
def test_every_end_of_the_sliders_stays_inside_and_leaves_no_trace(name, data):
    explorer = getattr(figures, f"explore_{name}")(*data)
    first, starts = bytes(explorer.image.value), explorer.values
    for end in (0, -1):
        for slider in explorer.sliders:
            slider.value = slider.options[end][1]
            for ax in explorer.axes:
                low, high = ax.get_ylim()
                drawn = [line for line in ax.lines if line.get_transform() == ax.transData]
                heights = np.concatenate([line.get_ydata() for line in drawn])
                assert low <= np.nanmin(heights) <= np.nanmax(heights) <= high
    for slider, start in zip(explorer.sliders, starts, strict=True):
        slider.value = start
    assert bytes(explorer.image.value) == first


def test_bad_input_is_refused_with_its_cause():
    with pytest.raises(ValueError, match="결측값"):
        figures.explore_costs([1, np.nan])
    with pytest.raises(ValueError, match="길이가 다릅니다"):
        figures.explore_forest([1, 2], [1, 2], [1, 2, 3], [1, 2])
