"""Grade everything that was handed in, and account for every file and every student."""

import re
import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from pathlib import Path

from ..assignment import Assignment
from ..roster import Student, identity
from .collect import Entry, listing, walk
from .examining import examine
from .records import Grade
from .runner import Runner
from .submission import Identifier, Submission

# Colab and Jupyter put ".ipynb" in the names of their exports too.
DOCUMENT = re.compile(r"\.(pdf|html?|py|docx?|hwpx?|pptx?|xlsx?|csv|png|jpe?g)$", re.IGNORECASE)
NOT_A_NOTEBOOK = "노트북이 아닌 파일입니다. 채점하려면 .ipynb 파일이 필요합니다."


class Batch:
    """Listing happens on construction, so that bad input is refused before anything runs."""

    def __init__(self, assignment: Assignment, source: Path, roster: Sequence[Student]) -> None:
        self.assignment, self.source = assignment, source
        self.roster = list(roster or assignment.seeds)
        self.files = listing(source)
        self._identifier = Identifier(self.roster, self.files)
        self._members = set(self.roster)

    def grade(
        self, *, timeout: float, jobs: int, fork: bool, advance: Callable[[], object]
    ) -> tuple[list[Grade], list[str]]:
        """A row for each submission and each absent student, and the attachments left aside."""
        queue, turn = map(self._read, walk(self.source)), threading.Lock()
        grades: list[Grade] = []

        def take() -> tuple[Grade, Submission | None] | None:
            with turn:
                if item := next(queue, None):
                    grades.append(item[0])
                return item

        def work(runner: Runner) -> None:
            try:
                while not runner.closed and (item := take()):
                    if item[1]:
                        examine(item[0], item[1], self.assignment, runner)
                    advance()
            finally:
                runner.release()

        runners = [Runner(timeout, fork) for _ in range(min(jobs, len(self.files)))]
        with ThreadPoolExecutor(len(runners)) as pool:
            try:
                pending = {pool.submit(work, runner) for runner in runners}
                while pending:  # in short waits, since Windows cannot interrupt a long one
                    done, pending = wait(pending, 0.2, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
            finally:
                for runner in runners:
                    runner.close()
        return self._reconciled(grades)

    def _read(self, entry: Entry) -> tuple[Grade, Submission | None]:
        try:
            submission = Submission.parse(entry.read())
        except ValueError as error:
            student, _ = self._identifier.identify(Student(), entry.name)
            why = NOT_A_NOTEBOOK if DOCUMENT.search(entry.name) else str(error)
            return Grade(student, entry.name, "unreadable", [why]), None
        student, reasons = self._identifier.identify(submission.signature, entry.name)
        if other := submission.foreign(self.assignment.problems):
            return Grade(student, entry.name, "other-assignment", [other, *reasons]), None
        known = not self.roster or student in self._members
        return Grade(
            student, entry.name, "graded" if known else "not-on-roster", reasons
        ), submission

    def _reconciled(self, grades: list[Grade]) -> tuple[list[Grade], list[str]]:
        by_student: dict[str, list[Grade]] = defaultdict(list)
        for student in self.roster:
            by_student[identity(student)] = []
        attachments = []
        marked = {grade.student for grade in grades if grade.marks}
        for grade in grades:
            is_extra = grade.student in marked or self._identifier.is_attachment(grade.file)
            is_other = DOCUMENT.search(grade.file) or "ipynb" not in grade.file.lower()
            if grade.status == "unreadable" and is_other and is_extra:
                attachments.append(grade.file)
            else:
                stranger = self.roster and grade.student not in self._members
                by_student["?" * bool(stranger) + identity(grade.student)].append(grade)
        for student in self.roster:
            if not (rows := by_student[identity(student)]):
                rows.append(Grade(student, "", "missing", ["제출한 파일이 없습니다."]))
        order = list(by_student) if self.roster else sorted(by_student)
        return [row for key in order for row in _flagged(by_student[key])], attachments


def _flagged(rows: list[Grade]) -> Iterator[Grade]:
    """One student's rows. Of two marked files neither is chosen: that is the instructor's call."""
    several = sum(bool(row.marks) for row in rows) > 1
    for row in rows:
        if len(rows) > 1:
            row.reasons.append(f"이 학생의 파일이 {len(rows)}개입니다.")
        if several and row.status == "graded":
            row.status = "duplicate"
        yield row
