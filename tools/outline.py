"""A lesson's main path, its 심화 sections and its folded cells, and how long each takes."""

import ast
import math
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

from nbformat import NotebookNode

from classroom.desk.folder import DEEPER as DEEPER
from coursekit.language import in_each_language, later, tr

DRAWING = later("# 그림: ")  # opens a cell that only draws, and shows when it is folded
SLIDE, NO_SLIDE = "slide", "no-slide"  # tags that put a cell on a slide, or keep it off
HEADING = re.compile(r"(#{2,3}) (.+)")
UNREAD = re.compile(r"<!--.*?-->|<details><summary>English.*?</details>|\]\(.*?\)", re.DOTALL)
LETTERS_A_MINUTE, LINES_A_MINUTE, FIGURES_A_MINUTE = 300, 5, 2


class Part(NamedTuple):
    """A cell, the `##` heading that it is under, and whether that or its `###` is 심화."""

    number: int
    cell: NotebookNode
    section: str
    deeper: bool


@cache
def forms(message: str) -> tuple[str, ...]:
    """A marker as each edition writes it."""
    return tuple(in_each_language(lambda: tr(message)).values())


def parts(lesson: NotebookNode) -> Iterator[Part]:
    section, deeper = "", False
    for index, cell in enumerate(lesson.cells):
        if cell.cell_type == "markdown" and (heading := HEADING.match(cell.source)):
            section = heading[2] if heading[1] == "##" else section
            deeper = any(text.startswith(forms(DEEPER)) for text in (section, heading[2]))
        yield Part(index, cell, section, deeper)


def is_folded(cell: NotebookNode) -> bool:
    return bool(cell.cell_type == "code" and cell.source.startswith(forms(DRAWING)))


def minutes(cells: Iterable[NotebookNode]) -> int:
    """The time to read and run the cells, rounded up to five minutes."""
    total = 0.0
    for cell in cells:
        if cell.cell_type == "markdown":
            total += len(re.findall(r"\w", UNREAD.sub("", cell.source))) / LETTERS_A_MINUTE
            continue
        total += sum("image/png" in out.get("data", {}) for out in cell.outputs) / FIGURES_A_MINUTE
        if not is_folded(cell):
            total += sum(bool(line.strip()) for line in cell.source.splitlines()) / LINES_A_MINUTE
    return 5 * math.ceil(total / 5)


def stated_time(lesson: NotebookNode) -> str:
    """What the opening of a Korean lesson must say, and that of its twin."""
    main = minutes(part.cell for part in parts(lesson) if not part.deeper)
    more = minutes(part.cell for part in parts(lesson) if part.deeper)
    if more:
        return tr("(약 {main}분, 심화는 {more}분 더)", main=main, more=more)
    return tr("(약 {main}분)", main=main)


def hidden_dependencies(lesson: NotebookNode) -> Iterator[str]:
    """Each name that a cell takes from a folded cell, or the main path from a 심화 section."""
    set_in: dict[str, Part] = {}
    for part in (part for part in parts(lesson) if part.cell.cell_type == "code"):
        for statement in ast.parse(re.sub(r"(?m)^[%!].*|.*\?$", "", part.cell.source)).body:
            read, written = _names(statement)
            for name in sorted(read & set_in.keys()):
                source = set_in[name]
                if is_folded(source.cell) and not is_folded(part.cell):
                    yield f"cell {part.number} takes {name} from folded cell {source.number}"
                if source.deeper and not part.deeper:
                    yield f"cell {part.number} takes {name} from deeper cell {source.number}"
            set_in |= dict.fromkeys(written, part)


def _names(statement: ast.stmt) -> tuple[set[str], set[str]]:
    """The notebook's names that a statement needs, and those that it sets or writes into."""
    nodes = list(ast.walk(statement))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    read = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    loops = [node.target for node in nodes if isinstance(node, ast.comprehension)]
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {name.id for loop in loops for name in ast.walk(loop) if isinstance(name, ast.Name)}
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return read - local - stored, {statement.name}
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return set(), {alias.asname or alias.name for alias in statement.names}
    items = [n for n in nodes if isinstance(n, ast.Subscript) and isinstance(n.ctx, ast.Store)]
    changed = {ast.unparse(item.value).partition(".")[0] for item in items}
    own = stored if isinstance(statement, ast.For | ast.With | ast.If | ast.Try) else set()
    return read - local - own, (stored - local) | changed
