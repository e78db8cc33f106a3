"""Compute a value: with code on real data, or with a pencil from drawn numbers or a picture."""

import inspect
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, ClassVar

from coursekit.language import later, tr

from ...checking import accidents
from ...checking.calling import silenced
from ...checking.compare import copied, difference, has_fractions, rounded, within
from ...checking.quoting import brief_rounded, quote_answer
from ...checking.result import Mistake, Result
from ..problem import Numbers, Problem, inputs_of
from ..source import NUMPY, Code, assignments, body, fill, paragraphs, parameters, run_cell

FIVE_STEPS = later(
    "# 1. 불러오기\n\n# 2. 선언하기\n\n# 3. 학습하기\n\n# 4. 예측하기\n\n# 5. 평가하기\n"
)
PLACES = 3  # asked for when a problem gives no `decimals`
PLACE_NAMES = (
    later("일의 자리"),
    later("소수 첫째 자리"),
    later("소수 둘째 자리"),
    later("소수 셋째 자리"),
    later("소수 넷째 자리"),
    later("소수 다섯째 자리"),
    later("소수 여섯째 자리"),
)


@dataclass(kw_only=True, eq=False, repr=False)
class Computed(Problem):
    """A problem whose reference is a cell: the body of `reference`, binding that function's name.

    The parameters of `reference`, `alternative` and each mistake name drawn or given values.
    """

    reference: Code
    alternative: Code | None = None
    mistakes: Mapping[Mistake, Code] = field(default_factory=dict)
    scaffold: str = ""
    placeholder: str = "..."

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = self.name or self.reference.__name__
        self._results: dict[object, Any] = {}

    def starter_source(self, seed: int) -> str:
        return f"{inspect.cleandoc(tr(self.scaffold))}\n{self.name} = {self.placeholder}".lstrip()

    def reference_source(self, seed: int) -> str:
        return self._cell(self.reference, self.numbers(seed))

    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        ways = [(None, self.alternative or self.reference), *self.mistakes.items()]
        return [(self._result(way, self.numbers(seed)), mistake) for mistake, way in ways]

    def _result(self, function: Code, numbers: Numbers, *, as_cell: bool = False) -> Any:
        """Kept by the numbers that it depends on, because one may take a whole grid search."""
        used = assignments(numbers, [*parameters(self.given), *parameters(function)])
        if (key := (function, as_cell, used)) not in self._results:
            run = self._result_of_cell if as_cell else self._computed
            self._results[key] = run(function, numbers)
        return self._results[key]

    def _cell(self, function: Code, numbers: Numbers) -> str:
        """The function's body, below whatever it needs that the set-up cell does not define."""
        known = self._namespace(numbers)
        source = body(function, self.name)
        missing = [name for name in parameters(function) if name not in known]
        imports = NUMPY if "np." in source and "np" not in known else ""
        return paragraphs(imports, assignments(numbers, missing), source)

    def _result_of_cell(self, function: Code, numbers: Numbers) -> Any:
        known = self._namespace(numbers)
        namespace = known | inputs_of(function, numbers | known)
        with silenced():
            run_cell(self._cell(function, numbers), namespace)
        return namespace[self.name]

    def _computed(self, function: Code, numbers: Numbers) -> Any:
        inputs = inputs_of(function, numbers | self._namespace(numbers))
        with silenced():
            return function(**inputs)


@dataclass(kw_only=True, eq=False, repr=False)
class Value(Computed):
    """The answer is a number, text, list, dict, array, Series or DataFrame."""

    on_rounding: ClassVar[str] = later("반올림하지 않고 그대로 담아도 됩니다.")

    decimals: int | None = None
    bug: Code | None = None

    @property
    def places(self) -> int:
        """The decimal place that the statement asks for, and that `assess` accepts."""
        return PLACES if self.decimals is None else self.decimals

    def statement_for(self, seed: int) -> str:
        place = tr(PLACE_NAMES[self.places])
        rule = tr("정수가 아닌 값은 **{place}**까지 맞으면 됩니다.", place=place)
        rule += f" {tr(self.on_rounding)}"
        return paragraphs(super().statement_for(seed), rule * has_fractions(self._expected(seed)))

    def starter_source(self, seed: int) -> str:
        if self.bug:
            return self._cell(self.bug, self.numbers(seed))
        return super().starter_source(seed)

    def explanation_for(self, seed: int) -> str:
        answer = brief_rounded(self._expected(seed), self.decimals)
        return fill(self.explanation, self.numbers(seed) | {"answer": answer})

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        expected, close = self._expected(seed), self._close
        why = difference(answer, expected, close)
        starters = self._unchanged(seed) if why or self._form_only else []
        if any(not difference(answer, value) for value in starters):
            return self.blank(tr("아직 처음 코드와 결과가 같습니다. 잘못된 곳을 찾아 고쳐 보세요."))
        if why is None:
            return self.correct()
        received = quote_answer(answer)
        for mistake, value in self._mistaken(seed):
            if not difference(answer, value, close):
                return self.failed(mistake, received)
        if answer is None:
            return self.failed(accidents.NONE_VALUE)
        if callable(answer):
            return self.failed(accidents.FUNCTION_FOR_VALUE)
        if why.text_for_number:
            return self.failed(accidents.TEXT_FOR_NUMBER, received)
        if not difference(answer, expected, nearly):
            return self.failed(accidents.ROUNDED, received)
        return self.failed(None, f"{received} {why}")

    def _expected(self, seed: int) -> Any:
        return self._result(self.reference, self.numbers(seed), as_cell=True)

    @property
    def _form_only(self) -> bool:
        """Whether `_expected` takes any value of the right form, the starter's included."""
        return False

    def _mistaken(self, seed: int) -> Iterable[tuple[Mistake, Any]]:
        numbers = self.numbers(seed)
        return ((mistake, self._result(way, numbers)) for mistake, way in self.mistakes.items())

    def _unchanged(self, seed: int) -> list[Any]:
        """What the starter gives, if it gives anything."""
        return [self._result(self.bug, self.numbers(seed), as_cell=True)] if self.bug else []

    def _close(self, got: Any, expected: Any) -> Any:
        """Less than one unit in the last place, so both rounding and cutting off pass."""
        near = within(0.99 / 10**self.places)(got, expected)
        return near | copied(got, expected) if self.decimals is None else near

    def _is_fair(self, numbers: Numbers) -> bool:
        """No answer can be taken both for the right one and for a mistake, or for two mistakes.

        This chooses among the draws, so a change here changes the numbers of stored notebooks.
        """
        close = copied if self.decimals is None else within(2 * 0.99 / 10**self.decimals)
        ways = [self.reference, *self.mistakes.values(), *([self.bug] if self.bug else [])]
        values = [self._result(way, numbers) for way in ways]
        return all(difference(a, b, close) for a, b in combinations(values, 2))


@dataclass(kw_only=True, eq=False, repr=False)
class Hand(Value):
    """A value worked out with a pencil or read off a picture. `drill` redraws its numbers."""

    drillable = True
    on_rounding = later("계산 도중에는 자릿수를 더 남기세요.")

    decimals: int | None = 2
    working: Code | None = None  # drawn values -> the steps that a pencil takes, as Markdown

    def explanation_for(self, seed: int) -> str:
        steps = self._computed(self.working, self.numbers(seed)) if self.working else []
        numbered = "\n".join(f"{n}. {step}" for n, step in enumerate(steps, 1))
        return paragraphs(numbered, super().explanation_for(seed))


def nearly(got: Any, expected: Any) -> Any:
    """Rounded too far, though not so far that a lucky 0 or 1 counts."""
    return rounded(got, expected) & (abs(got - expected) <= 0.1 * abs(expected))
