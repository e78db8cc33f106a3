"""The desk in exercises/en/, and one record for both editions."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_markdown_cell, new_notebook

from classroom import begin, check, dashboard, drill, hand_in, hint, progress, retake, solution
from classroom.desk.folder import POINTER, with_links
from classroom.generate import dashboard_notebook, notebooks
from classroom.problems import find_problem, find_set
from classroom.problems.translating import HANGUL
from coursekit.language import speaking

IDS = ["02-1", "02-2", "02-4"]


@pytest.fixture(autouse=True)
def english(folder):
    for name in "notebooks/en", "exercises/en/solutions":
        (folder / name).mkdir(parents=True)
    cells = [
        new_markdown_cell(f"## {text}", id=text[0]) for text in ("Bob's `x`", "Going deeper: Z")
    ]
    nbformat.write(new_notebook(cells=cells), folder / "notebooks/en/02_mae.ipynb")
    with speaking("en"):
        yield


def summed(a, b):
    return abs(a - b).sum()


def test_a_pointer_opens_its_section_of_the_english_lesson(restart):
    restart("exercises/en")
    address = '<a href="../../notebooks/en/02_mae.ipynb#cell-id='
    for pointer, cell in [
        ("Lesson 2, “Bob&#x27;s <code>x</code>”", "B"),
        ("lesson 2, “Z”", "G"),
        ("Lesson 2, “Going deeper: Z”", "G"),
    ]:
        assert with_links(f"See {pointer}.") == f'See {address}{cell}">{pointer}</a>.'
    assert with_links("In 2002, “Z” and option 2, “Z”") == "In 2002, “Z” and option 2, “Z”"


@given(st.integers(0, 99), st.text(st.characters(exclude_characters="」”"), min_size=1))
def test_both_forms_of_a_pointer_give_its_lesson_and_heading(number, heading):
    for pointer in f"{number}장 「{heading}」", f"Lesson {number}, “{heading}”":
        assert POINTER.fullmatch(pointer).groups() == (str(number), heading)


@pytest.mark.parametrize(("made", "read"), [("ko", "en"), ("en", "ko")])
def test_a_record_reads_as_if_it_had_been_made_in_that_language(folder, restart, told, made, read):
    def pages(made):
        for file in folder.glob(".jupyter/progress/*"):
            file.unlink()
        with speaking(made):
            restart()
            begin(["02-1", "03-1"])
            assert check("02-1", summed).mistake == "sum-for-mean"
            assert check("03-1", lambda a, b: ((a - b) ** 2).sum()).mistake == "sum-for-mean"
        with speaking(read):
            restart()
            begin(["02-1", "03-1"])
            return told(progress) + told(dashboard)

    across = pages(made)
    assert across == pages(read)
    assert across.count({"en": "Sum instead of mean", "ko": "평균 대신 합"}[read]) == 3


def test_an_english_solution_is_not_progress(folder, restart):
    restart("exercises/en/solutions")
    begin(IDS)
    check("02-1", summed)
    assert not (folder / ".jupyter/progress").exists()


def test_all_that_a_learner_calls_is_english(restart, told):
    restart("exercises/en")
    begin(IDS)
    shown = [
        told(check, "02-1", summed),
        told(check, "02-1", lambda a, b: 1 / 0),
        told(check, "02-2", ...),
        told(check, "02-2", "four"),
        told(hint, "02-1"),
        told(solution, "02-2"),
        told(drill, "02-2"),
        told(drill, "02-2", -1),
        told(progress),
        told(dashboard),
    ]
    assert all(shown) and not HANGUL.search("".join(shown))
    assert "to **2 decimal places**" in shown[6]


def test_an_exam_is_sat_and_retaken_in_english(folder, restart, told):
    exam = find_set("19")
    first = exam.problems[0]
    restart("exercises/en")
    shown = told(begin, [problem.id for problem in exam.problems], sitting=1)
    shown += told(check, first.id, find_problem(first.id).examples(0)[0][0])
    shown += told(progress) + told(hand_in) + told(retake) + told(dashboard)
    assert f"{first.points} of 100 points" in shown and not HANGUL.search(shown)
    paper = nbformat.read(folder / f"exercises/en/{exam.stem}_try2.ipynb", 4)
    assert 'set_language("en")' in paper.cells[1].source and "sitting=2" in paper.cells[1].source


def test_the_first_cells_select_english_in_a_new_kernel(kernel):
    first = notebooks(find_set("02"))["02_mae.ipynb"].cells[1].source
    shown = kernel(
        first, "print(check.__doc__)", "hint()", 'check("02-1", 3)', place="exercises/en"
    )
    assert shown[1].startswith("Mark an answer") and shown[2].startswith("Use `hint` like this")
    assert "✗ 02-1 incorrect" in shown[3]
    (page,) = dashboard_notebook().values()
    assert "Try again: 02-1" in kernel(page.cells[1].source, place="exercises/en")[0]


def test_a_change_of_language_after_the_first_cell_is_named_and_costs_nothing():
    begin(["02-6"])
    with speaking("ko"), pytest.raises(ValueError, match=r'set_language\("en"\)'):
        check("02-6", (1, 2))
    assert check("02-6", find_problem("02-6").examples(0)[0][0]).status == "correct"
