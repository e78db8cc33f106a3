"""모자랄 때와 남을 때의 비용을 움직여 보는 탐색기. 학습자의 배열도 받습니다."""

from __future__ import annotations

import math

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.drawing.axes import fit_height, labelled
from coursekit.drawing.explorer import Explorer, Slider
from coursekit.inputs import Floats, numbers
from coursekit.language import tr
from coursekit.wording import number, with_unit

from .charts import plot_curves
from .errors import plot_errors

COSTS = range(1, 10)


def mean_cost(actual: Floats, made: float, under: float, over: float) -> float:
    """늘 `made`만큼 준비할 때의 평균 비용. 하나 모자라면 `under`, 하나 남으면 `over`가 듭니다."""
    errors = actual - made
    return float(np.where(errors > 0, under * errors, over * -errors).mean())


def best_amount(actual: Floats, under: float, over: float) -> float:
    """평균 비용이 가장 작은 준비량. 그런 값이 여럿이면 가장 작은 것입니다."""
    return float(np.sort(actual)[math.ceil(len(actual) * under / (under + over)) - 1])


def cost_curve(actual: Floats, under: float, over: float) -> tuple[Floats, list[float]]:
    """데이터의 범위를 덮는 준비량들과 그때의 평균 비용. 가장 좋은 준비량은 꼭 넣습니다."""
    amounts = np.linspace(actual.min(), actual.max(), 141)
    amounts = np.union1d(amounts, best_amount(actual, under, over))
    return amounts, [mean_cost(actual, made, under, over) for made in amounts]


def explore_costs(y: ArrayLike, *, ylabel: str = "y", unit: str = "") -> Explorer:
    """두 비용을 바꾸면서 평균 비용이 가장 작은 준비량을 봅니다. `unit`은 비용의 단위입니다."""
    actual = numbers(y, "y")
    highest = max(cost_curve(actual, COSTS[-1], COSTS[-1])[1]) or 1

    def draw(left: Axes, right: Axes, under: float, over: float) -> str:
        best, (amounts, costs) = best_amount(actual, under, over), cost_curve(actual, under, over)
        labelled(left, tr("선 위는 모자란 날, 아래는 남은 날"), tr("데이터 번호"), ylabel)
        fit_height(left, actual)
        plot_errors(actual, np.full(len(actual), best), line=True, ax=left)
        labelled(
            right,
            tr("비용에 따라 바닥이 옮겨 갑니다"),
            tr("준비량"),
            with_unit(tr("평균 비용"), unit),
        )
        plot_curves(amounts, {tr("평균 비용"): costs}, mark=best, ax=right)
        right.set_ylim(0, 1.04 * highest)
        share = f"q = {under} ÷ ({under} + {over}) = {number(under / (under + over))}"
        amount, cost = number(best), number(min(costs))
        return tr(
            "{share} · 가장 좋은 준비량 {amount} · 평균 비용 {cost}",
            share=share,
            amount=amount,
            cost=cost,
        )

    sliders = Slider(tr("모자랄 때의 비용"), COSTS, 6), Slider(tr("남을 때의 비용"), COSTS, 2)
    return Explorer(tr("두 비용"), draw, *sliders)
