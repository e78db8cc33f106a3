"""`classroom total`."""

from pathlib import Path
from typing import Annotated

import typer

from .common import interruptible, plain_errors, say

Out = Annotated[Path, typer.Option(metavar="FILE", help="만들 엑셀 파일(.xlsx)")]


def total(
    folders: Annotated[list[Path], typer.Argument(metavar="결과 폴더...", hidden=True)],
    out: Out = Path("total.xlsx"),
) -> None:
    """여러 과제의 점수를 학생마다 한 줄로 모읍니다.

    결과 폴더는 grade의 --out에 준 폴더입니다. 성적표에 입력한 점수도 들어갑니다.
    """
    from ..gradebook.totals import write_totals

    with plain_errors(), interruptible():
        students, unsettled, told = write_totals(folders, out)
    for line in [*told, f"학생 {students}명, 확인할 학생 {unsettled}명: {out}"]:
        say(line)
