"""The words in a tree picture's boxes and under it."""

from typing import Any

import numpy as np
import pandas as pd

from ..language import later, tr, tr_count
from ..tree.features import Feature
from ..tree.fitted import Fitted, last_step
from ..tree.phrases import amount, condition, exact, missing_word, percent, shown_threshold
from .tree_layout import Box, Line

NAMED_IN_A_BOX = 6  # categories spelt out in one box
LONGEST = 40  # characters of one name
IMPURITY = {"gini": later("지니"), "entropy": later("엔트로피"), "log_loss": later("엔트로피")}


class Labels:
    """The words down to depth `deepest`. `path` holds the nodes that `row` passes."""

    def __init__(self, fitted: Fitted, deepest: float, row: Any, node_ids: bool) -> None:
        self.fitted, self.tree, self.node_ids = fitted, fitted.tree, node_ids
        self.criterion = last_step(fitted.model).criterion
        self.shown = self.tree.depth <= deepest
        self.is_cut = self.tree.is_split & (self.tree.depth == deepest)
        self.spread = float(np.ptp(self.tree.value[self.shown]))
        self.classes = [_short(name) for name in fitted.classes or []]
        self.features = [
            Feature(_short(f.name), f.levels and tuple(map(_short, f.levels)))
            for f in fitted.features
        ]
        self.path: list[int] = []
        if row is not None:
            leaf, self.row = fitted.locate(row)
            self.path = [leaf]
            while self.path[0]:
                self.path.insert(0, int(self.tree.parent[self.path[0]]))

    def boxes(self, roomy: bool) -> list[Box]:
        """A box for each node that is shown, the root's first."""
        padding = (7.0, 5.0) if roomy else (4.0, 2.0)
        bar = (7.0 if roomy else 4.0) * bool(self.classes)
        boxes = {
            node: Box(node, int(self.tree.depth[node]), self._lines(node, roomy), padding, bar)
            for node in np.flatnonzero(self.shown).tolist()
        }
        for node, box in boxes.items():
            box.children = [boxes[child] for child in self.tree.children[node] if child in boxes]
        return list(boxes.values())

    def notes(self, roomy: bool) -> list[str]:
        """What one must know to read the picture rightly."""
        tree, notes = self.tree, []
        if not roomy and not self.classes:
            notes.append(
                tr("색칠한 상자에는 예측값과 학습용 행의 개수를 적었습니다. 진할수록 큰 값입니다.")
            )
        if self.path:
            asked = dict.fromkeys(tree.splits["feature"][self.path[:-1]].tolist())
            given = ", ".join(f"{self.features[i].name} = {_cell(self.row[i])}" for i in asked)
            result = tr("예측값 {prediction}", prediction=self._prediction(self.path[-1]))
            notes.append(
                tr("굵은 선을 따라간 행: {given} → {result}", given=given, result=result)
                if asked
                else result
            )
        if self.is_cut.any():
            notes.append(
                tr(
                    "깊이 {shown}까지만 그렸습니다. 점선 상자는 더 갈라집니다. "
                    "전체는 깊이 {depth}, 리프 노드 {leaves:,}개입니다.",
                    shown=tree.depth[self.shown].max(),
                    depth=tree.depth.max(),
                    leaves=(~tree.is_split).sum(),
                )
            )
        return notes + self.fitted.caveats()

    def _lines(self, node: int, roomy: bool) -> list[Line]:
        tree, (large, small) = self.tree, (11, 9) if roomy else (9, 8)
        tag, rows = f"#{node} · " * self.node_ids, tr_count("{n:,}개", int(tree.count[node]))
        prediction, share = self._prediction(node), percent(tree.value[node].max())
        center = tr("중앙값") if self.criterion == "absolute_error" else tr("평균")
        if tree.is_split[node] and not self.is_cut[node]:
            head = self._condition(node)
            detail = f"{rows} · " + (
                f"{prediction} {share}" if self.classes else f"{center} {prediction}"
            )
        elif self.classes:
            head, detail = prediction, tr("{rows} 중 {share}", rows=rows, share=share)
        elif self.is_cut[node]:
            head, detail = f"{center} {prediction}", rows
        else:
            head, detail = tr("예측값 {prediction}", prediction=prediction), rows
        if not roomy and (self.is_cut[node] or not tree.is_split[node]):
            return [Line(f"{prediction} ({tag}{detail})", 8.5)]
        lines = [Line(head, large), Line(tag + detail, small, True)]
        if roomy and self.criterion in IMPURITY:
            lines.append(
                Line(f"{tr(IMPURITY[self.criterion])} {abs(tree.impurity[node]):.3f}", small, True)
            )
        return lines

    def _prediction(self, node: int) -> str:
        value = self.tree.value[node]
        return self.classes[value.argmax()] if self.classes else amount(value[0], self.spread)

    def _condition(self, node: int) -> str:
        split = self.tree.splits[[node]][0]  # a copy
        feature = self.features[split["feature"]]
        if node in self.path:  # the words must agree with where the highlighted row went
            value, left = self.row[split["feature"]], self.tree.children[node, 0] in self.path
            if pd.isna(value):
                split["saw_missing"] = True
            elif feature.levels is None and (float(value) <= shown_threshold(split)) != left:
                value, split["above"] = float(value), -np.inf  # so that no digit is dropped
                if (value <= split["threshold"]) != left:  # scikit-learn compares in float32
                    below = np.nextafter(np.float32(value), np.float32(-np.inf))
                    split["threshold"] = value if left else float(str(below))
        return condition(split, feature, NAMED_IN_A_BOX)


def _cell(value: Any) -> str:
    if pd.isna(value):
        return missing_word()
    return exact(float(f"{value:.15g}")) if isinstance(value, float) else _short(value)


def _short(name: Any) -> str:
    text = " ".join(str(name).split())
    return text if len(text) <= LONGEST else f"{text[: LONGEST - 11]}…{text[-10:]}"
