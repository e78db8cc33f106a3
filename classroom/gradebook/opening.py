"""Open a results folder: a new one, this assignment's, or one that holds only the reports."""

import csv
import html
import re
from pathlib import Path
from typing import Any

from coursekit.language import KOREAN, language, later, tr

from ..assignment import Assignment
from ..checking.result import Result
from ..grading.records import Grade, Mark
from ..output import require_unused
from ..roster import Student
from .book import FILE, RECORDS, Book, Received
from .rows import TOTAL, absent_key
from .typed import UNMARKED, Line, save_edition

NOT_RERUN = later("이전 버전이 채점한 결과입니다. 이 파일을 다시 주면 새로 채점합니다.")
PAGE_FILE = re.compile(r'<span class="quiet">(.*?)</span>')
PAGE_MARK = re.compile(
    r'<section class="(\w+)">\s*<h3>.*?</span>(\S+)\. (.*?)</section>', re.DOTALL
)
PAGE_ANSWER = re.compile(r"<(?:pre|blockquote)>([^<]*)")
PAGE_CELL = re.compile(r"(\d+)번째 셀</summary>")


def open_book(out: Path, assignment: Assignment) -> Book:
    worth = {problem.id: problem.points for problem in assignment.problems}
    written = [problem.id for problem in assignment.problems if problem.by_person]
    book = Book(out, assignment.title, assignment.seed, worth, written)
    if (out / FILE).is_file():
        stored = Book.load(out)
        if (stored.title, stored.seed, list(stored.worth)) != (book.title, book.seed, list(worth)):
            raise _other_assignment(out)
        book = stored
        book.worth, book.written = worth, written
    elif (out / "grades.csv").is_file() and (out / "class.html").is_file():
        _adopt(book, assignment)
    else:
        require_unused(out)
    book.language = language()
    if not book.own_roster:
        book.roster = {each: assignment.details.get(each, {}) for each in assignment.seeds}
    return book


def _other_assignment(out: Path) -> ValueError:
    return ValueError(
        tr(
            "{path}: 다른 과제의 결과여서 덮어쓰지 않았습니다. --out에 새 폴더 이름을 주세요.",
            path=out,
        )
    )


def _adopt(book: Book, assignment: Assignment) -> None:
    """The first release kept no records: its CSV has the marks, and its pages have the answers."""
    if (book.folder / RECORDS / "typed.json").exists():
        raise ValueError(
            tr("{folder}: {file}이 없어 이어서 채점할 수 없습니다.", folder=book.folder, file=FILE)
        )
    with (book.folder / "grades.csv").open(encoding="utf-8-sig", errors="replace") as file:
        rows = list(csv.DictReader(file))
    if not rows or list(rows[0]) != ["student", "file", "status", "total", "max", *book.worth]:
        raise _other_assignment(book.folder)
    pages = [path.read_text(encoding="utf-8") for path in book.folder.glob("feedback/*.html")]
    page_of = {html.unescape(found[1]): page for page in pages if (found := PAGE_FILE.search(page))}
    known, lines = {str(student): student for student in assignment.seeds}, []
    for at, row in enumerate(rows):
        who, name = (row[column].removeprefix("'").rstrip("\t") for column in ("student", "file"))
        number = "".join(re.findall(r"^[A-Za-z-]*\d\S*", who))
        student = known.get(who) or Student(number, who.removeprefix(number).strip())
        key = f"0-{at}" if name else absent_key(student)
        if name:
            marks = _marks(row, page_of.get(name, ""), book) if row["total"] else {}
            status = row["status"].replace("duplicate", "graded")
            grade = Grade(student, name, status, [NOT_RERUN], marks, language=KOREAN)
            book.files.append(Received(key, grade))
        cells = {column: row[column] for column in [TOTAL, *book.worth]}
        names = [student.number, student.name, name, who]
        lines.append(Line(key, names, "", bool(row["total"]), cells))
    save_edition(book.folder, UNMARKED, lines)


def _marks(row: dict[str, str], page: str, book: Book) -> dict[str, Mark]:
    shown = {key: (status, body) for status, key, body in PAGE_MARK.findall(page)}
    marks = {}
    for key in book.worth:
        guess = {"": "review", "0": "wrong"}.get(row[key], "correct")
        status: Any
        status, body = shown.get(key, (guess, ""))
        answer, cell = ("".join(part.findall(body)) for part in (PAGE_ANSWER, PAGE_CELL))
        message = "<br>".join(re.findall(r"<p>(.*?)</p>", body, re.DOTALL))
        message = re.sub(r"</?code>", "`", message).replace("<br>", "\n")
        result = Result(status, html.unescape(message))
        marks[key] = Mark(result, html.unescape(answer), int(cell or 0))
    return marks
