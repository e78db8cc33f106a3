"""The steps of a build, in order."""

import shutil
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from classroom.editions import edition
from classroom.output import write_bytes

from . import assets, contents, explorers, pages, publishing
from .films import films
from .places import HERE, WORK
from .practice import runtime, sheets
from .slides import decks
from .spots import spots

SOURCE, TREES, HTML = WORK / "source", WORK / "doctrees", WORK / "html"


def build(out: Path, *, quick: bool = False) -> None:
    """Whatever is put under `HTML` is published."""
    publishing.require_ours(out)
    assets.install()
    for folder in [] if quick else [SOURCE, TREES, HTML]:
        shutil.rmtree(folder, ignore_errors=True)

    drawn = films((spot for lesson in contents.lessons() for spot in spots(lesson)), quick=quick)
    for spot, film in drawn.items():
        explorers.write(spot, film, HTML)
    runtime.write(HTML)
    for page in contents.pages():
        staged = SOURCE / (contents.docname(page) + page.suffix)
        text = sheets.source(page, HTML) if sheets.is_ours(page) else pages.source(page, drawn)
        write_bytes(staged, text.encode())
        if (colab := pages.colab_file(page)) and not (HTML / colab).exists():
            write_bytes(HTML / colab, nbformat.writes(edition(page)).encode())
    decks.write(drawn, HTML)
    assets.copy(HTML)
    _run_sphinx([] if quick else ["--fail-on-warning"])
    publishing.publish(HTML, out)


def _run_sphinx(options: list[str]) -> None:
    write_bytes(SOURCE / "locales/ko/LC_MESSAGES/sphinx.po", (HERE / "theme.po").read_bytes())
    folders = ["--conf-dir", HERE, "--doctree-dir", TREES, SOURCE, HTML]
    if build_main(["--quiet", *options, *map(str, folders)]):
        raise ValueError("Sphinx reported the faults above, so nothing was published.")
