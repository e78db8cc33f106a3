"""Join several results folders in one workbook. It reads them and changes none."""

import io
from collections import defaultdict
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

import xlsxwriter
from python_calamine import CalamineError
from xlsxwriter.utility import xl_range

from coursekit.language import in_each_language, tr, tr_in

from ..grading.records import status_word
from ..output import write_bytes
from ..roster import Student, identity, signed_as
from .book import FILE, Book
from .headers import REVIEW, SUM, word
from .rows import Row, settle
from .sheets import ATTENTION, marks_column, new_sheet, put, student_columns
from .typed import WORKBOOK, Entries, detail_headers, read_sheets, text_of


def write_totals(folders: list[Path], out: Path) -> tuple[int, int, list[str]]:
    """Returns the number of students, of those with something unsettled, and what to tell."""
    _require_own(out)
    books = [_load(folder) for folder in {each.resolve(): each for each in folders}.values()]
    roster = {identity(who): (who, more) for book in books for who, more in book.roster.items()}
    people = {who: dict[str, str]() for who, _ in roster.values()}
    work: dict[tuple[Student, int], list[Row]] = defaultdict(list)
    told = []
    for at, book in enumerate(books):
        entries = Entries.load(book.folder)
        if (path := book.folder / WORKBOOK).exists():
            told += [f"{path}: {line}" for line in entries.absorb(book, path.read_bytes())]
        if entries.typed != Entries.load(book.folder).typed:
            told.append(
                tr("{path}: 새로 입력한 값도 더했습니다. 피드백에는 grade가 넣습니다.", path=path)
            )
        for row in (row for row in settle(book, entries.typed)[0] if row.status != "replaced"):
            who = _person(row.student, people, book)
            people.setdefault(who, {}).update(book.roster.get(row.student, {}))
            work[who, at].append(row)
    details = detail_headers(list(people.values()))
    titles = [tr(book.title) for book in books]
    names = [
        title if titles.count(title) == 1 else book.folder.resolve().name
        for title, book in zip(titles, books, strict=True)
    ]
    most = [sum(book.worth.values()) for book in books]
    columns = [*student_columns(), *((header, 14) for header in details.values())]
    first = len(columns)
    columns += [
        marks_column(name, n, max(16, len(name) + 2)) for name, n in zip(names, most, strict=True)
    ]
    columns += [marks_column(tr_in("workbook", "총점"), sum(most), 10), (word(REVIEW), 70)]
    table: list[list[str | float]] = []
    doubts = []
    for who, more in people.items():
        cells, notes = zip(
            *(_cell(work[who, at], book) for at, book in enumerate(books)), strict=True
        )
        total = round(sum(cell for cell in cells if not isinstance(cell, str)), 6)
        note = " / ".join(f"{name}: {n}" for name, n in zip(names, notes, strict=True) if n)
        table.append(
            [who.number, who.name, *(more.get(d, "") for d in details), *cells, total, note]
        )
        doubts.append([False] * first + [bool(each) for each in notes] + [False] * 2)

    with xlsxwriter.Workbook(buffer := io.BytesIO()) as workbook:
        sheet = new_sheet(workbook, word(SUM), columns, len(table))
        attention = workbook.add_format({"bg_color": ATTENTION, "align": "right"})
        for n, (values, doubt) in enumerate(zip(table, doubts, strict=True), 1):
            for column, value in enumerate(values):
                put(sheet, n, column, value, attention if doubt[column] else None)
            formula = f"=SUM({xl_range(n, first, n, len(columns) - 3)})"
            sheet.write_formula(n, len(columns) - 2, formula, None, values[-2])
        workbook.add_worksheet(_seal([[title for title, _ in columns], *table])).hide()

    try:
        write_bytes(out, buffer.getvalue())
    except PermissionError as error:
        raise ValueError(
            tr("{path}: 쓸 수 없습니다. 엑셀에 열려 있다면 닫아 주세요.", path=out)
        ) from error
    return len(table), sum(map(any, doubts)), told


def _load(folder: Path) -> Book:
    if not (folder / FILE).is_file():
        raise ValueError(
            tr(
                "{folder}: grade의 결과 폴더가 아닙니다. "
                "이전 버전의 결과라면 그 폴더로 한 번 다시 채점해 주세요.",
                folder=folder,
            )
        )
    return Book.load(folder)


def _person(student: Student, people: dict[Student, dict[str, str]], book: Book) -> Student:
    """A number decides. A name alone joins the one student who bears it."""
    if student in people or (book.roster and student not in book.roster):
        return student
    same = signed_as(Student(student.number), list(people)) or [
        other for other in signed_as(student, list(people)) if not (student.number and other.number)
    ]
    return same[0] if len(same) == 1 else student


def _cell(rows: list[Row], book: Book) -> tuple[str | float, str]:
    """A total or a word that says why there is none, and what is unsettled about it."""
    absent = "not-on-roster" if book.roster else "missing"
    scored = [row for row in rows if row.total is not None]
    if len(scored) != 1:
        why = status_word("duplicate" if scored else rows[-1].status if rows else absent)
        return why, why
    row = scored[0]
    waiting = [key for key, points in row.points.items() if points is None and row.marks]
    notes = [status_word(row.status) * (row.status != "graded"), tr(row.late)]
    notes += [f"{key} {tr('보류') if row.marks[key].held else tr('미채점')}" for key in waiting]
    if not any(notes) and row.review:
        notes = row.review
    return row.total or 0, ", ".join(filter(None, notes))


def _seal(table: list[Sequence[object]]) -> str:
    """A sheet's name that says what was written, so that a later change shows."""
    texts = [text for row in table for value in row if (text := text_of(value))]
    return "total-" + sha256("\n".join(texts).encode()).hexdigest()[:16]


def _require_own(out: Path) -> None:
    if out.suffix.lower() != ".xlsx":
        raise ValueError(tr("{path}: --out에는 .xlsx로 끝나는 파일 이름을 주세요.", path=out))
    try:
        sheets = read_sheets(out.read_bytes()) if out.exists() else None
    except CalamineError:
        sheets = {}
    names = in_each_language(lambda: word(SUM)).values()
    if sheets is not None and all(set(sheets) != {n, _seal([*sheets.get(n, [])])} for n in names):
        raise ValueError(
            tr(
                "{path}: total이 만든 그대로의 파일이 아니어서 덮어쓰지 않았습니다. "
                "새 이름을 주세요.",
                path=out,
            )
        )
