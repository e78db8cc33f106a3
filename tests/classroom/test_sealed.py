"""A sealed problem gives the verdicts of the real one, and holds none of its answers."""

import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.checking.compare import difference, exact, within
from classroom.problems import find_set, judge, set_ids
from classroom.problems.source import run_cell
from classroom.sealed import inputs
from classroom.sealed.digests import seal, unseal
from classroom.sealed.kinds import Sealer, opened

PROBLEMS = [problem for key in set_ids() for problem in find_set(key).problems]
SEED = 0


def hidden(value, close=exact):
    return unseal(json.loads(json.dumps(seal(value, close, "salt"))), "salt")


def carried(problem, exam):
    sealer = Sealer("salt", exam)
    text = json.dumps(sealer.problem(problem, SEED), ensure_ascii=False)
    return opened(json.loads(text), sealer), text


def starter(problem):
    names = problem._namespace({})
    run_cell(problem.starter_source(SEED), names)
    return names[problem.name]


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.id)
def test_the_same_verdicts_and_in_an_exam_none(problem):
    (sealed, text), (exam, exam_text) = carried(problem, False), carried(problem, True)
    (right, _), *wrong = problem.examples(SEED)
    assert judge(sealed, right).status == ("review" if problem.by_person else "correct")
    assert judge(exam, right).status == "review"
    for answer, mistake in wrong:
        assert judge(sealed, answer).mistake == mistake.name
        assert judge(exam, answer).status != "correct"
        assert mistake.title not in exam_text
    for each in (sealed, exam):
        assert judge(each, starter(each)).status == "blank"
        assert judge(each, object()).status in ("wrong", "blank")
    for secret in (problem.reference_source(SEED), problem.explanation_for(SEED)):
        assert json.dumps(secret, ensure_ascii=False)[1:-1] not in text


@given(st.floats(-1e6, 1e6), st.floats(-3, 3).filter(lambda n: abs(abs(n) - 1) > 1e-3))
def test_a_sealed_number_accepts_exactly_its_tolerance(number, margins):
    verdict = difference(number + margins * 0.0099, hidden(number, within(0.0099)))
    assert (verdict is None) == (abs(margins) < 1)


@given(st.integers(65, 3000), st.integers(0, 64), st.booleans())
def test_a_long_run_takes_rounding_and_any_order_of_labels_but_no_wrong_value(size, at, labelled):
    values = pd.Series(np.random.default_rng(size).normal(size=size))
    values[at + 1] = np.nan
    sealed = hidden(values if labelled else values.to_numpy(), within(0.00099))
    answer = values.round(3)[:: -1 if labelled else 1]
    assert difference(answer, sealed) is None
    answer[at] += 1
    assert difference(answer, sealed)


SCALARS = st.integers(-99, 99) | st.floats(-99, 99) | st.text("ab가", max_size=3) | st.none()
VALUES = st.recursive(
    SCALARS, lambda part: st.lists(part, max_size=3) | st.dictionaries(st.text("ab"), part)
)


@given(VALUES, VALUES)
def test_sealing_changes_no_verdict(expected, other):
    assert difference(expected, hidden(expected)) is None
    if difference(other, expected):
        assert difference(other, hidden(expected))


def test_inputs_come_back_as_they_were():
    table = pd.DataFrame({"a": [1.5, np.nan], "b": ["x", None]}, index=[7, 3])
    table["c"], table["d"] = pd.to_datetime(["2024-01-05"] * 2), pd.Categorical(["u", "v"])
    back, column, rest = inputs.read(inputs.written([table, np.ones((2, 1), int), {"k": (1,)}]))
    pd.testing.assert_frame_equal(back, table)
    assert (column.shape, column.dtype.kind, rest) == ((2, 1), "i", {"k": (1,)})
