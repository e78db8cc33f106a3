"""기준값과 트리의 하이퍼파라미터를 움직여 보는 탐색기. 모두 학습자의 배열도 받습니다."""

from __future__ import annotations

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.drawing.axes import dots, labelled, legend
from coursekit.drawing.explorer import Explorer, Slider
from coursekit.drawing.theme import ACTUAL, ALTERNATIVE, BASELINE, ERROR, PREDICTED
from coursekit.inputs import column, numbers, points
from coursekit.language import tr, tr_count
from coursekit.wording import number

from .. import sweeps
from ..sweeps import DEPTHS
from .charts import plot_curves
from .splits import plot_class_split, plot_fit, plot_split

MAX_STOPS = 200
Scores = dict[str, float]  # RMSE on the training and the validation rows


def explore_split(x: ArrayLike, y: ArrayLike, *, xlabel: str = "x", ylabel: str = "y") -> Explorer:
    """기준값을 옮기면서 두 그룹의 평균, 잔차, RSS 곡선이 함께 움직이는 모습을 봅니다."""
    at, actual = points(x, y)
    table = sweeps.thresholds(at, actual, "squared_error")
    after = table[tr("RSS 합")]

    def draw(left: Axes, right: Axes, threshold: float) -> str:
        labelled(left, tr("그룹마다 평균으로 예측합니다"), xlabel, ylabel)
        plot_split(at, actual, threshold, ax=left)
        labelled(
            right,
            tr("RSS 합이 가장 작은 곳은?"),
            tr("기준값: {xlabel}", xlabel=xlabel),
            tr("RSS 합"),
        )
        plot_curves(table.index, {"RSS": after}, ax=right)
        _mark_gain(right, after, table[tr("이득")], threshold)
        right.set_xlim(left.get_xlim())
        right.yaxis.set_major_formatter(lambda value, _: number(value))
        first, second, total, gain = map(number, table.loc[threshold].loc[tr("왼쪽 RSS") :])
        return tr(
            "왼쪽 RSS {first} + 오른쪽 RSS {second} = {total} · 이득 {gain}",
            first=first,
            second=second,
            total=total,
            gain=gain,
        )

    return Explorer(tr("회귀 분할"), draw, _thresholds(table))


def explore_class_split(x: ArrayLike, labels: ArrayLike, *, xlabel: str = "x") -> Explorer:
    """기준값을 옮기면서 양쪽의 클래스 구성, 가중 불순도, 이득이 함께 움직이는 모습을 봅니다."""
    at, classes = numbers(x, "x"), column(labels, "labels")
    criteria = {
        tr("지니"): "gini",
        tr("엔트로피"): "entropy",
    }  # the taller curve sets the height last
    tables = {name: sweeps.thresholds(at, classes, way) for name, way in criteria.items()}
    curves = {name: tables[name][tr("가중 불순도")] for name in reversed(tables)}

    def draw(left: Axes, right: Axes, threshold: float) -> str:
        labelled(left, tr("양쪽에 어느 클래스가 모였나요?"), xlabel)
        plot_class_split(at, classes, threshold, ax=left)
        labelled(
            right,
            tr("가중 불순도가 가장 작은 곳은?"),
            tr("기준값: {xlabel}", xlabel=xlabel),
            tr("가중 불순도"),
        )
        plot_curves(tables[tr("지니")].index, curves, colors=(ALTERNATIVE, ERROR), ax=right)
        right.set_xlim(left.get_xlim())
        parts = []
        for name, table in tables.items():
            _mark_gain(right, curves[name], table[tr("이득")], threshold)
            first, second, total, gain = table.loc[threshold].loc[tr("왼쪽 불순도") :]
            line = tr(
                "{name}: 왼쪽 {first:.3f}, 오른쪽 {second:.3f} → 가중 {total:.3f}, 이득 {gain:.3f}",
                name=name,
                first=first,
                second=second,
                total=total,
                gain=gain,
            )
            parts.append(line)
        return " · ".join(parts)

    return Explorer(tr("분류 분할"), draw, _thresholds(*tables.values()))


def explore_tree(
    x_train: ArrayLike,
    y_train: ArrayLike,
    x_valid: ArrayLike,
    y_valid: ArrayLike,
    *,
    xlabel: str = "x",
    ylabel: str = "y",
) -> Explorer:
    """독립변수가 하나인 트리의 하이퍼파라미터를 바꾸면서 학습용과 검증용 RMSE를 봅니다."""
    train, valid = points(x_train, y_train), points(x_valid, y_valid)
    trees, faint = sweeps.Trees(train, valid), dots(len(valid[0]))
    limits = [
        Slider("min_samples_split", [2, 5, 10, 20, 40, 80], 2),
        Slider("min_samples_leaf", [1, 2, 3, 5, 10, 20, 40], 1),
        Slider("max_leaf_nodes", [2, 3, 4, 6, 8, 12, 16, 32, 64, np.inf], np.inf),
    ]

    def draw(left: Axes, right: Axes, depth: float, *values: float) -> str:
        grown = trees.by_depth(**{s.label: n for s, n in zip(limits, values, strict=True)})
        tree, steps, scores = grown[now := DEPTHS.index(depth)]
        labelled(left, tr("트리는 검은 점만 보고 학습합니다"), xlabel, ylabel)
        left.plot(
            *valid, color=ERROR, label=tr("검증용"), **faint | {"alpha": 0.4 * faint["alpha"]}
        )
        plot_fit(*train, trees.grid, steps, label=tr("학습용"), ax=left)
        labelled(right, tr("검증용 오차가 가장 작은 곳은?"), "max_depth", f"RMSE: {ylabel}")
        _depth_curves(right, [errors for *_, errors in grown], now, trees.baseline)
        errors = " · ".join(f"{name} RMSE {number(score)}" for name, score in scores.items())
        return tr_count("리프 노드 {n:,}개 · {errors}", tree.get_n_leaves(), errors=errors)

    return Explorer(tr("트리의 복잡도"), draw, Slider("max_depth", DEPTHS, 2), *limits)


def _depth_curves(ax: Axes, scores: list[Scores], now: int, baseline: Scores) -> None:
    """Both errors at each of DEPTHS under the other sliders' limits, with the `now`-th marked."""
    ax.axvline(now, ymax=0.86, color="#BBBBBB", lw=1)
    for name, color in {tr("검증용"): ERROR, tr("학습용"): ACTUAL}.items():
        curve = [errors[name] for errors in scores]
        ax.plot(curve, ".-", color=color, lw=1.8, label=name)
        ax.plot(now, curve[now], "o", color=color, ms=10, mec="w")
    ax.axhline(
        baseline[tr("검증용")], color=BASELINE, lw=1.2, ls="--", label=tr("기준 모델(검증용)")
    )
    if ax.get_legend() is None:
        ax.set_xticks(range(0, len(DEPTHS), 2), [*map(str, DEPTHS[:-1:2]), tr("제한 없음")])
        top = max(max(errors.values()) for errors in (baseline, *scores)) or 1
        ax.set_ylim(-0.04 * top, 1.06 * top)
        legend(ax)


def _mark_gain(ax: Axes, after: pd.Series[float], gain: pd.Series[float], at: float) -> None:
    """Show the gain as the drop from the level before the split to the curve."""
    before = after.loc[at] + gain.loc[at]
    level = ax.plot(after.index[[0, -1]], [before, before], color=BASELINE, lw=1.2, ls="--")
    look: dict[str, Any] = {"lw": 3, "solid_capstyle": "butt", "zorder": 1.5}
    drop = ax.plot([at, at], [after.loc[at], before], color=PREDICTED, **look)
    ax.plot(at, after.loc[at], "o", color=PREDICTED, ms=9, mec="w")
    ax.set_ylim(0, 1.06 * before or 1)
    if ax.get_legend() is None:
        ax.legend(level + drop, [tr("나누기 전"), tr("이득")], loc="lower left", fontsize=10)


def _thresholds(*tables: pd.DataFrame) -> Slider:
    """Every candidate or, among very many, an even sample that keeps the best."""
    candidates = tables[0].index.to_numpy()
    sample = np.linspace(0, len(candidates) - 1, MAX_STOPS).round().astype(int)
    kept = np.union1d(sample, [table[tr("이득")].argmax() for table in tables])
    return Slider(tr("기준값"), candidates[kept], candidates[len(candidates) // 6])
