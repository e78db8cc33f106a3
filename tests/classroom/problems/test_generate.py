from dataclasses import replace

import nbformat
import pytest
from nbclient import NotebookClient

from classroom.generate import generate, is_edited, main
from classroom.notebook import build_notebook
from classroom.problems import find_problem, find_set


@pytest.fixture
def small_set(monkeypatch):
    monkeypatch.setattr(NotebookClient, "execute", lambda self: None)
    return replace(find_set("02"), problems=(find_problem("02-2"),))


def test_a_stale_notebook_is_replaced_and_an_answered_one_is_kept(small_set, tmp_path):
    path = tmp_path / "02_mae.ipynb"
    assert generate(replace(small_set, title="옛 제목"), tmp_path) == []
    assert generate(small_set, tmp_path) == []
    text = path.read_text(encoding="utf-8")
    assert "옛 제목" not in text
    answered = text.replace("latte_mae = ...", "latte_mae = 3")
    path.write_text(answered, encoding="utf-8")
    assert generate(small_set, tmp_path) == [path]
    assert path.read_text(encoding="utf-8") == answered


@pytest.mark.parametrize("content", [b"{ broken", b"\xff\xfe", b"{}"])
def test_a_file_that_cannot_be_read_is_kept(content, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(content)
    assert is_edited(tmp_path / "a.ipynb")


def test_a_hand_out_has_its_own_numbers_and_no_solutions():
    problems = [find_problem("02-7"), find_problem("02-2")]
    notebook = build_notebook(problems, title="과제", seed=9, hints=False, solutions=False)
    nbformat.validate(notebook)
    cells = {cell.id: cell.source for cell in notebook.cells}
    assert 'begin(["02-7", "02-2"], seed=9, hints=False, solutions=False)' in cells["begin"]
    assert cells["name"] == '이름 = ""\n학번 = ""'
    assert problems[1].numbers(9)["table"] in cells["02-2-statement"]
    assert not any(word in str(cells) for word in ("median", "hint(", "solution("))


def test_both_editions_are_written_unless_one_is_named(monkeypatch, tmp_path):
    def written(*words):
        monkeypatch.setattr("sys.argv", ["generate", "02", *words])
        main()
        return {path.parent.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("02_*")}

    monkeypatch.setattr(NotebookClient, "execute", lambda self: None)
    monkeypatch.setattr("classroom.generate.EXERCISES", tmp_path / "exercises")
    english = {"exercises/en", "exercises/en/solutions"}
    assert written("--lang", "en") == english
    assert written() == english | {"exercises", "exercises/solutions"}
    solution = nbformat.read(tmp_path / "exercises/en/solutions/02_mae.ipynb", 4)
    assert "(../../../notebooks/en/02_mae.ipynb)" in solution.cells[-1].source
    assert (tmp_path / "exercises/en/00_progress.ipynb").is_file()
