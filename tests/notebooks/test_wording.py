"""The course keeps to the words that classes and exams use."""

import re
from pathlib import Path

import nbformat
import pytest

from tools.glossary import TABLE

ROOT = Path(__file__).parents[2]
PATTERNS = [
    "README.ko.md",
    "docs/*.md",
    "docs/examples/*.ipynb",
    "notebooks/*.ipynb",
    "exercises/source/*.py",
    *(f"{package}/**/*.py" for package in ("helpers", "coursekit", "classroom")),
]
FILES = sorted(p for each in PATTERNS for p in ROOT.glob(each) if p.name != "glossary.md")
RETIRED = re.compile(
    r"\w*(?:(?<!의사결정)나무|(?<!꽃)잎|아니오|견[주줍줄준줘]|까닭|잣대|95% 구간|뿌리 노드)\w*"
)
MOST_QUESTIONS = 5  # "…까요?" in one lesson


def text_of(path):
    if path.suffix != ".ipynb":
        return path.read_text(encoding="utf-8")
    return "\n\n".join(cell.source for cell in nbformat.read(path, as_version=4).cells)


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_no_retired_word_is_used_outside_a_table_of_other_names(path):
    assert RETIRED.findall(TABLE.sub("", text_of(path))) == []


@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/*.ipynb")), ids=lambda path: path.stem)
def test_a_lesson_varies_its_questions_and_keeps_marking_for_homework(path):
    text = text_of(path)
    assert text.count("까요?") <= MOST_QUESTIONS
    assert "채점" not in text or path.stem == "00_start"
