"""Put the checker, NumPy and the page's scripts into the book, and measure what they can judge."""

import hashlib
import json
import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

from classroom.output import write_bytes
from coursekit.language import LOCALE, language

from .. import assets
from ..places import ROOT, WORK
from . import bridge, sections, survey

HERE = Path(__file__).resolve().parent
FOLDER = "practice"  # in the book
PYODIDE = assets.MODULES / "pyodide"
PYODIDE_FILES = ["pyodide.mjs", "pyodide.asm.*", "python_stdlib.zip", "pyodide-lock.json"]
PACKAGES = ["classroom", "coursekit", "helpers", "exercises/source"]
IN_BROWSER = ["bridge.py", "pencil.py", "running.py", "survey.py"]
SELECT = "from coursekit.language import set_language\nset_language({!r})\n"
SURVEY = """
import {readFile} from "node:fs/promises";
import {loadPyodide} from "pyodide";
const folder = new URL(process.argv[1]);
const {start} = await import(new URL("start.mjs", folder));
const read = async name => new Uint8Array(await readFile(new URL(name, folder)));
console.log((await start(loadPyodide, read, "survey")).report());
"""


def write(book: Path) -> None:
    folder = book / FOLDER
    taken = [path for pattern in PYODIDE_FILES for path in PYODIDE.glob(pattern)]
    for path in [*taken, *(HERE / "static").iterdir()]:
        write_bytes(folder / path.name, path.read_bytes())
    write_bytes(folder / "numpy.whl", _wheel().read_bytes())
    write_bytes(folder / "checker.zip", _checker())


def megabytes(book: Path) -> int:
    """What the first answer loads from a host that compresses nothing."""
    return round(sum(path.stat().st_size for path in _files(book)) / 1e6)


def offered(book: Path) -> set[str]:
    """The ids of the problems that the book's own runtime judges as CPython does."""
    loaded = (path for path in _files(book) if path.suffix not in (".js", ".css"))
    kept = WORK / "surveys" / f"{_digest(*loaded)}.json"
    if not kept.exists():
        node = [assets.program("node"), "--input-type=module", "--eval", SURVEY]
        run = subprocess.run(
            [*node, f"{(book / FOLDER).as_uri()}/"], cwd=assets.NPM, stdout=subprocess.PIPE
        )
        if run.returncode:
            raise ValueError("The checker failed on Pyodide, as shown above.")
        write_bytes(kept, json.dumps(survey.agreed(run.stdout)).encode())
    return set(json.loads(kept.read_bytes()))


def _files(book: Path) -> list[Path]:
    return sorted(path for path in (book / FOLDER).iterdir() if path.is_file())


def _digest(*paths: Path) -> str:
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:12]


def _wheel() -> Path:
    """Fetched once by pip, which checks the hash, for the platform that Pyodide says it is."""
    pins, lock = HERE / "requirements.txt", PYODIDE / "pyodide-lock.json"
    folder = WORK / "wheels" / _digest(pins, lock)
    if not any(folder.glob("*.whl")):
        about = json.loads(lock.read_bytes())["info"]
        options = [
            f"--platform=pyemscripten_{about['abi_version']}_wasm32",
            f"--python-version={about['python']}",
            f"--requirement={pins}",
            f"--dest={folder}",
        ]
        pip = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps"]
        if subprocess.run([*pip, *options]).returncode:
            raise ValueError("pip could not fetch NumPy for the browser, as shown above.")
    return next(folder.glob("*.whl"))


def _checker() -> bytes:
    """The course's Python as it is in the repository. The same sources give the same bytes."""
    paths = [path for package in PACKAGES for path in (ROOT / package).rglob("*.py*")]
    paths = [path for path in paths if path.suffix in (".py", ".pyi")]
    paths += (LOCALE / language()).rglob("*.mo")
    files = {path: path.read_bytes() for path in [*paths, *(HERE / name for name in IN_BROWSER)]}
    files[HERE / "__init__.py"] = SELECT.format(language()).encode()
    files[bridge.SECTIONS] = json.dumps(sections.addresses()).encode()
    with zipfile.ZipFile(buffer := BytesIO(), "w") as archive:
        for path, data in sorted(files.items()):
            entry = zipfile.ZipInfo(path.relative_to(ROOT).as_posix())
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
