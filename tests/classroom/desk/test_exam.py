import json
import re
import time

import nbformat
import pytest

from classroom import begin, check, dashboard, drill, hand_in, hint, progress, retake, solution
from classroom.generate import notebooks
from classroom.problems import find_set, set_ids

EXAM = find_set("19")
IDS = [problem.id for problem in EXAM.problems]
FIRST, SECOND = EXAM.problems[:2]
RIGHT = FIRST.examples(0)[0][0]
SCORE = f"100점 중 {FIRST.points}점"
# The first cell of both releases.
RELEASED = f"""from classroom import begin, check, drill, hint, progress, solution
begin({json.dumps(IDS)}, seed=0)"""


def test_nothing_shows_until_it_is_handed_in(restart, told):
    begin(IDS, sitting=1)
    assert told(check, FIRST.id, RIGHT) == told(check, FIRST.id, (1, 2))
    assert (result := check(FIRST.id, RIGHT)).status == "review" and result.mistake is None
    for call in (hint, solution, drill):
        with pytest.raises(ValueError, match="제출한 뒤"):
            call("19-3")
    assert "1문제에 답했습니다" in told(progress) and "정답" not in told(progress)
    assert "중 0문제를 풀었습니다" in told(dashboard) and "시험 마치기" in told(dashboard)

    assert SCORE in told(hand_in) and SECOND.see in told(hand_in)
    assert "중 1문제를 풀었습니다" in told(dashboard) and "힌트 1/" in told(hint, FIRST.id)
    assert check(FIRST.id, (1, 2)).status == "wrong"
    assert SCORE in told(hand_in) and f"1회차 {FIRST.points}점" in told(dashboard)


def test_the_clock_outlasts_a_restart_and_stops_at_handing_in(restart, told, monkeypatch):
    def at(minute):
        monkeypatch.setattr(time, "time", lambda: 1.8e9 + 60 * minute)
        restart()
        begin(IDS, sitting=1)

    at(-5000)  # only a look
    at(0)
    check(FIRST.id, RIGHT)
    at(40)
    assert "90분 중 40분" in told(progress)
    at(100)
    assert "10분 넘겼습니다" in told(hand_in)
    at(500)
    assert "90분 중 100분" in told(hand_in)


def test_an_unanswered_paper_is_not_handed_in(restart, told):
    names = restart()
    begin(IDS, sitting=1)
    names[FIRST.name] = (..., ...)
    assert "실행한 답이 없습니다" in told(hand_in)
    names[FIRST.name] = filled = [..., ...]
    progress()
    filled[:] = RIGHT
    assert SCORE in told(hand_in)


@pytest.mark.parametrize("edition", ["current", "released"])
def test_unchecked_answers_outlast_a_failing_cell_and_a_restart(kernel, edition):
    first, last = notebooks(EXAM)[f"{EXAM.stem}.ipynb"].cells[1].source, "hand_in()"
    if edition == "released":
        first, last = RELEASED, "progress()"
    answered = kernel(first, FIRST.reference_source(0), f"{SECOND.name} = 1 / 0")
    assert answered[1:] == ["", "RAISED ZeroDivisionError"]
    assert SCORE in kernel(first, last)[1]


def test_a_released_notebook_checks_as_its_text_says_and_never_scores_a_restart(restart, told):
    begin(IDS)
    assert "점" not in told(progress)
    assert check(FIRST.id, RIGHT).status == "correct" and "힌트 1/" in told(hint, FIRST.id)
    assert SCORE in told(progress)


def test_sitting_it_again_takes_a_new_notebook_and_keeps_the_old_score(folder, restart, told):
    begin(IDS, sitting=1)
    check(FIRST.id, RIGHT)
    hand_in()
    retake()
    paper = folder / f"exercises/{EXAM.stem}_try2.ipynb"
    first = nbformat.read(paper, 4).cells[1].source
    paper.write_text("answers")
    retake()
    assert paper.read_text() == "answers"
    exec(first[first.index("begin([") :], restart() | {"begin": begin})
    assert "0문제에 답했습니다" in told(progress)
    check(FIRST.id, (1, 2))
    assert "100점 중 0점" in told(hand_in)
    assert f"1회차 {FIRST.points}점\n2회차 0점" in told(dashboard)


@pytest.mark.parametrize("set_id", set_ids())
def test_only_an_exams_own_notebook_is_sat(set_id):
    sat = ["sitting=1" in each.cells[1].source for each in notebooks(find_set(set_id)).values()]
    assert sat == [bool(find_set(set_id).exam_minutes), False]


def test_an_exam_offers_no_way_to_the_solutions():
    cells = notebooks(EXAM)[f"{EXAM.stem}.ipynb"].cells
    assert not re.search(r"solutions/|(hint|solution|drill)\(", str([c.source for c in cells]))
