import re
from pathlib import Path
from urllib.parse import unquote

import nbformat
import pytest

from classroom.places import in_edition
from tools.twins import english_files, korean_twin, language_of

ROOT = Path(__file__).parents[2]
PATTERNS = [
    "*.md",
    "docs/*.md",
    "docs/en/*.md",
    "notebooks/*.ipynb",
    "notebooks/en/*.ipynb",
    "exercises/*.ipynb",
    "exercises/[!.]*/*.ipynb",
    "exercises/en/solutions/*.ipynb",
]
PAGES = sorted(path for pattern in PATTERNS for path in ROOT.glob(pattern))
LESSONS = sorted(ROOT.glob("notebooks/*.ipynb"))


def markdown(path):
    if path.suffix == ".md":
        text = path.read_text(encoding="utf-8")
    else:
        cells = nbformat.read(path, as_version=4).cells
        text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    return re.sub(r"(?s)(```|~~~).*?\1", "", text)


def links(path):
    found = re.findall(r"\]\(([^)\s]+)[ )]", re.sub(r"`[^`\n]*`", "", markdown(path)))
    return [unquote(link) for link in found if not link.startswith("https://")]


def anchors(path):
    """As JupyterLab names a notebook's headings, and as GitHub names a Markdown file's."""
    headings = re.findall(r"(?m)^#+ (.*)", markdown(path))
    if path.suffix == ".ipynb":
        return {heading.replace(" ", "-") for heading in headings}
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_leads_somewhere(page):
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = (page.parent / name).resolve() if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
        if page.parent != ROOT:  # `classroom start` copies only these folders
            assert target.relative_to(ROOT).parts[0] in {"notebooks", "exercises", "docs"}, link


@pytest.mark.parametrize("number", range(len(LESSONS) - 1))
def test_a_lesson_links_to_the_next_and_to_its_exercises(number, each_language):
    lesson = ROOT / in_edition(f"notebooks/{LESSONS[number].name}")
    assert LESSONS[number + 1].name in links(lesson)
    if (ROOT / "exercises" / "source" / f"{lesson.stem}.py").exists():
        targets = {(lesson.parent / link).resolve() for link in links(lesson)}
        assert ROOT / in_edition(f"exercises/{lesson.name}") in targets


def test_an_english_page_never_leads_to_a_korean_one():
    korean = {korean_twin(path) for path in english_files()} | set(ROOT.glob("exercises/*.ipynb"))
    for page in (page for page in PAGES if language_of(page) == "en"):
        targets = {(page.parent / link.partition("#")[0]).resolve() for link in links(page)}
        assert targets & korean == set(), page
