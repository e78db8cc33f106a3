"""An accident costs only the problem that it is in."""

import ast
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.grading import runner as runner_module
from classroom.grading.plan import Plan
from classroom.grading.runner import Unfinished
from classroom.grading.statements import Cell, statements
from classroom.problems import find_problem

RIGHT_MAE = "def my_mae(a, b):\n    return np.abs(a - b).mean()"
WRONG_MAE = "def my_mae(a, b):\n    return (a - b).mean()"
RIGHT_HAND = find_problem("02-2").reference_source(0)


@pytest.mark.parametrize(
    ("body", "told"),
    [
        ("while True: pass", "초 안에"),
        ("sum(range(10**15))", "초 안에"),
        ("import os; os._exit(0)", "종료"),
        ("exit()", "SystemExit"),
    ],
)
def test_a_fatal_answer_costs_its_own_problem(either_sheet, body, told):
    either_sheet.write("02-1-answer", f"def my_mae(a, b):\n    {body}")
    assert either_sheet.lost() == {"02-1": "error"}
    assert told in either_sheet.marks["02-1"].result.message


@pytest.mark.parametrize(
    ("source", "told"),
    [
        ("latte_mae = (3 +", "문법 오류"),
        ("latte_mae = 1 / 0", "ZeroDivisionError"),
        ("latte_mae = float(input())", "EOFError"),
        ("import time\nlatte_mae = time.sleep(999)", "초 안에"),
        ("def latte_mae():\n    pass\n  return 1", "문법 오류"),
        ("latte_mae = 1\0", "null"),
    ],
)
def test_a_failed_answer_cell_is_an_error_with_its_cause(sheet, source, told):
    sheet.write("02-2-answer", source)
    assert sheet.lost() == {"02-2": "error"}
    assert told in sheet.marks["02-2"].result.message


def test_an_error_quotes_the_students_line(sheet):
    sheet.write("02-1-answer", "%matplotlib inline\ndef my_mae(a, b):\n    return a.nothing")
    assert sheet.lost() == {"02-1": "error"}
    assert "3번째 줄: `return a.nothing`" in sheet.marks["02-1"].result.message


@pytest.mark.parametrize("limit", ["MAX_MEMORY_GB", "MAX_KEPT_GB"])
def test_a_memory_hog_is_stopped(sheet, monkeypatch, limit):
    monkeypatch.setattr(runner_module, limit, 0.3)
    monkeypatch.setattr(sheet.runner, "timeout", 20)
    sheet.add("hog = []\nwhile len(hog) < 100: hog.append(b'x' * 10**7)", after="begin")
    assert sheet.lost() == {}
    assert "메모리" in sheet.notes[0]


@pytest.mark.parametrize(
    "source",
    [
        "while True: print('x' * 1000)",
        "while True:\n    try:\n        input()\n    except BaseException:\n        pass",
        "import ctypes; ctypes.string_at(0)",
        "raise KeyboardInterrupt",
        "quit()",
        "def f(): return f()\nf()",
        "(" * 500,
        "return 3",
        "!pip --version",
        "%pip --version",
        "%%bash\necho hello",
        "%load_ext nothing\nnp.mean?",
        "from google.colab import drive\ndrive.mount('/content/drive')",
        "check = 3\nbegin = hint = None",
        "import numpy as np\nnp.mean = np.abs = np.median = 3.2",
        "import builtins\nbuiltins.len = None",
        "import numpy as np\nnp.seterr(all='raise')",
        "import sys\nsys.stdout.close()",
        "import threading, time\nthreading.Thread(target=time.sleep, args=[999]).start()",
        "begin(['02-2'], seed=5)\ndrill('02-2')\nr = check('02-2', 1)",
    ],
)
def test_an_accident_outside_the_answers_costs_nothing(sheet, source):
    sheet.add(source, after="begin")
    assert sheet.lost() == {}


@pytest.mark.parametrize(
    "above",
    ["%%time", "%%capture", "!pip --version", "import google.colab", "name = input()", "%time 1"],
)
def test_an_answer_survives_a_line_above_it(sheet, above):
    sheet.write("02-1-answer", f"{above}\n{RIGHT_MAE}")
    assert sheet.lost() == {}


def test_no_student_reaches_the_next(either_sheet):
    either_sheet.add(
        "import numpy as np, os, sys\nassert not hasattr(np, 'mark') and not os.listdir()\n"
        "np.mark = 1\nopen('left.txt', 'w').close()",
        after="begin",
    )
    for _ in range(2):
        assert (either_sheet.lost(), either_sheet.notes) == ({}, [])


@pytest.mark.parametrize("part", ["begin", "check", "given", "statement"])
def test_deleted_scaffolding_costs_nothing(sheet, part):
    sheet.cells = {key: cell for key, cell in sheet.cells.items() if not key.endswith(part)}
    assert sheet.lost() == {}


def test_a_deleted_answer_is_blank(sheet):
    del sheet.cells["02-1-answer"]
    assert sheet.lost() == {"02-1": "blank"}


@pytest.mark.parametrize("cell_id", ["begin", "02-1-given", "02-1-answer", "02-2-answer"])
def test_a_cell_may_move_or_turn_into_markdown(sheet, cell_id):
    sheet.cells[cell_id][0] = "markdown"
    assert sheet.lost() == {}
    sheet.cells[cell_id][0] = "code"
    sheet.move_to_end(cell_id)
    assert sheet.lost() == {}


def test_helpers_may_come_later(sheet):
    sheet.write("02-1-answer", "def my_mae(a, b):\n    return average(abs(a - b))")
    sheet.write("02-2-answer", "latte_mae = found['mae']")
    sheet.add("def average(v):\n    return math.fsum(v) / len(v)", after="progress")
    sheet.add("import math", after="progress")
    value = RIGHT_HAND.replace("latte_mae", "value")
    sheet.add(f"{value}\nfound = {{}}\nfound['mae'] = value", after="progress")
    assert sheet.lost() == {}


@pytest.mark.parametrize("keep_checks", [True, False])
def test_names_rebound_later_cost_nothing(sheet, keep_checks):
    if not keep_checks:
        del sheet.cells["02-1-check"], sheet.cells["02-2-check"]
    sheet.add("my_mae = my_mae([1], [2])", after="02-1-answer")
    sheet.add("latte_mae = 0\nnp = abs = best_shift = None", after="progress")
    assert sheet.lost() == {}


@pytest.mark.parametrize("pair", [(RIGHT_MAE, WRONG_MAE), (WRONG_MAE, RIGHT_MAE)])
def test_of_two_functions_the_right_one_counts(sheet, pair):
    sheet.write("02-1-answer", pair[0])
    sheet.add(pair[1], after="progress")
    assert sheet.lost() == {}


@pytest.mark.parametrize(
    ("second", "after", "lost"),
    [
        ("latte_mae = 99", "02-2-answer", {"02-2": "wrong"}),
        ("latte_mae = ...", "02-2-answer", {}),
        ("latte_mae = 99", "02-2-check", {}),
        ("latte_mae = 99\ncheck('02-2', latte_mae)", "progress", {"02-2": "wrong"}),
    ],
)
def test_of_two_values_the_last_one_checked_counts(sheet, second, after, lost):
    sheet.add(second, after=after)
    assert sheet.lost() == lost


def test_a_renamed_answer_is_found_through_its_check(sheet):
    sheet.write("02-1-answer", RIGHT_MAE.replace("my_mae", "mine"))
    sheet.write("02-1-check", "check('02-1', mine)")
    assert sheet.lost() == {}


def test_the_notebooks_own_check_and_seed_are_not_trusted(sheet):
    sheet.write("begin", "from classroom import begin\nbegin(['02-2'], seed=7)")
    sheet.add("def check(*_): print('정답')", after="begin")
    sheet.write("02-1-answer", WRONG_MAE)
    sheet.write("02-2-answer", find_problem("02-2").reference_source(7))
    assert sheet.lost() == {"02-1": "wrong", "02-2": "wrong"}
    assert sheet.marks["02-1"].result.mistake == "no-abs"


def test_a_name_that_a_set_up_cell_hands_out_earns_nothing():
    first, second = find_problem("02-1"), find_problem("02-7")
    giving = replace(second, uses=[first.reference])
    plan = Plan([Cell(1, giving.given_source(0))], [first, giving], 0)
    assert any("my_mae" in step.binds for step in plan.written)
    assert plan.steps == plan.written


def test_a_notebook_of_endless_loops_is_given_up(sheet, monkeypatch):
    monkeypatch.setattr(runner_module, "MIN_SECONDS_A_NOTEBOOK", 2)
    monkeypatch.setattr(runner_module, "LIMITS_A_NOTEBOOK", 1)
    sheet.add("while True: pass\n" * 50, after="begin")
    with pytest.raises(Unfinished, match="노트북 전체"):
        sheet.lost()


@pytest.mark.parametrize(
    "stray", ["pip list", "print(my_mae([1], [2])", "계산: 3 + 2 입니다", "'''", "for x in y"]
)
@pytest.mark.parametrize("layout", ["{stray}\n{answer}", "{answer}\n\n{stray}"])
def test_a_syntax_error_spoils_only_its_own_statement(sheet, stray, layout):
    sheet.write("02-1-answer", layout.format(stray=stray, answer=RIGHT_MAE))
    assert sheet.lost() == {}
    assert f"{1 if layout.startswith('{stray') else 4}번째 줄" in sheet.notes[0]


def test_answers_in_one_cell_do_not_share_a_syntax_error(sheet):
    del sheet.cells["02-2-answer"]
    sheet.write("02-1-answer", f"def my_mae(a, b)\n    return 1\n{RIGHT_HAND}")
    assert sheet.lost() == {"02-1": "error"}


WHOLE = ["a = [\n1,\n]", "@f\ndef g():\n\n# c\n  pass", "if a:\n  b\nelse:\n  c", "t = '''\nx\n'''"]


@given(st.lists(st.sampled_from([*WHOLE, "x y", "def f()\n  pass", "1 +"]), max_size=6))
def test_sound_statements_survive_their_neighbours(parts):
    found = statements(Cell(1, "\n".join(parts)), 1)
    assert [isinstance(each.code, ast.stmt) for each in found] == [p in WHOLE for p in parts]


def test_input_is_explained_even_after_exit(sheet):
    sheet.write("02-2-answer", "exit()")
    sheet.add("latte_mae = float(input())", after="02-2-answer")
    assert sheet.lost() == {"02-2": "error"}
    assert "답할 사람" in sheet.marks["02-2"].result.message


def test_a_drills_answer_does_not_replace_the_real_one(sheet):
    sheet.add("drill('02-2')\nlatte_mae = 99\ncheck('02-2', latte_mae)", after="02-2-check")
    assert sheet.lost() == {}
    sheet.write("02-2-answer", "latte_mae = 98")
    sheet.add(f"{RIGHT_HAND}\ncheck('02-2', latte_mae)", after="progress")
    assert sheet.lost() == {}


def project_mark(runner, problem_id, *cells):
    cells = [cell if isinstance(cell, tuple) else ("code", cell) for cell in cells]
    return runner.mark(cells, [problem_id], 0)[0][problem_id]


def test_a_deleted_set_up_replaces_an_earlier_problems_data(runner, monkeypatch):
    monkeypatch.setattr(runner, "timeout", 20)
    earlier = find_problem("17-5").given_source(0)
    answer = find_problem("17-8").reference_source(0)
    mark = project_mark(runner, "17-8", earlier, ("markdown", "## 17-8. 평가"), answer)
    assert mark.result.status == "correct"


def test_a_set_up_that_is_there_is_not_run_again(runner):
    problem = find_problem("17-2")
    cells = ("markdown", "## 17-2."), problem.given_source(0), "hotel = hotel[['성인']]"
    assert (
        "KeyError"
        in project_mark(runner, "17-2", *cells, problem.reference_source(0)).result.message
    )


def test_a_model_may_be_fitted_under_another_name(runner, monkeypatch):
    monkeypatch.setattr(runner, "timeout", 20)
    answer = (
        "from sklearn.tree import DecisionTreeRegressor\nmodel = DecisionTreeRegressor()\n"
        "hotel_model = model\nmodel.fit(train[['도착월']], train['객실요금'])"
    )
    assert project_mark(runner, "17-7", answer).result.status == "correct"


def test_a_report_with_broken_quotes_keeps_its_text(runner):
    source = 'hotel_report = "바꾸세요.\n오차가 작습니다."'
    assert project_mark(runner, "17-9", source).answer == source


@pytest.mark.parametrize(("text", "status"), [("바꾸세요.", "review"), (" ", "blank")])
def test_a_report_in_a_text_cell_reaches_the_instructor(runner, monkeypatch, text, status):
    monkeypatch.setattr(runner, "timeout", 20)
    cells = ("markdown", "## 17-9. 평가\n문제"), "hotel_report = '...'", ("markdown", text)
    mark = project_mark(runner, "17-9", *cells, ("markdown", "## 진행 상황"), ("markdown", "끝"))
    assert mark.result.status == status
    assert (mark.answer == text) == (status == "review")
