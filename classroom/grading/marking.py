"""Run a student's statements and judge their answers. This happens in the student's process."""

import ast
import builtins
import sys
import types
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from typing import Any, NoReturn

import numpy as np

import classroom

from ..checking.quoting import code, quote_error
from ..checking.result import Result
from ..problems import Problem, judge
from ..problems.kinds import Function, Model
from .guards import refuse_process
from .plan import PRACTICE, Attempt, Plan, text_under
from .records import Job, Mark
from .statements import DISPLAY_CALLS, Cell, Statement

LIBRARIES = ("builtins", "math", "statistics", "numpy", "pandas", "sklearn.metrics")
REFIT_ALLOWANCE = 4  # judging a model fits it several times, so it gets this many time limits
MAX_QUOTED = 8000
MAX_NOTES = 20
NO_ANSWER = "`{}`의 정의를 찾지 못했습니다. 지웠거나, 주석으로 만들었거나, 이름을 바꾸었나요?"

Send = Callable[..., None]


def _nothing(*_: object, **__: object) -> None:
    pass


def _no_input(*_: object) -> NoReturn:
    raise EOFError("채점 중에는 input()에 답할 사람이 없습니다. 값을 코드에 직접 적으세요.")


class _Shell:
    """What magics turn into calls on. Shell escapes are refused, and the rest do nothing."""

    system = getoutput = refuse_process
    run_line_magic = run_cell_magic = _nothing


class Marker:
    """Announces each step through `send` before taking it, so that a hang is pinned on the step."""

    def __init__(self, job: Job, cells: list[Cell], problems: list[Problem], send: Send) -> None:
        self.job, self.cells, self.problems, self.send = job, cells, problems, send
        self.plan = Plan(cells, problems, job.seed)
        self.errors: dict[Cell, str] = {}  # the first in each cell
        self.uses: dict[str, set[str]] = {}  # the global names that each function reads
        self.sought: set[str] = set()
        self.restored: set[str] = set()  # the sections whose set-up has been looked for
        # Pickling and dataclasses look a notebook's classes up in __main__.
        sys.modules["__main__"] = types.ModuleType("__main__")
        self.names: dict[str, Any] = vars(sys.modules["__main__"])
        vars(builtins).update(display=_nothing, get_ipython=_Shell, input=_no_input)
        for module in (vars(classroom), self.names):
            module.update(dict.fromkeys(DISPLAY_CALLS, _nothing))

    def run(self) -> None:
        best: dict[Problem, tuple[tuple[int, ...], Mark]] = {}
        for step in self.plan.steps:
            if isinstance(step, Statement):
                self._execute(step, step)
                continue
            standing, mark = self._judge(step)
            if step.problem not in best or standing >= best[step.problem][0]:
                best[step.problem] = standing, mark
        marks = {p.id: Mark(p.blank(NO_ANSWER.format(p.name))) for p in self.problems}
        marks |= {problem.id: mark for problem, (_, mark) in best.items()}
        for problem in self.problems:
            unwritten = problem.by_person and marks[problem.id].result.status == "blank"
            if unwritten and (texts := text_under(problem, self.cells)):
                text = "\n\n".join(cell.source for cell in texts)[:MAX_QUOTED]
                marks[problem.id] = Mark(judge(problem, text), text, texts[0].number)
        notes = [f"{c.number}번째 셀: {error}" for c, error in self.errors.items() if c.number]
        self.send("done", {key: asdict(mark) for key, mark in marks.items()}, notes[:MAX_NOTES])

    def _execute(self, statement: Statement, user: Statement) -> None:
        """Run `statement`, which is `user` itself or is brought forward for its sake."""
        if statement.only_displays:
            return
        if isinstance(statement.code, ast.FunctionDef):
            self.uses[statement.code.name] = statement.reads
            self._supply(_read_on_definition(statement.code), user)
        else:
            self._supply(statement.reads - statement.binds, user)
        if why := self.job.stopped.get(statement.key):
            self.errors.setdefault(statement.cell, why)
            return
        try:
            with self._step(statement.key):
                statement.run(self.names)
        except BaseException as error:
            is_missing = isinstance(error, NameError | KeyError | AttributeError)
            if statement is user and is_missing and self._restore_set_up(user):
                self._execute(user, user)
            else:
                self.errors.setdefault(statement.cell, self._quote(error))

    def _restore_set_up(self, user: Statement) -> bool:
        """Run a deleted set-up cell, whose names may still hold an earlier problem's data."""
        if (section := user.cell.section) in self.restored:
            return False
        self.restored.add(section)
        set_up = self.plan.deleted_set_up(section)
        for statement in set_up:
            self._execute(statement, user)
        return bool(set_up)

    def _supply(self, names: set[str], user: Statement) -> None:
        """Define what `user` is about to miss, itself or in the functions that it calls."""
        needed = sorted(names)
        for name in needed:
            if not (name in self.names or name in vars(builtins) or name in self.sought):
                self.sought.add(name)
                for provider in self.plan.providers(name, user):
                    self._execute(provider, user)
            needed.extend(sorted(self.uses.get(name, set()).difference(needed)))

    def _judge(self, attempt: Attempt) -> tuple[tuple[int, ...], Mark]:
        """The mark, and how it stands against other attempts at the same problem."""
        problem, cell = attempt.problem, attempt.origin.cell
        self._supply(self.uses.get(attempt.expression, set()), attempt.origin)
        result, shown = problem.blank(), cell.source
        if why := self.job.stopped.get(attempt.key):
            result = Result("error", why)
        elif attempt.expression != problem.name or problem.name in self.names:
            allowance = REFIT_ALLOWANCE if isinstance(problem, Model) else 1
            try:
                with self._step(attempt.key, allowance), np.errstate(all="ignore"):
                    answer = eval(attempt.expression, self.names)
                    result = judge(problem, answer, seed=self.job.seed, thorough=True)
                shown = answer.strip() if result.status == "review" else shown
            except BaseException as error:
                result = Result("error", self._quote(error))
        answered = result.status != "blank"
        if not answered and cell in self.errors:
            result = Result("error", self.errors[cell])
        works = isinstance(problem, Function) and result.status == "correct"
        practised = result.status != "correct" and self.plan.follows_drill(attempt)
        claim = PRACTICE if practised else attempt.claim
        standing = works, answered, result.status != "blank", claim
        return standing, Mark(result, shown[:MAX_QUOTED], cell.number)

    @contextmanager
    def _step(self, key: str, allowance: int = 1) -> Iterator[None]:
        """Start the clock on a step, and afterwards undo slips such as `np.mean = 3.2`."""
        modules = [vars(sys.modules[name]) for name in LIBRARIES if name in sys.modules]
        saved = [(module, module.copy()) for module in modules]
        self.send("step", key, self.job.timeout * allowance)
        try:
            yield
        finally:
            for module, contents in saved:
                module.update(contents)

    def _quote(self, error: BaseException) -> str:
        if isinstance(error, SyntaxError) and error.text:
            return f"문법 오류입니다. {code(error.msg)}\n{error.lineno}번째 줄: {code(error.text)}"
        return quote_error(error, self.names)


def _read_on_definition(function: ast.FunctionDef) -> set[str]:
    """The names in its decorators, defaults and annotations. Its body's can wait for a call."""
    parts = filter(None, [*function.decorator_list, function.args, function.returns])
    return {node.id for part in parts for node in ast.walk(part) if isinstance(node, ast.Name)}
