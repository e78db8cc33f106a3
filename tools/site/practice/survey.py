"""Try the problems on this Python. The build compares Pyodide's verdicts with its own."""

import json

from classroom.problems import DEFAULT_SEED, Problem, find_set, judge, set_ids
from classroom.problems.kinds import Choice, Function, Hand

from .running import judged


def candidates() -> list[Problem]:
    """The problems of the kinds that have a form. A mock exam is sat in its notebook."""
    sets = (each for each in map(find_set, set_ids()) if not each.exam_minutes)
    return [p for each in sets for p in each.problems if isinstance(p, Choice | Hand | Function)]


def verdicts(problem: Problem) -> list[list[str | None]]:
    """On the reference and on each known mistake. None at all, if a library is missing."""
    try:
        (right, _), *wrong = problem.examples(DEFAULT_SEED)
        if isinstance(problem, Function):
            first, _ = judged(problem, problem.reference_source(DEFAULT_SEED), DEFAULT_SEED)
        else:
            first = judge(problem, right)
        results = [first, *(judge(problem, answer) for answer, _ in wrong)]
    except (ImportError, RuntimeError) as error:
        if isinstance(error.__cause__ or error, ImportError):
            return []
        raise
    return [[result.status, result.mistake] for result in results]


def report() -> str:
    return json.dumps({problem.id: verdicts(problem) for problem in candidates()})


def agreed(report: str | bytes) -> list[str]:
    """The ids of the problems on which another Python's report says what this one would."""
    theirs = json.loads(report)
    return [p.id for p in candidates() if theirs[p.id] and theirs[p.id] == verdicts(p)]
