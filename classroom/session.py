"""What a learner calls, and the little that one notebook remembers between the calls."""

import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from secrets import randbits
from typing import TYPE_CHECKING, Any

from .checking.display import shell, show, show_result
from .checking.result import Result
from .overview import show_progress
from .places import SHEET
from .problems import DEFAULT_SEED, Problem, find_problem, find_set, judge
from .problems.source import fenced, paragraphs, run_cell
from .variants import SHEET_LABEL

if TYPE_CHECKING:
    from .sealed.sheet import SealedSheet

_NOT_GIVEN = object()


@dataclass
class _Sheet:
    problems: list[Problem] = field(default_factory=list)
    seed: int = DEFAULT_SEED
    hints: bool = True
    solutions: bool = True
    sealed: "SealedSheet | None" = field(default=None, compare=False)
    shown: dict[str, Problem] = field(default_factory=dict, compare=False)  # by `question`
    results: dict[Problem, Result] = field(default_factory=dict, compare=False)
    hints_seen: Counter[Problem] = field(default_factory=Counter, compare=False)
    drill_seeds: dict[Problem, int] = field(default_factory=dict, compare=False)


def _carried() -> _Sheet:
    """In a hand-out the sheet is the one that it carries, whatever its cells are made to say."""
    from .sealed.sheet import SealedSheet

    sealed = SealedSheet.read(SHEET.read_bytes())
    problems = [variants[0] for variants in sealed.problems.values()]
    return _Sheet(problems, hints=sealed.sealer.hints, solutions=False, sealed=sealed)


_sheet = _carried() if SHEET.is_file() else _Sheet()


class _Shown(Result):
    """A result already on the screen, which the cell that showed it does not show again."""

    label: str
    cell: int | None

    def _ipython_display_(self) -> None:
        if shell().execution_count != self.cell:
            show_result(self.label, self)


def _report(label: str, result: Result) -> Result:
    show_result(label, result)
    shown = _Shown(**vars(result))
    shown.label, shown.cell = label, getattr(shell(), "execution_count", None)
    return shown


def _asked(problem_id: str) -> Problem:
    """The problem as this notebook asks it."""
    if not _sheet.sealed:
        latest = find_problem(problem_id)
        return next((problem for problem in _sheet.problems if problem.id == latest.id), latest)
    for problem in _sheet.problems:
        if problem.id.lstrip("0") == str(problem_id).strip().lstrip("0").upper():
            return _sheet.shown.get(problem.id, problem)
    listed = ", ".join(_sheet.sealed.problems)
    raise ValueError(f"{problem_id!r} 문제는 이 과제에 없습니다. 있는 문제: {listed}")


def _names() -> dict[str, Any]:
    return vars(sys.modules["__main__"])


def _unseen(problem: Problem) -> str:
    """What to do first, if the student has not yet been shown their own numbers."""
    if not (sealed := _sheet.sealed):
        return ""
    if (number := sealed.number(problem.id, _names())) is None:
        return (
            f"맨 위의 `{sealed.signed_by}`을 적고 그 셀을 실행하세요. 그래야 내 문제가 정해집니다."
        )
    variants = sealed.problems[problem.id]
    if len(variants) == 1 or _sheet.shown.get(problem.id) is variants[number]:
        return ""
    why = f"`{sealed.signed_by}`이 바뀌어 문제도 달라졌습니다. " * (problem.id in _sheet.shown)
    return f'{why}`question("{problem.id}")` 셀을 실행해 내 문제부터 보세요.'


def begin(
    problem_ids: Iterable[str],
    *,
    seed: int = DEFAULT_SEED,
    versions: Mapping[str, int] | None = None,
    hints: bool = True,
    solutions: bool = True,
) -> None:
    """이 노트북의 문제와, 문제의 숫자를 정하는 `seed`를 알립니다. 다시 실행해도 기록은 남습니다.

    `versions`는 개정된 문제가 몇 번째 판인지를 나타냅니다. 적히지 않은 문제는 첫 판입니다.
    """
    global _sheet
    if _sheet.sealed:
        return
    asked = [p.as_of((versions or {}).get(p.id, 1)) for p in map(find_problem, problem_ids)]
    sheet = _Sheet(asked, seed, hints, solutions)
    if sheet != _sheet:
        _sheet = sheet


def question(problem_id: str) -> None:
    """과제에서 학생마다 다른 문제를 보여 주고, 그 문제의 준비 코드를 실행합니다."""
    problem, label = _asked(problem_id), ""
    if sealed := _sheet.sealed:
        if (number := sealed.number(problem.id, _names())) is None:
            show(_unseen(problem))
            return
        problem = _sheet.shown[problem.id] = sealed.problems[problem.id][number]
        label = SHEET_LABEL.format(number + 1)
    given = problem.given_source(_sheet.seed)
    ran = given and not problem.folded and f"아래 준비 코드는 방금 실행했습니다.\n\n{fenced(given)}"
    show(paragraphs(label, problem.statement_for(_sheet.seed), ran or ""))
    _set_up(given, _names())


def _set_up(source: str, names: dict[str, Any]) -> None:
    if (picture := run_cell(source, names)) is not None and shell():
        from IPython.display import display

        display(picture)


def check(problem_id: str, answer: object = _NOT_GIVEN) -> Result:
    """답을 채점해 보여 줍니다. 예: `check("02-1", my_mae)`

    `check("Q3")`처럼 답을 넘기지 않으면, 문제가 정한 이름에 담긴 값을 채점합니다.
    반환값의 `status`는 "correct", "wrong", "blank", "error" 중 하나이고 서술형은 "review"입니다.
    `mistake`는 알아본 실수의 이름, `message`는 화면에 나온 설명입니다.
    """
    problem = _asked(problem_id)
    if answer is _NOT_GIVEN or problem.heading:
        answer = problem.answer_in(_names())
    unseen = _unseen(problem)
    result = problem.blank(unseen) if unseen else judge(problem, answer, seed=_sheet.seed)
    _sheet.results[problem] = result
    return _report(problem.id, result)


def hint(problem_id: str) -> None:
    """힌트를 보여 줍니다. 실행할 때마다 한 단계씩 더 나옵니다."""
    problem = _asked(problem_id)
    if not _sheet.hints:
        show("이 과제에서는 힌트를 제공하지 않습니다.")
        return
    if not problem.hints_for(_sheet.seed):
        show("이 문제에는 힌트가 없습니다.")
        return
    if unseen := _unseen(problem):
        show(unseen)
        return
    _sheet.hints_seen[problem] += 1
    steps = problem.hints_for(_sheet.seed)
    lines = [f"**힌트 {n}/{len(steps)}** {step}" for n, step in enumerate(steps, 1)]
    if _sheet.hints_seen[problem] < len(steps):
        last = "한 번 더 실행하면 다음 힌트가 나옵니다."
    else:
        last = problem.see and f"다시 읽을 곳: {problem.see}"
    show("\n\n".join([*lines[: _sheet.hints_seen[problem]], last]))


def solution(problem_id: str, *, drill: bool = False) -> None:
    """모범 답안과 해설을 보여 줍니다. `drill=True`이면 방금 받은 새 숫자로 풉니다."""
    problem = _asked(problem_id)
    if not _sheet.solutions:
        show("이 과제에서는 풀이를 제공하지 않습니다.")
        return
    seed = _drill_seed(problem) if drill else _sheet.seed
    source = fenced(problem.reference_source(seed))
    show(f"**{problem.id} 풀이**\n\n{source}\n\n{problem.explanation_for(seed)}")


def drill(problem_id: str, answer: object = _NOT_GIVEN) -> Result | None:
    """손으로 푸는 문제를 새 숫자로 연습합니다. 원래 문제의 답과 점수는 바뀌지 않습니다.

    `drill("02-2")`로 문제를 받고, 다른 셀에서 `drill("02-2", 답)`으로 채점합니다.
    """
    problem = _asked(problem_id)
    if _sheet.sealed:
        show("과제에서는 새 숫자로 연습할 수 없습니다. 연습 문제 노트북에서 해 보세요.")
        return None
    if not problem.drillable:
        raise ValueError(f"{problem.id}번은 새 숫자로 연습하는 문제가 아닙니다.")
    if answer is not _NOT_GIVEN:
        return _report(f"{problem.id} 연습", judge(problem, answer, seed=_drill_seed(problem)))
    seed = _sheet.drill_seeds[problem] = randbits(32)
    how = f'이번 답은 변수에 담지 말고, 새 셀에서 `drill("{problem.id}", 답)`으로 채점하세요.'
    show(f"**{problem.id} 새 숫자로 연습**\n\n{problem.statement_for(seed)}\n\n{how}")
    _set_up(problem.given_source(seed), {})
    return None


def _drill_seed(problem: Problem) -> int:
    if problem not in _sheet.drill_seeds:
        raise ValueError(f'먼저 새 문제를 받으세요: drill("{problem.id}")')
    return _sheet.drill_seeds[problem]


def progress() -> None:
    """이 노트북의 문제마다 마지막으로 채점한 결과를 표로 보여 줍니다."""
    tried = (p for done in _sheet.results for p in find_set(done.set_id).problems)
    if problems := [_sheet.shown.get(p.id, p) for p in _sheet.problems or tried]:
        results = {p: _sheet.results.get(p, Result("blank", "")) for p in problems}
        show_progress(results, exam=bool(_sheet.sealed and _sheet.sealed.sealer.exam))
    else:
        show("아직 채점한 문제가 없습니다. 노트북의 첫 셀부터 실행해 보세요.")
