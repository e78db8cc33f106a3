"""The first cell's libraries and the `set_up` calls, as the grader runs them."""

import re

import pytest

from classroom.grading.records import Cell
from classroom.grading.sections import sections
from classroom.grading.shell import PRELOADS
from classroom.notebook import build_notebook
from classroom.problems import find_problem


def cells_of(keys, edit=lambda cell: cell.source):
    notebook = build_notebook([find_problem(key) for key in keys], title="과제", solved=True)
    return [Cell(n, edit(c), c.cell_type == "code") for n, c in enumerate(notebook.cells, 1)]


def test_what_no_cell_reads_is_not_loaded():
    problems = {key: find_problem(key) for key in ("02-1", "02-4")}
    parts = sections(cells_of(problems), problems, 0)
    code = "\n".join(cell.source for part in parts for cell in part.cells if cell.is_code)
    assert "orders = [" in code
    assert [module for module, sign in PRELOADS.items() if re.search(sign, code)] == []


@pytest.mark.parametrize("place", ["begin", "02-2-answer"])
def test_what_a_cell_reads_is_there(sheet, place):
    sheet.write(place, f"{sheet.cells[place][1]}\npd.Series([1]), plt.plot, use_theme")
    assert (sheet.lost(), sheet.notes) == ({}, [])


def test_an_answer_cell_sets_up_again_as_on_the_screen(runner):
    spoiled = {"10-6-given": "x_train = y_train = None", "10-7-statement": "제목을 지웠습니다."}
    cells = cells_of(["10-6", "10-7"], lambda cell: spoiled.get(cell.id, cell.source))
    marks, notes = runner.mark(cells, {"10-6": 1, "10-7": 1}, 0)
    assert ([mark.status for mark in marks.values()], notes) == (["correct"] * 2, [])
