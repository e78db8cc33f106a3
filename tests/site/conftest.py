"""These run only when named: `uv run --group site pytest tests/site`.

They build the book once, unless SITE names a folder that holds it.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import lab
from tools.site import serving
from tools.site.places import ROOT


def pytest_xdist_auto_num_workers():
    return 0  # each worker would build the book


@pytest.fixture(scope="session")
def book(tmp_path_factory):
    if folder := os.environ.get("SITE"):
        return Path(folder).resolve()
    out = tmp_path_factory.mktemp("책 폴더")
    subprocess.run([sys.executable, "-m", "tools.site", out], cwd=ROOT, check=True)
    return out


@pytest.fixture(scope="session")
def site(book):
    with serving.served(book) as address:
        yield address


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=lab.PATIENCE)
    with lab.chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser, book, site):
    """Opens a tab with an empty cache. A script's error, a missing file or a request for anything
    outside the book fails the test; such a request is stopped before it is sent."""
    contexts, faults = [], []

    def outside(url):
        return not url.startswith((site, book.as_uri()))

    def stop(route):
        faults.append(f"left the book: {route.request.url}")
        route.abort()

    def open_tab(width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.set_default_timeout(lab.PATIENCE)
        context.route(outside, stop)
        context.on("response", lambda reply: reply.status < 400 or faults.append(reply.url))
        context.on("weberror", lambda error: faults.append(str(error.error)))
        return context.new_page()

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
