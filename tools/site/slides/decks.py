"""Write the decks and their index into a book."""

from collections.abc import Mapping
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from pygments.formatters import HtmlFormatter

from classroom.output import write_bytes
from coursekit.language import language, tr, tr_in

from ...outline import DEEPER
from ...twins import korean_twin
from .. import assets, contents, explorers
from ..frames import Film
from ..spots import Spot, spots
from . import prose, rules

STYLES = [*assets.STYLES, "inconsolata/latin-400.css", "slides.css"]
TEMPLATES = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.filters |= {"html": prose.html, "inline": prose.inline}
TEMPLATES.globals |= {"styles": STYLES, "title": contents.title, "DEEPER": DEEPER}
TEMPLATES.globals |= {"language": language, "tr": tr, "tr_in": tr_in}


def address(lesson: Path) -> str:
    """A lesson's deck, from the top of the book."""
    return f"slides/{lesson.stem}.html"


def write(films: Mapping[Spot, Film], book: Path) -> None:
    for lesson in contents.lessons():
        live = {spot.cell: explorers.embed(spot, films[spot], "../") for spot in spots(lesson)}
        own, korean = (nbformat.read(path, as_version=4) for path in (lesson, korean_twin(lesson)))
        stacks = rules.stacks(own, live, korean)
        write_bytes(book / address(lesson), deck(stacks).encode())
    lessons = set(contents.lessons())
    groups = {name: pages for name, pages in contents.groups().items() if lessons & set(pages)}
    index = TEMPLATES.get_template("index.html").render(
        course=contents.title(contents.front()), groups=groups
    )
    write_bytes(book / "slides" / "index.html", index.encode())


def deck(stacks: list[list[rules.Slide]]) -> str:
    colours = HtmlFormatter(style="xcode").get_token_style_defs(".code")
    page = TEMPLATES.get_template("deck.html").render(stacks=stacks, colours=colours)
    return prose.typeset(page)
