"""What figures share: axes, titles, legends, and the look of points, errors and thresholds."""

from typing import Any, TypedDict

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes

from ..inputs import Floats
from ..language import tr
from ..wording import number
from .theme import ACTUAL, ERROR, font_family, use_theme

FEW = 12  # up to this many points, each gets its value written beside it


class Frame(TypedDict, total=False):
    """The keywords that every `plot_…` takes and hands to `labelled`."""

    title: str
    xlabel: str
    ylabel: str
    ax: Axes | None


def ensure_theme() -> None:
    """Apply the theme unless its font is already in use."""
    if font_family()[0] not in mpl.rcParams["font.family"]:
        use_theme()


def labelled(
    ax: Axes | None = None, title: str = "", xlabel: str = "", ylabel: str = "", size: Any = None
) -> Axes:
    """`ax`, or a new figure's axes, with whichever of the labels are given."""
    ensure_theme()
    if ax is None:
        import matplotlib.pyplot as plt  # explorers bring their own axes

        ax = plt.subplots(figsize=size)[1]
    for text, write in (title, ax.set_title), (xlabel, ax.set_xlabel), (ylabel, ax.set_ylabel):
        if text:
            write(text, parse_math=False)
    return ax


def fit_height(ax: Axes, *values: Any) -> None:
    """Make room for all `values`, such as every position that a slider can reach."""
    reached = np.concatenate(values)
    margin = 0.16 * np.ptp(reached) or 1
    ax.set_ylim(reached.min() - margin, reached.max() + margin)


def legend(ax: Axes) -> None:
    """Clear the top of the plot for a one-line legend."""
    if ax.get_legend() is None:
        low, high = ax.get_ylim()
        ax.set_ylim(low, high + 0.14 * (high - low))
        ax.legend(loc="upper left", ncols=4, fontsize=10, borderaxespad=0.1, columnspacing=1.2)


def note(
    ax: Axes, text: str, at: tuple[Any, Any], shift: tuple[float, float], **style: Any
) -> None:
    """Write `text` at `shift` points from `at`."""
    ha = "center" if shift[0] == 0 else "left" if shift[0] > 0 else "right"
    va = "center" if shift[1] == 0 else "bottom" if shift[1] > 0 else "top"
    style = {"ha": ha, "va": va, "fontsize": 10.5, "parse_math": False, **style}
    ax.annotate(text, at, shift, textcoords="offset points", **style)


def dots(count: int) -> dict[str, Any]:
    """The more points, the smaller and fainter."""
    size, alpha = (6.5, 1) if count <= 40 else (4.5, 0.7) if count <= 300 else (3, 0.35)
    if count > 3000:
        size, alpha = 2, 0.2
    return {"marker": "o", "ls": "", "ms": size, "alpha": alpha, "mew": 0, "zorder": 3}


def dashes(count: int) -> dict[str, Any]:
    """Short dashes for predictions, which show even under an actual value's dot."""
    look = dots(count)
    return look | {"marker": "_", "ms": 2.4 * look["ms"], "mew": look["ms"] / 2.8, "zorder": 2}


def segments(
    ax: Axes, x: Floats, actual: Floats, predicted: Floats, *, line: bool, name: str
) -> None:
    """Actual values as dots and errors as upright segments, with their sizes if few."""
    look = dots(len(x))
    gaps = np.full(len(x), np.nan)  # one broken line draws far faster than many lines
    xs, ys = np.c_[x, x, gaps].ravel(), np.c_[actual, predicted, gaps].ravel()
    ax.plot(xs, ys, color=ERROR, lw=look["ms"] / 3.5, alpha=look["alpha"], label=name)
    ax.plot(x, actual, color=ACTUAL, label=tr("실제값"), **look)
    if len(x) <= FEW:
        for where, y, guess in zip(x, actual, predicted, strict=True):
            beyond = (where, y), (0, 5 if y >= guess else -6)  # where a line cannot cross it
            place = beyond if line else ((where, (y + guess) / 2), (12, 0))
            note(ax, number(round(y - guess, 10), "+"), *place, color=ERROR)
        ax.margins(0.14, 0.17 if line else 0.1)


def threshold_line(ax: Axes, threshold: float) -> None:
    ax.axvline(threshold, ymax=0.88, color=ACTUAL, lw=1.2, ls="--")
    style = {"xycoords": ax.get_xaxis_transform(), "fontsize": 9.5}
    style["bbox"] = {"facecolor": "white", "alpha": 0.8, "lw": 0, "pad": 1}
    note(ax, number(threshold), (threshold, 0), (4, 2), **style)
