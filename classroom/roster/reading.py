"""Read the class from an instructor's file: exactly the class, or a question."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import dropwhile, pairwise, zip_longest
from pathlib import Path
from statistics import median

from coursekit.language import later, tr

from .halves import join_names
from .header import (
    ID,
    MAX_HEADER_ROW,
    NAME,
    NUMBER,
    Row,
    find_columns,
    find_header,
    id_like,
    is_running,
)
from .students import Student, identity, tidy

MAX_STUDENTS = 5000
MAX_ROWS = 1_100_000  # Excel can save a whole sheet of empty rows
COPY = later("엑셀에서 명단만 새 파일에 복사해 .xlsx로 저장하세요.")
LATIN = re.compile(r"[\0-\u024f\u1e00-\u1eff’]*")
PERSON = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .,'’·-])*\d*(?: ?\(.*\))?\W?")


@dataclass(frozen=True)
class Roster:
    """The class, and what else its file held.

    `left_out` has the Excel row number and the text of each row that is neither a student, the
    header nor blank. `headers` names the columns of the number and of the name, "" if there is
    none. `details` has each student's other columns, and `other_ids` names those of them that
    could be the number too.
    """

    students: list[Student]
    left_out: list[tuple[int, str]]
    headers: tuple[str, str]
    details: dict[Student, dict[str, str]]
    other_ids: list[str]


def read_roster(
    path: Path, number_column: str | None = None, name_column: str | None = None
) -> Roster:
    """A column is chosen by its header or by its letter in Excel."""
    try:
        sheets = _sheets(path)
        names = {sheet: name_column or join_names(rows) for sheet, rows in sheets.items()}
        tops = {s: find_header(rows, number_column, names[s]) for s, rows in sheets.items()}
        found = {
            sheet: _roster(sheets[sheet], top, number_column, names[sheet])
            for sheet, top in tops.items()
            if top is not None
        }
        if not found:
            rows = [row for sheet in sheets.values() for row in sheet[:MAX_HEADER_ROW]] or [[]]
            number, name = number_column or NUMBER.title, name_column or NAME.title
            cause = tr(
                "'{number}' 또는 '{name}' 열이 없습니다. 이름 열은 {option} 뒤에,",
                number=number,
                name=name,
                option=NAME.option,
            )
            raise NUMBER.question(cause, max(rows, key=lambda row: sum(map(bool, row))))
        first, *others = sorted(found.values(), key=lambda roster: not roster.students)
        if not 0 < len(first.students) <= MAX_STUDENTS:
            raise ValueError(tr("명단은 1명 이상 {limit:,}명 이하여야 합니다.", limit=MAX_STUDENTS))
        if any(set(each.students) not in (set(first.students), set()) for each in others):
            raise ValueError(
                tr(
                    "명단이 다른 시트가 여러 개입니다: {found}. {copy}",
                    found=", ".join(found),
                    copy=tr(COPY),
                )
            )
        _require_distinct(first.students)
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
    return first


def _sheets(path: Path) -> dict[str, list[Row]]:
    from coursekit.tables.files import find_file, read_sheets
    from coursekit.tables.grid import Sheet
    from coursekit.tables.questions import AmbiguousTableError

    try:
        sheets = read_sheets(find_file(str(path)), sheet=None, encoding=None)
    except AmbiguousTableError as error:  # its advice is of no use on a command line
        raise ValueError(f"{error.cause} {tr(COPY)}") from None
    rows = {name: Sheet(text) for name, text in sheets.items()}
    if any(len(sheet.widths) > MAX_ROWS for sheet in rows.values()):
        raise ValueError(tr("명단은 {limit:,}명 이하여야 합니다.", limit=MAX_STUDENTS))
    return {name: [list(map(tidy, row)) for row in s.rows(MAX_ROWS)] for name, s in rows.items()}


def _roster(rows: list[Row], top: int, number: str | None, name: str | None) -> Roster:
    header = rows[top]
    body = {n: row for n, row in enumerate(rows, 1) if n > top + 1 and any(row) and row != header}
    columns = [[_cell(row, i) for row in body.values()] for i in range(len(header))]
    lists = list(zip_longest(*find_columns(header, columns, number, name)))
    titles = [_cell(header, at) for at in (lists or [(None, None)])[0]]
    # Columns chosen by letter may have no header: the first row is then a student like the rest.
    if ID.fullmatch(titles[0]) or titles[0].isdigit():
        body, header, titles = {top + 1: header} | body, [""] * len(header), ["", ""]
    _require_one_layout(body, header)
    counters = {title for title, cells in zip(header, columns, strict=True) if is_running(cells)}

    students, details = [], {}
    rest = {n: list(row) for n, row in enumerate(rows, 1)}
    for pair, span in zip(lists, _spans(header, lists), strict=True):
        entries = {n: _student(*(_cell(row, at) for at in pair)) for n, row in body.items()}
        others = [i for i in span if header[i] and i not in pair and header[i] not in counters]
        for n in _real(entries, counted=bool(titles[0]) and titles[0] in counters):
            if any(body[n][len(header) :]):
                raise ValueError(
                    tr(
                        "{n}행({row})에 열 제목보다 칸이 많습니다. {copy}",
                        n=n,
                        row=_text(body[n]),
                        copy=tr(COPY),
                    )
                )
            students.append(entries[n])
            details[entries[n]] = {header[i]: _cell(body[n], i) for i in others}
            rest[n] = ["" if i in span else cell for i, cell in enumerate(rest[n])]
    left_out = [(n, _text(row)) for n, row in rest.items() if any(row) and n != top + 1]
    is_bare = not number and titles[0].upper() == "ID"  # an LMS's own, which students may not know
    other_ids = [header[i] for i in id_like(header, columns) if is_bare and header[i] not in titles]
    return Roster(students, left_out, (titles[0], titles[1]), details, other_ids)


def _cell(row: Row, at: int | None) -> str:
    return row[at] if at is not None and at < len(row) else ""


def _student(number: str, name: str) -> Student:
    """A dash is an empty cell, and a number may be written as an amount: 20,270,011 or 2027.0."""
    number, name = ("" if cell == "-" else cell for cell in (number, name))
    if re.fullmatch(r"[1-9]\d{0,2}([,. ]\d{3})+|\d+\.00?", number):
        number = re.sub(r"\.00?$|\D", "", number)
    return Student(number, name)


def _text(row: Row) -> str:
    return ", ".join(filter(None, row))


def _spans(header: Row, lists: list[tuple[int | None, int | None]]) -> list[range]:
    """The columns that belong to each of the lists that stand side by side."""
    used = [[at for at in pair if at is not None] for pair in lists]
    starts = [0]
    for before, columns in pairwise(used):
        lead = min(used[0]) - next(i for i, title in enumerate(header) if title)
        starts.append(max(max(before) + 1, min(columns) - lead))
    return [range(*bounds) for bounds in pairwise([*starts, len(header)])][: len(lists)]


def _require_one_layout(body: dict[int, Row], header: Row) -> None:
    for n, row in body.items():
        found = [(role.columns(row)[:1], role.columns(header)) for role in (NUMBER, NAME)]
        if all(here for here, _ in found) and any(here[0] not in top for here, top in found):
            raise ValueError(
                tr(
                    "{n}행({row})부터 열의 순서가 다릅니다. {copy}",
                    n=n,
                    row=_text(row),
                    copy=tr(COPY),
                )
            )


def _real(entries: dict[int, Student], counted: bool) -> list[int]:
    """The rows that are students: a number with a name, or one of the two written as most are."""
    from coursekit.tables.totals import LABEL

    numbers = Counter(_pattern(each.number) for each in entries.values() if each.number)
    names = {_pattern(each.name) for each in entries.values() if each.name and each.number}
    usual = max(numbers, key=numbers.__getitem__, default="")
    longest = 4 * median([len(each.name) for each in entries.values() if each.name] or [0])
    amounts = [int(e.number) for e in entries.values() if re.fullmatch(r"\d{1,30}", e.number)]
    sum_of_the_rest = str(sum(amounts) // 2)  # a row that adds up the others is half of all

    def is_student(number: str, name: str) -> bool:
        if LABEL.fullmatch(number or name) or NUMBER.rank(number):
            return False
        if LABEL.fullmatch(name):  # Sum is also a name, so the number decides
            return _pattern(number) == usual and number != sum_of_the_rest
        is_latin = LATIN.fullmatch(name)
        person = PERSON.fullmatch(name) and (is_latin or len(name) <= longest)
        if not number:
            alike = not numbers or is_latin or _pattern(name) in names
            return bool(person and alike and not NAME.rank(name))
        if _pattern(number) == usual:
            return bool(name) or not (counted and names)
        word = " " not in number and (number.isascii() or re.search(r"\d{3}", number))
        return bool(word and (person or not names))

    # Above a list of "Last, First", a row with no number and no comma is the LMS's own.
    rows = list(entries.items())
    if numbers and 2 * sum("," in each.name for each in entries.values()) >= numbers.total():
        rows = list(dropwhile(lambda row: not row[1].number and "," not in row[1].name, rows))
    return [n for n, each in rows if is_student(each.number, each.name)]


def _pattern(text: str) -> str:
    """How a cell is written: 2027-01 as 9999-99, and 총 2명 as 가 9가."""
    return re.sub(r"\d", "9", re.sub("[A-Za-z]+", "a", re.sub(r"[가-힣]+", r"가", text)))


def _require_distinct(students: list[Student]) -> None:
    if cut := [each for each in students if re.fullmatch(r"\d(\.\d+)?E\+\d+", each.number)]:
        raise ValueError(
            tr(
                "엑셀이 긴 학번을 {number}처럼 줄여 저장했습니다. "
                "학번이 온전한 원래 파일을 .xlsx로 저장해 주세요.",
                number=cut[0].number,
            )
        )
    counts = Counter(map(identity, students))
    if twice := dict.fromkeys(str(each) for each in students if counts[identity(each)] > 1):
        raise ValueError(
            tr(
                "서로 다른 학번이 필요합니다: {twice}. "
                "학번이 다른 열에 있으면 {option} 뒤에 그 열을 적어 주세요.",
                twice=", ".join(twice),
                option=NUMBER.option,
            )
        )
