"""Write a folder of results all at once, and never over an earlier one."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)


def require_unused(out: Path) -> None:
    """Refuse, before any work is done, a place that holds something or cannot be written."""
    if out.exists() and (out.is_file() or any(out.iterdir()) or out.samefile(".")):
        raise ValueError(f"{out}: 이미 있어서 덮어쓰지 않았습니다. --out에 새 폴더 이름을 주세요.")
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryDirectory(dir=out.parent).cleanup()
    except OSError as error:
        raise ValueError(f"{out}: 폴더를 만들 수 없습니다({error.strerror}).") from error


@contextmanager
def staged(out: Path) -> Iterator[Path]:
    """Yield a hidden folder that becomes `out` if the block succeeds, and vanishes if not."""
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".classroom-") as hidden:
        folder = Path(hidden, "new")
        folder.mkdir()
        yield folder
        require_unused(out)
        if out.exists():
            out.rmdir()
        folder.rename(out)


def file_stems(labels: Iterable[object]) -> list[str]:
    """A file name for each label: valid on every system, and distinct whatever the letter case."""
    stems: dict[str, str] = {}
    for label in labels:
        stem = base = re.sub(r"[^\w-]+", "_", str(label))[:60].strip("_-") or "이름없음"
        copies = 1
        while stem.casefold() in stems or WINDOWS_DEVICES.fullmatch(stem):
            copies += 1
            stem = f"{base}_{copies}"
        stems[stem.casefold()] = stem
    return list(stems.values())
