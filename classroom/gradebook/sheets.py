"""Write grades.csv, for programs, and grades.xlsx, for people."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from coursekit.language import tr, tr_count, tr_in

from ..grading.records import VERDICTS, status_word
from . import headers as h
from .headers import CHOICE, COMMENT, choices, word
from .rows import TOTAL, Row
from .summary import Summary
from .typed import EDITION, Line, detail_headers, text_of

ATTENTION, TO_FILL = "#FDE3D3", "#FFF6CC"
HANGUL_A_LINE, LETTERS_A_LINE = 36, 58  # in an answer's cell
MAX_HEIGHT = 409  # Excel's limit, in points
BY_HAND = {"bold": True, "font_color": "#0072B2"}


def write_csv(summary: Summary, path: Path) -> None:
    problems = summary.assignment.problems
    # Without the byte order mark, Korean Excel reads the file as cp949.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        ids = [problem.id for problem in problems]
        writer.writerow(["student", "file", "status", "total", "max", *ids, "review"])
        for row in summary.rows:
            who = [as_text(str(row.student)), as_text(row.file), row.status]
            review = as_text(" ".join(summary.review(row)))
            writer.writerow([*who, row.total, summary.most, *row.points.values(), review])


def as_text(value: str) -> str:
    """Keep a spreadsheet from running `value` as a formula, or dropping digits from it."""
    if value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return f"{value}\t" if re.fullmatch(r"0\d+|\d{12,}", value) else value


def write_workbook(summary: Summary, edition: str, path: Path) -> None:
    with xlsxwriter.Workbook(path) as book:
        _marks_sheet(book, summary)
        if summary.written:
            _written_sheet(book, summary)
        _problems_sheet(book, summary)
        book.add_worksheet(EDITION + edition).hide()


def lines(summary: Summary) -> list[Line]:
    """What the workbook's cells hold, to tell later what was typed in them."""
    return [
        Line(
            row.key,
            [row.student.number, row.student.name, row.shown],
            status_word(row.status),
            bool(row.marks),
            {column: text_of(value) for column, value in _cells(row).items()},
        )
        for row in summary.rows
    ]


def _cells(row: Row) -> dict[str, str | float]:
    """What was typed stays as it is, unless it was read as a mark."""
    numbers = row.points | {TOTAL: row.total}
    return {**dict.fromkeys(numbers, ""), **row.typed} | {
        column: number for column, number in numbers.items() if number is not None
    }


def _marks_sheet(book: Any, summary: Summary) -> None:
    """Totals are formulas, so they follow a mark that the instructor changes or types in."""
    worth, roster = summary.book.worth, summary.book.roster
    details = detail_headers(list(roster.values()))
    columns = [*student_columns(), *((header, 14) for header in details.values())]
    columns += [_status_column(), marks_column(word(h.SUM), sum(worth.values()), 9)]
    first, after = len(columns), len(columns) + len(worth)
    columns += [marks_column(key, points, 8) for key, points in worth.items()]
    columns += [_comment_column(), (f"{word(CHOICE)}\n({'/'.join(choices().values())})", 8)]
    columns += [
        (word(h.LATENESS), 10),
        (word(h.WHEN), 21),
        (word(h.REVIEW), 60),
        (word(h.FILE), 40),
    ]
    sheet = new_sheet(book, word(h.MARKS), columns, len(summary.rows))
    attention, to_fill = (book.add_format({"bg_color": colour}) for colour in (ATTENTION, TO_FILL))
    by_hand, faded = book.add_format(BY_HAND), book.add_format({"font_color": "#888888"})
    for n, row in enumerate(summary.rows, 1):
        cells, review, more = _cells(row), summary.review(row), roster.get(row.student, {})
        plain = faded if row.status == "replaced" else None
        who = [row.student.number, row.student.name, *(more.get(name, "") for name in details)]
        _texts(sheet, n, 0, who, plain)
        put(sheet, n, first - 2, status_word(row.status), attention if row.review else plain)
        choice = row.typed.get(CHOICE, "")
        own = [row.typed.get(COMMENT, ""), choices().get(choice.upper(), choice)]
        _texts(sheet, n, after, [*own, tr(row.late), row.when, " ".join(review), row.shown], plain)
        if TOTAL in row.typed and not any(text_of(cells[key]) for key in worth):
            put(sheet, n, first - 1, cells[TOTAL], by_hand)
        else:
            marks = xl_range(n, first, n, after - 1)
            total = f'=IF(COUNT({marks}),SUM({marks}),"")'
            sheet.write_formula(n, first - 1, total, plain, cells[TOTAL])
        for column, key in enumerate(worth, first):
            waiting = row.points[key] is None and (row.marks or key in row.typed) and not plain
            style = to_fill if waiting else by_hand if key in row.typed else plain
            if key in summary.book.written and row.marks:
                look_up = _look_up(summary, xl_rowcol_to_cell(n, len(columns) - 1), key)
                sheet.write_formula(n, column, look_up, style, cells[key])
            else:
                put(sheet, n, column, cells[key], style)


def _look_up(summary: Summary, file: str, key: str) -> str:
    """A written answer's mark, found by file and not by position: either sheet can be sorted."""
    rows = len(summary.rows) * len(summary.written) + 1
    ids, points, files = (f"'{word(h.WRITTEN)}'!${c}$2:${c}${rows}" for c in "CDH")
    same = f'({files}={file})*({ids}="{key}")'
    return f'=IF(SUMPRODUCT({same}*ISNUMBER({points})),SUMPRODUCT({same},{points}),"")'


def _written_sheet(book: Any, summary: Summary) -> None:
    answers = [(p, row) for p in summary.written for row in summary.rows if row.marks]
    columns = [*student_columns(), (word(h.PROBLEM), 9), (f"{word(h.MARK)}\n{tr('(입력)')}", 9)]
    columns += [(word(h.ANSWER), 60), _comment_column(), (word(h.RUBRIC), 60)]
    columns += [(word(h.FILE), 40), _status_column()]
    sheet = new_sheet(book, word(h.WRITTEN), columns, len(answers))
    wrap = {"text_wrap": True, "valign": "top"}
    wrapped, faded = book.add_format(wrap), book.add_format(wrap | {"font_color": "#888888"})
    to_fill = book.add_format({"bg_color": TO_FILL, "valign": "top"})
    for n, (problem, row) in enumerate(answers, 1):
        mark, style = row.marks[problem.id], faded if row.status == "replaced" else wrapped
        answer = tr("(쓰지 않음)") if mark.result.status == "blank" else mark.answer
        most = tr_count("{n}점 만점", problem.points)
        rubric = "\n".join([most, *(f"· {line}" for line in problem.rubric)])
        height = max(sum(map(_wrapped, text.splitlines())) for text in (answer, rubric))
        sheet.set_row(n, min(MAX_HEIGHT, 17 * height))
        comment = row.typed.get(f"{problem.id} {COMMENT}", "")
        _texts(sheet, n, 0, [row.student.number, row.student.name, problem.id], style)
        put(sheet, n, 3, _cells(row)[problem.id], to_fill if style is wrapped else faded)
        _texts(sheet, n, 4, [answer, comment, rubric, row.shown, status_word(row.status)], style)


def _wrapped(line: str) -> int:
    return len(line) // (HANGUL_A_LINE if re.search(r"[가-힣]", line) else LETTERS_A_LINE) + 1


def _problems_sheet(book: Any, summary: Summary) -> None:
    verdicts = [status for status in VERDICTS if status != "review"]
    labels = [tr(VERDICTS[status][1]) for status in verdicts]
    columns = [(word(h.PROBLEM), 9), (tr_in("workbook", "제목"), 40)]
    columns += [(label, 10) for label in (tr_in("workbook", "정답률"), *labels)]
    sheet = new_sheet(
        book,
        word(h.PROBLEMS),
        [*columns, (tr_in("workbook", "다시 볼 곳"), 44)],
        len(summary.automatic),
    )
    percent = book.add_format({"num_format": "0%"})
    for row, (problem, counts) in enumerate(summary.hardest(), 1):
        _texts(sheet, row, 0, [problem.id, problem.title])
        if summary.counted:
            sheet.write_number(row, 2, counts["correct"] / len(summary.counted), percent)
        sheet.write_row(row, 3, [counts[verdict] for verdict in verdicts])
        _texts(sheet, row, len(columns), [problem.see])


def student_columns() -> list[tuple[str, int]]:
    return [(word(h.NUMBER), 12), (word(h.NAME), 20)]


def marks_column(title: str, points: int, width: int) -> tuple[str, int]:
    worth = f"({tr_count('{n}점', points)})"
    return f"{title}\n{worth}", max(width, len(worth) + 1)


def _status_column() -> tuple[str, int]:
    return word(h.STATUS), 16


def _comment_column() -> tuple[str, int]:
    return f"{word(COMMENT)}\n{tr('(학생이 봅니다)')}", 28


def new_sheet(book: Any, name: str, columns: Sequence[tuple[str, int]], rows: int) -> Any:
    sheet = book.add_worksheet(name)
    style = {"bold": True, "bg_color": "#E8EEF4", "text_wrap": True, "valign": "top"}
    _texts(sheet, 0, 0, [title for title, _ in columns], book.add_format(style))
    for at, (_, width) in enumerate(columns):
        sheet.set_column(at, at, width)
    sheet.set_row(0, 34)
    sheet.freeze_panes(1, 2)
    sheet.autofilter(0, 0, rows, len(columns) - 1)
    return sheet


def _texts(sheet: Any, row: int, first: int, texts: Sequence[str], style: Any = None) -> None:
    for column, text in enumerate(texts, first):
        put(sheet, row, column, text, style)


def put(sheet: Any, row: int, column: int, value: str | float, style: Any = None) -> None:
    """`write_string` alone never takes text for a formula, a number or a link."""
    if value == "":
        sheet.write_blank(row, column, None, style)
    elif isinstance(value, str):
        sheet.write_string(row, column, value, style)
    else:
        sheet.write_number(row, column, value, style)
