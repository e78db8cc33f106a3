"""Take files into the book, and run those whose marks are missing or out of date."""

import json
import pkgutil
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import FIRST_EXCEPTION, ThreadPoolExecutor, wait
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

from coursekit.language import later

from ..assignment import Assignment, installed
from ..grading.examining import examine
from ..grading.records import Grade
from ..grading.runner import MIN_SECONDS_A_NOTEBOOK, Runner
from ..grading.submission import Identifier, Submission
from ..output import write_bytes
from ..places import PACKAGE, SETS
from ..roster import Student
from ..wording import Reason, Why
from .book import Book, Received
from .collect import DOCUMENT, MINUTE, Entry, walk

NOT_A_NOTEBOOK = later("노트북이 아닌 파일입니다. 채점하려면 .ipynb 파일이 필요합니다.")
NOT_RUN = later("채점이 끝나지 않았습니다. 같은 명령을 다시 실행하면 이어서 채점합니다.")
NO_COPY = later("보관해 둔 노트북을 열 수 없습니다. 이 파일을 다시 주면 채점합니다.")


def receive(book: Book, source: Path, expected: str) -> None:
    """Add what is new in `source`. What it lacks stays in the book, unless it was only renamed.

    `expected` is the assignment's language.
    """
    run = 1 + max((file.run for file in book.files), default=0)
    known = {(file.grade.file, file.digest): file for file in book.files if file.run}
    arrived = {}
    for at, entry in enumerate(walk(source)):
        grade = Grade(Student(), entry.name, "unfinished", [NOT_RUN])
        file = Received(f"{run}-{at}", grade, run, source=str(source.resolve()), time=entry.time)
        _read(entry, file, book, known, expected)
        arrived[entry.name, file.digest] = file
    _doubt_times(list(arrived.values()))
    names = list({name for name, _ in known | arrived})
    identifier, nameless = Identifier(list(book.roster), names), Identifier([], names)
    absent = defaultdict(list)
    for (name, digest), old in known.items():
        if (name, digest) not in arrived:
            absent[digest or name].append(old)
    for (name, digest), file in arrived.items():
        if same := known.get((name, digest)):
            _backdate(same, file)
            continue
        file.label = nameless.identify(Student(), name)[0].name
        file.grade.student = _whose(file, identifier, book)[0]
        if former := _former(file, absent[digest] + absent[name], book):
            absent[former.digest or name].remove(former)
            book.files.remove(former)
            if former.digest:
                _backdate(former, file)
                file = replace(former, source=file.source, label=file.label)
                file.grade.file = name
        book.files.append(file)


def _read(
    entry: Entry, file: Received, book: Book, known: dict[tuple[str, str], Received], expected: str
) -> None:
    """Keep a copy of each notebook, so that it can run again when `source` no longer has it."""
    try:
        data = entry.read()
        file.digest = sha256(data).hexdigest()[:20]
        if (entry.name, file.digest) not in known or not book.copy_of(file).exists():
            file.signature = Submission.parse(data, expected).signature
            write_bytes(book.copy_of(file), data)
    except ValueError as error:
        why = NOT_A_NOTEBOOK if DOCUMENT.search(entry.name) else _why(error)
        file.grade.status, file.grade.reasons = "unreadable", [why]


def _why(error: ValueError) -> Why:
    return next((each for each in error.args if isinstance(each, Reason)), str(error))


def _doubt_times(files: list[Received]) -> None:
    """If most files follow one another within a minute, that is when they were downloaded."""
    bursts: list[list[Received]] = []
    for file in sorted(files, key=lambda file: file.time):
        if not bursts or file.time - bursts[-1][-1].time >= MINUTE:
            bursts.append([])
        bursts[-1].append(file)
    for file in (file for each in bursts if len(each) > max(1, len(files) / 2) for file in each):
        file.downloaded = True


def _backdate(known: Received, again: Received) -> None:
    if again.time <= known.time - MINUTE:
        known.time, known.downloaded = again.time, again.downloaded


def _former(file: Received, absent: list[Received], book: Book) -> Received | None:
    """The same file under its earlier name. Another student's, with the same content, is not."""
    own = [old for old in absent if old.grade.student == file.grade.student]
    strays = [old for old in absent if old.grade.student not in book.roster]
    return next(
        iter(own or [old for old in strays if book.roster or old.source == file.source]), None
    )


def _whose(file: Received, identifier: Identifier, book: Book) -> tuple[Student, list[Why]]:
    student, reasons = identifier.identify(file.signature, file.grade.file)
    is_named = str(file.signature) or student in book.roster
    return student if is_named else Student(name=file.label), reasons


class Batch:
    """`due` has the files to run. They count as unfinished from now on, until each has run."""

    def __init__(self, book: Book, assignment: Assignment, timeout: float) -> None:
        self.book, self.assignment, self.timeout = book, assignment, timeout
        self.due: list[tuple[Received, Grade, str]] = []
        self._modules = _digest(sorted(module.name for module in pkgutil.iter_modules()))
        context = _digest(assignment.stored(), installed(), _course())
        identifier = Identifier(list(book.roster), [file.grade.file for file in book.files])
        for file in (file for file in book.files if file.run):
            student, reasons = _whose(file, identifier, book)
            status = "graded" if not book.roster or student in book.roster else "not-on-roster"
            basis = _digest(context, file.digest, student.number, student.name, status, reasons)
            if file.grade.status == "unreadable":
                file.grade.student = student
            elif not self._stands(file, basis):
                self.due.append((file, Grade(student, file.grade.file, status, reasons), basis))
                file.grade, file.basis = (
                    Grade(student, file.grade.file, "unfinished", [NOT_RUN]),
                    "",
                )

    def _stands(self, file: Received, basis: str) -> bool:
        more_time = 0 < file.timeout < self.timeout
        return file.basis == basis and file.modules in ("", self._modules) and not more_time

    def run(self, *, jobs: int, fork: bool, advance: Callable[[], object]) -> None:
        queue, turn = iter(self.due), threading.Lock()

        def take() -> tuple[Received, Grade, str] | None:
            with turn:
                return next(queue, None)

        def work(runner: Runner) -> None:
            try:
                while not runner.closed and (item := take()):
                    self._mark(*item, runner)
                    advance()
            finally:
                runner.release()

        runners = [Runner(self.timeout, fork) for _ in range(min(jobs, len(self.due)))]
        with ThreadPoolExecutor(jobs) as pool:
            try:
                pending = {pool.submit(work, runner) for runner in runners}
                while pending:  # in short waits, since Windows cannot interrupt a long one
                    done, pending = wait(pending, 0.2, FIRST_EXCEPTION)
                    for future in done:
                        future.result()
            finally:
                for runner in runners:
                    runner.close()

    def _mark(self, file: Received, grade: Grade, basis: str, runner: Runner) -> None:
        try:
            data = self.book.copy_of(file).read_bytes()
            submission = Submission.parse(data, self.assignment.language)
        except (OSError, ValueError):
            file.grade.reasons = [NO_COPY]
            return
        start, grade.language = time.monotonic(), submission.language
        if other := submission.foreign(self.assignment.problems):
            grade.status, grade.reasons = "other-assignment", [other, *grade.reasons]
        else:
            examine(grade, submission, self.assignment, runner)
        is_slow = time.monotonic() - start > MIN_SECONDS_A_NOTEBOOK
        if not runner.closed:
            file.grade = grade
            file.modules = self._modules if any(m.held for m in grade.marks.values()) else ""
            file.timeout = self.timeout if is_slow or (grade.marks and runner.stopped) else 0
            file.basis = basis if grade.status != "unfinished" or is_slow else ""


def _course() -> list[str]:
    """A digest of each file of code and data that a mark may depend on."""
    folders = [PACKAGE, SETS, PACKAGE.with_name("helpers"), PACKAGE.with_name("coursekit")]
    kinds = ("*.py", "*.gz", "*.mo")
    paths = [path for folder in folders for kind in kinds for path in folder.rglob(kind)]
    return sorted(sha256(path.read_bytes()).hexdigest() for path in paths)


def _digest(*values: object) -> str:
    return sha256(json.dumps(values, default=vars).encode()).hexdigest()[:20]
