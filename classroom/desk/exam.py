"""One sitting of a mock exam: its clock, its answers, and handing them in."""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..checking.result import Result
from ..places import COURSE, in_edition
from ..problems import Problem, ProblemSet, judge
from .record import Entry, Record

SITTING = ", sitting={}"  # in the first cell's `begin`


class Sitting:
    """Each answer is judged unseen when a cell gives it, so that it outlasts the kernel.

    Sitting 0 is a notebook whose first cell names no sitting. It hides nothing, and never ends.
    """

    def __init__(
        self, exam: ProblemSet, problems: Sequence[Problem], number: int, record: Record
    ) -> None:
        self.exam, self.problems, self.number, self.record = exam, problems, number, record
        self._opened = Entry("start", exam.id, number, at=int(time.time()))
        self._named: dict[Problem, object] = {}  # what each answer's name held when last looked at
        self._given: dict[Problem, object] = {}  # the last of those, and of what `check` was given

    @property
    def handed_in(self) -> Entry | None:
        return self.record.last("hand-in", self.exam.id, self.number)

    @property
    def is_under_way(self) -> bool:
        return bool(self.number) and not self.handed_in

    @property
    def minutes(self) -> int:
        start = self.record.last("start", self.exam.id, self.number) or self._opened
        end = self.handed_in or Entry(at=int(time.time()))
        return max(end.at - start.at, 0) // 60

    def verdicts(self) -> dict[Problem, Entry]:
        return self.record.verdicts("answer", dict.fromkeys(self.problems, self.number))

    def look(self, names: Mapping[str, Any]) -> None:
        """Take the answers that have a new value."""
        for problem in self.problems:
            if (answer := problem.answer_in(names)) is not self._named.get(problem, ...):
                self._named[problem] = answer
                self._judge(problem, answer)

    def take(self, problem: Problem, answer: object, names: Mapping[str, Any]) -> Result:
        """Take what `check` was given, which is later than what the name holds."""
        self._named[problem] = problem.answer_in(names)
        return self._judge(problem, answer)

    def _judge(self, problem: Problem, answer: object) -> Result:
        """As in grading, a starter left as it was is no answer, and undoes none."""
        result = judge(problem, answer)
        self._given[problem] = answer
        if result.status != "blank" and not self.handed_in:
            if not self.record.last("start", self.exam.id, self.number):
                self.record.add(
                    self._opened
                )  # only now, so that a look at the paper starts nothing
            self.record.add(Entry.of("answer", problem.id, self.number, result))
        return result

    def settle(self, names: Mapping[str, Any]) -> dict[Problem, Entry]:
        """The verdicts as the answers stand: a later cell may have filled one in or mended it."""
        self.look(names)
        for problem, verdict in self.verdicts().items():
            if verdict.status != "correct" and problem in self._given:
                self._judge(problem, self._given[problem])
        return self.verdicts()

    def hand_in(self) -> None:
        """From now on the verdicts count as the learner's progress."""
        for verdict in self.verdicts().values():
            if verdict.status != "blank":
                self.record.add(verdict._replace(kind="check", number=0, at=0))
        if self.number:
            self.record.add(Entry("hand-in", self.exam.id, self.number))

    def next_paper(self) -> Path | None:
        """A blank notebook for the next sitting, in the working folder. One that exists is kept."""
        if not self.record.folder:
            return None
        number = max(self.number, 1) + 1
        path = self.record.folder / in_edition(f"exercises/{self.exam.paper(number)}.ipynb")
        with suppress(OSError):
            if not path.exists():
                blank = (COURSE / in_edition(f"exercises/{self.exam.stem}.ipynb")).read_bytes()
                first, later = (SITTING.format(n).encode() for n in (1, number))
                path.write_bytes(blank.replace(first, later))
            return path
        return None
