"""What holds for every problem, in every version that is kept. Select a set with `-k 02-`."""

import json
import re
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn import ensemble, metrics, tree
from sklearn.dummy import DummyRegressor

import classroom
import helpers
from classroom.checking.compare import difference
from classroom.problems import find_set, judge, set_ids
from classroom.problems.kinds import READY_MADE, Choice, Function, Hand, Value
from classroom.problems.source import run_cell
from classroom.problems.translating import HANGUL
from classroom.sealed.kinds import Sealer, opened
from coursekit.language import LANGUAGES, language, speaking

pytestmark = pytest.mark.usefixtures("each_language")

JUNK = [None, -98765.4, [], {"?": 1}, object(), len, lambda *_: "?"]
PLACES = {"첫째": 1, "둘째": 2, "셋째": 3, "1": 1, "2": 2, "3": 3}

X, Y, CLASSES = pd.DataFrame({"x": [1.0, 2.0, 3.0]}), np.array([1.0, 2.0, 4.0]), [0, 1, 1]
METRICS = [helpers.mae, helpers.mse, helpers.rmse, helpers.mape, helpers.r2]
METRICS += [metrics.mean_absolute_error, metrics.mean_squared_error, metrics.r2_score]
METRICS += [metrics.root_mean_squared_error, metrics.mean_absolute_percentage_error]
MEASURING = [(metric, Y, Y + 1) for metric in METRICS]
MEASURING += [
    (each, CLASSES) for each in (helpers.rss, helpers.gini, helpers.entropy, stats.entropy)
]
MEASURING += [(helpers.report, Y, {"a": Y + 1}), (DummyRegressor().fit(X, Y).score, X, Y)]
TREES = [helpers.TreeRegressor(), tree.DecisionTreeRegressor(), ensemble.RandomForestRegressor(1)]
TREES += [helpers.TreeClassifier(), tree.DecisionTreeClassifier()]
SPLITTING = [(each.fit, X, CLASSES) for each in TREES] + [(helpers.split_table, X["x"], Y)]


def each_problem(concerned=lambda problem: True):
    cases = []
    for edition, set_id in product(LANGUAGES, set_ids()):
        with speaking(edition):
            problems = find_set(set_id).problems
        for problem in problems:
            while problem:
                name = f"{problem.id}@{problem.version}/{edition}"
                cases += [pytest.param(problem, edition, id=name)] * bool(concerned(problem))
                problem = problem.earlier
    return pytest.mark.parametrize(("problem", "each_language"), cases, indirect=["each_language"])


def seeds(problem, many=4):
    """A seed for each different draw among the first few."""
    if isinstance(problem, Choice):
        return range(many)
    count = many * (3 if problem.given is None else 1) if isinstance(problem, Hand) else many
    return {repr(problem.numbers(seed)): seed for seed in reversed(range(count))}.values()


def answer_of(problem, cell, seed):
    """What the answer cell binds, with nothing before it but the problem's own set-up."""
    namespace = {}
    run_cell(problem.given_source(seed, picture=False), namespace)
    run_cell(cell, namespace)
    return namespace[problem.name]


def passing(problem):
    return "review" if problem.by_person else "correct"


def changed(value, change):
    """`value` with `change` applied to each of its floats."""
    if isinstance(value, pd.Series):
        return value.map(lambda part: changed(part, change))
    if isinstance(value, dict):
        return {key: changed(part, change) for key, part in value.items()}
    if isinstance(value, list | tuple | np.ndarray):
        return [changed(part, change) for part in value]
    return change(value) if isinstance(value, float) else value


def stated_places(problem, seed):
    text = " ".join(problem.statement_for(seed).split())
    found = re.findall(
        r"(?:소수 |\b(?=\d+ decimal place))(\S+) (?:자리|decimal)", text.replace("*", "")
    )
    assert len(found) <= 1, "the kind states the precision; the statement does not"
    return PLACES[found[0]] if found else None


@each_problem()
def test_reference_passes_and_starter_is_blank_on_their_own(problem):
    for seed in seeds(problem, many=1):
        answer = answer_of(problem, problem.reference_source(seed), seed)
        result = judge(problem, answer, seed=seed, thorough=True)
        assert result.status == passing(problem), result.message
        answer = answer_of(problem, problem.starter_source(seed), seed)
        assert judge(problem, answer, seed=seed).status == "blank"


@each_problem()
def test_another_right_answer_passes_and_each_mistake_is_named(problem):
    for seed in seeds(problem):
        for answer, mistake in problem.examples(seed):
            result = judge(problem, answer, seed=seed, thorough=mistake is None)
            assert result.mistake == (mistake and mistake.name), (seed, result.message)
            assert (result.status == passing(problem)) == (mistake is None), (seed, result.message)
    assert {judge(problem, junk).status for junk in JUNK} <= {"wrong", "blank", "error"}


@each_problem(lambda problem: isinstance(problem, Value))
def test_the_stated_precision_is_the_accepted_one(problem):
    """Where none is stated, the answer is whole numbers, text or rows of data."""
    assert len({stated_places(problem, seed) for seed in seeds(problem)}) == 1
    for seed in seeds(problem):
        right, places = problem._expected(seed), stated_places(problem, seed)
        if places is None and isinstance(right, tuple) and isinstance(right[0], pd.DataFrame):
            continue

        def verdict(value, change, seed=seed):
            return judge(problem, changed(value, change), seed=seed)

        def as_stated(value, places=places):
            return round(value, places or 0)

        assert verdict(right, float).status == verdict(right, as_stated).status == "correct"
        if places:
            assert verdict(right, lambda x, p=places: x + 2.5 / 10**p).status != "correct"
            for answer, mistake in problem.examples(seed):
                assert verdict(answer, as_stated).mistake == (mistake and mistake.name), seed


def numbers_in(value):
    if isinstance(value, dict):
        return numbers_in(list(value.values()))
    if isinstance(value, list | tuple | set | np.ndarray):
        return [number for part in value for number in numbers_in(part)]
    return [] if isinstance(value, str) else [value]


@each_problem(lambda problem: isinstance(problem, Hand))
def test_the_pencil_work_arrives_at_the_answer(problem):
    assert problem.working
    for seed in seeds(problem):
        steps = " ".join(problem._computed(problem.working, problem.numbers(seed)))
        found = re.findall(r"−?\d+(?:,\d{3})*(?:\.\d+)?", steps)
        shown = np.array([float(text.replace("−", "-").replace(",", "")) for text in found])
        for number in numbers_in(problem._expected(seed)):
            assert np.isclose(shown, number, rtol=0, atol=0.006).any(), (seed, number, steps)


@each_problem(lambda problem: isinstance(problem, Function))
def test_a_function_says_so_if_rounding_would_fail(problem):
    reference = answer_of(problem, problem.reference_source(0), 0)
    result = judge(problem, lambda *case: changed(reference(*case), lambda x: round(x, 1)))
    assert result.mistake != "rounded" or re.search(
        r"반올림하지 않고|round", problem.statement_for(0)
    )
    assert stated_places(problem, 0) is None


@each_problem(lambda problem: getattr(problem, "bug", None))
def test_a_bug_is_really_one(problem):
    """The starter is blank, being unchanged. Were it judged, it would not pass."""
    for seed in seeds(problem):
        starter = answer_of(problem, problem.starter_source(seed), seed)
        if isinstance(problem, Function):
            result = judge(problem, lambda *case, bug=starter: bug(*case), seed=seed)
            assert result.status in {"wrong", "error"}
        else:
            assert difference(starter, problem._expected(seed), problem._close)


@each_problem(lambda problem: getattr(problem, "banned", None))
def test_every_ready_made_route_is_caught(problem):
    """Bans are module names, so this fails when a module moves."""
    reference = answer_of(problem, problem.reference_source(0), 0)
    for route, *arguments in MEASURING if problem.banned == READY_MADE else SPLITTING:
        calls = []

        def answer(*case, route=route, arguments=arguments, calls=calls):
            if not calls or calls[0][0] == repr(case):  # the one case that is watched
                calls.append((repr(case), route(*arguments)))
            return reference(*case)

        assert judge(problem, answer).mistake == "ready-made", route
        assert calls, f"{route} raised"


@pytest.mark.filterwarnings("ignore:.*non-interactive")
@each_problem()
def test_is_complete_and_its_set_up_binds_no_answer(problem):
    assert len(problem.hints_for(0)) >= 2
    assert problem.name.isidentifier()
    assert problem.name in problem.statement_for(0), "say what the answer is called"
    assert problem.explanation_for(0)
    assert bool(problem.rubric) == problem.by_person
    assert problem.by_person or len(problem.examples(0)) > 1, "know at least one mistake"
    assert not problem.drillable or len({repr(problem.numbers(s)) for s in range(20)}) >= 10
    assert problem.earlier is None or problem.earlier.version == problem.version - 1

    plt.switch_backend("agg")
    namespace = {}
    run_cell(problem.given_source(1), namespace)
    plt.close("all")
    reserved = {*classroom.__all__, "이름", "학번", "student_name", "student_id"}
    answers = {other.name for other in find_set(problem.set_id).problems}
    assert not namespace.keys() & (answers | reserved)


@each_problem()
def test_all_its_text_is_in_its_own_language(problem):
    texts = []
    for seed in seeds(problem):
        texts += [
            problem.statement_for(seed),
            problem.explanation_for(seed),
            *problem.hints_for(seed),
        ]
        texts += [
            problem.given_source(seed),
            problem.starter_source(seed),
            problem.reference_source(seed),
        ]
    answers = [answer for answer, _ in problem.examples(0)] + JUNK
    results = [judge(problem, answer) for answer in answers]
    texts += [problem.title, *(f"{result.mistake_title} {result.message}" for result in results)]
    korean = [text for text in texts if HANGUL.search(text)]
    assert bool(korean) == (language() == "ko"), korean


def carried(problem, exam):
    sealer = Sealer("salt", exam)
    text = json.dumps(sealer.problem(problem, 0), ensure_ascii=False)
    return opened(json.loads(text), sealer), text


@each_problem()
def test_sealed_it_gives_the_same_verdicts_and_in_an_exam_none(problem):
    (sealed, text), (exam, exam_text) = carried(problem, False), carried(problem, True)
    (right, _), *wrong = problem.examples(0)
    assert judge(sealed, right).status == passing(problem)
    assert judge(exam, right).status == "review"
    for answer, mistake in wrong:
        assert judge(sealed, answer).mistake == mistake.name
        assert judge(exam, answer).status != "correct"
        assert mistake.title not in exam_text
    for each in (sealed, exam):
        assert judge(each, answer_of(each, each.starter_source(0), 0)).status == "blank"
        assert judge(each, object()).status in ("wrong", "blank")
    for secret in (problem.reference_source(0), problem.explanation_for(0)):
        assert json.dumps(secret, ensure_ascii=False)[1:-1] not in text
