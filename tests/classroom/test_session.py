import os
import subprocess
import sys

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from classroom import begin, check, drill, hint, progress, session, solution
from classroom.desk.sheet import Sheet
from classroom.problems import find_problem, find_set


@pytest.fixture(autouse=True)
def fresh_sheet(monkeypatch):
    monkeypatch.setattr(session, "_sheet", Sheet())


def right(problem_id, seed):
    return find_problem(problem_id).examples(seed)[0][0]


def test_check_uses_the_declared_seed():
    assert check("02-4", right("02-4", 0)).status == "correct"
    begin(["02-4"], seed=5)
    assert check("02-4", right("02-4", 0)).status == "wrong"
    assert check("2-4", right("02-4", 5)).status == "correct"


def test_progress_lists_the_declared_problems_and_survives_a_second_begin(capsys):
    begin(["02-2", "02-1"])
    check("02-2", right("02-2", 0))
    check("02-1", lambda a, b: abs(a - b).sum())
    begin(["02-2", "02-1"])
    capsys.readouterr()
    progress()
    _, first, second, total = capsys.readouterr().out.splitlines()
    assert first.endswith("정답") and second.endswith("평균 대신 합")
    assert total == "2문제 중 1문제 정답, 4점 중 2점"


def test_progress_without_begin_lists_each_problem_once(capsys):
    check("02-1", 0)
    check("02-2", 0)
    capsys.readouterr()
    progress()
    assert capsys.readouterr().out.count("풀기 전") == len(find_set("02").problems) - 2


def test_each_hint_call_adds_a_step(capsys):
    counts = []
    for _ in range(4):
        hint("02-1")
        counts.append(capsys.readouterr().out.count("**힌트"))
    assert counts == [1, 2, 3, 3]


def test_hints_and_solutions_switch_off(capsys):
    solution("02-1")
    assert "def my_mae" in capsys.readouterr().out
    begin(["02-1"], hints=False, solutions=False)
    hint("02-1")
    solution("02-1")
    assert [line[-10:] for line in capsys.readouterr().out.splitlines()] == [
        "제공하지 않습니다."
    ] * 2


def test_a_drill_has_its_own_numbers_and_never_counts(capsys):
    with pytest.raises(ValueError, match="먼저"):
        drill("02-2", 1)
    drill("02-2")
    assert find_problem("02-2").numbers(100)["table"] in capsys.readouterr().out
    assert drill("02-2", right("02-2", 100)).status == "correct"
    solution("02-2", drill=True)
    assert str(find_problem("02-2").numbers(100)["y_true"]) in capsys.readouterr().out
    progress()
    assert "0문제 정답" in capsys.readouterr().out
    assert check("02-2", right("02-2", 0)).status == "correct"
    with pytest.raises(ValueError, match="연습하는 문제가 아닙니다"):
        drill("02-1")


@pytest.mark.parametrize(
    ("problem_id", "says"), [("02-99", "02-1, 02-2"), ("mae", "02"), (2 - 1, "따옴표")]
)
def test_an_unknown_id_lists_the_valid_ones(problem_id, says):
    with pytest.raises(ValueError, match=says):
        check(problem_id, 1)


def test_a_script_checks_without_heavy_imports_even_into_a_cp949_pipe():
    script = (
        "import sys; from classroom import check;"
        "check('02-1', lambda a, b: abs(a - b).mean()); check('02-4', (1, 2));"
        "print([m for m in ('pandas', 'sklearn', 'matplotlib', 'IPython') if m in sys.modules])"
    )
    env = os.environ | {"PYTHONIOENCODING": "cp949"}
    out = subprocess.check_output([sys.executable, "-c", script], env=env, encoding="cp949")
    assert "02-1 정답" in out
    assert out.splitlines()[-1] == "[]"


def test_a_notebook_shows_each_result_once_and_escapes_the_answer():
    sources = [
        "from classroom import check\ncheck('02-2', '`<script>alert(1)</script>')",
        "result = check('02-2', 1)",
        "result",
        "def f(a, b):\n    return a.nothing\ncheck('02-1', f)",
    ]
    notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
    cells = NotebookClient(notebook).execute().cells
    assert [len(cell.outputs) for cell in cells] == [1, 1, 1, 1]
    html = cells[0].outputs[0].data["text/html"]
    assert "&lt;script&gt;" in html and "<script>" not in html
    assert "2번째 줄: `return a.nothing`" in cells[3].outputs[0].data["text/plain"]
