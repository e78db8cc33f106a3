"""What a learner has done: a line for each event, in a file for each set.

Lines are only appended, so kernels need no lock, and a line that cannot be read costs no other.
"""

import json
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from coursekit.language import retold

from ..checking.display import LOOKS
from ..checking.result import Result
from ..problems import Problem

FORMAT = 1  # of a line; docs/problems.md describes it
FOLDER = Path(".jupyter", "progress")


class Entry(NamedTuple):
    kind: str = ""  # "check"; a drill's "round", "drill"; an exam's "start", "answer", "hand-in"
    id: str = ""  # of the problem; of the set for "start" and "hand-in"
    number: int = 0  # the drill's round, the exam's sitting or the hand-out's variant
    status: str = "blank"
    mistake: str = ""
    mistake_title: str = ""
    see: str = ""
    at: int = 0  # seconds since 1970

    @classmethod
    def of(cls, kind: str, key: str, number: int, result: Result) -> "Entry":
        named = (result.mistake, result.mistake_title, result.see)
        mistake, title, see = (text or "" for text in named)
        return cls(kind, key, number, result.status, mistake, title, see)

    @property
    def set_id(self) -> str:
        return self.id.partition("-")[0]


class Record:
    """Kept in a working folder. Without one, or if it cannot be written, kept in memory."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder
        self.unsaved: list[Entry] = []

    def entries(self, set_ids: Iterable[str]) -> list[Entry]:
        """Set by set, in the order in which they happened."""
        return [entry for set_id in set_ids for entry in self._of_set(set_id)]

    def last(self, kind: str, key: str, number: int | None = None) -> Entry | None:
        found = reversed(self.entries([Entry(id=key).set_id]))
        return next((e for e in found if e[:2] == (kind, key) and number in (None, e.number)), None)

    def verdicts(self, kind: str, numbers: dict[Problem, int]) -> dict[Problem, Entry]:
        """Each problem's last entry under its number, or a blank one."""
        entries = self.entries({problem.set_id for problem in numbers})
        last = {(entry.id, entry.number): entry for entry in entries if entry.kind == kind}
        return {problem: last.get((problem.id, n), Entry()) for problem, n in numbers.items()}

    def add(self, entry: Entry) -> None:
        """Note it, unless it only repeats the last of its kind."""
        last = self.last(entry.kind, entry.id)
        if last and last._replace(at=entry.at) == entry:
            return
        self.unsaved.append(entry._replace(at=entry.at or int(time.time())))
        with suppress(OSError):
            while self.folder and self.unsaved:
                _append(_file(self.folder, self.unsaved[0].set_id), self.unsaved[0])
                del self.unsaved[0]

    def _of_set(self, set_id: str) -> Iterator[Entry]:
        saved: list[Entry] = []
        with suppress(OSError):
            saved += _read(_file(self.folder, set_id)) if self.folder else ()
        return (entry for entry in saved + self.unsaved if entry.set_id == set_id)


def _file(folder: Path, set_id: str) -> Path:
    return folder / FOLDER / f"{set_id}.jsonl"


def _append(path: Path, entry: Entry) -> None:
    """In one write. The line's start ends whatever an interrupted write left before it."""
    line = json.dumps({"format": FORMAT, **entry._asdict()}, ensure_ascii=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("ab") as file:
        file.write(f"\n{line}".encode())


def _read(path: Path) -> Iterator[Entry]:
    for line in path.read_bytes().splitlines():
        with suppress(ValueError, TypeError, LookupError, RecursionError):
            stored = json.loads(line)
            entry = Entry(*(stored[field] for field in Entry._fields))
            is_sound = list(map(type, entry)) == list(map(type, Entry())) and entry.status in LOOKS
            if stored["format"] == FORMAT and is_sound:
                title, see = retold(entry.mistake_title), retold(entry.see)
                yield entry._replace(mistake_title=title, see=see)
