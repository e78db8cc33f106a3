"""These run only when named: `uv run --group site pytest tests/site`.

They build the book once, unless SITE names a folder that holds it.
"""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from coursekit.language import KOREAN, speaking
from tools import lab
from tools.site import contents, serving
from tools.site.places import ROOT


def pytest_xdist_auto_num_workers():
    return 0  # each worker would build the book


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    if folder := os.environ.get("SITE"):
        return Path(folder).resolve()
    out = tmp_path_factory.mktemp("책 폴더")
    subprocess.run([sys.executable, "-m", "tools.site", out], cwd=ROOT, check=True)
    return out


@pytest.fixture(scope="session")
def top(built):
    with serving.served(built) as address:
        yield address


@pytest.fixture
def edition():
    """A test that holds for both books overrides this with a parameter."""
    return KOREAN


@pytest.fixture(autouse=True)
def _in_its_language(edition):
    with speaking(edition):
        yield


@pytest.fixture
def book(built, edition):
    return built / contents.HOMES[edition]


@pytest.fixture
def site(top, edition):
    return top + contents.HOMES[edition]


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=lab.PATIENCE)
    with lab.chromium() as browser:
        yield browser


@pytest.fixture
def tab(browser, built, top):
    """Opens a tab with an empty cache. A script's error, a missing file or a request for anything
    outside the book fails the test; such a request is stopped before it is sent."""
    contexts, faults = [], []

    def outside(url):
        return not url.startswith((top, built.as_uri()))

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
