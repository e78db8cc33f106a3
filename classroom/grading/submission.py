"""Read a handed-in notebook without running it: its cells, whose it is, and what it answers."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from ..checking.display import LOOKS
from ..payload import without_payload
from ..problems import Problem
from ..roster import Student, named_in, signed_as, tidy
from ..sealed.receipts import LABEL as RECEIPT
from ..variants import SHEET_LABEL
from .records import Cell

MAX_CHARACTERS = 1_000_000  # of code; outputs and pictures do not count
MAX_CELLS = 5000
MAX_NAME = 100
MAX_COPIES = 3
QUOTED = r'"(?:[^"\\\n]|\\.)*"'
BEGIN = re.compile(r"\bbegin\(\s*\[([\s\w\"',-]*)\](?:,\s*seed=(\d{1,20}))?([^)]*)")
VERSION = re.compile(r"(\d+-\d+)[\"']:\s*(\d{1,4})")
# The first line that `check` shows, such as "✓ 02-1 정답". A drill's has 연습 after the id.
STATUS_OF = {sign: status for status, (sign, _, _) in LOOKS.items()}
SAVED_CHECK = re.compile(
    rf"^([{''.join(STATUS_OF)}]) ([\w-]+) (?!연습)(?:.*\n.*{RECEIPT} (\w+))?", re.MULTILINE
)
SAVED_SHEET = re.compile(re.escape(SHEET_LABEL).replace(r"\{\}", r"(\d{1,4})"))
COPY_SUFFIX = re.compile(r" ?\(\d{1,2}\)$")


class Seen(NamedTuple):
    status: str
    receipt: str  # in an exam


@dataclass(frozen=True)
class Submission:
    """A notebook's cells, and for each the verdicts of `check` that its saved output shows."""

    cells: list[Cell]
    checks: list[dict[str, Seen]]
    sheets: set[int]  # the numbers of the hand-out's variants that its saved output shows

    @classmethod
    def parse(cls, data: bytes) -> "Submission":
        if not data.strip():
            raise ValueError("빈 파일입니다.")
        try:
            saved = json.loads(data, strict=False)["cells"]
            cells = [_cell(number, cell) for number, cell in enumerate(saved, 1)]
        except UnicodeError as error:
            raise ValueError("노트북(.ipynb)이 아니거나, UTF-8로 저장되지 않았습니다.") from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(
                "노트북(.ipynb)이 아니거나, 내용이 잘리거나 손상되었습니다."
            ) from error
        size = sum(len(cell.source) for cell in cells if cell.is_code)
        if len(cells) > MAX_CELLS or size > MAX_CHARACTERS:
            raise ValueError(
                f"셀이 {MAX_CELLS:,}개를 넘거나 코드가 {MAX_CHARACTERS:,}자를 넘습니다."
            )
        shown = [_shown(cell) for cell in saved]
        checks = [
            {key: Seen(STATUS_OF[sign], n) for sign, key, n in SAVED_CHECK.findall(text)}
            for text in shown
        ]
        return cls(cells, checks, {int(n) for text in shown for n in SAVED_SHEET.findall(text)})

    def last_checks(self, problem_id: str) -> set[Seen]:
        """What the lowest `check` showed, and the one run last: a restart confuses the counts."""
        shown = [
            (cell.count, cell.number, checks[problem_id])
            for cell, checks in zip(self.cells, self.checks, strict=True)
            if problem_id in checks and checks[problem_id].status != "blank"
        ]
        return {shown[-1][2], max(shown)[2]} if shown else set()

    def version(self, problem_id: str) -> int | None:
        """The version of a problem that the first cell asks for, if it lists the problem."""
        found = BEGIN.search(self._text)
        if not found or problem_id not in re.findall(r"\d+-\d+", found[1]):
            return None
        return int(dict(VERSION.findall(found[3])).get(problem_id, 1))

    @property
    def signature(self) -> Student:
        """What the name cell says. It is read as text, since `학번 = 0123` is not valid Python."""
        return Student(self._field("학번"), self._field("이름"))

    @property
    def seed(self) -> int | None:
        """The numbers that the notebook was made with. Only ever used to warn of a mix-up."""
        found = BEGIN.search(self._text)
        return int(found[2]) if found and found[2] else None

    def foreign(self, problems: Sequence[Problem]) -> str | None:
        """Why this is not an answer to these problems, if it is not."""
        words = set(re.findall(r"\d\d-\d+(?=[\"'])|\w+", self._text))
        line = " ".join(self._text.split())  # every own notebook has a Q1, so there headings tell
        present = [
            p
            for p in problems
            if (p.heading in line if p.heading else words & {p.name, p.former_name, p.id})
        ]
        found = BEGIN.search(self._text)
        listed = re.findall(r"\d+-\d+", found[1]) if found else []
        if set(listed) - {problem.id for problem in problems} and len(present) < len(problems):
            return f"다른 과제({listed[0]} ~ {listed[-1]})의 노트북입니다."
        return None if present else "이 과제의 문제가 하나도 들어 있지 않습니다."

    @cached_property
    def _text(self) -> str:
        return "\n".join(cell.source for cell in self.cells)

    def _field(self, label: str) -> str:
        pattern = rf"^[ \t]*{label} *= *({QUOTED}|[^#\n]*)"
        for value in re.findall(pattern, self._text, re.MULTILINE):
            text = value.strip("\"'“”‘’ \t")
            if re.fullmatch(QUOTED, value):
                with suppress(ValueError):
                    text = _clean(json.loads(value))
            if text.strip(". ") and not text.startswith("input("):
                return tidy(text)[:MAX_NAME]
        return ""


def _cell(number: int, saved: Any) -> Cell:
    source = _clean(without_payload("".join(saved.get("source") or ""))[: MAX_CHARACTERS + 1])
    count = saved.get("execution_count")
    raised = [str(output["ename"]) for output in _outputs(saved) if "ename" in output]
    is_code = saved["cell_type"] == "code"
    return Cell(number, source, is_code, count if isinstance(count, int) else 0, "".join(raised))


def _outputs(saved: Any) -> list[dict[str, Any]]:
    """Damaged outputs never make a notebook unreadable."""
    outputs = saved.get("outputs")
    return [each for each in outputs if isinstance(each, dict)] if isinstance(outputs, list) else []


def _shown(saved: Any) -> str:
    texts = []
    for output in _outputs(saved):
        with suppress(LookupError, TypeError):
            texts.append("".join(output.get("text") or output["data"]["text/plain"]))
    return "\n".join(texts)


def _clean(text: str) -> str:
    """Composed Hangul, Unix line ends, and no lone surrogates."""
    text = text.encode(errors="replace").decode().replace("\r\n", "\n")
    return unicodedata.normalize("NFC", text)


class Identifier:
    """Finds the student from the name cell, else from the file's or the folder's name."""

    def __init__(self, roster: Sequence[Student], files: list[str]) -> None:
        self.roster = roster
        paths = [PurePosixPath(file) for file in files]
        folders = {(path.parent, _stem(path.name)) for path in paths}
        self._folders_with = Counter(stem for _, stem in folders)
        self._files_under = Counter(parent for path in paths for parent in path.parents)
        self._notebooks_in = Counter(path.parent for path in paths if path.suffix == ".ipynb")

    def identify(self, signature: Student, file: str) -> tuple[Student, list[str]]:
        """The student, who may not be on the roster, and what the instructor should know."""
        guess = signature if str(signature) else Student(name=self._label(PurePosixPath(file)))
        if not self.roster:
            return guess, []
        signed, named = signed_as(signature, self.roster), named_in(file, self.roster)
        candidates = [student for student in signed if student in named] or signed or named
        if len(candidates) != 1:
            unsure = f"여러 학생에 해당합니다: {', '.join(map(str, candidates))}"
            return guess, [unsure if candidates else "명단에서 찾지 못했습니다."]
        student = candidates[0]
        if named and student not in named:
            return student, [f"이름 셀을 따랐지만, 파일 이름은 {named[0]}의 것입니다."]
        if str(signature) and not signed:
            return student, [f"이름 셀({signature})이 명단에 없어 파일 이름을 따랐습니다."]
        return student, []

    def is_attachment(self, file: str) -> bool:
        """Whether the file lies beside one notebook, in a folder that is one student's."""
        folder = PurePosixPath(file).parent
        return self._notebooks_in[folder] == 1 and not self._holds_everything(folder)

    def _label(self, path: PurePosixPath) -> str:
        """The folder's name if each student has a folder, else the file's."""
        own = [folder for folder in path.parents if not self._holds_everything(folder)]
        # A folder of several notebooks is a class's, unless they bear a name that many use.
        most = MAX_COPIES if self._folders_with[_stem(path.name)] > 1 else 1
        if not own or self._notebooks_in[path.parent] > most:
            return _stem(path.name)
        return "/".join(_stem(folder.name) for folder in reversed(own))

    def _holds_everything(self, folder: PurePosixPath) -> bool:
        return self._files_under[folder] == self._files_under[PurePosixPath()]


def _stem(name: str) -> str:
    return COPY_SUFFIX.sub("", re.sub(r"\.[A-Za-z]+$", "", name))
