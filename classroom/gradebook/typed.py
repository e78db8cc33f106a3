"""Read what the instructor typed in the workbook.

Each workbook that is written is an edition, named by a hidden sheet, and what its cells held is
kept. A cell was typed in if it differs from its own edition, so a copy that is saved long after
newer ones were written adds its edits and undoes nothing.
"""

import io
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from coursekit.language import in_each_language, speaking, tr

from . import headers as h
from .book import RECORDS, Book, read_json, write_json
from .headers import CHOICE, COMMENT, MARKS, PROBLEMS, WRITTEN, choices, column_name, words
from .rows import TOTAL, Typed

WORKBOOK = "grades.xlsx"
EDITION = "edition-"
UNMARKED = "0"  # the edition of a workbook that was written before there were editions
WHO = (h.NUMBER, h.NAME, h.FILE)
READ_ONLY = {*WHO, h.STATUS, h.REVIEW, h.WHEN, h.LATENESS, h.PROBLEM, h.ANSWER, h.RUBRIC}


@dataclass
class Line:
    """A row as it was written: its key, what tells it from the others, and its cells."""

    key: str
    names: list[str]
    status: str
    answered: bool
    cells: dict[str, str]


@dataclass
class Entries:
    """All that was ever typed. `seen` has each edition's edits, so that each counts once."""

    typed: Typed = field(default_factory=dict)
    seen: dict[str, Typed] = field(default_factory=dict)
    edition: str = UNMARKED  # of the latest workbook
    digest: str = ""  # of that workbook as it was written

    @classmethod
    def load(cls, folder: Path) -> "Entries":
        path = folder / RECORDS / "typed.json"
        return cls(**read_json(path)) if path.exists() else cls()

    def save(self, folder: Path) -> None:
        write_json(folder / RECORDS / "typed.json", self)

    def absorb(self, book: Book, workbook: bytes) -> list[str]:
        """Take in the workbook's edits. Returns what in it could not be taken in."""
        try:
            sheets = read_sheets(workbook)
        except CalamineError:
            return [tr("파일이 손상되었거나 암호가 걸려 있습니다.")]
        named = [name.removeprefix(EDITION) for name in sheets if name.startswith(EDITION)]
        edition = named[0] if named else UNMARKED
        if not named and not _edition(book.folder, UNMARKED).exists():
            edition = self.edition
        if not _edition(book.folder, edition).exists():
            return [tr("이 폴더에서 만든 성적표가 아닙니다.")]
        lines = [Line(**line) for line in read_json(_edition(book.folder, edition))]
        reader = _Reader(book, lines, edition == UNMARKED, _language(sheets))
        seen = self.seen.setdefault(edition, {})
        for (key, column), (text, written) in reader.cells(sheets).items():
            is_new = text != seen.get(key, {}).get(column, written)
            if is_new and (text != written or edition == self.edition):
                seen.setdefault(key, {})[column] = self.typed.setdefault(key, {})[column] = text
        return list(dict.fromkeys(reader.unread))


def _language(sheets: dict[str, list[list[Any]]]) -> str:
    """The one that the workbook was written in, which the names of its sheets tell."""
    names = in_each_language(lambda: {words()[key] for key in (MARKS, WRITTEN, PROBLEMS)})
    return max(names, key=lambda each: len(names[each] & sheets.keys()))


def save_edition(folder: Path, edition: str, lines: list[Line]) -> None:
    write_json(_edition(folder, edition), lines)


def _edition(folder: Path, edition: str) -> Path:
    return folder / RECORDS / "editions" / f"{edition}.json"


def read_sheets(workbook: bytes) -> dict[str, list[list[Any]]]:
    opened = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    with warnings.catch_warnings():
        # The argument that this warning asks for is unknown to older calamine releases.
        warnings.filterwarnings("ignore", ".*load_merged_cells")
        return {name: opened.get_sheet_by_name(name).to_python() for name in opened.sheet_names}


def text_of(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value).replace("\r\n", "\n").strip()


def detail_headers(roster: list[dict[str, str]]) -> dict[str, str]:
    """The header of each other column of the roster, unlike any that the workbook has."""
    taken = {words()[key] for key in (*READ_ONLY, h.SUM, CHOICE, COMMENT)}
    return {
        name: tr("{name} (명단)", name=name) if name in taken else name
        for details in roster
        for name in details
    }


class _Reader:
    """Finds columns by their headers, and rows by their student and file, never by position."""

    def __init__(self, book: Book, lines: list[Line], zero_is_blank: bool, written_in: str) -> None:
        self.book, self.unread = book, list[str]()
        with speaking(written_in):
            self.words, self.choices = words(), choices()
            self.details = detail_headers(list(book.roster.values())).values()
        self.blank = ("", "0") if zero_is_blank else ("",)  # a look-up that found no mark
        self.lines, self.index = lines, defaultdict(set)
        for at, line in enumerate(lines):
            for name in line.names:
                self.index[name.lstrip("0")].add(at)

    def cells(self, sheets: dict[str, list[list[Any]]]) -> dict[tuple[str, str], tuple[str, str]]:
        """Each cell's text, and what was written there. Of two edits to one, the first counts."""
        found: dict[tuple[str, str], tuple[str, str]] = {}
        for line, column, text in [*self._written(sheets), *self._marks(sheets)]:
            written = line.cells.get(column, "")
            first, _ = found.get((line.key, column), (written, written))
            if first == written:
                found[line.key, column] = text, written
            elif text not in (first, written):
                who = " ".join(line.names[:2]).strip()
                where = column_name(column)
                self.unread.append(
                    tr(
                        "{who}의 {where}: ‘{first}’, ‘{text}’ 중 앞의 값을 썼습니다.",
                        who=who,
                        where=where,
                        first=first,
                        text=text,
                    )
                )
        for name in sheets.keys() - {self.words[key] for key in (MARKS, WRITTEN, PROBLEMS)}:
            if sheets[name] and not name.startswith(EDITION):
                self.unread.append(tr("‘{name}’ 시트는 읽지 않았습니다.", name=name))
        return found

    def _written(self, sheets: dict[str, list[list[Any]]]) -> Iterator[tuple[Line, str, str]]:
        for line, row in self._rows(sheets, WRITTEN, [h.MARK, COMMENT]):
            if (key := text_of(row.get(h.PROBLEM))) not in self.book.written:
                name = self.words[WRITTEN]
                self.unread.append(
                    tr("‘{name}’ 시트: 어느 문제인지 알 수 없는 행이 있습니다.", name=name)
                )
                continue
            for header, column in [(h.MARK, key), (COMMENT, f"{key} {COMMENT}")]:
                if header in row:
                    yield line, column, text_of(row[header])

    def _marks(self, sheets: dict[str, list[list[Any]]]) -> Iterator[tuple[Line, str, str]]:
        columns = [*self.book.worth, CHOICE, COMMENT]
        for line, row in self._rows(sheets, MARKS, [*columns, h.SUM]):
            for column in (column for column in columns if column in row):
                text = text_of(row[column])
                text = self._choice(line, text) if column == CHOICE else text
                is_look_up = column in self.book.written and line.answered
                if not (is_look_up and text in self.blank):
                    yield line, column, text
            total, marks = row.get(h.SUM), [row.get(key) for key in self.book.worth]
            if total is None:
                continue
            if not line.answered and not any(map(text_of, marks)):
                yield line, TOTAL, text_of(total)
            elif text_of(total) not in ("", line.cells[TOTAL], _sum(marks)):
                who = " ".join(line.names[:2]).strip()
                self.unread.append(
                    tr(
                        "{who}의 합계 ‘{total}’: 문제별 칸에 적어 주세요.",
                        who=who,
                        total=text_of(total),
                    )
                )

    def _choice(self, line: Line, text: str) -> str:
        """As the records keep it. To a reader of English, an X may as well be a tick."""
        meant = {shown: key for key, shown in self.choices.items()}
        letter = {"YES": "Y", "NO": "N"}.get(text.upper(), text.upper())
        written = line.cells.get(CHOICE, "")
        if letter in meant:
            return written if written.upper() == meant[letter] else meant[letter]
        if letter in self.choices:
            who, (yes, no) = " ".join(line.names[:2]).strip(), meant
            self.unread.append(
                tr(
                    "{who}의 ‘{text}’: 인정하려면 {yes}, 빼려면 {no}를 적어 주세요.",
                    who=who,
                    text=text,
                    yes=yes,
                    no=no,
                )
            )
            return written
        return text

    def _rows(
        self, sheets: dict[str, list[list[Any]]], sheet: str, wanted: list[str]
    ) -> Iterator[tuple[Line, dict[str, Any]]]:
        """Each row's cells, by the keys of their columns."""
        name = self.words[sheet]
        known = {header: f"\t{header}" for header in self.details}
        known |= {self.words.get(key, key): key for key in (*READ_ONLY, *wanted)}
        headers: list[str] = []
        for values in sheets.get(name, []):
            if not headers:
                titles = [text_of(value).partition("\n")[0] for value in values]
                headers = titles if len(known.keys() & titles) > 1 else []
                continue
            row: dict[str, Any] = {}
            for header, value in zip(headers, values, strict=True):
                if header in known and known[header] not in row:
                    row[known[header]] = value
                elif text_of(value):
                    self.unread.append(
                        tr(
                            "‘{name}’ 시트의 ‘{header}’ 열은 읽지 않았습니다.",
                            name=name,
                            header=header,
                        )
                    )
            names = [text for header in WHO if (text := text_of(row.get(header)))]
            if line := self._line(names, text_of(row.get(h.STATUS))):
                yield line, row
            elif any(text_of(row.get(header)) for header in wanted):
                self.unread.append(
                    tr(
                        "‘{name}’ 시트: 누구인지 알 수 없는 행({names})입니다.",
                        name=name,
                        names=" ".join(names),
                    )
                )
        if sheets.get(name) and not headers:
            self.unread.append(tr("‘{name}’ 시트에서 머리글 행을 찾지 못했습니다.", name=name))

    def _line(self, names: list[str], status: str) -> Line | None:
        """The one row that has most of these names, and more than half of them."""
        votes = Counter(at for name in names for at in self.index[name.lstrip("0")])
        most = max(votes.values(), default=0)
        best = [self.lines[at] for at, n in votes.items() if n == most > len(names) / 2]
        best = best if len(best) == 1 else [line for line in best if line.status == status]
        return best[0] if len(best) == 1 else None


def _sum(values: list[Any]) -> str:
    return text_of(float(sum(value for value in values if isinstance(value, int | float))))
