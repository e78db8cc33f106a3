"""Read a solved notebook without running it: its questions, and what of each cell is handed out."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

from coursekit.language import later, tr

from ..problems import Problem
from ..problems.kinds import Written
from ..problems.kinds.question import Question

MARK = r"(?:답|정답|모범 ?답안|answer)"
ANSWER = re.compile(rf"^[ \t]*#+ *{MARK} *[:：](.*)", re.MULTILINE | re.IGNORECASE)
TEXT_MARK = rf"(?:(?:model|sample) )?(?:{MARK}|solution)"
ANSWER_TEXT = re.compile(rf"^[#*> ]*{TEXT_MARK}[* ]*([:：]|$)(?s:.*)", re.MULTILINE | re.IGNORECASE)
SOLUTION = re.compile(r"^([ \t]*).*BEGIN SOLUTION(?s:.*?)END SOLUTION.*", re.MULTILINE)
HIDDEN_TESTS = re.compile(r"^.*BEGIN HIDDEN TESTS(?s:.*?)END HIDDEN TESTS.*", re.MULTILINE)
POINTS = re.compile(r"[(\[（] *(\d+(?:\.\d+)?) *(?:점|points?|pts?|marks?) *[)\]）]", re.IGNORECASE)
SORTS = re.compile(r"\.(sort_values|sort_index|nlargest|nsmallest)\(")
HERE = later("# 여기에 코드를 쓰세요.")
NO_QUESTION = later(
    "문제가 없습니다. 글 셀에 `## 문제 1. 평가하기 (10점)`처럼 배점이 든 제목을 쓰세요."
)


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass
class Piece:
    """A cell: `source` as the instructor wrote it, and `given` as it is handed out."""

    number: int
    kind: str
    source: str
    given: str
    attachments: dict[str, Any]
    names: list[str] = field(default_factory=list)  # those of its `# 답:` line

    @property
    def headings(self) -> list[Heading]:
        return headings(self.given) if self.kind == "markdown" else []

    @property
    def place(self) -> str:
        first = self.source.strip().partition("\n")[0][:40]
        return tr("{number}번째 셀({first})", number=self.number, first=first)


@dataclass
class Part:
    """A question's cells, or with no `problem` those that lie between questions."""

    pieces: list[Piece]
    problem: Problem | None = None

    @property
    def heading(self) -> str:
        texts = (heading.text for piece in self.pieces for heading in piece.headings)
        return self.problem.heading if self.problem else next(texts, "")

    @property
    def code(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == "code"]


def headings(text: str) -> list[Heading]:
    prose = re.sub(r"(?ms)^```.*?^```", "", text)
    found = re.findall(r"(?m)^ {0,3}(#+)[ \t]*(.*\S)", prose)
    return [Heading(len(marks), " ".join(words.split())) for marks, words in found]


def read_notebook(path: Path) -> list[Part]:
    try:
        pieces = [_piece(n, cell) for n, cell in enumerate(_saved_cells(path), 1)]
        parts = [part for part in _parts(pieces) if part.pieces]
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from error
    problems = [part.problem for part in parts if part.problem]
    numbers = [int([*re.findall(r"\d+", p.title), -1][0]) for p in problems]
    if numbers[0] < 0 or any(a >= b for a, b in pairwise(numbers)):
        numbers = list(range(1, len(problems) + 1))
    for problem, number in zip(problems, numbers, strict=True):
        problem.id, problem.origin = f"Q{number}", path.resolve()
        problem.name = problem.name or f"answer_{number}"
        problem.title = re.sub(rf"^\D{{0,9}}0*{number}[.):] +", "", problem.title)
    return parts


def _saved_cells(path: Path) -> list[dict[str, Any]]:
    try:
        cells = json.loads(path.read_bytes())["cells"]
        return [
            cell | {"kind": cell["cell_type"], "text": "".join(cell["source"])} for cell in cells
        ]
    except (ValueError, LookupError, TypeError) as error:
        raise ValueError(
            tr("노트북(.ipynb)이 아니거나, 내용이 잘리거나 손상되었습니다.")
        ) from error


def _piece(number: int, cell: dict[str, Any]) -> Piece:
    source = unicodedata.normalize("NFC", cell["text"]).replace("\r\n", "\n").rstrip()
    piece = Piece(number, cell["kind"], source, source, cell.get("attachments") or {})
    if piece.kind != "code":
        shown = re.sub(r"(?s)<!--.*?-->", "", SOLUTION.sub("", source))
        piece.given = ANSWER_TEXT.sub("", shown).rstrip()
    else:
        gap = SOLUTION.sub(lambda found: found[1] + "pass  " * bool(found[1]) + tr(HERE), source)
        piece.given = HIDDEN_TESTS.sub("", gap)
        if marks := list(ANSWER.finditer(source)):
            piece.names = [name for mark in marks for name in re.split(r"[,\s]+", mark[1].strip())]
            if not all(name.isidentifier() for name in piece.names):
                raise ValueError(
                    tr("{cell}: `# 답:` 뒤에는 변수 이름만 쉼표로 이어 적으세요.", cell=piece.place)
                )
            if gap == source:
                piece.given = "\n".join([*(mark[0].strip() for mark in marks), tr(HERE), ""])
        elif gap != source:
            raise ValueError(
                tr("{cell}: 첫 줄에 `# 답: 변수 이름`을 적어 주세요.", cell=piece.place)
            )
    if re.search("(BEGIN|END) (SOLUTION|HIDDEN TESTS)", SOLUTION.sub("", piece.given)) or (
        source.count("BEGIN SOLUTION") != source.count("END SOLUTION")
    ):
        raise ValueError(tr("{cell}: BEGIN과 END의 짝이 맞지 않습니다.", cell=piece.place))
    return piece


def _parts(pieces: list[Piece]) -> Iterator[Part]:
    """A question ends at the first heading of its rank or higher below its last answer cell."""
    opened = _openings(pieces)
    if not opened:
        raise ValueError(tr(NO_QUESTION))
    starts = [at for at, _ in opened]
    if stray := [piece for piece in pieces[: starts[0]] if piece.names]:
        raise ValueError(
            tr("{cell}: 이 답 셀 위에 배점이 든 문제 제목이 없습니다.", cell=stray[0].place)
        )
    yield Part(pieces[: starts[0]])
    for (start, heading), stop in zip(opened, [*starts[1:], len(pieces)], strict=True):
        last = max(at for at in range(start, stop) if at == start or pieces[at].names)
        ends = (
            at
            for at in range(last + 1, stop)
            if any(each.level <= heading.level for each in pieces[at].headings)
        )
        end = next(ends, stop)
        yield Part(pieces[start:end], _problem(heading, pieces[start:end]))
        yield Part(pieces[end:stop])


def _openings(pieces: list[Piece]) -> list[tuple[int, Heading]]:
    """Headings with points, less those such as "# 기말고사 (100점)" that only stand over others."""
    found = [(at, h) for at, p in enumerate(pieces) for h in p.headings if POINTS.search(h.text)]
    opened = []
    for (at, heading), (stop, below) in pairwise([*found, (len(pieces), Heading(0, ""))]):
        if below.level > heading.level and not any(piece.names for piece in pieces[at:stop]):
            continue
        if at == stop:
            raise ValueError(
                tr("{cell}: 문제 제목이 둘입니다. 셀을 나누어 주세요.", cell=pieces[at].place)
            )
        opened.append((at, heading))
    return opened


def _problem(heading: Heading, pieces: list[Piece]) -> Problem:
    points = float(POINTS.findall(heading.text)[-1])
    if points < 1 or not points.is_integer():
        raise ValueError(tr("{cell}: 배점은 1 이상의 정수로 적어 주세요.", cell=pieces[0].place))
    title = POINTS.sub("", heading.text).strip(" *#")
    common: dict[str, Any] = {"title": title, "heading": heading.text, "points": int(points)}
    if names := list(dict.fromkeys(name for piece in pieces for name in piece.names)):
        ordered = any(SORTS.search(piece.source) for piece in pieces if piece.names)
        return Question(**common, statement="", name=names[0], names=names, ordered=ordered)
    # Text below a written question's own may be the model answer, unless it marks which part is.
    texts = [piece for piece in pieces if piece.kind != "code" and piece.source.strip()]
    is_bare = all(line.startswith("#") for line in texts[0].given.split("\n") if line.strip())
    for piece in texts[1 + is_bare :]:
        piece.given = piece.given if SOLUTION.search(piece.source) else ""
    return Written(**common, statement="")
