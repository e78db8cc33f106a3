"""A pencil problem with other numbers. They follow from the round, so no rerun changes them."""

import re

from coursekit.language import tr

from ..problems import Problem, find_set
from ..problems.source import fenced, paragraphs
from .advice import Misuse
from .record import Record

SEEDS_A_ROUND = 100


def last_round(problem: Problem, record: Record) -> int:
    """The round that was shown last."""
    _require_drillable(problem)
    if not (shown := record.last("round", problem.id)):
        raise Misuse(tr('먼저 `drill("{id}")`로 새 문제를 받으세요.', id=problem.id))
    return shown.number


def seed_of(problem: Problem, round: int, own_seed: int) -> int:
    """The round's first seed whose numbers are neither the problem's own nor the last round's."""
    _require_drillable(problem)
    if type(round) is not int or round < 1:
        raise Misuse(
            tr('회차는 `drill("{id}", round=2)`처럼 1 이상의 정수로 적습니다.', id=problem.id)
        )
    first = round * SEEDS_A_ROUND
    taken = [problem.numbers(own_seed), problem.numbers(first - SEEDS_A_ROUND)]
    seeds = range(first, first + SEEDS_A_ROUND)
    return next((seed for seed in seeds if problem.numbers(seed) not in taken), first)


def renamed(problem: Problem, text: str) -> str:
    """With a variable of the drill's own, so that doing as it says leaves the real answer alone."""
    return re.sub(rf"\b{problem.name}\b", f"{problem.name}_drill", text)


def statement(problem: Problem, round: int, seed: int) -> str:
    answer = f'{problem.starter_source(seed)}\ndrill("{problem.id}", {problem.name}, round={round})'
    text = paragraphs(
        tr("**{id} 새 숫자로 연습 ({round}회)**", id=problem.id, round=round),
        problem.statement_for(seed),
        tr("새 셀에 아래처럼 쓰고 실행하면 채점합니다."),
        fenced(answer),
        tr('다른 숫자로 한 번 더: `drill("{id}", round={round})`', id=problem.id, round=round + 1),
    )
    return renamed(problem, text)


def _require_drillable(problem: Problem) -> None:
    if not problem.drillable:
        others = ", ".join(p.id for p in find_set(problem.set_id).problems if p.drillable)
        offer = others and tr(" 연습할 수 있는 문제: {ids}", ids=others)
        raise Misuse(tr("{id}번은 새 숫자로 연습하는 문제가 아닙니다.", id=problem.id) + offer)
