"""Which files are pages of the book, and how its navigation orders them."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

import nbformat

from classroom.places import in_edition
from coursekit.language import ENGLISH, KOREAN, in_each_language, language, speaking, tr, tr_in

from ..twins import korean_twin
from .places import ROOT

FRONTS = {KOREAN: ROOT / "README.ko.md", ENGLISH: ROOT / "README.md"}
HOMES = {KOREAN: "", ENGLISH: "en/"}  # of each edition's book, in the site
PART = re.compile(r"(?:\d+부|Part \d+)\. [^|*\n]*[^|*\s]")
LINK = re.compile(r"\]\((?:[\w.]+/)*([\w.-]+)")  # to the file's name


def front() -> Path:
    return FRONTS[language()]


def other_language() -> str:
    return ENGLISH if language() == KOREAN else KOREAN


def way_to(edition: str) -> str:
    """From the top of this edition's book to the top of that one's."""
    return "../" * HOMES[language()].count("/") + HOMES[edition]


def lessons() -> list[Path]:
    return sorted(ROOT.glob(in_edition("notebooks/[0-9]*.ipynb")))


def exercises() -> list[Path]:
    return sorted(ROOT.glob(in_edition("exercises/[0-9]*.ipynb")))


def solutions() -> list[Path]:
    return sorted(ROOT.glob(in_edition("exercises/solutions/[0-9]*.ipynb")))


def guides() -> list[Path]:
    """In the order in which the front page names them; the rest follow."""
    named = LINK.findall(front().read_text(encoding="utf-8"))
    twins = {korean_twin(path): path for path in ROOT.glob(in_edition("docs/*.md"))}
    shared = {*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")} - {*FRONTS.values()}
    found = [twins.get(path, path) for path in sorted(shared)]
    return sorted(found, key=lambda path: [*named, path.name].index(path.name))


def pages() -> list[Path]:
    return [front(), *lessons(), *exercises(), *solutions(), *guides()]


def in_each_edition(listing: Callable[[], list[Path]]) -> Iterator[tuple[str, Path]]:
    for edition, found in in_each_language(listing).items():
        yield from ((edition, page) for page in found)


def docname(page: Path) -> str:
    """The page's path in the book, less `.html`. It is the same in both editions."""
    if page in FRONTS.values():
        return "index"
    return korean_twin(page).relative_to(ROOT).with_suffix("").as_posix()


def address(page: Path) -> str | None:
    """From the top of this book, also to a page that only the other edition has."""
    return _addresses(language()).get(page)


@cache
def _addresses(_language: str) -> dict[Path, str]:
    way = way_to(other_language())
    with speaking(other_language()):
        theirs = {page: f"{way}{docname(page)}.html" for page in pages()}
    return theirs | {page: f"{docname(page)}.html" for page in pages()}


def page_named(name: str) -> Path:
    return next(page for page in pages() if docname(page) == name)


def title(page: Path) -> str:
    if page.suffix == ".md":
        text = page.read_text(encoding="utf-8")
    else:
        text = nbformat.read(page, as_version=4).cells[0].source
    return text.partition("\n")[0].removeprefix("# ")


def groups() -> dict[str, list[Path]]:
    """The navigation: each caption with its pages."""
    first, *rest = lessons()
    cells = nbformat.read(first, as_version=4).cells
    course_map = max((cell.source for cell in cells), key=lambda text: len(LINK.findall(text)))
    in_both = [guide for guide in guides() if (ROOT / "docs" / ENGLISH / guide.name).exists()]
    return {
        "": [first],
        **parts(course_map, rest),
        tr("연습 문제"): exercises(),
        tr_in("navigation", "풀이"): solutions(),
        tr("곁에 두고 볼 것"): in_both,
        tr("영문 문서"): [guide for guide in guides() if guide not in in_both],
    }


def parts(course_map: str, lessons: list[Path]) -> dict[str, list[Path]]:
    """A lesson belongs to the last part named before the map's first link to it."""
    part_of: dict[str, str] = {}
    for part, text in zip(PART.findall(course_map), PART.split(course_map)[1:], strict=True):
        part_of = dict.fromkeys(LINK.findall(text), part) | part_of
    grouped = defaultdict(list)
    for lesson in lessons:
        grouped[part_of.get(lesson.name, tr("더 읽을 강의"))].append(lesson)
    return grouped
