"""계산해 둔 값을 막대나 곡선으로 그립니다. `frame`은 title, xlabel, ylabel, ax입니다."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike

from coursekit.drawing.axes import Frame, labelled, note
from coursekit.drawing.theme import ALTERNATIVE, CLASSES, ERROR, PREDICTED
from coursekit.inputs import Floats, numbers
from coursekit.wording import number


def plot_bars(
    values: Mapping[Any, float],
    *,
    colors: str | Sequence[str] = PREDICTED,
    fmt: str = "",
    **frame: Unpack[Frame],
) -> None:
    """{"이름": 값}이나 Series를 가로 막대로 그리고 끝에 값을 적습니다. `fmt`의 예: ".1%"."""
    names, lengths = zip(*values.items(), strict=True)
    ax = labelled(**frame, size=(7.5, 1.3 + 0.42 * len(names)))
    ax.barh(range(len(names)), lengths, height=0.62, color=colors)
    for row, length in enumerate(lengths):
        text = format(length, fmt).replace("-", "−") if fmt else number(length)
        note(ax, text, (max(length, 0), row), (4, 0))
    ax.set_yticks(range(len(names)), map(str, names), parse_math=False)
    ax.tick_params(axis="y", length=0)
    ax.set_ylim(len(names) - 0.4, -0.6)
    low, high = min(0, *lengths), max(0, *lengths)
    ax.set_xlim(1.05 * low, high + (0.16 * (high - low) or 1))


def plot_curves(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    *,
    mark: float | None = None,
    colors: Sequence[str] = (ERROR, PREDICTED, ALTERNATIVE, *CLASSES),
    **frame: Unpack[Frame],
) -> None:
    """{"이름": y값들}을 곡선으로 그리고 끝에 이름을 적습니다. `mark`인 x에는 점을 찍습니다."""
    ax, at = labelled(**frame), numbers(x, "x")
    lines = {name: numbers(y, name) for name, y in curves.items()}
    order = at.argsort()
    ends = np.array([y[order[-1]] for y in lines.values()])
    heights = _apart(ends, 0.08 * float(np.ptp(list(lines.values()))))
    for (name, y), color, height in zip(lines.items(), cycle(colors), heights, strict=False):
        ax.plot(at[order], y[order], color=color, lw=2, marker="o" * (len(at) <= 25), ms=4)
        if len(lines) > 1:
            note(ax, name, (at.max(), height), (7, 0), color=color, annotation_clip=False)
        if mark is not None:
            ax.plot(mark, np.interp(mark, at[order], y[order]), "o", color=color, ms=10, mec="w")
    if mark is not None:
        ax.axvline(mark, color="#BBBBBB", lw=1, zorder=0)
    if len(at) <= 25 and np.all(at == at.round()):
        ax.locator_params(axis="x", integer=True)


def _apart(heights: Floats, gap: float) -> Floats:
    """Raise labels just enough that none is closer than `gap` to the one below."""
    order = heights.argsort()
    steps = gap * np.arange(len(heights))
    return np.asarray(np.maximum.accumulate(heights[order] - steps) + steps)[order.argsort()]
