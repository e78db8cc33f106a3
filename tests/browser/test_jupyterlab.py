"""The slider mechanism in real JupyterLab, on the explorer of lesson 02.

All explorers share it; their own numbers are checked without a browser.
"""

import nbformat
import pytest
from playwright.sync_api import expect

from tools import lab

pytestmark = pytest.mark.skipif(
    lab.CHROMIUM is None, reason="no browser: put chromium on PATH, or set CHROMIUM to its path"
)

# All moves in one task: a backlog would draw each of them afterwards.
DRAG = """(box, track) => {
    window.frames_drawn = 0;
    box.querySelector('img').addEventListener('load', () => window.frames_drawn++);
    for (let step = 1; step <= 60; step++) {
        const at = {clientX: track.x + track.width * step / 59, clientY: track.y};
        document.documentElement.dispatchEvent(
            new MouseEvent('mousemove', {...at, buttons: 1, bubbles: true}));
    }
}"""


@pytest.fixture
def site(tmp_path):
    """A server whose short.ipynb holds the lesson's stored explorer and what that needs."""
    expect.set_options(timeout=lab.PATIENCE)  # no wait may depend on how busy the machine is
    with lab.served(tmp_path) as server, lab.chromium() as browser:
        lesson = nbformat.read(server.folder / "notebooks" / "02_mae.ipynb", 4)
        setup = "from helpers import figures, mae\norders = [10, 20, 30, 40, 150]"
        stored = next(cell for cell in lesson.cells if cell.source.startswith("figures.explore_"))
        lesson.cells = [nbformat.v4.new_code_cell(setup), stored]
        nbformat.write(lesson, server.folder / "short.ipynb")
        yield browser, server


def test_an_explorer_shows_unrun_follows_keys_and_drags_and_survives_reopening(site):
    with lab.opened(*site, "short.ipynb") as page:
        expect(page.locator(".jp-RenderedImage img")).to_be_visible()
        lab.run_all(page)
        explorer = page.locator(".course-explorer")
        image, handle = explorer.locator("img"), explorer.locator(".noUi-handle")
        expect(explorer).to_contain_text("예측값 114 · MAE 78.4")
        expect(image).to_be_visible()

        picture = image.get_attribute("src")
        handle.press("ArrowLeft")
        expect(explorer).to_contain_text("예측값 112 · MAE 77.2")
        expect(image).not_to_have_attribute("src", picture)

        handle.hover()
        page.mouse.down()
        explorer.evaluate(DRAG, explorer.locator(".noUi-base").bounding_box())
        page.mouse.up()
        expect(explorer).to_contain_text("예측값 150 · MAE 100")
        assert page.evaluate("() => window.frames_drawn") < 10

        with page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
            page.keyboard.press("ControlOrMeta+s")
    with lab.opened(*site, "short.ipynb") as page:
        expect(page.locator(".jp-OutputArea img")).to_be_visible()
