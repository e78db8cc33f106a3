"""After Run All, any problem can be answered alone."""

import re

import matplotlib as mpl
import matplotlib.pyplot as plt
import nbformat
import pytest

from classroom.assigning.handout import assign
from classroom.assignment import chosen_problems
from classroom.generate import notebooks
from classroom.problems import find_problem, find_set, judge, set_ids
from classroom.problems.source import run_cell
from classroom.roster import Student


@pytest.mark.filterwarnings("ignore:.*non-interactive")
@pytest.mark.parametrize("set_id", set_ids(), ids=lambda set_id: f"{set_id}-set")
def test_each_answer_cell_is_right_whatever_the_others_left(restart, set_id):
    """Worse than any Run All: every name that the first cell did not give is gone."""
    plt.switch_backend("agg")
    names, problems = restart(), find_set(set_id).problems
    blank, solved = (
        {c.id: c.source for c in n.cells} for n in notebooks(find_set(set_id)).values()
    )
    with mpl.rc_context():
        run_cell(blank["begin"], names)
        assert "Pretendard" in mpl.rcParams["font.family"]
    opening = dict(names)
    assert {"np", "pd", "plt"} <= opening.keys()
    for problem in problems:
        names.clear()
        names.update(opening)
        cell = blank[f"{problem.id}-answer"].removesuffix(problem.starter_source(0))
        run_cell(cell := cell + problem.reference_source(0), names)
        assert cell == solved[f"{problem.id}-answer"]
        assert judge(problem, names[problem.name]).status in ("correct", "review"), problem.id
        if problem.folded:
            assert blank[f"{problem.id}-given"] == f'set_up("{problem.id}", picture=True)'
    plt.close("all")


@pytest.mark.parametrize("roster", [[], [Student("1", "학생1")]], ids=["shared", "by student"])
def test_in_a_hand_out_too(tmp_path, kernel, roster):
    problems = chosen_problems(["02-4 10-6 10-7"])
    made = assign(problems, tmp_path / "hw", title="a", roster=roster)
    notebook = nbformat.read(tmp_path / "hw/handout/a.ipynb", 4)
    cells = {c.id: c.source for c in notebook.cells if c.cell_type == "code"} | {"name": "학번 = 1"}
    seed = made.seeds[roster[0]] if roster else made.seed
    assert "orders" not in cells["02-4-given"]
    answer = cells["10-6-answer"].replace(
        problems[1].starter_source(seed), problems[1].reference_source(seed)
    )
    shown = kernel(*cells.values(), answer, cells["10-6-check"], "print(orders)")
    assert "RAISED" not in "".join(shown) and shown[-2].startswith("✓")
    assert shown[-1].strip() == str(find_problem("02-4").numbers(seed)["orders"])
    assert not list(tmp_path.rglob("*.jsonl"))


@pytest.mark.parametrize(("key", "draws"), [("02-1", False), ("13-4", True), ("17-2", True)])
def test_only_a_hand_out_that_draws_has_the_theme(tmp_path, key, draws):
    assign(chosen_problems([key]), tmp_path / "hw", title="a")
    first = nbformat.read(tmp_path / "hw/handout/a.ipynb", 4).cells[1].source
    assert re.findall(r"^import \S+ as (\w+)", first, re.MULTILINE) == ["plt", "np", "pd"]
    assert ("\nuse_theme()" in first, len(first) > 800_000) == (draws, draws)
