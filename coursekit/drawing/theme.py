"""The fonts and colours of the whole course."""

import warnings
from functools import cache
from pathlib import Path

import matplotlib as mpl
from cycler import cycler
from matplotlib.font_manager import fontManager

from ..language import tr

# Okabe and Ito's palette, which colour-blind readers can tell apart.
ACTUAL = "#2B2B2B"
PREDICTED = "#0072B2"
ERROR = "#D55E00"
BASELINE = "#8A8A8A"
ALTERNATIVE = "#009E73"
CLASSES = ("#56B4E9", "#E69F00", "#CC79A7", "#009E73", "#F0E442", "#0072B2", "#D55E00")
FONT = Path(__file__).with_name("font") / "Pretendard-Regular.otf"
# Pretendard has no Hanja. These are the Korean fonts of Windows, macOS and Linux; of Noto's
# collection, matplotlib 3.10 sees only the first face, which is the Japanese one.
HANJA = (
    "Malgun Gothic",
    "Apple SD Gothic Neo",
    "Noto Sans CJK KR",
    "Noto Sans CJK JP",
    "NanumGothic",
)


@cache
def font_family() -> tuple[str, ...]:
    """Register the bundled font, and name the fonts in which a character is sought."""
    installed = fontManager.get_font_names()  # naming an absent font would log a warning
    korean = [name for name in HANJA if name in installed][:1]
    if FONT.exists():  # a one-file notebook that draws nothing leaves it behind
        fontManager.addfont(FONT)
        return "Pretendard", "DejaVu Sans", *korean
    if not korean:
        missing = tr("한글 글꼴이 이 노트북에 들어 있지 않습니다. 그림의 한글은 네모로 나옵니다.")
        warnings.warn(missing, stacklevel=2)
    return "DejaVu Sans", *korean


def use_theme() -> None:
    """이후에 그리는 모든 matplotlib 그림에 한글 글꼴과 강의의 색을 적용합니다."""
    mpl.rcParams.update(
        {
            "font.family": list(font_family()),
            "font.size": 11,
            "figure.figsize": (7.5, 3.8),
            "figure.dpi": 100,
            "figure.facecolor": "white",
            "figure.constrained_layout.use": True,
            "figure.titlesize": 13,
            "axes.prop_cycle": cycler(color=[PREDICTED, ERROR, ALTERNATIVE, *CLASSES[:3]]),
            "axes.titlesize": 12.5,
            "axes.titlelocation": "left",
            "axes.titlepad": 10,
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.edgecolor": "#666666",
            "axes.axisbelow": True,
            "axes.formatter.useoffset": False,
            "grid.color": "#E6E6E6",
            "legend.frameon": False,
            "xtick.labelsize": 10,
            "ytick.labelsize": 10,
        }
    )
