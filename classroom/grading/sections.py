"""Cut a notebook at its problems' headings, and give each part its set-up."""

import dis
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, product
from types import CodeType

from coursekit.language import in_each_language, tr

from ..own.reading import Part, headings
from ..own.sets import ID
from ..problems import Problem
from ..problems.source import CLOSING, LIBRARIES, NUMPY, PICTURE, QUESTION, THEME
from ..selecting import SELECTOR
from .records import Cell

HEADING = re.compile(rf"^[ \t]*#+[ *]*({ID})", re.MULTILINE)
CLOSINGS = tuple(in_each_language(lambda: tr(CLOSING)).values())
IMPORTS = re.compile(
    re.escape("\n".join(LIBRARIES.values())) + rf"(?=\n\n({SELECTOR}\n)?from classroom import)"
)
THEME_LINES = re.compile("|".join(f"^{re.escape(x)}$" for x in THEME.split("\n\n")), re.MULTILINE)
COMMENT = re.compile(r"^[ \t]*#+ *(\w.*)", re.MULTILINE)


@dataclass
class Section:
    """The cells from a problem's heading to the next one's. Those above the first have no id."""

    id: str = ""
    cells: list[Cell] = field(default_factory=list)
    part: Part | None = None  # what it was in the instructor's own notebook

    def own_texts(self) -> list[Cell]:
        """The text cells that the student added."""
        texts = [cell for cell in self.cells if not cell.is_code and cell.source.strip()]
        ends = [at for at, cell in enumerate(texts) if cell.source.startswith(CLOSINGS)]
        if not self.part:
            return texts[bool(self.id) : min(ends, default=None)]
        added = (
            replace(cell, source=self._added(cell)) for cell in texts[: min(ends, default=None)]
        )
        return [cell for cell in added if cell.source]

    def comments(self) -> list[Cell]:
        """The comments that the student added to code cells, where an essay may stand too."""
        written = [cell for cell in self.cells if cell.is_code and cell.number]
        found = [(cell, COMMENT.findall(self._added(cell))) for cell in written]
        return [replace(cell, source="\n".join(lines)) for cell, lines in found if lines]

    def own_code(self) -> list[Cell]:
        """The code cells in which the student wrote more than comments and `check`."""
        written = re.compile(r"^[ \t]*(?!#|(check|hint|progress)\()\S", re.MULTILINE)
        return [cell for cell in self.cells if cell.is_code and written.search(self._added(cell))]

    def _added(self, cell: Cell) -> str:
        pieces = self.part.pieces if self.part else []
        given = {line.strip() for piece in pieces for line in piece.given.splitlines()} - {""}
        return "\n".join(x for x in cell.source.splitlines() if x.strip() not in given).strip()


def sections(
    cells: list[Cell], problems: Mapping[str, Problem], seed: int, parts: Sequence[Part] = ()
) -> list[Section]:
    """Set-up cells are numbered 0. A problem that has lost its heading is set up at the top."""
    problems = {key: problem for key, problem in problems.items() if not problem.heading}
    found, at = [Section()], -1
    for cell in _with_set_ups_marked(cells, problems, seed):
        heading = None if cell.is_code else HEADING.search(cell.source)
        if (opened := _opened(cell, parts, at)) is not None:
            part = parts[at := opened]
            found.append(Section(part.problem.id if part.problem else "", part=part))
        elif heading and heading[1] != found[-1].id and (heading[1] in problems or not parts):
            found.append(Section(heading[1]))
        found[-1].cells.append(cell)
    headless = [key for key in problems if all(section.id != key for section in found)]
    for section in found:
        first = next((cell for cell in section.cells if cell.is_code), None)
        for key in reversed(headless) if section is found[0] else [section.id]:
            if key in problems and not (first and first.source in _set_ups(problems[key], seed)):
                section.cells.insert(0, Cell(0, _set_ups(problems[key], seed)[1]))
    return found


def _opened(cell: Cell, parts: Sequence[Part], at: int) -> int | None:
    """The part that a cell opens, after part `at`: any question, or what lies just below."""
    texts = [] if cell.is_code else [heading.text for heading in headings(cell.source)]
    for n in chain(range(at + 1, len(parts)), range(at)):
        heading = parts[n].heading if parts[n].problem or n == at + 1 else ""
        if heading and any(text.startswith(heading) for text in texts):
            return n
    return None


def _set_ups(problem: Problem, seed: int) -> tuple[str, str]:
    """As it is handed out, and without its picture."""
    return problem.given_source(seed), problem.given_source(seed, picture=False) or NUMPY


def _with_set_ups_marked(
    cells: list[Cell], problems: Mapping[str, Problem], seed: int
) -> list[Cell]:
    """An untouched set-up draws, which is most of its time, only if a later cell needs that."""
    plain = dict(_set_ups(problem, seed) for problem in problems.values())
    calls = product((QUESTION, PICTURE), problems.values())
    asking = {call.format(problem.id): problem.given_source(seed) for call, problem in calls}
    marked = []
    later: set[str] = set()
    for cell in reversed(cells):
        cell = replace(cell, source=asking.get(cell.source, cell.source))
        if cell.is_code and cell.source and cell.source in plain:
            needed = later & (_names(cell.source)[1] - _names(plain[cell.source])[1])
            cell = replace(cell, number=0, source=cell.source if needed else plain[cell.source])
        elif cell.is_code:
            later |= _names(cell.source)[0]
            cell = replace(cell, source=_without_unused(cell.source, later))
        marked.append(cell)
    return marked[::-1]


def _without_unused(source: str, later: set[str]) -> str:
    """A first cell, less its theme and its slow imports unless some code reads their names."""
    if not IMPORTS.search(source):
        return source
    read = {"np", *later, *_names(THEME_LINES.sub("", IMPORTS.sub("", source)))[0]}
    kept = "\n".join(line * (name in read) for name, line in LIBRARIES.items())
    source = IMPORTS.sub(kept, source)
    return source if "use_theme" in read else THEME_LINES.sub("", source)


def _names(source: str) -> tuple[set[str], set[str]]:
    """As `global_names`; but every word counts as read, if only IPython can parse the cell."""
    try:
        return global_names(compile(source, "", "exec"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return set(re.findall(r"\w+", source)), set()


def global_names(code: CodeType) -> tuple[set[str], set[str]]:
    """The names that code reads before it assigns them, and those that it assigns."""
    read, assigned = set(), set()
    for step in dis.get_instructions(code):
        if step.opname == "STORE_NAME":
            assigned.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL"):
            read |= {step.argval} - assigned
        elif isinstance(step.argval, CodeType):
            read |= global_names(step.argval)[0] - assigned
    return read, assigned
