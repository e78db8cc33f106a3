"""The record of what `classroom start` put into a working folder."""

import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from ..fingerprints import checksum, fingerprint

NAME = ".jupyter/course-files.json"
# The fingerprints of 0.1.0's and 0.2.0's files, by name. Later releases keep a record instead.
UNRECORDED = Path(__file__).with_name("unrecorded.json")


class Given(NamedTuple):
    """A file as it was handed over."""

    fingerprint: str
    checksum: str  # changes with a notebook's stored pictures too

    @classmethod
    def of(cls, name: str, content: bytes, last: "Given | None") -> "Given":
        """`last` spares the parsing of a notebook that has not changed since."""
        whole = checksum(content)
        return last if last and last.checksum == whole else cls(fingerprint(name, content), whole)


@dataclass
class Record:
    version: str = "0"
    files: dict[str, Given] = field(default_factory=dict)

    @classmethod
    def of(cls, folder: Path) -> "Record":
        """A missing or damaged record is an empty one, which vouches for no file."""
        try:
            stored = json.loads((folder / NAME).read_bytes())
            files = {name: Given(*map(str, given)) for name, given in stored["files"].items()}
            return cls(str(stored["version"]), files)
        except (OSError, ValueError, LookupError, TypeError, AttributeError):
            return cls()

    def is_after(self, version: str) -> bool:
        return _numbers(self.version) > _numbers(version)

    def stored(self) -> bytes:
        return json.dumps(vars(self), sort_keys=True).encode()


def unrecorded() -> dict[str, list[str]]:
    table: dict[str, list[str]] = json.loads(UNRECORDED.read_bytes())
    return table


def _numbers(version: str) -> list[int]:
    return [int(part) for part in re.findall(r"\d+", version)[:3]]
