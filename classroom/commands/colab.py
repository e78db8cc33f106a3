"""`classroom colab`."""

from pathlib import Path
from typing import Annotated

import typer

from coursekit.language import later, tr, tr_count

from .common import interruptible, plain_errors
from .lang import Lang

Out = Annotated[Path, typer.Option(metavar="DIR", help=later("새로 만들 폴더. 덮어쓰지 않습니다."))]


def colab(out: Out = Path("colab"), lang: Lang = None) -> None:
    """강의, 연습 문제, 풀이를 파일 하나로 실행되는 Colab판으로 만듭니다."""
    from ..editions import write_editions

    with plain_errors(), interruptible():
        count = write_editions(out)
    typer.echo(tr_count("노트북 {n}개를 만들었습니다: {folder}", count, folder=out))
    typer.echo(tr("Colab의 '파일 → 노트북 업로드'로 하나씩 엽니다. 설치할 것은 없습니다."))
