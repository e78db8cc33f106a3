"""Run a notebook and judge its answers by one rule. This happens in the student's process.

A problem's answer is the last value that its section gives to the answer's name or passes to
`check`, judged at the section's end. If the section gives none, the last in the notebook counts.
"""

import builtins
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from types import CodeType
from typing import Any

import numpy as np

import classroom

from ..checking.result import Result
from ..problems import Problem, find_problem, judge
from .failures import Failures, Stopped
from .records import Cell, Job, Mark
from .sections import Section, global_names
from .shell import Shell

LIBRARIES = ("builtins", "math", "statistics", "numpy", "pandas", "sklearn.metrics")
MAX_QUOTED = 8000
MAX_VALUES = 20  # of one answer in one section; the earlier ones are forgotten
NO_ANSWER = "`{}`의 정의를 찾지 못했습니다. 지웠거나, 주석으로 만들었거나, 이름을 바꾸었나요?"

Send = Callable[..., None]


class _Verdict:
    """What `check` returns while grading. It judges only if the notebook asks for the result."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work

    def __getattr__(self, name: str) -> Any:
        return getattr(self._work(), name)


class Marker:
    """Announces each step through `send` before taking it, so that a hang is pinned on the step."""

    def __init__(self, job: Job, problems: dict[str, Problem], shell: Shell, send: Send) -> None:
        self.job, self.problems, self.shell, self.send = job, problems, shell, send
        self.names: dict[str, Any] = shell.user_ns
        self.asked = {n: p for p in problems.values() for n in (p.name, p.former_name) if n}
        self.failures = Failures(self.names)
        self.cell, self.place, self.steps = Cell(0, ""), "", 0
        self.seen: dict[str, object] = {}  # each answer's name, and its value when last looked at
        self.given: dict[Problem, deque[tuple[object, Cell]]] = defaultdict(
            lambda: deque(maxlen=MAX_VALUES)
        )
        self.marks: dict[Problem, Mark] = {}
        self.settled: set[Problem] = set()  # those answered in their own section
        calls: dict[str, Any] = dict.fromkeys(classroom.__all__, lambda *_, **__: None)
        calls.update(check=self._check, drill=self._drill)
        vars(classroom).update(calls)
        self.built_in = {k: v for k, v in self.names.items() if k in vars(builtins)} | calls
        shell.around = self._statement

    def run(self, sections: list[Section]) -> None:
        for at, section in enumerate(sections):
            self.failures.section = section.id
            for name in vars(builtins).keys() & self.names.keys():
                del self.names[name]
            self.names.update(self.built_in)
            for n, cell in enumerate(section.cells):
                self.cell, self.place, self.steps = cell, f"{at}.{n}", 0
                self.failures.cell = cell
                if cell.is_code and (error := self.shell.run(cell)):
                    self.failures.add(error)
            self.failures.cell = Cell(0, "")
            for problem in list(self.given):
                self._settle(problem, problem.id == section.id, f"{at} {problem.id}")
        marks = {key: asdict(self._final(p, sections)) for key, p in self.problems.items()}
        self.send("done", marks, self.failures.notes())

    def _check(self, problem_id: str, answer: object) -> _Verdict:
        problem = find_problem(problem_id)
        if problem.id in self.problems:
            problem = self.problems[problem.id]
            self._look(set())
            if not any(value is answer for value, _ in list(self.given[problem])[-1:]):
                self.given[problem].append((answer, self.cell))
        return _Verdict(lambda: judge(problem, answer, seed=self.job.seed))

    def _drill(self, *_: object, **__: object) -> Result:
        return Result("correct", "")  # its numbers were random, and it earns nothing

    @contextmanager
    def _statement(self, code: CodeType) -> Iterator[None]:
        self.steps += 1
        with self._step(f"{self.place}.{self.steps}"):
            yield
        self._look(global_names(code)[1] if self.asked.keys() & code.co_names else set())

    def _look(self, stored: set[str]) -> None:
        """Note the answers that have a new value. What a set-up cell hands out is no answer."""
        for name in self.asked.keys() & self.names.keys():
            value = self.names[name]
            if self.cell.number and (name in stored or value is not self.seen.get(name, self)):
                self.given[self.asked[name]].append((value, self.cell))
            self.seen[name] = value

    def _settle(self, problem: Problem, is_own: bool, key: str) -> None:
        """Judge the section's last value. A starter left as it was handed out is not one."""
        values = self.given.pop(problem)
        if problem in self.settled and not is_own:
            return
        for n, (value, cell) in enumerate(reversed(values)):
            try:
                with self._step(f"{key} {n}"), np.errstate(all="ignore"):
                    result = judge(problem, value, seed=self.job.seed, thorough=True)
            except BaseException as error:
                result = Result("error", self.failures.quote(error))
            shown = str(value).strip() if result.status == "review" else cell.source
            mark = Mark(result, shown[:MAX_QUOTED], cell.number)
            if result.status != "blank":
                self.marks[problem] = mark
                self.settled.update([problem] * is_own)
                return
            self.marks.setdefault(problem, mark)

    def _final(self, problem: Problem, sections: list[Section]) -> Mark:
        """The mark, with the cause where a cell failed before it could give an answer."""
        mark = self.marks.get(problem) or Mark(problem.blank(NO_ANSWER.format(problem.name)))
        texts = [c for each in sections if each.id == problem.id for c in each.own_texts()]
        if mark.status == "blank" and problem.by_person and texts:
            text = "\n\n".join(cell.source for cell in texts)[:MAX_QUOTED]
            return Mark(judge(problem, text), text, texts[0].number)
        if mark.status == "blank" and (failure := self.failures.behind(problem)):
            cell = failure.cell
            mark = Mark(Result("error", failure.text), cell.source[:MAX_QUOTED], cell.number)
        if mark.status == "correct" or problem.by_person:
            return mark
        return replace(mark, held=self.failures.excuse(problem, mark.status))

    @contextmanager
    def _step(self, key: str) -> Iterator[None]:
        """Start the clock on a step, and afterwards undo slips such as `np.mean = 3.2`."""
        if why := self.job.stopped.get(key):
            raise Stopped(why)
        modules = [vars(sys.modules[name]) for name in LIBRARIES if name in sys.modules]
        saved = [(module, module.copy()) for module in modules]
        self.send("step", key)
        try:
            yield
        finally:
            for module, contents in saved:
                module.update(contents)
