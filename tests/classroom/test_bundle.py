import base64
import gettext
import io
import json
import lzma
import random
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell

from classroom import bundle
from classroom.bundle import bundle_cell
from classroom.editions import edition, edition_names
from classroom.grading.submission import Submission
from classroom.payload import TITLE, with_payload, without_payload
from classroom.places import COURSE
from classroom.problems import find_problem
from classroom.problems.translating import HANGUL
from classroom.selecting import language_of
from coursekit.drawing import explorer, theme
from coursekit.language import speaking
from helpers import figures, load, read_table
from tools.catalogue import messages

WHERE = "import helpers; print(helpers.__file__)"
CODE = st.text(list('\n #_="bundle가'))


@pytest.fixture(scope="module", autouse=True)
def quick_compression():
    compressor = lzma.LZMACompressor
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(lzma, "LZMACompressor", lambda: compressor(preset=0))
        yield
    bundle._packed.cache_clear()


def carried(cell):
    parts = re.search(r'_bundle = "(.*)"', cell.source)[1].split()
    archives = [zipfile.ZipFile(io.BytesIO(lzma.decompress(base64.b64decode(p)))) for p in parts]
    return {name: archive.read(name) for archive in archives for name in archive.namelist()}


def run(folder, *sources):
    """In a new process, where the course is installed too."""
    command = [sys.executable, "-X", "utf8", "-"]
    options = {"cwd": folder, "capture_output": True, "encoding": "utf-8"}
    done = subprocess.run(command, input="\n".join(sources), check=False, **options)
    return (done.stdout + done.stderr).splitlines()


@pytest.mark.parametrize(
    ("text", "travels"),
    [
        ("a hotel, and how to use the classroom", set()),
        ('load("hotel")', {"hotel.csv.gz", "data.md"}),
        ('load("bikes_2012")', {"bikes_2012.csv.gz", "data.md"}),
        ("load('forecast')", {"bikes.csv.gz", "data.md"}),
        ("from helpers import draw_tree", {"Pretendard-Regular.otf", "OFL.txt"}),
        ("from classroom import check", {"session.py"}),
    ],
)
def test_what_the_text_names_travels_with_its_licence(text, travels):
    names = [Path(name).name for name in carried(bundle_cell(text))]
    assert {n for n in names if not n.endswith((".py", ".pyi")) or n == "session.py"} == {
        "LICENSE",
        "METADATA",
        *travels,
    }
    assert names.count("LICENSE") == 2  # the course's and charset-normalizer's


def test_every_name_that_draws_brings_the_font():
    stub = (COURSE / "helpers/__init__.pyi").read_text(encoding="utf-8")
    names = re.findall(r"coursekit\.drawing\S* import (\w+)", stub)
    assert names and all(map(bundle.DRAWS.fullmatch, names))


def test_only_the_learners_side_and_the_chosen_sets_travel():
    handout = carried(bundle_cell("", extra={"classroom/sheet.json": b"{}"}))
    assert {"packages/classroom/sheet.json", "packages/classroom/variants.py"} <= set(handout)
    assert not [name for name in handout if re.search("grading|assign|commands|exercises", name)]
    exercise = carried(bundle_cell("from classroom import check", sets=["12"]))
    assert re.findall(r"source/(\d\d)", " ".join(exercise)) == ["12"]


def test_the_same_inputs_give_the_same_cell(monkeypatch):
    first = bundle_cell("", files={"a": b"1", "b": b"2"})
    bundle._packed.cache_clear()
    monkeypatch.setattr("time.time", lambda: 10**9)
    assert bundle_cell("", files={"b": b"2", "a": b"1"}) == first


def test_too_much_is_refused_by_name(monkeypatch):
    monkeypatch.setattr(bundle, "MAX_BYTES", 500_000)
    with pytest.raises(ValueError, match="0.5MB까지만.*: 큰.csv 0.40MB"):
        bundle_cell("", files={"작은.csv": b"1", "큰.csv": random.Random(0).randbytes(400_000)})
    bundle._packed.cache_clear()


@pytest.mark.parametrize("name", ["../a.csv", "/a.csv", r"C:\a.csv", r"data\..\..\a.csv"])
def test_a_file_outside_the_notebooks_folder_is_refused(name):
    with pytest.raises(ValueError, match="폴더 안의 파일만"):
        bundle_cell("", files={name: b""})


def test_the_carried_copy_replaces_an_imported_one_once_and_leaves_nothing(tmp_path):
    cell = bundle_cell("", then=WHERE).source
    remember, recall = "helpers.kept = 7", "print(helpers.kept, [n for n in dir() if n[1] != '_'])"
    installed, first, second, kept = run(tmp_path, WHERE, cell, remember, cell, recall)
    assert installed != first == second
    assert kept == "7 ['helpers']"
    assert not Path(first).exists() and not any(tmp_path.iterdir())


def test_notebooks_in_one_folder_each_read_their_own_file(tmp_path):
    show = "print(open('자료/a.csv').read())"
    one, two = (bundle_cell("", files={"자료/a.csv": n}, then=show).source for n in (b"1", b"2"))
    assert run(tmp_path, one, one) == ["1", "1"]
    told, _, *read = run(tmp_path, two, two)
    assert "a.csv 파일이 이미 있어서" in told and read == ["2", "2"]
    assert (tmp_path / "자료/a.csv").read_bytes() == b"1"


def test_a_folder_that_cannot_be_written_does_not_stop_it(tmp_path):
    refuse = """import os, sys
def refuse(event, args, here=os.getcwd()):
    if event == "open" and "w" in str(args[1]) and str(args[0]).startswith(here):
        raise PermissionError
sys.addaudithook(refuse)"""  # permissions do not bind root
    cell = bundle_cell("", files={"a.csv": b"1"}, then="print(open('a.csv').read())")
    told, _, read = run(tmp_path, refuse, cell.source)
    assert "쓸 수 없어서" in told and read == "1"


def test_a_damaged_payload_says_so(tmp_path):
    cell = bundle_cell("").source
    assert "이 셀이 바뀌었습니다" in run(tmp_path, cell[:5000] + cell[5004:])[-1]


@given(
    before=CODE, then=CODE, title=st.sampled_from([TITLE, "#@title 준비", ""]), slip=st.text("# ㅁ")
)
def test_only_the_payload_is_taken_out(before, then, title, slip):
    assert without_payload(before) == before
    cell = with_payload(bundle._packed(b""), f"{then}.").replace(TITLE, title)
    cell = cell.replace("_bundle", f"{slip}_bundle", 1)
    assert without_payload(f"{before}\n{cell}") == f"{before}\n{title}\n\n\n{then}."


def test_the_grader_reads_an_edition_that_colab_saved_as_the_exercise_itself():
    path = COURSE / "exercises/solutions/02_mae.ipynb"
    saved = json.loads(nbformat.writes(edition(path)))
    for number, cell in enumerate(saved["cells"]):
        cell["metadata"] = {"id": f"colab{number}"}
        del cell["id"]
    data = json.dumps(saved).replace("\\n", "\\r\\n").encode()
    assert len(data) > 1_000_000
    ours, plain = (
        [cell.source.strip() for cell in Submission.parse(each).cells if cell.is_code]
        for each in (data, path.read_bytes())
    )
    assert ours == [TITLE, *plain]


def test_an_edition_names_files_where_it_had_links_and_carries_its_example():
    notebook = edition(COURSE / "notebooks/16_your_data.ipynb")
    nbformat.validate(notebook)
    text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    named = set(re.findall(r"\(`(\w+\.ipynb)`\)", text))
    assert "19_mock_exam_exercise.ipynb" in named and named <= set(edition_names().values())
    assert not re.search(r"\]\((?!http)", text)
    assert "files/data/delivery.csv" in carried(notebook.cells[2])


def test_an_explorer_without_ipywidgets_shows_its_first_picture(monkeypatch):
    live = figures.explore_constant([1, 2, 9])._repr_mimebundle_()
    monkeypatch.setattr(explorer, "ipywidgets", None)
    still = figures.explore_constant([1, 2, 9])._repr_mimebundle_()
    assert live["image/png"] in still["text/html"] and live["text/plain"] == still["text/plain"]


def test_a_font_or_data_left_behind_is_told(monkeypatch, tmp_path):
    monkeypatch.setattr(theme, "FONT", tmp_path / "absent.otf")
    monkeypatch.setattr(theme, "HANJA", ())
    with pytest.warns(UserWarning, match="들어 있지 않습니다"):
        assert theme.font_family.__wrapped__() == ("DejaVu Sans",)
    monkeypatch.setattr("helpers.data.bundled.SETS", tmp_path)
    with pytest.raises(ValueError, match="'hotel' 데이터는 이 노트북에"):
        load("hotel")


@pytest.mark.parametrize(
    ("package", "start"), [("python-calamine", b"PK\x03\x04"), ("lxml", b"<table>")]
)
def test_a_reader_that_cannot_travel_is_named(package, start, monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, package.replace("-", "_"), None)
    (tmp_path / "a.xls").write_bytes(start)
    with pytest.raises(ValueError, match=f"%pip install {package}"):
        read_table(tmp_path / "a.xls")


def test_a_bundle_carries_the_english_of_its_own_files_alone():
    def translations(**options):
        with speaking("en"):
            files = carried(bundle_cell("from classroom import check", **options))
        compiled = files["packages/coursekit/locale/en/LC_MESSAGES/course.mo"]
        assert [name for name in files if "locale" in name and name.endswith(".po")] == []
        return gettext.GNUTranslations(io.BytesIO(compiled))._catalog, files

    handout, files = translations(extra={"classroom/sheet.json": b"{}"})
    code = (COURSE / name.removeprefix("packages/") for name in files if name.endswith(".py"))
    own = {found.text for path in code if path.is_file() for found in messages(path)}
    keys = {(key if isinstance(key, str) else key[0]).rpartition("\x04")[2] for key in handout}
    assert keys - {""} == own
    (two, _), hints = (
        translations(sets=["02"]),
        [find_problem(k).hints[0] for k in ("02-1", "03-1")],
    )
    assert [(hint in handout, hint in two) for hint in hints] == [(False, True), (False, False)]
    assert not [name for name in carried(bundle_cell("", sets=["02"])) if "locale" in name]


def test_an_english_cell_is_english_from_its_first_word(tmp_path):
    (tmp_path / "a.csv").write_text("another", encoding="utf-8")
    then = """from classroom import check
print(*helpers.load("bikes").iloc[0][["weekday", "weather"]], "course-" in helpers.__file__)
check("02-1", lambda a, b: abs(a - b).sum())"""
    with speaking("en"):
        cell = bundle_cell("", files={"a.csv": b"1"}, sets=["02"], then=then)
        lesson = bundle_cell("", then="import classroom")
        bundle._packed.cache_clear()
        assert lesson == bundle_cell("", then="import classroom")
    told, _, data, verdict, why, *rest = run(tmp_path, cell.source)
    assert "already has a.csv" in told and data == "Sat clear True"
    assert verdict == "✗ 02-1 incorrect" and "sum instead of the mean" in why
    assert not HANGUL.search(cell.source + "".join(rest))
    assert "has been changed" in run(tmp_path, cell.source[:5000] + cell.source[5004:])[-1]
    assert language_of([new_code_cell(without_payload(cell.source))]) == "en"


def test_an_english_edition_names_english_files():
    with speaking("en"):
        notebook = edition(COURSE / "notebooks/en/00_start.ipynb")
        assert {path.relative_to(COURSE).parts[1] for path in edition_names()} == {"en"}
    text = "\n".join(cell.source for cell in notebook.cells)
    assert "Glossary (`glossary.ipynb`)" in text and not HANGUL.search(text)
