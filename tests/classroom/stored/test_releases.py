"""Each folder here was made with the release that names it: assigned, answered and graded."""

import csv
from pathlib import Path

from typer.testing import CliRunner

from classroom.cli import app

FIRST = Path(__file__).with_name("896538b")


def marks(path):
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return {(row["student"], key): row[key] for row in rows for key in row if "-" in key}, rows


def test_the_first_releases_work_keeps_its_marks(tmp_path):
    words = [FIRST / "assignment.json", FIRST / "submissions.zip", "--out", tmp_path / "out"]
    assert CliRunner().invoke(app, ["grade", *map(str, words)]).exit_code == 0
    (then, _), (now, rows) = marks(FIRST / "grades.csv"), marks(tmp_path / "out/grades.csv")
    # That model was fitted on dummy columns, so it cannot predict the table as it is.
    assert now == then | {("002 학생2", "17-7"): ""}
    assert [row["review"].partition(":")[0] for row in rows] == ["", "17-7 보류", ""]
