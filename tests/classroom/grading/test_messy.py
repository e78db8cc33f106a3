"""Notebooks worked untidily in a real kernel get the marks that their screens showed."""

import csv
import random

import nbformat
import pytest
from jupyter_client.manager import run_kernel
from nbformat.v4 import new_code_cell, output_from_msg
from typer.testing import CliRunner

from classroom.cli import app
from classroom.notebook import build_notebook
from classroom.problems import find_problem

STUDENTS = 16
PROBLEMS = [find_problem(key) for key in ("02-1", "02-2", "02-3", "02-7")]
SLIPS = ["sum = 22", "len = 4", "abs = 1", "1 / 0", "%who", "%matplotlib nope", "x y"]
DRESSES = [
    lambda code: code,
    lambda code: f"%%time\n{code}",
    lambda code: f"%%capture\n{code}",
    lambda code: f"%pwd\n{code}\nprint(undefined)",
    lambda code: "".join(
        f"{'...' if line.startswith(' ') else '>>>'} {line}\n" for line in code.splitlines() if line
    ),
    lambda code: "In [3]: " + code.replace("\n", "\n   ...: "),
]


class Student:
    """Each habit answers one problem, and says whether Run All would show the same as they saw."""

    def __init__(self, kernel, number):
        self.kernel, self.dice = kernel, random.Random(number)
        self.notebook = build_notebook(PROBLEMS, title="과제")
        self.cells = {cell.id: cell for cell in self.notebook.cells}
        self.run(new_code_cell("%reset -f\n%xmode Minimal"), self.cells["begin"])

    def run(self, *cells):
        for cell in cells:
            messages = []
            reply = self.kernel.execute_interactive(cell.source, output_hook=messages.append)
            shown = [m for m in messages if m["msg_type"] not in ("status", "execute_input")]
            cell.outputs = [output_from_msg(message) for message in shown]
            cell.execution_count = reply["content"]["execution_count"]

    def add(self, source, below):
        cells = self.notebook.cells
        cells.insert(cells.index(below) + 1, cell := new_code_cell(source))
        return cell

    def work(self, problem):
        """Returns whether the last answer is right, and whether the notebook is in order."""
        self.problem = problem
        self.answer, self.check = (self.cells[f"{problem.id}-{p}"] for p in ("answer", "check"))
        self.run(new_code_cell("[globals().pop(name, 0) for name in ('sum', 'len', 'abs')]"))
        self.run(*filter(None, [self.cells.get(f"{problem.id}-given")]))
        is_right = self.dice.random() < 0.7
        wrong = problem.starter_source(0).replace("...", "99")
        last, first = (problem.reference_source(0), wrong)[:: 1 if is_right else -1]
        habits = [self.plain, self.rewrite, self.fix_below, self.check_twice, self.rename]
        habits += [self.fix_above, self.use_a_later_cell, self.overwrite_unchecked]
        in_order = self.dice.choice(habits)(first, last) is not False
        assert self.check.outputs[-1].data["text/plain"].startswith("✓") == is_right
        if self.dice.random() < 0.5:
            cells = self.notebook.cells
            ends = [c for c in cells[cells.index(self.check) :] if c.cell_type == "markdown"]
            self.run(self.add(self.dice.choice(SLIPS), cells[cells.index(ends[0]) - 1]))
        return is_right, in_order

    def plain(self, first, last):
        self.answer.source = self.dice.choice(DRESSES)(last)
        self.run(self.answer, self.check)

    def rewrite(self, first, last):
        self.plain(last, first)
        self.plain(first, last)

    def fix_below(self, first, last):
        self.plain(last, first)
        self.run(self.add(last, self.check), self.check)

    def check_twice(self, first, last):
        self.plain(last, first)
        self.check = self.add(f"{last}\n{self.check.source}", self.check)
        self.run(self.check)

    def rename(self, first, last):
        self.check.source = self.check.source.replace(self.problem.name, "mine")
        self.plain(first, last.replace(self.problem.name, "mine"))

    def fix_above(self, first, last):
        self.plain(last, first)
        cells = self.notebook.cells
        self.run(self.add(last, cells[cells.index(self.answer) - 1]), self.check)
        return False

    def use_a_later_cell(self, first, last):
        self.run(self.add(f"later_{self.problem.name} = 1", self.cells["progress"]))
        self.answer.source = f"later_{self.problem.name}\n{last}"
        self.run(self.answer, self.check)
        return False

    def overwrite_unchecked(self, first, last):
        self.plain(first, last)
        self.run(self.add(first, self.check))
        return False


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    """For each answer: whether it was right on screen, whether in order, its cell and its row."""
    folder, worked = tmp_path_factory.mktemp("messy"), {}
    with run_kernel() as kernel:
        for number in range(STUDENTS):
            student = Student(kernel, number)
            worked[f"{number}.ipynb"] = {problem.id: student.work(problem) for problem in PROBLEMS}
            nbformat.write(student.notebook, folder / f"{number}.ipynb")
    out = tmp_path_factory.mktemp("results")
    assert CliRunner().invoke(app, ["grade", "02", str(folder), "--out", str(out)]).exit_code == 0
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert len(rows) == STUDENTS
    return [(*how, key, row) for row in rows for key, how in worked[row["file"]].items()]


def test_a_notebook_in_order_gets_exactly_what_it_showed(marked):
    in_order = [(right, key, row) for right, in_order, key, row in marked if in_order]
    assert len(in_order) > 2 * STUDENTS
    for right, key, row in in_order:
        assert row[key] == str(find_problem(key).points * right), (key, row)
        assert key not in row["review"]


def test_any_other_that_disagrees_with_its_screen_is_flagged(marked):
    others = [(right, key, row) for right, in_order, key, row in marked if not in_order]
    assert len(others) > STUDENTS
    for right, key, row in others:
        assert key in row["review"], (key, row)
        assert row[key] == "" or not right
