"""Each kind of problem with its texts written out and its expected values sealed.

A sealed kind judges with its parent's own `assess`. It only replaces where that gets its values.
"""

import builtins
from dataclasses import astuple, dataclass
from functools import cached_property, partial
from typing import Any, NoReturn

import numpy as np

from coursekit.language import later, tr

from ..checking import accidents
from ..checking.calling import Arguments, Outcome
from ..checking.compare import Close, difference, exact, has_fractions
from ..checking.result import Mistake, Result
from ..problems.kinds import Choice, Function, Predictions, Value, Written
from ..problems.kinds.function import ROUNDED_RESULT
from ..problems.kinds.question import Question
from ..problems.kinds.value import nearly
from ..problems.problem import Numbers, Problem
from ..problems.source import parameters
from . import inputs, receipts
from .digests import Json, seal, unseal
from .forms import form_of

COMMON = ("id", "title", "level", "see", "name", "points", "version", "heading")
RECEIVED = later("답을 받았고 형식도 맞습니다. 정답인지는 제출한 뒤에 채점합니다.")


def _fields(mistake: Mistake) -> tuple[str, ...]:
    return astuple(mistake.translated())


def _received(answer: Any) -> Result:
    return Result("review", f"{tr(RECEIVED)} ({tr(receipts.LABEL)} {receipts.receipt(answer)})")


@dataclass(frozen=True)
class Sealer:
    """How one hand-out seals. For an `exam` it keeps each value's form and no mistake."""

    salt: str
    exam: bool = False
    hints: bool = True

    def problem(self, problem: Problem, seed: int) -> Json:
        kind = next((k for k in KINDS.values() if isinstance(problem, k.__bases__[-1])), Sealed)
        return {
            **{field: getattr(problem, field) for field in COMMON},
            "level": tr(problem.level),
            "kind": kind.__name__,
            "statement": problem.statement_for(seed),
            "hints": problem.hints_for(seed) if self.hints else [],
            "set_up": [problem.given_source(seed, picture=shown) for shown in (False, True)],
            "folded": problem.folded,
            "starter": problem.starter_source(seed),
            "key": kind.key_of(problem, seed, self),
        }

    def expected(self, value: Any, close: Close) -> Json:
        return form_of(value) if self.exam else seal(value, close, self.salt)

    def rounded(self, value: Any, places: int, close: Close = nearly) -> Json:
        """`value` with each number rounded, where that leaves it `close`."""

        def shorten(numbers: Any) -> Any:
            short = numbers.round(places)
            return np.where(close(short, numbers), short, numbers)

        return seal(value, exact, self.salt, shorten)


class Sealed(Problem):
    """Made from what `Sealer.problem` wrote. By itself it only confirms that there is an answer."""

    drillable = False

    def __init__(self, stored: Json, sealer: Sealer) -> None:
        vars(self).update({field: stored[field] for field in COMMON})
        self.stored, self.key, self.exam = stored, stored["key"], sealer.exam
        self.opened = partial(unseal, salt=sealer.salt)

    @staticmethod
    def key_of(problem: Any, seed: int, sealer: Sealer) -> Json:
        return None

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        if type(self) is Sealed:
            return _received(answer)
        result: Result = super().assess(answer, seed, thorough)  # type: ignore[safe-super]
        return _received(answer) if self.exam and result.status == "correct" else result

    def statement_for(self, seed: int) -> str:
        return str(self.stored["statement"])

    def hints_for(self, seed: int) -> list[str]:
        return list(self.stored["hints"])

    def given_source(self, seed: int, *, picture: bool = True) -> str:
        return str(self.stored["set_up"][picture])

    def starter_source(self, seed: int) -> str:
        return str(self.stored["starter"])

    @property
    def folded(self) -> bool:
        return bool(self.stored["folded"])

    def reference_source(self, seed: int) -> NoReturn:
        raise ValueError(tr("과제의 문제지에는 풀이가 들어 있지 않습니다."))

    examples = explanation_for = reference_source

    def _given_source(self, numbers: Numbers, picture: object = None) -> str:
        return self.given_source(0, picture=False)


class SealedValue(Sealed, Value):
    @staticmethod
    def key_of(problem: Value, seed: int, sealer: Sealer) -> Json:
        right, close, salt = problem._expected(seed), problem._close, sealer.salt
        rights, wrong = [sealer.expected(right, close)], []
        if not sealer.exam:
            wrong = [(m, seal(value, close, salt)) for m, value in problem._mistaken(seed)]
            places = range(problem.places * has_fractions(right))
            wrong += [(accidents.ROUNDED, sealer.rounded(right, n)) for n in places]
            rights += [sealer.rounded(right, n, close) for n in places if problem.decimals is None]
        return {
            "right": {"either": rights},
            "wrong": [(_fields(mistake), value) for mistake, value in wrong],
            "unchanged": [seal(value, exact, salt) for value in problem._unchanged(seed)],
        }

    @property
    def _form_only(self) -> bool:
        return self.exam

    def _expected(self, seed: int) -> Any:
        return self.opened(self.key["right"])

    def _mistaken(self, seed: int) -> list[tuple[Mistake, Any]]:
        return [(Mistake(*mistake), self.opened(value)) for mistake, value in self.key["wrong"]]

    def _unchanged(self, seed: int) -> list[Any]:
        return list(map(self.opened, self.key["unchanged"]))


class SealedFunction(Sealed, Function):
    def __init__(self, stored: Json, sealer: Sealer) -> None:
        super().__init__(stored, sealer)
        self.reference = eval(f"lambda {', '.join(self.key['parameters'])}: None")
        self.banned, self.blanks = tuple(self.key["banned"]), self.key["blanks"]
        self.bug = self.reference if self.key["bug"] else None

    @staticmethod
    def key_of(problem: Function, seed: int, sealer: Sealer) -> Json:
        def sealed(outcomes: list[Outcome], way: Any) -> Json:
            return [_error_name(o.error) if o.error else way(o.value) for o in outcomes]

        cases, right, wrong = problem._cases(seed, False), problem._expected(seed, False), []
        if sealer.exam:
            first = next(at for at, outcome in enumerate(right) if not outcome.error)
            cases, right = [cases[first]], [right[first]]
        else:
            whole = partial(seal, close=exact, salt=sealer.salt)
            wrong = [(m, sealed(list(runs), whole)) for m, runs in problem._mistaken(cases)]
            for n in range(1, 5) if has_fractions([outcome.value for outcome in right]) else ():
                short = partial(sealer.rounded, places=n)
                wrong.append((ROUNDED_RESULT, sealed(right, short)))
        return {
            "parameters": parameters(problem.reference),
            "cases": inputs.written(cases),
            "right": sealed(right, partial(sealer.expected, close=problem.close)),
            "wrong": [(_fields(mistake), outcomes) for mistake, outcomes in wrong],
            "banned": problem.banned,
            "blanks": bool(problem.blanks),
            "bug": bool(problem.bug),
        }

    def _cases(self, seed: int, thorough: bool) -> list[Arguments]:  # type: ignore[override]
        return list(inputs.read(self.key["cases"]))

    def _expected(self, seed: int, thorough: bool) -> list[Outcome]:  # type: ignore[override]
        return self._outcomes(self.key["right"])

    def _mistaken(self, cases: list[Arguments]) -> list[tuple[Mistake, list[Outcome]]]:
        return [(Mistake(*mistake), self._outcomes(each)) for mistake, each in self.key["wrong"]]

    def _outcomes(self, stored: Json) -> list[Outcome]:
        return [
            Outcome((), error=getattr(builtins, each)())
            if isinstance(each, str)
            else Outcome((), self.opened(each))
            for each in stored
        ]


def _error_name(error: BaseException) -> str:
    return next(kind.__name__ for kind in type(error).__mro__ if kind.__module__ == "builtins")


class SealedChoice(Sealed, Choice):
    """The reasons for the right options are left out, since they would tell which those are."""

    @staticmethod
    def key_of(problem: Choice, seed: int, sealer: Sealer) -> Json:
        count, several = problem._shape()
        wrong = [(problem._mistake(n, seed), n) for n in range(1, count + 1) if not sealer.exam]
        sealed = [(_fields(m), seal(n, exact, sealer.salt)) for m, n in wrong if m]
        right = sealer.expected(set(problem._key(seed)), exact)
        return {"shape": [count, several], "right": right, "wrong": sorted(sealed, key=str)}

    def _shape(self) -> tuple[int, bool]:
        return self.key["shape"][0], self.key["shape"][1]

    def _mistake(self, number: int, seed: int) -> Mistake | None:
        found = (m for m, value in self.key["wrong"] if not difference(number, self.opened(value)))
        return next((Mistake(*mistake) for mistake in found), None)

    def _praise(self, chosen: set[int], seed: int) -> str | None:
        return None if difference(chosen, self.opened(self.key["right"])) else ""


class SealedPredictions(Sealed, Predictions):
    """A score needs the true values, so they travel unsealed, but never in an exam."""

    SETTINGS = ("table", "target", "leak", "bar", "limit", "advice", "positive")

    def __init__(self, stored: Json, sealer: Sealer) -> None:
        super().__init__(stored, sealer)
        vars(self).update(self.key["settings"])

    @staticmethod
    def key_of(problem: Predictions, seed: int, sealer: Sealer) -> Json:
        rows = () if sealer.exam else (problem._rows[[problem.target]], problem._present)
        settings = {name: getattr(problem, name) for name in SealedPredictions.SETTINGS}
        return {"settings": settings, "rows": inputs.written(rows)}

    def _scored(self, answer: Any, predicted: Any, is_model: bool) -> Result:
        return _received(answer) if self.exam else super()._scored(answer, predicted, is_model)

    @cached_property
    def _rows(self) -> Any:
        return self._given[self.table] if self.exam else inputs.read(self.key["rows"])[0]

    @cached_property
    def _present(self) -> Any:
        return inputs.read(self.key["rows"])[1]


class SealedQuestion(Sealed, Question):
    """An exam leaves out the values before the question too: they are an earlier one's answer."""

    SETTINGS = ("names", "ordered", "models", "places")

    def __init__(self, stored: Json, sealer: Sealer) -> None:
        super().__init__(stored, sealer)
        vars(self).update(self.key["settings"])
        self.expected = {name: self.opened(value) for name, value in self.key["right"].items()}
        self.slips = [
            (Mistake(*m), name, self.opened(value)) for m, name, value in self.key["wrong"]
        ]
        self.unchanged = list(map(self.opened, self.key["unchanged"]))

    @staticmethod
    def key_of(problem: Question, seed: int, sealer: Sealer) -> Json:
        # The labels may be the answer, as in "the three busiest stations".
        hashed = partial(seal, close=problem.close, salt=sealer.salt, labels_up_to=0)
        hide = form_of if sealer.exam else hashed
        slips, unchanged = ((), ()) if sealer.exam else (problem.slips, problem.unchanged)
        return {
            "settings": {name: getattr(problem, name) for name in SealedQuestion.SETTINGS},
            "right": {name: hide(value) for name, value in problem.expected.items()},
            "wrong": [(_fields(mistake), name, hide(value)) for mistake, name, value in slips],
            "unchanged": list(map(hide, unchanged)),
        }


class SealedWritten(Sealed, Written):
    pass


KINDS = {kind.__name__: kind for kind in Sealed.__subclasses__()}


def opened(stored: Json, sealer: Sealer) -> Problem:
    return KINDS.get(stored["kind"], Sealed)(stored, sealer)
