"""Make the links that work in JupyterLab and on GitHub work in the book."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from classroom.output import write_bytes
from coursekit.language import later, tr

from ..outline import HEADING
from . import contents
from .pages import root
from .places import ROOT
from .slides import decks

HREF = re.compile(r'(?<=href=")[^"]+')
CELL = "cell-id="  # opens JupyterLab's anchor for a cell
TO_DECK = later("슬라이드")  # the title of a link that leads to a lesson's deck


def anchors(heading: str) -> list[str]:
    """First a name that Sphinx's search can put in a CSS selector, then GitHub's and Jupyter's."""
    github = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    plain = github if github[:1].isalpha() else tr("절-{name}", name=github)
    return list(dict.fromkeys([plain, github, heading.replace(" ", "-")]))


def name_sections(_app: Sphinx, tree: nodes.document) -> None:
    """A heading that repeats gets -1, -2 and so on."""
    taken: set[str] = set()
    for section in tree.findall(nodes.section):
        names = first = anchors(section[0].astext())
        repeat = 0
        while taken.intersection(names):
            repeat += 1
            names = [f"{name}-{repeat}" for name in first]
        section["ids"] = names
        taken.update(names)


def repoint(app: Sphinx, tree: nodes.document) -> None:
    """A link to a page leads to its HTML; any other file of the course is copied into the book."""
    page = contents.page_named(app.env.docname)
    found: list[nodes.Element] = list(tree.findall(nodes.reference))
    found += [image for image in tree.findall(nodes.image) if page.suffix == ".md"]
    for node in found:
        key = "uri" if isinstance(node, nodes.image) else "refuri"
        link = urlsplit(node.get(key, ""))
        if link.scheme or not link.path:
            continue
        target = _target(page, link.path)
        if node.get("reftitle", "").lower() == tr(TO_DECK).lower() and target in contents.lessons():
            node[key] = root(page) + decks.address(target)
        elif contents.address(target):
            node[key] = in_book(page, node[key])
        elif target.is_file() and target.is_relative_to(ROOT):
            folder = app.srcdir if key == "uri" else app.outdir  # Sphinx copies images itself
            write_bytes(Path(folder, target.relative_to(ROOT)), target.read_bytes())
            node[key] = root(page) + target.relative_to(ROOT).as_posix()
        else:
            logging.getLogger(__name__).warning("no such file: %s", link.path, location=node)
            node.parent.replace(node, node.children)
    for output in list(tree.findall(nodes.raw)):  # the checker's feedback links to lessons
        output[:] = [nodes.Text(HREF.sub(lambda href: in_book(page, href[0]), output.astext()))]


def in_book(page: Path, href: str) -> str:
    """The book's address for a link that `page` holds. A link to a cell leads to its section."""
    link = urlsplit(href)
    target, anchor = _target(page, link.path), link.fragment
    if link.scheme or not (address := contents.address(target)):
        return href
    if anchor.startswith(CELL):
        anchor = _section_of(target, anchor.removeprefix(CELL))
    return link._replace(path=root(page) + address, fragment=anchor).geturl()


def _target(page: Path, path: str) -> Path:
    return Path(os.path.normpath(page.parent / unquote(path)))


def _section_of(notebook: Path, cell_id: str) -> str:
    anchor = ""
    for cell in nbformat.read(notebook, as_version=4).cells:
        if cell.cell_type == "markdown" and (heading := HEADING.match(cell.source)):
            anchor = anchors(heading[2])[0]
        if cell.id == cell_id:
            return anchor
    return ""
