"""The glossary holds every term of the lessons' own tables, in order."""

import re
from pathlib import Path

import nbformat
import pytest

ROOT = Path(__file__).parents[2]
TABLE = re.compile(r"^\| 용어 \| 영어 .*\n.*\n((?:\|.*\n?)+)", re.MULTILINE)
SYMBOL = re.compile(r" (\$.*?\$|[xyŷȳ])(?=,|$)")


def rows(text):
    """The cells of every term table, without the symbol that may follow a term."""
    lines = "".join(TABLE.findall(text)).splitlines()
    cells = [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]
    return [(SYMBOL.sub("", terms), *rest) for terms, *rest in cells]


GLOSSARY = rows((ROOT / "docs" / "glossary.md").read_text(encoding="utf-8"))


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_lessons_terms_are_listed_with_their_english_and_a_link(path):
    cells = nbformat.read(path, as_version=4).cells
    taught = rows("\n\n".join(cell.source for cell in cells))
    listed = {term: english for term, english, _, links in GLOSSARY if path.name in links}
    assert taught
    for terms, english, _ in taught:
        assert set(terms.split(", ")) <= listed.keys()
        given = " ".join(listed[term] for term in terms.split(", "))
        assert set(re.findall(r"\w+", english)) <= set(re.findall(r"\w+", given)), terms


def test_terms_come_once_in_korean_order_with_other_scripts_last():
    terms = [term.replace(" ", "") for term, *_ in GLOSSARY]
    assert terms == sorted(set(terms), key=lambda term: (term[0].isascii(), term))
