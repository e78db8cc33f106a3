import re

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell, new_notebook

from classroom import begin, check, drill, progress, solution
from classroom.desk.drills import seed_of, statement
from classroom.desk.folder import with_links
from classroom.problems import find_problem, find_set, set_ids

DRILLS = [p for key in set_ids() for p in find_set(key).problems if p.drillable]
MISUSES = [
    *("hint(6-2)", "hint()", 'hint("06-99")', 'hint("06-1", 2)', "solution(None)"),
    *('solution("06-2", True)', 'solution("06-2", drill=True)', 'solution("06-1", drill=True)'),
    *('drill("06-1")', "drill()", 'drill("06-2", 1)', 'drill("06-2", round=0)'),
    *('drill("06-2", new=True)', 'check(4.2, "02-2")', 'check("글\\n" * 999, "17-9")'),
    *("check()", 'check("06-2", 1, 2)', 'check("99-1", 1)', 'progress("02")', "dashboard(2)"),
    *("hand_in()", "retake()", "set_up(2)", "question()", 'begin("02")', "begin(2)"),
]


def test_misuse_gives_one_line_in_a_notebook(kernel):
    status = 'print(check("02-99", 1).status)'
    _, *shown, last = kernel("from classroom import *", *MISUSES, status)
    for call, text in zip(MISUSES, shown, strict=True):
        assert re.fullmatch(r".*[가-힣].*", text) and len(text) < 500, (call, text)
    assert last.endswith("error\n")


@pytest.mark.parametrize("problem", DRILLS, ids=lambda problem: problem.id)
def test_doing_as_a_drill_says_is_right_and_leaves_the_real_answer(problem, restart):
    seeds = [seed_of(problem, n, 0) for n in (1, 2)]
    assert all(problem.numbers(seed) != problem.numbers(0) for seed in seeds)
    text = statement(problem, 2, seeds[1])
    assert not re.search(rf"\b{problem.name}\b", text)
    names = {"drill": drill, f"{problem.name}_drill": problem.examples(seeds[1])[0][0]}
    assert eval(re.search(r"^drill\(.*", text, re.MULTILINE)[0], names).status == "correct"


def test_a_drill_keeps_its_numbers_until_another_round_is_asked_for(restart, told):
    problem = find_problem("06-2")
    first, second = (problem.examples(seed_of(problem, n, 0))[0][0] for n in (1, 2))
    begin(["06-2"])
    assert told(drill, "06-2") == told(drill, "06-2") != told(drill, "06-2", round=2)
    restart()
    begin(["06-2"])
    assert drill("06-2", *second).status == "correct"
    assert f"{problem.name}_drill =" in told(solution, "06-2", drill=True)
    drill("06-2")
    assert [drill("06-2", each).status for each in (first, second)] == ["correct", "wrong"]
    assert "0문제 정답" in told(progress)


@pytest.mark.parametrize(
    ("place", "address"),
    [
        ("notebooks", ""),
        ("exercises", "../notebooks/"),
        ("exercises/solutions", "../../notebooks/"),
    ],
)
def test_a_pointer_opens_its_section_if_the_lesson_is_there(folder, restart, place, address):
    restart(place)
    lesson = new_notebook(cells=[new_markdown_cell('## `a`와 "b"\n\n글', id="here")])
    nbformat.write(lesson, folder / "notebooks/02_mae.ipynb")
    (folder / "notebooks/02_mae-Copy1.ipynb").touch()
    pointer = "2장 「심화: <code>a</code>와\n&quot;b&quot;」"
    href = f"{address}02_mae.ipynb#cell-id=here"
    assert with_links(f"{pointer}, 3장 「없음」") == f'<a href="{href}">{pointer}</a>, 3장 「없음」'


def test_feedback_and_hints_link_from_the_notebooks_folder_whatever_cd_did(kernel):
    hints = 'for _ in range(3): hint("02-1")'
    shown = kernel(
        "from classroom import *\n%cd -q ..", 'check("02-2", 99)', hints, form="text/html"
    )
    assert all('href="../notebooks/02_mae.ipynb"' in text for text in shown[1:])


def test_a_released_notebook_is_told_whose_data_its_names_hold(restart):
    names = restart()
    begin(["10-6", "10-7"])
    names.update(find_problem("10-6").given_names(0))
    assert "준비 셀" not in check("10-6", 0.123).message
    names.update(find_problem("10-7").given_names(0))
    assert "10-7번의 데이터" in check("10-6", 0.123).message
