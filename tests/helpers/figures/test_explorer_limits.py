"""An explorer keeps its first frame's axes, so those must hold every later frame."""

from itertools import product

import numpy as np
import pytest

from helpers import figures, mse

RNG = np.random.default_rng(3)
SKEWED = np.r_[RNG.uniform(0, 3, 9), 20]
DATA = {
    "pencil": ([1, 2, 3, 4], [20, 30, 40, 50], [22, 27, 37, 54]),
    "one large miss": ([1, 2, 3, 4], [50, 21, 20, 22], [49, 21, 21, 40]),
    "skewed": (SKEWED, y := 10 * RNG.lognormal(0, 1, 10), y + RNG.normal(0, 4, 10)),
    "many": (x := RNG.normal(0, 1, 40), y := x**2 - 9, y + RNG.normal(0, 0.3, 40)),
}
EXPLORERS = {
    "explore_line": lambda x, y, guess: (x, y),
    "explore_constant": lambda x, y, guess: (y, mse),
    "explore_outlier": lambda x, y, guess: (y, guess),
    "explore_mape": lambda x, y, guess: (y, guess),
    "explore_r2": lambda x, y, guess: (y, guess),
    "explore_split": lambda x, y, guess: (x, y),
    "explore_class_split": lambda x, y, guess: (x, np.where(y > np.median(y), "가", "나")),
    "explore_threshold": lambda x, y, guess: (y > np.median(y), np.linspace(0, 1, len(y))),
    "explore_tree": lambda x, y, guess: (x[::2], y[::2], x[1::2], y[1::2]),
    "explore_forest": lambda x, y, guess: (x[::2], y[::2], x[1::2], y[1::2]),
    "explore_costs": lambda x, y, guess: (y,),
}


def strays(explorer):
    """Lines and shapes that leave their axes, and labels that leave the picture."""
    for ax in explorer.axes:
        shapes = [(line, line.get_path()) for line in ax.lines]
        shapes += [(patch, patch.get_path()) for patch in ax.patches]
        shapes += [(group, path) for group in ax.collections for path in group.get_paths()]
        for artist, path in shapes:
            corners = artist.get_transform().transform(path.vertices)
            corners = corners[np.isfinite(corners).all(axis=1)]
            room = ax.bbox.padded(0.5)
            if (corners < room.min).any() or (corners > room.max).any():
                yield artist
        for text in ax.texts:
            box = text.get_window_extent()
            room = ax.bbox.padded(0.5)
            if box.y0 < room.y0 or box.y1 > room.y1 or box.x1 > explorer.figure.bbox.x1:
                yield text


def positions(explorer):
    """Every pairing of the sliders' ends, and a few stops between those of the first."""
    first, *others = (len(slider.options) - 1 for slider in explorer.sliders)
    between = np.linspace(0, first, 2 if len(others) > 1 else 5).astype(int).tolist()
    return product(between, *((0, last) for last in others))


def test_every_explorer_is_listed():
    assert set(EXPLORERS) == {name for name in dir(figures) if name.startswith("explore_")}


@pytest.mark.parametrize("data", DATA)
@pytest.mark.parametrize("name", EXPLORERS)
def test_all_that_is_drawn_stays_inside(name, data, monkeypatch):
    explorer = getattr(figures, name)(*EXPLORERS[name](*map(np.array, DATA[data])))
    monkeypatch.setattr(explorer, "_paint", bytes)  # most of the time, and no part of the geometry
    for indices in positions(explorer):
        for slider, index in zip(explorer.sliders, indices, strict=True):
            slider.index = index
        assert [str(artist) for artist in strays(explorer)] == [], explorer.values
