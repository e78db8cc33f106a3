"""Make the links that work in JupyterLab and on GitHub work in the book."""

import os
import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from classroom.output import write_bytes

from . import contents
from .pages import root
from .places import ROOT


def anchors(heading: str) -> list[str]:
    """First a name that Sphinx's search can put in a CSS selector, then GitHub's and Jupyter's."""
    github = re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-")
    plain = github if github[:1].isalpha() else f"절-{github}"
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
    pages = contents.pages()
    page = contents.page_named(app.env.docname)
    found: list[nodes.Element] = list(tree.findall(nodes.reference))
    found += [image for image in tree.findall(nodes.image) if page.suffix == ".md"]
    for node in found:
        key = "uri" if isinstance(node, nodes.image) else "refuri"
        link = urlsplit(node.get(key, ""))
        if link.scheme or not link.path:
            continue
        target = Path(os.path.normpath(page.parent / unquote(link.path)))
        if target in pages:
            path = f"{root(page)}{contents.docname(target)}.html"
            node[key] = link._replace(path=path).geturl()
        elif target.is_file() and target.is_relative_to(ROOT):
            folder = app.srcdir if key == "uri" else app.outdir  # Sphinx copies images itself
            write_bytes(Path(folder, target.relative_to(ROOT)), target.read_bytes())
        else:
            logging.getLogger(__name__).warning("no such file: %s", link.path, location=node)
            node.parent.replace(node, node.children)
