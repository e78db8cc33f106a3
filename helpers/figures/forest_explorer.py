"""평균하는 트리의 수를 움직여 보는 탐색기. 학습자의 배열도 받습니다."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

import helpers  # the trees load only when the explorer is made
from coursekit.drawing.axes import fit_height, labelled, legend
from coursekit.drawing.explorer import Explorer, Slider
from coursekit.drawing.theme import BASELINE, ERROR, PREDICTED
from coursekit.inputs import points
from coursekit.language import tr, tr_count, tr_in
from coursekit.wording import number

from ..metrics import rmse
from ..sweeps import Pair
from .splits import plot_fit

COUNTS = [1, 2, 3, 5, 10, 20, 50, 100]


class Forest:
    """부트스트랩 표본마다 학습시킨 트리들의 예측과, 앞에서부터 평균해 갈 때의 검증용 RMSE."""

    def __init__(self, train: Pair, valid: Pair) -> None:
        (x, y), (x_valid, y_valid) = train, valid
        samples = np.random.default_rng(0).integers(len(y), size=(COUNTS[-1], len(y)))
        trees = [helpers.TreeRegressor().fit(x[rows, None], y[rows]) for rows in samples]
        guesses = np.array([tree.predict(x_valid[:, None]) for tree in trees])
        whole = helpers.TreeRegressor().fit(x[:, None], y)

        self.grid = np.linspace(x.min(), x.max(), 400)
        self.steps = np.array([tree.predict(self.grid[:, None]) for tree in trees])
        self.means = {count: self.steps[:count].mean(axis=0) for count in COUNTS}
        self.scores = {count: rmse(y_valid, guesses[:count].mean(axis=0)) for count in COUNTS}
        self.single = rmse(y_valid, whole.predict(x_valid[:, None]))


def explore_forest(
    x_train: ArrayLike,
    y_train: ArrayLike,
    x_valid: ArrayLike,
    y_valid: ArrayLike,
    *,
    xlabel: str = "x",
    ylabel: str = "y",
) -> Explorer:
    """독립변수가 하나인 데이터에서 배깅하는 트리의 수를 늘리면서 예측과 검증용 RMSE를 봅니다."""
    train = points(x_train, y_train)
    forest = Forest(train, points(x_valid, y_valid))
    scores = list(forest.scores.values())

    def draw(left: Axes, right: Axes, count: int) -> str:
        labelled(left, tr("옅은 선들의 평균이 굵은 선입니다"), xlabel, ylabel)
        faint = min(0.3, 2 / count)
        left.plot(forest.grid, forest.steps[:count].T, color=PREDICTED, lw=0.7, alpha=faint)
        plot_fit(*train, forest.grid, forest.means[count], label=tr("학습용"), ax=left)
        labelled(right, tr("트리를 늘릴 때의 검증용 오차"), tr("트리의 수"), f"RMSE: {ylabel}")
        right.plot(scores, ".-", color=ERROR, lw=1.8, label=tr("배깅"))
        right.plot(COUNTS.index(count), forest.scores[count], "o", color=ERROR, ms=10, mec="w")
        right.axhline(
            forest.single, color=BASELINE, lw=1.2, ls="--", label=tr("다시 뽑지 않은 트리")
        )
        right.set_xticks(range(len(COUNTS)), map(str, COUNTS))
        fit_height(right, scores, [forest.single])
        legend(right)
        bagged, single = number(forest.scores[count]), number(forest.single)
        return tr_count(
            "트리 {n}개의 검증용 RMSE {bagged} · 다시 뽑지 않은 트리 {single}",
            count,
            bagged=bagged,
            single=single,
        )

    return Explorer(tr_in("title", "트리의 수"), draw, Slider(tr("트리의 수"), COUNTS, 3))
