"""Draw an explorer at every position of its sliders, with the notebook's own drawing code.

A frame is a line of numbers and, for each of the two panels, a list of SVG pieces. Most pieces
recur from frame to frame, and are kept once.
"""

from collections import defaultdict
from concurrent.futures import Executor
from functools import lru_cache
from itertools import count, product
from typing import NamedTuple, TypedDict

from matplotlib.artist import Artist

from coursekit.drawing.explorer import Explorer

from . import vectors
from .spots import Spot, live

STRETCH = 400  # positions that one task draws
MOST_POSITIONS = 20_000

Frame = tuple[str, list[list[str]]]


class Control(TypedDict):
    label: str
    stops: list[str]
    start: int


class Stage(TypedDict):
    """What no slider changes."""

    sliders: list[Control]
    panels: list[list[float]]  # the viewBox of each
    still: str


class Film(Stage):
    """`frames` counts through the positions with the last slider fastest."""

    pieces: list[str]
    frames: list[tuple[str, list[list[int]]]]


class Ready(NamedTuple):
    explorer: Explorer
    stage: Stage
    positions: list[tuple[float, ...]]


def film(spot: Spot, pool: Executor) -> Film:
    stage, total = pool.submit(_stage, spot).result()
    tasks = [pool.submit(_stretch, spot, start) for start in range(0, total, STRETCH)]
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    frames = [
        (line, [[numbers[piece] for piece in panel] for panel in panels])
        for task in tasks
        for line, panels in task.result()
    ]
    return {**stage, "pieces": list(numbers), "frames": frames}


def _stage(spot: Spot) -> tuple[Stage, int]:
    _, stage, positions = _ready(spot)
    return stage, len(positions)


def _stretch(spot: Spot, start: int) -> list[Frame]:
    explorer, _, positions = _ready(spot)
    with vectors.settings(spot.name):
        return [_frame(explorer, values) for values in positions[start : start + STRETCH]]


def _frame(explorer: Explorer, values: tuple[float, ...]) -> Frame:
    line = explorer.redraw(*values)
    artists, size = sorted(explorer.moving(), key=Artist.get_zorder), explorer.figure.bbox.size
    return line, [[vectors.svg(a, *size) for a in artists if a.axes is ax] for ax in explorer.axes]


@lru_cache(maxsize=4)
def _ready(spot: Spot) -> Ready:
    explorer = live(spot)
    if explorer.readout.value != spot.line:
        raise ValueError(f"{spot.name}: the stored output is stale; run tools.store on the lesson")
    options = [dict(slider.options) for slider in explorer.sliders]
    positions = list(product(*(stops.values() for stops in options)))
    if len(positions) > MOST_POSITIONS:
        raise ValueError(f"{spot.name}: {len(positions):,} positions, over {MOST_POSITIONS:,}")
    sliders = [
        Control(label=slider.description, stops=list(stops), start=slider.index)
        for slider, stops in zip(explorer.sliders, options, strict=True)
    ]
    figure = explorer.figure
    figure.set_dpi(vectors.DPI)
    width, height = map(float, figure.bbox.size)
    left, right = (ax.get_tightbbox(bbox_extra_artists=[]) for ax in explorer.axes)
    cut = round(float(min(left.x1 + right.x0, 2 * right.x0)) / 2)
    with vectors.settings(spot.name):
        still = vectors.svg(figure, width, height)  # the moving artists are animated, so left out
    panels = [[0, 0, cut, height], [cut, 0, width - cut, height]]
    return Ready(explorer, Stage(sliders=sliders, panels=panels, still=still), positions)
