from base64 import b64decode

import numpy as np
import pytest
from sklearn.tree import DecisionTreeRegressor

from helpers import figures, mae, mse, rmse, sweeps

X, Y, P = [1, 2, 3, 4], [20, 30, 40, 50], [22, 27, 37, 54]
RNG = np.random.default_rng(0)
OWN_X = RNG.uniform(-5, 5, 400)
OWN_Y = 1e6 * (OWN_X**2 + RNG.normal(9, 2, 400))
OWN_P = OWN_Y + RNG.normal(0, 1e6, 400)
OWN = {
    "line": (OWN_X, OWN_Y),
    "constant": (OWN_Y, mse),
    "outlier": (OWN_Y, OWN_P),
    "mape": (OWN_Y, OWN_P),
    "r2": (OWN_Y, OWN_P),
    "split": (OWN_X, OWN_Y),
    "class_split": (OWN_X, np.where(OWN_X > 1, "가", "나")),
    "tree": (OWN_X[:300], OWN_Y[:300], OWN_X[300:], OWN_Y[300:]),
}


@pytest.mark.parametrize("name", OWN)
def test_takes_the_learners_arrays_and_leaves_no_trace_of_earlier_frames(name):
    explorer = getattr(figures, f"explore_{name}")(*OWN[name])
    first = bytes(explorer.image.value), explorer.readout.value
    frames = set()
    for slider in explorer.sliders:
        start = slider.index
        for index in (0, len(slider.options) - 1):
            slider.index = index
            frames.add(bytes(explorer.image.value))
            assert "nan" not in explorer.readout.value
        slider.index = start
    assert len(frames) > 1
    assert (bytes(explorer.image.value), explorer.readout.value) == first


@pytest.mark.parametrize(
    ("name", "data", "stop", "line"),
    [
        ("line", (X, Y), 4, "양수 오차의 합 12 · 음수 오차의 합 −12 · 평균 오차 0"),
        ("constant", ([10, 20, 30, 40, 150], mae), 30, "예측값 30 · MAE 32"),
        ("constant", ([10, 20, 30, 40, 150], mse), 50, "예측값 50 · MSE 2,600"),
        ("outlier", (Y, P), 12, "MAE 5 · RMSE 6.44"),
        ("mape", (Y, P), 1, "MAE 3 · MAPE 56.4%"),
        ("r2", (Y, P), 4, "R² = 1 − 608 ÷ 500 = −0.216"),
        ("split", (X, Y), 2.5, "왼쪽 RSS 50 + 오른쪽 RSS 50 = 100 · 이득 400"),
        ("class_split", (X, list("aaba")), 2.5, "가중 0.250, 이득 0.125"),
        ("tree", (X, Y, X, P), 1, "리프 노드 2개 · 학습용 RMSE 5 · 검증용 RMSE 6.28"),
    ],
)
def test_the_numbers_are_those_of_a_pencil(name, data, stop, line):
    explorer = getattr(figures, f"explore_{name}")(*data)
    explorer.sliders[0].label = str(stop)
    assert line in explorer.readout.value


def test_the_slider_stops_at_the_median_and_the_mean():
    values = sweeps.constants(np.array([1, 2.37, 90]), mae).values.tolist()
    assert 2.37 in values
    assert pytest.approx(93.37 / 3) in values


def test_among_many_thresholds_the_best_is_kept():
    explorer = figures.explore_split(OWN_X, OWN_X > 1.234)
    best = (OWN_X[OWN_X > 1.234].min() + OWN_X[OWN_X <= 1.234].max()) / 2
    assert pytest.approx(best) in [value for _, value in explorer.sliders[0].options]


def test_the_tree_explorer_scores_as_scikit_learn_does():
    x, y, x_valid, y_valid = OWN["tree"]
    explorer = figures.explore_tree(x, y, x_valid, y_valid)
    explorer.sliders[0].value = 4
    peer = DecisionTreeRegressor(max_depth=4).fit(x[:, None], y)
    assert (
        f"검증용 RMSE {rmse(y_valid, peer.predict(x_valid[:, None])):,.0f}"
        in explorer.readout.value
    )


def test_the_tree_explorers_curve_follows_the_other_sliders():
    x, y, x_valid, y_valid = OWN["tree"]
    explorer = figures.explore_tree(x, y, x_valid, y_valid)
    explorer.sliders[2].value, explorer.sliders[3].value = 5, 16
    curve = next(line for line in explorer.axes[1].lines if line.get_label() == "학습용")
    for depth, drawn in zip([*range(1, 13), None], curve.get_ydata(), strict=True):
        peer = DecisionTreeRegressor(max_depth=depth, min_samples_leaf=5, max_leaf_nodes=16)
        assert drawn == pytest.approx(rmse(y, peer.fit(x[:, None], y).predict(x[:, None])))


def test_without_a_kernel_it_is_a_picture_and_its_numbers():
    bundle = figures.explore_r2(Y, P)._repr_mimebundle_()
    assert b64decode(bundle["image/png"]).startswith(b"\x89PNG")
    assert bundle["text/plain"].endswith("R² = 1 − 38 ÷ 500 = 0.924")


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: figures.explore_line([1, 1], [2, 3]), "모두 같습니다"),
        (lambda: figures.explore_split(X, [1, 2]), "길이가 다릅니다"),
        (lambda: figures.explore_mape([0, 1], [1, 1]), "0이라"),
        (lambda: figures.explore_r2(Y, Y), "키울 오차"),
    ],
)
def test_bad_arrays_are_named(make, message):
    with pytest.raises(ValueError, match=message):
        make()
