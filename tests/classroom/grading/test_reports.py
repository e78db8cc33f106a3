import csv
import tempfile
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.assignment import Assignment
from classroom.checking.result import Result
from classroom.grading.records import Grade, Mark
from classroom.grading.reports import write_reports
from classroom.grading.summary import Summary
from classroom.output import file_stems, staged
from classroom.problems import find_set
from classroom.problems.kinds import Written
from classroom.roster import Student

SCRIPT = "<script>alert(1)</script>"
TEXTS = dict.fromkeys(["title", "see", "statement", "explanation", "sample", "name"], "결론")
ESSAY = Written(id="02-99", level="기초", hints=[], rubric=["기준 모델과 견줍니다"], **TEXTS)
PROBLEMS = find_set("02").problems
ASSIGNMENT = Assignment(SCRIPT, (*PROBLEMS, ESSAY))
WRONG = Result("wrong", f"`{SCRIPT}`", "no-abs", "절댓값 누락", "2장 「부호 없애기」")


def graded(student, right):
    results = [Result("correct", "") if at < right else WRONG for at in range(len(PROBLEMS))]
    marks = {p.id: Mark(result, SCRIPT, 3) for p, result in zip(PROBLEMS, results, strict=True)}
    marks[ESSAY.id] = Mark(Result("review", ""), f"=2+2 {SCRIPT}", 9)
    return Grade(student, f"{student}.ipynb", marks=marks, notes=[SCRIPT])


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    grades = [graded(Student(name="=1+1"), 1), graded(Student("007"), 2)]
    grades += [graded(Student(name=SCRIPT), 0), Grade(Student("08", "학생1"), "", "missing", ["-"])]
    out = tmp_path_factory.mktemp("reports") / "out"
    write_reports(Summary(ASSIGNMENT, grades, [SCRIPT]), out)
    return out


def test_the_csv_keeps_text_as_text_and_gives_no_false_zero(out):
    text = (out / "grades.csv").read_text(encoding="utf-8")
    assert text.startswith("\ufeffstudent,file,status,total,max,02-1,")
    rows = list(csv.reader(text.splitlines()))[1:]
    assert [row[0] for row in rows] == ["'=1+1", "007\t", SCRIPT, "08 학생1"]
    assert [(row[3], row[-2]) for row in rows] == [("2", ""), ("4", ""), ("0", ""), ("", "")]


def test_the_workbook_keeps_text_as_text(out):
    book = pd.read_excel(out / "grades.xlsx", None, header=None, engine="calamine", dtype=object)
    marks, essays = (book[name].fillna("").to_numpy().tolist() for name in ("성적", "서술형"))
    assert [row[:4] for row in marks[1:3]] == [
        ["", "=1+1", "채점 완료", 2],
        ["007", "", "채점 완료", 4],
    ]
    assert essays[1][4] == f"=2+2 {SCRIPT}"
    assert ESSAY.rubric[0] in essays[1][5]
    with zipfile.ZipFile(out / "grades.xlsx") as archive:
        sheets = b"".join(archive.read(name) for name in archive.namelist() if "sheets/" in name)
    assert sheets.count(b"<f>") == sheets.count(b"<f>SUM") == 6


def test_pages_escape_everything_and_load_nothing(out):
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert len(pages) == 4
    for page in pages:
        assert "&lt;script&gt;" in page
        assert not any(tag in page for tag in ("<script", "<link", "src="))


def test_a_mistake_counts_each_student_once():
    summary = Summary(ASSIGNMENT, [graded(Student(), n) for n in (0, 1, len(PROBLEMS))], [])
    [mistake] = summary.mistakes()
    assert (mistake.students, mistake.see) == (2, WRONG.see)
    assert [counts["correct"] for _, counts in summary.hardest()][-2:] == [1, 2]


@given(st.lists(st.integers(0, len(PROBLEMS))))
def test_the_distribution_holds_everyone_in_the_right_range(rights):
    summary = Summary(ASSIGNMENT, [graded(Student(), n) for n in rights], [])
    totals = [summary.total(grade) for grade in summary.grades]
    for label, count in summary.distribution():
        ends = [int(end) for end in label.split("~")]
        assert count == sum(ends[0] <= total <= ends[-1] for total in totals)
    assert sum(count for _, count in summary.distribution()) == len(rights)


@given(st.lists(st.text() | st.sampled_from(["a", "A", "a_2", "NUL", "../a"])))
def test_file_names_are_safe_and_distinct(labels):
    stems = file_stems(labels)
    assert len({stem.casefold() for stem in stems}) == len(labels)
    assert not any(set(stem) & set('./\\:*?"<>|\0') or stem in ("", "NUL") for stem in stems)


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), staged(tmp_path / "out") as folder:
        (folder / "half").touch()
        raise KeyboardInterrupt
    assert not any(tmp_path.iterdir())


def test_a_folder_that_appears_meanwhile_is_kept(tmp_path):
    with pytest.raises(ValueError, match="덮어쓰지"), staged(tmp_path / "out"):
        (tmp_path / "out" / "marks").mkdir(parents=True)
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["marks", "out"]


@pytest.mark.parametrize("stuck", ["grades.xlsx", "class.html", "grades.csv"])
def test_a_file_that_cannot_be_written_costs_no_marks(tmp_path, monkeypatch, stuck):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "out" / stuck / "in the way").mkdir(parents=True)
    monkeypatch.setattr("classroom.output.WAITS", ())
    summary = Summary(ASSIGNMENT, [graded(Student("007"), 2)], [])
    folder, failures = write_reports(summary, tmp_path / "out")
    assert len(failures) == 1
    assert ",graded,4," in (folder / "grades.csv").read_text(encoding="utf-8")
    assert (folder / "feedback/007.html").is_file()
    assert not list(tmp_path.rglob(".classroom-*"))


def test_held_work_is_blank_and_explained_everywhere(tmp_path):
    grade = graded(Student("007"), 1)
    grade.marks["02-2"] = Mark(WRONG, held="라이브러리가 없습니다.")
    write_reports(Summary(ASSIGNMENT, [grade], []), tmp_path)
    told = "02-2 보류: 라이브러리가 없습니다."
    row = (tmp_path / "grades.csv").read_text(encoding="utf-8").splitlines()[1].split(",")
    assert (row[5:8], row[-1]) == (["2", "", "0"], told)
    sheet = pd.read_excel(tmp_path / "grades.xlsx", engine="calamine", keep_default_na=False)
    assert (sheet.iloc[0, 5], sheet["확인할 점"][0]) == ("", told)
    assert told in (tmp_path / "class.html").read_text(encoding="utf-8")
    assert "0점이 아닙니다" in (tmp_path / "feedback/007.html").read_text(encoding="utf-8")
