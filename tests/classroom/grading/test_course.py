"""The committed exercises, graded as they are."""

import pytest

from classroom.grading.submission import Submission
from classroom.places import COURSE, in_edition
from classroom.problems import DEFAULT_SEED, find_set, set_ids


@pytest.mark.parametrize("set_id", set_ids())
@pytest.mark.parametrize("folder", [".", "solutions"])
def test_solutions_get_full_marks_and_starters_none(runner, folder, set_id, each_language):
    """One worker marks both editions, as it does in a mixed class."""
    problems = find_set(set_id).problems
    path = COURSE / in_edition("exercises") / folder / f"{find_set(set_id).stem}.ipynb"
    submission = Submission.parse(path.read_bytes())
    assert submission.language == each_language
    assert submission.foreign(problems) is None
    marks, notes = runner.mark(submission.cells, {p.id: p.version for p in problems}, DEFAULT_SEED)
    solved = {p.id: "review" if p.by_person else "correct" for p in problems}
    expected = solved if folder == "solutions" else dict.fromkeys(solved, "blank")
    assert ({key: mark.result.status for key, mark in marks.items()}, notes) == (expected, [])
