"""JupyterLab's style sheet, with its words filled in, and its font."""

from pathlib import Path
from string import Template

from coursekit.language import tr, tr_in

from ..places import PACKAGE, in_edition
from .renewing import EARLIER

STYLE = ".jupyter/style"
FONT = PACKAGE.parent / "coursekit" / "drawing" / "font" / "Pretendard-Regular.otf"


def style_files() -> dict[str, bytes]:
    """The current language's, by their paths in a working folder."""
    sheet = Template(Path(__file__).with_name("lab.css").read_text(encoding="utf-8")).substitute(
        lesson=tr_in("tab", "강의"),
        problems=tr_in("tab", "문제"),
        solutions=tr_in("tab", "풀이"),
        earlier=tr(EARLIER),
        restarted=tr(
            "커널이 다시 시작되어 그림만 남았습니다. "
            "맨 위부터 이 셀까지 다시 실행하면 슬라이더가 나옵니다."
        ),
        folded=tr("접힌 셀"),
        unfold=tr("누르면 코드가 펼쳐집니다"),
    )
    folder = in_edition(STYLE)
    return {f"{folder}/custom.css": sheet.encode(), f"{folder}/{FONT.name}": FONT.read_bytes()}
