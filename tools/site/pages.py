"""Turn each of the course's files into the source that Sphinx reads. No text is changed."""

from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from classroom.editions import edition_names
from coursekit.language import tr

from ..outline import is_folded
from . import contents, explorers
from .frames import Film
from .spots import Spot, spots


def source(page: Path, films: Mapping[Spot, Film]) -> str:
    if page.suffix == ".md":
        return page.read_text(encoding="utf-8") + (
            _navigation() if page == contents.front() else ""
        )
    notebook = reading(page)
    for spot in spots(page) if page in contents.lessons() else []:
        for output in notebook.cells[spot.cell].outputs:
            if output.output_type == "execute_result":
                output.data = {"text/html": explorers.embed(spot, films[spot], root(page))}
    return str(nbformat.writes(notebook))


def reading(page: Path) -> NotebookNode:
    """A notebook with its stored outputs, folded where JupyterLab folds it."""
    notebook: NotebookNode = nbformat.read(page, as_version=4)
    for cell in (cell for cell in notebook.cells if cell.cell_type == "code"):
        if is_folded(cell) or cell.metadata.get("jupyter", {}).get("source_hidden"):
            first = cell.source.partition("\n")[0]
            label = first.removeprefix("# ") if first.startswith("# ") else tr("준비 코드")
            cell.metadata.tags = ["hide-input"]
            cell.metadata.mystnb = {"code_prompt_show": label, "code_prompt_hide": label}
    return notebook


def root(page: Path) -> str:
    """The way from a page up to the top of the book."""
    return "../" * contents.docname(page).count("/")


def colab_file(page: Path) -> str | None:
    """Where the book keeps the one-file edition of a notebook."""
    name = edition_names().get(page)
    return f"colab/{name}" if name and page.suffix == ".ipynb" else None


def _navigation() -> str:
    return "".join(
        "\n\n```{toctree}\n:hidden:\n"
        + (f":caption: {caption}\n" if caption else "")
        + "".join(f"\n{_entry(page)}" for page in group)
        + "\n```\n"
        for caption, group in contents.groups().items()
    )


def _entry(page: Path) -> str:
    """A lesson goes by its name alone, without the question after the colon."""
    name = contents.docname(page)
    return (
        f"{contents.title(page).partition(': ')[0]} <{name}>"
        if page in contents.lessons()
        else name
    )
