"""Write each edition's glossary from the lessons' own term tables: `python -m tools.glossary`."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import nbformat

from classroom.places import in_edition
from coursekit.language import LANGUAGES, later, speaking, tr

from .outline import parts

ROOT = Path(__file__).parents[1]
TABLE = re.compile(
    r"^\| (?:용어 \| 영어 \| 다른 이름 \| 뜻|Term \| Also called \| Meaning) \|"
    r"\n.*\n((?:\|.*\n?)+)",
    re.MULTILINE,
)
OPENING = later("""# 용어집

강의에 나오는 용어를 가나다순으로 모았습니다. 영문으로 시작하는 말은 맨 끝에 있습니다.
수업이나 시험에서 들은 말이 보이지 않으면 `Ctrl+F`로 '다른 이름' 열을 찾아보세요.
띄어쓰기가 다를 수 있으니 '혼동', '마디'처럼 일부만 넣는 것이 좋습니다.
장 번호를 누르면 그 용어를 배우는 절이 열립니다. 식은 [한 장 요약](summary.md)에 있습니다.
""")
COLUMNS = later("| 용어 | 영어 | 다른 이름 | 뜻 | 배우는 곳 |\n|:--|:--|:--|:--|:--|")


class Term(NamedTuple):
    name: str
    english: tuple[str, ...]  # empty in the English edition
    others: str
    meaning: str
    lesson: Path
    section: str | None  # the first that sets the term in bold


def terms(path: Path) -> Iterator[Term]:
    lesson = nbformat.read(path, as_version=4)
    prose = [part for part in parts(lesson) if part.cell.cell_type == "markdown"]
    rows = "".join(TABLE.findall("\n\n".join(part.cell.source for part in prose)))
    for row in rows.splitlines():
        name, *english, others, meaning = (cell.strip() for cell in row[1:-1].split("|"))
        section = next((p.section for p in prose if f"**{name}**" in p.cell.source), None)
        yield Term(name, tuple(english), others, meaning, path, section)


def glossary() -> str:
    """A term of several lessons has the first one's meaning, and a link to each."""
    taught: dict[str, list[Term]] = defaultdict(list)
    for path in sorted((ROOT / in_edition("notebooks")).glob("*.ipynb")):
        for term in terms(path):
            taught[term.name].append(term)
    names = sorted(taught, key=lambda name: (name[0].isascii(), name.replace(" ", "").lower()))
    blocks = [tr(OPENING)]
    for initial, group in groupby(names, lambda name: _initial(taught[name][0])):
        rows = "".join(_row(taught[name]) for name in group)
        blocks.append(f"## {initial}\n\n{tr(COLUMNS)}\n{rows}")
    return "\n".join(blocks)


def glossary_path() -> Path:
    return ROOT / in_edition("docs/glossary.md")


def _initial(term: Term) -> str:  # untranslated: only the Korean page has a group for Latin names
    if (name := term.name)[0].isascii():
        return "영문" if term.english else name[0].upper()
    consonant = unicodedata.name(unicodedata.normalize("NFD", name[0])[0])
    return unicodedata.lookup(consonant.replace("CHOSEONG", "LETTER").replace("SSANG", ""))


def _row(uses: list[Term]) -> str:
    first = uses[0]
    others = dict.fromkeys(other for use in uses for other in use.others.split(", ") if other)
    links = ", ".join(map(_link, uses))
    return (
        f"| {' | '.join([first.name, *first.english, ', '.join(others), first.meaning, links])} |\n"
    )


def _link(term: Term) -> str:
    anchor = f"#{term.section.replace(' ', '-')}" if term.section else ""
    address = Path(os.path.relpath(term.lesson, glossary_path().parent)).as_posix()
    return f"[{tr('{number}장', number=int(term.lesson.name[:2]))}]({address}{anchor})"


if __name__ == "__main__":
    for language in LANGUAGES:
        with speaking(language):
            glossary_path().write_text(glossary(), encoding="utf-8", newline="\n")
