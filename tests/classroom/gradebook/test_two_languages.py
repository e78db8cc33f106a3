"""What was typed in one language's workbook holds in the other's."""

import json

import pytest

from classroom.gradebook.headers import words
from coursekit.language import speaking

ENGLISH = ("--lang", "en")


def test_the_english_headers_are_those_of_workbooks_already_written():
    with speaking("en"):
        assert "|".join(words().values()) == (
            "Marks|Written answers|Problems|student ID|name|file|status|total|comment|counts|"
            "to check|handed in|late|problem|mark|answer|rubric"
        )


def test_typed_values_cross_in_both_directions(graded):
    with graded.editing() as (marks, written):
        marks.type("학생2", "02-2", "1점")
        marks.type("학생1", "인정", "o")
        written.type("학생1", "의견", "Well argued")
    assert "not read" not in graded.grade(None, *ENGLISH)
    assert graded.ran == []
    sheets = graded.sheets()
    marks, written = sheets["Marks"], sheets["Written answers"]
    assert (marks.read("학생2", "02-2"), marks.read("학생1", "counts")) == (1, "Y")
    assert written.read("학생1", "comment") == "Well argued"
    written.type("학생1", "mark", "9 points")
    marks.type("학생3", "total", 7)
    marks.type("학생2", "comment", "See me")
    graded.save(sheets)
    assert "읽지 않았습니다" not in graded.grade()
    assert graded.column("total") == ["11", "3", "7"]
    assert graded.sheets()["성적"].read("학생1", "인정") == "O"
    assert "See me" in graded.page("002_학생2") and "Well argued" in graded.page("001_학생1")


@pytest.mark.parametrize(
    ("typed", "status", "told"),
    [("n", "replaced", ""), ("No", "replaced", ""), ("X", "graded", "Type Y to count a file")],
)
def test_an_x_is_not_taken_for_no_in_english(graded, typed, status, told):
    graded.grade(None, *ENGLISH)
    sheets = graded.sheets()
    sheets["Marks"].type("학생1", "counts", typed)
    graded.save(sheets)
    assert told in graded.grade(None, *ENGLISH)
    assert f"학생1.ipynb {status}" in graded.column("file", "status")


def test_total_joins_both_languages_and_replaces_its_own_file(graded):
    korean, out = graded.out, graded.folder / "total.xlsx"
    graded.out = graded.folder / "second"
    graded.assign("Week 2")
    graded.grade(None, *ENGLISH)
    sheets = graded.sheets(graded.out / "grades.xlsx")
    sheets["Marks"].type("학생1", "02-2", 2)
    graded.save(sheets, graded.out / "grades.xlsx")
    graded.command("total", korean, graded.out, "--out", out)
    assert graded.sheets(out)["합계"].read("학생1", "총점") == 6
    assert "3 students" in graded.command("total", graded.out, "--out", out)
    assert graded.sheets(out)["total"].read("학생3", "Week 2") == "missing"


def test_a_folder_in_format_1_is_korean(graded):
    path = graded.out / "gradebook.json"
    stored = json.loads(path.read_bytes()) | {"format": 1}
    for each in (stored, *(file["grade"] for file in stored["files"])):
        del each["language"]
    path.write_text(json.dumps(stored), encoding="utf-8")
    assert "학생 3명" in graded.command("total", graded.out, "--out", graded.folder / "total.xlsx")
