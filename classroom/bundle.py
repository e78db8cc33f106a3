"""Pack what a notebook needs into one folded cell, so that it runs with nothing installed.

The code of `helpers` and `coursekit` always travels. The rest travels when the text names it:
a data set by its name in quotes, the font by a word of DRAWS, `classroom` by an import.
In English, so do the translations of the files that travel, and no others.
"""

import ast
import base64
import io
import lzma
import re
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from importlib.metadata import distribution
from importlib.util import find_spec, resolve_name
from pathlib import Path, PureWindowsPath

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell

from coursekit.language import later, tr

from .excerpts import catalogue_for
from .payload import with_payload
from .places import COURSE, PACKAGE, SETS
from .problems import find_set
from .problems.source import FOLDED

Files = dict[str, bytes]

MAX_BYTES = 3_000_000
ROOT = PACKAGE.parent
DATA = ROOT / "helpers" / "data" / "sets"
FONT = ROOT / "coursekit" / "drawing" / "font"
MADE_FROM = {"forecast": "bikes"}
DRAWS = re.compile(r"\b(use_theme|draw_tree|figures)\b")  # what helpers offers of coursekit.drawing
LEARNERS_SIDE = ("classroom", "classroom.roster", "classroom.variants", "classroom.problems.kinds")
NO_CLASSROOM = later("이 노트북에는 채점 도구가 없습니다. 연습 문제 노트북에서 쓰세요.")


def bundle_cell(
    text: str,
    *,
    files: Mapping[str, bytes] = {},
    extra: Mapping[str, bytes] = {},
    sets: Iterable[str] = (),
    then: str = "",
) -> NotebookNode:
    """The cell for a notebook that says `text`, the same for the same arguments.

    `files` are put beside the notebook and `extra` among the packages, each by its path.
    The problems of `sets` travel with their solutions. `then` is code for the cell's end.
    """
    for name in files:
        if (path := PureWindowsPath(name)).anchor or ".." in path.parts:
            raise ValueError(
                tr("{name}: 노트북이 있는 폴더 안의 파일만 담을 수 있습니다.", name=name)
            )
    sources = [SETS / f"{find_set(key).stem}.py" for key in sets]
    text = "\n".join([text, then, *(path.read_text(encoding="utf-8") for path in sources)])
    code = _read(ROOT / "helpers", ROOT / "coursekit", only=(".py", ".pyi"))
    code |= _record("regression-course", "packages") | _spare("charset_normalizer")
    imported = re.findall(r"\b(?:from|import) (classroom\b[\w.]*)", text)
    if imported or any(name.startswith("classroom/") for name in extra):
        code |= _read(*_modules([*LEARNERS_SIDE, *imported]))
    else:
        code["spare/classroom.py"] = f"raise ImportError({tr(NO_CLASSROOM)!r})".encode()
    parts = [
        code,
        _read(FONT) if DRAWS.search(text) else {},
        _data(text),
        _sets(sources),
        {f"files/{PureWindowsPath(name).as_posix()}": content for name, content in files.items()},
        {f"packages/{name}": content for name, content in extra.items()},
    ]
    carried = {name.removeprefix("packages/") for part in parts for name in part}
    parts.append({_name(path): content for path, content in catalogue_for(carried).items()})
    source = with_payload(" ".join(_packed(_zipped(part)) for part in parts if part), then)
    if len(source.encode()) > MAX_BYTES:
        raise ValueError(_too_large(parts[1:]))
    cell: NotebookNode = new_code_cell(source, id="bundle", metadata=FOLDED)
    return cell


def _read(*places: Path, only: tuple[str, ...] = ("",)) -> Files:
    """Files of the course's packages, and the files in folders of theirs."""
    paths = {_name(path): path for place in places for path in (place, *place.rglob("*"))}
    kept = (name for name in paths if name.endswith(only) and "/." not in name)
    return {name: paths[name].read_bytes() for name in kept if paths[name].is_file()}


def _name(path: Path) -> str:
    return f"packages/{path.relative_to(ROOT).as_posix()}"


def _modules(names: Iterable[str]) -> set[Path]:
    """The files of these modules of `classroom`, and of all that they import from it."""
    found: set[Path] = set()
    waiting = list(names)
    while waiting:
        name = waiting.pop()
        place = ROOT.joinpath(*name.split("."))
        path = place / "__init__.py" if place.is_dir() else place.with_suffix(".py")
        if name.partition(".")[0] == "classroom" and path.is_file() and path not in found:
            found.add(path)
            waiting += [name.rpartition(".")[0], *_imports(path)]
    return found


def _imports(path: Path) -> Iterator[str]:
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def _data(text: str) -> Files:
    named = {MADE_FROM.get(word, word) for word in re.findall(r"(?<=[\"'])\w+(?=[\"'])", text)}
    data = _read(*(path for path in DATA.iterdir() if path.name.partition(".")[0] in named))
    credits = {_name(DATA / "data.md"): (COURSE / "docs" / "data.md").read_bytes()}
    return data | credits if data else {}


def _sets(sources: list[Path]) -> Files:
    shared = [path for path in SETS.glob("*.py") if sources and not path.name[0].isdigit()]
    return {f"packages/exercises/source/{p.name}": p.read_bytes() for p in (*sources, *shared)}


def _spare(package: str) -> Files:
    """A library's pure Python, for a kernel that lacks it."""
    spec = find_spec(package)
    assert spec and spec.origin
    modules = Path(spec.origin).parent.glob("*.py")
    code = {f"spare/{package}/{path.name}": path.read_bytes() for path in modules}
    return code | _record(package, "spare")


def _record(name: str, folder: str) -> Files:
    """A distribution's licence, and its version where `importlib.metadata` looks for it."""
    installed = distribution(name)
    licence = installed.read_text("licenses/LICENSE") or installed.read_text("LICENSE")
    if not licence:
        raise ValueError(
            tr("{name}의 LICENSE 파일을 찾지 못했습니다. 강의를 다시 설치해 주세요.", name=name)
        )
    record = f"{folder}/{name.replace('-', '_')}-{installed.version}.dist-info"
    metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: {installed.version}\n"
    return {f"{record}/LICENSE": licence.encode(), f"{record}/METADATA": metadata.encode()}


def _zipped(files: Files) -> bytes:
    """Not compressed, since xz does better with all the files at once."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # the same bytes on Windows
            archive.writestr(entry, files[name])
    return buffer.getvalue()


@lru_cache(maxsize=16)  # notebooks share the code and the font
def _packed(data: bytes) -> str:
    """As text. Stops early, unfinished, once that is too long for a cell anyway."""
    compressor, packed, stream = lzma.LZMACompressor(), b"", io.BytesIO(data)
    while len(packed) <= MAX_BYTES and (chunk := stream.read(2**18)):
        packed += compressor.compress(chunk)
    return base64.b64encode(packed + compressor.flush()).decode()


def _too_large(parts: list[Files]) -> str:
    sizes = {name.partition("/")[2]: len(data) for part in parts for name, data in part.items()}
    largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:3]
    listed = ", ".join(f"{name} {sizes[name] / 1e6:.2f}MB" for name in largest)
    return tr(
        "노트북 하나에는 압축해서 {limit:g}MB까지만 담을 수 있습니다. "
        "자료의 행이나 열을 줄여 주세요. 가장 큰 파일(압축 전): {files}",
        limit=MAX_BYTES / 1e6,
        files=listed,
    )
