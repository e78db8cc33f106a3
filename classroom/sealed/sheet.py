"""All the sealed problems of one hand-out, in every variant."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from ..problems import Problem
from ..roster import Student, tidy
from ..roster.signing import labels
from ..variants import Variants, slot
from .kinds import Sealer, opened


def sealed_sheet(
    problems: Sequence[Problem], variants: Variants, signed_by: str, sealer: Sealer
) -> bytes:
    """`signed_by` is the variable in the name cell that must be filled in to get one's numbers."""
    seeds = variants.distinct
    stored = {
        "sealer": asdict(sealer),
        "salt": variants.salt,
        "signed_by": signed_by,
        "variables": labels(),
        "slots": [seeds.index(seed) for seed in variants.seeds],
        "problems": {
            p.id: [sealer.problem(p, seed) for seed in (seeds if p.varies else seeds[:1])]
            for p in problems
        },
    }
    return json.dumps(stored, ensure_ascii=False, separators=(",", ":")).encode()


@dataclass(frozen=True)
class SealedSheet:
    sealer: Sealer
    salt: int
    signed_by: str
    slots: list[int]
    problems: dict[str, list[Problem]]
    variables: list[str]  # of the name cell

    @classmethod
    def read(cls, data: bytes) -> "SealedSheet":
        stored = json.loads(data)
        sealer = Sealer(**stored["sealer"])
        problems = {key: [opened(p, sealer) for p in ps] for key, ps in stored["problems"].items()}
        return cls(
            sealer,
            stored["salt"],
            stored["signed_by"],
            stored["slots"],
            problems,
            stored["variables"],
        )

    def number(self, problem_id: str, names: Mapping[str, Any]) -> int | None:
        """Which variant the name cell picks, or None while it is not filled in."""
        if len(self.problems[problem_id]) == 1:
            return 0
        filled = {key: tidy(str(names.get(key) or "")) for key in self.variables}
        if not filled[self.signed_by].strip(". "):
            return None
        return self.slots[slot(Student(*filled.values()), self.salt, len(self.slots))]
