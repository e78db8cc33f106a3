"""The explorers in real JupyterLab. Every expected line below was worked out with a pencil."""

import nbformat
import pytest
from playwright.sync_api import expect

from tools import lab

pytestmark = pytest.mark.skipif(
    lab.CHROMIUM is None, reason="no browser: put chromium on PATH, or set CHROMIUM to its path"
)

SETUP = """from helpers import figures, mae, mse
x, y, p = [1, 2, 3, 4], [20, 30, 40, 50], [22, 27, 37, 54]
orders = [10, 20, 30, 40, 150]"""
MOVES = {
    "line(x, y)": ("4", "양수 오차의 합 12 · 음수 오차의 합 −12 · 평균 오차 0"),
    "constant(orders, mae)": ("30", "예측값 30 · MAE 32"),
    "constant(orders, mse)": ("50", "예측값 50 · MSE 2,600"),
    "outlier(y, p)": ("12", "MAE 5 · RMSE 6.44"),
    "mape(y, p)": ("1", "MAE 3 · MAPE 56.4%"),
    "r2(y, p)": ("4", "R² = 1 − 608 ÷ 500 = −0.216"),
    "split(x, y)": ("2.5", "왼쪽 RSS 50 + 오른쪽 RSS 50 = 100 · 이득 400"),
    "class_split(x, list('aaba'))": ("2.5", "가중 0.250, 이득 0.125"),
    "tree(x, y, x, p)": ("1", "잎 2개 · 학습용 RMSE 5 · 검증용 RMSE 6.28"),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with lab.served(tmp_path_factory.mktemp("home")) as server, lab.chromium() as browser:
        yield browser, server


@pytest.fixture(scope="module")
def explorers(site):
    sources = [SETUP, *(f"figures.explore_{call}" for call in MOVES)]
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, site[1].folder / "explorers.ipynb")
    with lab.opened(*site, "explorers.ipynb", height=6500) as page:
        lab.run_all(page)
        expect(page.locator(".course-explorer")).to_have_count(len(MOVES), timeout=lab.PATIENCE)
        yield {call: page.locator(".course-explorer").nth(n) for n, call in enumerate(MOVES)}


@pytest.mark.parametrize("call", MOVES)
def test_arrow_keys_move_it_to_the_right_numbers(explorers, call):
    explorer, (stop, line) = explorers[call], MOVES[call]
    picture = explorer.locator("img").get_attribute("src")
    handle, shown = (
        explorer.locator(".noUi-handle").first,
        explorer.locator(".widget-readout").first,
    )
    for _ in range(100):
        here = float(shown.inner_text().replace("−", "-"))
        if here == float(stop):
            break
        handle.press("ArrowLeft" if here > float(stop) else "ArrowRight")
    expect(explorer).to_contain_text(line, timeout=30_000)
    expect(explorer.locator("img")).not_to_have_attribute("src", picture)


def test_a_fast_drag_skips_frames_and_ends_on_the_last(explorers):
    explorer = explorers["constant(orders, mae)"]
    mouse, track = explorer.page.mouse, explorer.locator(".noUi-base").bounding_box()
    explorer.locator(".noUi-handle").hover()
    mouse.down()
    # All moves in one task: a backlog would draw each of them afterwards.
    explorer.evaluate(
        """(box, track) => {
            window.frames_drawn = 0;
            box.querySelector('img').addEventListener('load', () => window.frames_drawn++);
            for (let step = 1; step <= 60; step++) {
                const at = {clientX: track.x + track.width * step / 59, clientY: track.y};
                document.documentElement.dispatchEvent(
                    new MouseEvent('mousemove', {...at, buttons: 1, bubbles: true}));
            }
        }""",
        track,
    )
    mouse.up()
    expect(explorer).to_contain_text("예측값 150 · MAE 100", timeout=30_000)
    assert explorer.evaluate("() => window.frames_drawn") < 10


def test_a_lesson_shows_its_explorer_unrun_live_and_after_reopening(site):
    def explorer_cell(page):
        return page.locator(".jp-CodeCell", has_text="explore_constant")

    with lab.opened(*site, "notebooks/02_mae.ipynb", height=16_000) as page:
        expect(explorer_cell(page).locator(".jp-RenderedImage img")).to_be_visible()
        lab.run_all(page)
        expect(page.locator(".course-explorer img")).to_be_visible(timeout=lab.PATIENCE)
        with page.expect_response(lambda r: r.request.method == "PUT" and "contents" in r.url):
            page.keyboard.press("ControlOrMeta+s")
    with lab.opened(*site, "notebooks/02_mae.ipynb", height=16_000) as page:
        expect(explorer_cell(page).locator("img")).to_be_visible(timeout=30_000)
