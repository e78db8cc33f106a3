"""The folders around the running notebook, and links to the course's files in them."""

import os
import re
from html import escape, unescape
from pathlib import Path
from urllib.parse import quote

from ..checking.display import shell

POINTER = re.compile(r"(\d{1,2})장\s「([^」]+)」")


def here() -> Path:
    """The notebook's folder: where its kernel started, whatever `%cd` did since."""
    return Path(getattr(shell(), "starting_dir", None) or Path.cwd())


def working_folder() -> Path | None:
    """The nearest folder around the notebook that `classroom start` made.

    The repository, which has `exercises/source`, is never one.
    """
    for folder in (here(), *here().parents):
        if _holds(folder, "notebooks", "exercises"):
            is_copy = _holds(folder, ".jupyter") and not _holds(folder, "exercises/source")
            return folder if is_copy else None
    return None


def among_solutions() -> bool:
    return here().parts[-2:] == ("exercises", "solutions")


def link(html: str, pattern: str, heading: str = "") -> str:
    """`html` as a link to a notebook, such as "notebooks/02_*", or as it is if there is none."""
    paths = (path for up in (here(), *here().parents) for path in up.glob(f"{pattern}.ipynb"))
    if not (path := next(paths, None)):
        return html
    address = quote(Path(os.path.relpath(path, here())).as_posix())
    # JupyterLab's anchor is the heading as it reads, with hyphens for spaces.
    anchor = heading and "#" + "-".join(heading.replace("`", "").split())
    return f'<a href="{address}{escape(anchor)}">{html}</a>'


def with_links(text: str) -> str:
    """HTML or Markdown in which each pointer, such as 4장 「단위 되돌리기」, opens its section."""

    def linked(pointer: re.Match[str]) -> str:
        heading = unescape(re.sub("</?code>", "", pointer[2]))
        return link(pointer[0], f"notebooks/{int(pointer[1]):02}_*", heading)

    return POINTER.sub(linked, text)


def _holds(folder: Path, *names: str) -> bool:
    return all(os.path.isdir(folder / name) for name in names)  # noqa: PTH112 (this never raises)
