"""A question of an instructor's own notebook. Its answer is the values of a few names."""

import inspect
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coursekit.language import later, tr

from ...checking import accidents
from ...checking.calling import call
from ...checking.compare import DIFFERENT, difference, exact, has_fractions, is_pandas, within
from ...checking.quoting import code, quote
from ...checking.result import Mistake, Result
from ..problem import Problem
from .value import PLACES

Values = dict[str, Any]

ON_SPEED_ONLY = ("n_jobs", "verbose")
# The parts of a model's answer, which the feedback names.
KIND, SETTINGS, ERROR = later("종류"), later("설정"), later("오류")
OUTPUT = later("예측이나 변환의 결과")
UNCHANGED = later("아직 이 문제를 풀기 전과 값이 같습니다. 답 셀에 코드를 쓰고 실행하세요.")


@dataclass(kw_only=True, eq=False, repr=False)
class Question(Problem):
    """Running the notebook fills in the fields below `names`.

    `models` has, for a fitted model, the name of the table that it is tried on, and "" for one
    that is only declared. `unchanged` holds what the names are if the question is skipped.
    """

    names: Sequence[str]
    ordered: bool = False  # whether the order of a table's rows counts
    models: Mapping[str, str] = field(default_factory=dict)
    places: int = PLACES
    expected: Values = field(default_factory=dict)
    slips: Sequence[tuple[Mistake, str, Any]] = ()
    unchanged: Sequence[Values] = ()

    @property
    def has_fractions(self) -> bool:
        return any(map(has_fractions, self.expected.values()))

    def answer_in(self, names: Mapping[str, Any]) -> Values:
        """The answer as plain values, which later cells cannot change."""
        return {name: self._plain(name, names) for name in self.names if name in names}

    def reference_source(self, seed: int) -> str:
        return ""  # it stays in the instructor's notebook

    def examples(self, seed: int) -> list[tuple[Any, Mistake | None]]:
        return [(self.expected | {name: value}, mistake) for mistake, name, value in self.slips]

    def assess(self, answer: Values, seed: int, thorough: bool) -> Result:
        if missing := [code(name) for name in self.names if name not in answer]:
            return self.blank(
                tr("{names}에 답을 담고 그 셀을 실행하세요.", names=", ".join(missing))
            )
        wrong = self.differing(answer)
        if wrong and any(not difference(answer, values) for values in self.unchanged):
            return self.blank(tr(UNCHANGED))
        for name in self.models:
            if not isinstance(answer[name], dict):
                return self.failed(accidents.NOT_A_MODEL, f"{code(name)}: {quote(answer[name])}")
            if why := answer[name].get(tr(ERROR)):
                return self.failed(None, f"{code(name)}: {why}")
        return self._diagnose(wrong[0], answer[wrong[0]]) if wrong else self.correct()

    def differing(self, answer: Values) -> list[str]:
        return [n for n in self.names if difference(answer.get(n), self.expected[n], self.close)]

    def close(self, got: Any, expected: Any) -> Any:
        return within(0.99 / 10**self.places)(got, expected) | exact(got, expected)

    def _diagnose(self, name: str, got: Any) -> Result:
        why = difference(got, self.expected[name], self.close)
        received = tr("받은 {name}: {value}", name=code(name), value=quote(got))
        received = "" if self.models.get(name) else received
        for mistake, slipped, value in self.slips:
            if slipped == name and not difference(got, value, self.close):
                return self.failed(mistake, received)
        if got is None:
            return self.failed(accidents.NONE_VALUE, received)
        if why and why.text_for_number:
            return self.failed(accidents.TEXT_FOR_NUMBER, received)
        return self.failed(None, f"{(why or DIFFERENT).inside(code(name))}\n{received}".strip())

    def _plain(self, name: str, names: Mapping[str, Any]) -> Any:
        value, table = names[name], self.models.get(name)
        if is_model(value):
            return _tried(value, table, names) if table else _declared(value)
        if self.ordered and (is_pandas(value, "Series") or is_pandas(value, "DataFrame")):
            return {tr("값"): value.copy(), tr("행의 순서"): list(value.index)}
        if inspect.isclass(value) or inspect.isfunction(value) or inspect.ismodule(value):
            return value.__name__  # the step that imports it
        copy = call(lambda: _dense(deepcopy(value)), ())
        return value if copy.error else copy.value


def is_model(value: object) -> bool:
    return hasattr(value, "get_params") and not inspect.isclass(value)


def _dense(value: Any) -> Any:
    return value.toarray() if hasattr(value, "toarray") else value


def output(model: Any, table: Any) -> Any:
    """What a fitted model makes of a table, or of those of its columns that it was fitted on."""
    if is_pandas(table, "DataFrame") and hasattr(model, "feature_names_in_"):
        table = table[model.feature_names_in_]
    method = model.predict if hasattr(model, "predict") else model.transform
    return np.asarray(_dense(method(deepcopy(table))))


def _tried(model: Any, table: str, names: Mapping[str, Any]) -> Values:
    kind = {tr(KIND): type(model).__name__}
    tried = call(lambda: output(model, names[table]), ())
    if tried.error:
        why = tr(
            "`{table}`에 써 보면 `{error}` 오류가 납니다. "
            "`fit`을 실행했는지, 맞는 열로 학습했는지 확인하세요.",
            table=table,
            error=type(tried.error).__name__,
        )
        return kind | {tr(ERROR): why}
    return kind | {tr(OUTPUT): tried.value}


def _declared(model: Any) -> Values:
    """Only what differs from the defaults, since each version of a library lists others."""
    defaults = inspect.signature(type(model)).parameters
    settings = [
        f"{key}={_setting(value)}"
        for key, value in sorted(model.get_params(deep=False).items())
        if key not in ON_SPEED_ONLY
        and _setting(value) != _setting(getattr(defaults.get(key), "default", None))
    ]
    return {tr(KIND): type(model).__name__, tr(SETTINGS): ", ".join(settings)}


def _setting(value: Any) -> str:
    """The same text for 5 and np.int64(5), and for a range, a list and an array of the same."""
    if is_model(value):
        return "{}({})".format(*_declared(value).values())
    if isinstance(value, Mapping):
        return _setting(sorted(value.items(), key=str))
    if isinstance(value, list | tuple | range | np.ndarray):
        return f"[{', '.join(map(_setting, value))}]"
    return f"{value:.9g}" if isinstance(value, float) else getattr(value, "__name__", str(value))
