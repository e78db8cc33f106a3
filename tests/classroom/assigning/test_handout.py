import base64
import json
import lzma
import random
import re
from itertools import permutations

import nbformat
import pytest

from classroom.assigning.handout import assign
from classroom.assigning.seeds import unlike_seeds, variants_for
from classroom.assignment import chosen_problems, find_assignment
from classroom.problems import find_set, judge
from classroom.roster import Student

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
    ("chosen", "opened"), [("19", ["19"]), ("19-1", []), ("02 19-1 17", ["02", "17"])]
)
def test_a_whole_set_keeps_its_opening(tmp_path, chosen, opened):
    assign(chosen_problems([chosen]), tmp_path / "hw", title="a")
    for path in ("hw/handout/a.ipynb", "hw/instructor/keys/a.ipynb"):
        top = nbformat.read(tmp_path / path, 4).cells[0].source
        assert [key for key in ("02", "17", "19") if find_set(key).intro in top] == opened
