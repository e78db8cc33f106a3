"""The plain data that passes between the grader's parts."""

from dataclasses import dataclass, field

from ..checking.result import Result
from ..roster import Student

# What a row's status means. The first three carry marks.
STATUSES = {
    "graded": "채점 완료",
    "duplicate": "중복 제출",
    "not-on-roster": "명단에 없음",
    "unfinished": "채점 중단",
    "unreadable": "읽을 수 없음",
    "other-assignment": "다른 과제",
    "missing": "미제출",
}


@dataclass(frozen=True)
class Job:
    """One run of one notebook. `stopped` has the steps that ended earlier runs, and why."""

    cells: list[tuple[str, str]]
    problem_ids: list[str]
    seed: int
    scratch: str
    timeout: float
    stopped: dict[str, str]


@dataclass(frozen=True)
class Mark:
    """The verdict on one problem, and the code or text that it was about."""

    result: Result
    answer: str = ""
    cell: int = 0


@dataclass
class Grade:
    """One row of the results. `reasons` are for the instructor, and `notes` for the student."""

    student: Student
    file: str
    status: str = "graded"
    reasons: list[str] = field(default_factory=list)
    marks: dict[str, Mark] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    other_numbers: bool = False  # the notebook was made with numbers that are not this student's
