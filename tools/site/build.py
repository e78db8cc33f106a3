"""The steps of a build, in order. Each edition is a book; the English one lies in `en/`."""

import shutil
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import nbformat
from sphinx.cmd.build import build_main

from classroom.editions import edition
from classroom.output import write_bytes
from coursekit.language import LANGUAGES, set_language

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
    # Sphinx and the caches hold one language, so each book has a process of its own.
    with ProcessPoolExecutor(1, get_context("spawn"), max_tasks_per_child=1) as pool:
        list(pool.map(_build_edition, LANGUAGES, [quick] * len(LANGUAGES)))
    publishing.publish(HTML, out)


def _build_edition(language: str, quick: bool) -> None:
    set_language(language)
    source, book = SOURCE / language, HTML / contents.HOMES[language]
    drawn = films((spot for lesson in contents.lessons() for spot in spots(lesson)), quick=quick)
    for spot, film in drawn.items():
        explorers.write(spot, film, book)
    runtime.write(book)
    for page in contents.pages():
        staged = source / (contents.docname(page) + page.suffix)
        text = sheets.source(page, book) if sheets.is_ours(page) else pages.source(page, drawn)
        write_bytes(staged, text.encode())
        if (colab := pages.colab_file(page)) and not (book / colab).exists():
            write_bytes(book / colab, nbformat.writes(edition(page)).encode())
    decks.write(drawn, book)
    assets.copy(book)
    write_bytes(source / "locales/ko/LC_MESSAGES/sphinx.po", (HERE / "theme.po").read_bytes())
    folders = ["--conf-dir", HERE, "--doctree-dir", TREES / language, source, book]
    if build_main(["--quiet", *["--fail-on-warning"] * (not quick), *map(str, folders)]):
        raise ValueError("Sphinx reported the faults above, so nothing was published.")
