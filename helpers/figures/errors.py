"""실제값과 예측값 사이의 오차를 그립니다. `frame`은 title, xlabel, ylabel, ax입니다."""

from __future__ import annotations

from typing import Any, Unpack

import numpy as np
from matplotlib.collections import PolyCollection
from matplotlib.dates import DateFormatter
from numpy.typing import ArrayLike

from coursekit.drawing.axes import FEW, Frame, dashes, dots, labelled, legend, note, segments
from coursekit.drawing.theme import ACTUAL, BASELINE, ERROR, PREDICTED
from coursekit.inputs import column, numbers, paired
from coursekit.language import tr
from coursekit.wording import number, with_unit


def plot_errors(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    x: ArrayLike | None = None,
    line: bool = False,
    **frame: Unpack[Frame],
) -> None:
    """오차를 세로 선분으로 그립니다. `x`는 숫자나 이름이고, `line=True`이면 예측을 잇습니다."""
    actual, predicted = paired(y_true, y_pred)
    ax = labelled(**frame)
    at = np.arange(1.0, len(actual) + 1)
    if x is not None and column(x, "x").dtype.kind in "fiu":
        at = numbers(x, "x")
    elif len(at) <= 2 * FEW:
        ax.set_xticks(at, map(str, at.astype(int) if x is None else column(x, "x")))
    segments(ax, at, actual, predicted, line=line, name=tr("오차"))
    order = at.argsort()
    look = {"lw": 2} if line else dashes(len(at))
    ax.plot(at[order], predicted[order], color=PREDICTED, label=tr("예측값"), **look)
    legend(ax)


def plot_squares(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    baseline: bool = False,
    spacing: float | None = None,
    **frame: Unpack[Frame],
) -> None:
    """오차를 한 변으로 하는 정사각형을 그립니다. 넓이가 곧 제곱 오차입니다.

    점이 500개를 넘으면 점은 모두 찍되 정사각형은 일정한 간격으로 골라 그립니다.

    `baseline=True`이면 기준 모델의 색을 씁니다. 두 그림을 같은 축척으로 비교하려면 같은
    `spacing`(점 사이의 간격, y의 단위)을 주고 y축을 공유하세요.
    """
    actual, predicted = paired(y_true, y_pred)
    ax = labelled(**frame)
    side = np.abs(actual - predicted)
    spacing = spacing or max(1.25 * side.max(), np.ptp(actual) / 2) or 1
    few = len(side) <= FEW
    left = np.linspace(0, spacing * (len(side) - 1 if few else 1), len(side))
    xs = np.c_[left, left + side, left + side, left]
    ys = np.c_[actual, actual, predicted, predicted]
    fill, mark = (BASELINE, BASELINE) if baseline else (ERROR, PREDICTED)
    alpha = 0.3 if few else 0.05
    # Past a few hundred, more translucent squares only paint the same pixels again.
    corners: Any = np.dstack([xs, ys])[:: 1 + len(side) // 500]
    squares = PolyCollection(corners, facecolor=(fill, alpha), edgecolor=fill, lw=0.6 * few)
    ax.add_collection(squares)
    ax.plot(left, actual, color=ACTUAL, label=tr("실제값"), **dots(len(side)))
    look = dashes(len(side))
    ax.plot(left, predicted, color=mark, label=tr("평균") if baseline else tr("예측값"), **look)
    ax.set_xticks(left if few else [], [str(n + 1) for n in range(len(side) * few)])
    for x, length, top in zip(left, side, ys.max(axis=1), strict=True) if few else ():
        note(ax, number(length**2), (x + length / 2, top), (0, 5), color=ACTUAL)
    ax.set(aspect="equal", xlim=(-0.25 * spacing, left[-1] + spacing))
    ax.margins(y=0.12)
    legend(ax)


def plot_forecast(
    time: ArrayLike, y_true: ArrayLike, y_pred: ArrayLike, **frame: Unpack[Frame]
) -> None:
    """실제값과 예측값을 시간 순서로 그리고, 그 사이를 오차의 색으로 칠합니다."""
    actual, predicted = paired(y_true, y_pred)
    frame.setdefault("xlabel", tr("날짜(월/일)"))
    ax, when = labelled(**frame), column(time, "time")
    ax.fill_between(when, actual, predicted, color=ERROR, alpha=0.3, lw=0, label=tr("오차"))
    ax.plot(when, actual, color=ACTUAL, lw=1.4, label=tr("실제값"))
    ax.plot(when, predicted, color=PREDICTED, lw=1.4, ls="--", label=tr("예측값"))
    if when.dtype.kind == "M":
        days = np.ptp(when) / np.timedelta64(1, "D")
        ax.xaxis.set_major_formatter(DateFormatter("%m/%d" if days > 5 else "%m/%d\n%H:%M"))
    ax.margins(x=0.01)
    legend(ax)


def plot_actual_vs_predicted(
    y_true: ArrayLike, y_pred: ArrayLike, *, unit: str = "", **frame: Unpack[Frame]
) -> None:
    """가로축에 예측값, 세로축에 실제값을 놓습니다. 정확히 맞힌 점은 대각선 위에 놓입니다."""
    actual, predicted = paired(y_true, y_pred)
    usual: Frame = {
        "xlabel": with_unit(tr("예측값"), unit),
        "ylabel": with_unit(tr("실제값"), unit),
    }
    ax = labelled(**usual | frame, size=(5.6, 4.8))
    ends = [min(actual.min(), predicted.min()), max(actual.max(), predicted.max())]
    ax.plot(predicted, actual, color=ACTUAL, **dots(len(actual)))
    ax.plot(ends, ends, color=PREDICTED, lw=1.5, zorder=4, label=tr("실제값 = 예측값"))
    ax.legend(loc="upper left", fontsize=10)
    ax.set_aspect("equal")


def plot_residuals(
    y_true: ArrayLike,
    y_pred: ArrayLike,
    *,
    x: ArrayLike | None = None,
    unit: str = "",
    **frame: Unpack[Frame],
) -> None:
    """세로축에 오차(실제값 − 예측값)를 놓습니다. 가로축은 예측값이거나, 따로 준 `x`입니다."""
    actual, predicted = paired(y_true, y_pred)
    frame.setdefault("xlabel", with_unit(tr("예측값"), unit) if x is None else "")
    frame.setdefault("ylabel", with_unit(tr("오차 = 실제값 − 예측값"), unit))
    ax = labelled(**frame)
    at = predicted if x is None else column(x, "x")
    ax.plot(at, actual - predicted, color=ERROR, **dots(len(actual)))
    ax.axhline(0, color=PREDICTED, lw=1.5, zorder=4)
