"""Find the explorers in a lesson, and bring one to life by running the lesson up to it."""

import re
import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import NotebookNode
from traitlets.config import Config

from coursekit.drawing.explorer import Explorer

CAPTION = re.compile(r"\[(?:탐색기|Explorer): (?P<title>.+?)\] (?P<line>.*)")


class Spot(NamedTuple):
    """An explorer's place in a lesson, and what the lesson stores for it."""

    name: str  # "02_mae-1" is the first explorer of that lesson
    cell: int
    code: tuple[str, ...]  # of every cell up to its own
    title: str
    line: str
    png: str  # in base64
    folder: Path  # the lesson's


def spots(lesson: Path) -> list[Spot]:
    found: list[Spot] = []
    cells: list[NotebookNode] = nbformat.read(lesson, as_version=4).cells
    for number, cell in enumerate(cells):
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if caption := CAPTION.match(data.get("text/plain", "")):
                name = f"{lesson.stem}-{len(found) + 1}"
                code = tuple(c.source for c in cells[: number + 1] if c.cell_type == "code")
                title, line = caption.groups()
                found.append(
                    Spot(name, number, code, title, line, data["image/png"], lesson.parent)
                )
    return found


def live(spot: Spot) -> Explorer:
    """The lesson's code changes global settings, so give it a process of its own."""
    shell = InteractiveShell.instance(config=Config(HistoryManager={"enabled": False}))
    shell.reset()
    with TemporaryDirectory() as folder, chdir(folder), capture_output():
        shell.starting_dir = folder  # as in a kernel started there
        shutil.copytree(spot.folder / "data", "data")
        shell.run_cell("import matplotlib.pyplot; matplotlib.use('agg')").raise_error()
        for source in spot.code:
            ran = shell.run_cell(source)
            ran.raise_error()
        shell.run_cell("matplotlib.pyplot.close('all')")
    if not isinstance(ran.result, Explorer):
        raise ValueError(f"{spot.name}: the explorer must be the last line of its cell")
    return ran.result
