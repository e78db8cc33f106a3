"""Lay problems out as a notebook: an exercise, its solution, or a hand-out."""

import json
import textwrap
from collections.abc import Iterator, Sequence

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from .problems import DEFAULT_SEED, Problem
from .problems.source import CLOSING, paragraphs

FORMAT = 2  # of the layout below; stored in the notebook's metadata
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # JupyterLab's and Colab's
NAME_CELL = '이름 = ""\n학번 = ""'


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
) -> NotebookNode:
    """A notebook without outputs, the same for the same arguments.

    `solved` puts references and explanations where the starters were. `hints` and `solutions`
    switch `hint()` and `solution()`. `title`, `intro` and `outro` are Markdown.

    The cells' ids are `title`, `begin`, `name` (not when solved), then for each problem
    `ID-statement`, `ID-given` (if any), `ID-answer`, `ID-check` and `ID-explanation` (when solved),
    then `closing`, `progress` and `outro` (if any). Nothing depends on those ids: the answer cell
    binds `problem.name`, and the check cell is `check("ID", name)` alone.
    """
    guide = "" if solved else _guide(hints, solutions)
    cells = [
        new_markdown_cell(paragraphs(f"# {title}", intro, guide), id="title"),
        new_code_cell(_begin(problems, seed, hints, solutions), id="begin"),
        *([] if solved else [new_code_cell(name_cell, id="name")]),
        *(cell for problem in problems for cell in _cells(problem, seed, solved)),
        new_markdown_cell(CLOSING, id="closing"),
        new_code_cell("progress()", id="progress"),
        *([new_markdown_cell(outro, id="outro")] if outro else []),
    ]
    metadata = {
        "classroom": {"format": FORMAT},
        "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
        "language_info": {"name": "python"},
    }
    notebook: NotebookNode = new_notebook(cells=cells, metadata=metadata)
    return notebook


def _guide(hints: bool, solutions: bool) -> str:
    lines = [
        "아래 셀부터 차례로 실행하세요. 과제로 낼 때는 `이름`과 `학번`을 적습니다.",
        "`...` 자리에 답을 쓰고 실행한 뒤 `check` 셀로 채점합니다. 답의 이름은 바꾸지 마세요.",
        "문제끼리는 이어지지 않으므로, 막힌 문제는 건너뛰어도 됩니다.",
        hints and '새 셀에서 `hint("문제 번호")`를 실행할 때마다 힌트가 하나씩 더 나옵니다.',
        solutions and '모범 답안과 해설은 `solution("문제 번호")`로 봅니다.',
    ]
    return "\n".join(f"- {line}" for line in lines if line)


def _begin(problems: Sequence[Problem], seed: int, hints: bool, solutions: bool) -> str:
    arguments = f"{json.dumps([problem.id for problem in problems])}, seed={seed}"
    if revised := {problem.id: problem.version for problem in problems if problem.version > 1}:
        arguments += f", versions={json.dumps(revised)}"
    arguments += ", hints=False" * (not hints) + ", solutions=False" * (not solutions)
    call = textwrap.fill(f"begin({arguments})", 96, subsequent_indent=" " * 7)
    return f"from classroom import begin, check, drill, hint, progress, solution\n\n{call}"


def _cells(problem: Problem, seed: int, solved: bool) -> Iterator[NotebookNode]:
    key = problem.id
    folded = problem.drillable and bool(problem.picture)  # its code holds the numbers to be read
    statement = paragraphs(
        f"## {key}. {problem.title}",
        f"**{problem.level} · {problem.points}점**",
        problem.statement_for(seed),
        "아래의 접힌 셀을 실행하면 그림이 나옵니다." * folded,
        f'새 숫자로 더 연습하기: 새 셀에서 `drill("{key}")`' * problem.drillable,
    )
    yield new_markdown_cell(statement, id=f"{key}-statement")
    if given := problem.given_source(seed):
        yield new_code_cell(given, id=f"{key}-given", metadata=FOLDED if folded else {})
    answer = problem.reference_source(seed) if solved else problem.starter_source(seed)
    yield new_code_cell(answer, id=f"{key}-answer")
    yield new_code_cell(f'check("{key}", {problem.name})', id=f"{key}-check")
    if solved:
        explanation = paragraphs("**해설**", problem.explanation_for(seed))
        yield new_markdown_cell(explanation, id=f"{key}-explanation")
