"""What every stored lesson must be, beyond nbval's comparison of its outputs."""

import re
from pathlib import Path

import nbformat
import pytest

from tools.lint import EXEMPT_TAG, code_cells, markdown_faults, storage_faults
from tools.prose import unbacked

LESSONS = sorted((Path(__file__).parents[2] / "notebooks").glob("*.ipynb"))
MAY_VARY = {"00_start": 1, "10_classification_splits": 1}  # the set-up check and a timing


@pytest.fixture(params=LESSONS, ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def lesson(path):
    return nbformat.read(path, as_version=4)


def prose(lesson):
    return "\n\n".join(cell.source for cell in lesson.cells if cell.cell_type == "markdown")


def test_is_stored_after_one_clean_run(lesson):
    assert list(storage_faults(lesson)) == []


def test_every_number_in_the_prose_is_backed(lesson):
    assert unbacked(lesson) == []


def test_markdown_renders(lesson):
    assert list(markdown_faults(prose(lesson))) == []


def test_no_other_cell_is_exempt_from_nbval(lesson, path):
    cells = code_cells(lesson)
    tags = [tag for cell in cells for tag in cell.metadata.get("tags", [])]
    assert tags == [EXEMPT_TAG] * MAY_VARY.get(path.stem, 0)
    assert not any(re.search("NBVAL_|PYTEST_VALIDATE|filterwarnings", c.source) for c in cells)


def test_has_more_prose_than_code_and_three_figures(lesson):
    cells = code_cells(lesson)
    assert len(prose(lesson)) > sum(len(cell.source) for cell in cells)
    assert sum("image/png" in out.get("data", {}) for c in cells for out in c.outputs) >= 3
