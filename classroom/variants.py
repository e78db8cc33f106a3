"""Which numbers a student gets from a hand-out that the whole class shares."""

import hashlib
from dataclasses import dataclass

from coursekit.language import later

from .roster import Student, identity

SHEET_LABEL = later("**문제지 {}번**")  # above each varying problem, so that a saved notebook tells


def slot(student: Student, salt: int, count: int) -> int:
    """One of `count`, from what the name cell says. So the hand-out needs no roster."""
    digest = hashlib.sha256(f"{salt}/{identity(student)}".encode()).digest()
    return int.from_bytes(digest[:8]) % count


@dataclass(frozen=True)
class Variants:
    """The seed in each of a hand-out's slots. Only the instructor's file has them."""

    salt: int = 0
    seeds: tuple[int, ...] = ()

    @property
    def distinct(self) -> list[int]:
        """A student's sheet is known by its place in this list, counted from 1."""
        return list(dict.fromkeys(self.seeds))

    def seed_of(self, student: Student) -> int:
        return self.seeds[slot(student, self.salt, len(self.seeds))]
