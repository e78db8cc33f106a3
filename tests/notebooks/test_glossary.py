"""The glossary is made of the lessons' own term tables."""

from collections import defaultdict

import pytest

from classroom.places import in_edition
from tools.glossary import ROOT, glossary, glossary_path, terms

LESSONS = sorted([*ROOT.glob("notebooks/*.ipynb"), *ROOT.glob("notebooks/en/*.ipynb")])


@pytest.mark.parametrize("path", LESSONS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_term_of_a_lesson_is_introduced_in_bold(path):
    taught = list(terms(path))
    assert taught
    assert [term.name for term in taught if term.section is None] == []


def test_no_name_is_both_a_term_and_another_name_for_a_different_one(each_language):
    every = [term for path in ROOT.glob(in_edition("notebooks/*.ipynb")) for term in terms(path)]
    meant = defaultdict(set)
    for term in every:
        meant[term.name].add(term.english)
    assert {name: english for name, english in meant.items() if len(english) > 1} == {}
    assert {other for term in every for other in term.others.split(", ")} & meant.keys() == set()


def test_is_up_to_date(each_language):
    assert glossary_path().read_text(encoding="utf-8") == glossary(), "python -m tools.glossary"
