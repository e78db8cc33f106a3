import csv
import io
import zipfile

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.assignment import Assignment
from classroom.checking.result import Result
from classroom.gradebook.book import Book, Received
from classroom.gradebook.reports import Reports
from classroom.gradebook.rows import settle
from classroom.gradebook.summary import Summary
from classroom.grading.records import Grade, Mark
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


def marked(student, right):
    results = [Result("correct", "") if at < right else WRONG for at in range(len(PROBLEMS))]
    marks = {p.id: Mark(result, SCRIPT, 3) for p, result in zip(PROBLEMS, results, strict=True)}
    marks[ESSAY.id] = Mark(Result("review", ""), f"=2+2 {SCRIPT}", 9)
    return Grade(student, f"{student}.ipynb", marks=marks, notes=[SCRIPT])


def book_of(grades, folder=None):
    worth = {problem.id: problem.points for problem in ASSIGNMENT.problems}
    files = [Received(str(at), grade) for at, grade in enumerate(grades)]
    return Book(folder, SCRIPT, 0, worth, [ESSAY.id], files=files)


def summary_of(rights):
    book = book_of([marked(Student(str(at)), n) for at, n in enumerate(rights)])
    return Summary(ASSIGNMENT, book, *settle(book, {}))


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    grades = [marked(Student(name="=1+1"), 1), marked(Student("007"), 2)]
    grades += [marked(Student(name=SCRIPT), 0)]
    book = book_of(grades, tmp_path_factory.mktemp("reports"))
    book.roster = {who: {} for who in [*(each.student for each in grades), Student("08", "학생1")]}
    book.files.append(Received("9", Grade(Student("007"), SCRIPT, "unreadable")))
    assert Reports(book, ASSIGNMENT).failures == []
    return book.folder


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
    assert ESSAY.rubric[0] in essays[1][6]
    with zipfile.ZipFile(out / "grades.xlsx") as archive:
        sheets = b"".join(archive.read(name) for name in archive.namelist() if "sheets/" in name)
    assert sheets.count(b"<f>") == sheets.count(b"<f>IF(") == 7


def test_pages_escape_everything_and_load_nothing(out):
    pages = [path.read_text(encoding="utf-8") for path in out.rglob("*.html")]
    assert len(pages) == 4
    for page in pages:
        assert "&lt;script&gt;" in page
        assert not any(tag in page for tag in ("<script", "<link", "src="))


def test_a_mistake_counts_each_student_once():
    summary = summary_of([0, 1, len(PROBLEMS)])
    [mistake] = summary.mistakes()
    assert (mistake.students, mistake.see) == (2, WRONG.see)
    assert [counts["correct"] for _, counts in summary.hardest()][-2:] == [1, 2]


@given(st.lists(st.integers(0, len(PROBLEMS))))
def test_the_distribution_holds_everyone_in_the_right_range(rights):
    summary = summary_of(rights)
    totals = [row.total for row in summary.rows]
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
def test_a_file_that_cannot_be_written_costs_no_marks(graded, stuck):
    (graded.out / stuck).unlink()
    (graded.out / stuck / "in the way").mkdir(parents=True)
    graded.hand_in("학생3.ipynb", second="right")
    assert f"{stuck}: " in graded.grade(code=1)
    [path] = (path for path in graded.folder.rglob("grades.csv") if path.is_file())
    assert "학생3.ipynb,graded,4," in path.read_text(encoding="utf-8")
    assert graded.page("003_학생3")
    assert not list(graded.folder.rglob(".classroom-*"))


def test_held_work_is_blank_and_explained_everywhere(graded):
    told, marks = "02-2 보류: 라이브러리가 없습니다.", graded.sheets()["성적"]
    assert graded.column("02-1", "02-2", "review")[1] == f"2  {told}"
    assert [marks.read("학생2", header) for header in ("02-2", "확인할 점")] == ["", told]
    assert told in (graded.out / "class.html").read_text(encoding="utf-8")
    assert "0점이 아닙니다" in graded.page("002_학생2")


def test_feedback_goes_back_where_the_work_was_and_to_its_owner_alone(course):
    inner = course.hand_in("과제.ipynb")
    with zipfile.ZipFile(course.box / "학생2.zip", "w") as archive:
        archive.write(inner, "../답/과제.ipynb")
    inner.unlink()
    course.hand_in("학생1_77_file_/과제 (1).ipynb")
    course.hand_in("학생3_78_file_/과제.ipynb", "wrong", name_cell='학번 = "001"')
    assert "뺐습니다" in course.grade(course.zipped())
    with zipfile.ZipFile(course.out / "feedback.zip") as archive:
        assert archive.namelist() == ["학생1_77_file_/과제 (1).html", "학생2.zip"]
        page = zipfile.ZipFile(io.BytesIO(archive.read("학생2.zip"))).read("답/과제.html")
    assert page.decode() == course.page("002_학생2")
