"""The options of each kind, on small problems of their own."""

import ast

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from classroom.problems import judge
from classroom.problems.kinds import Choice, Function, Hand, Mistake, Model, Value, Written
from classroom.problems.mistakes import NO_ROOT
from classroom.problems.source import run_cell
from coursekit.language import speaking

TEXT = {"id": "99-1", "title": "", "level": "기초", "see": "", "hints": []}
TEXT |= {"statement": "", "explanation": ""}
SLIP = Mistake("slip", "실수", "실수입니다.")


def run(problem, cell):
    namespace = {}
    run_cell(f"{problem.given_source(0)}\n{cell}", namespace)
    return judge(problem, namespace[problem.name])


def halves(values):
    return values[: len(values) // 2], values[len(values) // 2 :]


def grow(values):
    if len(values) == 0:
        raise ValueError("비어 있습니다.")
    if len(values) == 1:
        return {"value": values[0]}
    left, right = halves(values)
    return {"left": grow(left), "right": grow(right)}


def total(values):
    # 모두 더합니다.
    return np.sum(
        values,
    )


def short_total(values):
    return sum(values[1:])


def three_values():
    values = [1, 2, 3]
    print(values)


def test_blanks_recursion_given_steps_and_refusals():
    problem = Function(
        **TEXT,
        reference=grow,
        alternative=grow,
        uses=[halves],
        cases=[([1, 2, 3],), ([],)],
        raises=ValueError,
        blanks=["values[0]", "halves"],
    )
    starter, reference = problem.starter_source(0), problem.reference_source(0)
    assert run(problem, starter).status == "blank"
    assert run(problem, starter.replace("____", "values[0]", 1)).status == "blank"
    assert run(problem, reference).status == "correct"
    assert "ValueError" in run(problem, reference.replace("raise", "return")).message
    swapped = reference.replace("left, right =", "right, left =")
    assert "`'left'` →" in run(problem, swapped).message


def test_a_reference_that_fails_is_never_the_expected_result():
    problem = Function(**TEXT, reference=grow, alternative=grow, cases=[([1, 2],)])
    with pytest.raises(RuntimeError, match="reference failed"):
        judge(problem, grow)


def test_a_buggy_cell_is_blank_until_its_value_changes():
    problem = Value(**TEXT, given=three_values, reference=total, alternative=total, bug=short_total)
    assert problem.reference_source(0) == "# 모두 더합니다.\ntotal = np.sum(\n    values,\n)"
    assert run(problem, problem.starter_source(0)).status == "blank"
    assert [judge(problem, answer).status for answer in (6, 7)] == ["correct", "wrong"]


def test_draws_that_hide_a_mistake_are_rejected():
    def problem(high):
        return Hand(
            **TEXT,
            draw=lambda dice: {"values": dice.integers(0, high, 2)},
            reference=total,
            alternative=total,
            mistakes={SLIP: short_total},
        )

    assert {problem(1).numbers(seed)["values"][0] for seed in range(30)} == {1}
    with pytest.raises(RuntimeError, match="no draw"):
        problem(0).numbers(0)


def awkward_numbers():
    return -6 / 13, np.array([200 / 3, -1e-4]), 7, 123456.7


@pytest.mark.parametrize(
    ("decimals", "shown"),
    [
        (2, "(-0.46, [66.67, 0.0], 7, 123456.7)"),
        (None, "(-0.4615, [66.67, -0.0001], 7, 123457.0)"),
    ],
)
def test_an_explanation_shows_the_answer_rounded_as_it_is_accepted(decimals, shown):
    text = TEXT | {"explanation": "{{answer}}"}
    problem = Value(**text, reference=awkward_numbers, alternative=total, decimals=decimals)
    assert problem.explanation_for(0) == shown
    assert judge(problem, ast.literal_eval(shown)).status == "correct"


def test_several_right_options_must_all_be_chosen():
    problem = Choice(**TEXT, name="x", right={"가": "", "나": ""}, wrong={"다": SLIP})
    number = {text: n for n, text in problem.options(0).items()}
    assert judge(problem, [number["나"], number["가"]]).status == "correct"
    assert judge(problem, number["가"]).mistake == "missed-option"
    assert judge(problem, [1, 2, 3]).mistake == "slip"


def test_a_models_trial_gets_a_clone():
    def trial(fresh, submitted, seed, thorough):
        assert not hasattr(fresh, "coef_")
        return None if submitted.coef_[0] > 0 else SLIP

    problem = Model(**TEXT, reference=total, alternative=total, trial=trial)
    assert judge(problem, LinearRegression().fit([[0], [1]], [0, 1])).status == "correct"
    assert judge(problem, LinearRegression().fit([[0], [1]], [1, 0])).mistake == "slip"
    assert judge(problem, LinearRegression()).status == "error"
    assert judge(problem, LinearRegression).mistake == "not-a-model"


def test_writing_is_left_to_a_person():
    problem = Written(**TEXT, name="x", rubric=["근거"], sample="낫습니다.")
    assert run(problem, problem.starter_source(0)).status == "blank"
    assert run(problem, problem.reference_source(0)).status == "review"


@pytest.mark.parametrize(
    ("form", "status"),
    [
        ("option {} and option {}", "correct"),
        ("Options {}, {}", "correct"),
        ("#{} & No. {}", "correct"),
        ("{}번, {}번", "correct"),
        ("not options {} and {}", "wrong"),
        ("option {} or {}", "wrong"),
    ],
)
def test_options_may_be_named_in_words(form, status):
    problem = Choice(title="", statement="", right={"a": "", "b": ""}, wrong={})
    assert judge(problem, form.format(1, 2)).status == status


def test_a_mistake_that_quotes_a_shared_one_is_all_english():
    with speaking("en"):
        longer = NO_ROOT.saying(f"{NO_ROOT.message} More.").translated()
    assert longer.title == "No square root" and longer.message.endswith("unit back? More.")


def test_a_set_up_gives_each_language_its_own_columns():
    def given():
        from helpers import load

        bikes = load("bikes")  # noqa: F841

    problem = Choice(title="", statement="", right={}, wrong={}, given=given)
    assert "대여량" in problem.given_names(0)["bikes"]
    with speaking("en"):
        assert "rentals" in problem.given_names(0)["bikes"]
