"""Watch a student's process from outside: end it if it hangs, and rerun it without the cause."""

import json
import os
import pickle
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import psutil

from coursekit.language import language, later

from ..own.key import Key, copy_files
from ..wording import Reason, Why, reason
from .records import Cell, Job, Mark

# macOS has fork, but its system libraries are not safe to use after one.
CAN_FORK = sys.platform == "linux" and hasattr(os, "fork")
MAX_MEMORY_GB = 2
MAX_KEPT_GB = 1.5  # from one step to the next
LIMITS_A_NOTEBOOK = 30  # all the runs of one notebook get this many time limits,
MIN_SECONDS_A_NOTEBOOK = 300  # or this long if that is more
MAX_DEFAULT_JOBS = 8
TICK = 0.05

# Python and matplotlib find their own files through these. Nothing else is passed on.
INHERITED = ["HOME", "LD_LIBRARY_PATH"]
if sys.platform == "win32":
    INHERITED = ["USERPROFILE", "APPDATA", "LOCALAPPDATA", "SYSTEMROOT", "WINDIR", "PATH"]
# One core a notebook, so that `n_jobs=-1` works but takes no time from the others.
SETTINGS = {
    **dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
    **{"LOKY_MAX_CPU_COUNT": "1", "JOBLIB_MULTIPROCESSING": "0"},
    **{"MPLBACKEND": "agg", "PYTHONUTF8": "1", "PYTHONHASHSEED": "0"},
}

DIED = reason(later("실행 도중에 파이썬이 종료되어 여기서 멈췄습니다."))
TOO_SLOW = later("{seconds:g}초 안에 끝나지 않아 멈췄습니다. 반복문이 끝나는지 확인하세요.")
TOO_BIG = reason(later("메모리를 너무 많이 써서 멈췄습니다."))


def default_jobs() -> int:
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), MAX_DEFAULT_JOBS)
    return min(psutil.cpu_count(logical=False) or 1, MAX_DEFAULT_JOBS)


class Unfinished(Exception):
    """The notebook could not be run to its end. Its argument is the `Reason`."""


@dataclass
class _Step:
    """What the student's process is doing now, and how much of its time it has used."""

    key: str
    limit: float
    used: float = 0
    ended_because: Reason | None = None


class Runner:
    """Runs one notebook at a time. Call `mark` from one thread, and `close` from any."""

    def __init__(self, timeout: float, fork: bool) -> None:
        self.timeout, self.fork = timeout, fork
        self.stopped: dict[str, Why] = {}  # the steps left out of the latest notebook, and why
        self._worker: subprocess.Popen[bytes] | None = None
        self._student: psutil.Process | None = None
        self._step = _Step("", timeout)
        self._closed = threading.Event()
        self._starting = threading.Lock()
        threading.Thread(target=self._watch, daemon=True).start()

    @property
    def closed(self) -> bool:
        return self._closed.is_set()

    def mark(
        self,
        cells: list[Cell],
        versions: dict[str, int],
        seed: int,
        key: Key | None = None,
        own_set: Path | None = None,
        in_language: str = "",
    ) -> tuple[dict[str, Mark], list[str]]:
        """The mark for each problem, and notes on the cells that failed."""
        stopped = self.stopped = {}
        key, spoken = key or Key(), in_language or language()
        budget = max(MIN_SECONDS_A_NOTEBOOK, LIMITS_A_NOTEBOOK * self.timeout)
        deadline = time.monotonic() + budget
        while True:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
                copy_files(key.files, Path(scratch))
                job = Job(
                    cells, versions, seed, scratch, self.timeout, stopped, key, own_set, spoken
                )
                done = self._run(job, deadline)
            if done:
                return {each: Mark.from_dict(mark) for each, mark in done[0].items()}, done[1]
            if time.monotonic() >= deadline:
                break
            why = self._step.ended_because or DIED
            if not self._step.key or self._step.key in stopped:
                raise Unfinished(reason(later("노트북을 실행하지 못했습니다. {why}"), why=why))
            stopped[self._step.key] = why
        raise Unfinished(
            reason(later("노트북 전체가 {budget:g}초 안에 끝나지 않았습니다."), budget=budget)
        )

    def close(self) -> None:
        with self._starting:
            self._closed.set()
        self._kill_student()
        if worker := self._worker:
            worker.kill()
            worker.wait()

    def release(self) -> None:
        """End the worker and close its pipes. Only the thread that calls `mark` may do this."""
        if worker := self._worker:
            self._kill_student()
            worker.kill()
            with suppress(OSError), worker:
                self._worker = None

    def _run(self, job: Job, deadline: float) -> list[Any] | None:
        done = None
        self._step = _Step("", max(60, job.timeout))
        for kind, *values in self._reports(job):
            if kind == "started":
                with suppress(psutil.Error):
                    self._student = psutil.Process(values[0])
            elif kind == "step" and not self._step.ended_because:
                key, memory = values
                if memory > MAX_KEPT_GB * 2**30:  # or a later step would be blamed for it
                    self._step.ended_because = TOO_BIG
                else:
                    self._step = _Step(key, job.timeout)
            elif kind == "done" and not self._step.ended_because:
                done = values
            if self._step.ended_because or time.monotonic() > deadline:
                self._kill_student()
        self._student = None
        return done

    def _reports(self, job: Job) -> Iterator[list[Any]]:
        with self._starting:
            if self.closed:
                raise Unfinished(reason(later("채점을 중단했습니다.")))
            worker = self._worker = self._worker or _start_worker(self.fork)
        assert worker.stdin and worker.stdout
        with suppress(OSError):
            pickle.dump(job, worker.stdin)
            worker.stdin.flush()
        for line in (line for line in worker.stdout if line.startswith(b'["')):
            with suppress(ValueError):  # a killed process may leave half a line
                # The round trip replaces lone surrogates, which no file could hold.
                text = json.dumps(json.loads(line), ensure_ascii=False).encode(errors="replace")
                if (report := json.loads(text)) == ["ended"]:
                    return
                yield report
        self.release()

    def _watch(self) -> None:
        """Charge the step for time spent computing or sleeping, but not for waiting for a core."""
        watched, cpu = None, 0.0
        while not self._closed.wait(TICK):
            student, step = self._student, self._step
            if student is None:
                continue
            with suppress(psutil.Error):
                before, cpu = cpu, sum(student.cpu_times()[:2])
                if watched is step:
                    # Only Linux tells a process that waits for a core from one that sleeps.
                    awake = cpu > before or (psutil.LINUX and student.status() == "running")
                    step.used += max(cpu - before, TICK / 8) if awake else TICK
                watched = step
                if student.memory_info().rss > MAX_MEMORY_GB * 2**30:
                    step.ended_because = TOO_BIG
                elif step.used > step.limit:
                    step.ended_because = reason(TOO_SLOW, seconds=step.limit)
                if step.ended_because:
                    student.kill()

    def _kill_student(self) -> None:
        if student := self._student:
            with suppress(psutil.Error):
                student.kill()


def environment() -> dict[str, str]:
    inherited = {name: os.environ[name] for name in INHERITED if name in os.environ}
    return inherited | SETTINGS | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))}


def _start_worker(fork: bool) -> "subprocess.Popen[bytes]":
    return subprocess.Popen(
        [sys.executable, "-P", "-m", f"{__package__}.worker", "fork" if fork else "spawn"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment(),
        # Ctrl+C reaches only the grader, which then ends its workers: on POSIX, and on Windows.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
