import re

import pytest

from classroom.grading.records import Cell
from classroom.grading.runner import CAN_FORK, Runner
from classroom.notebook import build_notebook
from classroom.problems import find_problem

IDS = ["02-1", "02-2", "02-3", "02-7"]
# Only a notebook that is meant to hang gets a short limit, so that no other depends on speed.
PATIENT, HASTY, HANGS = 30, 0.6, re.compile(r"while True|10\*\*15|= time.sleep")
FORKED = pytest.param(True, id="fork", marks=pytest.mark.skipif(not CAN_FORK, reason="no fork"))


class Sheet:
    """A solved notebook to spoil. `cells` maps each cell's id to its [type, source]."""

    def __init__(self, runner):
        self.runner = runner
        notebook = build_notebook([find_problem(each) for each in IDS], title="과제", solved=True)
        self.cells = {cell.id: [cell.cell_type, cell.source] for cell in notebook.cells}

    def write(self, cell_id, source):
        self.cells[cell_id][1] = source

    def add(self, source, after):
        items = list(self.cells.items())
        items.insert(list(self.cells).index(after) + 1, (len(items), ["code", source]))
        self.cells = dict(items)

    def move_to_end(self, cell_id):
        self.cells[cell_id] = self.cells.pop(cell_id)

    def lost(self):
        """Grade it, and return the status of each problem that is not correct."""
        cells = [
            Cell(n, text, kind == "code") for n, (kind, text) in enumerate(self.cells.values(), 1)
        ]
        self.runner.timeout = HASTY if HANGS.search(str(cells)) else PATIENT
        try:
            self.marks, self.notes = self.runner.mark(cells, dict.fromkeys(IDS, 1), 0)
        finally:
            self.runner.timeout = PATIENT
        statuses = {key: mark.status for key, mark in self.marks.items()}
        return {key: status for key, status in statuses.items() if status != "correct"}


def running(fork):
    runner = Runner(timeout=PATIENT, fork=fork)
    yield runner
    runner.close()
    runner.release()


@pytest.fixture(scope="module")
def runner():
    yield from running(CAN_FORK)


@pytest.fixture(scope="module", params=[FORKED, pytest.param(False, id="spawn")])
def either_runner(request):
    yield from running(request.param)


@pytest.fixture
def sheet(runner):
    return Sheet(runner)


@pytest.fixture
def either_sheet(either_runner):
    """The same, once forked and once spawned."""
    return Sheet(either_runner)
