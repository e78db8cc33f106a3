"""Write files and folders so that a failure leaves nothing half done."""

import re
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from coursekit.language import tr

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)
WAITS = (0.1, 0.4, 1.5)  # seconds; on Windows an antivirus holds a new file for a moment


def require_unused(out: Path) -> None:
    """Refuse, before any work is done, a place that holds something or cannot be written."""
    if out.exists() and (out.is_file() or any(out.iterdir()) or out.samefile(".")):
        raise ValueError(
            tr("{path}: 이미 있어서 덮어쓰지 않았습니다. --out에 새 폴더 이름을 주세요.", path=out)
        )
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        (probe := _beside(out)).mkdir()
        probe.rmdir()
    except OSError as error:
        raise ValueError(
            tr("{path}: 폴더를 만들 수 없습니다({why}).", path=out, why=error.strerror)
        ) from error


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """Yield a hidden folder that becomes `out` if the block succeeds, and vanishes if not."""
    (folder := _beside(out)).mkdir()  # on Windows, only its owner could read what mkdtemp makes
    try:
        yield folder
        require_unused(out)
        if out.exists():
            out.rmdir()
        _move(folder, out)
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Let `write` make the file under another name, so that `path` is never half written."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = _beside(path)
    try:
        write(draft)
        _move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    """Write a whole file, unless it already holds `data`."""
    if not path.is_file() or path.read_bytes() != data:
        write_whole(path, lambda draft: draft.write_bytes(data))


def _beside(path: Path) -> Path:
    return path.absolute().with_name(f".classroom-{token_hex(4)}")


def _move(draft: Path, path: Path) -> None:
    for seconds in WAITS:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    draft.replace(path)


def file_stems(labels: Iterable[object]) -> list[str]:
    """A file name for each label: valid on every system, and distinct whatever the letter case."""
    stems: dict[str, str] = {}
    for label in labels:
        stem = base = re.sub(r"[^\w-]+", "_", str(label))[:60].strip("_-") or tr("이름없음")
        copies = 1
        while stem.casefold() in stems or WINDOWS_DEVICES.fullmatch(stem):
            copies += 1
            stem = f"{base}_{copies}"
        stems[stem.casefold()] = stem
    return list(stems.values())
