"""From a key press on the slider to the new picture's paint, in JupyterLab under Chromium."""

import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

import nbformat
from playwright.sync_api import Locator, expect

from tools import lab

from .timing import Row

SETUP = """import ipywidgets, matplotlib.pyplot as plt, numpy as np
from helpers import figures
rng = np.random.default_rng(1)
x = rng.uniform(0, 10, {n}); y = 30 + 10 * np.sin(x) + rng.normal(0, 3, {n})
p = y + rng.normal(0, 3, {n}); labels = np.where(y > 30, "a", "b")

def anew(explorer):
    def show(value):
        figure, axes = plt.subplots(1, 2, figsize=explorer.figure.get_size_inches())
        explorer.draw(*axes, value, *explorer.values[1:])
        plt.show()
    first = explorer.sliders[0]
    slider = ipywidgets.SelectionSlider(options=first.options, index=first.index)
    ipywidgets.interact(show, value=slider)"""
CALLS = [
    "line(x, y)",
    "constant(y)",
    "outlier(y, p)",
    "mape(y, p)",
    "r2(y, p)",
    "split(x, y)",
    "class_split(x, labels)",
    "tree(x, y, x, p)",
    "threshold(y > 30, (p / 60).clip(0, 1))",
    "costs(y)",
    "forest(x, y, x, p)",
]
ONE_MOVE = """(box, key) => new Promise(done => {
    const start = performance.now();
    const painted = () => requestAnimationFrame(() => done((performance.now() - start) / 1000));
    box.addEventListener('load', painted, {capture: true, once: true});
    box.querySelector('.noUi-handle').dispatchEvent(new KeyboardEvent('keydown', {key}));
})"""


def latency(box: Locator) -> float:
    times = []
    for key in ["ArrowLeft", "ArrowRight"] * 6:
        box.page.wait_for_timeout(120)
        times.append(box.evaluate(ONE_MOVE, key))
    return statistics.median(times)


def run() -> Iterator[Row]:
    with (
        tempfile.TemporaryDirectory() as home,
        lab.served(Path(home)) as server,
        lab.chromium() as browser,
    ):
        for n, target in [(100, 2), (10_000, None)]:
            for call in CALLS:
                made = f"figures.explore_{call}"
                sources = [SETUP.format(n=n), made, f"anew({made})"]
                notebook = nbformat.v4.new_notebook(
                    cells=[nbformat.v4.new_code_cell(source) for source in sources],
                    metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
                )
                nbformat.write(notebook, server.folder / "race.ipynb")
                with lab.opened(browser, server, "race.ipynb", height=1500) as page:
                    lab.run_all(page)
                    boxes = page.locator(".course-explorer"), page.locator(".widget-interact")
                    expect(boxes[1].locator("img")).to_be_visible(timeout=lab.PATIENCE)
                    case = f"`explore_{call.partition('(')[0]}`, {n:,} points"
                    yield Row(case, "`interact`", *map(latency, boxes), target)
