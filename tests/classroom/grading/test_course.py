"""The committed exercises, graded as they are."""

from pathlib import Path

import pytest

from classroom.grading.submission import Submission
from classroom.problems import DEFAULT_SEED, find_set, set_ids

EXERCISES = Path(__file__).parents[3] / "exercises"


@pytest.mark.parametrize("set_id", set_ids())
@pytest.mark.parametrize("folder", [".", "solutions"])
def test_solutions_get_full_marks_and_starters_none(runner, monkeypatch, folder, set_id):
    monkeypatch.setattr(runner, "timeout", 30)
    problems = find_set(set_id).problems
    path = EXERCISES / folder / f"{find_set(set_id).stem}.ipynb"
    submission = Submission.parse(path.read_bytes())
    assert submission.foreign(problems) is None
    marks, notes = runner.mark(submission.cells, [p.id for p in problems], DEFAULT_SEED)
    solved = {p.id: "review" if p.by_person else "correct" for p in problems}
    expected = solved if folder == "solutions" else dict.fromkeys(solved, "blank")
    assert ({key: mark.result.status for key, mark in marks.items()}, notes) == (expected, [])


FOREST = """
from sklearn.ensemble import RandomForestRegressor
hotel_model = RandomForestRegressor(5, min_samples_leaf=5, n_jobs=-1)
"""


@pytest.mark.parametrize(("extra", "mistake"), [([], None), (["총결제액"], "leakage")])
def test_a_model_is_judged_once_it_is_fitted(runner, monkeypatch, extra, mistake):
    monkeypatch.setattr(runner, "timeout", 30)
    columns = ["도착월", "예약선행일", "성인", "어린이", "식사", "예약경로", "객실유형", *extra]
    fit = f"import pandas as pd\nhotel_model.fit(pd.get_dummies(train[{columns}]), train.객실요금)"
    cells = [("markdown", "## 17-7."), ("code", FOREST), ("code", fit)]
    cells += [("markdown", "## 진행 상황"), ("code", "hotel_model = None")]
    marks, notes = runner.mark(cells, ["17-7"], DEFAULT_SEED)
    result = marks["17-7"].result
    assert (result.status, result.mistake, notes) == ("wrong" if extra else "correct", mistake, [])
