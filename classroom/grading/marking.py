"""Run a notebook and judge its answers by one rule. This happens in the student's process.

A problem's answer is the last value that its section gives to the answer's name or passes to
`check`, judged at the section's end. If the section gives none, the last in the notebook counts.
For a question of the instructor's own notebook, see `following`.
"""

import builtins
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from types import CodeType
from typing import Any

import numpy as np

import classroom
import helpers
from coursekit.language import later, tr

from ..checking.result import Result
from ..problems import Problem, find_problem, judge
from ..problems.kinds.question import Question
from ..problems.source import run_cell
from ..sealed.receipts import receipt
from ..wording import said
from .failures import Failures, Stopped
from .following import Follower
from .records import Cell, Job, Mark
from .sections import Section, global_names
from .shell import Shell

LIBRARIES = ("builtins", "math", "statistics", "numpy", "pandas", "sklearn.metrics")
MAX_QUOTED = 8000
MAX_VALUES = 20  # of one answer in one section; the earlier ones are forgotten
NO_ANSWER = later(
    "`{name}`의 정의를 찾지 못했습니다. 지웠거나, 주석으로 만들었거나, 이름을 바꾸었나요?"
)
UNTOUCHED = later("이 문제의 제목 아래에 쓴 코드가 없습니다.")
ELSEWHERE = later("이 문제의 제목 아래에는 코드가 없지만, 노트북이 끝났을 때의 값은 정답입니다.")
NO_HEADING = later(
    "문제의 제목 셀이 지워지거나 바뀌어, 어디까지가 이 문제의 답인지 알 수 없습니다."
)

Send = Callable[..., None]
_NOT_GIVEN = object()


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
        named = [problem for problem in problems.values() if not isinstance(problem, Question)]
        self.asked = {n: p for p in named for n in (p.name, p.former_name) if n}
        self.failures = Failures(self.names)
        self.cell, self.place, self.steps = Cell(0, ""), "", 0
        self.above = ""  # the source of the code cell that ran before this one
        self.seen: dict[str, object] = {}  # each answer's name, and its value when last looked at
        self.given: dict[Problem, deque[tuple[object, Cell]]] = defaultdict(
            lambda: deque(maxlen=MAX_VALUES)
        )
        self.marks: dict[Problem, Mark] = {}
        self.settled: set[Problem] = set()  # those answered in their own section
        self.undone: set[Problem] = set()  # the questions left untouched and unanswered
        calls: dict[str, Any] = dict.fromkeys(classroom.__all__, lambda *_, **__: None)
        calls.update(check=self._check, drill=self._drill, set_up=self._set_up)
        vars(classroom).update(calls)
        vars(helpers).update(set_language=lambda *_, **__: None)  # the job's language holds
        self.built_in = {k: v for k, v in self.names.items() if k in vars(builtins)} | calls
        shell.around = self._statement

    def run(self, sections: list[Section]) -> None:
        for at, section in enumerate(sections):
            self.failures.section = section.id
            if not (section.part and sections[at - 1].part):  # an own notebook is one program
                for name in vars(builtins).keys() & self.names.keys():
                    del self.names[name]
                self.names.update(self.built_in)
            if isinstance(self.problems.get(section.id), Question):
                self._follow(section, at)
            else:
                self._run_cells(section.cells, str(at))
            for problem in list(self.given):
                self._settle(problem, problem.id == section.id, f"{at} {problem.id}")
        marks = {key: asdict(self._final(p, sections)) for key, p in self.problems.items()}
        self.send("done", marks, self.failures.notes())

    def _run_cells(self, cells: list[Cell], place: str, noted: bool = True) -> bool:
        """Whether they ran without an error."""
        is_clean = True
        for n, cell in enumerate(cells):
            self.cell, self.place, self.steps = cell, f"{place}.{n}", 0
            self.failures.cell = cell
            if cell.is_code and (error := self.shell.run(cell)):
                is_clean = False
                if noted:
                    self.failures.add(error)
            self.above = cell.source if cell.is_code else self.above
        self.failures.cell = Cell(0, "")
        return is_clean

    def _follow(self, section: Section, at: int) -> None:
        question, written = self.problems[section.id], section.own_code()
        if not written:
            self._run_cells(section.cells, str(at))
            self.marks.setdefault(question, Mark(question.blank(tr(UNTOUCHED))))
            self.undone.update([question] * (not self._holds(question, f"{at} here")))
            return
        follower, number = Follower(self.job.key, section, self.names), ""
        self._run_cells(section.cells, str(at))
        try:
            with self._step(f"{at} answer"):
                number = receipt(answer := question.answer_in(self.names))
            result, followed = follower.judge(
                answer,
                lambda way: self._step(f"{at} {way}"),
                lambda way, cells: self._run_cells(cells, f"{at} {way}", noted=False),
            )
        except BaseException as error:
            result, followed = Result("error", self.failures.quote(error)), False
        if result.status == "blank":
            failure = self.failures.behind(question)
            result = Result("error", failure.text) if failure else replace(result, status="wrong")
        shown = "\n\n".join(cell.source for cell in written)[:MAX_QUOTED]
        self.marks[question] = Mark(
            result, shown, written[0].number, followed=followed, receipt=number
        )

    def _holds(self, question: Problem, key: str) -> bool:
        """Whether the names hold the question's answer now."""
        with suppress(Exception), self._step(key):
            return judge(question, question.answer_in(self.names)).status == "correct"
        return False

    def _check(self, problem_id: str, answer: object = _NOT_GIVEN) -> _Verdict:
        problem = self.problems.get(str(problem_id).strip().upper()) or find_problem(problem_id)
        problem = self.problems.get(problem.id, problem)
        if answer is _NOT_GIVEN or isinstance(problem, Question):
            return _Verdict(
                lambda: judge(problem, problem.answer_in(self.names), seed=self.job.seed)
            )
        if problem.id in self.problems:
            self._look(set())
            if not any(value is answer for value, _ in list(self.given[problem])[-1:]):
                self.given[problem].append((answer, self.cell))
        return _Verdict(lambda: judge(problem, answer, seed=self.job.seed))

    def _set_up(self, problem_id: str, *, picture: bool = False) -> None:
        problem = self.problems.get(problem_id) or find_problem(problem_id)
        source = problem.given_source(self.job.seed, picture=picture)
        if (source, self.steps) != (self.above, 1):  # or it has only just run
            run_cell(source, self.names)
            self.seen |= {name: self.names[name] for name in self.asked.keys() & self.names.keys()}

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
            number = ""
            try:
                with self._step(f"{key} {n}"), np.errstate(all="ignore"):
                    result = judge(problem, value, seed=self.job.seed, thorough=True)
                    number = receipt(value) if result.status == "wrong" else ""
            except BaseException as error:
                result = Result("error", self.failures.quote(error))
            shown = str(value).strip() if result.status == "review" else cell.source
            mark = Mark(result, shown[:MAX_QUOTED], cell.number, receipt=number)
            if result.status != "blank":
                self.marks[problem] = mark
                self.settled.update([problem] * is_own)
                return
            self.marks.setdefault(problem, mark)

    def _final(self, problem: Problem, sections: list[Section]) -> Mark:
        """The mark, with the cause where a cell failed before it could give an answer."""
        mark = self.marks.get(problem) or Mark(problem.blank(tr(NO_ANSWER, name=problem.name)))
        own = [each for each in sections if each.id == problem.id and problem.by_person]
        texts = [cell for each in own for cell in each.own_texts() + each.comments()]
        if mark.status == "blank" and texts:
            text = "\n\n".join(cell.source for cell in texts)[:MAX_QUOTED]
            return Mark(judge(problem, text), text, texts[0].number)
        if isinstance(problem, Question):
            return self._with_doubts(problem, mark, sections)
        if mark.status == "blank" and (failure := self.failures.behind(problem)):
            cell = failure.cell
            mark = Mark(Result("error", failure.text), cell.source[:MAX_QUOTED], cell.number)
        if mark.status == "correct" or problem.by_person:
            return mark
        return replace(mark, held=self.failures.excuse(problem, mark.status))

    def _with_doubts(self, question: Question, mark: Mark, sections: list[Section]) -> Mark:
        lost = self.job.key.problems.keys() - {section.id for section in sections}
        ids = list(self.job.key.problems)
        if question.id in lost and self._holds(question, f"last {question.id}"):
            return Mark(question.correct())
        if mark.status == "correct":
            return mark
        if lost & set(ids[ids.index(question.id) :][:2]):  # its own, or the one that ends it
            return replace(mark, held=NO_HEADING)
        if question in self.undone and mark.status == "blank":
            return replace(mark, held=ELSEWHERE * self._holds(question, f"last {question.id}"))
        return replace(mark, held=self.failures.excuse(question, mark.status))

    @contextmanager
    def _step(self, key: str) -> Iterator[None]:
        """Start the clock on a step, and afterwards undo slips such as `np.mean = 3.2`."""
        if why := self.job.stopped.get(key):
            raise Stopped(said(why))
        modules = [vars(sys.modules[name]) for name in LIBRARIES if name in sys.modules]
        saved = [(module, module.copy()) for module in modules]
        self.send("step", key)
        try:
            yield
        finally:
            for module, contents in saved:
                module.update(contents)
