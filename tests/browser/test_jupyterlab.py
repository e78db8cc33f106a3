"""The course in real JupyterLab: explorers, coming back the next day, links and tabs.

All explorers share one mechanism; their own numbers are checked without a browser.
"""

import time

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from classroom.starting.server import last_page
from tools import lab
from tools.store import METADATA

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


EXPLORER = "from helpers import figures\nfigures.explore_constant([10, 20, 30, 40, 150])"
SHORT = "notebooks/short.ipynb"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=lab.PATIENCE)  # no wait may depend on how busy the machine is
    with lab.chromium() as browser:
        yield browser


def write_lesson(server, cells):
    nbformat.write(new_notebook(cells=cells, metadata=METADATA), server.folder / SHORT)


def expect_only_the_picture(page):
    expect(page.locator(".jp-OutputArea img")).to_be_visible()
    expect(page.locator(".noUi-handle")).to_be_hidden()


def test_an_explorer_is_live_or_a_picture_and_the_next_start_returns_to_it(browser, tmp_path):
    with lab.served(tmp_path) as server:
        write_lesson(server, [new_code_cell(EXPLORER)])
        with lab.opened(browser, server, SHORT) as page:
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

            expect(explorer.locator(".widget-hbox .widget-label").last).to_have_text("150")
            expect(explorer.locator(".widget-readout")).to_be_hidden()

            lab.restart_kernel(page)
            expect_only_the_picture(page)
            lab.save(page)
            deadline = time.monotonic() + lab.PATIENCE / 1000
            while last_page(server.folder) != SHORT:  # tabs are stored a moment after they change
                assert time.monotonic() < deadline
                page.wait_for_timeout(100)
    for _ in range(2):
        with lab.served(tmp_path) as server, browser.new_page() as page:
            page.goto(server.url(""), timeout=lab.PATIENCE)
            expect(page.locator(".lm-TabBar-tab.jp-mod-current")).to_contain_text("short.ipynb")
            expect(page.locator(".jp-Toolbar-kernelName")).to_contain_text("Python")
            expect_only_the_picture(page)
            lab.save(page)


def test_a_link_opens_a_korean_section_of_a_lesson_open_or_not(browser, tmp_path):
    headings = ["심화: R², 왜 음수일까요?", "부호 없애기", "끝"]
    filler = "\n\n본문" * 60
    anchors = [heading.replace(" ", "-") for heading in headings]
    with lab.served(tmp_path) as server, browser.new_page() as page:
        cells = [f"# 제목{filler}", *(f"## {h}\n\n[{h} 다음](#끝){filler}" for h in headings)]
        write_lesson(server, [new_markdown_cell(cell) for cell in cells])
        links = "\n\n".join(f"[link {n}](../{SHORT}#{a})" for n, a in enumerate(anchors))
        (server.folder / "docs/links.md").write_text(links, encoding="utf-8")
        page.set_default_timeout(lab.PATIENCE)
        page.goto(server.url("lab/tree/docs/links.md"))
        tabs = page.locator(".lm-DockPanel-tabBar .lm-TabBar-tabLabel")
        for number in 0, 1:
            tabs.filter(has_text="links.md").click()
            page.get_by_role("link", name=f"link {number}").click()
            expect(page.locator(".jp-Notebook h2", has_text=headings[number])).to_be_in_viewport()
        page.get_by_role("link", name="부호 없애기 다음").click()
        expect(page.locator(".jp-Notebook h2", has_text="끝")).to_be_in_viewport()
        kind = "tab => getComputedStyle(tab, '::before').content"
        assert tabs.filter(has_text="short.ipynb").evaluate(kind) == '"강의"'
