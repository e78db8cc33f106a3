"""오차와 지표를 움직여 보는 탐색기. 모두 학습자의 배열도 받습니다."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.drawing.explorer import Explorer, Slider, stops
from coursekit.drawing.theme import ERROR
from coursekit.inputs import Floats, numbers, paired, points, require_nonzero, require_variation
from coursekit.wording import number

from ..impurity import rss
from ..metrics import mae, mape, mse, r2, rmse
from .charts import plot_bars, plot_curves
from .errors import plot_errors, plot_squares


def explore_line(x: ArrayLike, y: ArrayLike, *, xlabel: str = "x", ylabel: str = "y") -> Explorer:
    """데이터의 한가운데를 지나는 직선을 기울이고 옮기면서, 오차가 상쇄되는 모습을 봅니다."""
    at, actual = points(x, y)
    spread = float(np.ptp(actual)) or 1
    slopes = stops(-1.5 * spread / np.ptp(at), 1.5 * spread / np.ptp(at), 40)

    def draw(left: Axes, right: Axes, slope: float, shift: float) -> str:
        predicted = actual.mean() + shift + slope * (at - at.mean())
        errors = actual - predicted
        above, below = errors.clip(min=0).sum(), errors.clip(max=0).sum()
        total = 0 if np.isclose(above, -below, atol=0) else above + below
        left.set_ylim(actual.min() - 0.3 * spread, actual.max() + 0.3 * spread)
        plot_errors(
            actual,
            predicted,
            x=at,
            line=True,
            xlabel=xlabel,
            ylabel=ylabel,
            title="직선이 남기는 오차",
            ax=left,
        )
        sums = {"양수 오차": above, "음수 오차": below, "모두 더하면": total}
        plot_bars(
            sums,
            colors=ERROR,
            title="부호가 반대인 오차는 서로 지웁니다",
            xlabel=f"오차의 합: {ylabel}",
            ax=right,
        )
        right.set_xlim(-0.65 * spread * len(at), 0.8 * spread * len(at))
        return (
            f"양수 오차의 합 {number(above)} · 음수 오차의 합 {number(below)} · "
            f"평균 오차 {number(total / len(at))}"
        )

    shifts = Slider("위아래로 옮기기", stops(-spread / 2, spread / 2, 40), 0)
    return Explorer("직선과 오차", draw, Slider("기울기", slopes, 0), shifts)


def explore_constant(
    y: ArrayLike, metric: Callable[..., float] = mae, *, ylabel: str = "y"
) -> Explorer:
    """모든 행을 한 값으로 예측하고, 그 값을 옮기면서 지표가 가장 작아지는 곳을 찾습니다."""
    actual = numbers(y, "y")
    name = metric.__name__.upper()
    constants = stops(actual.min(), actual.max() + (np.ptp(actual) == 0), 100)
    constants = np.union1d(constants.round(12), np.round([np.median(actual), actual.mean()], 12))
    curve = [metric(actual, np.full(len(actual), constant)) for constant in constants]

    def draw(left: Axes, right: Axes, constant: float) -> str:
        predicted = np.full(len(actual), constant)
        _fit_height(left, constants)
        plot_errors(
            actual,
            predicted,
            line=True,
            title="한 값으로만 예측할 때의 오차",
            xlabel="데이터 번호",
            ylabel=ylabel,
            ax=left,
        )
        plot_curves(
            constants,
            {name: curve},
            mark=constant,
            title=f"{name}의 바닥은 어디일까요?",
            xlabel=f"예측값: {ylabel}",
            ylabel=name,
            ax=right,
        )
        return f"예측값 {number(constant)} · {name} {number(metric(actual, predicted))}"

    start = actual.min() + 0.75 * np.ptp(actual)
    return Explorer("상수 예측", draw, Slider("예측값", constants, start))


def explore_outlier(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """마지막 실제값을 예측에서 멀리 끌어내면서 MAE와 RMSE가 벌어지는 모습을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    reach = 6 * np.sqrt(len(actual)) * (rmse(actual, predicted) or 1)
    start = actual[-1] - predicted[-1]
    misses = np.union1d(stops(min(0, start), reach, 50), start)

    def pulled(miss: float) -> Floats:
        return np.append(actual[:-1], predicted[-1] + miss)

    curves = {
        "RMSE": [rmse(pulled(miss), predicted) for miss in misses],
        "MAE": [mae(pulled(miss), predicted) for miss in misses],
    }

    def draw(left: Axes, right: Axes, miss: float) -> str:
        moved = pulled(miss)
        _fit_height(left, pulled(misses[0]), pulled(misses[-1]), predicted)
        plot_errors(
            moved,
            predicted,
            title="마지막 점 하나만 움직입니다",
            xlabel="데이터 번호",
            ylabel=ylabel,
            ax=left,
        )
        plot_curves(
            misses,
            curves,
            mark=miss,
            title="RMSE가 더 빨리 커집니다",
            xlabel="마지막 점의 오차",
            ylabel=f"지표: {ylabel}",
            ax=right,
        )
        scores = mae(moved, predicted), rmse(moved, predicted)
        ratio = f" · RMSE ÷ MAE {scores[1] / scores[0]:.2f}" if scores[0] else ""
        return f"MAE {number(scores[0])} · RMSE {number(scores[1])}{ratio}"

    return Explorer("이상치 하나", draw, Slider("마지막 점의 오차", misses, start))


def explore_mape(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """오차는 그대로 둔 채 첫 실제값을 0 쪽으로 옮기면서 MAPE가 치솟는 모습을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    require_nonzero(actual)
    firsts = actual[0] * np.r_[0.005, 0.01, np.arange(1, 41) / 40]

    def lowered(first: float) -> tuple[Floats, Floats]:
        guess = first + predicted[0] - actual[0]
        return np.r_[first, actual[1:]], np.r_[guess, predicted[1:]]

    curve = [100 * mape(*lowered(first)) for first in firsts]

    def draw(left: Axes, right: Axes, first: float) -> str:
        moved = lowered(first)
        _fit_height(left, actual, predicted, *lowered(0))
        plot_errors(
            *moved, title="오차의 크기는 그대로입니다", xlabel="데이터 번호", ylabel=ylabel, ax=left
        )
        plot_curves(
            firsts,
            {"MAPE": curve},
            mark=first,
            title="0에 다가가면 MAPE가 치솟습니다",
            xlabel=f"첫 실제값: {ylabel}",
            ylabel="MAPE(%)",
            ax=right,
        )
        return f"MAE {number(mae(*moved))} · MAPE {mape(*moved):,.1%}"

    return Explorer("0에 가까운 실제값", draw, Slider("첫 실제값", firsts, actual[0]))


def explore_r2(y_true: ArrayLike, y_pred: ArrayLike, *, ylabel: str = "y") -> Explorer:
    """모델의 오차를 키우면서, 모델의 정사각형이 평균의 정사각형보다 커지는 순간을 봅니다."""
    actual, predicted = paired(y_true, y_pred)
    require_variation(actual)
    errors, mean = actual - predicted, np.full(len(actual), actual.mean())
    if not errors.any():
        raise ValueError("예측이 실제값과 똑같아서 키울 오차가 없습니다.")
    factors = stops(0, max(1, 1.35 * rmse(actual, mean) / rmse(actual, predicted)), 50)
    spacing = 1.1 * max(np.abs(actual - mean).max(), 0.8 * factors[-1] * np.abs(errors).max())
    common: dict[str, Any] = {"spacing": spacing, "xlabel": "데이터 번호", "ylabel": ylabel}

    def draw(left: Axes, right: Axes, factor: float) -> str:
        guess = actual - factor * errors
        for ax in (left, right):
            _fit_height(ax, actual, actual - factors[-1] * errors)
        plot_squares(actual, mean, baseline=True, title="평균의 제곱 오차", ax=left, **common)
        plot_squares(actual, guess, title="모델의 제곱 오차", ax=right, **common)
        sse, score = len(actual) * mse(actual, guess), r2(actual, guess)
        return f"R² = 1 − {number(sse)} ÷ {number(rss(actual))} = {score:.3f}".replace("-", "−")

    return Explorer("두 제곱합", draw, Slider("오차의 배율", factors, 1))


def _fit_height(ax: Axes, *values: Floats) -> None:
    """Make room for every position that the slider can reach."""
    reached = np.concatenate(values)
    margin = 0.16 * np.ptp(reached) or 1
    ax.set_ylim(reached.min() - margin, reached.max() + margin)
