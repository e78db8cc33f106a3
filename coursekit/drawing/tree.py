"""The picture of a tree."""

from collections.abc import Sequence
from io import BytesIO
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from matplotlib.patches import FancyBboxPatch, Rectangle

from ..language import tr
from ..tree.fitted import read_fitted
from ..tree.parameters import read_cap
from .theme import ACTUAL, BASELINE, CLASSES, ERROR, PREDICTED
from .tree_labels import Labels
from .tree_layout import (
    LEADING,
    MARGIN,
    PAGE,
    Box,
    Line,
    downward,
    font,
    rightward,
    text_width,
    wrap,
)

DOWNWARD_DEPTH = 3
MAX_DEPTH, MAX_LEAVES = 12, 256
DETAIL = "#555555"


class TreeFigure(Figure):
    """A figure that a notebook can show although pyplot does not know it."""

    def _repr_png_(self) -> bytes:
        self.savefig(png := BytesIO(), format="png", dpi="figure")
        return png.getvalue()

    def __repr__(self) -> str:
        return tr("<트리 그림>")


def draw_tree(
    model: Any,
    *,
    title: str | None = None,
    feature_names: Sequence[str] | None = None,
    max_depth: int | None = 5,
    row: Any = None,
    node_ids: bool = False,
) -> Figure:
    """학습한 트리를 그립니다. 셀의 마지막 줄에 쓰면 보이고, savefig로 저장할 수 있습니다.

    깊이 3까지는 위에서 아래로('예'가 왼쪽), 그보다 크면 왼쪽에서 오른쪽으로('예'가 위) 그립니다.

    - model: TreeRegressor, TreeClassifier, scikit-learn의 트리, 또는 그것을 담은
      Pipeline이나 GridSearchCV
    - feature_names: 독립변수의 이름. 주지 않으면 학습할 때의 열 이름을 씁니다.
    - max_depth: 이 깊이까지만 그리고, 생략한 부분이 있으면 그림에 적습니다.
    - row: X.iloc[0] 같은 행 하나. 그 행이 지나는 길을 굵게 그립니다.
    - node_ids: 노드 번호를 함께 적습니다.
    """
    fitted = read_fitted(model, feature_names)
    labels = Labels(fitted, read_cap("max_depth", max_depth, 0), row, node_ids)
    depth = fitted.tree.depth[labels.shown].max()
    if depth > MAX_DEPTH or labels.shown.sum() >= 2 * MAX_LEAVES:
        raise ValueError(
            tr(
                "한 그림에는 깊이 {depth}, 리프 노드 {leaves}개까지 그립니다. "
                "max_depth를 줄이세요.",
                depth=MAX_DEPTH,
                leaves=MAX_LEAVES,
            )
        )
    down = bool(depth <= DOWNWARD_DEPTH)
    if down:
        width, height = downward(boxes := labels.boxes(roomy=True))
        down = width <= PAGE
    if not down:
        width, height = rightward(boxes := labels.boxes(roomy=False))

    notes = [Line(note, 9.5, True) for note in labels.notes(roomy=down)]
    heading = [Line(str(text), 12.5) for text in str(title).splitlines()] if title else []
    wanted = max((text_width(line.text, line.size) for line in heading + notes), default=0)
    page = max(width, min(wanted, PAGE), 240)
    heading, notes = ([p for line in part for p in wrap(line, page)] for part in (heading, notes))
    key = _key(labels.classes, page)
    top = _height(heading) + 10 * bool(heading)
    notes_top = top + height + (key[-1][1] + 22 if key else 0) + 8 * bool(notes)
    for box in boxes:
        box.x, box.y = box.x + (page - width) / 2, box.y + top

    figure, axes = _canvas(page, notes_top + _height(notes))
    _write(axes, heading, 0, 0, "left")
    _draw_edges(axes, boxes, labels.path, down)
    _draw_boxes(axes, boxes, labels)
    for index, (x, y) in enumerate(key):
        y += top + height + 10
        axes.add_artist(Rectangle((x, y + 1.5), 9, 9, facecolor=_class_color(index), linewidth=0))
        _write(axes, [Line(labels.classes[index], 9, True)], x + 12, y, "left")
    _write(axes, notes, 0, notes_top, "left")
    return figure


def _canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """Axes in which one unit is one point."""
    size = (width + 2 * MARGIN) / 72, (height + 2 * MARGIN) / 72
    figure = TreeFigure(size, dpi=100, facecolor="white")
    figure.set_layout_engine("none")
    FigureCanvasAgg(figure)
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set(xlim=(-MARGIN, width + MARGIN), ylim=(height + MARGIN, -MARGIN))
    axes.set_axis_off()
    return figure, axes


def _draw_edges(axes: Axes, boxes: list[Box], path: list[int], down: bool) -> None:
    plain: list[Any] = []
    bold: list[Any] = []
    for box in boxes:
        for child, word in zip(box.children, (tr("예"), tr("아니요")), strict=False):
            if down:
                end = child.y - child.height / 2
                start, bend = box.y + box.height / 2, end - 14
                points = [(box.x, start), (box.x, bend), (child.x, bend), (child.x, end)]
                label = Line(word, 9.5, True), child.x, bend - 14.5
            else:
                start, end = box.x + box.width / 2, child.x - child.width / 2
                points = [(start, box.y), (start + 5, box.y), (start + 5, child.y), (end, child.y)]
                label = Line(word, 8, True), (start + 5 + end) / 2, child.y - 11.5
            taken = child.node in path
            (bold if taken else plain).append(points)
            _write(axes, [label[0]], *label[1:], color=ERROR if taken else None)
    for lines, color, width in (plain, BASELINE, 0.9), (bold, ERROR, 2.2):
        edges = LineCollection(lines, colors=color, linewidths=width, linestyles="solid", zorder=0)
        axes.add_collection(edges, autolim=False)


def _draw_boxes(axes: Axes, boxes: list[Box], labels: Labels) -> None:
    values = labels.tree.value
    lowest, bars = values[labels.shown].min(), []
    for box in boxes:
        value, taken = values[box.node], box.node in labels.path
        if box.children:
            fill = _tint(BASELINE, 0.07)
        elif labels.classes:
            fill = _tint(_class_color(int(value.argmax())), 0.35)
        else:
            fill = _tint(PREDICTED, 0.08 + 0.37 * (value[0] - lowest) / (labels.spread or 1))
        left, top = box.x - box.width / 2, box.y - box.height / 2
        frame = FancyBboxPatch(
            (left, top),
            box.width,
            box.height,
            "round,pad=0,rounding_size=3",
            facecolor=fill,
            edgecolor=ERROR if taken else BASELINE,
            linewidth=2 if taken else 0.8,
            linestyle=(0, (3, 2)) if labels.is_cut[box.node] else "solid",
            gid=f"node-{box.node}",
        )
        axes.add_artist(frame)
        _write(axes, box.lines, box.x, top + box.padding[1])
        if labels.classes:
            widths = value * (box.width - 2 * box.padding[0])
            starts = left + box.padding[0] + widths.cumsum() - widths
            y = top + box.height - box.padding[1] - box.bar * 0.65
            bars += [
                Rectangle((starts[i], y), widths[i], box.bar * 0.65, fc=_class_color(i), lw=0)
                for i in np.flatnonzero(widths).tolist()
            ]
    if bars:
        strips = PatchCollection(bars, match_original=True, zorder=2)
        axes.add_collection(strips, autolim=False)


def _key(classes: list[str], page: float) -> list[tuple[float, float]]:
    """Where each class's swatch goes. With more classes than colours, a key would mislead."""
    spots, x, y = [], 0.0, 0.0
    for name in classes if len(classes) <= len(CLASSES) else []:
        width = 12 + text_width(name, 9)
        if x and x + width > page:
            x, y = 0, y + 14
        spots.append((x, y))
        x += width + 12
    return spots


def _write(
    axes: Axes, lines: list[Line], x: float, top: float, align: str = "center", color: Any = None
) -> None:
    style: dict[str, Any] = {"ha": align, "parse_math": False, "usetex": False}
    for line in lines:
        ink = color or (DETAIL if line.is_detail else ACTUAL)
        axes.text(x, top + line.size, line.text, font=font(line), color=ink, **style)
        top += line.size * LEADING


def _height(lines: list[Line]) -> float:
    return sum(line.size for line in lines) * LEADING


def _class_color(index: int) -> str:
    return CLASSES[index % len(CLASSES)]


def _tint(color: str, strength: float) -> Any:
    return 1 - strength * (1 - np.array(to_rgb(color)))
