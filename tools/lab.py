"""Drive the course in real JupyterLab under headless Chromium, for tests and benchmarks.

`python -m tools.lab PYTHON` checks that JupyterLab starts and runs a lesson in that installation.
"""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

CHROMIUM = os.environ.get("CHROMIUM") or shutil.which("chromium")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
PATIENCE = 120_000  # milliseconds


@dataclass(frozen=True)
class Server:
    folder: Path
    port: int
    token: str
    pid: int

    def url(self, path: str) -> str:
        return f"http://127.0.0.1:{self.port}/{path}{'&' if '?' in path else '?'}token={self.token}"


@contextmanager
def served(  # untranslated: a folder name that has Hangul and a space
    home: Path,
    python: str | Path = sys.executable,
    env: Mapping[str, str] = os.environ,
    name: str = "회귀 강의",
    options: Sequence[str] = (),
) -> Iterator[Server]:
    """Run `classroom start` as a learner does, with Jupyter's own files kept under `home`."""
    folder, port, token = home / name, free_port(), secrets.token_hex()
    own = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
    command = [python, "-m", "classroom", "start", str(folder), "--no-browser", *options]
    with (home / "server.log").open("wb") as log:
        process = subprocess.Popen(
            [*command, f"--port={port}", "--ServerApp.port_retries=0"],
            env={**env, **own, "JUPYTER_TOKEN": token},
            cwd=home,
            stdout=log,
            stderr=log,
        )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not _listens(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError((home / "server.log").read_text("utf-8", "replace"))
            time.sleep(0.2)
        yield Server(folder, port, token, process.pid)
    finally:
        process.terminate()
        process.wait()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)


@contextmanager
def opened(browser: Browser, server: Server, notebook: str, height: int = 1000) -> Iterator[Page]:
    """A tab with `notebook` open and its kernel started; the kernel ends with the tab."""
    page = browser.new_page(viewport={"width": 1400, "height": height})
    page.set_default_timeout(PATIENCE)
    page.goto(server.url(f"lab/workspaces/{secrets.token_hex(4)}/tree/{notebook}"))
    expect(page.locator(".jp-Toolbar-kernelName")).to_contain_text("Python", timeout=PATIENCE)
    try:
        yield page
    finally:
        for session in page.request.get(server.url("api/sessions")).json():
            page.request.delete(server.url(f"api/sessions/{session['id']}"))
        page.close()


def run_all(page: Page) -> None:
    """Choose Run All Cells from the menu."""
    _choose(page, 3, "runmenu:run-all")


def restart_kernel(page: Page) -> None:
    _choose(page, 4, "kernelmenu:restart")
    with page.expect_response(lambda response: "/restart" in response.url):
        page.locator(".jp-Dialog .jp-mod-accept").click()


def save(page: Page) -> None:
    with page.expect_response(lambda r: r.request.method == "PUT" and "/contents/" in r.url):
        page.keyboard.press("ControlOrMeta+s")


def _choose(page: Page, menu: int, command: str) -> None:
    page.locator(".lm-MenuBar-item").nth(menu).click()
    page.locator(f".lm-Menu-item[data-command='{command}']").click()


def main(python: str) -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        served(Path(home), python) as server,
        chromium() as browser,
        opened(browser, server, "notebooks/00_start.ipynb", height=12_000) as page,
    ):
        run_all(page)
        expect(page.locator(".course-explorer img")).to_be_visible(timeout=PATIENCE)
    print("JupyterLab ran lesson 00.")


if __name__ == "__main__":
    main(sys.argv[1])
