"""Turn an author's functions and text into the cells that learners see and the checker runs."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Any

from coursekit.language import later

Code = Callable[..., Any]
NUMPY = "import numpy as np"
FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}  # JupyterLab's and Colab's
QUESTION = 'question("{}")'  # in a hand-out, in place of a set-up that differs by student
PICTURE = 'set_up("{}", picture=True)'  # in place of a set-up that holds numbers to be read off
SET_UP = later('set_up("{}")  # 이 문제의 준비 셀을 다시 실행합니다. 풀이는 이 아래에 쓰세요.')
# What an exercise's first cell gives, by the name that a learner's code would use.
LIBRARIES = {"plt": "import matplotlib.pyplot as plt", "np": NUMPY, "pd": "import pandas as pd"}
THEME = "from helpers import use_theme\n\nuse_theme()"
CLOSING = later("## 진행 상황")  # the heading below a notebook's last problem


@cache
def definition(function: Code, name: str | None = None) -> str:
    """The function's `def`, under another name if one is given."""
    source = textwrap.dedent(inspect.getsource(function)).rstrip()
    return re.sub(rf"\b{function.__name__}(?=\()", name or function.__name__, source)


@cache
def body(function: Code, name: str | None = None) -> str:
    """The function's body as a cell. A last `return x` becomes `name = x`, or goes if no name."""
    lines = definition(function).splitlines()
    node = ast.parse(definition(function)).body[0]
    assert isinstance(node, ast.FunctionDef)
    first, last = node.body[0].lineno - 1, node.body[-1]
    while lines[first - 1].lstrip().startswith("#") or not lines[first - 1]:
        first -= 1
    if isinstance(last, ast.Return):
        at = last.lineno - 1
        if name is None or lines[at].strip() == f"return {name}":
            del lines[at:]
        else:
            lines[at] = lines[at].replace("return", f"{name} =", 1)
    return textwrap.dedent("\n".join(lines[first:])).strip()


@cache
def parameters(function: Code | None) -> tuple[str, ...]:
    return tuple(inspect.signature(function).parameters) if function else ()


def assignments(numbers: Mapping[str, Any], names: Iterable[str]) -> str:
    return "\n".join(f"{name} = {numbers[name]!r}" for name in names if name in numbers)


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def fenced(source: str) -> str:
    return f"```python\n{source}\n```"


def fill(text: str, values: Mapping[str, Any]) -> str:
    """Dedent, and replace each `{{name}}`. Single braces and `$` are left to LaTeX."""
    return re.sub(r"\{\{(\w+)\}\}", lambda found: str(values[found[1]]), inspect.cleandoc(text))


def numerals(values: Any, between: str = ", ") -> str:
    """A number or several as one writes them by hand: at most four places, and a true minus."""
    if isinstance(values, Iterable):
        return between.join(map(numerals, values)).replace("+ −", "− ")
    return f"{round(values, 4) + 0:,.4f}".rstrip("0").rstrip(".").replace("-", "−")


def table(rows: Mapping[str, Iterable[object]]) -> str:
    """A Markdown table with a row for each entry. The first entry is the header."""
    cells = [
        [label, *(re.sub(r"^-(?=\d)", "−", str(value)) for value in values)]
        for label, values in rows.items()
    ]
    cells.insert(1, [":--"] + ["--:"] * (len(cells[0]) - 1))
    return "\n".join(f"| {' | '.join(row)} |" for row in cells)


def run_cell(source: str, namespace: dict[str, Any], file: str = "<problem>") -> Any:
    """Run a problem's cell in `namespace`, and return what a notebook would show for it."""
    tree = ast.parse(source, file)
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), namespace)
    return None
