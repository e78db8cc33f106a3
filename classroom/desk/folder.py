"""The folders around the running notebook, and links to the course's files in them."""

import json
import os
import re
from contextlib import suppress
from html import unescape
from pathlib import Path
from urllib.parse import quote

from coursekit.language import LANGUAGES, later, tr

from ..checking.display import shell
from ..places import in_edition

# A lesson's number and a heading: 4장 「단위 되돌리기」, or Lesson 4, “Getting the unit back”.
POINTER = re.compile(
    r"(?:(?=\d+장)|[Ll]esson\s)(\d{1,2})(?:장\s「|,\s“)((?<=「)[^」]+|(?<=“)[^”]+)[」”]"
)
DEEPER = later("심화: ")  # opens the heading of a section that a reader may skip


def here() -> Path:
    """The notebook's folder: where its kernel started, whatever `%cd` did since."""
    return Path(getattr(shell(), "starting_dir", None) or Path.cwd())


def course_folder() -> Path | None:
    """The nearest folder around the notebook that has the lessons and the exercises."""
    folders = (here(), *here().parents)
    return next((folder for folder in folders if _holds(folder, "notebooks", "exercises")), None)


def working_folder() -> Path | None:
    """That folder, if `classroom start` made it. The repository has `exercises/source`."""
    folder = course_folder()
    is_copy = folder and _holds(folder, ".jupyter") and not _holds(folder, "exercises/source")
    return folder if is_copy else None


def among_solutions() -> bool:
    """In either edition, since a solution may be opened before it has chosen its language."""
    return any(here().match(f"exercises/{edition}/solutions") for edition in (".", *LANGUAGES))


def link(html: str, pattern: str, cell_id: str = "") -> str:
    """`html` as a link to this edition's "notebooks/02_*" or the like, or as it is if none exists.

    It aims at a cell, since JupyterLab does not find a heading's anchor that has Hangul in it.
    """
    if not (path := _notebook(pattern)):
        return html
    address = quote(Path(os.path.relpath(path, here())).as_posix())
    fragment = cell_id and f"#cell-id={quote(cell_id)}"
    return f'<a href="{address}{fragment}">{html}</a>'


def with_links(text: str) -> str:
    """HTML or Markdown in which each pointer, such as 4장 「단위 되돌리기」, opens its section."""

    def linked(pointer: re.Match[str]) -> str:
        lesson = f"notebooks/{int(pointer[1]):02}_*"
        heading = unescape(re.sub("</?code>", "`", pointer[2]))
        return link(pointer[0], lesson, _cell_under(heading, _notebook(lesson)))

    return POINTER.sub(linked, text)


def _notebook(pattern: str) -> Path | None:
    """Of a notebook and its copies, such as "02_mae-Copy1", the one with the shortest name."""
    paths = folder.glob(f"{in_edition(pattern)}.ipynb") if (folder := course_folder()) else ()
    return min(paths, key=lambda path: len(path.name), default=None)


def _cell_under(heading: str, lesson: Path | None) -> str:
    """The id of the cell that has the heading. The learner's copy may differ in marking it 심화."""
    wanted = " ".join(heading.split()).removeprefix(deeper := tr(DEEPER))
    line = re.compile(rf"^## ({deeper})?{re.escape(wanted)} *$", re.MULTILINE)
    with suppress(OSError, ValueError, LookupError, TypeError):
        for cell in json.loads(lesson.read_bytes())["cells"] if lesson else ():
            if cell["cell_type"] == "markdown" and line.search("".join(cell["source"])):
                return str(cell["id"])
    return ""


def _holds(folder: Path, *names: str) -> bool:
    return all(os.path.isdir(folder / name) for name in names)  # noqa: PTH112 (this never raises)
