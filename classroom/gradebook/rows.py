"""Settle the book into rows: which file counts, what is late, and what the typed marks change."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from coursekit.language import later, tr

from ..grading.records import Grade
from ..grading.submission import Identifier
from ..roster import Student, identity, signed_as
from ..wording import Why, reason
from .book import Book, Received
from .collect import DOCUMENT, MINUTE
from .headers import CHOICE, NO, YES, column_name

Typed = dict[str, dict[str, str]]  # a row's key, a column, and the text that was typed there
TOTAL = "total"
LATE, MAYBE_LATE, UNKNOWN = later("지각"), later("지각?"), later("알 수 없음")
CARRIED = later("전에 입력한 값({values})은 답 셀이 같아 옮겼습니다.")
NOT_CARRIED = later("전에 입력한 값({values})은 제출물이 바뀌어 옮기지 않았습니다.")
UNIT = r" *(?:점|points?|pts?|marks?)?"
NUMBER = re.compile(rf"(\d+(?:\.\d+)?){UNIT}(?: */ *(\d+){UNIT})?", re.IGNORECASE)


@dataclass
class Row(Grade):
    """A file or an absent student. `points` is None, never 0, where nobody gave a mark."""

    key: str = ""
    shown: str = ""  # the file's name, told apart from others of that name
    copy: str = ""  # the kept notebook, from the results folder
    when: str = ""
    late: str = ""
    typed: dict[str, str] = field(default_factory=dict)
    points: dict[str, float | None] = field(default_factory=dict)
    total: float | None = None

    def verdict(self, problem_id: str, worth: int) -> str:
        """The status of a machine-marked problem, once a typed mark has had its say."""
        if problem_id not in self.typed:
            return self.marks[problem_id].status
        points = self.points[problem_id]
        return "held" if points is None else "correct" if points == worth else "wrong"


def absent_key(student: Student) -> str:
    return f"{student.number}\t{student.name}"


def settle(book: Book, typed: Typed) -> tuple[list[Row], list[str]]:
    """A row for each submission and each absent student, and the attachments left aside."""
    by_student: dict[str, list[Received]] = {identity(student): [] for student in book.roster}
    for key in (key for key in typed if "\t" in key and any(typed[key].values())):
        student = Student(*key.split("\t"))
        same = signed_as(student, list(book.roster))
        student = same[0] if len(same) == 1 else student
        by_student.setdefault(_group(student, book), []).append(_absent(student, key))
    identifier = Identifier([], [file.grade.file for file in book.files])
    marked = {file.grade.student for file in book.files if file.grade.marks}
    regraded = {file.grade.file: file.grade.student for file in book.files if file.run}
    attachments = []
    for file in sorted(book.files, key=lambda file: file.run):
        grade = file.grade
        is_other = DOCUMENT.search(grade.file) or "ipynb" not in grade.file.lower()
        is_extra = grade.student in marked or identifier.is_attachment(grade.file)
        if grade.status == "unreadable" and is_other and is_extra:
            attachments.append(grade.file)
        else:
            student = grade.student if file.run else regraded.get(grade.file, grade.student)
            by_student.setdefault(_group(student, book), []).append(file)
    members = {identity(student): student for student in book.roster}
    order = list(by_student) if book.roster else sorted(by_student)
    rows = [row for key in order for row in _rows(by_student[key], members.get(key), book, typed)]
    names: Counter[str] = Counter()
    for row in (row for row in reversed(rows) if row.file):
        name = tr("{file} (이전)", file=row.file) if row.status == "replaced" else row.file
        copies = names[name.casefold()] = names[name.casefold()] + 1
        row.shown = f"{name} #{copies}" if copies > 1 else name
    return rows, list(dict.fromkeys(attachments))


def _group(student: Student, book: Book) -> str:
    return "?" * bool(book.roster and student not in book.roster) + identity(student)


def _absent(student: Student, key: str) -> Received:
    return Received(key, Grade(student, "", "missing", [later("제출한 파일이 없습니다.")]), run=-1)


def _rows(files: list[Received], member: Student | None, book: Book, typed: Typed) -> list[Row]:
    """One student's rows, the replaced ones first."""
    choices = {file.key: typed.get(file.key, {}).get(CHOICE, "").upper() for file in files}
    offered = [file for file in files if file.grade.file and choices[file.key] != NO]
    if not offered and (member or files[0].run < 0):
        if not files or files[0].run >= 0:
            assert member
            files = [_absent(member, absent_key(member)), *files]
        offered = files[:1]
    counting = _counting([file for file in offered if file.grade.marks], choices)
    newest = max((file.run for file in counting), default=-1)
    current = counting + [f for f in offered if not f.grade.marks and f.run >= newest]
    regraded = {file.grade.file for file in files if file.run > 0}
    earlier = [file for file in files if file not in current]
    gone = [f for f in files if f.run < 0 or (f.run == 0 and f.grade.file in regraded)]
    rows = [_row(file, [], book, typed) for file in earlier if file not in gone]
    for row in rows:
        row.status = "replaced"
    for file in (file for file in current if file.run or file not in gone):
        row = _row(file, earlier, book, typed)
        if len(current) > 1:
            row.reasons.append(tr("이 학생의 파일이 {count}개입니다.", count=len(current)))
        if len(counting) > 1 and row.status == "graded":
            row.status = "duplicate"
            row.reasons.append(tr("인정할 파일의 ‘인정’ 칸에 O를 적어 주세요."))
        if choices.get(file.key) == YES and any(other.run > file.run for other in offered):
            row.reasons.append(tr("‘인정’ 칸을 따랐지만, 더 나중에 받은 파일이 있습니다."))
        rows.append(row)
    return rows


def _counting(marked: list[Received], choices: dict[str, str]) -> list[Received]:
    """The chosen file, else the latest; several if nothing tells. A mere copy is no later work."""
    if chosen := [file for file in marked if choices[file.key] == YES]:
        return chosen
    last = [file for file in marked if file.run == marked[-1].run]
    if not any(file.downloaded for file in last):
        last = [file for file in last if max(f.time for f in last) - file.time < MINUTE]
    first = {file.digest or file.key: file for file in reversed(marked)}
    return list({f.digest or f.key: first[f.digest or f.key] for f in last}.values())


def _row(file: Received, earlier: list[Received], book: Book, typed: Typed) -> Row:
    grade = file.grade
    row = Row(**vars(replace(grade, reasons=[*grade.reasons], marks={**grade.marks})), key=file.key)
    texts = dict(_carried(file, earlier, typed, row.reasons)) | typed.get(file.key, {})
    row.typed = {column: text for column, text in texts.items() if text}
    if row.typed.get(CHOICE, YES).upper() not in (YES, NO):
        row.reasons.append(tr("‘인정’ 칸에는 O나 X만 적을 수 있습니다."))
    for key, worth in book.worth.items():
        mark = row.marks.get(key)
        judged = mark and not mark.held and key not in book.written
        row.points[key] = worth * (mark.status == "correct") if mark and judged else None
        if key in row.typed:
            row.points[key] = _reading(row, key, worth)
        if mark and mark.held and row.points[key] is not None:
            row.marks[key] = replace(mark, held="")
    given = [points for points in row.points.values() if points is not None]
    if given or row.marks:
        row.total = _plain(sum(given))
    elif TOTAL in row.typed:
        row.total = _reading(row, TOTAL, sum(book.worth.values()))
    if file.run > 0:
        row.copy = book.copy_of(file).relative_to(book.folder).as_posix()
        _date(row, file, book.deadline)
    return row


def _carried(
    file: Received, earlier: list[Received], typed: Typed, reasons: list[Why]
) -> Iterator[tuple[str, str]]:
    """What was typed for the student's earlier work holds only where the answer is the same."""
    latest = {c: (old, text) for old in earlier for c, text in typed.get(old.key, {}).items()}
    told = defaultdict(list)
    for column, (old, text) in latest.items():
        if not text or column == CHOICE or column in typed.get(file.key, {}):
            continue
        then, now = (each.grade.marks.get(column.partition(" ")[0]) for each in (old, file))
        same = bool(then and now and then.answer == now.answer)
        if same:
            yield column, text
        if not (same and now and now.status == "review"):  # code may lean on cells that changed
            told[same].append(f"{column_name(column)} ‘{text[:30]}’")
    for same, values in told.items():
        reasons.append(reason(CARRIED if same else NOT_CARRIED, values=", ".join(values)))


def _reading(row: Row, column: str, worth: int) -> float | None:
    """8, 8점 and 8/10 are 8. Anything else stays in its cell, and is asked about."""
    found = NUMBER.fullmatch(text := row.typed[column])
    if found and float(found[1]) <= worth == int(found[2] or worth):
        return _plain(float(found[1]))
    name = column_name(column)
    row.reasons.append(
        tr(
            "{name}에 입력한 ‘{text}’: 0부터 {worth}까지의 수로 고쳐 주세요.",
            name=name,
            text=text,
            worth=worth,
        )
    )
    return None


def _plain(number: float) -> float:
    return int(number) if number == int(number) else round(number, 6)


def _date(row: Row, file: Received, deadline: str) -> None:
    time = f"{datetime.fromtimestamp(file.time):%Y-%m-%d %H:%M}"
    row.when = tr("{time} 이전", time=time) if file.downloaded else time
    if not deadline or time <= deadline:
        return
    if not file.downloaded:
        row.late = LATE
        row.reasons.append(tr("지각: 파일의 시각({time})이 마감보다 늦습니다.", time=time))
    elif file.run > 1:
        row.late = MAYBE_LATE
        row.reasons.append(tr("지각? 마감 뒤에 새로 받은 파일인데, 낸 시각은 알 수 없습니다."))
    else:
        row.late = UNKNOWN
