"""Mark one submission with the numbers and the versions that its student was given."""

import threading
from weakref import WeakKeyDictionary

from coursekit.language import later

from ..assignment import Assignment, origin
from ..own.key import Key
from ..problems import Problem
from ..roster import Student, signed_as
from ..roster.header import ID_WORDS
from ..wording import reason
from .holds import OTHER_SHEET, hold_doubts
from .records import Grade
from .runner import Runner, Unfinished
from .solving import solve
from .submission import Submission

OTHERS_NUMBERS = later("{student}에게 준 문제지에 풀었습니다.")
ODD_NUMBERS = later("이 학생에게 준 것과 숫자가 다른 문제지에 풀었습니다.")

_keys: WeakKeyDictionary[Problem, Key] = WeakKeyDictionary()  # by a notebook's first question
_solving = threading.Lock()


def examine(grade: Grade, submission: Submission, assignment: Assignment, runner: Runner) -> None:
    """Fill in `grade`. It depends on nothing but the student, the file and the assignment."""
    seed, doubt = _seed(grade.student, assignment), ""
    if assignment.variants.seeds:
        seed, doubt = _signed_seed(grade, submission, assignment, seed)
    if submission.seed not in (None, seed):
        grade.other_numbers = True
        owners = [student for student, n in assignment.seeds.items() if n == submission.seed]
        grade.reasons.append(reason(OTHERS_NUMBERS, student=owners[0]) if owners else ODD_NUMBERS)
    asked = {p: submission.version(p.id) or assignment.version(p) for p in assignment.problems}
    versions = {problem.id: version for problem, version in asked.items()}
    own = _key(assignment), origin(assignment.problems, ".py")
    # An instructor's own problems exist in one language only.
    grade.language = assignment.language if any(own) else submission.language
    try:
        grade.marks, grade.notes = runner.mark(
            submission.cells, versions, seed, *own, in_language=grade.language
        )
        hold_doubts(grade, submission, asked, doubt)
    except Unfinished as error:
        grade.status = "unfinished"
        grade.reasons.append(error.args[0])
    if count := len(runner.stopped):  # it may be sound work that needs a longer --timeout
        grade.reasons.append(
            reason(later("너무 오래 걸리거나 실행이 끊겨 {count}곳에서 멈췄습니다."), count=count)
        )


def _signed_seed(
    grade: Grade, submission: Submission, assignment: Assignment, own: int
) -> tuple[int, str]:
    """A shared hand-out shows the numbers of whoever its name cell names, so those are marked."""
    variants, signature = assignment.variants, submission.signature
    seed = variants.seed_of(signature) if str(signature) else own
    details = assignment.details.get(grade.student, {}).items()
    is_other_id = any(signature.number == x != "" for title, x in details if ID_WORDS.search(title))
    if seed != own and grade.status != "not-on-roster" and not is_other_id:
        grade.reasons.append(
            reason(
                later("이름 셀({signature})이 명단과 달라 다른 숫자로 풀었습니다."),
                signature=signature,
            )
        )
    seen = {variants.distinct[n - 1] for n in submission.sheets if 0 < n <= len(variants.distinct)}
    grade.other_numbers = bool(seen - {seed})
    return seed, OTHER_SHEET * grade.other_numbers


def _key(assignment: Assignment) -> Key | None:
    """The own notebook's values with the libraries that are here. It is run once for a batch."""
    first = next((problem for problem in assignment.problems if problem.heading), None)
    with _solving:
        if first and first.origin and first not in _keys:
            _keys[first] = solve(first.origin, assignment.language, assignment.files)
    return _keys[first] if first else None


def _seed(student: Student, assignment: Assignment) -> int:
    seeds = assignment.seeds
    same = [student] if student in seeds else signed_as(student, list(seeds))
    return seeds[same[0]] if len(same) == 1 else assignment.seed
