import csv
import json
import os
import time
import zipfile
from contextlib import contextmanager

import pytest
import xlsxwriter
from typer.testing import CliRunner

from classroom.assignment import Assignment, chosen_problems
from classroom.checking.result import Result
from classroom.cli import app
from classroom.gradebook.typed import read_sheets
from classroom.grading.records import Mark
from classroom.roster import Student

IDS = ["02-1", "02-2", "17-9"]  # worth 2, 2 and 15; the last is written
STUDENTS = [Student(f"00{n}", f"학생{n}") for n in (1, 2, 3)]


class Sheet(list):
    def at(self, who, header):
        """The last row that holds `who`, and the column."""
        titles = [str(title).partition("\n")[0] for title in self[0]]
        return [row for row in self if who in row][-1], titles.index(header)

    def type(self, who, header, value):
        row, column = self.at(who, header)
        row[column] = value

    def read(self, who, header):
        row, column = self.at(who, header)
        return row[column]


class Course:
    """An assignment and its folders. Nothing runs: each cell of a notebook says its own verdict."""

    def __init__(self, folder):
        self.folder, self.box, self.out = folder, folder / "box", folder / "out"
        self.ran, self.workbook = [], self.out / "grades.xlsx"
        self.stops = True
        self.assign()

    def assign(self, title="과제", students=STUDENTS):
        details = {student: {"반": f"{student.number}반"} for student in students}
        seeds = dict.fromkeys(students, 0)
        Assignment(title, chosen_problems(IDS), seeds=seeds, details=details).save(
            self.folder / "assignment.json"
        )

    def examine(self, grade, submission, assignment, runner):
        self.ran.append(grade.file)
        first, second, essay = (cell.source for cell in submission.cells[:3])
        if first == "interrupt" and self.stops:
            raise KeyboardInterrupt
        runner.stopped = {"step": "slow"} if first == "slow" else {}
        for key, text in zip(IDS, (first, second), strict=False):
            result = Result("correct" if text == "right" else "wrong", "")
            grade.marks[key] = Mark(result, text, 1, "라이브러리가 없습니다." * (text == "held"))
        grade.marks[IDS[2]] = Mark(Result("review", ""), essay, 3)

    def hand_in(self, name, first="right", second="wrong", essay="결론", at=None, name_cell=""):
        sources = [first, second, essay, f"{IDS}\n{name_cell}"]
        cells = [{"cell_type": "code", "source": source} for source in sources]
        (path := self.box / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps({"cells": cells}), encoding="utf-8")
        if at:
            os.utime(path, (stamp := time.mktime(time.strptime(at, "%Y-%m-%d %H:%M")), stamp))
        return path

    def zipped(self):
        with zipfile.ZipFile(self.folder / "lms.zip", "w") as archive:
            for path in self.box.rglob("*"):
                archive.write(path, path.relative_to(self.box))
        return self.folder / "lms.zip"

    def command(self, *words, code=0):
        result = CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def grade(self, source=None, *options, code=0):
        self.ran.clear()
        words = [self.folder, source or self.box, "--out", self.out, "--jobs", 1, *options]
        return self.command("grade", *words, code=code)

    def column(self, *names):
        with (self.out / "grades.csv").open(encoding="utf-8-sig") as file:
            return [" ".join(row[name] for name in names) for row in csv.DictReader(file)]

    def page(self, stem):
        return (self.out / "feedback" / f"{stem}.html").read_text(encoding="utf-8")

    def sheets(self, path=None):
        found = read_sheets((path or self.workbook).read_bytes())
        return {name: Sheet(rows) for name, rows in found.items()}

    def save(self, sheets, path=None):
        with xlsxwriter.Workbook(path or self.workbook, {"strings_to_formulas": False}) as book:
            for name, rows in sheets.items():
                sheet = book.add_worksheet(name)
                for n, row in enumerate(rows):
                    sheet.write_row(n, 0, row)

    @contextmanager
    def editing(self):
        sheets = self.sheets()
        yield sheets["성적"], sheets["서술형"]
        self.save(sheets)


@pytest.fixture
def course(tmp_path, monkeypatch):
    made = Course(tmp_path)
    monkeypatch.setattr("classroom.gradebook.batch.examine", made.examine)
    monkeypatch.setattr("classroom.gradebook.batch._course", list)
    monkeypatch.setattr("classroom.output.WAITS", ())
    monkeypatch.setattr("pkgutil.iter_modules", list)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    return made


@pytest.fixture
def graded(course):
    """학생1 has 2 points, 학생2 has 2 and a held answer, and 학생3 is missing."""
    course.hand_in("학생1.ipynb")
    course.hand_in("학생2.ipynb", second="held")
    course.grade()
    return course
