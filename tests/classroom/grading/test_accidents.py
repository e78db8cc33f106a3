"""An accident costs only the problem that it is in."""

import pytest

from classroom.grading import runner as runner_module
from classroom.grading.runner import Unfinished
from classroom.problems import find_problem

WRONG_MAE = "def my_mae(a, b):\n    return (a - b).mean()"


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


def test_the_notebooks_own_check_and_seed_are_not_trusted(sheet):
    sheet.write("begin", "from classroom import begin\nbegin(['02-2'], seed=7)")
    sheet.add("def check(*_): print('정답')", after="begin")
    sheet.write("02-1-answer", WRONG_MAE)
    sheet.write("02-2-answer", find_problem("02-2").reference_source(7))
    assert sheet.lost() == {"02-1": "wrong", "02-2": "wrong"}
    assert sheet.marks["02-1"].result.mistake == "no-abs"


def test_a_notebook_of_endless_loops_is_given_up(sheet, monkeypatch):
    monkeypatch.setattr(runner_module, "MIN_SECONDS_A_NOTEBOOK", 1)
    monkeypatch.setattr(runner_module, "LIMITS_A_NOTEBOOK", 1)
    for _ in range(50):
        sheet.add("while True: pass", after="begin")
    with pytest.raises(Unfinished, match="노트북 전체"):
        sheet.lost()


def test_input_is_explained_even_after_exit(sheet):
    sheet.write("02-2-answer", "exit()")
    sheet.add("latte_mae = float(input())", after="02-2-answer")
    assert sheet.lost() == {"02-2": "error"}
    assert "답할 사람" in sheet.marks["02-2"].result.message
