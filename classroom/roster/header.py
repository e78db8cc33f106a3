"""Which row of a roster is its header, and which columns hold the numbers and the names."""

import re
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_uppercase

from coursekit.language import later, tr, tr_in

from .students import folded

Row = list[str]

MAX_HEADER_ROW = 30
LETTERS = [first + last for first in ["", *ascii_uppercase] for last in ascii_uppercase]
ID_WORDS = re.compile(
    r"(?<![a-z])id(?![a-z])|^student[\W_]*(no\b|num|#)", re.IGNORECASE
)  # as in "ID number"
BOTH = later(
    "명단이 둘인 것 같습니다. 둘 다 읽으려면 --id-column A,D --name-column B,E처럼 적습니다."
)
ID = re.compile(r"(?!01\d-)[A-Za-z-]{0,4}\d[\dA-Za-z-]{2,}")  # unlike a mark or a phone number


@dataclass(frozen=True)
class Role:
    """What a column is for. `words` are its headers as `folded` leaves them, likeliest first."""

    option: str
    words: str

    @property
    def title(self) -> str:
        return tr_in("roster", "학번") if self is NUMBER else tr_in("roster", "이름")

    def columns(self, row: Row) -> list[int]:
        """Those with such a header, or with one as a part, as in 학번/사번; likeliest first."""
        ranks = {i: rank for i, cell in enumerate(row) if (rank := self.rank(cell))}
        return sorted(ranks, key=ranks.__getitem__)

    def rank(self, header: str) -> tuple[int, bool] | None:
        parts = re.split(r"[()\[\]/·*.]", folded(header))
        found = (i for i, word in enumerate(self.words.split()) if word in parts)
        return next(((i, len(parts) > 1) for i in found), None)

    def question(self, cause: str, header: Row) -> ValueError:
        listed = ", ".join(
            tr("{at}열 {cell}", at=at, cell=cell)
            for at, cell in zip(LETTERS, header, strict=False)
            if cell
        )
        return ValueError(
            tr(
                "{cause} {column} 열의 제목이나 엑셀의 열 문자(A, B, …)를 {option} 뒤에 적어 "
                "주세요. 있는 열: {listed}",
                cause=cause,
                column=self.title,
                option=self.option,
                listed=listed,
            )
        )

    def chosen(self, choice: str, row: Row) -> list[int]:
        """The columns with this header, or else with these letters."""
        if titled := [i for i, cell in enumerate(row) if folded(cell) == folded(choice) != ""]:
            return titled
        letters = re.sub(r"열|COLUMN", "", folded(choice).upper()).split(",")
        filled = {at: i for i, (at, cell) in enumerate(zip(LETTERS, row, strict=False)) if cell}
        return [filled[at] for at in letters] if filled.keys() >= set(letters) else []


NUMBER = Role(  # untranslated: headers that are read
    "--id-column",
    "학번 사번 교번 수험번호 교육생번호 수강생번호 studentid studentnumber id 아이디 번호",
)
NAME = Role(  # untranslated: headers that are read
    "--name-column",
    "이름 성명 학생명 학생이름 교육생명 수강생명 학생 name studentname fullname student",
)


def find_header(rows: list[Row], number: str | None, name: str | None) -> int | None:
    """The first row that has the most of the two columns."""

    def merit(row: Row) -> tuple[int, int, int]:
        chosen = NUMBER.chosen(number or "", row), NAME.chosen(name or "", row)
        known = bool(NUMBER.columns(row)) + bool(NAME.columns(row))
        # Where no header is known, a letter fits any row. A title fills only one cell.
        return sum(map(bool, chosen)), known, 0 if known else min(2, sum(map(bool, row)))

    merits = [merit(row) for row in rows[:MAX_HEADER_ROW]]
    return merits.index(max(merits)) if any(any(each[:2]) for each in merits) else None


def is_running(cells: Row) -> bool:
    """Whether a column only counts the rows: 1, 2, 3. It may start again, unlike 반 1, 1, 2."""
    numbers = [int(cell) for cell in cells if re.fullmatch(r"[1-9]\d{0,3}", cell)]
    counted = all(
        after == before + 1 or after == 1 < before - 1 for before, after in pairwise(numbers)
    )
    enough = 2 * len(numbers) >= sum(map(bool, cells))
    return enough and counted and numbers[:1] == [1] and (2 in numbers or len(numbers) == 1)


def find_columns(
    header: Row, columns: list[Row], number: str | None, name: str | None
) -> tuple[list[int], list[int]]:
    """The number's columns and the name's: one of each for every list that stands side by side."""
    counters = {i for i, cells in enumerate(columns) if is_running(cells)}
    counting = {folded(header[i]) for i in counters} | {"번호"}  # untranslated: a header
    known = [i for i in NUMBER.columns(header) if any(columns[i])]
    if not (known or number) and len(known := id_like(header, columns)) > 1:
        raise NUMBER.question(tr("{column} 열이 여럿입니다.", column=NUMBER.title), header)
    real = [i for i in known if folded(header[i]) not in counting]
    called = [i for i in NAME.columns(header) if any(columns[i]) and i not in known]
    numbers = _pick(NUMBER, number, header, real or known)
    names = _pick(NAME, name, header, called)
    if not number and not real and numbers:
        others = (cells for i, cells in enumerate(columns) if i not in numbers + names)
        if any(map(_are_ids, others)):
            raise NUMBER.question(
                tr("'{header}' 열이 학번인지 알 수 없습니다.", header=header[numbers[0]]), header
            )
        counts = [cell for i in numbers for cell in columns[i] if cell.isdigit()]
        numbers = [] if names and len(set(counts)) < len(counts) else numbers  # each class's own
    if not (number or name) and set(real) - set(numbers) and set(called) - set(names):
        raise NUMBER.question(tr(BOTH), header)
    if (numbers and names and len(numbers) != len(names)) or (
        len(names) > 1 and not (numbers or name)
    ):
        role = NUMBER if len(numbers) > len(names) else NAME
        raise role.question(
            tr("{column} 열이 여럿입니다. 모두 읽으려면 B,E처럼 적습니다.", column=role.title),
            header,
        )
    return sorted(numbers), sorted(names)


def id_like(header: Row, columns: list[Row]) -> list[int]:
    """The columns that hold ids under a header that says so, whichever id that is."""

    def differ(cells: Row) -> bool:
        numbered = {cell for cell in cells if re.search(r"\d", cell) and "@" not in cell}
        return 2 * len(numbered) > sum(map(bool, cells))

    return [i for i, title in enumerate(header) if ID_WORDS.search(title) and differ(columns[i])]


def _pick(role: Role, choice: str | None, header: Row, known: list[int]) -> list[int]:
    if choice:
        if not (chosen := role.chosen(choice, header)):
            raise role.question(tr("'{choice}' 열이 없습니다.", choice=choice), header)
        return chosen
    best = [i for i in known if role.rank(header[i]) == role.rank(header[known[0]])]
    if len({folded(header[i]) for i in best}) > 1:
        raise role.question(tr("{column} 열이 여럿입니다.", column=role.title), header)
    return best


def _are_ids(cells: Row) -> bool:
    ids = [cell for cell in cells if ID.fullmatch(cell)]
    return len(set(ids)) == len(ids) > sum(map(bool, cells)) / 2
