"""Write the function, find its bug, or fill in its blanks."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from importlib.util import find_spec
from typing import Any

import numpy as np

from coursekit.language import later, tr, tr_count

from ...checking import accidents
from ...checking.calling import Arguments, Outcome, banned_call, call, instructions
from ...checking.compare import Close, difference, exact, has_fractions, rounded, within
from ...checking.quoting import brief, code, in_prose, quote, quote_error
from ...checking.result import Mistake, Result
from ..dice import Dice
from ..problem import Problem, inputs_of
from ..source import NUMPY, Code, definition, paragraphs, parameters, run_cell

READY_MADE = ("sklearn.metrics", "scipy.stats", "helpers.metrics", "helpers.impurity")
GAP = "____"  # three underscores would be IPython's output history
RANDOM_CASES = {False: 12, True: 40}  # by `thorough`
ROUNDED_RESULT = accidents.ROUNDED.saying(
    later("거의 맞았지만 반올림으로 자릿수를 잃었습니다. 반올림하지 않은 값을 반환하세요.")
)


@dataclass(kw_only=True, eq=False, repr=False)
class Function(Problem):
    """The answer is a function, judged by what it returns for `cases` and for random ones."""

    reference: Code
    alternative: Code | None = None
    cases: Sequence[Arguments] | Callable[..., Sequence[Arguments]]
    random_case: Callable[[Dice], Arguments] | None = None
    mistakes: Mapping[Mistake, Code] = field(default_factory=dict)
    banned: tuple[str, ...] = ()
    raises: type[Exception] | None = None
    bug: Code | None = None
    blanks: Sequence[str] = ()
    close: Close = exact

    def __post_init__(self) -> None:
        super().__post_init__()
        self.name = self.reference.__name__

    def statement_for(self, seed: int) -> str:
        pairs = zip(parameters(self.reference), self._cases(seed, False)[0], strict=False)
        arrays = [f"`{name}`" for name, value in pairs if _is_array(value)]
        note = ""
        if arrays:
            names = in_prose(arrays)
            note = tr_count(
                "채점할 때 {names}에는 NumPy 배열을 넣습니다.", len(arrays), names=names
            )
        if has_fractions([outcome.value for outcome in self._expected(seed, False)]):
            note = f"{note} {tr('계산한 값은 반올림하지 않고 반환합니다.')}".strip()
        return paragraphs(super().statement_for(seed), note)

    def given_source(self, seed: int, *, picture: bool = True) -> str:
        return super().given_source(seed, picture=picture) or NUMPY

    def starter_source(self, seed: int) -> str:
        if self.bug:
            return definition(self.bug, self.name)
        if not self.blanks:
            return f"def {self.name}{inspect.signature(self.reference)}:\n    return ..."
        head, _, rest = self.reference_source(seed).partition(":\n")
        for text in self.blanks:
            if rest.count(text) != 1:
                raise ValueError(f"{self.id}: the blank {text!r} must occur exactly once")
            rest = rest.replace(text, GAP)
        return f"{head}:\n{rest}"

    def reference_source(self, seed: int) -> str:
        return definition(self.reference)

    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        right = self.alternative or self.reference
        return [(right, None), *((wrong, m) for m, wrong in self.mistakes.items())]

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        if not callable(answer):
            return self.failed(
                accidents.VALUE_FOR_FUNCTION, tr("받은 답: {answer}", answer=quote(answer))
            )
        if unfinished := self._unfinished(answer, seed):
            return self.blank(unfinished)
        cases, expected = self._cases(seed, thorough), self._expected(seed, thorough)
        if not _accepts(answer, cases[0]):
            usage = code(f"{self.name}({', '.join(parameters(self.reference))})")
            detail = tr("채점할 때 부르는 꼴: {usage}", usage=usage)
            return self.failed(accidents.WRONG_PARAMETERS, detail, "error")
        form, got = _best_run(answer, cases, expected)
        if all(outcome.value is ... for outcome in got):
            return self.blank()
        passed = [_dressed(case, form) for case in cases]
        if self.banned and (name := banned_call(answer, passed[0], self.banned)):
            detail = tr("{function} 없이 계산해 보세요.", function=code(name))
            return self.failed(accidents.READY_MADE_CALL, detail)
        if not _agree(got, expected, self.close):
            mistake = self._diagnose(answer, got, expected, cases)
            return self._show_failure(answer, mistake, list(zip(cases, got, expected, strict=True)))
        if difference([outcome.arguments for outcome in got], passed):
            return self.correct(
                tr("다만 함수가 입력을 바꿉니다. 원본이 망가지지 않게 고쳐 보세요.")
            )
        return self.correct(tr_count("입력 {n}가지에서 모두 올바른 결과가 나왔습니다.", len(cases)))

    @lru_cache(maxsize=64)  # noqa: B019 (problems live as long as the process)
    def _cases(self, seed: int, thorough: bool) -> list[Arguments]:
        cases = self.cases
        if callable(cases):
            numbers = self.numbers(seed)
            cases = cases(**inputs_of(cases, numbers | self._namespace(numbers)))
        if self.random_case is None:
            return list(cases)
        dice = Dice(self.id, "cases")
        return [*cases, *(self.random_case(dice) for _ in range(RANDOM_CASES[thorough]))]

    @lru_cache(maxsize=64)  # noqa: B019
    def _expected(self, seed: int, thorough: bool) -> list[Outcome]:
        reference = self._defined(self.reference_source(seed), seed)
        outcomes = _run(reference, self._cases(seed, thorough), np.array)
        for outcome in outcomes:
            if outcome.error and not isinstance(outcome.error, self.raises or ()):
                raise RuntimeError(f"{self.id}: the reference failed") from outcome.error
        return outcomes

    def _mistaken(self, cases: list[Arguments]) -> Iterable[tuple[Mistake, Iterable[Outcome]]]:
        return ((mistake, _each(way, cases, np.array)) for mistake, way in self.mistakes.items())

    def _defined(self, source: str, seed: int) -> Any:
        namespace = {"np": np} | self._namespace(self.numbers(seed))
        run_cell(source, namespace)
        return namespace[self.name]

    def _unfinished(self, answer: Code, seed: int) -> str | None:
        if not inspect.isfunction(answer):
            return None
        steps = instructions(answer.__code__)
        if self.blanks and repr(GAP) in repr(steps):
            return tr("빈칸 `{gap}`을 모두 채우고, 그 셀부터 다시 실행하세요.", gap=GAP)
        if self.bug:
            starter = self._defined(self.starter_source(seed), seed)
            if (steps, answer.__defaults__) == (
                instructions(starter.__code__),
                starter.__defaults__,
            ):
                return tr(
                    "아직 처음 코드 그대로입니다. 잘못된 곳을 고치고, 그 셀부터 다시 실행하세요."
                )
        return None

    def _diagnose(
        self, answer: Code, got: list[Outcome], expected: list[Outcome], cases: list[Arguments]
    ) -> Mistake | None:
        """The mistake that behaves as the answer does on every case."""
        if all(outcome.value is None and not outcome.error for outcome in got):
            return accidents.PRINTED if got[0].printed else accidents.NO_RETURN
        for mistake, outcomes in self._mistaken(cases):
            if _agree(got, outcomes):
                return mistake
        if any(outcome.error for outcome in got):
            return None
        if (why := difference(got[0].value, expected[0].value)) and why.text_for_number:
            return accidents.TEXT_FOR_NUMBER
        if _agree(_each(answer, cases, _floats), expected, self.close):
            return accidents.INTEGER_ARRAYS
        if _is_constant(got) and not _is_constant(expected):
            return accidents.CONSTANT
        if _agree(got, expected, rounded):
            return ROUNDED_RESULT
        return accidents.SLIGHTLY_OFF if _agree(got, expected, within(1e-4)) else None

    def _show_failure(
        self, answer: Code, mistake: Mistake | None, runs: list[tuple[Arguments, Outcome, Outcome]]
    ) -> Result:
        """Show the smallest failing input: of two as small, the one written more briefly."""
        failures = [run for run in runs if not _agree([run[1]], [run[2]], self.close)]
        case, got, expected = min(failures, key=lambda run: len(repr(run[0])))
        pairs = zip(parameters(self.reference), case, strict=False)
        inputs = code(", ".join(f"{name}={brief(value)}" for name, value in pairs))
        if got.error:
            error = quote_error(got.error, getattr(answer, "__globals__", None))
            raised = tr("{inputs}에서 오류가 났습니다.", inputs=inputs)
            raised = raised if case else tr("함수를 불렀을 때 오류가 났습니다.")
            return self.failed(mistake, f"{raised}\n{error}", "error")
        if expected.error:
            kind = code(type(expected.error).__name__)
            why = tr("이 입력에는 {error} 오류를 내야 합니다.", error=kind)
        else:
            why = str(difference(got.value, expected.value, self.close))
        why = "" if mistake else why
        value = quote(got.value)
        gave = tr("{inputs}에서 나온 값은 {value}입니다.", inputs=inputs, value=value)
        gave = gave if case else tr("함수를 불렀을 때 나온 값은 {value}입니다.", value=value)
        return self.failed(mistake, f"{gave} {why}".strip())


def _is_array(value: object) -> bool:
    """Whether a case's value is a list that NumPy holds unchanged."""
    if not isinstance(value, list):
        return False
    items = np.array(value, dtype=object).ravel()
    return any(all(isinstance(item, kind) for item in items) for kind in (int | float, str))


def _dressed(case: Arguments, form: Code) -> Arguments:
    return tuple(form(value) if _is_array(value) else value for value in case)


def _each(function: Code, cases: list[Arguments], form: Code) -> Iterator[Outcome]:
    """Lazy, so that a comparison stops calling at the first difference."""
    return (call(function, _dressed(case, form)) for case in cases)


def _run(function: Code, cases: list[Arguments], form: Code) -> list[Outcome]:
    return list(_each(function, cases, form))


def _floats(values: list[Any]) -> Any:
    array = np.array(values)
    return array.astype(float) if array.dtype.kind == "i" else array


def _series(values: list[Any]) -> Any:
    import pandas as pd

    return pd.Series(values) if np.ndim(values) == 1 else pd.DataFrame(values)


def _best_run(
    answer: Code, cases: list[Arguments], expected: list[Outcome]
) -> tuple[Code, list[Outcome]]:
    """Pass arrays, as the statement says, but accept an answer written for lists or for pandas."""
    first = _run(answer, cases, np.array)
    best: tuple[Code, list[Outcome]] = (np.array, first)
    if _agree(first, expected):
        return best
    lacks_method = any(isinstance(outcome.error, AttributeError) for outcome in first)
    forms: list[Code] = [list, _series] if lacks_method and find_spec("pandas") else [list]
    for form in forms:
        got = _run(answer, cases, form)
        if _agree(got, expected):
            return form, got
        if sum(bool(o.error) for o in got) < sum(bool(o.error) for o in best[1]):
            best = form, got
    return best


def _agree(got: Iterable[Outcome], expected: Iterable[Outcome], close: Close = exact) -> bool:
    return all(
        isinstance(mine.error, type(theirs.error))
        and difference(mine.value, theirs.value, close) is None
        for mine, theirs in zip(got, expected, strict=True)
    )


def _is_constant(outcomes: list[Outcome]) -> bool:
    return len({brief(outcome.value) for outcome in outcomes}) == 1


def _accepts(function: Code, case: Arguments) -> bool:
    try:
        inspect.signature(function).bind(*case)
    except TypeError:
        return False
    except ValueError:  # a built-in without a signature: calling it will tell
        pass
    return True
