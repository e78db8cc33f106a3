"""Which files are pages of the book, and how its navigation orders them."""

import re
from collections import defaultdict
from pathlib import Path

import nbformat

from .places import ROOT

FRONT = ROOT / "README.ko.md"
PART = re.compile(r"\d+부\. [^|*\n]*[^|*\s]")
LINK = re.compile(r"\]\((?:[\w.]+/)*([\w.-]+)")  # to the file's name


def lessons() -> list[Path]:
    return sorted(ROOT.glob("notebooks/[0-9]*.ipynb"))


def exercises() -> list[Path]:
    return sorted(ROOT.glob("exercises/[0-9]*.ipynb"))


def solutions() -> list[Path]:
    return sorted(ROOT.glob("exercises/solutions/[0-9]*.ipynb"))


def guides() -> list[Path]:
    """In the order in which the front page names them; the rest follow."""
    named = LINK.findall(FRONT.read_text(encoding="utf-8"))
    found = sorted({*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")} - {FRONT})
    return sorted(found, key=lambda path: [*named, path.name].index(path.name))


def pages() -> list[Path]:
    return [FRONT, *lessons(), *exercises(), *solutions(), *guides()]


def docname(page: Path) -> str:
    """The page's path in the book, less `.html`. It mirrors the repository."""
    return "index" if page == FRONT else page.relative_to(ROOT).with_suffix("").as_posix()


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
    korean = [guide for guide in guides() if re.search("[가-힣]", title(guide))]
    return {
        "": [first],
        **parts(course_map, rest),
        "연습 문제": exercises(),
        "풀이": solutions(),
        "곁에 두고 볼 것": korean,
        "영문 문서": [guide for guide in guides() if guide not in korean],
    }


def parts(course_map: str, lessons: list[Path]) -> dict[str, list[Path]]:
    """A lesson belongs to the last "N부. 제목" before the map's first link to it."""
    part_of: dict[str, str] = {}
    for part, text in zip(PART.findall(course_map), PART.split(course_map)[1:], strict=True):
        part_of = dict.fromkeys(LINK.findall(text), part) | part_of
    grouped = defaultdict(list)
    for lesson in lessons:
        grouped[part_of.get(lesson.name, "더 읽을 강의")].append(lesson)
    return grouped
