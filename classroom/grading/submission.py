"""Read a handed-in notebook without running it: its cells, whose it is, and what it answers."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from coursekit.language import KOREAN, in_each_language, later, tr

from ..checking.display import LOOKS
from ..payload import without_payload
from ..problems import Problem
from ..problems.problem import POINTS
from ..problems.source import CLOSING
from ..roster import Student, named_in, signed_as
from ..roster.signing import labels, signature_in
from ..sealed.receipts import LABEL as RECEIPT
from ..selecting import language_of
from ..variants import SHEET_LABEL
from ..wording import Why, reason
from .records import Cell
from .sections import HEADING

MAX_CHARACTERS = 1_000_000  # of code; outputs and pictures do not count
MAX_CELLS = 5000
MAX_COPIES = 3
BEGIN = re.compile(r"\bbegin\(\s*\[([\s\w\"',-]*)\](?:,\s*seed=(\d{1,20}))?([^)]*)")
VERSION = re.compile(r"(\d+-\d+)[\"']:\s*(\d{1,4})")
ID = r"[\w-]+"
DRILL = later("{id} 연습")
# The first line that `check` shows is such as "✓ 02-1 정답". A drill's has DRILL for the id.
STATUS_OF = {sign: status for status, (sign, _, _) in LOOKS.items()}
COPY_SUFFIX = re.compile(r" ?\(\d{1,2}\)$")


def _any_wording(message: str, field: str = "") -> str:
    """A pattern for the message in every language. `field` is one for what fills it."""
    wordings = in_each_language(lambda: re.split(r"\{\w*\}", tr(message))).values()
    return f"(?:{'|'.join(field.join(map(re.escape, parts)) for parts in wordings)})"


def _layout() -> re.Pattern[str]:
    """The lines that the current language's notebooks have: a level, the name cell, the end."""
    levels = "|".join(tr(level) for level in list(POINTS)[:3])
    return re.compile(rf"^(\*\*({levels}) · |{labels()[0]} *=|{tr(CLOSING)}$)", re.MULTILINE)


SAVED_CHECK = re.compile(
    rf"^([{''.join(STATUS_OF)}]) (?!{_any_wording(DRILL, ID)})({ID}) "
    rf"(?:.*\n.*{_any_wording(RECEIPT)} (\w+))?",
    re.MULTILINE,
)
SAVED_SHEET = re.compile(_any_wording(SHEET_LABEL, r"\d{1,4}"))
LAYOUTS, LABELS = in_each_language(_layout), in_each_language(labels)


class Seen(NamedTuple):
    status: str
    receipt: str  # in an exam


@dataclass(frozen=True)
class Submission:
    """A notebook's cells, and for each the verdicts of `check` that its saved output shows."""

    cells: list[Cell]
    checks: list[dict[str, Seen]]
    sheets: set[int]  # the numbers of the hand-out's variants that its saved output shows
    language: str = KOREAN

    @classmethod
    def parse(cls, data: bytes, expected: str = "") -> "Submission":
        """`expected` is the language of the hand-out, if there was one."""
        if not data.strip():
            raise ValueError(reason(later("빈 파일입니다.")))
        try:
            saved = json.loads(data, strict=False)["cells"]
            cells = [_cell(number, cell) for number, cell in enumerate(saved, 1)]
        except UnicodeError as error:
            raise ValueError(
                reason(later("노트북(.ipynb)이 아니거나, UTF-8로 저장되지 않았습니다."))
            ) from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError(
                reason(later("노트북(.ipynb)이 아니거나, 내용이 잘리거나 손상되었습니다."))
            ) from error
        size = sum(len(cell.source) for cell in cells if cell.is_code)
        if len(cells) > MAX_CELLS or size > MAX_CHARACTERS:
            raise ValueError(
                reason(
                    later("셀이 {cells:,}개를 넘거나 코드가 {characters:,}자를 넘습니다."),
                    cells=MAX_CELLS,
                    characters=MAX_CHARACTERS,
                )
            )
        shown = [_shown(cell) for cell in saved]
        checks = [
            {key: Seen(STATUS_OF[sign], n) for sign, key, n in SAVED_CHECK.findall(text)}
            for text in shown
        ]
        sheets = {int(re.sub(r"\D", "", label)) for label in SAVED_SHEET.findall("\n".join(shown))}
        return cls(cells, checks, sheets, _language(cells, expected))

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
        """What the name cell says."""
        sources = [cell.source for cell in self.cells]
        found = (signature_in(sources, LABELS[each]) for each in (self.language, KOREAN))
        return next(filter(str, found), Student())

    @property
    def seed(self) -> int | None:
        """The numbers that the notebook was made with. Only ever used to warn of a mix-up."""
        found = BEGIN.search(self._text)
        return int(found[2]) if found and found[2] else None

    def foreign(self, problems: Sequence[Problem]) -> Why | None:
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
            first, last = listed[0], listed[-1]
            return reason(
                later("다른 과제({first} ~ {last})의 노트북입니다."), first=first, last=last
            )
        return None if present else later("이 과제의 문제가 하나도 들어 있지 않습니다.")

    @cached_property
    def _text(self) -> str:
        return "\n".join(cell.source for cell in self.cells)


def _language(cells: list[Cell], expected: str) -> str:
    """The one that is selected above the first problem, else the one that it is laid out in.

    A hand-out has only its own, whatever a student tried to select.
    """
    top = takewhile(lambda cell: cell.is_code or not HEADING.search(cell.source), cells)
    code = ({"cell_type": "code", "source": cell.source} for cell in top if cell.is_code)
    text = "\n".join(cell.source for cell in cells)
    laid_out = max(LAYOUTS, key=lambda each: (len(LAYOUTS[each].findall(text)), each == expected))
    return laid_out if laid_out == expected else language_of(code, default=laid_out)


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

    def identify(self, signature: Student, file: str) -> tuple[Student, list[Why]]:
        """The student, who may not be on the roster, and what the instructor should know."""
        guess = signature if str(signature) else Student(name=self._label(PurePosixPath(file)))
        if not self.roster:
            return guess, []
        signed, named = signed_as(signature, self.roster), named_in(file, self.roster)
        candidates = [student for student in signed if student in named] or signed or named
        if len(candidates) != 1:
            students = ", ".join(map(str, candidates))
            unsure = reason(later("여러 학생에 해당합니다: {students}"), students=students)
            return guess, [unsure if candidates else later("명단에서 찾지 못했습니다.")]
        student = candidates[0]
        if named and student not in named:
            return student, [
                reason(later("이름 셀을 따랐지만, 파일 이름은 {named}의 것입니다."), named=named[0])
            ]
        if str(signature) and not signed:
            return student, [
                reason(
                    later("이름 셀({signature})이 명단에 없어 파일 이름을 따랐습니다."),
                    signature=signature,
                )
            ]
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
