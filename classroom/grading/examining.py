"""Mark one submission with the numbers and the versions that its student was given."""

import threading
from weakref import WeakKeyDictionary

from ..assignment import Assignment, origin
from ..own.key import Key
from ..problems import Problem
from ..roster import Student, signed_as
from ..variants import Variants
from .holds import OTHER_SHEET, hold_doubts
from .records import Grade
from .runner import Runner, Unfinished
from .solving import solve
from .submission import Submission

_keys: WeakKeyDictionary[Problem, Key] = WeakKeyDictionary()  # by a notebook's first question
_solving = threading.Lock()


def examine(grade: Grade, submission: Submission, assignment: Assignment, runner: Runner) -> None:
    """Fill in `grade`. It depends on nothing but the student, the file and the assignment."""
    seed, doubt = _seed(grade.student, assignment), ""
    if assignment.variants.seeds:
        seed, doubt = _signed_seed(grade, submission, assignment.variants, seed)
    if submission.seed not in (None, seed):
        grade.other_numbers = True
        owners = [student for student, n in assignment.seeds.items() if n == submission.seed]
        whose = f"{owners[0]}에게 준" if owners else "이 학생에게 준 것과 숫자가 다른"
        grade.reasons.append(f"{whose} 문제지에 풀었습니다.")
    asked = {p: submission.version(p.id) or assignment.version(p) for p in assignment.problems}
    versions = {problem.id: version for problem, version in asked.items()}
    own = _key(assignment), origin(assignment.problems, ".py")
    try:
        grade.marks, grade.notes = runner.mark(submission.cells, versions, seed, *own)
        hold_doubts(grade, submission, asked, doubt)
    except Unfinished as error:
        grade.status = "unfinished"
        grade.reasons.append(str(error))
    if count := len(runner.stopped):  # it may be sound work that needs a longer --timeout
        grade.reasons.append(f"너무 오래 걸리거나 실행이 끊겨 {count}곳에서 멈췄습니다.")


def _signed_seed(
    grade: Grade, submission: Submission, variants: Variants, own: int
) -> tuple[int, str]:
    """A shared hand-out shows the numbers of whoever its name cell names, so those are marked."""
    seed = variants.seed_of(submission.signature) if str(submission.signature) else own
    if seed != own and grade.status != "not-on-roster":
        grade.reasons.append(
            f"이름 셀({submission.signature})이 명단과 달라 다른 숫자로 풀었습니다."
        )
    seen = {variants.distinct[n - 1] for n in submission.sheets if 0 < n <= len(variants.distinct)}
    grade.other_numbers = bool(seen - {seed})
    return seed, OTHER_SHEET * grade.other_numbers


def _key(assignment: Assignment) -> Key | None:
    """The own notebook's values with the libraries that are here. It is run once for a batch."""
    first = next((problem for problem in assignment.problems if problem.heading), None)
    with _solving:
        if first and first.origin and first not in _keys:
            _keys[first] = solve(first.origin, assignment.files)
    return _keys[first] if first else None


def _seed(student: Student, assignment: Assignment) -> int:
    seeds = assignment.seeds
    same = [student] if student in seeds else signed_as(student, list(seeds))
    return seeds[same[0]] if len(same) == 1 else assignment.seed
