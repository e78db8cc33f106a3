"""Write grades.csv, for programs, and grades.xlsx, for people."""

import csv
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import xlsxwriter
from xlsxwriter.utility import xl_range, xl_rowcol_to_cell

from .records import STATUSES, VERDICTS
from .summary import Summary

WRITTEN_SHEET = "서술형"
ATTENTION, TO_FILL = "#FDE3D3", "#FFF6CC"


def write_csv(summary: Summary, path: Path) -> None:
    problems = summary.assignment.problems
    # Without the byte order mark, Korean Excel reads the file as cp949.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file)
        ids = [problem.id for problem in problems]
        writer.writerow(["student", "file", "status", "total", "max", *ids, "review"])
        for grade in summary.grades:
            who = [as_text(str(grade.student)), as_text(grade.file), grade.status]
            points = [summary.points(grade, problem) for problem in problems]
            review = as_text(" ".join(grade.review))
            writer.writerow([*who, summary.total(grade), summary.most, *points, review])


def as_text(value: str) -> str:
    """Keep a spreadsheet from running `value` as a formula, or dropping digits from it."""
    if value.lstrip().startswith(("=", "+", "-", "@")):
        return f"'{value}"
    return f"{value}\t" if re.fullmatch(r"0\d+|\d{12,}", value) else value


def write_workbook(summary: Summary, path: Path) -> None:
    with xlsxwriter.Workbook(path) as book:
        _marks_sheet(book, summary)
        if summary.written:
            _written_sheet(book, summary)
        _problems_sheet(book, summary)


def _marks_sheet(book: Any, summary: Summary) -> None:
    """Totals are formulas, so they follow a mark that the instructor changes or types in."""
    problems = summary.assignment.problems
    most = sum(problem.points for problem in problems)
    columns = [("학번", 12), ("이름", 16), ("상태", 13), (f"합계\n({most}점)", 9)]
    first = len(columns)
    columns += [(f"{problem.id}\n({problem.points}점)", 8) for problem in problems]
    sheet = _sheet(book, "성적", [*columns, ("확인할 점", 60), ("파일", 40)], len(summary.grades))
    attention, to_fill = (book.add_format({"bg_color": colour}) for colour in (ATTENTION, TO_FILL))
    for row, grade in enumerate(summary.grades, 1):
        _texts(sheet, row, 0, [grade.student.number, grade.student.name])
        sheet.write_string(row, 2, STATUSES[grade.status], attention if grade.review else None)
        _texts(sheet, row, len(columns), [" ".join(grade.review), grade.file])
        if not grade.marks:
            continue
        marks = xl_range(row, first, row, len(columns) - 1)
        sheet.write_formula(row, first - 1, f"=SUM({marks})", None, summary.total(grade))
        for column, problem in enumerate(problems, first):
            if problem.by_person:
                # Looked up by file, not by position, so that either sheet can be sorted.
                file = xl_rowcol_to_cell(row, len(columns) + 1)
                rows = len(summary.grades) * len(summary.written) + 1
                ids, points, files = (f"'{WRITTEN_SHEET}'!${c}$2:${c}${rows}" for c in "CDG")
                typed = f'=SUMPRODUCT(({files}={file})*({ids}="{problem.id}"),{points})'
                sheet.write_formula(row, column, typed, to_fill, 0)
            elif grade.marks[problem.id].held:
                sheet.write_blank(row, column, None, to_fill)
            else:
                sheet.write_number(row, column, summary.points(grade, problem))


def _written_sheet(book: Any, summary: Summary) -> None:
    answers = [(p, grade) for p in summary.written for grade in summary.grades if grade.marks]
    columns = [("학번", 12), ("이름", 16), ("문제", 8), ("점수\n(입력)", 9), ("답", 70)]
    sheet = _sheet(book, WRITTEN_SHEET, [*columns, ("채점 기준", 60), ("파일", 40)], len(answers))
    wrapped = book.add_format({"text_wrap": True, "valign": "top"})
    to_fill = book.add_format({"bg_color": TO_FILL, "valign": "top"})
    for row, (problem, grade) in enumerate(answers, 1):
        mark = grade.marks[problem.id]
        answer = "(쓰지 않음)" if mark.result.status == "blank" else mark.answer
        rubric = "\n".join([f"{problem.points}점 만점", *(f"· {line}" for line in problem.rubric)])
        _texts(sheet, row, 0, [grade.student.number, grade.student.name, problem.id], wrapped)
        sheet.write_blank(row, 3, None, to_fill)
        _texts(sheet, row, 4, [answer, rubric, grade.file], wrapped)


def _problems_sheet(book: Any, summary: Summary) -> None:
    verdicts = [status for status in VERDICTS if status != "review"]
    labels = [VERDICTS[status][1] for status in verdicts]
    columns = [("문제", 8), ("제목", 40), ("정답률", 10), *((label, 10) for label in labels)]
    sheet = _sheet(book, "문제별", [*columns, ("다시 볼 곳", 44)], len(summary.automatic))
    percent = book.add_format({"num_format": "0%"})
    for row, (problem, counts) in enumerate(summary.hardest(), 1):
        _texts(sheet, row, 0, [problem.id, problem.title])
        if summary.counted:
            sheet.write_number(row, 2, counts["correct"] / len(summary.counted), percent)
        sheet.write_row(row, 3, [counts[verdict] for verdict in verdicts])
        _texts(sheet, row, len(columns), [problem.see])


def _sheet(book: Any, name: str, columns: Sequence[tuple[str, int]], rows: int) -> Any:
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
    """`write_string` alone never takes text for a formula, a number or a link."""
    for column, text in enumerate(texts, first):
        sheet.write_string(row, column, text, style)
