"""모든 그림이 함께 쓰는 틀: 축, 제목, 범례, 숫자 표기."""

from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes

from .theme import font_family, use_theme

FEW = 12  # up to this many points, each gets its value written beside it


def ensure_theme() -> None:
    """한글 글꼴이 아직 없으면 테마를 적용합니다."""
    if font_family()[0] not in mpl.rcParams["font.family"]:
        use_theme()


def labelled(
    ax: Axes | None, title: str, xlabel: str, ylabel: str, size: tuple[float, float] | None = None
) -> Axes:
    """제목과 축 이름을 붙인 축을 반환합니다. `ax`가 없으면 새 그림을 엽니다."""
    ensure_theme()
    if ax is None:
        import matplotlib.pyplot as plt  # explorers bring their own axes

        ax = plt.subplots(figsize=size)[1]
    ax.set_title(title, parse_math=False)
    ax.set_xlabel(xlabel, parse_math=False)
    ax.set_ylabel(ylabel, parse_math=False)
    return ax


def legend(ax: Axes) -> None:
    """그림 위쪽을 비우고 범례를 한 줄로 놓습니다."""
    if ax.get_legend() is None:
        low, high = ax.get_ylim()
        ax.set_ylim(low, high + 0.14 * (high - low))
        ax.legend(loc="upper left", ncols=4, fontsize=10, borderaxespad=0.1, columnspacing=1.2)


def note(
    ax: Axes, text: str, at: tuple[Any, Any], shift: tuple[float, float], **style: Any
) -> None:
    """`at`에서 `shift`(포인트)만큼 떨어진 곳에 글자를 적습니다."""
    ha = "center" if shift[0] == 0 else "left" if shift[0] > 0 else "right"
    va = "center" if shift[1] == 0 else "bottom" if shift[1] > 0 else "top"
    style = {"ha": ha, "va": va, "fontsize": 10.5, "parse_math": False, **style}
    ax.annotate(text, at, shift, textcoords="offset points", **style)


def dots(count: int) -> dict[str, Any]:
    """점이 많을수록 작고 옅게 그립니다."""
    size, alpha = (6.5, 1) if count <= 40 else (4.5, 0.7) if count <= 300 else (3, 0.35)
    if count > 3000:
        size, alpha = 2, 0.2
    return {"marker": "o", "ls": "", "ms": size, "alpha": alpha, "mew": 0, "zorder": 3}


def dashes(count: int) -> dict[str, Any]:
    """예측값을 나타내는 짧은 가로줄. 실제값의 점과 겹쳐도 둘 다 보입니다."""
    look = dots(count)
    return look | {"marker": "_", "ms": 2.4 * look["ms"], "mew": look["ms"] / 2.8, "zorder": 2}
