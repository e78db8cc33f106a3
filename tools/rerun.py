"""Run a lesson's own code with a seed or a step changed, to test that its verdicts survive."""

import contextlib
import io
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import nbformat

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"


def rerun(
    lesson: str, changes: Mapping[str, str] = {}, *, until: str, skip: tuple[str, ...] = ()
) -> dict[str, Any]:
    """The names of lesson `"08"` after the first cell that holds the text `until`.

    Each key of `changes` is replaced by its value. Cells that show a picture are left out, and so
    are those that hold a text of `skip`. A text that the lesson no longer holds is an error.
    """
    cells = _sources(lesson)
    last = next((n for n, source in enumerate(cells) if until in source), None)
    if last is None:
        raise LookupError(f"lesson {lesson} has no {until!r}")
    kept = [source for source in cells[: last + 1] if not any(text in source for text in skip)]
    code = "\n".join(kept).replace("use_theme()", "")
    for old, new in changes.items():
        if old not in code:
            raise LookupError(f"lesson {lesson} has no {old!r} before {until!r}")
        code = code.replace(old, new)
    names: dict[str, Any] = {"display": print}
    with contextlib.chdir(NOTEBOOKS), contextlib.redirect_stdout(io.StringIO()):
        exec(compile(code, f"lesson {lesson}", "exec"), names)
    return names


@cache
def _sources(lesson: str) -> list[str]:
    (path,) = NOTEBOOKS.glob(f"{lesson}_*.ipynb")
    cells = [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]
    return [c.source for c in cells if not any("image/png" in o.get("data", {}) for o in c.outputs)]
