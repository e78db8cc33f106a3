"""Find out, by trying, which problems this Python can judge. The build runs it on Pyodide."""

import json

from classroom.problems import DEFAULT_SEED, Problem, find_set, judge, set_ids
from classroom.problems.kinds import Choice, Function, Hand

from .running import judged


def candidates() -> list[Problem]:
    """The problems of the kinds that have a form. A mock exam is sat in its notebook."""
    sets = (each for each in map(find_set, set_ids()) if not each.exam_minutes)
    return [p for each in sets for p in each.problems if isinstance(p, Choice | Hand | Function)]


def works(problem: Problem) -> bool:
    """Whether the right answer is correct, and every known mistake gets its own name."""
    try:
        (right, _), *wrong = problem.examples(DEFAULT_SEED)
        if isinstance(problem, Function):
            result, _ = judged(problem, problem.reference_source(DEFAULT_SEED), DEFAULT_SEED)
        else:
            result = judge(problem, right)
        named = [judge(problem, answer).mistake for answer, _ in wrong]
    except (ImportError, RuntimeError) as error:
        if isinstance(error.__cause__ or error, ImportError):
            return False
        raise
    return result.status == "correct" and named == [m and m.name for _, m in wrong]


def report() -> str:
    return json.dumps([problem.id for problem in candidates() if works(problem)])
