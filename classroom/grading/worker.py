"""The program that runs notebooks: `python -m classroom.grading.worker fork|spawn`.

It reads pickled jobs on stdin and reports on stdout, a JSON list a line. With `fork` it stays up,
keeps the libraries loaded and forks for each job; it never runs a student's code itself. With
`spawn` it takes one job and ends.
"""

import ctypes
import faulthandler
import gc
import json
import os
import pickle
import signal
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import psutil

from coursekit.language import set_language

from ..own.sets import read_set
from ..problems import Problem, find_problem, judge
from ..problems.source import run_cell
from .guards import confine
from .marking import Marker
from .records import Cell, Job
from .sections import Section, sections
from .shell import Shell, preload, seed_generators

PR_SET_PDEATHSIG = 1


def main(fork: bool) -> None:
    gc.disable()  # imports leave no garbage, and looking for it takes a seventh of their time
    die_with_parent()
    os.environ.pop("PYTHONPATH", None)
    # The two pipes move aside, so that input() finds nothing and print() goes nowhere.
    jobs, reports = os.fdopen(os.dup(0), "rb"), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    rehearsed: set[str] = set()
    while jobs.peek(1):
        job: Job = pickle.load(jobs)
        set_language(job.language)
        own = job.key.problems | {p.id: p for p in (read_set(job.own_set) if job.own_set else ())}
        problems = {k: (own.get(k) or find_problem(k)).as_of(n) for k, n in job.versions.items()}
        parts = sections(job.cells, problems, job.seed, job.key.parts)
        code = [cell.source for part in parts for cell in part.cells if cell.is_code]
        preload("\n".join([*code, *job.key.preamble.values()]))
        shell = Shell.started(job.scratch)
        if fork and job.language not in rehearsed:
            rehearse(problems, job.seed)
            shell.run(Cell(0, "print(1)"))  # IPython prepares its parser at the first cell
            rehearsed.add(job.language)
        gc.freeze()  # or the first collection would visit every library, and copy a fork's pages
        if not fork or sys.platform == "win32" or (child := os.fork()) == 0:
            os.dup2(nowhere, 2)
            jobs.close()
            mark(job, parts, problems, shell, reports)
        else:
            os.waitpid(child, 0)
            os.write(reports, b'\n["ended"]\n')


def die_with_parent() -> None:
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)


def rehearse(problems: dict[str, Problem], seed: int) -> None:
    """Judge the references once, so that every fork inherits their imports and expected values."""
    for problem in (problem for problem in problems.values() if not problem.heading):
        names: dict[str, Any] = {"np": np}
        run_cell(problem.given_source(seed, picture=False), names)
        run_cell(problem.reference_source(seed), names)
        judge(problem, names[problem.name], seed=seed, thorough=True)


def mark(
    job: Job, parts: list[Section], problems: dict[str, Problem], shell: Shell, reports: int
) -> NoReturn:
    pipe, itself = os.fdopen(reports, "w", encoding="ascii"), psutil.Process()

    def send(kind: str, *values: Any) -> None:
        if kind == "step":
            # Elsewhere it outlives a killed grader, so a timer that needs no GIL ends a hang.
            if sys.platform != "linux":
                faulthandler.dump_traceback_later(10 * job.timeout, file=2, exit=True)
            values = (*values, itself.memory_info().rss)
        pipe.write(f"\n{json.dumps([kind, *values])}\n")
        pipe.flush()

    with suppress(BaseException):  # the grader sees that no marks came, and says so
        die_with_parent()
        send("started", os.getpid())
        gc.enable()
        seed_generators()
        confine(Path(job.scratch))
        Marker(job, problems, shell, send).run(parts)
    os._exit(0)


if __name__ == "__main__":
    main(fork=sys.argv[1] == "fork")
