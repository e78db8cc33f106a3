"""Every figure in English: no Hangul, and no title that runs out of its room."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from classroom.problems.translating import HANGUL
from coursekit.drawing import explorer as mechanism
from coursekit.language import speaking
from helpers import figures

pytestmark = pytest.mark.usefixtures("english")

X, Y, P = np.array([[1, 2, 3, 4], [20, 30, 40, 50], [22, 27, 37, 54]])
EXAMPLES = {
    "explore_class_split": (X, list("aabb")),
    "explore_constant": (Y,),
    "explore_costs": (Y,),
    "explore_forest": (X, Y, X + 0.4, P),
    "explore_line": (X, Y),
    "explore_mape": (Y, P),
    "explore_outlier": (Y, P),
    "explore_r2": (Y, P),
    "explore_split": (X, Y),
    "explore_threshold": ([0, 1, 0, 1], X / 5),
    "explore_tree": (X, Y, X + 0.4, P),
    "plot_actual_vs_predicted": (Y, P),
    "plot_bars": ({"a": 1},),
    "plot_class_split": (X, list("aabb"), 1.5),
    "plot_curves": (X, {"a": Y, "b": P}),
    "plot_errors": (Y, P),
    "plot_fit": (X, Y, X, P),
    "plot_forecast": (pd.date_range("2024", periods=4), Y, P),
    "plot_residuals": (Y, P),
    "plot_split": (X, Y, 2.5),
    "plot_squares": (Y, P),
}


def each(prefix):
    return pytest.mark.parametrize("name", [n for n in dir(figures) if n.startswith(prefix)])


def words(figure):
    return " ".join(text.get_text() for text in figure.findobj(Text))


@each("plot_")
def test_a_plot_has_no_hangul(name):
    getattr(figures, name)(*EXAMPLES[name])
    shown = words(plt.gcf())
    plt.close()
    assert not HANGUL.search(shown)


@each("explore_")
def test_an_explorer_has_no_hangul_and_its_words_fit(name):
    explorer = getattr(figures, name)(*EXAMPLES[name])
    shown = [explorer._repr_mimebundle_()["text/plain"]]
    for slider in explorer.sliders:
        for index in (0, len(slider.options) - 1):
            slider.index = index
            shown += [slider.description, slider.label, explorer.readout.value]
            shown.append(words(explorer.figure))
    assert shown[0].startswith("[Explorer: ") and not HANGUL.search(" ".join(shown))
    left, right = (ax.get_tightbbox() for ax in explorer.axes)
    assert left.x1 < right.x0 and right.x1 <= explorer.figure.bbox.x1


def test_an_explorer_keeps_the_language_of_its_axes():
    explorer = figures.explore_split(X, Y)
    with speaking("ko"):
        explorer.sliders[0].value = 2.5
        assert figures.explore_split(X, Y).readout.value.startswith("왼쪽 RSS")
    assert explorer.readout.value == "left RSS 50 + right RSS 50 = 100 · gain 400"


def test_without_a_kernel_or_widgets_it_says_so_in_english(monkeypatch):
    explorer = figures.explore_line(X, Y)
    explorer._stop()
    assert explorer.box.children[0].value.startswith("The kernel has stopped")
    monkeypatch.setattr(mechanism, "ipywidgets", None)
    page = figures.explore_line(X, Y)._repr_mimebundle_()["text/html"]
    assert "without sliders" in page and not HANGUL.search(page)
