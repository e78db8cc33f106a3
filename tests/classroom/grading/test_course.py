"""The committed exercises, graded as they are."""

from pathlib import Path

import pytest

from classroom.grading.submission import Submission
from classroom.problems import DEFAULT_SEED, find_set, set_ids

EXERCISES = Path(__file__).parents[3] / "exercises"


@pytest.mark.parametrize("set_id", set_ids())
@pytest.mark.parametrize("folder", [".", "solutions"])
def test_solutions_get_full_marks_and_starters_none(runner, folder, set_id):
    problems = find_set(set_id).problems
    path = EXERCISES / folder / f"{find_set(set_id).stem}.ipynb"
    submission = Submission.parse(path.read_bytes())
    assert submission.foreign(problems) is None
    marks, notes = runner.mark(submission.cells, {p.id: p.version for p in problems}, DEFAULT_SEED)
    solved = {p.id: "review" if p.by_person else "correct" for p in problems}
    expected = solved if folder == "solutions" else dict.fromkeys(solved, "blank")
    assert ({key: mark.result.status for key, mark in marks.items()}, notes) == (expected, [])
