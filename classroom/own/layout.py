"""The cells that a question of the instructor's notebook puts into a hand-out or a key."""

from collections.abc import Iterator

from nbformat import NotebookNode, from_dict
from nbformat.v4 import new_code_cell, new_markdown_cell, new_raw_cell

from coursekit.language import tr

from ..problems import Problem
from ..problems.kinds.question import Question
from .reading import Piece, read_notebook

NEW = {"code": new_code_cell, "markdown": new_markdown_cell}


def own_cells(problem: Problem, solved: bool) -> Iterator[NotebookNode]:
    """With those between it and the question before; the last question brings the rest too.

    No output and no metadata is carried over. Cells can be run in any order, so even the first
    one's saved output may show an answer.
    """
    assert problem.origin
    parts = read_notebook(problem.origin)
    asked = [at for at, part in enumerate(parts) if part.problem]
    at = next(at for at, part in enumerate(parts) if part.problem and part.problem.id == problem.id)
    start = max((each + 1 for each in asked if each < at), default=0)
    for part in parts[start : None if at == asked[-1] else at + 1]:
        last = part.code[-1] if isinstance(part.problem, Question) else part.pieces[-1]
        for piece in part.pieces:
            if (source := piece.source if solved else piece.given).strip():
                yield _cell(piece, source)
            if part.problem and piece is last and not solved:
                yield from _ending(problem)


def _cell(piece: Piece, source: str) -> NotebookNode:
    cell: NotebookNode = NEW.get(piece.kind, new_raw_cell)(source, id=f"own-{piece.number}")
    if used := {k: v for k, v in piece.attachments.items() if f"attachment:{k}" in source}:
        cell.attachments = from_dict(used)
    return cell


def _ending(problem: Problem) -> Iterator[NotebookNode]:
    if problem.by_person:
        yield new_code_cell(problem.starter_source(0), id=f"{problem.id}-answer")
    rule = ""
    if isinstance(problem, Question) and problem.has_fractions:
        rule = "  # " + tr("소수점 아래 {places}자리까지 맞으면 됩니다.", places=problem.places)
    yield new_code_cell(f'check("{problem.id}"){rule}', id=f"{problem.id}-check")
