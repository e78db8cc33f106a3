"""From a slider's move to the paint: each lesson's explorer in the book and in JupyterLab.

Needs `--group site`. It builds the book, unless SITE names a folder that holds it.
"""

import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, expect

from tools import lab
from tools.site import contents, serving
from tools.site.spots import Spot, spots

from .timing import Row

# Both sides stop the clock at the same point: when the frame with the new picture has been drawn.
ONE_MOVE = """(box, step) => new Promise(done => {
    const start = performance.now(), after = new MessageChannel();
    after.port1.onmessage = () => done((performance.now() - start) / 1000);
    const painted = () => requestAnimationFrame(() => after.port2.postMessage(null));
    const handle = box.querySelector('.noUi-handle');
    if (handle) {
        box.addEventListener('load', painted, {capture: true, once: true});
        const key = step < 0 ? 'ArrowLeft' : 'ArrowRight';
        handle.dispatchEvent(new KeyboardEvent('keydown', {key}));
    } else {
        const slider = box.querySelector('input');
        slider.stepUp(step);
        slider.dispatchEvent(new Event('input', {bubbles: true}));
        painted();
    }
})"""


def latency(box: Locator) -> float:
    times = []
    for step in [-1, 1] * 8:
        box.page.wait_for_timeout(120)
        times.append(box.evaluate(ONE_MOVE, step))
    return statistics.median(times)


def in_book(browser: Browser, address: str, spot: Spot) -> float:
    with browser.new_page() as page:
        page.goto(address)
        box = page.locator(f".explorer[data-film$='/{spot.name}.js']")
        box.scroll_into_view_if_needed()
        expect(box.locator("svg").first).to_be_visible(timeout=lab.PATIENCE)
        return latency(box)


def in_lab(browser: Browser, server: lab.Server, spot: Spot) -> float:
    """The lesson's earlier code runs in one silent cell, so the explorer is all that shows."""
    *earlier, last = spot.code
    notebook = nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, ["\n".join(["%%capture", *earlier, "0"]), last])),
        metadata={"kernelspec": {"name": "python3", "display_name": "Python 3"}},
    )
    notebook.cells[0].metadata.jupyter = {"source_hidden": True}
    nbformat.write(notebook, server.folder / "notebooks" / "race.ipynb")
    with lab.opened(browser, server, "notebooks/race.ipynb") as page:
        lab.run_all(page)
        box = page.locator(".course-explorer")
        expect(box.locator("img")).to_be_visible(timeout=lab.PATIENCE)
        return latency(box)


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home:
        book = Path(os.environ.get("SITE") or Path(home, "book"))
        if not book.exists():
            if find_spec("sphinx") is None:
                print("Not measured: run with `uv run --group site`.", file=sys.stderr)
                return
            command = [sys.executable, "-m", "tools.site", book]
            subprocess.run(command, stdout=sys.stderr, check=True)
        with (
            serving.served(book) as site,
            lab.served(Path(home)) as server,
            lab.chromium() as browser,
        ):
            for lesson in contents.lessons():
                for spot in spots(lesson):
                    ours = in_book(browser, f"{site}{contents.docname(lesson)}.html", spot)
                    case = f"Lesson {lesson.stem[:2]}"
                    yield Row(case, "JupyterLab", ours, in_lab(browser, server, spot), 2)
