"""What a results folder remembers from one run to the next."""

import json
from contextlib import suppress
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from coursekit.language import KOREAN, LANGUAGES, tr

from ..grading.records import Grade, Mark
from ..output import write_bytes
from ..roster import Student
from ..wording import restored

FORMAT = 2
FILE, RECORDS = "gradebook.json", "records"


@dataclass
class Received:
    """One file as it was handed in. Typed marks hang on `key`, which a renaming does not change."""

    key: str
    grade: Grade
    run: int = 0  # the run that first saw it; 0 if only its marks are left, from before FORMAT 1
    digest: str = ""  # of its content; empty if it could not be opened
    source: str = ""  # the folder or zip that it came in
    time: float = 0
    downloaded: bool = False  # `time` is when it was downloaded, so it was handed in before that
    signature: Student = Student()
    label: str = ""  # what its path calls the student
    basis: str = ""  # a digest of all that its marks depend on; empty until it has marks
    modules: str = ""  # if a mark is held, a digest of what could be imported
    timeout: float = 0  # if a step was stopped, the limit that it had


@dataclass
class Book:
    """It holds all that the totals need, so they can be read without the assignment."""

    folder: Path
    title: str
    seed: int
    worth: dict[str, int]  # each problem's points
    written: list[str]  # the problems that a person marks
    roster: dict[Student, dict[str, str]] = field(default_factory=dict)  # with the other columns
    own_roster: bool = False  # it was given to `grade`, and is not the assignment's
    deadline: str = ""
    files: list[Received] = field(default_factory=list)
    language: str = KOREAN  # of the latest reports

    @classmethod
    def load(cls, folder: Path) -> "Book":
        stored = read_json(folder / FILE)
        try:
            if stored.pop("format") > FORMAT:
                raise ValueError(
                    tr(
                        "{folder}: 더 새 버전의 결과입니다. 패키지를 업데이트해 주세요.",
                        folder=folder,
                    )
                )
            stored["roster"] = {Student(**who): details for who, details in stored["roster"]}
            stored["files"] = [_received(each) for each in stored["files"]]
            return cls(folder, **stored)
        except (KeyError, TypeError, AttributeError) as error:
            raise ValueError(
                tr("{path}: 채점 기록이 손상되었습니다.", path=folder / FILE)
            ) from error

    def save(self) -> None:
        stored = {"format": FORMAT, **vars(self), "roster": list(self.roster.items())}
        del stored["folder"]
        write_json(self.folder / FILE, stored)

    def copy_of(self, file: Received) -> Path:
        return self.folder / RECORDS / "notebooks" / f"{file.digest}.ipynb"


def reported_in(folder: Path) -> str:
    """The language of a results folder, if it is one that can be read."""
    with suppress(OSError, ValueError, AttributeError):
        if (found := read_json(folder / FILE).get("language", KOREAN)) in LANGUAGES:
            return str(found)
    return ""


def _received(stored: dict[str, Any]) -> Received:
    grade = Grade(**stored["grade"] | {"student": Student(**stored["grade"]["student"])})
    grade.marks = {key: Mark.from_dict(mark) for key, mark in stored["grade"]["marks"].items()}
    grade.reasons = list(map(restored, grade.reasons))
    grade.language = grade.language or KOREAN * bool(grade.marks)  # as all were in format 1
    stored.update(grade=grade, signature=Student(**stored["signature"]))
    return Received(**stored)


def read_json(path: Path) -> Any:
    try:
        return json.loads(path.read_bytes())
    except ValueError as error:
        raise ValueError(tr("{path}: 채점 기록이 손상되었습니다.", path=path)) from error


def write_json(path: Path, value: object) -> None:
    """Dataclasses are written as their fields."""
    write_bytes(path, json.dumps(value, default=_fields).encode())


def _fields(value: Any) -> dict[str, object]:
    return {each.name: getattr(value, each.name) for each in fields(value)}
