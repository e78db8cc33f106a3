"""The problems of the running notebook, as its first cell or its hand-out declares them."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from coursekit.language import language, later, tr

from ..places import SHEET
from ..problems import DEFAULT_SEED, Problem, find_problem, find_set
from .advice import Misuse
from .exam import Sitting
from .folder import among_solutions, working_folder
from .record import Entry, Record

if TYPE_CHECKING:
    from ..sealed.sheet import SealedSheet

SWITCHED = later(
    '첫 셀을 실행한 뒤에 언어가 바뀌었습니다. `helpers.set_language("{language}")`로 되돌리세요. '
    "다른 언어로 풀려면 그 언어의 노트북을 여세요."
)


def names() -> dict[str, Any]:
    """The notebook's variables."""
    return vars(sys.modules["__main__"])


def found(problem_id: str) -> Problem:
    try:
        return find_problem(problem_id)
    except ValueError as error:
        raise Misuse(str(error)) from None


@dataclass
class Sheet:
    problems: list[Problem] = field(default_factory=list)
    seed: int = DEFAULT_SEED
    hints: bool = True
    solutions: bool = True
    solved: bool = False
    sitting_number: int = 0
    sealed: "SealedSheet | None" = field(default=None, compare=False)
    shown: dict[str, Problem] = field(default_factory=dict, compare=False)  # by `question`
    language: str = field(default_factory=language)  # that `problems` were loaded in
    hints_seen: Counter[Problem] = field(default_factory=Counter, compare=False)

    def __post_init__(self) -> None:
        """Only a learner's own exercises are kept: no lesson, solution or hand-out."""
        is_exercise = bool(self.problems) and self.seed == DEFAULT_SEED and not self.sealed
        is_own = is_exercise and not (self.solved or among_solutions())
        self.record, self.sitting = Record(working_folder() if is_own else None), None
        if is_own and (exam := find_set(self.problems[0].set_id)).exam_minutes:
            is_whole = [p.id for p in self.problems] == [p.id for p in exam.problems]
            if is_whole or self.sitting_number:
                self.sitting = Sitting(exam, self.problems, self.sitting_number, self.record)

    @classmethod
    def carried(cls) -> "Sheet":
        """In a hand-out it is the one that it carries, whatever its cells are made to say."""
        if not SHEET.is_file():
            return cls()
        from ..sealed.sheet import SealedSheet

        sealed = SealedSheet.read(SHEET.read_bytes())
        problems = [variants[0] for variants in sealed.problems.values()]
        return cls(problems, hints=sealed.sealer.hints, solutions=False, sealed=sealed)

    @property
    def is_switched(self) -> bool:
        """Whether the data now has other names than those that its problems use."""
        return bool(self.problems) and not self.sealed and self.language != language()

    def require_language(self) -> None:
        if self.is_switched:
            raise Misuse(tr(SWITCHED, language=self.language))

    def asked(self, problem_id: str) -> Problem:
        """The problem as this notebook asks it."""
        self.require_language()
        if not self.sealed:
            latest = found(problem_id)
            return next((problem for problem in self.problems if problem.id == latest.id), latest)
        for problem in self.problems:
            if problem.id.lstrip("0") == str(problem_id).strip().lstrip("0").upper():
                return self.shown.get(problem.id, problem)
        listed = ", ".join(f'"{key}"' for key in self.sealed.problems)
        raise Misuse(
            tr("이 과제에 없는 문제입니다. 맨 앞에 다음 중 하나를 적어 주세요: {ids}", ids=listed)
        )

    def variant(self, problem: Problem) -> int:
        return self.sealed.problems[problem.id].index(problem) if self.sealed else 0

    def unseen(self, problem: Problem) -> str:
        """What to do first, if the student has not yet been shown their own numbers."""
        if not (sealed := self.sealed):
            return ""
        name = f"`{sealed.signed_by}`"
        if (number := sealed.number(problem.id, names())) is None:
            return tr(
                "맨 위의 {name}을 적고 그 셀을 실행하세요. 그래야 내 문제가 정해집니다.", name=name
            )
        variants = sealed.problems[problem.id]
        if len(variants) == 1 or self.shown.get(problem.id) is variants[number]:
            return ""
        why = tr("{name}이 바뀌어 문제도 달라졌습니다. ", name=name) * (problem.id in self.shown)
        return why + tr('`question("{id}")` 셀을 실행해 내 문제부터 보세요.', id=problem.id)

    def is_hidden(self, problem: Problem) -> bool:
        """Whether it is in a mock exam that has not been handed in."""
        return bool(self.sitting and problem in self.problems and self.sitting.is_under_way)

    def verdicts(self) -> dict[Problem, Entry]:
        """On each problem; without a first cell, on those of the sets that were tried."""
        tried = (p for entry in self.record.unsaved for p in find_set(entry.set_id).problems)
        problems = [self.shown.get(p.id, p) for p in self.problems or tried]
        return self.record.verdicts("check", {p: self.variant(p) for p in problems})
