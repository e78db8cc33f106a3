"""Run notebooks from top to bottom and store them as the tests want them.

Usage: python -m tools.store notebooks/02_mae.ipynb ...
"""

import sys
from pathlib import Path

import nbformat

from classroom.generate import execute
from classroom.problems.source import FOLDED

from .outline import is_folded

METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}


def store(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.parent)
    notebook.metadata = nbformat.from_dict(METADATA)
    for number, cell in enumerate(notebook.cells):
        cell.id = f"cell-{number}"
        cell.metadata = {"tags": cell.metadata.tags} if cell.metadata.get("tags") else {}
        cell.metadata.update(FOLDED if is_folded(cell) else {})
        for output in cell.get("outputs", []):
            # A stored widget points at a kernel that is gone; the picture beside it stays.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        store(Path(name))
