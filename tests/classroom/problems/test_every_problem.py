"""What holds for every problem. Select a set with `-k 02-`."""

import ast
import hashlib
import json
import re
from pathlib import Path

import matplotlib.pyplot as plt
import pytest

from classroom.problems import find_set, judge, set_ids
from classroom.problems.kinds import Choice, Function, Hand
from classroom.problems.source import run_cell

PINS = Path(__file__).with_name("pins")


def pytest_generate_tests(metafunc):
    problems = []
    for set_id in set_ids():
        try:
            problems += [pytest.param(p, id=p.id) for p in find_set(set_id).problems]
        except Exception:  # test_every_set.py reports it, and the other sets still run
            continue
    metafunc.parametrize("problem", problems)


def seeds(problem, many=4):
    if isinstance(problem, Hand | Choice):
        return range(many * 10 if problem.given is None else many * 2)
    return range(many if problem.draw else 1)


def answer_of(problem, cell, seed):
    """What the answer cell binds, with nothing before it but the problem's own set-up."""
    namespace = {}
    run_cell(problem.given_source(seed, picture=False), namespace)
    run_cell(cell, namespace)
    return namespace[problem.name]


def passing(problem):
    return "review" if problem.by_person else "correct"


def test_reference_passes_on_its_own(problem):
    for seed in seeds(problem, many=2):
        answer = answer_of(problem, problem.reference_source(seed), seed)
        result = judge(problem, answer, seed=seed, thorough=True)
        assert result.status == passing(problem), result.message


def test_starter_is_blank(problem):
    for seed in seeds(problem, many=2):
        answer = answer_of(problem, problem.starter_source(seed), seed)
        assert judge(problem, answer, seed=seed).status == "blank"


def test_another_right_answer_passes_and_each_mistake_is_named(problem):
    for seed in seeds(problem):
        for answer, mistake in problem.examples(seed):
            result = judge(problem, answer, seed=seed, thorough=mistake is None)
            assert result.mistake == (mistake and mistake.name), (seed, result.message)
            assert (result.status == passing(problem)) == (mistake is None), (seed, result.message)


@pytest.mark.parametrize("junk", [None, -98765.4, [], {"?": 1}, object(), len, lambda *_: "?"])
def test_junk_never_passes_or_raises(problem, junk):
    assert judge(problem, junk).status in {"wrong", "blank", "error"}


def test_is_complete(problem):
    assert len(problem.hints_for(0)) >= 2
    assert problem.name.isidentifier()
    assert problem.name in problem.statement_for(0), "say what the answer is called"
    assert problem.explanation_for(0)
    assert bool(problem.rubric) == problem.by_person
    assert problem.by_person or len(problem.examples(0)) > 1, "know at least one mistake"
    assert not problem.drillable or len({repr(problem.numbers(s)) for s in range(20)}) >= 10


def test_a_bug_is_really_one(problem):
    if isinstance(problem, Function) and problem.bug:
        assert judge(problem, lambda *args: problem.bug(*args)).status in {"wrong", "error"}
    elif getattr(problem, "bug", None):
        assert problem.starter_source(0) != problem.reference_source(0)


@pytest.mark.filterwarnings("ignore:.*non-interactive")
def test_set_up_runs_and_binds_no_answer(problem):
    plt.switch_backend("agg")
    namespace = {}
    run_cell(problem.given_source(1), namespace)
    plt.close("all")
    reserved = {"begin", "check", "drill", "hint", "progress", "solution", "이름", "학번"}
    answers = {other.name for other in find_set(problem.set_id).problems}
    assert not namespace.keys() & (answers | reserved)


def test_numbers_are_plain_and_pinned(problem):
    """Stored notebooks depend on these. A new problem is pinned by its first run."""
    if not (problem.draw or isinstance(problem, Choice)):
        return
    drawn = [problem.numbers(seed) for seed in [*range(8), 2**31 + 5]]
    assert ast.literal_eval(repr(drawn)) == drawn, "draw plain Python values, not NumPy ones"
    if isinstance(problem, Choice):
        drawn += [problem.reference_source(seed) for seed in range(8)]
    digest = hashlib.sha256(json.dumps(drawn).encode()).hexdigest()[:16]
    path = PINS / f"{problem.set_id}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    pinned = dict(re.findall(r"(\S+) (\S+)", text))
    if problem.id not in pinned:
        path.write_text(f"{text}{problem.id} {digest}\n", encoding="utf-8")
        pytest.fail(f"pinned just now in {path.name}: run again, and commit that file")
    assert pinned[problem.id] == digest, f"numbers changed; if unreleased, unpin in {path.name}"
