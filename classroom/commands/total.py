"""`classroom total`."""

from pathlib import Path
from typing import Annotated

import typer

from coursekit.language import language, later, speaking, tr_count

from .common import interruptible, plain_errors, say
from .lang import Lang

Out = Annotated[Path, typer.Option(metavar="FILE", help=later("만들 엑셀 파일(.xlsx)"))]


def total(
    folders: Annotated[list[Path], typer.Argument(metavar=later("결과 폴더..."), hidden=True)],
    out: Out = Path("total.xlsx"),
    lang: Lang = None,
) -> None:
    """여러 과제의 점수를 학생마다 한 줄로 모읍니다.

    결과 폴더는 grade의 --out에 준 폴더입니다. 성적표에 입력한 점수도 들어갑니다.
    """
    from ..gradebook.book import reported_in
    from ..gradebook.totals import write_totals

    used = set(map(reported_in, folders)) - {""}
    spoken = lang or (used.pop() if len(used) == 1 else language())
    with speaking(spoken), plain_errors(), interruptible():
        count, unsettled, told = write_totals(folders, out)
        told.append(
            tr_count(
                "학생 {n}명, 확인할 학생 {unsettled}명: {path}",
                count,
                unsettled=unsettled,
                path=out,
            )
        )
    for line in told:
        say(line)
