"""Each guard on the lessons fails when the thing that it guards is changed."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.lint import code_cells, markdown_faults, storage_faults
from tools.prose import unbacked

ROOT = Path(__file__).parents[2]
LESSON = ROOT / "notebooks" / "02_mae.ipynb"


@pytest.fixture
def lesson():
    return nbformat.read(LESSON, as_version=4)


def nbval(folder, notebook):
    """Run strict nbval on a notebook, preferring a `helpers` in `folder`, and return its report."""
    notebook.cells = [cell for cell in notebook.cells if "figures." not in cell.source]  # for speed
    nbformat.write(notebook, folder / "lesson.ipynb")
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x"]
    command += ["-p", "no:hypothesispytest", "-p", "no:xdist", "lesson.ipynb"]
    env = os.environ | {"PYTHONPATH": str(folder), "PYTHONUTF8": "1"}
    run = subprocess.run(command, cwd=folder, env=env, capture_output=True, check=False)
    return run.stdout.decode()


def test_a_changed_stored_number_fails_nbval(tmp_path, lesson):
    output = next(o for c in code_cells(lesson) for o in c.outputs if "43.8" in o.get("text", ""))
    output.text = output.text.replace("43.8", "43.9")
    report = nbval(tmp_path, lesson)
    assert "MAE: 43.9" in report
    assert "mismatch 'stdout'" in report


def test_a_changed_formula_fails_nbval(tmp_path):
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers")
    metrics = tmp_path / "helpers" / "metrics.py"
    source = metrics.read_text(encoding="utf-8")
    metrics.write_text(source.replace("predicted) ** 2", "predicted) ** 4"), encoding="utf-8")
    assert "mismatch 'stdout'" in nbval(tmp_path, nbformat.read(LESSON.with_stem("04_rmse"), 4))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("**43.8대**", "**43.9대**"),
        ("366대", "367대"),
        ("**3.0**", "**5.0**"),
        ("16.2개", "16.4개"),
    ],
)
def test_a_changed_prose_number_is_found(lesson, old, new):
    cell = next(c for c in lesson.cells if c.cell_type == "markdown" and old in c.source)
    cell.source = cell.source.replace(old, new)
    assert len(unbacked(lesson)) == 1


@pytest.mark.parametrize(
    ("prose", "backed"),
    [
        ("8.9%", True),
        ("8.8%", False),
        ("53만 원", True),
        ("54만 원", False),
        ("−12.5", True),
        ("−0.08875", False),
        ("4.75 <!-- calc: 19 / 4 -->", True),
        ("4.85 <!-- calc: 19 / 4 -->", False),
    ],
)
def test_prose_may_round_but_not_differ(prose, backed):
    cell = new_code_cell("show()", outputs=[new_output("stream", text="0.08875 530000 -12.53")])
    assert (unbacked(new_notebook(cells=[cell, new_markdown_cell(prose)])) == []) is backed


@pytest.mark.parametrize(
    "spoil",
    [
        lambda cell: cell.update(execution_count=None, outputs=[]),
        lambda cell: cell.update(execution_count=99),
        lambda cell: cell.outputs.append(new_output("stream", name="stderr", text="Glyph missing")),
    ],
    ids=["unrun", "out of order", "warning"],
)
def test_a_badly_stored_lesson_is_found(lesson, spoil):
    spoil(code_cells(lesson)[1])
    assert len(list(storage_faults(lesson))) == 1


@pytest.mark.parametrize("text", ["**오차(error)**라고 합니다", "3~5개와 7~9개"])
def test_markdown_that_breaks_in_korean_is_found(text):
    assert len(list(markdown_faults(text))) == 1
