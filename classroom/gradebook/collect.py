"""List the files in a folder or zip. Nothing is unpacked to disk, so no path in a zip matters."""

import io
import lzma
import os
import re
import time
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path, PurePosixPath

from coursekit.language import later, tr

from ..wording import reason
from .book import FILE

MB = 2**20
MINUTE = 60
MAX_FILE_BYTES = 50 * MB
MAX_TOTAL_BYTES = 4096 * MB
MAX_FILES = 5000
MAX_ZIP_DEPTH = 2  # the LMS's zip, and a student's own zip inside it

JUNK = {"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"}
# RuntimeError is a password, or its subclass NotImplementedError an unknown compression.
READ_ERRORS = (OSError, EOFError, RuntimeError, zipfile.BadZipFile, zlib.error, lzma.LZMAError)
UTF8_FLAG = 0x800
# Colab and Jupyter put ".ipynb" in the names of their exports too.
DOCUMENT = re.compile(r"\.(pdf|html?|py|docx?|hwpx?|pptx?|xlsx?|csv|png|jpe?g)$", re.IGNORECASE)


@dataclass(frozen=True)
class Entry:
    """A file as handed in. It can be read until the walk that found it moves on."""

    name: str
    size: int
    load: Callable[[], bytes]
    time: float = 0

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise ValueError(
                reason(
                    later("파일이 {limit} MB를 넘습니다. 출력을 지워야 합니다."),
                    limit=MAX_FILE_BYTES // MB,
                )
            )
        try:
            return self.load()
        except READ_ERRORS as error:
            raise ValueError(
                reason(later("파일이 손상되었거나 잠겨 있어 열 수 없습니다({error})."), error=error)
            ) from error


def listing(source: Path) -> list[str]:
    """The names of all that was handed in. Input past a limit is refused before anything runs."""
    if not source.exists():
        raise ValueError(tr("제출물 폴더나 zip 파일이 없습니다: {source}", source=source))
    names, total = [], 0
    for entry in walk(source):
        names.append(entry.name)
        total += entry.size
        if len(names) > MAX_FILES:
            raise ValueError(
                tr("파일이 {limit:,}개를 넘습니다. 나누어 채점해 주세요.", limit=MAX_FILES)
            )
        if total > MAX_TOTAL_BYTES:
            raise ValueError(
                tr("압축을 푼 크기가 {limit:,} MB를 넘습니다.", limit=MAX_TOTAL_BYTES // MB)
            )
    if not names:
        raise ValueError(tr("제출된 파일이 하나도 없습니다: {source}", source=source))
    return names


def walk(source: Path) -> Iterator[Entry]:
    """Every file under a folder or in a zip, or the one file given, in the order of their names."""
    if source.is_dir():
        yield from _expanded(_in_folder(source), MAX_ZIP_DEPTH)
    elif source.suffix.lower() == ".zip":
        try:
            archive = zipfile.ZipFile(source)
        except (*READ_ERRORS, ValueError) as error:
            raise ValueError(
                tr("zip 파일이 손상되었습니다. 다시 내려받아 주세요: {source}", source=source)
            ) from error
        with archive:
            yield from _expanded(_in_zip(archive, ""), MAX_ZIP_DEPTH - 1)
    else:
        yield _on_disk(source, source.name)


def _expanded(entries: Iterator[Entry], depth: int) -> Iterator[Entry]:
    for entry in entries:
        if depth == 0 or not entry.name.lower().endswith(".zip"):
            yield entry
            continue
        try:
            inner = list(_in_zip(zipfile.ZipFile(io.BytesIO(entry.read())), entry.name + "/"))
        except (*READ_ERRORS, ValueError):
            inner = []
        if depth < MAX_ZIP_DEPTH:  # the outer zip has the LMS's clock, and this one the student's
            inner = [replace(each, time=entry.time) for each in inner]
        # A zip that is broken or empty stands for itself, so that its owner is shown.
        yield from _expanded(iter(inner), depth - 1) if inner else [entry]


def _in_folder(root: Path) -> Iterator[Entry]:
    for folder, subfolders, files in os.walk(root, onerror=_unlistable, followlinks=True):
        if FILE in files or ("feedback" in subfolders and "grades.csv" in files):  # results
            subfolders.clear()
            continue
        subfolders[:] = sorted(name for name in subfolders if not _is_junk(name))
        for path in (Path(folder, name) for name in sorted(files) if not _is_junk(name)):
            if path.is_file() and not _is_checkpoint(path.name, files):
                yield _on_disk(path, path.relative_to(root).as_posix())


def _on_disk(path: Path, name: str) -> Entry:
    status = path.stat()
    return Entry(_decoded(os.fsencode(name)), status.st_size, path.read_bytes, status.st_mtime)


def _in_zip(archive: zipfile.ZipFile, prefix: str) -> Iterator[Entry]:
    others = set(archive.namelist())
    for info in sorted(archive.infolist(), key=lambda info: info.filename):
        # Without the flag, zipfile reads the name's bytes as cp437.
        raw = info.orig_filename.encode("utf-8" if info.flag_bits & UTF8_FLAG else "cp437")
        name = _decoded(raw).replace("\\", "/").lstrip("/")
        wanted = name and not name.endswith("/") and not _is_checkpoint(info.filename, others)
        if wanted and not any(map(_is_junk, PurePosixPath(name).parts)):
            stamp = time.mktime((*info.date_time, 0, 0, -1))
            yield Entry(prefix + name, info.file_size, partial(_unpack, archive, info), stamp)


def _unpack(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as member:
        return member.read(info.file_size + 1)  # bounded, even if the header understates the size


def _decoded(name: bytes) -> str:
    """macOS writes decomposed UTF-8, and Korean Windows cp949; a zip says of neither which."""
    try:
        return unicodedata.normalize("NFC", name.decode("utf-8"))
    except UnicodeDecodeError:
        return name.decode("cp949", errors="replace")


def _is_junk(name: str) -> bool:
    hidden = name.startswith(".") and name != ".."
    return hidden or name in JUNK


def _is_checkpoint(name: str, others: Container[str]) -> bool:
    """A checkpoint outside its hidden folder is the student's work unless the original is there."""
    original = name.replace("-checkpoint.ipynb", ".ipynb")
    return original != name and original in others


def _unlistable(error: OSError) -> None:
    raise ValueError(tr("폴더를 열 수 없습니다: {path}", path=error.filename)) from error
