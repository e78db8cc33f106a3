"""Lay problems out as a notebook: an exercise, its solution, or a hand-out."""

import json
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.language import later, tr, tr_count

from .desk.exam import SITTING
from .own.layout import own_cells
from .problems import DEFAULT_SEED, Problem
from .problems.source import (
    CLOSING,
    FOLDED,
    LIBRARIES,
    PICTURE,
    QUESTION,
    SET_UP,
    THEME,
    paragraphs,
)
from .selecting import SELECTOR, selection

FORMAT = 3  # of the layout below; stored in the notebook's metadata
NAME_CELL = later('이름 = ""\n학번 = ""')
HAND_IN_CELL = later("""\
# 다 풀었으면 아랫줄 맨 앞의 #과 빈칸을 지우고 실행하세요. 제출한 뒤에는 점수가 바뀌지 않습니다.
# hand_in()""")
METADATA = {
    "classroom": {"format": FORMAT},
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


@dataclass(frozen=True)
class Handout:
    """A notebook that carries its own checker. With `signed_by`, each student has their numbers."""

    bundle: NotebookNode
    exam: bool = False
    signed_by: str = ""


def build_notebook(
    problems: Sequence[Problem],
    *,
    title: str,
    intro: str = "",
    outro: str = "",
    seed: int = DEFAULT_SEED,
    solved: bool = False,
    hints: bool = True,
    solutions: bool = True,
    name_cell: str = NAME_CELL,
    handout: Handout | None = None,
    mock_exam: bool = False,
) -> NotebookNode:
    """A notebook without outputs, the same for the same arguments.

    `solved` puts references and explanations where the starters were. `hints` and `solutions`
    switch `hint()` and `solution()`. `title`, `intro` and `outro` are Markdown. A `mock_exam`
    shows no marks until it is handed in.

    The cells' ids are `title`, `begin`, `name` (not when solved), then for each problem
    `ID-statement`, `ID-given` (if any), `ID-answer`, `ID-check` and `ID-explanation` (when solved),
    then `closing`, `progress`, `hand-in` (in a mock exam) and `outro` (if any). Nothing depends on
    those ids: the answer cell binds `problem.name`, and the check cell is `check("ID", name)`.
    """
    guide = "" if solved else _guide(hints, solutions, handout, mock_exam)
    known = [problem for problem in problems if not problem.origin]  # to the installed checker
    options = ", hints=False" * (not hints) + ", solutions=False" * (not solutions)
    options += ", solved=True" * solved + SITTING.format(1) * mock_exam
    first = new_code_cell(begin_source(known, seed, options), id="begin")
    cells = [
        new_markdown_cell(paragraphs(f"# {title}", intro, guide), id="title"),
        handout.bundle if handout else first,
        *([] if solved else [new_code_cell(tr(name_cell), id="name")]),
        *(
            cell
            for problem in problems
            for cell in _cells(problem, seed, solved, handout, mock_exam)
        ),
        new_markdown_cell(tr(CLOSING), id="closing"),
        new_code_cell("progress()", id="progress"),
        *([new_code_cell(tr(HAND_IN_CELL), id="hand-in")] if mock_exam else []),
        *([new_markdown_cell(outro, id="outro")] if outro else []),
    ]
    notebook: NotebookNode = new_notebook(cells=cells, metadata=METADATA)
    return notebook


def _guide(hints: bool, solutions: bool, handout: Handout | None, mock_exam: bool) -> str:
    opening = tr("아래 셀부터 차례로 실행하세요. 과제로 낼 때는 `이름`과 `학번`을 적습니다.")
    if handout:
        opening = tr("아래의 접힌 셀부터 차례로 실행하세요. 설치하거나 올릴 파일은 없습니다.")
    checks = tr("답을 쓰고 실행한 뒤 `check` 셀로 채점해 봅니다.")
    if handout and handout.exam:
        checks = tr("답을 쓰고 실행한 뒤 `check` 셀로 형식만 확인합니다.")
    if mock_exam:
        checks = tr("답을 쓰고 실행한 뒤 `check` 셀로 답이 들어갔는지 확인합니다.")
        hints = solutions = False
    lines = [
        opening,
        handout
        and handout.signed_by
        and tr(
            "**`{name}`을 먼저 정확히 적으세요.** 내 문제의 숫자를 정합니다.",
            name=handout.signed_by,
        ),
        f"{checks} {tr('답의 이름은 바꾸지 마세요.')}",
        tr("답을 여러 번 썼다면 그 문제 아래에서 가장 아래쪽에 있는 것이 답입니다."),
        tr("막힌 문제는 건너뛰어도 됩니다."),
        handout and tr("다 풀면 위에서부터 한 번 더 실행하고, 저장한 `.ipynb` 파일을 냅니다."),
        mock_exam and tr("아래 셀을 실행한 때부터 시간을 잽니다. 쓴 시간은 `progress()`로 봅니다."),
        mock_exam and tr("맨 아래의 `hand_in()`으로 제출해야 점수, 힌트, 풀이를 볼 수 있습니다."),
        hints and tr('새 셀에서 `hint("문제 번호")`를 실행할 때마다 힌트가 하나씩 더 나옵니다.'),
        solutions and tr('모범 답안과 해설은 `solution("문제 번호")`로 봅니다.'),
    ]
    return "\n".join(f"- {line}" for line in lines if line)


def begin_source(
    problems: Sequence[Problem], seed: int | None, options: str = "", *, theme: bool = True
) -> str:
    """The first cell. A sealed hand-out has no `seed`, and shows some problems by `question`."""
    arguments = json.dumps([problem.id for problem in problems])
    arguments += "" if seed is None else f", seed={seed}"
    if revised := {problem.id: problem.version for problem in problems if problem.version > 1}:
        arguments += f", versions={json.dumps(revised)}"
    calls = ["begin", "check", "drill", "hint", "progress", "set_up", "solution"]
    calls += ["question"] if seed is None else ["dashboard"]
    calls += ["hand_in", "retake"] * (SITTING.format(1) in options)
    # An instructor's own notebook does its own importing, which may even be a question.
    gives = any(not problem.heading for problem in problems)
    theme_import, _, theme_call = (THEME * (gives and theme)).partition("\n\n")
    imports = [selection() and SELECTOR, f"from classroom import {', '.join(sorted(calls))}"]
    return paragraphs(
        "\n".join(LIBRARIES.values()) * gives,
        "\n".join(filter(None, [*imports, theme_import])),
        "\n".join(filter(None, [selection(), theme_call])),
        textwrap.fill(f"begin({arguments}{options})", 96, subsequent_indent=" " * 7),
    )


def _cells(
    problem: Problem, seed: int, solved: bool, handout: Handout | None, mock_exam: bool
) -> Iterator[NotebookNode]:
    if problem.heading:
        yield from own_cells(problem, solved)
        return
    key, text, given = problem.id, problem.statement_for(seed), problem.given_source(seed)
    is_known = handout or not problem.origin  # to the checker that this notebook has
    if (folded := problem.folded) and is_known:
        given = PICTURE.format(key)
    if handout and handout.signed_by and problem.varies:
        text = tr("아래 셀을 실행하면 내 문제가 나옵니다.")
        given, folded = QUESTION.format(key), False
    has_drill = problem.drillable and not (handout or mock_exam)
    statement = paragraphs(
        f"## {key}. {problem.title}",
        f"**{tr(problem.level)} · {tr_count('{n}점', problem.points)}**",
        text,
        tr("아래의 접힌 셀을 먼저 실행하세요.") * folded,
        tr('새 숫자로 더 연습하기: 새 셀에서 `drill("{id}")`', id=key) * has_drill,
    )
    yield new_markdown_cell(statement, id=f"{key}-statement")
    if given:
        yield new_code_cell(given, id=f"{key}-given", metadata=FOLDED if folded else {})
    answer = problem.reference_source(seed) if solved else problem.starter_source(seed)
    if is_known and problem.given_source(seed, picture=False) and not problem.by_person:
        answer = paragraphs(tr(SET_UP).format(key), answer)
    yield new_code_cell(answer, id=f"{key}-answer")
    if is_known:
        yield new_code_cell(f'check("{key}", {problem.name})', id=f"{key}-check")
    if solved and problem.explanation_for(seed):
        explanation = paragraphs(tr("**해설**"), problem.explanation_for(seed))
        yield new_markdown_cell(explanation, id=f"{key}-explanation")
