"""What holds for every set, and across them. Select a set with `-k 02-`."""

import re
import runpy
from functools import cache

import nbformat
import pytest

from classroom.checking import accidents
from classroom.checking.result import Mistake
from classroom.desk.folder import POINTER
from classroom.generate import dashboard_notebook, digest, is_edited, notebooks
from classroom.places import COURSE, in_edition
from classroom.problems import find_set, mistakes, set_ids
from classroom.problems.kinds import Choice, Function, Value
from classroom.problems.problem import POINTS
from coursekit.language import tr
from tools.outline import DEEPER, parts


@pytest.fixture(params=set_ids(), ids=lambda set_id: f"{set_id}-set")
def problem_set(request, each_language):
    return find_set(request.param)


@pytest.fixture
def course(each_language):
    return [problem for set_id in set_ids() for problem in find_set(set_id).problems]


def mistakes_of(problem):
    return [*getattr(problem, "mistakes", ()), *getattr(problem, "wrong", {}).values()]


@cache
def sections(pattern):
    return {part.section for path in COURSE.glob(pattern) for part in parts(nbformat.read(path, 4))}


def headings(lesson):
    return sections(in_edition(f"notebooks/{int(lesson):02}_*.ipynb"))


def exercise(name):
    return COURSE / in_edition(f"exercises/{name}")


def test_ids_count_up(problem_set):
    ids = [problem.id for problem in problem_set.problems]
    assert sorted(ids) == sorted(f"{problem_set.id}-{n + 1}" for n in range(len(ids)))


def test_a_lessons_set_rises_through_the_levels(problem_set):
    levels = [problem.level for problem in problem_set.problems]
    if headings(problem_set.id):
        assert levels == sorted(levels, key=POINTS.get)
        assert {POINTS[level] for level in levels} == set(POINTS.values())


def test_answer_names_are_unique_in_the_course(problem_set, course):
    for problem in problem_set.problems:
        assert [other.id for other in course if other.name == problem.name] == [problem.id]


def test_no_set_rewrites_a_shared_mistake(course):
    """`course` has loaded every set."""
    written = runpy.run_path(mistakes.__file__, run_name=mistakes.__name__)
    shared = {name: each for name, each in vars(mistakes).items() if isinstance(each, Mistake)}
    assert shared == {name: each for name, each in written.items() if isinstance(each, Mistake)}


def test_a_mistakes_name_has_one_title(problem_set, course):
    known = [
        each for each in (vars(accidents) | vars(mistakes)).values() if isinstance(each, Mistake)
    ]
    known += [mistake for problem in course for mistake in mistakes_of(problem)]
    for mistake in (each for problem in problem_set.problems for each in mistakes_of(problem)):
        assert re.fullmatch("[a-z0-9-]+", mistake.name)
        assert len({tr(other.title) for other in known if other.name == mistake.name}) == 1


def test_pointers_name_real_sections(problem_set):
    texts = []
    for problem in problem_set.problems:
        known = mistakes_of(problem)
        pointers = [problem.see, *(tr(mistake.see) for mistake in known if mistake.see)]
        assert all(map(POINTER.fullmatch, pointers)), pointers
        texts += [*pointers, *problem.hints, *(tr(mistake.message) for mistake in known)]
        texts += [problem.statement_for(0), problem.explanation_for(0)]
    for lesson, section in set(POINTER.findall(" ".join(" ".join(texts).split()))):
        assert section in headings(lesson), lesson


def test_only_a_challenge_needs_a_deeper_section(problem_set):
    deeper = [problem for problem in problem_set.problems if tr(DEEPER) in problem.see]
    assert [problem.id for problem in deeper if problem.level != tr("도전")] == []


def test_notebooks_are_up_to_date(problem_set):
    for name, fresh in notebooks(problem_set).items():
        stored = nbformat.read(exercise(name), as_version=4)
        assert digest(stored) == digest(fresh), f"python -m classroom.generate {problem_set.id}"
        assert not is_edited(exercise(name))
        ran = {bool(cell.execution_count) for cell in stored.cells if cell.cell_type == "code"}
        assert ran == {name.startswith("solutions/")}


def test_the_progress_notebook_is_up_to_date(each_language):
    [(name, fresh)] = dashboard_notebook().items()
    assert digest(nbformat.read(exercise(name), as_version=4)) == digest(fresh)


@pytest.mark.parametrize("set_id", ["17", "18", "19", "24"])
def test_a_project_or_an_exam_is_worth_100_points(set_id):
    assert sum(problem.points for problem in find_set(set_id).problems) == 100


@pytest.mark.parametrize("set_id", ["19", "24"])
def test_an_exam_has_14_machine_marked_questions_of_three_forms(set_id):
    problems = find_set(set_id).problems
    assert len(problems) == 14
    assert {Value, Function, Choice} <= set(map(type, problems))
    assert not any(problem.by_person for problem in problems)
