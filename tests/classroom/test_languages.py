"""An assignment is set, graded and reported in either language, and a class may use both."""

import base64
import csv
import io
import json
import lzma
import re
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell
from typer.testing import CliRunner

from classroom.assignment import chosen_problems, find_assignment
from classroom.cli import app
from classroom.gradebook.typed import read_sheets
from classroom.grading.submission import Submission
from classroom.notebook import build_notebook
from classroom.own.reading import read_notebook
from classroom.places import COURSE
from classroom.problems import find_set
from classroom.problems.kinds import Choice
from classroom.roster import Student
from coursekit.language import LANGUAGES, speaking

HANGUL = re.compile(r"[가-힣「」]+")
IDS = "02-1 02-2 02-3 02-7"
NO_ABS = "my_mae = lambda a, b: (a - b).mean()"
ADA = Student("1001", "Ada O'Neil")


def classroom(*words, code=0):
    result = CliRunner().invoke(app, list(map(str, words)), catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.output


def rows(out):
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        return {row["student"]: row for row in csv.DictReader(file)}


def korean_in(folder):
    """In the name or the text of any file that a person opens."""
    texts = [str(path.relative_to(folder)) for path in folder.rglob("*")]
    for path in folder.rglob("*"):
        if path.suffix == ".xlsx":
            texts.append(str(read_sheets(path.read_bytes())))
        elif path.suffix in (".html", ".csv", ".ipynb") or path.name == "assignment.json":
            texts.append(path.read_text(encoding="utf-8"))
    return HANGUL.findall("\n".join(texts))


def write(notebook, path, **sources):
    """Save it with some cells replaced, by id with _ for -. None deletes a cell."""
    cells = [
        cell | {"source": sources.get(cell.id.replace("-", "_"), cell.source)}
        for cell in notebook.cells
    ]
    path.parent.mkdir(exist_ok=True)
    saved = {"cells": [cell for cell in cells if cell["source"] is not None]}
    path.write_text(json.dumps(saved), encoding="utf-8")


def solved(language, key="02"):
    with speaking(language):
        return build_notebook(find_set(key).problems, title="a", solved=True)


def run(notebook, folder):
    folder.mkdir()
    NotebookClient(notebook, resources={"metadata": {"path": folder}}, allow_errors=True).execute()
    outputs = {cell.id: cell.get("outputs", []) for cell in notebook.cells}
    return {
        key: "".join(o.get("evalue") or o.get("text") or o["data"]["text/plain"] for o in shown)
        for key, shown in outputs.items()
    }


@pytest.fixture(scope="module", params=[[], ["--exam"]], ids=["homework", "exam"])
def week(request, tmp_path_factory):
    """An English hand-out that Ada worked in a real kernel, with a known mistake in 02-1."""
    folder = tmp_path_factory.mktemp("week")
    roster = folder / "roster.csv"
    roster.write_text("Student ID,Name\n1001,Ada O'Neil\n1002,Bo Li\n1003,Cy Day\n", "utf-8")
    words = [IDS, "--roster", roster, "--seed", 1, *request.param, "--out", folder / "hw"]
    told = classroom("assign", *words, "--lang", "en")
    notebook = nbformat.read(folder / "hw/handout/Assignment.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    assert cells["name"].source == 'student_name = ""\nstudent_id = ""'
    cells["name"].source = 'student_name = "ada o’neil"\nstudent_id = 1001'
    with speaking("en"):
        made = find_assignment(str(folder / "hw"))
        for problem in made.problems:
            cells[f"{problem.id}-answer"].source = problem.reference_source(made.seeds[ADA])
    cells["02-1-answer"].source = NO_ABS
    notebook.cells.insert(2, new_code_cell('question("02-2")', id="too-early"))
    notebook.cells.append(new_code_cell('hint("02-1"); solution("02-1"); drill("02-2")', id="asks"))
    shown = run(notebook, folder / "desk")
    return folder, notebook, made, shown | {"assign": told}


def test_an_english_hand_out_shows_no_korean(week):
    folder, _, made, shown = week
    assert korean_in(folder / "hw") == HANGUL.findall(str(shown)) == []
    assert "`student_id`" in shown["too-early"]
    signs = "".join(shown[f"{key}-check"][0] for key in IDS.split())
    assert signs == ("✎✎✎✎" if made.exam else "✗✓✓✓")


@pytest.mark.parametrize("options", [[], ["--spawn"]])
def test_an_untidy_english_class_is_graded_in_english(week, tmp_path, options):
    folder, notebook, *_ = week
    box, out = tmp_path / "box", tmp_path / "out"
    write(notebook, box / "a.ipynb", bundle=None)
    write(notebook, box / "b.ipynb", name='student_name = ""\nstudent_id = "1002"')
    write(solved("en", "03"), box / "Cy Day.ipynb")
    slips = {"02_1_answer": "import nowhere", "02_2_answer": "x = (", "02_3_answer": "exit()"}
    write(notebook, box / "visitor.ipynb", name="", **slips)
    (box / "cut.ipynb").write_text('{"cells": [')
    told = classroom(
        "grade", folder / "hw", box, "--out", out, "--deadline", "2020-01-01", *options
    )
    assert korean_in(out) == HANGUL.findall(told) == []
    found = rows(out)
    assert [found[str(ADA)][key] for key in [*IDS.split(), "review"]] == ["0", "2", "2", "5", ""]
    assert "02-2, 02-3 held: The sheet on screen" in found["1002 Bo Li"]["review"]
    assert found["1003 Cy Day"]["status"] == "other-assignment"
    assert "The library nowhere" in found["visitor"]["review"]
    assert "damaged" in found["cut"]["review"]
    assert "marked in this run: 0" in classroom("grade", folder / "hw", "--out", out)

    assert "채점한 노트북 0개" in classroom("grade", folder / "hw", "--out", out, "--lang", "ko")
    assert "nowhere 라이브러리가 없습니다" in rows(out)["visitor"]["review"]
    assert korean_in(out / "feedback") == []


def test_a_value_that_differs_from_the_english_screens_is_held(week, tmp_path):
    folder, notebook, *_ = week
    write(notebook, tmp_path / "a.ipynb", **{"02_2_answer": "latte_mae = 999"})
    classroom("grade", folder / "hw", tmp_path / "a.ipynb", "--out", tmp_path / "out")
    assert rows(tmp_path / "out")[str(ADA)]["review"].startswith("02-2 held")


def test_only_an_english_assignment_has_the_newer_format(week, tmp_path):
    classroom("assign", "02-1", "--out", tmp_path / "hw")
    korean, english = (
        json.loads((each / "hw/instructor/assignment.json").read_bytes())
        for each in (tmp_path, week[0])
    )
    assert (korean["format"], english["format"], english["language"]) == (2, 3, "en")
    assert english.keys() - korean.keys() == {"language"}


def test_a_later_use_of_the_variable_name_does_not_change_the_sheet(tmp_path):
    (roster := tmp_path / "roster.csv").write_text("First name,Last name\nAda,Lee\nBo,Li\n")
    classroom("assign", "02-2", "--roster", roster, "--out", tmp_path / "hw", "--lang", "en")
    notebook = nbformat.read(tmp_path / "hw/handout/Assignment.ipynb", 4)
    key = nbformat.read(tmp_path / "hw/instructor/keys/Ada_Lee.ipynb", 4)
    cells = {cell.id: cell for cell in notebook.cells}
    cells["name"].source = cells["name"].source.replace('""', '"ada lee"')
    cells["02-2-answer"].source = next(c.source for c in key.cells if c.id == "02-2-answer")
    notebook.cells.insert(3, new_code_cell('x = 1\nname = "Bo Li"'))
    assert run(notebook, tmp_path / "desk")["02-2-check"][0] == "✓"
    write(notebook, tmp_path / "a.ipynb")
    classroom("grade", tmp_path / "hw", tmp_path / "a.ipynb", "--out", tmp_path / "out")
    assert [rows(tmp_path / "out")["Ada Lee"][key] for key in ("total", "review")] == ["2", ""]


@pytest.mark.parametrize("options", [["--no-hints"], ["--exam"]])
def test_an_english_hand_out_holds_no_hint_explanation_or_reason(tmp_path, options):
    classroom("assign", "02 13", *options, "--out", tmp_path / "hw", "--lang", "en")
    notebook = nbformat.read(tmp_path / "hw/handout/Assignment.ipynb", 4)
    text = "\n".join(cell.source for cell in notebook.cells)
    for part in re.search(r'_bundle = "(.*)"', text)[1].split():
        with zipfile.ZipFile(io.BytesIO(lzma.decompress(base64.b64decode(part)))) as archive:
            text += "".join(archive.read(n).decode(errors="ignore") for n in archive.namelist())
    text = text.replace("\\n", "\n").replace('\\"', '"')
    seed = find_assignment(str(tmp_path / "hw")).seed
    secrets = []
    for language in LANGUAGES:
        with speaking(language):
            for problem in chosen_problems(["02 13"]):
                secrets += [*problem.hints, *problem.hints_for(seed), problem.explanation]
                secrets += [problem.explanation_for(seed), problem.reference_source(seed)]
                if isinstance(problem, Choice):
                    secrets += problem.right.values()
                    secrets += [m.message for m in problem.wrong.values() if "--exam" in options]
    assert "Write a function `importance_shares`" in text and "holds no solutions." in text
    assert [secret for secret in secrets if len(secret) > 25 and secret.strip() in text] == []


def test_a_folder_of_both_editions_needs_no_flag(tmp_path):
    box, out = tmp_path / "box", tmp_path / "out"
    for language in LANGUAGES:
        write(solved(language), box / f"right-{language}.ipynb")
        write(solved(language), box / f"wrong-{language}.ipynb", **{"02_1_answer": NO_ABS})
    write(solved("en"), box / "headless.ipynb", begin=None)
    for options, reported, title in [
        ([], "ko", "절댓값 누락"),
        (["--lang", "en"], "en", "absolute"),
        ([], "en", "absolute"),
    ]:
        classroom("grade", "02", box, "--out", out, *options)
        lost = {name: int(row["max"]) - int(row["total"]) for name, row in rows(out).items()}
        assert lost == {"right-ko": 0, "right-en": 0, "headless": 0, "wrong-ko": 2, "wrong-en": 2}
        page = (out / "class.html").read_text(encoding="utf-8")
        assert re.findall(rf'{title}.*\n.*class="wrong".*>(\d)</span>', page) == ["2"]
        assert bool(HANGUL.search(page)) == (reported == "ko")
        for name, language in [("wrong-ko", "ko"), ("wrong-en", "en"), ("headless", "en")]:
            page = (out / f"feedback/{name}.html").read_text(encoding="utf-8")
            assert f'lang="{language}"' in page and bool(HANGUL.search(page)) == (language == "ko")


@pytest.mark.parametrize("written_in", LANGUAGES)
def test_a_notebooks_language_is_its_own(each_language, written_in):
    def language(cells, expected=""):
        return Submission.parse(json.dumps({"cells": cells}).encode(), expected).language

    for key in ("02", "04"):
        cells = solved(written_in, key).cells
        stray = new_code_cell(f'helpers.set_language("{each_language}")')
        assert {language(cells), language(cells[2:-2]), language([*cells, stray])} == {written_in}
        assert language(cells, each_language) == language([stray, *cells], written_in) == written_in
    bare = [new_code_cell("my_mae = 1")]
    assert (language(bare), language(bare, written_in)) == ("ko", written_in)


def test_a_korean_hand_out_stays_korean_when_a_student_asks_for_english(tmp_path):
    classroom("assign", "02-6", "--out", tmp_path / "hw")
    key = nbformat.read(tmp_path / "hw/instructor/keys/과제.ipynb", 4)
    key.cells.insert(0, new_code_cell('import helpers\nhelpers.set_language("en")\n이름 = "학생1"'))
    write(key, tmp_path / "a.ipynb")
    classroom("grade", tmp_path / "hw", tmp_path / "a.ipynb", "--out", tmp_path / "out")
    assert rows(tmp_path / "out")["학생1"]["total"] == "3"


def test_saved_output_is_read_whatever_the_graders_language(each_language):
    shown = ["✓ 02-1 drill correct", "✓ 02-1 연습 정답", "✗ 02-2 wrong", "**Sheet 12**"]
    shown += ["✎ 02-3 received\nDone. (receipt a1b2c3)", "**문제지 3번**"]
    cells = [{"cell_type": "code", "source": "", "outputs": [{"text": text}]} for text in shown]
    submission = Submission.parse(json.dumps({"cells": cells}).encode())
    seen = [submission.last_checks(key) for key in ("02-1", "02-2", "02-3")]
    assert seen == [set(), {("wrong", "")}, {("review", "a1b2c3")}]
    assert submission.sheets == {3, 12}


def test_the_english_example_selects_its_language(tmp_path):
    example = COURSE / "docs/en/examples/penguins.ipynb"
    assert '("en")' in classroom(
        "assign", example, "--lang", "ko", "--out", tmp_path / "hw", code=2
    )
    told = classroom("assign", example, "--out", tmp_path / "hw")
    notebook = nbformat.read(tmp_path / "hw/handout/Assignment.ipynb", 4)
    assert "needs the scale" not in str(notebook)
    cells = {cell.id: cell for cell in notebook.cells}
    for piece in (piece for part in read_notebook(example) for piece in part.code if piece.names):
        cells[f"own-{piece.number}"].source = piece.source.replace(
            "fit(x_train, y_train", "fit(x_test, y_test"
        )
    shown = run(notebook, tmp_path / "desk")
    assert "You fitted on the test set" in shown["Q7-check"]
    write(notebook, tmp_path / "Ada.ipynb", bundle=None)
    told += classroom("grade", tmp_path / "hw", tmp_path / "Ada.ipynb", "--out", tmp_path / "out")
    assert korean_in(tmp_path / "hw") + korean_in(tmp_path / "out") == []
    assert HANGUL.findall(told + str(shown)) == []
    assert [rows(tmp_path / "out")["Ada"][key] for key in ("total", "Q7")] == ["80", "0"]


def test_the_guides_own_set_and_the_nbgrader_layout(tmp_path):
    guide = (COURSE / "docs/en/own-questions.md").read_text(encoding="utf-8")
    (mine := tmp_path / "mine.py").write_text(re.search(r"(?s)```python\n(.*?)```", guide)[1])
    for name, words in [("own", [mine]), ("course", ["02-7", "--format", "nbgrader"])]:
        told = classroom("assign", *words, "--out", tmp_path / name, "--lang", "en")
        keys, out = tmp_path / name / "instructor/keys", tmp_path / name / "out"
        told += classroom("grade", tmp_path / name, keys, "--out", out)
        assert korean_in(tmp_path / name) == HANGUL.findall(told) == []
        assert rows(out)["Assignment"]["total"] == rows(out)["Assignment"]["max"]


@pytest.mark.parametrize(
    "words",
    [
        *([command, "--help"] for command in ("assign", "grade", "total")),
        ["assign", "02-99"],
        ["assign", "mine.ipynb"],
        ["assign", "02", "--roster", "notes.csv"],
        ["assign", "02", "--roster", "nope.csv"],
        ["assign", "02", "--exam", "--format", "nbgrader"],
        ["grade", "nope.json", "notes.csv"],
        ["grade", "notes.csv", "notes.csv"],
        ["grade", "02", "nope"],
        ["grade", "02", "notes.csv", "--deadline", "Friday"],
        ["total", "."],
    ],
    ids=" ".join,
)
def test_help_and_refusals_are_english(tmp_path, monkeypatch, words):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.csv").write_text("a,b\n1,2\n")
    told = classroom(*words, "--lang", "en", code=0 if "--help" in words else 2)
    assert told.startswith(("Usage: ", "Error: ")) and HANGUL.findall(told) == []
