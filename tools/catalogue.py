"""Bring the English catalogue up to date with the code, and compile it.

Usage: python -m tools.catalogue
"""

import ast
import io
import re
import sys
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

import pandas as pd
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2.ext import babel_extract

from classroom.places import COURSE, SETS
from classroom.problems.translating import HANGUL, translated
from coursekit.language import DOMAIN, ENGLISH, LOCALE, PACKAGES
from helpers.data import bundled

PO = LOCALE / ENGLISH / "LC_MESSAGES" / f"{DOMAIN}.po"
CODE = (*PACKAGES, "tools")
CALLS = ("tr", "tr_count", "tr_in", "later")
EXEMPT = "# untranslated: "  # on a statement's first line, with the reason
DOCUMENTED = ast.Module | ast.ClassDef | ast.FunctionDef


class Found(NamedTuple):
    text: str
    context: str | None = None
    counted: bool = False


def sources() -> Iterator[Path]:
    for folder in CODE:
        paths = sorted((COURSE / folder).rglob("*"))
        yield from (path for path in paths if path.suffix in (".py", ".html", ".md", ".gz"))
    yield from sorted(SETS.glob("*.py"))


def messages(path: Path) -> Iterator[Found]:
    if path.parent == SETS:
        texts: list[str] = []
        translated(path.read_text(encoding="utf-8"), lambda text: texts.append(text) or "x")
        yield from (Found(text) for text in reversed(texts))
    elif path.suffix == ".py":
        yield from _in_code(path)
    elif path.suffix == ".gz":
        yield from _in_data(path)
    else:
        yield from _in_template(path)


def _in_code(path: Path) -> Iterator[Found]:
    is_help = path.relative_to(COURSE).parts[0] in PACKAGES
    nodes = ast.walk(ast.parse(path.read_bytes()))
    for node in sorted(nodes, key=lambda node: getattr(node, "lineno", 0)):
        if is_help and isinstance(node, DOCUMENTED):
            text = ast.get_docstring(node) or ""
            yield from [Found(text)] * _is_korean(text)
        if (call := _call(node)) and (texts := _constants(node)):
            context = texts[0] if call == "tr_in" else None
            yield from (Found(text, context, call == "tr_count") for text in texts[bool(context) :])


def _is_korean(text: str) -> bool:
    """English docstrings quote Korean words; Korean ones are in 합니다체 or mostly Hangul."""
    return bool(re.search(r"니다", text)) or len(HANGUL.findall(text)) * 3 > len(text)


def _call(node: ast.AST) -> str:
    name = getattr(node.func, "id", "") if isinstance(node, ast.Call) else ""
    return name if name in CALLS else ""


def _constants(call: ast.AST) -> list[str]:
    values = (getattr(argument, "value", None) for argument in getattr(call, "args", ()))
    return [value for value in values if isinstance(value, str)]


def _in_data(path: Path) -> Iterator[Found]:
    for name, column in pd.read_csv(path, dtype=str).items():
        yield Found(str(name))
        context = bundled.LABEL_CONTEXTS.get(str(name))
        yield from (
            Found(text, context) for text in column.dropna().unique() if HANGUL.search(text)
        )


def _in_template(path: Path) -> Iterator[Found]:
    with path.open("rb") as file:
        options = {"trimmed": "true", "silent": "false"}
        for _, call, found, _ in babel_extract(
            file, ("_", "gettext", "ngettext", *CALLS), (), options
        ):
            texts = [found] if isinstance(found, str) else [text for text in found or () if text]
            context = texts.pop(0) if call == "tr_in" else None
            yield from (Found(t, context, call in ("ngettext", "tr_count")) for t in texts[:1])


def unmarked(path: Path) -> Iterator[str]:
    """Korean strings in a module that no reader of English would get translated.

    A raw string is a pattern of what people write, and is never shown.
    """
    source = path.read_text(encoding="utf-8")
    lines = source.split("\n")

    def search(node: ast.AST) -> Iterator[str]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if is_docstring or isinstance(node, ast.stmt) and EXEMPT in lines[node.lineno - 1]:
            return
        is_text = isinstance(node, ast.Constant | ast.JoinedStr)
        if is_text and re.match("f?r", ast.get_source_segment(source, node) or ""):
            return
        if isinstance(node, ast.Constant) and HANGUL.search(str(node.value)):
            yield f"{path.name}:{node.lineno}: {node.value!r:.60}"
        for child in ast.iter_child_nodes(node):
            if not (_call(node) and isinstance(child, ast.Constant)):
                yield from search(child)

    return search(ast.parse(source))


def extracted() -> Catalog:
    """Every message, with the files that it is in, and no translation."""
    day = datetime(2027, 1, 2, tzinfo=UTC)  # fixed, so that equal catalogues are equal files
    catalogue = Catalog(ENGLISH, DOMAIN, "# The course in English, written by a language model.")
    catalogue.project, catalogue.version, catalogue.fuzzy = "regression-course", "", False
    catalogue.last_translator = catalogue.language_team = catalogue.msgid_bugs_address = ""
    catalogue.creation_date = catalogue.revision_date = day
    for path in sources():
        place = [(path.relative_to(COURSE).as_posix(), None)]
        for text, context, counted in messages(path):
            key, empty = ((text, text), ("", "")) if counted else (text, "")
            catalogue.add(key, empty, place, context=context).flags.clear()
    return catalogue


def stored() -> Catalog:
    with PO.open("rb") as file:
        return read_po(file)


def updated(old: Catalog) -> Catalog:
    """The code's messages with their translations. One whose Korean changed is empty again."""
    catalogue = extracted()
    for message in catalogue:
        if message.id and (known := old.get(message.id, message.context)):
            message.string = known.string if known.pluralizable == message.pluralizable else ""
        message.flags.clear()
    return catalogue


def untranslated(catalogue: Catalog) -> list[str]:
    forms = ((m.id, m.string) if m.pluralizable else ([m.id], [m.string]) for m in catalogue)
    return [str(korean[0]) for korean, english in forms if not (english and all(english))]


def as_files(catalogue: Catalog) -> dict[Path, bytes]:
    text, compiled = io.BytesIO(), io.BytesIO()
    write_po(text, catalogue, width=0, include_lineno=False)
    write_mo(compiled, catalogue)
    return {PO: text.getvalue(), PO.with_suffix(".mo"): compiled.getvalue()}


if __name__ == "__main__":
    catalogue = updated(stored())
    for path, content in as_files(catalogue).items():
        path.write_bytes(content)
    if missing := untranslated(catalogue):
        sys.exit("\n".join([f"Translate these in {PO.name}, and run this again:", *missing]))
