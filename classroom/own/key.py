"""What a run of the instructor's notebook yields, and how names are set aside and brought back."""

import pickle
import random
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..problems import Problem
from .reading import Part


@dataclass(frozen=True)
class State:
    """Copies of some names' values at one moment, and where the random generators stood."""

    values: dict[str, bytes]
    dice: tuple[Any, Any]

    @classmethod
    def of(cls, names: Mapping[str, Any], wanted: Iterable[str]) -> "State":
        values = {}
        for name in filter(names.__contains__, wanted):
            is_picture = str(type(names[name]).__module__).startswith(("matplotlib", "seaborn"))
            with suppress(Exception):  # a module or a lambda, which no section changes
                if not is_picture:
                    values[name] = pickle.dumps(names[name])
        return cls(values, (random.getstate(), np.random.get_state()))

    def restore(self, names: dict[str, Any]) -> None:
        for name, data in self.values.items():
            with suppress(Exception):
                names[name] = pickle.loads(data)
        random.setstate(self.dice[0])
        np.random.set_state(self.dice[1])


@contextmanager
def rewound(names: dict[str, Any], start: Mapping[str, Any], *states: State) -> Iterator[None]:
    """For a while, `names` is `start` with fresh copies of each state's values laid over it."""
    kept, dice = dict(names), State.of(names, ())
    try:
        names.clear()
        names.update(start)
        for state in states:
            state.restore(names)
        yield
    finally:
        names.clear()
        names.update(kept)
        dice.restore(names)


@dataclass
class Key:
    """`parts` hold the questions with their values. The dicts are by a question's id.

    `before` is the state at its start, and `preamble` the imports and definitions above it, which
    no state holds. `unseeded` says where chance may have come in.
    """

    parts: list[Part] = field(default_factory=list)
    files: dict[str, Path] = field(default_factory=dict)
    before: dict[str, State] = field(default_factory=dict)
    preamble: dict[str, str] = field(default_factory=dict)
    unseeded: dict[str, list[str]] = field(default_factory=dict)
    unsteady: dict[str, str] = field(default_factory=dict)  # a name that changed when run again

    @property
    def problems(self) -> dict[str, Problem]:
        return {part.problem.id: part.problem for part in self.parts if part.problem}


def copy_files(files: Mapping[str, Path], folder: Path) -> None:
    for name, path in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(path.read_bytes())
