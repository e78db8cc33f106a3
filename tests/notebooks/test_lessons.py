"""What every stored lesson must be, beyond nbval's comparison of its outputs."""

import re
from pathlib import Path

import nbformat
import pytest

from classroom.places import in_edition
from coursekit.language import speaking
from tools.lint import EXEMPT_TAG, code_cells, markdown_faults, storage_faults
from tools.outline import (
    HEADING,
    NO_SLIDE,
    SLIDE,
    hidden_dependencies,
    is_folded,
    minutes,
    parts,
    stated_time,
)
from tools.prose import unbacked
from tools.twins import korean_twin, language_of

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"
LESSONS = sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("en/*.ipynb")])
MAY_VARY = {"00_start": 1, "10_classification_splits": 1}  # the set-up check and a timing
LONGEST_MAIN_PATH = 50  # minutes: one class period
TEACHES_DRAWING = "teaches-drawing"  # the tag of a cell whose drawing call is the idea
DRAWS = re.compile(r"\bplt\.(?!rcParams)|\bax\.|figures\.plot_|\.plot\b|\bdraw_tree\(")


@pytest.fixture(params=LESSONS, ids=lambda path: f"{language_of(path)}-{path.stem}")
def path(request):
    with speaking(language_of(request.param)):
        yield request.param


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
    tags = [tag for tag in tags if tag not in (TEACHES_DRAWING, SLIDE, NO_SLIDE)]
    assert tags == [EXEMPT_TAG] * MAY_VARY.get(path.stem, 0)
    assert not any(re.search("NBVAL_|PYTEST_VALIDATE|filterwarnings", c.source) for c in cells)


def test_has_more_prose_than_code_and_three_figures(lesson):
    cells = code_cells(lesson)
    assert len(prose(lesson)) > sum(len(cell.source) for cell in cells if not is_folded(cell))
    assert sum("image/png" in out.get("data", {}) for c in cells for out in c.outputs) >= 3


def test_the_main_path_fits_its_stated_minutes(lesson, path):
    korean = nbformat.read(korean_twin(path), as_version=4)
    assert stated_time(korean) in lesson.cells[0].source
    assert minutes(part.cell for part in parts(korean) if not part.deeper) <= LONGEST_MAIN_PATH


def test_a_reader_can_skip_what_is_folded_or_deeper(lesson):
    assert list(hidden_dependencies(lesson)) == []


def test_drawing_is_folded_and_computing_is_not(lesson):
    for cell in code_cells(lesson):
        shown = TEACHES_DRAWING in cell.metadata.get("tags", [])
        assert is_folded(cell) == (bool(DRAWS.search(cell.source)) and not shown), cell.source
        assert is_folded(cell) == cell.metadata.get("jupyter", {}).get("source_hidden", False)
        assert not (is_folded(cell) and re.search(r"\.fit\(|\bprint\(", cell.source)), cell.source


def test_a_heading_opens_its_cell_and_can_be_linked_to(lesson):
    for cell in (cell for cell in lesson.cells if cell.cell_type == "markdown"):
        first, *rest = cell.source.splitlines()
        assert not any(map(HEADING.match, rest)), first
        assert not (HEADING.match(first) and re.search(r"[$`*()%\[\]|]", first)), first


def test_links_to_the_glossary_and_the_summary(lesson):
    assert f"../{in_edition('docs/glossary.md')})" in prose(lesson)
    assert f"../{in_edition('docs/summary.md')})" in prose(lesson)
