"""`classroom grade` against `nbgrader autograde` on the same submissions, both as commands."""

import csv
import os
import sqlite3
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path

import psutil

from classroom.assignment import find_assignment, stored_language
from coursekit.language import speaking

from .students import hand_in
from .timing import Row

TITLE = "homework"
METRICS, TREES, PROJECT = "04", "13", "17"


def command(course: Path, *words: object) -> tuple[float, float]:
    """Run `python -m WORDS`. Returns its seconds, and the peak MB of all its processes."""
    # nbgrader's kernel is whichever `python` comes first on the path.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    peak, start = 0, time.perf_counter()
    with tempfile.TemporaryFile() as log:
        process = psutil.Popen(
            [sys.executable, "-m", *map(str, words)],
            cwd=course,
            env=os.environ | {"PATH": path},
            stdout=log,
            stderr=log,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            with suppress(psutil.TimeoutExpired):
                process.wait(0.25)
        if process.returncode:
            log.seek(0)
            raise RuntimeError(log.read().decode(errors="replace"))
    return time.perf_counter() - start, peak / 2**20


def set_up(course: Path, choices: list[str], students: int) -> None:
    """Export an assignment, release it through nbgrader, and let the class answer it."""
    options = ["--format", "nbgrader", "--title", TITLE, "--seed", 1, "--out", course]
    command(course.parent, "classroom", "assign", *choices, *options)
    command(course, "nbgrader", "generate_assignment", TITLE)
    collect(course, "submitted", students)


def collect(course: Path, folder: str, students: int, first: int = 0) -> None:
    notebook = Path(TITLE, f"{TITLE}.ipynb")
    with speaking(stored_language(str(course))):
        assignment = find_assignment(str(course))
        for number in range(first, students):
            to = course / folder / f"student{number}" / notebook
            hand_in(course / "release" / notebook, assignment.problems, assignment.seed, to, number)


def ours(course: Path, folder: str, out: str, *options: str) -> tuple[float, float]:
    return command(course, "classroom", "grade", ".", folder, "--out", out, *options)


def theirs(course: Path) -> tuple[float, float]:
    return command(course, "nbgrader", "autograde", TITLE)


def our_scores(results: Path) -> dict[tuple[str, str], float]:
    with (results / "grades.csv").open(encoding="utf-8-sig") as file:
        return {
            (row["file"].partition("/")[0], problem): float(row[problem])
            for row in csv.DictReader(file)
            for problem in list(row)[5:-1]
            if row[problem]
        }


def their_scores(course: Path) -> dict[tuple[str, str], float]:
    query = """
        select submitted_assignment.student_id, base_cell.name, grade.auto_score from grade
        join base_cell on base_cell.id = grade.cell_id
        join submitted_notebook on submitted_notebook.id = grade.notebook_id
        join submitted_assignment on submitted_assignment.id = submitted_notebook.assignment_id
        where base_cell.name like '%-check'
    """
    with closing(sqlite3.connect(course / "gradebook.db")) as book:
        return {(who, cell.removesuffix("-check")): n for who, cell, n in book.execute(query)}


def compare(course: Path, name: str, students: int, targets: tuple[float | None, ...]) -> list[Row]:
    forked, _ = ours(course, "submitted", "forked")
    peer, _ = theirs(course)
    spawned, _ = ours(course, "submitted", "spawned", "--spawn")
    if not our_scores(course / "forked") == our_scores(course / "spawned") == their_scores(course):
        raise RuntimeError(f"the graders disagree on {name}")
    case = f"Grade {students} submissions, {name}"
    return [
        Row(case, "nbgrader", forked, peer, targets[0]),
        Row(f"{case}, spawned", "nbgrader", spawned, peer, targets[1]),
    ]


def at_scale(course: Path, students: int) -> Iterator[Row]:
    """Ten times the class, and then all of it again with one more file."""
    size = 10 * students
    collect(course, "many", size)
    few, few_peak = ours(course, "submitted", "few-results")
    many, many_peak = ours(course, "many", "many-results")
    case = f"Grade {size} submissions"
    yield Row(case, f"10 × ours on {students}", many, 10 * few, 0.9)
    yield Row(f"{case}, peak memory", f"ours on {students}", many_peak, few_peak, 0.9, "MB")

    before = our_scores(course / "many-results")
    collect(course, "many", size + 1, first=size)
    late, _ = ours(course, "many", "many-results")
    if not before.items() < our_scores(course / "many-results").items():
        raise RuntimeError("the late file was not added to the earlier marks")
    yield Row(f"One late file among {size}", "ours on all of them", late, many, 5)


def in_english(korean: Path, students: int) -> Iterator[Row]:
    """The same class, answering the same problems in the other edition."""
    set_up(english := korean.with_name("english"), [METRICS, "--lang", "en"], students)
    for out, options in [("en-forked", []), ("en-spawned", ["--spawn"])]:
        new, old = (ours(course, "submitted", out, *options)[0] for course in (english, korean))
        if our_scores(english / out) != our_scores(korean / out):
            raise RuntimeError("the editions' marks differ")
        case = f"Grade {students} submissions, set {METRICS} in English"
        yield Row(case + ", spawned" * bool(options), "ours in Korean", new, old)


def run(students: int = 60) -> Iterator[Row]:
    if not find_spec("nbgrader"):
        raise SystemExit("This needs nbgrader: uv run --group benchmark python -m benchmarks")
    with tempfile.TemporaryDirectory() as folder:
        metrics = Path(folder, "metrics")
        set_up(metrics, [METRICS], students)
        yield from compare(metrics, f"metric set {METRICS}", students, (50, 6))
        for name, choice in [("tree set", TREES), ("project", PROJECT)]:
            set_up(course := Path(folder, choice), [choice], students)
            yield from compare(course, f"{name} {choice}", students, (None, None))
        yield from in_english(metrics, students)
        yield from at_scale(metrics, students)
