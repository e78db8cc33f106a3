"""`classroom assign`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .common import IdColumn, NameColumn, Roster, interruptible, plain_errors, read_class

Out = Annotated[Path, typer.Option(metavar="DIR", help="새로 만들 폴더. 덮어쓰지 않습니다.")]


class Format(StrEnum):
    classroom = "classroom"
    nbgrader = "nbgrader"


def assign(
    problems: Annotated[list[str], typer.Argument(metavar="문제", hidden=True)],
    out: Out = Path("assignment"),
    roster: Roster = None,
    id_column: IdColumn = None,
    name_column: NameColumn = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="과제의 제목")] = "과제",
    exam: Annotated[
        bool,
        typer.Option("--exam", help="check가 답의 형식만 확인하고, 정답인지는 알리지 않습니다."),
    ] = False,
    hints: Annotated[
        bool | None, typer.Option(help="hint()를 쓸 수 있게 합니다. 시험이 아니면 기본으로 켭니다.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="같은 값을 주면 같은 숫자가 나옵니다.")
    ] = None,
    format: Annotated[Format, typer.Option(help="채점에 쓸 도구")] = Format.classroom,
) -> None:
    """문제를 골라 과제를 만듭니다. 명단을 주면 학생마다 숫자가 다릅니다.

    문제는 장 번호(02)나 문제 번호(04-1)로 적고, 여럿이면 띄어 씁니다.
    직접 푼 노트북(mine.ipynb)이나 문제 파일(mine.py)도 함께 적을 수 있습니다.
    """
    from ..assigning.handout import assign
    from ..assigning.proving import outline
    from ..assignment import FILE, chosen_problems

    nbgrader = format is Format.nbgrader
    with plain_errors(), interruptible():
        chosen = chosen_problems(problems)
        students = read_class(roster, id_column, name_column)
        made = assign(
            chosen,
            out,
            title=title,
            roster=list(students),
            details=students,
            hints=not exam if hints is None else hints,
            exam=exam,
            seed=seed,
            nbgrader=nbgrader,
        )
    points = sum(problem.points for problem in chosen)
    typer.echo(f"{len(chosen)}문제, {points}점짜리 과제를 만들었습니다.")
    for line in outline(made):
        typer.echo(line)
    if nbgrader:
        typer.echo(f"nbgrader에 넣을 것(정답 포함): {out / 'source'}")
    else:
        typer.echo(f"학생에게 줄 것: {out / 'handout'}")
    typer.echo(f"강사만 볼 것: {out / 'instructor'}")
    typer.echo(f'채점: classroom grade "{out / "instructor" / FILE}" 제출물.zip --out 결과')
