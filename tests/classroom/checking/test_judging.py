"""Answers as learners really write them, against the MAE set."""

import math
import pickle
import statistics
import sys
from decimal import Decimal
from functools import partial

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import mean_absolute_error as renamed

import helpers
from classroom.problems import find_problem, judge
from classroom.problems.source import run_cell


def verdict(problem_id, answer, **options):
    return judge(find_problem(problem_id), answer, **options)


def solved(problem_id, seed=0):
    problem, namespace = find_problem(problem_id), {}
    run_cell(problem.given_source(seed, picture=False), namespace)
    run_cell(problem.reference_source(seed), namespace)
    return namespace[problem.name]


def chatty(a, b):
    print(a, b)
    return np.abs(a - b).mean()


def printing(a, b):
    print(np.abs(a - b).mean())


def flooding(a, b):
    while True:
        try:
            print("x" * 1000)
        except Exception:
            continue


def endless(a, b):
    while True:
        yield 1


@pytest.mark.parametrize(
    "answer",
    [
        lambda a, b: np.abs(a - b).mean(),
        lambda a, b: (a - b).abs().mean(),
        lambda a, b: math.fsum(map(math.fabs, np.subtract(a, b))) / len(a) if a else 0,
        lambda a, b, weights=None: np.float32(np.abs(a - b).mean()),
        lambda a, b: np.abs(a - b).mean(keepdims=True),
        chatty,
    ],
)
def test_any_right_function_passes_quietly(answer, capsys):
    assert verdict("02-1", answer, thorough=True).status == "correct"
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("answer", "status", "mistake"),
    [
        (printing, "wrong", "print-for-return"),
        (lambda a, b: None, "wrong", "no-return"),
        (3.0, "wrong", "value-for-function"),
        (lambda a, b: 3.0, "wrong", "constant"),
        (lambda a, b: str(np.abs(a - b).mean()), "wrong", "text-for-number"),
        (lambda a, b: round(np.abs(a - b).mean(), 2), "wrong", "rounded"),
        (lambda a, b: sum(a[i] - b[i] for i in range(len(a))) / len(a), "wrong", "no-abs"),
        (renamed, "wrong", "ready-made"),
        (partial(renamed), "wrong", "ready-made"),
        (lambda a, b: helpers.mae(a, b), "wrong", "ready-made"),
        (lambda a, b: np.abs(a - b), "wrong", None),
        (endless, "wrong", None),
        (lambda a: 0, "error", "wrong-parameters"),
        (lambda a, b: sys.exit(), "error", None),
        (flooding, "error", None),
        (lambda a, b: ..., "blank", None),
    ],
)
def test_accidents_in_a_function(answer, status, mistake):
    result = verdict("02-1", answer)
    assert (result.status, result.mistake) == (status, mistake)
    assert len(result.message) < 500


def test_an_unknown_mistake_shows_a_smallest_failing_input():
    result = verdict("02-1", lambda a, b: np.abs(a - b).max())
    assert "`y_true=[1, 5], y_pred=[4, 4]`에서 나온 값은 `3`" in result.message


def test_an_error_quotes_the_learners_line_not_the_librarys():
    def answer(a, b):
        return np.reshape(a, (77, 77))

    assert "`return np.reshape(a, (77, 77))`" in verdict("02-1", answer).message


def test_an_interrupt_is_not_swallowed():
    def answer(a, b):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        verdict("02-1", answer)


def test_a_table_of_everything_check_asks_fails_the_thorough_inputs():
    seen = {}

    def spy(a, b):
        return seen.setdefault(str((a, b)), np.abs(a - b).mean())

    def look_up(a, b):
        return seen.get(str((a, b)), 0)

    verdict("02-1", spy)
    assert verdict("02-1", look_up).status == "correct"
    assert verdict("02-1", look_up, thorough=True).status == "wrong"


def test_changing_the_inputs_is_noted_and_spoils_nothing():
    def answer(a, b):
        result = np.abs(a - b).mean()
        a[:] = 0
        return result

    assert "입력을 바꿉니다" in verdict("02-1", answer).message
    assert "입력을 바꿉니다" not in verdict("02-1", chatty).message
    assert verdict("02-1", chatty).status == "correct"


def test_a_bug_is_blank_until_its_code_changes():
    starter, namespace = find_problem("02-5").starter_source(0), {"np": np}
    run_cell(starter.replace(":\n", ":\n\n    # 어디일까?\n"), namespace)
    assert verdict("02-5", namespace["sturdy_mae"]).status == "blank"
    run_cell(starter.replace("y_true - y_pred", "y_pred - y_true"), namespace)
    assert verdict("02-5", namespace["sturdy_mae"]).status == "wrong"


def test_accidents_in_a_value():
    right = solved("02-2")
    for answer in (Decimal(f"{right:.1f}"), np.array([right]), pd.Series([right])):
        assert verdict("02-2", answer).status == "correct"
    assert verdict("02-2", str(right)).mistake == "text-for-number"
    assert verdict("02-2", None).mistake == "none-for-value"
    assert verdict("02-2", np.ones(3).mean).mistake == "function-for-value"
    assert verdict("02-4", (3, ...)).status == "blank"
    assert verdict("02-6", solved("02-6").round(1)).status == "correct"
    assert verdict("02-2", round(right)).mistake == "rounded"


@pytest.mark.parametrize(
    "junk",
    [range(10**12), 10**400, [[1], [2, 3]], "1" * 10**5, 1j, np.nan, pd.NA, np.ones((2, 2, 2))]
    + [pd.DataFrame({"a": [1, 2]}), pd.Series(["a"] * 24), np.array(["a", "b"]), np.ndarray],
    ids=lambda junk: type(junk).__name__,
)
@pytest.mark.parametrize("problem_id", ["02-2", "02-3", "02-4", "02-6", "02-7"])
def test_odd_values_are_wrong_briefly(problem_id, junk):
    result = verdict(problem_id, (lambda a, b: junk) if problem_id == "02-7" else junk)
    assert result.status == "wrong"
    assert len(result.message) < 1000


def test_a_choice_is_read_however_it_is_written():
    right = solved("02-3")
    for answer in (float(right), f"{right}번", "①②③④⑤"[right - 1], [right], np.int64(right)):
        assert verdict("02-3", answer).status == "correct"
    for answer in (0, 6, [1, 2, 3, 4, 5], right + 0.5, True, right * 11):
        assert verdict("02-3", answer).mistake == "not-an-option"


def test_a_copied_value_is_mostly_wrong_for_another_seed():
    copied = solved("02-4")
    assert sum(verdict("02-4", copied, seed=s).status == "correct" for s in range(1, 51)) <= 5


def test_a_result_can_cross_processes():
    result = verdict("02-1", printing)
    assert pickle.loads(pickle.dumps(result)) == result


def test_integer_truncation_is_named_and_not_blamed_on_rounding():
    assert verdict("01-3", lambda a, b: statistics.mean(a - b)).mistake == "integer-arrays"
    assert verdict("01-3", lambda a, b: statistics.fmean(a - b)).status == "correct"


def test_text_is_recognised_inside_a_value():
    plan = solved("02-4")
    assert verdict("02-4", (plan[0], str(plan[1]))).mistake == "text-for-number"


@pytest.mark.parametrize("tiny", [1e-9, 1e-12, 1e-15, np.finfo(float).eps])
def test_a_number_added_inside_the_logarithm_passes_only_in_the_first_version(tiny):
    def answer(counts):
        p = counts / counts.sum()
        return -(p * np.log2(p + tiny)).sum()

    assert verdict("10-5", answer).mistake == ("slightly-off" if tiny > 1e-10 else "epsilon-in-log")
    assert tiny > 1e-10 or judge(find_problem("10-5").as_of(1), answer).status == "correct"


@pytest.mark.parametrize(
    "answer",
    [
        lambda c: -np.nansum(c / c.sum() * np.log(c / c.sum())) / np.log(2),
        lambda c: np.log2(c.sum()) - c[c > 0] @ np.log2(c[c > 0]) / c.sum(),
        lambda c: sum(n / sum(c) * math.log(sum(c) / n, 2) for n in c if n),
    ],
)
def test_any_exact_entropy_passes(answer):
    assert verdict("10-5", answer, thorough=True).status == "correct"


def test_counting_empty_cells_passes_only_in_the_first_version():
    hotel = helpers.load("hotel")
    answer = len(hotel), hotel.isna().sum().sum(), hotel.duplicated().sum()
    assert verdict("17-1", answer).mistake == "cells-counted-for-columns"
    assert judge(find_problem("17-1").as_of(1), answer).status == "correct"
