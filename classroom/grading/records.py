"""The plain data that passes between the grader's parts."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coursekit.language import later, tr, tr_in

from ..checking.display import LOOKS
from ..checking.result import Result
from ..own.key import Key
from ..roster import Student
from ..wording import Why, restored, said

# The sign, word and colour of a mark's status in the results.
VERDICTS = LOOKS | {
    "blank": ("○", later("답 없음"), LOOKS["blank"][2]),
    "held": ("?", later("보류"), "#CC79A7"),
}


def status_word(status: str) -> str:
    """What a row's status means. The first three carry marks, and a replaced row may."""
    return {
        "graded": tr_in("status", "채점 완료"),
        "duplicate": tr_in("status", "중복 제출"),
        "not-on-roster": tr_in("status", "명단에 없음"),
        "replaced": tr_in("status", "이전 제출"),
        "unfinished": tr_in("status", "채점 중단"),
        "unreadable": tr_in("status", "읽을 수 없음"),
        "other-assignment": tr_in("status", "다른 과제"),
        "missing": tr_in("status", "미제출"),
    }[status]


@dataclass(frozen=True)
class Cell:
    """A cell as it was saved. `number` counts from 1, and is 0 for one that the grader supplies."""

    number: int
    source: str
    is_code: bool = True
    count: int = 0  # the n of In [n]
    raised: str = ""  # the name of the exception in its saved output


@dataclass(frozen=True)
class Job:
    """One run of one notebook. `stopped` has the steps that ended earlier runs, and why."""

    cells: list[Cell]
    versions: dict[str, int]  # each problem's id, and the version that the notebook asks
    seed: int
    scratch: str
    timeout: float
    stopped: dict[str, Why]
    key: Key  # of the instructor's own notebook; empty if there is none
    own_set: Path | None
    language: str


@dataclass(frozen=True)
class Mark:
    """The verdict on one problem, and the code or text that it was about.

    `held` is why the verdict may not be the student's fault. The instructor then gives the mark.
    """

    result: Result
    answer: str = ""
    cell: int = 0
    held: Why = ""
    followed: bool = False  # right only because an earlier wrong step is not charged again
    receipt: str = ""  # of the value that was judged, to compare with what an exam's screen showed

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Mark":
        result, held = Result(**fields["result"]), restored(fields.get("held", ""))
        return cls(**{**fields, "result": result, "held": held})

    @property
    def status(self) -> str:
        return "held" if self.held else self.result.status


@dataclass
class Grade:
    """One file's marks. `reasons` are for the instructor, and `notes` for the student."""

    student: Student
    file: str
    status: str = "graded"
    reasons: list[Why] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    other_numbers: bool = False  # the notebook was made with numbers that are not this student's
    language: str = ""  # of the notebook, and so of `notes` and the marks' results

    @property
    def review(self) -> list[str]:
        """Everything that a person should look at."""
        if self.status == "replaced":
            return []
        held: dict[str, list[str]] = {}
        for problem_id, mark in self.marks.items():
            if mark.held:
                held.setdefault(said(mark.held), []).append(problem_id)
        holds = [tr("{ids} 보류: {why}", ids=", ".join(ids), why=why) for why, ids in held.items()]
        return [*holds, *map(said, self.reasons)]
