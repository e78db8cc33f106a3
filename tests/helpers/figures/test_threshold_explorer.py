import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from helpers import figures
from helpers.figures.threshold_explorer import outcome

LEFT = [1, 1, 0, 1, 0, 1, 0, 1, 0, 0]
PROBA = [0.9, 0.8, 0.7, 0.6, 0.45, 0.4, 0.3, 0.2, 0.1, 0.05]


@pytest.fixture(scope="module")
def explorer():
    return figures.explore_threshold(pd.Series(LEFT, index=range(10, 0, -1)) == 1, PROBA)


@pytest.mark.parametrize(
    ("stop", "cells", "line"),
    [
        ("0.5", "TN 4, FP 1, FN 2, TP 3", "정밀도 0.750 · 재현율 0.600 · F1 0.667"),
        ("0.7", "TN 4, FP 1, FN 3, TP 2", "정밀도 0.667 · 재현율 0.400 · F1 0.500"),  # ≥, not >
        ("0", "TN 0, FP 5, FN 0, TP 5", "정밀도 0.500 · 재현율 1.000 · F1 0.667"),
        ("1", "TN 5, FP 0, FN 5, TP 0", "정밀도 정의되지 않음 · 재현율 0.000 · F1 0.000"),
    ],
)
def test_the_numbers_are_those_of_a_pencil_and_stay_inside(explorer, stop, cells, line):
    explorer.sliders[0].label = stop
    assert explorer.readout.value == line
    assert ", ".join(text.get_text() for text in explorer.axes[0].texts) == cells
    for ax in explorer.axes:
        points = np.vstack([drawn.get_xydata() for drawn in ax.lines])
        assert all(ax.viewLim.contains(*point) for point in points if not np.isnan(point).any())


def test_leaves_no_trace_of_earlier_frames():
    rng = np.random.default_rng(0)
    proba = rng.random(400).round(1)
    explorer = figures.explore_threshold(rng.random(400) < proba, proba)
    frames = [bytes(explorer.image.value)]
    for stop in ("0", "1", "0.5"):
        explorer.sliders[0].label = stop
        frames.append(bytes(explorer.image.value))
    assert len(set(frames)) == 3 and frames[0] == frames[-1]


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.booleans(), st.booleans()), max_size=20), st.booleans())
def test_counts_and_scores_as_scikit_learn_does(rows, found):
    positive, flagged = np.array([(True, found), (False, False), *rows]).T
    ours = outcome(positive, flagged)
    peer = precision_recall_fscore_support(
        positive, flagged, average="binary", zero_division=np.nan
    )
    assert list(ours) == confusion_matrix(positive, flagged).ravel().tolist()
    assert (ours.precision, ours.recall, ours.f1) == pytest.approx(peer[:3], nan_ok=True)


@pytest.mark.parametrize(
    ("y_true", "proba", "message"),
    [
        (["유지", "이탈"], [0.1, 0.9], "양성은 1, 음성은 0"),
        ([0, 0], [0.1, 0.9], "둘 다"),
        ([1, 2], [0.1, 0.9], "1과 음성인 0만"),
        ([0, 1], [0.1], "길이가 다릅니다"),
        ([0, 1], [0.1, 90], "2번째 값"),
        ([0, 1], [[0.9, 0.1], [0.2, 0.8]], "열이 하나여야"),
    ],
)
def test_bad_arrays_are_named(y_true, proba, message):
    with pytest.raises(ValueError, match=message):
        figures.explore_threshold(y_true, proba)
