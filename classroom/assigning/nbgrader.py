"""Turn a hand-out into the source notebook of an nbgrader assignment."""

from collections.abc import Sequence

from nbformat import NotebookNode

from ..problems import Problem

SOLUTION = """
### BEGIN SOLUTION
{}
### END SOLUTION"""
HIDDEN_TEST = """
### BEGIN HIDDEN TESTS
from classroom.problems import find_problem, judge

verdict = judge(find_problem("{id}").as_of({version}), {name}, seed={seed}, thorough=True)
assert verdict.status == "correct", verdict.message
### END HIDDEN TESTS"""


def for_nbgrader(notebook: NotebookNode, problems: Sequence[Problem], seed: int) -> NotebookNode:
    """Add solutions, hidden tests and cell metadata. The starter stays above each solution."""
    cells = {cell.id: cell for cell in notebook.cells}
    _tag(cells["begin"])
    for problem in problems:
        answer, check = cells[f"{problem.id}-answer"], cells[f"{problem.id}-check"]
        answer.source += SOLUTION.format(problem.reference_source(seed))
        _tag(answer, solution=True, points=problem.points if problem.by_person else None)
        if not problem.by_person:
            check.source += HIDDEN_TEST.format(**vars(problem), seed=seed)
            _tag(check, points=problem.points)
        for part in ("statement", "given"):
            if cell := cells.get(f"{problem.id}-{part}"):
                _tag(cell)
    return notebook


def _tag(cell: NotebookNode, *, solution: bool = False, points: int | None = None) -> None:
    cell.metadata.nbgrader = {
        "schema_version": 3,
        "grade_id": cell.id,
        "grade": points is not None,
        "solution": solution,
        "locked": not solution,
        "task": False,
        **({} if points is None else {"points": points}),
    }
