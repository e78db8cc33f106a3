"""Which numbers a student gets from a hand-out that the whole class shares."""

import hashlib
from dataclasses import dataclass

from .roster import Student, identity


def variant(student: Student, salt: int, count: int) -> int:
    """One of `count`, from what the name cell says. So the hand-out needs no roster."""
    digest = hashlib.sha256(f"{salt}/{identity(student)}".encode()).digest()
    return int.from_bytes(digest[:8]) % count


@dataclass(frozen=True)
class Variants:
    """The seeds behind a hand-out's variants. Only the instructor's file has them."""

    salt: int = 0
    seeds: tuple[int, ...] = ()

    def seed_of(self, student: Student) -> int:
        return self.seeds[variant(student, self.salt, len(self.seeds))]
