"""Each folder here was made with the release that names it: assigned, answered and graded."""

import csv
import shutil
from pathlib import Path

from typer.testing import CliRunner

from classroom.cli import app

FIRST = Path(__file__).with_name("896538b")
SECOND = Path(__file__).with_name("47720a2")


def marks(path):
    with path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    return {(row["student"], key): row[key] for row in rows for key in row if "-" in key}, rows


def test_the_first_releases_work_keeps_its_marks(tmp_path):
    """Three marks were typed in its workbook, which LibreOffice then sorted and saved."""
    shutil.unpack_archive(FIRST / "results.zip", tmp_path / "out")
    typed = {("001 학생1", "17-9"): "8", ("002 학생2", "17-9"): "0", ("002 학생2", "02-1"): "1"}
    then = marks(FIRST / "grades.csv")[0] | typed
    # That model was fitted on dummy columns, so it cannot predict the table as it is.
    held = {("002 학생2", "17-7"): ""}
    for source, expected in [([], then), ([FIRST / "submissions.zip"], then | held)]:
        words = [FIRST / "assignment.json", *source, "--out", tmp_path / "out"]
        assert CliRunner().invoke(app, ["grade", *map(str, words)]).exit_code == 0
        now, rows = marks(tmp_path / "out/grades.csv")
        assert now == expected
        assert "다시 읽을 곳" in (tmp_path / "out/feedback/002_학생2.html").read_text("utf-8")
    assert [row["total"] for row in rows] == ["42", "11", "12"]
    assert [row["review"][:7] for row in rows] == ["", "17-7 보류", "17-9의 점"]


def test_the_second_releases_work_keeps_its_marks(tmp_path):
    """Its hand-outs' payloads and pictures are cut short, as the grader reads neither."""
    shutil.unpack_archive(SECOND / "results.zip", tmp_path / "kept")
    for source, out in [([], "kept"), ([SECOND / "submissions.zip"], "new")]:
        words = [SECOND / "assignment.json", *source, "--out", tmp_path / out]
        assert CliRunner().invoke(app, ["grade", *map(str, words)]).exit_code == 0
        assert marks(tmp_path / out / "grades.csv") == marks(SECOND / "grades.csv")
