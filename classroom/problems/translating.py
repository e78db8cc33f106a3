"""A set in English is its one Python file, with each Korean string and comment looked up.

Learners see a set's code as it is written, so it has no `tr` calls. A message is a string, an
f-string with its fields named or numbered, a comment, or a name such as `예측` in `assign(예측=…)`.
"""

import ast
import inspect
import io
import json
import re
import sys
import tokenize
from collections.abc import Callable, Iterator
from functools import cache
from importlib.abc import MetaPathFinder, SourceLoader
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_loader
from pathlib import Path
from string import Formatter

from coursekit.language import speaking, tr

Lookup = Callable[[str], str]

HANGUL = re.compile(r"[가-힣]")


def translated(source: str, lookup: Lookup = tr) -> str:
    """Python source with its messages replaced by what `lookup` gives for them."""
    lines = [line.encode() for line in source.split("\n")]  # ast counts columns in bytes
    for node in sorted(_texts(ast.parse(source)), key=lambda n: (-n.lineno, -n.col_offset)):
        first, last = node.lineno - 1, (node.end_lineno or 0) - 1
        is_long = lines[first][node.col_offset :].startswith(b'"""')
        literal = _literal(node, lookup, '"""' if is_long else '"').encode()
        before, after = lines[first][: node.col_offset], lines[last][node.end_col_offset :]
        lines[first : last + 1] = [before + literal + after]
    return _outside_strings(b"\n".join(lines).decode(), lookup)


def _texts(node: ast.AST) -> Iterator[ast.Constant | ast.JoinedStr]:
    """The outermost strings that have Hangul."""
    if isinstance(node, ast.Constant) and HANGUL.search(str(node.value)):
        yield node
    elif isinstance(node, ast.JoinedStr):
        yield from [node] * bool(HANGUL.search(ast.unparse(node)))
    else:
        for child in ast.iter_child_nodes(node):
            yield from _texts(child)


def _literal(node: ast.Constant | ast.JoinedStr, lookup: Lookup, quotes: str) -> str:
    if isinstance(node, ast.Constant):
        text = str(node.value)  # a block that opens on a line of its own is dedented before use
        return (
            quotes + _escaped(lookup(inspect.cleandoc(text) if text[0] == "\n" else text)) + quotes
        )
    message = ""
    fields: dict[str, str] = {}
    for part in node.values:
        if isinstance(part, ast.FormattedValue):
            field = _field(part, lookup)
            name = getattr(part.value, "id", "")
            name = name if name and fields.get(name, field) == field else str(len(fields) + 1)
            fields[name] = field
            message += f"{{{name}}}"
        elif isinstance(part, ast.Constant):
            message += _doubled(str(part.value))
    pieces = Formatter().parse(lookup(message) if HANGUL.search(message) else message)
    body = "".join(_doubled(_escaped(text)) + (fields[n] if n else "") for text, n, *_ in pieces)
    quotes = '"""' if any('"' in field for field in fields.values()) else '"'
    return f"f{quotes}{body}{quotes}"


def _field(part: ast.FormattedValue, lookup: Lookup) -> str:
    """`{value!r:spec}`, with the strings inside it translated too."""
    value = ast.unparse(ast.parse(translated(ast.unparse(part.value), lookup), mode="eval"))
    conversion = f"!{chr(part.conversion)}" if part.conversion > 0 else ""
    spec = f":{ast.unparse(part.format_spec)[2:-1]}" if part.format_spec else ""
    return f"{{{value}{conversion}{spec}}}"


def _escaped(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)[1:-1]


def _doubled(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def _outside_strings(source: str, lookup: Lookup) -> str:
    lines = source.split("\n")
    for token in reversed(list(tokenize.generate_tokens(io.StringIO(source).readline))):
        if token.type in (tokenize.COMMENT, tokenize.NAME) and HANGUL.search(token.string):
            (row, _), end = token.start, token.end[1]
            text, line = token.string.lstrip("# "), lines[row - 1]
            lines[row - 1] = line[: end - len(text)] + lookup(text) + line[end:]
    return "\n".join(lines)


@cache
def translated_package(folder: Path, language: str) -> str:
    """The name under which the folder's files are imported in that language."""
    edition = _Edition(folder, language)
    sys.meta_path.insert(0, edition)
    return edition.package


class _Edition(MetaPathFinder, SourceLoader):  # type: ignore[misc]  # its own bases disagree
    """Its files are not on disk, so `inspect` asks this loader for a function's source."""

    def __init__(self, folder: Path, language: str) -> None:
        self.folder, self.language, self.package = folder, language, f"problem_sets_{language}"

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        if name == self.package:
            return ModuleSpec(name, None, is_package=True)
        return spec_from_loader(name, self) if name.startswith(f"{self.package}.") else None

    def get_filename(self, name: str) -> str:
        return str(self.folder / self.language / f"{name.rpartition('.')[2]}.py")

    @cache  # noqa: B019 (there is one for each language)
    def get_data(self, path: str) -> bytes:
        with speaking(self.language):
            return translated((self.folder / Path(path).name).read_text(encoding="utf-8")).encode()
