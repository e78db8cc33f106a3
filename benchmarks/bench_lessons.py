"""Run All on each lesson, against a notebook that only imports the libraries."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat

from classroom.generate import execute

from .timing import Row, race

LESSONS = Path(__file__).parents[1] / "notebooks"
IMPORTS = "import numpy, pandas, matplotlib.pyplot, sklearn"


def run() -> Iterator[Row]:
    bare = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(IMPORTS)])
    for path in sorted(LESSONS.glob("*.ipynb")):
        lesson = nbformat.read(path, as_version=4)
        times = race(partial(execute, lesson, LESSONS), partial(execute, bare), rounds=3)
        yield Row(f"`{path.stem}`", "imports only", *times, 1 / 3)
