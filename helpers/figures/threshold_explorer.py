"""분류의 임곗값을 움직여 보는 탐색기."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from coursekit.drawing.axes import dots, labelled, legend, note
from coursekit.drawing.explorer import Explorer, Slider
from coursekit.drawing.theme import ACTUAL, ALTERNATIVE, ERROR, PREDICTED
from coursekit.inputs import Flags, Floats, numbers, place
from coursekit.language import tr, tr_in

THRESHOLDS = np.arange(101) / 100


class Outcome(NamedTuple):
    """혼동 행렬의 네 칸과, 거기서 나오는 지표."""

    tn: int
    fp: int
    fn: int
    tp: int

    @property
    def precision(self) -> float:
        return self.tp / (self.tp + self.fp) if self.tp + self.fp else np.nan

    @property
    def recall(self) -> float:
        return self.tp / (self.tp + self.fn)

    @property
    def f1(self) -> float:
        return 2 * self.tp / (2 * self.tp + self.fp + self.fn)


def outcome(positive: Flags, flagged: Flags) -> Outcome:
    """실제로 양성인지와 양성으로 예측했는지의 조합마다 행을 셉니다."""
    return Outcome(*np.bincount(2 * positive + flagged, minlength=4).tolist())


def explore_threshold(y_true: ArrayLike, proba: ArrayLike) -> Explorer:
    """확률이 임곗값 이상이면 양성으로 예측하면서 정밀도와 재현율이 바뀌는 모습을 봅니다.

    `y_true`는 양성이 1(True), 음성이 0(False)이고, `proba`는 행마다 양성일 확률입니다.
    """
    positive, chance = _checked(y_true, proba)
    outcomes = {value: outcome(positive, chance >= value) for value in THRESHOLDS}
    curves = {
        tr("정밀도"): (PREDICTED, "-", [each.precision for each in outcomes.values()]),
        tr("재현율"): (ALTERNATIVE, "--", [each.recall for each in outcomes.values()]),
    }
    crowded = len(set(zip(positive, chance, strict=True))) < len(chance) or len(chance) > 40
    height = positive + crowded * np.random.default_rng(0).uniform(-0.2, 0.2, len(chance))

    def draw(left: Axes, right: Axes, threshold: float) -> str:
        now, wrong = outcomes[threshold], (chance >= threshold) != positive
        labelled(
            left, tr("선부터 오른쪽을 양성으로 예측합니다"), tr("양성일 확률"), tr("실제 클래스")
        )
        left.set(
            xlim=(-0.05, 1.05),
            ylim=(1.4, -0.6),
            yticks=[0, 1],
            yticklabels=[tr("음성"), tr("양성")],
        )
        for rows, color in (~wrong, ACTUAL), (wrong, ERROR):
            left.plot(chance[rows], height[rows], color=color, **dots(len(chance)))
        left.axvline(threshold, color=ACTUAL, lw=1.2)
        for (name, count), (row, side) in zip(now._asdict().items(), np.ndindex(2, 2), strict=True):
            look = {"color": ACTUAL if row == side else ERROR, "backgroundcolor": "white"}
            note(left, f"{name.upper()} {count:,}", (side, row - 0.38), (1 - 2 * side, 0), **look)

        labelled(right, tr("임곗값을 낮추면 더 많이 찾아냅니다"), tr("임곗값"), tr("비율"))
        right.set(xlim=(-0.05, 1.05), ylim=(-0.05, 1.05), yticks=np.arange(6) / 5)
        for (name, (color, style, curve)), value in zip(
            curves.items(), (now.precision, now.recall), strict=True
        ):
            right.step(THRESHOLDS, curve, color=color, ls=style, lw=2, label=name)
            right.plot(threshold, value, "o", color=color, ms=10, mec="w")
        legend(right)
        precision = tr("정의되지 않음") if np.isnan(now.precision) else f"{now.precision:.3f}"
        return tr(
            "정밀도 {precision} · 재현율 {recall:.3f} · F1 {f1:.3f}",
            precision=precision,
            recall=now.recall,
            f1=now.f1,
        )

    return Explorer(tr_in("title", "임곗값"), draw, Slider(tr("임곗값"), THRESHOLDS, 0.5))


def _checked(y_true: ArrayLike, proba: ArrayLike) -> tuple[Flags, Floats]:
    actual, chance = (
        numbers(y_true, tr("실제값(양성은 1, 음성은 0)")),
        numbers(proba, tr("확률(proba)")),
    )
    if len(actual) != len(chance):
        raise ValueError(
            tr(
                "길이가 다릅니다. 실제값은 {actual}개, 확률은 {chances}개입니다.",
                actual=len(actual),
                chances=len(chance),
            )
        )
    if set(actual) != {0, 1}:
        raise ValueError(tr("실제값(y_true)에는 양성인 1과 음성인 0만, 둘 다 들어 있어야 합니다."))
    if (outside := (chance < 0) | (chance > 1)).any():
        raise ValueError(
            tr("확률(proba): {place}이 0과 1 사이를 벗어납니다.", place=place(outside.argmax()))
        )
    return actual == 1, chance
