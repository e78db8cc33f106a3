"""One working folder in real JupyterLab, started in English and then in Korean."""

import pytest
from playwright.sync_api import expect

from classroom.problems.translating import HANGUL
from tools import lab

pytestmark = pytest.mark.skipif(
    lab.CHROMIUM is None, reason="no browser: put chromium on PATH, or set CHROMIUM to its path"
)

LABEL = "tab => getComputedStyle(tab, '::before').content"
ANSWER = "def my_mae(y_true, y_pred): return abs(y_true - y_pred).sum()"


def started(home, language):
    return lab.served(home, name="course", options=["--lang", language])


def run(page, text):
    cell = page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=text)).first
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell


def test_a_learner_starts_in_english_and_finds_the_same_record_in_korean(tmp_path):
    expect.set_options(timeout=lab.PATIENCE)
    with lab.chromium() as browser:
        with started(tmp_path, "en") as server:
            with browser.new_page() as page:
                page.goto(server.url(""), timeout=lab.PATIENCE)
                expect(page.locator(".jp-Notebook h1")).to_contain_text("Getting started")
                expect(page.locator(".jp-BreadCrumbs").first).to_contain_text("notebooks/en")
                tab = page.locator(".lm-DockPanel-tabBar .jp-mod-current .lm-TabBar-tabLabel")
                assert tab.evaluate(LABEL) == '"Lesson"'
                assert not HANGUL.search(page.locator("body").inner_text())
            with lab.opened(browser, server, "exercises/en/02_mae.ipynb", height=3000) as page:
                run(page, "begin(")
                page.locator(".cm-content", has_text="def my_mae").fill(ANSWER)
                page.keyboard.press("Control+Enter")
                feedback = run(page, 'check("02-1"')
                expect(feedback).to_contain_text("the sum instead of the mean")
                link = feedback.locator(".jp-OutputArea a[href*='/files/notebooks/en/']")
                heading = link.inner_text().partition("“")[2].removesuffix("”")
                link.click()
                expect(page.locator(".jp-Notebook h2", has_text=heading)).to_be_in_viewport()
        assert "Working folder: " in (tmp_path / "server.log").read_text("utf-8", "replace")
        with (
            started(tmp_path, "ko") as server,
            lab.opened(browser, server, "exercises/02_mae.ipynb", height=9000) as page,
        ):
            expect(page.locator(".lm-MenuBar-item").first).to_contain_text("파일")
            run(page, "begin(")
            expect(run(page, "progress()")).to_contain_text("오답: 평균 대신 합")
