"""The Colab editions: each notebook of the course as one file that runs alone."""

import os
import re
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from coursekit.language import later, tr

from .bundle import bundle_cell
from .desk.views import DASHBOARD
from .output import require_unused, staged
from .places import COURSE, in_edition

# Google Drive puts every upload in one folder, so the names must differ.
SUFFIXES = {"notebooks": "", "exercises": "_exercise", "exercises/solutions": "_solution"}
PAGES = ("summary", "glossary", "your-file")  # of docs/; as notebooks, Colab can show them
LINK = re.compile(r"\[([^\[\]]+)\]\(([\w./-]+\.(?:ipynb|md))(?:#[^)]*)?\)")
NOTE = later(
    "**먼저 바로 아래의 접힌 준비 셀을 실행하세요.** 셀을 클릭하고 `Shift+Enter`를 누르면 됩니다. "
    "런타임(커널)을 다시 시작했을 때도 이 셀부터 실행합니다."
)


def write_editions(out: Path) -> int:
    """Write them all into a new folder, and return how many there are."""
    require_unused(out)
    names = edition_names()
    with staged(out) as folder:
        for path, name in names.items():
            text = nbformat.writes(edition(path))
            (folder / name).write_text(text + "\n", encoding="utf-8", newline="\n")
    return len(names)


def edition_names() -> dict[Path, str]:
    """The name of the edition of each file that has one, in the current language."""
    return {COURSE / in_edition(f"docs/{page}.md"): f"{page}.ipynb" for page in PAGES} | {
        path: f"{path.stem}{suffix}.ipynb"
        for folder, suffix in SUFFIXES.items()
        for path in sorted((COURSE / in_edition(folder)).glob("[0-9]*.ipynb"))
        if path.stem != DASHBOARD  # alone, it would have no record to show
    }


def edition(path: Path) -> NotebookNode:
    notebook: NotebookNode
    if path.suffix == ".md":
        page = new_markdown_cell(path.read_text(encoding="utf-8"), id="page")
        notebook = new_notebook(cells=[page])
    else:
        notebook = nbformat.read(path, as_version=4)
        notebook.cells[1:1] = [
            new_markdown_cell(tr(NOTE), id="bundle-note"),
            _bundle(notebook, path),
        ]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _unlinked(cell.source, path.parent)
    return notebook


def _bundle(notebook: NotebookNode, path: Path) -> NotebookNode:
    """With the problems that the code names, and the files of data/ that the text names."""
    text = "\n".join(cell.source for cell in notebook.cells)
    data = {f"data/{file.name}": file for file in path.parent.glob("data/*")}
    files = {name: file.read_bytes() for name, file in data.items() if name in text}
    sets = re.findall(r'\bcheck\("(\d\d)-', text)
    return bundle_cell(text, files=files, sets=sorted(set(sets)))


def _unlinked(text: str, folder: Path) -> str:
    """Colab cannot follow a link to a file, so say which file to open."""

    def named(link: re.Match[str]) -> str:
        target = Path(os.path.normpath(folder / link[2]))
        if name := edition_names().get(target):
            return tr("{text}(`{file}`)", text=link[1], file=name)
        path = target.relative_to(COURSE).as_posix()
        return tr("{text}(강의 저장소의 `{path}`)", text=link[1], path=path)

    return LINK.sub(named, text)
