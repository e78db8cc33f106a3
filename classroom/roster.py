"""Who is in the class, and which of them a name, a number or a file name means."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

MAX_STUDENTS = 5000
MAX_HEADER_ROW = 30
# Headers as `_folded` leaves them, the likeliest first.
NUMBER_HEADERS = (
    "학번 사번 교번 수험번호 교육생번호 수강생번호 studentid studentnumber id 아이디 번호"
)
NAME_HEADERS = "이름 성명 학생명 학생이름 교육생명 수강생명 학생 name studentname fullname student"


@dataclass(frozen=True)
class Student:
    """Either part may be empty. The number is text, so it keeps its leading zeros."""

    number: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.number} {self.name}".strip()

    @cached_property
    def keys(self) -> tuple[str, str]:
        """The number and the name, as they are compared."""
        return re.sub(r"^0+(?=.)", "", _folded(self.number)), _folded(self.name)


def read_roster(path: Path) -> list[Student]:
    rows = _rows(path)
    top = max(rows[:MAX_HEADER_ROW], key=lambda row: sum(at is not None for at in _columns(row)))
    if (found := _columns(top)) == [None, None]:
        raise ValueError(
            f"{path.name}: '학번'이나 '이름'이라고 적힌 열이 필요합니다. "
            f"있는 열: {', '.join(filter(None, top))}"
        )
    body = [row for row in rows[rows.index(top) :] if row != top]
    students = [Student(*("" if at is None else row[at] for at in found)) for row in body]
    if cut := [each for each in students if re.fullmatch(r"\d(\.\d+)?E\+\d+", each.number)]:
        raise ValueError(
            f"{path.name}: 엑셀이 긴 학번을 {cut[0].number}처럼 줄여 저장했습니다. "
            "학번이 온전한 원래 파일을 .xlsx로 저장해 주세요."
        )
    students = [student for student in students if str(student)]
    if not 0 < len(students) <= MAX_STUDENTS:
        raise ValueError(f"{path.name}: 명단은 1명 이상 {MAX_STUDENTS:,}명 이하여야 합니다.")
    counts = Counter(identity(student) for student in students)
    if twice := dict.fromkeys(str(each) for each in students if counts[identity(each)] > 1):
        raise ValueError(f"{path.name}: 서로 다른 학번이 필요합니다: {', '.join(twice)}")
    return students


def _rows(path: Path) -> list[list[str]]:
    """The cells as text. `read_table`'s advice on its arguments is of no use on a command line."""
    from helpers import read_table

    try:
        table = read_table(path, text=True, header_row=None, keep_totals=False)
    except ValueError as error:
        if not re.search(r"\b(sheet|encoding)=", str(error)):
            raise
        cause = re.split(r"(?<=니다)[.:]", str(error))[0]
        advice = "엑셀에서 명단만 새 파일에 복사해 .xlsx로 저장하세요."
        raise ValueError(f"{cause}. {advice}") from error
    return [list(map(tidy, row)) for row in table.fillna("").to_numpy()]


def _columns(row: list[str]) -> list[int | None]:
    """Where the number and the name are, if this row is the header."""
    cells = list(map(_folded, row))
    return [
        next((cells.index(header) for header in known.split() if header in cells), None)
        for known in (NUMBER_HEADERS, NAME_HEADERS)
    ]


def tidy(text: str) -> str:
    """One line of composed text."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def identity(student: Student) -> str:
    return student.keys[0] or student.keys[1]


def signed_as(signature: Student, roster: Sequence[Student]) -> list[Student]:
    """Those whom a name cell may mean. There are several if its number and name disagree."""
    number, name = signature.keys
    return _agreed(
        [student for student in roster if number and student.keys[0] == number],
        [student for student in roster if name and student.keys[1] == name],
    )


def named_in(path: str, roster: Sequence[Student]) -> list[Student]:
    """Those whose number or name stands in a file's path."""
    path = re.sub(r"\(\d{1,2}\)|\.\w+$", "", path)  # "과제 (1).ipynb" is not student 1's
    # A short number counts only as a whole file or folder name: "02_mae" is not student 02's.
    words = {*re.findall(r"[^\W_]{3,}", path), *re.findall(r"\d[\d-]+\d", path), *path.split("/")}
    words = {_folded(word) for word in words}
    text = _folded(path)
    named = [s for s in roster if s.name and s.keys[1] in text and _stands_in(s.name, path)]
    longest = [s for s in named if not any(s.keys[1] in o.keys[1] != s.keys[1] for o in named)]
    # Excel drops a number's leading zeros, and an LMS may not.
    bare = {word.lstrip("0") for word in words if len(word.lstrip("0")) > 3}
    numbered = [s for s in roster if s.number and (_folded(s.number) in words or s.keys[0] in bare)]
    return _agreed(numbered, longest)


def _stands_in(name: str, path: str) -> bool:
    """학생1 is not in 학생10, nor kim in kimura. Hangul may run on, as in 학생일과제."""
    letters = r"[\s_-]*".join(map(re.escape, _folded(name)))
    before = r"(?<![a-z])" * name[0].isascii()
    after = r"(?!\d)" if name[-1].isdigit() else r"(?![a-z])" * name[-1].isascii()
    return bool(re.search(before + letters + after, path, re.IGNORECASE))


def _agreed(by_number: list[Student], by_name: list[Student]) -> list[Student]:
    return [student for student in by_number if student in by_name] or by_number + by_name


def _folded(text: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", text).casefold())
