"""The course as it is installed outside a checkout. Run by .ci/run, since it downloads packages.

Everything runs as on Korean Windows: a cp949 locale, Hangul and spaces in the folder's name, and
spawned processes.
"""

import csv
import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from classroom.problems.translating import HANGUL
from tools.lab import served

ROOT = Path(__file__).parents[1]
UV = os.environ.get("UV", "uv")
HOSTED = ["scikit-learn==1.6.1", "pandas==2.2.2", "numpy==2.0.2", "matplotlib==3.10.0"]
# `jupyter execute` opens the notebook in the locale's encoding, so it cannot stand in here.
RUN_ALL = """import sys, nbclient, nbformat
nbformat.write(nbclient.NotebookClient(nbformat.read(sys.argv[1], 4)).execute(), sys.argv[1])"""
UNPLANNED = """import contextlib, io, helpers
with contextlib.redirect_stderr(io.StringIO()):
    helpers.use_theme()
print(helpers.read_table("mine.csv"))
for call, argument in [(helpers.load, "hotel"), (helpers.read_table, "mine.xlsx")]:
    try:
        call(argument)
    except ValueError as error:
        print(error)"""


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    assert done.returncode == 0, (done.stdout + done.stderr).decode("cp949", "replace")
    return done.stdout


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    run(UV, "build", "--wheel", "--out-dir", folder, ROOT)
    return next(folder.glob("*.whl"))


@pytest.fixture(scope="module")
def korean(tmp_path_factory):
    locales = tmp_path_factory.mktemp("locales")
    run("localedef", "-f", "CP949", "-i", "ko_KR", locales / "ko_KR.CP949")
    env = {"LOCPATH": str(locales), "LC_ALL": "ko_KR.CP949", "PYTHONUTF8": "0"}
    ask = "import locale; print(locale.getpreferredencoding())"
    assert run(sys.executable, "-c", ask, env=env).strip() == b"CP949"
    return os.environ | env


def environment(folder, *packages):
    run(UV, "venv", "--python", sys.executable, folder)
    run(UV, "pip", "install", "--python", folder, *packages)
    return folder / "bin"


def execute(programs, notebook, env):
    """Run a notebook in place, and return the text that it printed."""
    run(programs / "python", "-c", RUN_ALL, notebook.name, env=env, cwd=notebook.parent)
    cells = nbformat.read(notebook, as_version=4).cells
    outputs = [output for cell in cells for output in cell.get("outputs", [])]
    assert not [output for output in outputs if output.get("name") == "stderr"]
    return "\n".join(o.get("text") or o["data"].get("text/plain", "") for o in outputs)


def only_grade(out):
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        (row,) = csv.DictReader(file)
    return row


def in_cp949(name):
    """On Linux the locale encodes file names too."""
    return os.fsdecode(name.encode("cp949"))


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_start_learn_and_grade(source, wheel, korean, tmp_path):
    package = wheel if source == "wheel" else f"git+{ROOT.as_uri()}"
    programs = environment(tmp_path / "venv", package)
    with served(tmp_path, programs / "python", korean, in_cp949("회귀 강의")) as server:
        course = server.folder
    for pattern in (
        "notebooks/*.ipynb",
        "notebooks/data/*.csv",
        "exercises/*/*.ipynb",
        "docs/*.md",
    ):
        names = [{path.name for path in folder.glob(pattern)} for folder in (course, ROOT)]
        assert names[0] == names[1]

    assert "MAE: 43.8대" in execute(programs, course / "notebooks/02_mae.ipynb", korean)
    assert execute(programs, course / "notebooks/16_your_data.ipynb", korean)
    assert "✓ 04-1" in execute(programs, course / "exercises/solutions/04_rmse.ipynb", korean)

    handed_in = course / in_cp949("낸 과제")
    handed_in.mkdir()
    shutil.copy(course / "exercises/solutions/04_rmse.ipynb", handed_in / in_cp949("학생1.ipynb"))
    out = course / in_cp949("채점 결과")
    run(programs / "classroom", "grade", "04", handed_in, "--out", out, "--spawn", env=korean)
    row = only_grade(out)
    assert (row["student"], row["status"], row["total"]) == ("학생1", "graded", row["max"])

    assert "MAE: 43.8 bikes" in execute(programs, course / "notebooks/en/02_mae.ipynb", korean)
    (english := course / "english").mkdir()
    shutil.copy(course / "exercises/en/solutions/04_rmse.ipynb", english / "ann.ipynb")
    out = course / "marks"
    run(programs / "classroom", "grade", "04", english, "--out", out, "--spawn", env=korean)
    row = only_grade(out)
    assert (row["status"], row["total"]) == ("graded", row["max"])


@pytest.fixture(scope="module")
def bare(tmp_path_factory):
    """Like a hosted notebook, it has old scientific libraries, and nothing of the course."""
    return environment(tmp_path_factory.mktemp("bare") / "venv", "ipykernel", "nbclient", *HOSTED)


@pytest.fixture(scope="module")
def classroom(wheel, tmp_path_factory):
    return environment(tmp_path_factory.mktemp("instructor") / "venv", wheel) / "classroom"


@pytest.fixture(scope="module")
def editions(classroom, korean, tmp_path_factory):
    folder = tmp_path_factory.mktemp("editions") / "colab"
    run(classroom, "colab", "--out", folder, env=korean)
    return folder


def alone(notebook, tmp_path):
    """A copy in an empty folder."""
    (folder := tmp_path / in_cp949("빈 폴더")).mkdir()
    return Path(shutil.copy(notebook, folder))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("00_start", ["8,645행", "regression-course", *(p.replace("==", " ") for p in HOSTED)]),
        ("02_mae", ["MAE: 43.8대", "[탐색기: "]),
        ("13_reading_trees", ["<Figure"]),
        ("16_your_data", ["배달시간(분)"]),
    ],
)
def test_a_lesson_runs_alone_in_a_bare_kernel(name, expected, bare, editions, korean, tmp_path):
    printed = execute(bare, alone(editions / f"{name}.ipynb", tmp_path), korean)
    assert [text for text in expected if text not in printed] == []


def test_the_english_files_run_alone_in_a_bare_kernel(bare, classroom, korean, tmp_path):
    run(classroom, "colab", "--out", tmp_path / "en", "--lang", "en", env=korean)
    for name, expected in [("02_mae", "[Explorer: "), ("04_rmse_solution", "✓ 04-1")]:
        (folder := tmp_path / name).mkdir()
        printed = execute(bare, alone(tmp_path / f"en/{name}.ipynb", folder), korean)
        assert expected in printed and not HANGUL.search(printed)


def test_an_exercise_runs_alone_and_is_graded(bare, editions, classroom, korean, tmp_path):
    notebook = alone(editions / "04_rmse_solution.ipynb", tmp_path)
    printed = execute(bare, notebook, korean)
    assert "✓ 04-1" in printed and "✗" not in printed
    run(classroom, "grade", "04", notebook.parent, "--out", tmp_path / "out", env=korean)
    row = only_grade(tmp_path / "out")
    assert (row["status"], row["total"]) == ("graded", row["max"])


def test_a_handout_runs_alone_and_is_graded(bare, classroom, korean, tmp_path):
    run(classroom, "assign", "02", "--out", tmp_path / "hw", "--title", "hw", env=korean)
    notebook = alone(tmp_path / "hw/handout/hw.ipynb", tmp_path)
    handout = nbformat.read(notebook, as_version=4)
    key = nbformat.read(tmp_path / "hw/instructor/keys/hw.ipynb", as_version=4)
    answers = {cell.id: cell.source for cell in key.cells if cell.id.endswith("-answer")}
    for cell in handout.cells:
        cell.source = answers.get(cell.id, cell.source)
    nbformat.write(handout, notebook)
    assert execute(bare, notebook, korean).count("✓ 02-") == len(answers) > 0
    out = tmp_path / "out"
    run(classroom, "grade", tmp_path / "hw", notebook.parent, "--out", out, env=korean)
    assert only_grade(out)["total"] == only_grade(out)["max"]


def test_what_did_not_travel_is_told_in_korean(bare, editions, korean, tmp_path):
    notebook = alone(editions / "12_build_a_tree_exercise.ipynb", tmp_path)
    (notebook.parent / "mine.csv").write_bytes("지역,매출\n서울,1\n부산,2\n".encode("cp949"))
    (notebook.parent / "mine.xlsx").write_bytes(b"PK\x03\x04")
    edition = nbformat.read(notebook, as_version=4)
    edition.cells[3:] = [nbformat.v4.new_code_cell(UNPLANNED)]
    nbformat.write(edition, notebook)
    printed = execute(bare, notebook, korean)
    assert "부산" in printed
    assert "'hotel' 데이터는 이 노트북에 들어 있지 않습니다" in printed
    assert "%pip install python-calamine" in printed
