"""탐색기에 보일 숫자를 구합니다. 그림은 helpers.figures가 그립니다."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

import helpers  # the trees load only when an explorer needs them
from coursekit.inputs import Floats, require_nonzero, require_variation
from coursekit.language import tr
from coursekit.wording import stops

from .impurity import rss
from .metrics import mae, mape, mse, r2, rmse

Pair = tuple[Floats, Floats]
DEPTHS = [*range(1, 13), np.inf]


class Sweep:
    """슬라이더의 값마다 `case(값)`으로 (실제값, 예측값)을 만들어 미리 평가합니다."""

    def __init__(self, values: Floats, case: Callable[[float], Pair], **metrics: Any) -> None:
        self.values, self.case = values, case
        self.curves = {name: [f(*case(value)) for value in values] for name, f in metrics.items()}
        self.scores = dict(zip(values, zip(*self.curves.values(), strict=True), strict=True))


def line(x: Floats, actual: Floats, slope: float, shift: float) -> Floats:
    """데이터의 한가운데를 지나는 직선을 `shift`만큼 올렸을 때의 예측값."""
    return np.asarray(actual.mean() + shift + slope * (x - x.mean()))


def error_sums(errors: Floats) -> tuple[float, float, float]:
    """양수 오차의 합, 음수 오차의 합, 그리고 둘을 더한 값."""
    above, below = errors.clip(min=0).sum(), errors.clip(max=0).sum()
    return above, below, 0 if np.isclose(above, -below, atol=0) else above + below


def constants(actual: Floats, metric: Callable[..., float]) -> Sweep:
    """모든 행을 한 값으로 예측합니다. 중앙값과 평균은 꼭 넣습니다."""
    values = stops(actual.min(), actual.max() + (np.ptp(actual) == 0), 100)
    values = np.unique(np.r_[values, np.median(actual), actual.mean()].round(12))
    name = metric.__name__.upper()
    return Sweep(values, lambda value: (actual, np.full(len(actual), value)), **{name: metric})


def outliers(actual: Floats, predicted: Floats) -> Sweep:
    """마지막 행의 오차만 키웁니다."""
    start = actual[-1] - predicted[-1]
    reach = 6 * np.sqrt(len(actual)) * (rmse(actual, predicted) or 1)

    def pulled(miss: float) -> Pair:
        return np.append(actual[:-1], predicted[-1] + miss), predicted

    return Sweep(np.union1d(stops(min(0, start), reach, 50), start), pulled, RMSE=rmse, MAE=mae)


def toward_zero(actual: Floats, predicted: Floats) -> Sweep:
    """오차는 그대로 두고 첫 실제값을 0 쪽으로 옮깁니다."""
    require_nonzero(actual)

    def lowered(first: float) -> Pair:
        return np.r_[first, actual[1:]], np.r_[first + predicted[0] - actual[0], predicted[1:]]

    return Sweep(actual[0] * np.r_[0.005, 0.01, np.arange(1, 41) / 40], lowered, MAE=mae, MAPE=mape)


def scaled_errors(actual: Floats, predicted: Floats) -> Sweep:
    """모든 오차를 같은 배율로, R²가 0 아래로 내려갈 때까지 키웁니다."""
    require_variation(actual)
    if not (errors := actual - predicted).any():
        raise ValueError(tr("예측이 실제값과 똑같아서 키울 오차가 없습니다."))
    factors = stops(0, max(1, 1.35 * actual.std() / rmse(actual, predicted)), 50)
    sums = {"sse": lambda y, guess: len(y) * mse(y, guess), "sst": lambda y, _: rss(y)}
    return Sweep(factors, lambda factor: (actual, actual - factor * errors), **sums, r2=r2)


def thresholds(x: Floats, y: Any, criterion: str) -> Any:
    """기준값마다 한 행인 분할 후보의 표."""
    table = helpers.split_table(x, y, criterion).set_index(tr("기준값"))
    if table.empty:
        raise ValueError(tr("x의 값이 모두 같아서 나눌 곳이 없습니다."))
    return table


class Trees:
    """독립변수가 하나인 트리들의 RMSE. 설정이 많아서, 처음 물을 때 학습시켜 기억해 둡니다."""

    def __init__(self, train: Pair, valid: Pair) -> None:
        self.sets, self.grown = {tr("학습용"): train, tr("검증용"): valid}, cache(self._grow)
        at = np.r_[train[0], valid[0]]
        self.grid = np.linspace(at.min(), at.max(), 600)
        self.baseline = self._errors(lambda x: np.full(len(x), train[1].mean()))

    def by_depth(self, **limits: Any) -> list[tuple[Any, Floats, dict[str, float]]]:
        """DEPTHS의 깊이마다 (트리, grid에서의 예측, RMSE)를 반환합니다."""
        limits = {name: limit for name, limit in limits.items() if limit < np.inf}
        reach = self.grown(None, **limits)[0].get_depth()  # a limit past this changes nothing
        return [self.grown(depth if depth < reach else None, **limits) for depth in DEPTHS]

    def _grow(self, depth: Any, **limits: Any) -> tuple[Any, Floats, dict[str, float]]:
        x, y = self.sets[tr("학습용")]
        tree = helpers.TreeRegressor(max_depth=depth, **limits).fit(x[:, None], y)
        return tree, tree.predict(self.grid[:, None]), self._errors(tree.predict)

    def _errors(self, predict: Callable[[Floats], Floats]) -> dict[str, float]:
        return {name: rmse(y, predict(x[:, None])) for name, (x, y) in self.sets.items()}
