"""분할과 트리의 예측을 그립니다. `frame`은 title, xlabel, ylabel, ax입니다."""

from __future__ import annotations

from itertools import cycle
from typing import Unpack

import numpy as np
from numpy.typing import ArrayLike

from coursekit.drawing.axes import Frame, dots, labelled, legend, note, segments, threshold_line
from coursekit.drawing.theme import ACTUAL, CLASSES, PREDICTED
from coursekit.inputs import column, numbers
from coursekit.language import tr, tr_in


def plot_split(x: ArrayLike, y: ArrayLike, threshold: float, **frame: Unpack[Frame]) -> None:
    """`x ≤ threshold`로 나눈 두 그룹의 평균과, 그 평균에서 남는 잔차를 그립니다."""
    at, actual = numbers(x, "x"), numbers(y, "y")
    left = at <= threshold
    if left.all() or not left.any():
        raise ValueError(
            tr(
                "기준값 {threshold:g}에서는 한쪽 그룹이 빕니다. x의 범위 안에서 고르세요.",
                threshold=threshold,
            )
        )
    ax = labelled(**frame)
    means = actual[left].mean(), actual[~left].mean()
    segments(ax, at, actual, np.where(left, *means), line=True, name=tr("잔차"))
    xs = [at.min(), threshold, np.nan, threshold, at.max()]
    ys = [means[0], means[0], np.nan, means[1], means[1]]
    ax.plot(xs, ys, color=PREDICTED, lw=2.5, zorder=4, label=tr("그룹 평균"))
    threshold_line(ax, threshold)
    legend(ax)


def plot_class_split(
    x: ArrayLike, labels: ArrayLike, threshold: float | None = None, **frame: Unpack[Frame]
) -> None:
    """클래스마다 한 줄씩 점을 늘어놓고, 기준값의 왼쪽과 오른쪽에 몇 개씩 있는지 적습니다."""
    at = numbers(x, "x")
    names, codes = np.unique(column(labels, "labels").astype(str), return_inverse=True)
    ax = labelled(**frame, size=(7.5, 1.4 + 0.75 * len(names)))
    crowded = len(np.unique(np.c_[at, codes], axis=0)) < len(at) or len(at) > 40
    height = codes + crowded * np.random.default_rng(0).uniform(-0.2, 0.2, len(at))
    counted = tr_in("beside a threshold", "{:,}개")
    for code, color, marker in zip(range(len(names)), cycle(CLASSES), cycle("osD^v")):
        own = codes == code
        look = {**dots(len(at) // 3), "marker": marker}
        ax.plot(at[own], height[own], color=color, **look)
        if threshold is not None:
            left = int((at[own] <= threshold).sum())
            note(ax, counted.format(left), (threshold, code - 0.36), (-5, 0))
            note(ax, counted.format(own.sum() - left), (threshold, code - 0.36), (5, 0))
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_ylim(len(names) - 0.3, -0.6)
    ax.margins(x=0.1)
    if threshold is not None:
        threshold_line(ax, threshold)


def plot_fit(
    x: ArrayLike,
    y: ArrayLike,
    grid: ArrayLike,
    prediction: ArrayLike,
    *,
    label: str | None = None,
    **frame: Unpack[Frame],
) -> None:
    """데이터를 점으로, 촘촘한 `grid`에서 구한 모델의 예측을 선으로 그립니다."""
    ax, at = labelled(**frame), numbers(x, "x")
    label = tr("실제값") if label is None else label
    ax.plot(at, numbers(y, "y"), color=ACTUAL, label=label, **dots(len(at)))
    line = numbers(grid, "grid"), numbers(prediction, "prediction")
    ax.plot(*line, color=PREDICTED, lw=2, zorder=4, label=tr("예측값"))
    legend(ax)
