"""What every kind of problem has. The kinds themselves are in `kinds`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, ClassVar, Literal, get_args

from coursekit.language import language, tr

from ..checking.result import Mistake, Result, Status
from .dice import Dice
from .source import (
    NUMPY,
    Code,
    assignments,
    body,
    definition,
    fill,
    paragraphs,
    parameters,
    run_cell,
)

Level = Literal["기초", "응용", "도전", "basic", "applied", "challenge"]  # untranslated: a type
Numbers = dict[str, Any]

POINTS = dict(zip(get_args(Level), (2, 3, 5) * 2, strict=True))
MAX_DRAWS = 2000


@dataclass(kw_only=True, eq=False, repr=False)
class Problem(ABC):
    """One problem, for every seed. docs/problems.md says how to write one.

    Those who use problems need `id`, `title`, `level`, `points`, `name` (the answer's variable,
    unique in the course), `see` (the lesson section), `by_person` with `rubric`, and the methods
    that end in `_source` (code) and `_for` (Markdown). They judge with `classroom.problems.judge`.
    """

    by_person: ClassVar[bool] = False  # marked by the instructor against `rubric`, never by machine
    drillable: ClassVar[bool] = False

    title: str
    statement: str
    id: str = ""
    level: Level = "기초"  # untranslated: a key of POINTS, and `tr(level)` shows it
    see: str = ""
    hints: Sequence[str] = ()
    explanation: str = ""
    name: str = ""
    points: int = 0
    rubric: Sequence[str] = ()
    draw: Callable[[Dice], Numbers | None] | None = None
    given: Code | None = None
    uses: Sequence[Code] = ()
    picture: Code | None = None
    tells: bool = False  # the set-up's code would give this or another problem's answer away
    version: int = 1  # raised when an answer that was right may no longer be
    earlier: "Problem | None" = None  # the version before, if it can still be judged
    former_name: str = ""  # the answer's variable in an earlier version
    origin: Path | None = None  # the instructor's own file that it comes from
    heading: str = ""  # what opens it in an instructor's own notebook

    def __post_init__(self) -> None:
        self.points = self.points or POINTS[self.level]

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.id}>"

    @property
    def set_id(self) -> str:
        return self.id.partition("-")[0]

    @property
    def varies(self) -> bool:
        """Whether the seed changes what is asked."""
        return self.draw is not None

    @property
    def folded(self) -> bool:
        """Whether the set-up's code is kept back: it holds a picture's numbers, or an answer."""
        return self.tells or bool(self.picture and not self.by_person)

    def as_of(self, version: int) -> "Problem":
        """The problem as a notebook of that version asks it; failing that, the nearest one kept."""
        return self.earlier.as_of(version) if self.earlier and version < self.version else self

    def statement_for(self, seed: int) -> str:
        return fill(self.statement, self.numbers(seed))

    def hints_for(self, seed: int) -> list[str]:
        return [fill(hint, self.numbers(seed)) for hint in self.hints]

    def explanation_for(self, seed: int) -> str:
        return fill(self.explanation, self.numbers(seed))

    def given_source(self, seed: int, *, picture: bool = True) -> str:
        """The set-up cell, with all the imports and data that the problem needs. May be empty.

        An answer never needs what the picture's code defines, so a grader can leave that out.
        """
        return self._given_source(self.numbers(seed), self.picture if picture else None)

    def given_names(self, seed: int) -> dict[str, Any]:
        """What the set-up gives, only to be read."""
        return self._namespace(self.numbers(seed))

    def starter_source(self, seed: int) -> str:
        """The answer cell as it is handed out. It binds `name`, raises nothing and is "blank"."""
        return f"{self.name} = ..."

    def answer_in(self, names: Mapping[str, Any]) -> Any:
        """The answer that a notebook's names hold."""
        return names.get(self.name, ...)

    @abstractmethod
    def reference_source(self, seed: int) -> str:
        """The answer cell, solved. Expected values come from running this very text."""

    @abstractmethod
    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        """The kind's own part of `judge`."""

    @abstractmethod
    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        """Answers for the tests: a right one besides the reference, and one for each mistake."""

    @lru_cache(maxsize=512)  # noqa: B019 (problems live as long as the process)
    def numbers(self, seed: int) -> Numbers:
        """What `draw` gives for this seed: the first of its draws that is fair."""
        if self.draw is None:
            return {}
        dice = Dice(self.id, seed)
        for _ in range(MAX_DRAWS):
            if (numbers := self.draw(dice)) is not None and self._is_fair(numbers):
                return numbers
        raise RuntimeError(f"{self.id}: no draw keeps the answer and the mistakes apart")

    def blank(self, message: str = "") -> Result:
        return Result("blank", message or tr("`...` 자리에 답을 적고, 그 셀부터 다시 실행하세요."))

    def correct(self, note: str = "") -> Result:
        return Result("correct", f"{tr('맞았습니다.')} {note}".strip())

    def failed(self, mistake: Mistake | None, detail: str = "", status: Status = "wrong") -> Result:
        """Name the mistake, give the detail, and point at the lesson."""
        mistake = mistake.translated() if mistake else None
        see = (mistake and mistake.see) or self.see
        lines = [mistake.message if mistake else "", detail, reading(see)]
        message = "\n".join(filter(None, lines))
        if mistake is None:
            return Result(status, message, see=see)
        return Result(status, message, mistake.name, mistake.title, see)

    def _is_fair(self, numbers: Numbers) -> bool:
        return True

    def _given_source(self, numbers: Numbers, picture: Code | None = None) -> str:
        steps = [step for step in (self.given, picture) if step]
        names = dict.fromkeys(name for step in steps for name in parameters(step))
        parts = [assignments(numbers, names), *map(definition, self.uses), *map(body, steps)]
        source = paragraphs(*parts)
        return paragraphs(NUMPY, source) if source else ""

    def _namespace(self, numbers: Numbers) -> dict[str, Any]:
        """The names that exist once the set-up cell has run."""
        return dict(_run_given(self._given_source(numbers), language()))


def reading(see: str) -> str:
    """The line that points into a lesson, if there is a pointer."""
    return see and tr("다시 읽을 곳: {see}", see=see)


@lru_cache(maxsize=128)
def _run_given(source: str, in_language: str) -> dict[str, Any]:
    """The same code loads other column names in another language."""
    from ..checking.calling import silenced

    namespace: dict[str, Any] = {}
    with silenced():
        run_cell(source, namespace)
    return namespace


def inputs_of(function: Code, names: dict[str, Any]) -> dict[str, Any]:
    """Copies of the values that `function` asks for by the names of its parameters."""
    return {name: deepcopy(names[name]) for name in parameters(function)}
