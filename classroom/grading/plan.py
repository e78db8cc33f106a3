"""Decide, from a notebook's text alone, what to run and where to look at each answer."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ..problems import Problem
from ..problems.kinds import Model
from .statements import HEADING, Cell, Statement, statements

# How firmly a value is put forward as the answer, least first.
PRACTICE, ELSEWHERE, PASSED_TO_CHECK, UNDER_HEADING, CHECKED = range(5)


@dataclass(frozen=True)
class Attempt:
    """One value that may be the answer: `expression`, as written by the statement `origin`."""

    problem: Problem
    expression: str
    origin: Statement
    claim: int

    @property
    def key(self) -> str:
        return f"{self.problem.id} {self.origin.key} {self.claim}"


def without_pictures(cells: list[Cell], problems: Sequence[Problem], seed: int) -> list[Cell]:
    """Leave the drawing out of untouched set-up cells. It is most of their time."""
    plain = {p.given_source(seed): p.given_source(seed, picture=False) for p in problems}
    return [replace(cell, source=plain.get(cell.source, cell.source)) for cell in cells]


def text_under(problem: Problem, cells: list[Cell]) -> list[Cell]:
    """The text cells that the student added under a problem."""
    texts = (cell for cell in cells if cell.section == problem.id and not cell.is_code)
    starter = problem.starter_source(0)
    return [c for c in texts if c.source.strip() not in starter and not HEADING.match(c.source)]


class Plan:
    """`steps` are the statements in order, each followed by the attempts to judge after it."""

    def __init__(self, cells: list[Cell], problems: Sequence[Problem], seed: int) -> None:
        self.written = _written(cells, {problem.name for problem in problems})
        self._supplied = [
            statement
            for picture in (False, True)
            for p in problems
            for statement in statements(
                Cell(0, p.given_source(seed, picture=picture), section=p.id), (p.id, picture)
            )
        ]
        after = defaultdict(list)
        for problem in problems:
            for statement, attempt in self._attempts(problem):
                after[statement].append(attempt)
        self.steps: list[Statement | Attempt] = []
        for statement in self.written:
            self.steps += [statement, *after[statement]]

    def providers(self, name: str, user: Statement) -> list[Statement]:
        """What would define a name that `user` lacks, its cell being moved, broken or deleted."""
        own = [each for each in self._supplied if each.cell.section == user.cell.section]
        later = self.written[self.written.index(user) + 1 :]
        for pool in (own, later, self._supplied):
            for at, first in enumerate(pool):
                if name in first.binds:
                    rest = (each for each in pool[at + 1 :] if each.cell is first.cell)
                    return [first, *(each for each in rest if _completes(each, name))]
        return []

    def deleted_set_up(self, section: str) -> list[Statement]:
        """A problem's set-up, if nothing but imports is left of it under the problem's heading."""
        own = [each for each in self._supplied if each.cell.section == section]
        own = [each for each in own if each.cell is own[0].cell]  # the one without the picture
        kept = _assignments([each for each in self.written if each.cell.section == section])
        return [] if kept & _assignments(own) else own

    def follows_drill(self, attempt: Attempt) -> bool:
        """Whether it may be an answer to the new numbers of a `drill`."""
        before = self.written[: self.written.index(attempt.origin)]
        return any(attempt.problem.id in each.drills for each in before)

    def _attempts(self, problem: Problem) -> Iterator[tuple[Statement, Attempt]]:
        """Each binding of the answer's name, with the statement after which it is complete."""
        name, set_up = problem.name, {statement.cell.source for statement in self._supplied}
        starts = [at for at, statement in enumerate(self.written) if name in statement.binds]
        for start, end in zip(starts, [*starts[1:], len(self.written)], strict=False):
            span, origin = self.written[start:end], self.written[start]
            if origin.cell.source in set_up:  # another problem's set-up hands this name out
                continue
            if checked := [each for each in span if each.checks.get(problem.id) == name]:
                yield checked[-1], Attempt(problem, name, origin, CHECKED)
                continue
            section = origin.cell.section
            used = [each for each in span if name in each.reads and each.cell.section == section]
            if isinstance(problem, Model):  # it may be fitted under another name
                used = [each for each in span if each.cell is origin.cell or each in used]
            claim = UNDER_HEADING if section == problem.id else ELSEWHERE
            yield [origin, *used][-1], Attempt(problem, name, origin, claim)
        for statement in self.written:
            if (passed := statement.checks.get(problem.id, name)) != name:
                yield statement, Attempt(problem, passed, statement, PASSED_TO_CHECK)


def _written(cells: list[Cell], answers: set[str]) -> list[Statement]:
    """The code cells, and any text cell that is the only place where an answer is defined."""
    code = {cell.number: statements(cell, cell.number) for cell in cells if cell.is_code}
    lost = answers.difference(*(each.binds for parsed in code.values() for each in parsed))
    for cell in cells:
        if not cell.is_code and any(name in cell.source for name in lost):
            parsed = statements(cell, cell.number)
            if any(each.binds & lost for each in parsed):
                code[cell.number] = parsed
    return [statement for number in sorted(code) for statement in code[number]]


def _assignments(some: list[Statement]) -> set[str]:
    return {ast.dump(each.code) for each in some if isinstance(each.code, ast.Assign)}


def _completes(statement: Statement, name: str) -> bool:
    """Whether it goes on building `name`, as `model.fit(X, y)` and `table["a"] = 1` do."""
    return name in statement.binds or (name in statement.reads and not statement.binds)
