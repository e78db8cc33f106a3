"""Stored notebooks depend on each problem's name, numbers and answers, so pins.txt holds them.

Run this file to pin a new problem or version. It never changes a line that is there.
"""

import ast
import hashlib
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from classroom.problems import find_problem, find_set, set_ids
from classroom.problems.kinds import Choice, Function, Predictions, Value
from coursekit.language import speaking

PINS = Path(__file__).with_name("pins.txt")
COMMAND = "python tests/classroom/problems/test_pins.py"
SEEDS = [*range(8), 2**31 + 5]
# scikit-learn 1.6 gives other values than 1.9 (for a tree of depth 9, and with GroupKFold), so the
# cells that compute them are pinned instead.
BY_CODE = {"17-6", "19-13"}


def versions(problem):
    return [*versions(problem.earlier), problem] if problem else []


PROBLEMS = {
    f"{kept.id}@{kept.version}": kept
    for set_id in set_ids()
    for problem in find_set(set_id).problems
    for kept in versions(problem)
}


def plain(value):
    """As JSON, with floats rounded so that the noise of another library version does not show."""
    if isinstance(value, pd.DataFrame):
        return plain(dict(value.items()))
    if isinstance(value, pd.Series):
        return [plain(value.index.to_numpy()), plain(value.to_numpy())]
    if isinstance(value, dict):
        return [[plain(key), plain(part)] for key, part in value.items()]
    if isinstance(value, np.ndarray) and value.dtype.kind in "biu":
        return value.tolist()
    if isinstance(value, np.ndarray | np.generic | pd.Index):
        return plain(value.tolist())
    if isinstance(value, list | tuple | set):
        return [plain(part) for part in (sorted(value) if isinstance(value, set) else value)]
    if isinstance(value, float):  # moved a little, so that no short decimal is a tie
        return f"{round(value * (1 + 1e-10) + 1e-9, 4):.7g}"
    return value if isinstance(value, int | str | None) else str(value)


def numbers(problem):
    drawn = [problem.numbers(seed) for seed in SEEDS]
    assert ast.literal_eval(repr(drawn)) == drawn, "draw plain Python values, not NumPy ones"
    is_choice = isinstance(problem, Choice)
    return drawn + [problem.reference_source(seed) for seed in range(8) if is_choice]


def answers(problem):
    seeds = SEEDS if problem.draw else [0]
    if problem.id in BY_CODE:
        return [problem.decimals, problem.given_source(0), problem.reference_source(0)]
    if isinstance(problem, Value):
        return [problem.decimals, *map(problem._expected, seeds)]
    if isinstance(problem, Function):
        outcomes = [outcome for seed in seeds for outcome in problem._expected(seed, True)]
        return [(each.value, type(each.error).__name__) for each in outcomes]
    if isinstance(problem, Predictions):
        return [problem.bar, problem.limit, problem.held_out()[problem.target]]
    return []


def pin(problem):
    parts = {"numbers": numbers(problem), "answers": plain(answers(problem))}
    digests = (
        f"{what}={hashlib.sha256(json.dumps(part).encode()).hexdigest()[:16]}"
        for what, part in parts.items()
    )
    return " ".join([problem.name, *digests])


def stored():
    return dict(line.split(" ", 1) for line in PINS.read_text(encoding="utf-8").splitlines())


@pytest.mark.parametrize("key", PROBLEMS)
def test_a_released_problem_keeps_its_name_numbers_and_answers(key):
    pins = stored()
    assert key in pins, f"pin it: {COMMAND}"
    assert pin(PROBLEMS[key]) == pins[key], (
        "Stored notebooks would be marked differently. Raise the problem's `version`, keep this "
        f"definition as `earlier`, and run `{COMMAND}`. If it was never released, delete its line."
    )


def figures(value):
    """The numbers in what `plain` gives, in their order."""
    if isinstance(value, list):
        return [figure for part in value for figure in figures(part)]
    return re.findall(r"^-?\d[\d.]*(?:e[-+]\d+)?$", str(value))


@pytest.mark.parametrize("key", [key for key in PROBLEMS if PROBLEMS[key].id not in BY_CODE])
def test_in_english_it_has_the_same_numbers_and_answers(key):
    """So the pins hold for both editions."""
    korean = PROBLEMS[key]
    expected = figures(plain([numbers(korean), answers(korean)]))
    with speaking("en"):
        english = find_problem(korean.id).as_of(korean.version)
        assert figures(plain([numbers(english), answers(english)])) == expected
    if isinstance(korean, Choice):
        assert numbers(english)[len(SEEDS) :] == numbers(korean)[len(SEEDS) :]


def test_no_pinned_problem_is_gone():
    assert {key.partition("@")[0] for key in stored()} <= {each.id for each in PROBLEMS.values()}


if __name__ == "__main__":
    pins = stored()
    pins |= {key: pin(problem) for key, problem in PROBLEMS.items() if key not in pins}
    lines = [f"{key} {pins[key]}\n" for key in sorted(pins)]
    PINS.write_text("".join(lines), encoding="utf-8", newline="\n")
