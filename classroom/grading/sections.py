"""Cut a notebook at its problems' headings, and give each part its set-up."""

import re
import symtable
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache

from ..notebook import CLOSING
from ..problems import Problem
from .records import Cell

HEADING = re.compile(r"^[ \t]*#+[ *]*(\d\d-\d+)", re.MULTILINE)


@dataclass
class Section:
    """The cells from a problem's heading to the next one's. Those above the first have no id."""

    id: str = ""
    cells: list[Cell] = field(default_factory=list)

    def own_texts(self) -> list[Cell]:
        """The text cells that the student added."""
        texts = [cell for cell in self.cells if not cell.is_code and cell.source.strip()]
        ends = [at for at, cell in enumerate(texts) if cell.source.startswith(CLOSING)]
        return texts[bool(self.id) : min(ends, default=None)]


def sections(cells: list[Cell], problems: Mapping[str, Problem], seed: int) -> list[Section]:
    """Set-up cells are numbered 0. A problem that has lost its heading is set up at the top."""
    found = [Section()]
    for cell in _with_set_ups_marked(cells, problems, seed):
        heading = None if cell.is_code else HEADING.search(cell.source)
        if heading and heading[1] != found[-1].id:
            found.append(Section(heading[1]))
        found[-1].cells.append(cell)
    headless = [key for key in problems if all(section.id != key for section in found)]
    for section in found:
        first = next((cell for cell in section.cells if cell.is_code), None)
        for key in [section.id] if section.id else reversed(headless):
            if key in problems and not (first and first.source in _set_ups(problems[key], seed)):
                section.cells.insert(0, Cell(0, problems[key].given_source(seed, picture=False)))
    return found


def _set_ups(problem: Problem, seed: int) -> tuple[str, str]:
    return problem.given_source(seed), problem.given_source(seed, picture=False)


def _with_set_ups_marked(
    cells: list[Cell], problems: Mapping[str, Problem], seed: int
) -> list[Cell]:
    """An untouched set-up draws, which is most of its time, only if a later cell needs that."""
    plain = dict(_set_ups(problem, seed) for problem in problems.values())
    marked = []
    later: set[str] = set()
    for cell in reversed(cells):
        if cell.is_code and cell.source and cell.source in plain:
            needed = later & (_bound(cell.source) - _bound(plain[cell.source]))
            cell = replace(cell, number=0, source=cell.source if needed else plain[cell.source])
        elif cell.is_code:
            later.update(re.findall(r"(?<![.\w])\w+", cell.source))
        marked.append(cell)
    return marked[::-1]


@cache
def _bound(source: str) -> set[str]:
    table = symtable.symtable(source, "", "exec")
    return {symbol.get_name() for symbol in table.get_symbols() if symbol.is_local()}
