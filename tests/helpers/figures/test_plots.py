"""nbval skips pictures, so the numbers that each one draws are checked here."""

import subprocess
import sys

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from coursekit.drawing import theme
from coursekit.wording import number
from helpers import figures, use_theme

Y, P = [20, 30, 40, 50], [22, 27, 37, 54]


@pytest.fixture
def ax():
    use_theme()
    return Figure().subplots()


def line(ax, label):
    return next(each for each in ax.lines if each.get_label() == label).get_xydata()


def texts(ax):
    return [text.get_text() for text in ax.texts]


def test_errors_are_segments_from_actual_to_predicted(ax):
    figures.plot_errors(Y, P, x=list("월화수목"), ax=ax)
    ends = line(ax, "오차").reshape(4, 3, 2)[:, :2, 1]
    assert ends.T.tolist() == [Y, P]
    assert texts(ax) == ["−2", "+3", "+3", "−4"]


def test_each_squares_area_is_the_squared_error(ax):
    figures.plot_squares(Y, P, ax=ax)
    boxes = [path.get_extents() for path in ax.collections[0].get_paths()]
    assert [(box.width, box.height) for box in boxes] == [(2, 2), (3, 3), (3, 3), (4, 4)]
    assert texts(ax) == ["4", "9", "9", "16"]
    assert ax.get_aspect() == 1


def test_diagnostic_plots_put_the_prediction_across(ax):
    figures.plot_residuals(Y, P, ax=ax)
    assert ax.lines[0].get_xydata().T.tolist() == [P, [-2, 3, 3, -4]]
    ax.clear()
    figures.plot_actual_vs_predicted(Y, P, ax=ax)
    assert ax.lines[0].get_xydata().T.tolist() == [P, Y]


def test_forecast_draws_both_series(ax):
    figures.plot_forecast(np.arange("2011-10-01", "2011-10-05", dtype="M8[D]"), Y, P, ax=ax)
    assert [line(ax, name)[:, 1].tolist() for name in ("실제값", "예측값")] == [Y, P]


def test_split_sends_the_threshold_itself_left(ax):
    figures.plot_split([1, 2, 3, 4], Y, 3, ax=ax)
    assert line(ax, "그룹 평균")[[0, -1], 1].tolist() == [30, 50]


def test_class_split_counts_each_side(ax):
    figures.plot_class_split([1, 2, 3, 4, 5], list("aabab"), 2.5, ax=ax)
    assert texts(ax) == ["2개", "1개", "0개", "2개", "2.5"]


def test_bars_and_curves_show_the_given_values(ax):
    figures.plot_bars({"가": 0.25, "나": -0.5}, fmt=".0%", ax=ax)
    assert [bar.get_width() for bar in ax.patches] == [0.25, -0.5]
    assert texts(ax) == ["25%", "−50%"]
    ax.clear()
    figures.plot_curves([3, 1, 2], {"MAE": [9, 1, 4]}, mark=2, ax=ax)
    assert [each.get_xydata().tolist() for each in ax.lines[:2]] == [
        [[1, 1], [2, 4], [3, 9]],
        [[2, 4]],
    ]


def test_a_dollar_sign_in_a_label_stays_text(ax):
    figures.plot_bars({r"$\x$": 1}, title=r"$\y$", xlabel=r"$\z$", ax=ax)
    ax.figure.draw_without_rendering()  # raises if any of them is parsed as a formula
    assert ax.get_title("left") == r"$\y$"


@pytest.mark.parametrize(
    ("value", "text"),
    [(3.0, "3"), (-2.5, "−2.5"), (100, "100"), (0.08875, "0.0887"), (15592963.2, "15,592,963")],
)
def test_numbers_are_written_for_reading(value, text):
    assert number(value) == text


@pytest.mark.filterwarnings("error")  # a missing glyph is a warning
@pytest.mark.skipif(
    not set(theme.HANJA) & set(fontManager.get_font_names()), reason="no Korean system font"
)
def test_hanja_are_drawn_in_the_systems_font(ax, caplog):
    figures.plot_bars({"男": 1, "女": 2}, ax=ax)
    ax.figure.draw_without_rendering()
    assert not caplog.records


@pytest.mark.parametrize("installed", [[], ["Malgun Gothic"], ["Apple SD Gothic Neo"]])
def test_only_a_font_that_is_installed_is_asked_for(monkeypatch, installed):
    monkeypatch.setattr(fontManager, "get_font_names", lambda: ["Arial", *installed])
    assert theme.font_family.__wrapped__() == ("Pretendard", "DejaVu Sans", *installed)


def test_the_theme_draws_every_sign_and_importing_changes_nothing():
    code = """
import matplotlib as mpl
before = repr(dict.items(mpl.rcParams))
from helpers import *
from helpers.figures import *
assert repr(dict.items(mpl.rcParams)) == before
use_theme()
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager
ax = Figure().subplots()
ax.semilogx([0.001, 10], [-1, 1])
ax.set_title("\\ud55c\\uae00 \\u2212 \\u00b2 \\u0177 \\u0233")
ax.figure.draw_without_rendering()
"""
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert "glyph" not in run.stderr.lower()
    assert "findfont" not in run.stderr
