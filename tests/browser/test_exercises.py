"""A learner's desk in real JupyterLab: a restart, Run All, and the links in feedback."""

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from classroom.notebook import build_notebook
from classroom.problems import find_problem
from tools import lab

pytestmark = pytest.mark.skipif(
    lab.CHROMIUM is None, reason="no browser: put chromium on PATH, or set CHROMIUM to its path"
)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    expect.set_options(timeout=lab.PATIENCE)
    with lab.served(tmp_path_factory.mktemp("home")) as server, lab.chromium() as browser:
        yield browser, server


def run(page, text):
    """Run the code cell that holds `text`, and return it."""
    cell = page.locator(".jp-CodeCell", has=page.locator(".cm-content", has_text=text)).first
    cell.locator(".cm-content").click()
    page.keyboard.press("Control+Enter")
    return cell


def test_an_earlier_problem_is_answered_after_run_all_and_stays_solved(site):
    problems = [find_problem("10-6"), find_problem("10-7")]
    nbformat.write(build_notebook(problems, title="둘"), site[1].folder / "exercises/two.ipynb")
    with lab.opened(*site, "exercises/two.ipynb", height=5000) as page:
        lab.run_all(page)
        expect(page.get_by_text("2문제 중 0문제 정답")).to_be_visible()
        page.locator(".cm-content", has_text='set_up("10-6")').click()
        page.keyboard.press("ControlOrMeta+End")
        page.keyboard.insert_text("\n" + problems[0].reference_source(0))
        page.keyboard.press("Control+Enter")
        expect(run(page, 'check("10-6"')).to_contain_text("✓ 10-6 정답")
    with lab.opened(*site, "exercises/two.ipynb", height=5000) as page:  # in a new kernel
        run(page, "begin(")
        expect(run(page, "progress()")).to_contain_text("2문제 중 1문제 정답")


@pytest.mark.parametrize("place", ["exercises", "exercises/solutions"])
def test_feedback_opens_the_section_to_read_again(site, place):
    cell = new_code_cell('from classroom import check\ncheck("02-4", (1, 99))')
    notebook = new_notebook(cells=[cell], metadata=build_notebook([], title="").metadata)
    nbformat.write(notebook, site[1].folder / place / "wrong.ipynb")
    with lab.opened(*site, f"{place}/wrong.ipynb") as page:
        link = run(page, "check(").locator(".jp-OutputArea a[href*='/files/']")
        heading = link.inner_text().partition("「")[2].removesuffix("」")
        link.click()
        expect(page.locator(".jp-Notebook h2", has_text=heading)).to_be_in_viewport()
