"""Marks and comments that are typed in the workbook."""

import random
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from classroom.gradebook.book import Book
from classroom.gradebook.typed import Entries


def test_every_kind_of_mark_reaches_the_totals_and_the_pages(graded):
    with graded.editing() as (marks, written):
        written.type("학생1", "점수", "8점")
        written.type("학생1", "의견", "근거가 <b>좋습니다")
        marks.type("학생1", "02-1", 0.5)
        marks.type("학생1", "의견", "=수고했습니다")
        marks.type("학생2", "02-2", 2)
        marks.type("학생2", "17-9", 0)  # over the formula
        marks.type("학생3", "합계", 7)
    for _ in range(2):
        graded.grade()
        assert graded.column("total", "max", "02-2", "17-9") == ["8.5 19 0 8", "4 19 2 0", "7 19  "]
        assert graded.column("review")[:2] == ["", ""]
        page = graded.page("001_학생1")
        assert all(text in page for text in ("8.5", "&lt;b&gt;좋습니다", "=수고했습니다"))
        graded.save(graded.sheets())
    with graded.editing() as (marks, written):
        marks.type("학생1", "02-1", "")
        written.type("학생1", "점수", "")
    graded.grade()
    assert graded.column("total", "17-9")[0] == "2 "


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(seed=st.integers(), lost=st.sampled_from(["학번", "이름", "파일", "상태", "02-1", "답"]))
def test_no_rearranging_misassigns_a_mark(graded, seed, lost):
    dice, sheets, book = random.Random(seed), graded.sheets(), Book.load(graded.out)
    sheets["서술형"].type("학생2", "점수", 9)
    sheets["성적"].type("학생1", "02-2", 1)
    sheets["성적"].type("학생3", "의견", "결석")
    for name in ("성적", "서술형"):
        header, *rows = sheets[name]
        kept = [at for at, title in enumerate(header) if not title.startswith(lost)]
        dice.shuffle(kept)
        dice.shuffle(rows)
        table = [["", *(row[at] for at in kept)] for row in [header, *rows]]
        sheets[name] = [["1주차"], table[0], [], *table[1:]]
    graded.save(sheets, path := graded.folder / "moved.xlsx")
    entries = Entries.load(graded.out)
    assert entries.absorb(book, path.read_bytes()) == []
    first, second = (file.key for file in book.files)
    typed = {first: {"02-2": "1"}, second: {"17-9": "9"}, "003\t학생3": {"의견": "결석"}}
    assert entries.typed == typed


@pytest.mark.parametrize("bad", [16, -1, "잘함", "8/10"])
def test_a_bad_value_stays_and_is_asked_about(graded, bad):
    with graded.editing() as (_, written):
        written.type("학생1", "점수", bad)
    assert f"‘{bad}’" in graded.grade()
    assert graded.column("total", "17-9")[0] == "2 "
    assert graded.sheets()["서술형"].read("학생1", "점수") == str(bad)


def test_a_mark_follows_only_an_unchanged_answer(graded):
    with graded.editing() as (marks, written):
        written.type("학생1", "점수", 8)
        written.type("학생2", "점수", 9)
        marks.type("학생3", "02-1", 0)
    graded.hand_in("학생1.ipynb", second="right")
    graded.hand_in("학생2.ipynb", essay="새 결론")
    graded.hand_in("학생3.ipynb")
    graded.grade()
    assert graded.column("total", "17-9") == ["10 8", "12 8", "11 9", "2 ", "2 "]
    told = ["옮기지 않았습니다" in review for review in graded.column("review")]
    assert told == [False, False, False, True, True]


def test_what_cannot_be_read_is_told_and_kept(graded):
    with graded.editing() as (marks, _):
        marks.type("학생1", "합계", 19)
        marks.append(["009", "학생1", *[2] * (len(marks[0]) - 3), ""])
        for row in marks:
            row.append("메모")
        del marks[2]
    typed, told = graded.workbook.read_bytes(), graded.grade()
    assert all(text in told for text in ("‘메모’ 열", "009 학생1", "합계 ‘19’"))
    assert graded.column("total") == ["2", "2", ""]
    assert [path.read_bytes() for path in graded.out.glob("records/workbooks/*")] == [typed]


def test_a_damaged_workbook_loses_no_earlier_mark(graded):
    with graded.editing() as (_, written):
        written.type("학생1", "점수", 8)
    graded.grade()
    graded.workbook.write_bytes(graded.workbook.read_bytes()[:999])
    assert "손상" in graded.grade()
    assert graded.sheets()["서술형"].read("학생1", "점수") == 8


def test_a_stale_copy_adds_its_edits_and_undoes_nothing(graded):
    stale = graded.sheets()
    stale["서술형"].type("학생1", "점수", 5)
    graded.save(stale)
    graded.grade()
    with graded.editing() as (marks, written):
        written.type("학생1", "점수", 6)
        marks.type("학생2", "02-2", 1)
    graded.grade(graded.hand_in("학생3.ipynb"))
    stale["서술형"].type("학생2", "점수", 7)
    graded.save(stale)
    graded.grade()
    assert graded.column("total") == ["8", "10", "2"]


@contextmanager
def locked(path, monkeypatch):
    """Windows does not replace an open file. Elsewhere the refusal is made up."""
    replace = Path.replace

    def refuse(draft, target):
        if target == path:
            raise PermissionError(13, "in use")
        return replace(draft, target)

    with path.open("rb"), monkeypatch.context() as patch:
        if sys.platform != "win32":
            patch.setattr(Path, "replace", refuse)
        yield


def test_a_workbook_left_open_loses_nothing(graded, monkeypatch):
    for who, points, totals in [("학생1", 5, "72"), ("학생2", 1, "73"), ("학생1", "", "23")]:
        with graded.editing() as (_, written):
            written.type(who, "점수", points)
        with locked(graded.workbook, monkeypatch):
            assert "닫은 뒤" in graded.grade(code=1)
        assert "".join(graded.column("total")) == totals
    graded.grade()
    assert graded.sheets()["성적"].read("학생2", "합계") == 3


@pytest.mark.parametrize("writes", range(5))
def test_no_interruption_loses_a_mark(graded, monkeypatch, writes):
    with graded.editing() as (_, written):
        written.type("학생1", "점수", 5)
    left, replace = iter(range(writes + 1, -99, -1)), Path.replace

    def stop(draft, target):
        if next(left) <= 0:
            raise KeyboardInterrupt
        return replace(draft, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", stop)
        graded.grade(code=130)
    graded.grade()
    assert graded.column("total")[0] == "7"
