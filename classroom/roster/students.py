"""A student, and which of the class a name, a number or a file name means."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property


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
        return re.sub(r"^0+(?=.)", "", folded(self.number)), folded(self.name)

    @cached_property
    def spellings(self) -> list[str]:
        """The name's bare letters, from each of its words on: "Lee, Ann" is also Ann Lee."""
        words = [word for word in map(_bare, re.split(r"[\s,]+", self.name)) if word]
        return ["".join(words[at:] + words[:at]) for at in range(len(words))]


def tidy(text: str) -> str:
    """One line of composed text."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def identity(student: Student) -> str:
    return student.keys[0] or student.keys[1]


def signed_as(signature: Student, roster: Sequence[Student]) -> list[Student]:
    """Those whom a name cell may mean. There are several if its number and name disagree."""
    (number, name), spellings = signature.keys, set(signature.spellings)
    return _agreed(
        [student for student in roster if number and student.keys[0] == number],
        [student for student in roster if name and student.keys[1] == name]
        or [student for student in roster if not spellings.isdisjoint(student.spellings)],
    )


def named_in(path: str, roster: Sequence[Student]) -> list[Student]:
    """Those whose number or name stands in a file's path."""
    path = re.sub(r"\(\d{1,2}\)|\.\w+$", "", path)  # "과제 (1).ipynb" is not student 1's
    # A short number counts only as a whole file or folder name: "02_mae" is not student 02's.
    words = {*re.findall(r"[^\W_]{3,}", path), *re.findall(r"\d[\d-]+\d", path), *path.split("/")}
    words = {folded(word) for word in words}
    text, plain = _bare(path), _unaccented(path)
    named = [(s, x) for s in roster for x in s.spellings if x in text and _stands_in(x, plain)]
    longest = list({s: x for s, x in named if not any(x in other != x for _, other in named)})
    as_written = [s for s in longest if s.keys[1] in folded(path)]
    longest = [
        s
        for s in longest
        if s in as_written or all(set(s.spellings).isdisjoint(o.spellings) for o in as_written)
    ]
    # Excel drops a number's leading zeros, and an LMS may not.
    bare = {word.lstrip("0") for word in words if len(word.lstrip("0")) > 3}
    numbered = [s for s in roster if s.number and (folded(s.number) in words or s.keys[0] in bare)]
    return _agreed(numbered, longest)


def _stands_in(name: str, path: str) -> bool:
    """a1 is not in a10, nor kim in kimura. Other Hangul may follow a Hangul name at once."""
    letters = r"(?:[^\w/]|_)*".join(map(re.escape, name))
    before = r"(?<![a-z])" * name[0].isascii()
    after = r"(?!\d)" if name[-1].isdigit() else r"(?![a-z])" * name[-1].isascii()
    return bool(re.search(before + letters + after, path, re.IGNORECASE))


def _agreed(by_number: list[Student], by_name: list[Student]) -> list[Student]:
    return [student for student in by_number if student in by_name] or by_number + by_name


def _unaccented(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return unicodedata.normalize("NFC", "".join(x for x in letters if not unicodedata.combining(x)))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", _unaccented(text))


def folded(text: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", text).casefold())
