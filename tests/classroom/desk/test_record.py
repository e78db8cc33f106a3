import json
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom import begin, check, dashboard, drill, progress
from classroom.desk.record import Entry, Record
from classroom.generate import notebooks
from classroom.problems import find_problem, find_set, set_ids

IDS = ["02-1", "02-2", "02-4"]
FORMAT_1 = (
    '{"format": 1, "kind": "check", "id": "02-2", "number": 0, "status": "correct",'
    ' "mistake": "", "mistake_title": "", "see": "", "at": 1798900000}'
)


def right(key):
    return find_problem(key).examples(0)[0][0]


def summed(a, b):
    return abs(a - b).sum()


def kept(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_progress_outlasts_a_restart_and_a_blank_check(restart, told):
    begin(IDS)
    check("02-2", right("02-2"))
    check("02-1", summed)
    restart(".")
    begin(IDS)
    check("02-2", ...)
    assert "3문제 중 1문제 정답" in told(progress) and "평균 대신 합" in told(progress)


@pytest.mark.parametrize(
    ("place", "options"),
    [
        ("notebooks", None),
        ("exercises/solutions", {}),
        ("exercises", {"solved": True}),
        ("exercises", {"seed": 7}),
    ],
    ids=["lesson", "released solution", "solution", "assignment"],
)
def test_only_the_learners_own_exercises_are_kept(folder, restart, told, place, options):
    begin(IDS)
    check("02-1", summed)
    before = kept(folder)
    restart(place)
    if options is not None:
        begin(IDS, **options)
    assert "평균 대신 합" not in told(progress)
    check("02-1", right("02-1"))
    assert "1문제 정답" in told(progress)
    assert "틀린 문제 다시 풀기: 02-1" in told(dashboard)
    assert kept(folder) == before


@pytest.mark.parametrize("change", ["a repository", "no .jupyter"])
def test_elsewhere_it_lives_in_memory(folder, restart, told, change):
    if change == "a repository":
        (folder / "exercises/source").mkdir()
    else:
        (folder / ".jupyter").rmdir()
    before = kept(folder)
    begin(IDS)
    check("02-2", right("02-2"))
    assert "중 1문제를 풀었습니다" in told(dashboard)
    assert kept(folder) == before


@pytest.mark.parametrize("set_id", ["02", "19"])
def test_run_all_over_starters_writes_nothing(folder, kernel, set_id):
    notebook, _ = notebooks(find_set(set_id)).values()
    before = kept(folder)
    shown = kernel(*(cell.source for cell in notebook.cells if cell.cell_type == "code"))
    assert "RAISED" not in "".join(shown) and "✓" not in "".join(shown)
    assert kept(folder) == before


def test_a_record_that_cannot_be_written_costs_only_itself(folder, restart, told):
    (folder / ".jupyter/progress").touch()
    begin(IDS)
    assert check("02-2", right("02-2")).status == "correct"
    assert "1문제 정답" in told(progress) and "쓸 수 없어서" in told(progress)
    (folder / ".jupyter/progress").unlink()
    check("02-4", right("02-4"))
    restart()
    begin(IDS)
    assert "2문제 정답" in told(progress)


CUT = st.integers(0, len(FORMAT_1) - 1).map(lambda end: FORMAT_1[:end].encode())
SPOILED = st.builds(
    lambda key, value: json.dumps(json.loads(FORMAT_1) | {key: value}).encode(),
    st.sampled_from(["format", *Entry._fields]),
    st.sampled_from([None, [], 1.5, {}]),
)


@given(st.binary() | SPOILED | CUT)
def test_a_damaged_line_costs_no_other(damage):
    with tempfile.TemporaryDirectory() as name:
        file = Path(name, ".jupyter/progress/02.jsonl")
        file.parent.mkdir(parents=True)
        later = FORMAT_1.replace('"format": 1', '"format": 2')
        file.write_bytes(f"{FORMAT_1}\n{later}\n".encode() + damage)
        Record(Path(name)).add(Entry("check", "02-1", status="wrong"))
        read = Record(Path(name)).entries(["02"])
    assert [(entry.id, entry.status) for entry in read] == [("02-2", "correct"), ("02-1", "wrong")]


def test_writers_side_by_side_lose_nothing(folder):
    def write(number):
        record = Record(folder)
        for n in range(25):
            record.add(Entry("drill", f"02-{number}", n))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, range(4)))
    assert len(Record(folder).entries(["02"])) == 100


def test_a_mistake_recurs_across_problems_and_rounds_not_across_runs(restart, told):
    begin(IDS)
    for _ in range(5):
        check("02-1", summed)
        check("02-1", lambda a, b: (a - b).mean())
    assert "평균 대신 합" not in told(dashboard)
    check("02-2", next(a for a, m in find_problem("02-2").examples(0) if m and "합" in m.title))
    check("02-1", right("02-1"))
    assert "평균 대신 합 | 2번 | ✓ 02-1 ✗ 02-2" in told(dashboard)
    for _ in range(3):
        drill(
            "02-2",
            next(a for a, m in find_problem("02-2").examples(100) if m and "합" in m.title),
            round=1,
        )
    assert "평균 대신 합 | 3번" in told(dashboard)


def test_the_dashboard_says_what_to_do_next(restart, told):
    assert f"다음에 할 것: {find_set('01').title}" in told(dashboard)
    assert all(find_set(key).title in told(dashboard) for key in set_ids())
    begin([problem.id for problem in find_set("02").problems])
    check("02-1", right("02-1"))
    check("02-4", (1, 99))
    restart("notebooks")
    assert told(dashboard).splitlines()[1:4] == [
        f"이어서 풀기: 02-2 {find_problem('02-2').title}",
        "틀린 문제 다시 풀기: 02-4",
        f"다음에 할 것: {find_set('03').title}",
    ]
