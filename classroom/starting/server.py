"""Run JupyterLab on a working folder, with its settings and open tabs kept in that folder."""

import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

from jupyter_core.paths import jupyter_runtime_dir
from jupyter_server.serverapp import list_running_servers

from coursekit.language import language

from ..places import in_edition
from .menus import switch_menus
from .renewing import SETTINGS
from .style import STYLE

FIRST_PAGE = "notebooks/00_start.ipynb"
WORKSPACES = ".jupyter/workspaces"  # each edition has its own tabs
DEFAULTS = Path(__file__).with_name("settings")  # by language; the learner's are laid over these
EXTENSIONS = Path(__file__).with_name("extensions")
CONTENTS = "classroom.starting.contents.CourseContents"


def serve(folder: Path, options: list[str], when_listening: Callable[[], None]) -> None:
    """Serve until the learner stops the server."""
    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(folder / SETTINGS)
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / in_edition(WORKSPACES))
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel that has `helpers` installed
    switch_menus(folder)
    from jupyterlab.labapp import LabApp

    server = LabApp.initialize_server(lab_arguments(folder, options))
    server.io_loop.add_callback(when_listening)
    server.start()


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """Our options and the learner's. Jupyter refuses an option given twice, so theirs wins."""
    style = folder / in_edition(STYLE)
    ours = {
        r"(root_dir|notebook[-_]dir)": f"--ServerApp.root_dir={folder}",
        r"default_url": f"--LabApp.default_url=/lab/tree/{quote(last_page(folder))}",
        r"allow[-_]root": "--allow-root",  # containers run everything as root
        r"custom[-_]css": "--custom-css",
        r"tornado_settings": f"--ServerApp.tornado_settings=static_custom_path={style}",
        r"app_settings_dir": f"--LabApp.app_settings_dir={DEFAULTS / language()}",
        r"extra_labextensions_path": f"--LabApp.extra_labextensions_path={EXTENSIONS}",
        r"contents_manager_class": f"--ServerApp.contents_manager_class={CONTENTS}",
    }
    given = " ".join(option.partition("=")[0] for option in options if option.startswith("-"))
    return [option for name, option in ours.items() if not re.search(name, given)] + options


def last_page(folder: Path) -> str:
    """The file that was in front when JupyterLab last stored its tabs, or else the first lesson."""
    with suppress(OSError):
        workspaces = (folder / in_edition(WORKSPACES)).glob("*.jupyterlab-workspace")
        for workspace in sorted(workspaces, key=os.path.getmtime, reverse=True):
            if (name := _in_front(workspace)) and (folder / name).is_file():
                return name
    return in_edition(FIRST_PAGE)


def _in_front(workspace: Path) -> str:
    """Nothing, if it is damaged or was stored before its first file had opened."""
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        state = json.loads(workspace.read_bytes())["data"]
        if front := state.get(state["layout-restorer:data"]["main"].get("current")):
            return str(front["data"]["path"])
        recent = state["docmanager:recents"]["opened"]  # every tab was closed
        return str([each["path"] for each in recent if each["contentType"] != "directory"][0])
    return ""


def is_served(folder: Path) -> bool:
    """Whether a running Jupyter may have the folder's files open."""
    roots = [Path(server.get("root_dir", folder)).resolve() for server in list_running_servers()]
    return any(folder.is_relative_to(root) or root.is_relative_to(folder) for root in roots)


@contextmanager
def turn() -> Iterator[None]:
    """Wait for any other start: Jupyter picks a free port well before it takes it.

    SQLite's lock works on every system, and ends with its process.
    """
    runtime = Path(jupyter_runtime_dir())
    runtime.mkdir(mode=0o700, parents=True, exist_ok=True)
    with closing(sqlite3.connect(runtime / "classroom-start.lock", timeout=60)) as lock:
        with suppress(sqlite3.Error):  # better to start out of turn than not at all
            lock.execute("BEGIN EXCLUSIVE")
        yield
