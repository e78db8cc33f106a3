"""Cut a notebook into top-level statements, and find which names each one binds and reads."""

import ast
import linecache
import re
import symtable
from collections.abc import Iterator
from dataclasses import dataclass, field

# These magics only wrap code, so the code is kept. All others do nothing while grading.
WRAPPERS = re.compile(r"\A\s*%%(?:time|timeit|capture)\b.*|(^[ \t]*|= *)%time +", re.MULTILINE)
HEADING = re.compile(r"\A\s*#+ *(\d\d-\d+|진행 상황)")
DISPLAY_CALLS = {"begin", "check", "drill", "hint", "progress", "solution"}
UNPARSABLE = (SyntaxError, ValueError, RecursionError, MemoryError)


@dataclass(frozen=True)
class Cell:
    """`number` counts from 1, and is 0 for a cell that the assignment supplies."""

    number: int
    source: str
    is_code: bool = True
    section: str = ""  # the problem whose heading it stands under


@dataclass(eq=False)
class Statement:
    """One thing to run. A cell that cannot be parsed is one statement, which raises its error."""

    cell: Cell
    key: str  # the same in every run of the notebook
    code: ast.stmt | Exception
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    checks: dict[str, str] = field(default_factory=dict)  # problem id → what `check` is passed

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
    try:
        nodes = _parse(cell).body
    except UNPARSABLE as error:
        bound = re.findall(r"^\s*(?:def +(\w+)|(\w+) *=)", cell.source, re.MULTILINE)
        broken = Statement(cell, f"{label}:0", error, {a or b for a, b in bound})
        return [broken] if cell.is_code else []
    return [_analysed(Statement(cell, f"{label}:{n}", node), node) for n, node in enumerate(nodes)]


def _parse(cell: Cell) -> ast.Module:
    try:
        return ast.parse(cell.source)
    except SyntaxError:
        if not cell.is_code:
            raise
    from IPython.core.inputtransformer2 import TransformerManager

    source = WRAPPERS.sub(lambda found: found[1] or "", cell.source)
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
    for part in ast.walk(node) if "check" in statement.reads else ():
        match part:
            case ast.Call(ast.Name("check"), [ast.Constant(str(problem_id)), answer]):
                statement.checks[problem_id] = ast.unparse(answer)
    return statement
