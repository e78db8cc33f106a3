"""The files that the book takes from npm, at the versions in package-lock.json."""

import shutil
import subprocess
from pathlib import Path

from classroom.output import write_bytes

from .places import HERE, WORK

NPM = WORK / "npm"
MODULES = NPM / "node_modules"
# A folder under _static/, the folder of node_modules that fills it, and the files to take.
TAKEN = [
    ("katex", "katex", ["LICENSE"]),
    ("katex", "katex/dist", ["katex.min.css", "fonts/*.woff2"]),
    # Pretendard is a Reserved Font Name, so these are its author's own subsets, unchanged.
    ("pretendard", "pretendard/dist", ["LICENSE.txt"]),
    ("pretendard", "pretendard/dist/web/static", ["Pretendard-Regular.css", "Pretendard-Bold.css"]),
    ("pretendard", "pretendard/dist/web/static", ["woff2-dynamic-subset/*-Regular.*"]),
    ("pretendard", "pretendard/dist/web/static", ["woff2-dynamic-subset/*-Bold.*"]),
    ("reveal", "reveal.js", ["LICENSE"]),
    ("reveal", "reveal.js/dist", ["reveal.css", "reveal.js", "plugin/notes.js"]),
    ("inconsolata", "@fontsource/inconsolata", ["LICENSE", "latin-400.css", "files/*-latin-400-*"]),
]
# Under _static/: what any page needs to show Hangul, maths and explorers.
STYLES = [
    "pretendard/Pretendard-Regular.css",
    "pretendard/Pretendard-Bold.css",
    "katex/katex.min.css",
    "explorer.css",
]


def program(name: str) -> str:
    if path := shutil.which(name):
        return path
    raise ValueError(f"Building the book needs Node.js, and {name} is not on PATH.")


def install() -> None:
    """Run `npm ci` in the work folder, unless it has been run for this lock file."""
    lock, done = (HERE / "package-lock.json").read_bytes(), MODULES / ".installed"
    if done.exists() and done.read_bytes() == lock:
        return
    for manifest in HERE.glob("package*.json"):
        write_bytes(NPM / manifest.name, manifest.read_bytes())
    command = [program("npm"), "ci", "--ignore-scripts", "--loglevel=error"]
    subprocess.run(command, cwd=NPM, check=True)
    done.write_bytes(lock)


def copy(book: Path) -> None:
    for target, source, patterns in TAKEN:
        folder = MODULES / source
        for path in (path for pattern in patterns for path in folder.glob(pattern)):
            write_bytes(book / "_static" / target / path.relative_to(folder), path.read_bytes())
