"""What the book adds to Sphinx: small changes to each page, once it has been parsed."""

import re

from docutils import nodes
from PIL import Image
from sphinx.application import Sphinx
from sphinx.util.typing import ExtensionMetadata

from coursekit.language import later, tr

from . import contents, links, maths
from .pages import colab_file, root
from .practice import sheets
from .search import Korean
from .slides import decks

EARLY = 100  # before Sphinx collects a page's headings and images
NOTE = later(
    "읽기용 페이지입니다. <kbd>Shift+Enter</kbd>로 셀을 실행하려면 "
    '<a href="{root}{colab}" download>노트북 파일</a>을 받아 Colab에 올리거나 '
    '<a href="{root}docs/learner.html">내 컴퓨터에서 여세요</a>.'
)


def raw(html: str, *classes: str) -> nodes.raw:
    return nodes.raw("", html, format="html", classes=list(classes))


def drop_comments(_app: Sphinx, tree: nodes.document) -> None:
    for node in list(tree.findall(nodes.raw)):
        node[:] = [nodes.Text(re.sub(r"(?s)<!--.*?-->", "", node.astext()))]


def typeset(_app: Sphinx, tree: nodes.document) -> None:
    found = [*tree.findall(nodes.math), *tree.findall(nodes.math_block)]
    formulas = [maths.Formula(node.astext(), isinstance(node, nodes.math_block)) for node in found]
    for node, html in zip(found, maths.typeset(formulas), strict=True):
        node.replace_self(raw(html, "formula", "no-search"))


def defer_figures(app: Sphinx, tree: nodes.document, _docname: str) -> None:
    """A figure loads when it nears the screen. Its room is kept, so links land on their heading."""
    for image in tree.findall(nodes.image):
        with Image.open(app.srcdir / image["uri"]) as picture:
            image["width"], image["height"] = map(str, picture.size)
        image["loading"] = "lazy"
        image["alt"] = image.get("alt") or tr("코드가 그린 그림")


def add_note(app: Sphinx, tree: nodes.document) -> None:
    """Under a notebook's title, say where its code can be run."""
    page = contents.page_named(app.env.docname)
    if (colab := colab_file(page)) and not sheets.is_ours(page):
        note = raw(tr(NOTE, root=root(page), colab=colab), "edition", "no-search")
        next(tree.findall(nodes.section)).insert(1, note)


def link_deck(app: Sphinx, tree: nodes.document) -> None:
    page = contents.page_named(app.env.docname)
    if page in contents.lessons():
        link = f'<a href="{root(page)}{decks.address(page)}">{tr("이 장의 슬라이드")}</a>'
        next(tree.findall(nodes.section)).insert(1, raw(link, "edition", "no-search"))


def setup(app: Sphinx) -> ExtensionMetadata:
    app.add_search_language(Korean)
    for change in drop_comments, links.name_sections, links.repoint, typeset, add_note:
        app.connect("doctree-read", change, priority=EARLY)
    app.connect("doctree-read", link_deck, priority=EARLY)
    app.connect("doctree-resolved", defer_figures)
    return {"parallel_read_safe": True}
