"""`classroom assign`."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursekit.language import language, later, speaking, tr, tr_count

from .common import IdColumn, NameColumn, Roster, interruptible, plain_errors, read_class
from .lang import Lang

if TYPE_CHECKING:
    from ..assignment import Assignment

Out = Annotated[Path, typer.Option(metavar="DIR", help=later("새로 만들 폴더. 덮어쓰지 않습니다."))]


class Format(StrEnum):
    classroom = "classroom"
    nbgrader = "nbgrader"


def assign(
    problems: Annotated[list[str], typer.Argument(metavar=later("문제"), hidden=True)],
    out: Out = Path("assignment"),
    roster: Roster = None,
    id_column: IdColumn = None,
    name_column: NameColumn = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help=later("과제의 제목. 기본값은 ‘과제’"))
    ] = None,
    exam: Annotated[
        bool,
        typer.Option(
            "--exam", help=later("check가 답의 형식만 확인하고, 정답인지는 알리지 않습니다.")
        ),
    ] = False,
    hints: Annotated[
        bool | None,
        typer.Option(help=later("hint()를 쓸 수 있게 합니다. 시험이 아니면 기본으로 켭니다.")),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help=later("같은 값을 주면 같은 숫자가 나옵니다."))
    ] = None,
    format: Annotated[Format, typer.Option(help=later("채점에 쓸 도구"))] = Format.classroom,
    lang: Lang = None,
) -> None:
    """문제를 골라 과제를 만듭니다. 명단을 주면 학생마다 숫자가 다릅니다.

    문제는 장 번호(02)나 문제 번호(04-1)로 적고, 여럿이면 띄어 씁니다.
    직접 푼 노트북(mine.ipynb)이나 문제 파일(mine.py)도 함께 적을 수 있습니다.
    """
    from ..assigning.handout import assign
    from ..assignment import chosen_problems, selected_language

    nbgrader = format is Format.nbgrader
    with (
        speaking(lang or selected_language(problems) or language()),
        plain_errors(),
        interruptible(),
    ):
        chosen = chosen_problems(problems)
        students = read_class(roster, id_column, name_column)
        made = assign(
            chosen,
            out,
            title=tr("과제") if title is None else title,
            roster=list(students),
            details=students,
            hints=not exam if hints is None else hints,
            exam=exam,
            seed=seed,
            nbgrader=nbgrader,
        )
        _tell(made, out, nbgrader)


def _tell(made: "Assignment", out: Path, nbgrader: bool) -> None:
    from ..assigning.proving import outline
    from ..assignment import FILE

    points = tr_count("{n}점", sum(problem.points for problem in made.problems))
    typer.echo(
        tr_count("{n}문제, {points}짜리 과제를 만들었습니다.", len(made.problems), points=points)
    )
    for line in outline(made):
        typer.echo(line)
    if nbgrader:
        typer.echo(tr("nbgrader에 넣을 것(정답 포함): {path}", path=out / "source"))
    else:
        typer.echo(tr("학생에게 줄 것: {path}", path=out / "handout"))
    typer.echo(tr("강사만 볼 것: {path}", path=out / "instructor"))
    typer.echo(
        tr('채점: classroom grade "{path}" 제출물.zip --out 결과', path=out / "instructor" / FILE)
    )
