"""Grading into the same folder again."""

import json
import shutil
from types import SimpleNamespace

import pytest

from classroom.roster import Student

DEADLINE = ["--deadline", "2027-03-05 23:59"]


def test_only_a_late_file_runs_and_nobody_vanishes(graded):
    shutil.rmtree(graded.box)
    graded.hand_in("학생3.ipynb")  # the very bytes of 학생1's
    graded.grade()
    assert graded.ran == ["학생3.ipynb"]
    assert graded.column("status", "total") == ["graded 2"] * 3


def test_the_same_work_in_a_zip_under_new_names_does_not_run(graded):
    with graded.editing() as (marks, _):
        marks.type("학생1", "02-2", 1)
    (graded.box / "학생1.ipynb").rename(graded.box / "001_과제.ipynb")
    graded.grade(graded.zipped())
    assert graded.ran == []
    assert graded.column("file", "total") == ["001_과제.ipynb 3", "학생2.ipynb 2", " "]


@pytest.mark.parametrize(
    ("target", "change", "ran"),
    [
        ("classroom.gradebook.batch._course", lambda: ["new"], ["학생1.ipynb", "학생2.ipynb"]),
        ("classroom.gradebook.batch.installed", dict, ["학생1.ipynb", "학생2.ipynb"]),
        ("pkgutil.iter_modules", lambda: [SimpleNamespace(name="tqdm")], ["학생2.ipynb"]),
    ],
)
def test_stale_marks_run_again_from_the_kept_copies(graded, monkeypatch, target, change, ran):
    shutil.rmtree(graded.box)
    monkeypatch.setattr(target, change)
    graded.ran.clear()
    graded.command("grade", graded.folder, "--out", graded.out, "--jobs", 1)
    assert graded.ran == ran


def test_stopped_work_runs_again_only_with_more_time(course):
    course.hand_in("학생1.ipynb", "slow")
    course.hand_in("학생2.ipynb")
    counts = []
    for timeout in (30, 30, 60, 30):
        course.grade(None, "--timeout", timeout)
        counts.append(len(course.ran))
    assert counts == [2, 0, 1, 0]


def test_a_mended_roster_is_remembered(graded):
    graded.hand_in("학생4.ipynb")
    graded.grade()
    assert graded.column("status")[-1] == "not-on-roster"
    roster = graded.folder / "명단.csv"
    roster.write_text("학번,이름,상태\n001,학생1,재학\n002,학생2,재학\n004,학생4,휴학\n", "utf-8")
    assert "3명" in graded.grade(None, "--roster", roster)
    assert graded.ran == ["학생4.ipynb"]
    graded.grade()
    assert graded.column("status") == ["graded"] * 3
    assert graded.sheets()["성적"].read("학생4", "상태 (명단)") == "휴학"


def test_an_interrupted_run_goes_on_where_it_stopped(course):
    course.hand_in("학생1.ipynb")
    course.hand_in("학생2.ipynb", "interrupt")
    course.grade(code=130)
    course.stops = False
    course.grade()
    assert (course.ran, course.column("total")) == (["학생2.ipynb"], ["2", "0", ""])


def test_a_resubmission_counts_even_when_the_old_zip_comes_again(graded):
    first = graded.zipped()
    graded.grade(graded.hand_in("학생1.ipynb", second="right"))
    graded.grade(first)
    assert graded.column("status", "total")[:2] == ["replaced 2", "graded 4"]
    assert "성적에 들어가지 않습니다" in graded.page("001_학생1_이전")


def test_a_broken_resubmission_replaces_nothing_and_is_replaced(graded):
    (graded.box / "학생1.ipynb").write_bytes(b"{")
    graded.grade()
    assert graded.column("status")[:2] == ["graded", "unreadable"]
    graded.hand_in("학생1.ipynb", second="right")
    graded.grade()
    assert graded.column("status")[:3] == ["replaced", "replaced", "graded"]


def test_in_one_run_the_time_decides_or_else_the_instructor(course):
    course.hand_in("학생1 a.ipynb", second="right", at="2027-03-04 10:00")
    course.hand_in("학생1 b.ipynb", at="2027-03-03 10:00")
    course.hand_in("학생2 a.ipynb", at="2027-03-02 10:00")
    course.hand_in("학생2 b.ipynb", second="right", at="2027-03-02 10:00")
    course.grade(course.zipped())
    shown = ["replaced 2", "graded 4", "duplicate 2", "duplicate 4", "missing "]
    assert course.column("status", "total") == shown
    with course.editing() as (marks, _):
        marks.type("학생1 a.ipynb", "인정", "x")
        marks.type("학생2 a.ipynb", "인정", "O")
    course.grade()
    shown = ["replaced 4", "graded 2", "replaced 4", "graded 2", "missing "]
    assert course.column("status", "total") == shown


def test_a_deadline_marks_late_work_and_is_remembered(course):
    course.hand_in("학생1.ipynb", at="2027-03-05 23:59")
    course.hand_in("학생2.ipynb", at="2027-03-06 00:00")
    course.grade(course.zipped(), *DEADLINE)
    course.hand_in("학생1.ipynb", at="2027-03-09 09:00")  # only downloaded again
    course.grade()
    assert [text[:4] for text in course.column("total", "review")] == ["2 ", "2 지각", " 제출한"]
    course.grade(None, "--deadline", "2027-03-06")
    assert course.column("review")[:2] == ["", ""]


def test_the_time_of_a_download_makes_nobody_late(course):
    for name in ("학생1.ipynb", "학생2.ipynb"):
        course.hand_in(name, at="2027-03-06 09:00")
    assert "알 수 없습니다" in course.grade(course.zipped(), *DEADLINE)
    for name in ("학생1.ipynb", "학생2.ipynb", "학생3.ipynb"):
        course.hand_in(name, at="2027-03-07 09:00")
    course.grade(course.zipped())
    marks = course.sheets()["성적"]
    assert [marks.read(f"학생{n}", "지각") for n in "123"] == ["알 수 없음", "알 수 없음", "지각?"]


def test_without_a_roster_a_student_keeps_their_name(course):
    course.assign(students=[])
    for name in ("반/학생1/과제.ipynb", "반/학생2/과제.ipynb"):
        course.hand_in(name)
    course.grade()
    course.grade(course.hand_in("학생3.ipynb"))
    assert (course.column("student"), course.ran) == (["학생1", "학생2", "학생3"], ["학생3.ipynb"])


def test_another_assignment_or_a_later_format_is_refused(graded):
    graded.assign("2주차", [Student("009", "학생9")])
    assert "다른 과제" in graded.grade(code=2)
    path = graded.out / "gradebook.json"
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"format": 99}), "utf-8")
    assert "업데이트" in graded.grade(code=2)
