import base64
import json
import lzma
import random
import re
from itertools import permutations

import nbformat
import pytest
import xlsxwriter

from classroom.assigning.handout import assign
from classroom.assigning.seeds import unlike_seeds, variants_for
from classroom.assignment import chosen_problems, find_assignment
from classroom.problems import find_set, judge
from classroom.roster import Student, named_in, read_roster

PROBLEMS = chosen_problems(["02"])
ROSTER = [Student("007", "학생1"), Student("010", '학생2"\\')]


def test_one_file_serves_the_class_and_holds_no_secret(tmp_path):
    assignment = assign(PROBLEMS, tmp_path / "hw", title="과제", roster=ROSTER, hints=False)
    assert find_assignment(str(tmp_path / "hw")) == assignment
    assert len({assignment.seed, *assignment.seeds.values()}) == 3
    [path] = (tmp_path / "hw/handout").iterdir()
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells)
    for part in re.search(r'_bundle = "(.*)"', text)[1].split():
        text += lzma.decompress(base64.b64decode(part)).decode(errors="ignore").replace("\\n", "\n")
    assert "def judge" in text
    for student, seed in assignment.seeds.items():
        assert str(student) not in text and student.number not in notebook.cells[2].source
        assert str(seed) not in text
        for problem in PROBLEMS:
            assert problem.reference_source(seed) not in text
            assert problem.explanation_for(seed) not in text
            assert problem.hints_for(seed)[-1] not in text


def test_a_class_of_thirty_gets_thirty_sheets():
    roster = [Student(str(2027000 + n)) for n in range(30)]
    variants = variants_for([], roster, random.Random(0))
    assert len({variants.seed_of(student) for student in roster}) == 30


@pytest.mark.parametrize("seed", range(5))
def test_a_small_class_shares_no_pencil_answer(seed):
    problems = chosen_problems(["02-2", "02-4"])
    seeds = unlike_seeds(problems, 8, random.Random(seed))
    for problem in problems:
        for mine, theirs in permutations(seeds, 2):
            assert judge(problem, problem.examples(theirs)[0][0], seed=mine).status == "wrong"


def test_numbers_are_fresh_unless_a_seed_is_given(tmp_path):
    seeds = [None, None, 5, 5]
    made = [assign(PROBLEMS, tmp_path / str(n), title="과제", seed=s) for n, s in enumerate(seeds)]
    assert made[0].seed != made[1].seed
    assert made[2].seed == made[3].seed


def test_problems_keep_their_order_and_appear_once():
    assert [p.id for p in chosen_problems(["02-3,2-1", "02"])][:3] == ["02-3", "02-1", "02-2"]


def test_format_1_keeps_opening_and_a_later_one_is_refused(tmp_path):
    stored = {"format": 1, "title": "과제", "problems": ["02-2"], "seed": 4}
    stored["students"] = [{"number": "007", "name": "학생1", "seed": 9}]
    path = tmp_path / "assignment.json"
    path.write_text(json.dumps(stored), encoding="utf-8")
    assert find_assignment(str(path)).seeds == {ROSTER[0]: 9}
    for text, told in [(json.dumps(stored | {"format": 99}), "새 버전"), ("[]", "손상")]:
        path.write_text(text, encoding="utf-8")
        with pytest.raises(ValueError, match=told):
            find_assignment(str(path))


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("학번,이름\n007,학생1\n010,학생2\n", "utf-8-sig"),
        ("1반 명단\n\n번호;성 명;학번\n1;학생1 ;007\n\n2;학생2;010\n", "cp949"),
        ("Student ID\tName\n007\t학생1\n010\t학생2\n", "utf-16"),
        ("과목,통계,분반\n번호,학번,이름\n1,007,학생1\n번호,학번,이름\n2,010,학생2\n", "cp949"),
        ("학번,이름,점수\n,,중간\n007,학생1,3\n010,학생2,4\n합계,,7\n", "cp949"),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_text(text, encoding=encoding)
    assert read_roster(tmp_path / "roster.csv") == [ROSTER[0], Student("010", "학생2")]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("반,메일\nA,a\nB,b\n", "있는 열: 반, 메일"),
        ("학번,이름\n007,학생1\n7,학생2\n", "007 학생1, 7 학생2"),
        ("이름,반\n학생1,A\n학생1,B\n", "학번이 필요"),
        ("2027001,학생1\n2027002,학생2\n", "적힌 열이 필요"),
        ("학번,이름\n2.02701E+11,학생1\n", "줄여 저장"),
    ],
)
def test_an_unusable_roster_names_the_cause(tmp_path, text, told):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=told):
        read_roster(tmp_path / "roster.csv")


@pytest.mark.parametrize(
    ("chosen", "opened"), [("19", ["19"]), ("19-1", []), ("02 19-1 17", ["02", "17"])]
)
def test_a_whole_set_keeps_its_opening(tmp_path, chosen, opened):
    assign(chosen_problems([chosen]), tmp_path / "hw", title="a")
    for path in ("hw/handout/a.ipynb", "hw/instructor/keys/a.ipynb"):
        top = nbformat.read(tmp_path / path, 4).cells[0].source
        assert [key for key in ("02", "17", "19") if find_set(key).intro in top] == opened


def test_roster_advice_needs_no_python(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as book:
        for _ in range(2):
            book.add_worksheet().write_column(0, 0, ["이름", "학생1"])
    with pytest.raises(ValueError, match=r"^[^=]*시트가 여러 개[^=]*새 파일에[^=]*$"):
        read_roster(tmp_path / "roster.xlsx")


def test_a_number_is_found_with_the_zeros_that_excel_dropped():
    roster = [Student("27001"), Student("1")]
    assert named_in("027001_001.ipynb", roster) == roster[:1]
