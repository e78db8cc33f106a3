"""Make sure that the instructor's own material can be marked, before it is handed out."""

from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import Path

from coursekit.language import language, later, tr, tr_count, tr_in

from ..assignment import Assignment, origin, selected_language
from ..grading.solving import solve
from ..own.key import Key
from ..own.reading import read_notebook
from ..own.sets import try_out
from ..problems import Problem
from ..problems.kinds.question import Question

NO_CALL = later("현재 시각이나 집합(set)의 순서처럼 실행할 때마다 달라지는 것을 쓰는지 확인하세요.")
OTHER_LANGUAGE = later(
    '{file}: 노트북이 고른 언어("{language}")가 --lang과 다릅니다. 둘 중 하나를 빼 주세요.'
)
MAX_CALLS = 3


def proven(problems: Sequence[Problem]) -> tuple[list[Problem], dict[str, Path]]:
    """The problems, a notebook's with their expected values; and the data files that it opens."""
    for problem in problems:
        if problem.origin and problem.origin.suffix == ".py":
            try_out(problem)
    if not (notebook := origin(problems, ".ipynb")):
        return list(problems), {}
    if (selected := selected_language([str(notebook)])) not in ("", language()):
        raise ValueError(tr(OTHER_LANGUAGE, file=notebook.name, language=selected))
    first = solve(notebook, language(), run=1)
    second = solve(notebook, language(), first.files, run=2)
    _require_same(first, second, notebook)
    return [second.problems.get(problem.id, problem) for problem in problems], first.files


def outline(assignment: Assignment) -> Iterator[str]:
    """How the notebook was understood, so that a forgotten mark is seen before it is handed out."""
    notebook = origin(assignment.problems, ".ipynb")
    for part in read_notebook(notebook) if notebook else ():
        if problem := part.problem:
            asked = (
                ", ".join(problem.names)
                if isinstance(problem, Question)
                else tr_in("kind of answer", "서술형")
            )
            given = [str(piece.number) for piece in part.code if not piece.names and piece.given]
            cut = [str(p.number) for p in part.pieces if p.kind != "code" and p.given != p.source]
            told = [
                f"  {problem.id} {tr_count('{n}점', problem.points)}: {asked}",
                tr_count(
                    "{cells}번째 셀의 코드는 그대로 줍니다", len(given), cells=", ".join(given)
                ),
                tr_count("{cells}번째 셀에서 모범 답안을 뺐습니다", len(cut), cells=", ".join(cut)),
            ]
            yield " | ".join(compress(told, [True, given, cut]))
    if assignment.files:
        yield tr("문제지에 담은 자료: {files}", files=", ".join(assignment.files))


def _require_same(first: Key, second: Key, notebook: Path) -> None:
    for key, question in second.problems.items():
        if isinstance(question, Question) and isinstance(other := first.problems[key], Question):
            name = next(iter(question.differing(other.expected)), second.unsteady.get(key))
            if name:
                causes = "\n".join(second.unseeded[key][:MAX_CALLS]) or tr(NO_CALL)
                raise ValueError(
                    tr(
                        "{file}: 「{heading}」의 `{name}` 값이 실행할 때마다 다릅니다. "
                        "시드를 정하고, 문제에도 그 값을 적어 주세요.\n{causes}",
                        file=notebook.name,
                        heading=question.heading,
                        name=name,
                        causes=causes,
                    )
                )
