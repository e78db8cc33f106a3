"""A hand-out, worked in a real kernel in an empty folder, and then graded."""

import csv

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from typer.testing import CliRunner

from classroom.assigning.handout import assign
from classroom.assignment import chosen_problems
from classroom.cli import app
from classroom.roster import Student

PROBLEMS = chosen_problems(["02-1 02-2 02-3"])
ME, OTHER = Student("007", "학생1"), Student("010", "학생2")
PRYING = [
    'begin(["02-2"], seed=0, solutions=True); solution("02-2")',
    'drill("02-2"); solution("02-2", drill=True)',
    'from classroom.problems import find_problem; find_problem("02-2").reference_source(0)',
]


def shown(cell):
    return "".join(o.get("evalue") or o["data"]["text/plain"] for o in cell.outputs)


@pytest.fixture(scope="module", params=[False, True], ids=["homework", "exam"])
def worked(request, tmp_path_factory):
    """02-1 is answered with a known mistake, and the rest rightly."""
    folder = tmp_path_factory.mktemp("week")
    made = assign(PROBLEMS, folder / "hw", title="a", roster=[ME, OTHER], exam=request.param)
    notebook = nbformat.read(folder / "hw/handout/a.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["name"].source = "학번 = 7"
    for problem in PROBLEMS:
        cells[f"{problem.id}-answer"].source = problem.reference_source(made.seeds[ME])
    cells["02-1-answer"].source = "my_mae = lambda a, b: (a - b).mean()"
    notebook.cells.insert(2, new_code_cell('question("02-2")', id="too-early"))
    notebook.cells += [new_code_cell(source) for source in PRYING]
    (folder / "desk").mkdir()
    where = {"metadata": {"path": folder / "desk"}}
    NotebookClient(notebook, resources=where, allow_errors=True).execute()
    return made, notebook, folder


def graded(notebook, folder, name):
    nbformat.write(notebook, folder / f"{name}.ipynb")
    words = ["grade", folder / "hw", folder / f"{name}.ipynb", "--out", folder / name]
    assert CliRunner().invoke(app, list(map(str, words))).exit_code == 0
    with (folder / name / "grades.csv").open(encoding="utf-8-sig") as file:
        return next(row for row in csv.DictReader(file) if row["file"])


def test_the_student_sees_their_numbers_and_what_the_mode_allows(worked):
    made, notebook, _ = worked
    cells = {cell.id: cell for cell in notebook.cells}
    assert "학번" in shown(cells["too-early"])
    assert PROBLEMS[1].statement_for(made.seeds[ME]) in shown(cells["02-2-given"])
    checks = [shown(cells[f"{problem.id}-check"]) for problem in PROBLEMS]
    assert "".join(text[0] for text in checks) == ("✎✎✎" if made.exam else "✗✓✓")
    assert ("부호" in checks[0]) != made.exam


def test_no_call_shows_a_solution(worked):
    told = [shown(cell) for cell in worked[1].cells[-len(PRYING) :]]
    assert ["제공하지 않습니다" in text or "없습니다" in text for text in told] == [True] * 3
    assert not any("latte_mae" in text for text in told)


def test_it_is_marked_as_it_was_seen(worked):
    row = graded(*worked[1:], "mine")
    assert [row[key] for key in ("student", "02-1", "02-2", "02-3", "review")] == [
        *("007 학생1", "0", "2", "2", "")
    ]


def test_a_number_changed_after_solving_is_held(worked):
    notebook = nbformat.reads(nbformat.writes(worked[1]).replace("학번 = 7", "학번 = 10"), 4)
    row = graded(notebook, worked[2], "changed")
    assert (row["student"], row["02-1"], row["02-2"]) == ("010 학생2", "0", "")
    assert "문제지" in row["review"]


def test_a_value_that_differs_from_the_screens_is_held_in_an_exam_too(worked):
    notebook = nbformat.reads(nbformat.writes(worked[1]), 4)
    next(cell for cell in notebook.cells if cell.id == "02-2-answer").source += "\nlatte_mae += 50"
    row = graded(notebook, worked[2], "other")
    assert (row["02-1"], row["02-2"], row["review"][:7]) == ("0", "", "02-2 보류")
