"""오차와 지표를 움직여 보는 탐색기. 모두 학습자의 배열도 받습니다."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.drawing.axes import FEW, fit_height, labelled
from coursekit.drawing.explorer import Explorer, Slider
from coursekit.drawing.theme import ERROR
from coursekit.inputs import numbers, paired, points
from coursekit.language import tr, tr_in
from coursekit.wording import number, stops, with_unit

from .. import sweeps
from ..metrics import mae
from .charts import plot_bars, plot_curves
from .errors import plot_errors, plot_squares


def explore_line(x: ArrayLike, y: ArrayLike, *, xlabel: str = "x", ylabel: str = "y") -> Explorer:
    """데이터의 한가운데를 지나는 직선을 기울이고 옮기면서, 오차가 상쇄되는 모습을 봅니다."""
    at, actual = points(x, y)
    spread = float(np.ptp(actual)) or 1
    slopes = stops(-1.5 * spread / np.ptp(at), 1.5 * spread / np.ptp(at), 40)
    shifts = stops(-spread / 2, spread / 2, 40)
    ends = [sweeps.line(at, actual, *end) for end in product(slopes[[0, -1]], shifts[[0, -1]])]
    room = 0.1 * np.ptp(ends)  # for the labels of the outermost points
    low, high = min(np.min(ends), actual.min() - room), max(np.max(ends), actual.max() + room)
    reach = np.abs([sweeps.error_sums(actual - end) for end in ends]).max()

    def draw(left: Axes, right: Axes, slope: float, shift: float) -> str:
        predicted = sweeps.line(at, actual, slope, shift)
        above, below, total = sweeps.error_sums(actual - predicted)
        labelled(left, tr("직선이 남기는 오차"), xlabel, ylabel)
        left.set_ylim(low - room / 5, high)
        plot_errors(actual, predicted, x=at, line=True, ax=left)
        labelled(
            right,
            tr("부호가 반대인 오차는 서로 지웁니다"),
            tr("오차의 합: {ylabel}", ylabel=ylabel),
        )
        sums = {tr("양수 오차"): above, tr("음수 오차"): below, tr("모두 더하면"): total}
        plot_bars(sums, colors=ERROR, ax=right)
        right.set_xlim(-1.03 * reach, 1.5 * reach)
        return tr(
            "양수 오차의 합 {above} · 음수 오차의 합 {below} · 평균 오차 {mean}",
            above=number(above),
            below=number(below),
            mean=number(total / len(at)),
        )

    sliders = Slider(tr("기울기"), slopes, 0), Slider(tr("위아래로 옮기기"), shifts, 0)
    return Explorer(tr("직선과 오차"), draw, *sliders)


def explore_constant(
    y: ArrayLike, metric: Callable[..., float] = mae, *, ylabel: str = "y"
) -> Explorer:
    """모든 행을 한 값으로 예측하고, 그 값을 옮기면서 지표가 가장 작아지는 곳을 찾습니다."""
    actual = numbers(y, "y")
    sweep = sweeps.constants(actual, metric)
    [name] = sweep.curves

    def draw(left: Axes, right: Axes, constant: float) -> str:
        labelled(left, tr("한 값으로만 예측할 때의 오차"), tr("데이터 번호"), ylabel)
        fit_height(left, sweep.values)
        plot_errors(*sweep.case(constant), line=True, ax=left)
        labelled(
            right,
            tr("{name}의 바닥은 어디일까요?", name=name),
            tr("예측값: {ylabel}", ylabel=ylabel),
            name,
        )
        plot_curves(sweep.values, sweep.curves, mark=constant, ax=right)
        return tr(
            "예측값 {constant} · {name} {score}",
            constant=number(constant),
            name=name,
            score=number(sweep.scores[constant][0]),
        )

    start = actual.min() + 0.75 * np.ptp(actual)
    return Explorer(tr("상수 예측"), draw, Slider(tr_in("noun", "예측값"), sweep.values, start))


def explore_outlier(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """마지막 실제값을 예측에서 멀리 끌어내면서 MAE와 RMSE가 벌어지는 모습을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    sweep = sweeps.outliers(actual, predicted)

    def draw(left: Axes, right: Axes, miss: float) -> str:
        labelled(left, tr("마지막 점 하나만 움직입니다"), tr("데이터 번호"), ylabel)
        fit_height(left, *sweep.case(sweep.values[0]), *sweep.case(sweep.values[-1]))
        plot_errors(*sweep.case(miss), ax=left)
        labelled(
            right,
            tr("RMSE가 더 빨리 커집니다"),
            tr("마지막 점의 오차"),
            tr("지표: {ylabel}", ylabel=ylabel),
        )
        plot_curves(sweep.values, sweep.curves, mark=miss, ax=right)
        root, absolute = sweep.scores[miss]
        ratio = f" · RMSE ÷ MAE {root / absolute:.2f}" if absolute else ""
        return f"MAE {number(absolute)} · RMSE {number(root)}{ratio}"

    slider = Slider(tr("마지막 점의 오차"), sweep.values, actual[-1] - predicted[-1])
    return Explorer(tr("이상치 하나"), draw, slider)


def explore_mape(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """오차는 그대로 둔 채 첫 실제값을 0 쪽으로 옮기면서 MAPE가 치솟는 모습을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    sweep = sweeps.toward_zero(actual, predicted)
    percents = {"MAPE": 100 * np.array(sweep.curves["MAPE"])}

    def draw(left: Axes, right: Axes, first: float) -> str:
        labelled(left, tr("오차의 크기는 그대로입니다"), tr("데이터 번호"), ylabel)
        fit_height(left, actual, predicted, *sweep.case(0))
        plot_errors(*sweep.case(first), ax=left)
        labelled(
            right,
            tr("0에 다가가면 MAPE가 치솟습니다"),
            tr("첫 실제값: {ylabel}", ylabel=ylabel),
            with_unit("MAPE", "%"),
        )
        plot_curves(sweep.values, percents, mark=first, ax=right)
        absolute, relative = sweep.scores[first]
        return f"MAE {number(absolute)} · MAPE {relative:,.1%}"

    return Explorer(tr("0에 가까운 실제값"), draw, Slider(tr("첫 실제값"), sweep.values, actual[0]))


def explore_r2(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """모델의 오차를 키우면서, 모델의 정사각형이 평균의 정사각형보다 커지는 순간을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    sweep = sweeps.scaled_errors(actual, predicted)
    mean, worst = np.full(len(actual), actual.mean()), sweep.case(sweep.values[-1])[1]
    spacing = 1.03 * np.abs(actual - [mean, worst]).max()
    # Squares tie the height to the width, and a long row of them would leave no room for labels.
    width = spacing * (len(actual) if len(actual) <= FEW else 2)
    least = actual.mean() + width * np.array([-0.2, 0.2])

    def draw(left: Axes, right: Axes, factor: float) -> str:
        for ax, title in (left, tr("기준 모델의 제곱 오차")), (right, tr("우리 모델의 제곱 오차")):
            fit_height(labelled(ax, title, tr("데이터 번호"), ylabel), actual, worst, least)
        plot_squares(actual, mean, baseline=True, spacing=spacing, ax=left)
        plot_squares(*sweep.case(factor), spacing=spacing, ax=right)
        sse, sst, score = sweep.scores[factor]
        return f"R² = 1 − {number(sse)} ÷ {number(sst)} = {score:.3f}".replace("-", "−")

    return Explorer(tr("두 제곱합"), draw, Slider(tr("오차의 배율"), sweep.values, 1))
