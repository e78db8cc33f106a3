"""What `assign` learns by running the instructor's material, and what it refuses."""

import json

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import GridSearchCV

from classroom.assigning.handout import assign
from classroom.assigning.proving import proven
from classroom.assignment import chosen_problems, find_assignment
from classroom.own.answers import expect
from classroom.own.slips import slipped
from classroom.problems import judge
from classroom.problems.kinds.question import Question
from classroom.sealed.kinds import Sealer, opened

SET = """
from classroom.problems.kinds import Hand, Value
from .shared import total

PROBLEMS = [{}]
"""


def asked(value, ordered=False):
    question = Question(title="", statement="", names=["a"], ordered=ordered)
    expect(question, {"a": value}, [])
    return question


def status(question, value):
    """The same from the real question and from the one that a hand-out carries."""
    sealer = Sealer("salt")
    sealed = opened(json.loads(json.dumps(sealer.problem(question, 0))), sealer)
    [found] = {judge(each, each.answer_in({"a": value})).status for each in (question, sealed)}
    return found


def search(depths, **options):
    return GridSearchCV(RandomForestRegressor(**options), {"max_depth": depths})


TOP = pd.Series({"강남": 9, "잠실": 7})


@pytest.mark.parametrize(
    ("question", "right", "wrong"),
    [
        (asked(3.14159), 3.142, 3.14),
        (asked(0.00042), 0.000421, 0),
        (asked(12000), 12000.0, 12001),
        (asked(TOP), TOP[::-1].to_dict(), TOP.rename({"잠실": "신촌"})),
        (asked(TOP, ordered=True), TOP.astype(float), TOP[::-1]),
        (asked(search(range(1, 3))), search(np.array([1, 2]), n_jobs=2), search([1, 3])),
        (asked(search([1], max_depth=2)), search([1], max_depth=2, bootstrap=True), search([1])),
    ],
)
def test_values_are_compared_sensibly(question, right, wrong):
    assert (status(question, right), status(question, wrong)) == ("correct", "wrong")


def test_a_hand_out_holds_no_label_of_a_series():
    assert "강남" not in str(Sealer("salt").problem(asked(TOP, ordered=True), 0))


@pytest.mark.parametrize("value", [None, object(), iter([1])])
def test_an_answer_that_cannot_be_compared_is_refused(value):
    with pytest.raises(ValueError, match="비교할 수 없습니다"):
        asked(value)


@pytest.mark.parametrize(
    ("source", "mistake", "value"),
    [
        ("a = np.sqrt(metrics.mean_squared_error(y_test, p))", "no-root", 12.5),
        ("a = metrics.root_mean_squared_error(y_test, p)", "no-root", 12.5),
        ("a = metrics.mean_absolute_error(y_test, p)", "mse-for-mae", 12.5),
        ("a = metrics.r2_score(y_test, p)", "arguments-swapped", 1 - 25 / 4.5),
    ],
)
def test_a_solution_is_rewritten_into_the_usual_slips(source, mistake, value):
    from sklearn import metrics

    names = {"np": np, "metrics": metrics, "y_test": [1, 5], "p": [4, 1]}
    exec({m.name: variant for m, variant in slipped(source, "", names)}[mistake], names)
    assert names["a"] == pytest.approx(value)


@pytest.mark.parametrize(
    ("solution", "message"),
    [
        ("a = np.random.default_rng().random()", r"3번째 셀.*default_rng.*`seed`가 없습니다"),
        ("a = np.random.rand()", r"`a` 값이 실행할 때마다.*np\.random\.seed"),
        ("a = 1 / 0", "3번째 셀.*ZeroDivisionError"),
        ("b = 1", "`a`에 값을 담는 코드가 없습니다"),
        ("a = open('없음.csv')", "없음.csv.*상대 경로"),
        ("a = open(r'{folder}/data.csv').read()", "학생의 컴퓨터에는 없는 파일"),
        ("a = open('data.csv').read()\nopen('data.csv', 'w')", "덮어씁니다"),
        ("### BEGIN SOLUTION\n### END SOLUTION\na = 1", "풀이를 지우고 실행해도"),
    ],
)
def test_a_solution_that_cannot_be_marked_is_refused(written, tmp_path, solution, message):
    (tmp_path / "data.csv").write_text("1", encoding="utf-8")
    solution = solution.format(folder=tmp_path)
    path = written("import numpy as np", "## 문제 (2점)", f"# 답: a\n{solution}")
    with pytest.raises(ValueError, match=f"(?s){message}"):
        proven(chosen_problems([str(path)]))
    assert (tmp_path / "data.csv").read_text(encoding="utf-8") == "1"


def test_the_instructor_folder_keeps_what_is_used_and_nothing_else(written, tmp_path):
    (tmp_path / "자료").mkdir()
    (tmp_path / "자료/값.csv").write_text("가", encoding="cp949")
    (tmp_path / "명단.csv").write_text("학번", encoding="utf-8")
    (tmp_path / "shared.py").write_text("def total():\n    return 3\n", encoding="utf-8")
    problem = 'Hand(title="합", statement="1 + 2", reference=total)'
    (tmp_path / "mine.py").write_text(SET.format(problem), encoding="utf-8")
    notebook = written(
        "## 문제 (2점)",
        "# 답: a\na = open('자료/값.csv', encoding='cp949').read()\n"
        "open('made.txt', 'w').close()\nopen('made.txt').read()",
    )
    problems = chosen_problems([str(notebook), "02-1", str(tmp_path / "mine.py")])
    made = assign(problems, tmp_path / "hw", title="과제")
    kept = (tmp_path / "hw/instructor").rename(tmp_path / "moved")
    files = {path.relative_to(kept / "own").as_posix() for path in kept.glob("own/**/*.*")}
    assert files == {"mine.ipynb", "mine.py", "shared.py", "자료/값.csv"}
    found = find_assignment(str(kept))
    assert [problem.id for problem in found.problems] == ["Q1", "02-1", "P1"]
    assert "다시 읽을 곳" not in judge(found.problems[2], 4).message
    assert found.stored() == made.stored()
    (kept / "own/자료/값.csv").write_text("나", encoding="cp949")
    assert found.stored() != made.stored()


@pytest.mark.parametrize(
    ("problem", "message"),
    [
        ("1", "PROBLEMS = "),
        ('Value(title="합")', "5번째 줄.*statement"),
        ('Value(title="합", statement="", reference=total)', "빈 폴더.*FileNotFoundError"),
    ],
)
def test_a_bad_set_is_refused(tmp_path, problem, message):
    (tmp_path / "shared.py").write_text("def total():\n    return open('a')\n", encoding="utf-8")
    (tmp_path / "mine.py").write_text(SET.format(problem), encoding="utf-8")
    with pytest.raises(ValueError, match=f"mine.py.*{message}"):
        proven(chosen_problems([str(tmp_path / "mine.py")]))
