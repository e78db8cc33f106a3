"""Lesson 16 as a learner uses it: other settings in its one cell, then Run All."""

import re
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pandas as pd
import pytest

from benchmarks import studies
from classroom.problems.translating import HANGUL
from helpers import read_table, set_language
from tools.lint import code_cells

LESSON = Path(__file__).parents[2] / "notebooks" / "16_your_data.ipynb"
ENGLISH_LESSON = LESSON.parent / "en" / LESSON.name
PANDAS_DEFAULTS = ("display.html.use_mathjax", True, "display.float_format", None)

pytestmark = pytest.mark.filterwarnings("error::UserWarning", "error::RuntimeWarning")


@pytest.fixture
def run_all(tmp_path, monkeypatch, capsys):
    """Runs the cells in this process, drawing each figure; returns their names and their text."""
    monkeypatch.setattr(plt, "show", lambda: None)

    def run(table, target, lesson=LESSON, **settings):
        table.to_csv(path := tmp_path / "내 파일.csv", index=False, encoding="cp949")
        names = {}
        for cell in code_cells(nbformat.read(lesson, as_version=4)):
            exec(cell.source, names)
            if cell.source.startswith("PATH ="):
                names.update(PATH=path, TARGET=target, **settings)
            for number in plt.get_fignums():
                plt.figure(number).draw_without_rendering()
            plt.close("all")
        return names, capsys.readouterr().out

    with plt.rc_context(), pd.option_context(*PANDAS_DEFAULTS):
        yield run
    set_language("ko")


def messy(n):
    rng = np.random.default_rng(n)
    size = rng.normal(size=n)
    table = pd.DataFrame(
        {
            "id": range(n),
            r"$\크기$": np.where(rng.random(n) < 0.1, np.nan, size),
            "<b>동네</b>": rng.choice([f"동{i}" for i in range(n // 6)] + [None], n),
            "가끔": [1.5] + [None] * (n - 1),
            "회원": rng.random(n) < 0.5,
            "상수": 1,
        }
    )
    return table, 4 * size + rng.normal(size=n)


def test_regression_on_a_target_with_zeros_and_negatives(run_all):
    table, signal = messy(150)
    names, text = run_all(table.assign(**{r"$\값$": signal.round()}), r"$\값$")
    assert set(names["study"].left_out) == {"id", "상수"}
    assert names["scores"]["MAPE"].isna().all() and "보다 낫습니다" in text
    assert text.count("MAPE는 정의되지 않습니다") == 1


def test_classification_with_rare_classes(run_all):
    table, signal = messy(150)
    labels = np.where(signal > 2, r"$\큼$", "<b>작음")
    labels[:6], labels[6:8] = "드묾", "둘"
    names, text = run_all(table.assign(y=labels), "y")
    assert list(names["scores"]) == ["정확도", "균형 정확도"]
    assert "클래스('둘'): 2행" in text and "불안정한 클래스: '드묾'" in text
    assert names["tree"].class_weight == names["linear"].class_weight == "balanced"


@pytest.mark.parametrize("shape", [studies.panel, studies.subtotals])
def test_a_win_needs_a_signal(shape, tmp_path):
    """A small sample of benchmarks/bench_your_data.py."""
    tables = (studies.example(shape, 0, signal) for signal in (0, 1))
    assert [studies.is_win(studies.verdict(table, tmp_path)) for table in tables] == [False, True]


def test_large_amounts_are_written_out(run_all):
    table, signal = messy(150)
    names, text = run_all(table.assign(y=1.3e10 + 1e9 * signal.round(2)), "y")
    shown = text + names["side_by_side"].to_html() + names["scores"].map(names["number"]).to_html()
    assert re.search(r"\d,\d{3},\d{3},\d{3}", shown) and "e+" not in shown


def test_the_english_example_is_the_korean_one_under_other_words():
    korean, english = (
        read_table(lesson.parent / "data" / "delivery.csv") for lesson in (LESSON, ENGLISH_LESSON)
    )
    assert english.attrs["skipped_counts"] == korean.attrs["skipped_counts"]
    for (_, ours), (_, theirs) in zip(korean.items(), english.items(), strict=True):
        assert ours.factorize()[0].tolist() == theirs.factorize()[0].tolist()
        not_words = ~ours.astype(str).str.contains(HANGUL, na=False)
        assert ours[not_words].equals(theirs[not_words])


def test_the_english_lessons_own_task_classifies_in_english(run_all):
    table = read_table(ENGLISH_LESSON.parent / "data" / "delivery.csv")
    names, text = run_all(table, "rating", ENGLISH_LESSON)
    assert list(names["scores"]) == ["accuracy", "balanced accuracy"]
    assert "beats the baseline (mode)" in text and not HANGUL.search(text)
