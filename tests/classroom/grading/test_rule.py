"""Which answer counts, and which marks are held for the instructor."""

import pytest

from classroom.grading.records import Cell
from classroom.problems import find_problem

RIGHT_MAE = "def my_mae(a, b):\n    return sum(abs(a - b)) / len(a)"
WRONG_MAE = "def my_mae(a, b):\n    return (a - b).mean()"
RIGHT = find_problem("02-2").examples(0)[0][0]


@pytest.mark.parametrize(
    ("cells", "status"),
    [
        (["latte_mae = 99", "check('02-2', latte_mae)", f"latte_mae = {RIGHT}"], None),
        ([f"latte_mae = {RIGHT}", "check('02-2', latte_mae)", "latte_mae = 99"], "wrong"),
        ([f"latte_mae = {RIGHT}", "check('2-2', 99)"], "wrong"),
        ([f"mine = {RIGHT}", "latte_mae = 99", "check('02-2', answer=mine)"], None),
        ([f"latte_mae = x = {RIGHT}", "check('02-2', 99)", "latte_mae = x"], None),
        ([f"{RIGHT}", "latte_mae = _"], None),
        ([f"latte_mae = {RIGHT}", "latte_mae = ..."], None),
        ([f"latte_mae = {RIGHT}", "del latte_mae"], None),
        ([f"def f():\n    global latte_mae\n    latte_mae = {RIGHT}", "f()"], None),
        (["latte_mae = []", f"latte_mae.append({RIGHT})", "latte_mae = latte_mae[0]"], None),
        ([f"latte_mae = {RIGHT}\n1 / 0"], None),
        ([f"latte_mae = {RIGHT}\nwhile True: pass"], None),
        ([f"1 / 0\nlatte_mae = {RIGHT}"], "error"),
        ([f"latte_mae = {RIGHT}", "drill('02-2')\ndrill('02-2', 99).status"], None),
    ],
)
def test_the_last_value_in_the_section_counts(sheet, cells, status):
    del sheet.cells["02-2-answer"], sheet.cells["02-2-check"]
    for source in reversed(cells):
        sheet.add(source, after="02-2-statement")
    assert sheet.lost().get("02-2") == status


def test_a_function_is_no_exception(sheet):
    sheet.add(WRONG_MAE, after="02-1-check")
    assert sheet.lost() == {"02-1": "wrong"}


def test_only_a_section_without_an_answer_takes_one_from_elsewhere(sheet):
    sheet.add(f"{RIGHT_MAE}\nlatte_mae = 99", after="progress")
    sheet.add(WRONG_MAE, after="begin")
    sheet.write("02-1-answer", find_problem("02-1").starter_source(0))
    assert sheet.lost() == {}


def test_one_section_cannot_spoil_the_next(sheet):
    sheet.write("02-1-answer", RIGHT_MAE)
    sheet.add("sum = len = np = check = 22", after="begin")
    sheet.add("abs = max = np = 0", after="02-2-check")
    assert (sheet.lost(), sheet.notes) == ({}, [])


def test_check_returns_its_result(sheet):
    sheet.add("assert check('02-1', my_mae).status == 'correct'", after="02-1-check")
    sheet.add("assert check('02-1', my_mae).status == 'wrong'", after="02-1-check")
    assert (sheet.lost(), len(sheet.notes)) == ({}, 1)


@pytest.mark.parametrize(
    "above",
    ["%%time", "%%capture", "!pip --version", "%pip install x", "%time 1", "%timeit 1", "len?"],
)
def test_an_answer_survives_a_magic_above_it(sheet, above):
    sheet.write("02-1-answer", f"{above}\n{RIGHT_MAE}")
    assert (sheet.lost(), sheet.notes) == ({}, [])


@pytest.mark.parametrize(
    ("source", "told"),
    [
        (f"import not_here\n{RIGHT_MAE}", "pip install not_here"),
        (RIGHT_MAE.replace(":\n", ":\n    from not_here.auto import bar\n"), "not_here"),
        (f"from google.colab import drive\n{RIGHT_MAE}", "Colab에서만"),
        (f"open('mine.csv')\n{RIGHT_MAE}", "mine.csv"),
        (f"later()\n{RIGHT_MAE}", "later"),
    ],
)
def test_what_the_students_computer_may_have_had_is_held(sheet, source, told):
    sheet.write("02-1-answer", source)
    sheet.write("02-2-answer", "latte_mae = 99")
    sheet.add("later = print", after="progress")
    assert sheet.lost() == {"02-1": "held", "02-2": "wrong"}
    assert told in str(sheet.marks["02-1"].held)


def test_a_library_missing_at_the_top_holds_only_what_broke(sheet):
    sheet.add("from not_here import bar", after="begin")
    sheet.write("02-1-answer", RIGHT_MAE.replace("abs(a - b)", "bar(abs(a - b))"))
    sheet.write("02-2-answer", "latte_mae = 99")
    assert sheet.lost() == {"02-1": "held", "02-2": "wrong"}


def mark(runner, problem_id, *cells):
    """Text cells start with #."""
    cells = [
        cell if isinstance(cell, Cell) else Cell(n, cell, not cell.startswith("#"))
        for n, cell in enumerate(cells, 1)
    ]
    return runner.mark(cells, {problem_id: 1}, 0)[0][problem_id]


def test_an_error_that_the_student_saw_too_is_not_held(runner):
    typo = Cell(1, f"import numpyy\n{RIGHT_MAE}", raised="ModuleNotFoundError")
    assert mark(runner, "02-1", typo).status == "error"


def test_an_output_is_found_by_its_saved_number(runner):
    cells = Cell(1, f"{RIGHT}", count=41), Cell(2, "latte_mae = Out[41]", count=42)
    assert mark(runner, "02-2", *cells).status == "correct"


def test_a_section_starts_with_its_own_set_up(runner):
    answer = find_problem("17-2").reference_source(0)
    assert mark(runner, "17-2", "hotel = None", "## 17-2.", answer).status == "correct"
    assert mark(runner, "17-2", "## 17-2.", "hotel = None", answer).status == "error"


def test_a_name_from_a_pictures_code_can_be_used(runner):
    problem = find_problem("04-5")
    answer = f"assert len(models) == 3\n{problem.reference_source(0)}"
    for set_up in (problem.given_source(0), 'question("04-5")'):
        assert mark(runner, "04-5", "## 04-5.", set_up, answer).status == "correct"


def test_a_report_reaches_the_instructor_however_it_is_written(runner):
    broken = 'hotel_report = "바꾸세요.\n오차가 작습니다."'
    assert mark(runner, "17-9", broken).answer == broken
    cells = ["## 17-9. 평가", "hotel_report = '...'", "# 바꾸세요.", "## 진행 상황", "# 끝"]
    assert mark(runner, "17-9", *cells).answer == "# 바꾸세요."
    assert mark(runner, "17-9", *cells[:2], *cells[3:]).status == "blank"
    assert mark(runner, "17-9", *cells[:2], Cell(3, "# 그대로 두세요.")).answer == "그대로 두세요."
