"""Hold each English lesson and guide to its Korean twin.

Usage: python -m tools.twins FILE...   once those English files say what their twins now say
"""

import ast
import hashlib
import json
import re
import sys
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from classroom.places import COURSE
from classroom.problems.translating import HANGUL
from coursekit.language import ENGLISH, KOREAN

from .lint import code_cells

LEDGER = Path(__file__).with_suffix(
    ".json"
)  # digests of the Korean that each twin was written from
WRITTEN = ("notebooks/en/*.ipynb", "docs/en/*.md", "docs/en/examples/*.ipynb")
SELECTING = ("import helpers", f"helpers.set_language({ENGLISH!r})")


def language_of(path: Path) -> str:
    return ENGLISH if path.resolve().relative_to(COURSE).parts[1:2] == (ENGLISH,) else KOREAN


def korean_twin(path: Path) -> Path:
    top, *rest = path.resolve().relative_to(COURSE).parts
    return COURSE.joinpath(top, *rest[language_of(path) == ENGLISH :])


def english_files() -> list[Path]:
    """Those that someone wrote. The glossary and the exercises are generated."""
    paths = (path for pattern in WRITTEN for path in sorted(COURSE.glob(pattern)))
    return [path for path in paths if path.stem != "glossary"]


def code_differences(korean: NotebookNode, english: NotebookNode) -> Iterator[str]:
    """Twin cells may differ in strings, comments and Korean names, and in choosing the language."""
    for number, pair in enumerate(zip_longest(code_cells(korean), code_cells(english)), 1):
        if None in pair:
            yield f"In [{number}] has no twin"
            return
        ours, theirs = (_statements(cell.source) for cell in pair)
        if number == 1:
            if SELECTING[1] not in map(ast.unparse, theirs):
                yield f"In [1] does not call {SELECTING[1]}"
            ours, theirs = (
                [each for each in body if ast.unparse(each) not in SELECTING]
                for body in (ours, theirs)
            )
        if not _alike(ours, theirs):
            yield f"In [{number}] differs from its twin"
        if pair[0].metadata.get("tags") != pair[1].metadata.get("tags"):
            yield f"In [{number}] has other tags than its twin"


def _statements(source: str) -> list[ast.stmt]:
    from IPython.core.inputtransformer2 import TransformerManager

    return ast.parse(TransformerManager().transform_cell(source)).body


def _alike(korean: object, english: object) -> bool:
    if isinstance(korean, ast.Constant) and isinstance(korean.value, str):
        return isinstance(english, ast.Constant) and isinstance(english.value, str)
    if isinstance(korean, ast.JoinedStr) and isinstance(english, ast.JoinedStr):
        ours, theirs = _fields(korean), _fields(english)  # a sentence may order them otherwise
        return (
            len(ours) == len(theirs)
            and all(any(_alike(a, b) for b in theirs) for a in ours)
            and all(any(_alike(a, b) for a in ours) for b in theirs)
        )
    if isinstance(korean, ast.AST):
        parts = ((getattr(korean, f, None), getattr(english, f, None)) for f in korean._fields)
        return type(korean) is type(english) and all(_alike(a, b) for a, b in parts)
    if isinstance(korean, list) and isinstance(english, list):
        return len(korean) == len(english) and all(map(_alike, korean, english))
    return korean == english or isinstance(korean, str) and bool(HANGUL.search(korean))


def _fields(text: ast.JoinedStr) -> list[ast.FormattedValue]:
    return [part for part in text.values if isinstance(part, ast.FormattedValue)]


def passages(path: Path) -> list[str]:
    """A notebook's cells, or a page's paragraphs."""
    if path.suffix == ".ipynb":
        return [cell.source for cell in nbformat.read(path, as_version=4).cells]
    return re.split(r"\n\n+", path.read_text(encoding="utf-8"))


def _digests(english: Path) -> dict[str, str]:
    texts = (" ".join(text.split()) for text in passages(korean_twin(english)))
    return {hashlib.sha256(text.encode()).hexdigest()[:6]: text for text in texts}


def _key(english: Path) -> str:
    return english.resolve().relative_to(COURSE).as_posix()


def changed_passages(english: Path, ledger: Path = LEDGER) -> list[str]:
    """What has changed in the Korean since this file was last brought into line with it."""
    then, now = json.loads(ledger.read_bytes()).get(_key(english), "").split(), _digests(english)
    changed = [text[:60] for digest, text in now.items() if digest not in then]
    return changed or ["a passage was removed or moved"] * (then != list(now))


def accept(english: Path, ledger: Path = LEDGER) -> None:
    known = json.loads(ledger.read_bytes()) | {_key(english): " ".join(_digests(english))}
    text = json.dumps(known, indent=1, sort_keys=True)
    ledger.write_text(text + "\n", encoding="utf-8", newline="\n")


def hangul_in(path: Path) -> list[str]:
    """Korean words in a page, or in a notebook's cells and outputs."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = json.dumps(json.loads(text), ensure_ascii=False)
    return re.findall(f"{HANGUL.pattern}+|[「」]", text)


if __name__ == "__main__":
    for name in sys.argv[1:]:
        if Path(name).resolve() not in english_files():
            sys.exit(f"{name} is no English lesson or guide")
        accept(Path(name))
