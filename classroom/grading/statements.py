"""Cut a notebook into top-level statements, and find which names each one binds and reads."""

import ast
import linecache
import re
import symtable
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

# These magics only wrap code, so the code is kept. All others do nothing while grading.
WRAPPERS = re.compile(r"\A\s*%%(?:time|timeit|capture)\b.*|(^[ \t]*|= *)%time +", re.MULTILINE)
HEADING = re.compile(r"\A\s*#+ *(\d\d-\d+|진행 상황)")
DISPLAY_CALLS = {"begin", "check", "drill", "hint", "progress", "solution"}
TOP_LEVEL = re.compile(r"^(?![\s#)\]}]|(?:else|elif|except|finally)\b)(?=.)", re.MULTILINE)
MAX_PIECES = 200  # of a cell with a syntax error; the rest stays in the last one
MAX_JOINED = 30  # pieces that one statement, such as a long string, may span
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)

Part = tuple[ast.stmt | Exception, str]  # a statement, or an error and the text that has it


@dataclass(frozen=True)
class Cell:
    """`number` counts from 1, and is 0 for a cell that the assignment supplies."""

    number: int
    source: str
    is_code: bool = True
    section: str = ""  # the problem whose heading it stands under


@dataclass(eq=False)
class Statement:
    """One thing to run. Lines that cannot be parsed are one statement, which raises its error."""

    cell: Cell
    key: str  # the same in every run of the notebook
    code: ast.stmt | Exception
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    checks: dict[str, str] = field(default_factory=dict)  # problem id → what `check` is passed
    drills: set[str] = field(default_factory=set)  # the problems that it asks new numbers for

    @property
    def only_displays(self) -> bool:
        match self.code:
            case ast.Expr(ast.Call(ast.Name(name))):
                return name in DISPLAY_CALLS
        return False

    def run(self, namespace: dict[str, object]) -> None:
        if isinstance(self.code, Exception):
            raise self.code
        file = f"셀 {self.key.partition(':')[0]}"
        linecache.cache[file] = (0, None, self.cell.source.splitlines(keepends=True), file)
        exec(compile(ast.Module([self.code], []), file, "exec"), namespace)


def sectioned(cells: list[tuple[str, str]]) -> Iterator[Cell]:
    """Number the (cell type, source) pairs, and note which problem each stands under."""
    section = ""
    for number, (kind, source) in enumerate(cells, 1):
        if kind != "code" and (heading := HEADING.match(source)):
            section = heading[1]
        yield Cell(number, source, kind == "code", section)


def statements(cell: Cell, label: object) -> list[Statement]:
    parts: Iterable[Part]
    try:
        parts = [(node, "") for node in (_parse if cell.is_code else ast.parse)(cell.source).body]
    except UNPARSABLE:
        parts = _salvaged(cell.source) if cell.is_code else []
    found = []
    for n, (code, text) in enumerate(parts):
        bound = re.findall(r"^\s*(?:def +(\w+)|(\w+) *=)", text, re.MULTILINE)
        statement = Statement(cell, f"{label}:{n}", code, {a or b for a, b in bound})
        found.append(_analysed(statement, code) if isinstance(code, ast.stmt) else statement)
    return found


def _salvaged(source: str) -> Iterator[Part]:
    """Cut at unindented lines, so that a syntax error spoils only the statement that it is in."""
    cuts = sorted({0, *(found.start() for found in TOP_LEVEL.finditer(source))})[:MAX_PIECES]
    cuts.append(len(source))
    done = 0
    for at, start in enumerate(cuts[:-1]):
        if start < done:
            continue
        errors = []
        for end in cuts[at + 1 : at + 1 + MAX_JOINED]:
            try:
                nodes = _parse("\n" * source.count("\n", 0, start) + source[start:end]).body
            except UNPARSABLE as error:
                errors.append(error)
                continue
            yield from ((node, "") for node in nodes)
            done = end
            break
        else:
            yield errors[0], source[start : cuts[at + 1]]


def _parse(source: str) -> ast.Module:
    with suppress(SyntaxError):
        return ast.parse(source)
    from IPython.core.inputtransformer2 import TransformerManager

    source = WRAPPERS.sub(lambda found: found[1] or "", source)
    skipped = len(source) - len(source.lstrip("\n"))  # IPython drops them; line numbers need them
    return ast.parse("\n" * skipped + TransformerManager().transform_cell(source))


def _analysed(statement: Statement, node: ast.stmt) -> Statement:
    try:
        scopes = [top := symtable.symtable(ast.unparse(node), "", "exec")]
    except UNPARSABLE as error:
        statement.code = error
        statement.binds = {node.name} if isinstance(node, ast.FunctionDef) else set()
        return statement
    for scope in scopes:
        scopes.extend(scope.get_children())
        for symbol in scope.get_symbols():
            if scope is top or symbol.is_global():
                if symbol.is_assigned() or symbol.is_imported():
                    statement.binds.add(symbol.get_name())
                if symbol.is_referenced():
                    statement.reads.add(symbol.get_name())
    for part in ast.walk(node) if statement.reads & {"check", "drill"} else ():
        match part:
            case ast.Call(ast.Name("check"), [ast.Constant(str(problem_id)), answer]):
                statement.checks[problem_id] = ast.unparse(answer)
            case ast.Call(ast.Name("drill"), [ast.Constant(str(problem_id))]):
                statement.drills.add(problem_id)
    return statement
