"""Take a question's expected values from the solved notebook, and refuse what cannot be marked."""

import math
import pickle
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import numpy as np

from coursekit.language import later, tr

from ..checking import accidents
from ..checking.compare import difference, has_fractions
from ..problems.kinds.question import Question, is_model, output
from ..problems.kinds.value import PLACES, nearly

NOISE = 1e-8  # such as the mean of a standardised column
NEVER_SET = later(
    "`{name}`에 값을 담는 코드가 없습니다. `# 답:` 줄과 풀이의 이름이 같은지 확인하세요."
)
NO_TABLE = later(
    "학습한 모델 `{name}`은 예측이나 변환의 결과로 채점하는데, 거기에 넣을 표가 학생에게 없습니다. "
    "`x_test` 같은 표의 이름도 이 문제나 앞 문제의 `# 답:` 줄에 적으세요."
)
NO_COMPARISON = later(
    "`{name}`의 값({kind})은 비교할 수 없습니다. 숫자, 문자열, 리스트, 딕셔너리, 배열, Series, "
    "DataFrame, scikit-learn 모델을 답으로 적으세요. "
    "함수라면 호출한 결과를, 그림이라면 서술형으로 물으세요."
)


def expect(question: Question, names: Mapping[str, Any], shared: Iterable[str]) -> None:
    """`shared` are the names that every student has by now, the newest last."""
    if missing := [name for name in question.names if name not in names]:
        raise ValueError(tr(NEVER_SET, name=missing[0]))
    tables = [name for name in shared if hasattr(names.get(name), "shape")][::-1]
    models = filter(lambda name: is_model(names[name]), question.names)
    question.models = {name: _table_for(name, names, tables) for name in models}
    question.expected = question.answer_in(names)
    for name, value in question.expected.items():
        is_defined_here = callable(names[name]) and names[name].__module__ == "__main__"
        if value is None or is_defined_here or not _equals_its_copy(value):
            raise ValueError(tr(NO_COMPARISON, name=name, kind=type(names[name]).__name__))
    question.places = max(map(_places, question.expected.values()))
    question.slips = [
        (accidents.ROUNDED, name, round(value, places))
        for name, value in question.expected.items()
        for places in range(question.places)
        if isinstance(value, float) and nearly(round(value, places), value)
    ]


def _table_for(name: str, names: Mapping[str, Any], tables: list[str]) -> str:
    """The newest table that the model takes. A warning tells of one that it was not made for."""
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    model = names[name]
    try:
        check_is_fitted(model)
    except (NotFittedError, TypeError):
        return ""
    for action, table in [(a, table) for a in ("error", "ignore") for table in tables]:
        with suppress(Exception), warnings.catch_warnings():
            warnings.simplefilter(action)  # type: ignore[arg-type]
            output(model, names[table])
            return table
    raise ValueError(tr(NO_TABLE, name=name))


def _equals_its_copy(value: Any) -> bool:
    with suppress(Exception):
        return not difference(pickle.loads(pickle.dumps(value)), value)
    return False


def _places(value: Any) -> int:
    """The usual number of decimals, or enough for two digits of a small value."""
    if isinstance(value, Mapping):
        return max(map(_places, value.values()), default=PLACES)
    with suppress(TypeError, ValueError):
        if has_fractions(value) and NOISE < (size := np.abs(np.array(value, float)).max()) < 1:
            return max(PLACES, 1 - math.floor(math.log10(size)))
    return PLACES
