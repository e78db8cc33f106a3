import io
import json
import unicodedata
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.gradebook import collect
from classroom.gradebook.collect import listing, walk
from classroom.grading.submission import Identifier, Submission
from classroom.roster import Student

NFD = unicodedata.normalize("NFD", "학생1/과제 (1).ipynb")
JUNK = ["__MACOSX/._a.ipynb", "b/.ipynb_checkpoints/a-checkpoint.ipynb", ".DS_Store", "Thumbs.db"]


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def saved(tmp_path, data):
    (tmp_path / "lms.zip").write_bytes(data)
    return tmp_path / "lms.zip"


def test_a_folder_and_its_zip_list_alike(tmp_path):
    files = dict.fromkeys([NFD, *JUNK], b"{}") | {"학생2.zip": zipped({"a.ipynb": b"inner"})}
    for name, data in files.items():
        (tmp_path / "in" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "in" / name).write_bytes(data)
    for source in (tmp_path / "in", saved(tmp_path, zipped(files))):
        found = {entry.name: entry.read() for entry in walk(source)}
        assert found == {"학생1/과제 (1).ipynb": b"{}", "학생2.zip/a.ipynb": b"inner"}


@pytest.mark.parametrize("raw", ["학생1/과제 (1).ipynb".encode("cp949"), NFD.encode()])
def test_names_without_the_utf8_flag(tmp_path, raw):
    stand_in = "x" * len(raw)
    data = zipped({stand_in: b""}).replace(stand_in.encode(), raw)
    assert listing(saved(tmp_path, data)) == ["학생1/과제 (1).ipynb"]


def test_paths_in_a_zip_are_only_names(tmp_path):
    (tmp_path / "in").mkdir()
    source = saved(tmp_path / "in", zipped({"../a.ipynb": b"a", f"{tmp_path}/b.ipynb": b"b"}))
    assert sorted(entry.read() for entry in walk(source)) == [b"a", b"b"]
    assert sorted(tmp_path.rglob("*")) == [tmp_path / "in", source]


def test_a_checkpoint_counts_only_when_it_is_all_there_is(tmp_path):
    files = dict.fromkeys(["a.ipynb", "a-checkpoint.ipynb", "b-checkpoint.ipynb"], b"")
    assert listing(saved(tmp_path, zipped(files))) == ["a.ipynb", "b-checkpoint.ipynb"]


def test_a_broken_inner_zip_stands_for_itself(tmp_path):
    assert listing(saved(tmp_path, zipped({"학생1.zip": b"PK broken"}))) == ["학생1.zip"]


@pytest.mark.parametrize(("limit", "told"), [("MAX_FILES", "개를"), ("MAX_TOTAL_BYTES", "크기")])
def test_too_much_is_refused(tmp_path, monkeypatch, limit, told):
    monkeypatch.setattr(collect, limit, 2)
    with pytest.raises(ValueError, match=told):
        listing(saved(tmp_path, zipped(dict.fromkeys("abc", b"x"))))


def test_a_huge_file_is_not_read():
    entry = collect.Entry("a.ipynb", collect.MAX_FILE_BYTES + 1, pytest.fail)
    with pytest.raises(ValueError, match="50 MB"):
        entry.read()


def test_nothing_to_grade_is_explained(tmp_path):
    for source, told in [(tmp_path / "nope", "없습니다"), (tmp_path, "하나도")]:
        with pytest.raises(ValueError, match=told):
            listing(source)
    with pytest.raises(ValueError, match="손상"):
        listing(saved(tmp_path, zipped({"a": b"a"})[:-9]))


KEYS = st.sampled_from(["cells", "cell_type", "source"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(), lambda it: st.lists(it) | st.dictionaries(KEYS, it)
)


@given(st.binary() | JSON.map(lambda value: json.dumps(value).encode()))
def test_any_file_is_read_or_refused_in_korean(data):
    try:
        assert isinstance(Submission.parse(data).signature, Student)
    except ValueError as error:
        assert str(error).endswith("니다.")


@pytest.mark.parametrize(
    "cell",
    [
        '이름 = "학생1"\n학번 = "007"',
        "학번=007  # 학번\n이름='학생1'",
        "이름 = 학생1\n학번 = “007”",
        '이름 = ""\n학번 = ""\n이름 = " 학생1 "\n학번 = "007"',
        unicodedata.normalize("NFD", '이름 = "학생1"\r\n학번 = "007"'),
    ],
)
def test_the_name_cell_as_students_fill_it(cell):
    data = json.dumps({"cells": [{"cell_type": "code", "source": cell}]}).encode()
    assert Submission.parse(data).signature == Student("007", "학생1")


ROSTER = [Student("001", "학생1"), Student("010", "학생10"), Student("020", "학생2")]
ROSTER += [Student("021", "학생2")]


@pytest.mark.parametrize(
    ("signature", "file", "at", "warned"),
    [
        (Student("1", ""), "과제 (1).ipynb", 0, False),
        (Student("", "학생 10"), "과제.ipynb", 1, False),
        (Student(), "학생10과제.ipynb", 1, False),
        (Student(), "학생1_77123_assignsubmission_file_/02_mae.ipynb", 0, False),
        (Student(), "hw_021.ipynb", 3, False),
        (Student("", "학생2"), "020.ipynb", 2, False),
        (Student("010", "학생1"), "학생1.ipynb", 0, False),
        (Student("001", "학생1"), "학생10.ipynb", 0, True),
        (Student("", "별명"), "학생10.ipynb", 1, True),
        (Student("010", "학생1"), "과제.ipynb", None, True),
        (Student("", "학생2"), "과제.ipynb", None, True),
        (Student(), "학생11.ipynb", None, True),
    ],
)
def test_whose_file_it_is(signature, file, at, warned):
    student, reasons = Identifier(ROSTER, [file]).identify(signature, file)
    assert (ROSTER.index(student) if student in ROSTER else None, bool(reasons)) == (at, warned)


@pytest.mark.parametrize(
    "files",
    [
        ["학생1.ipynb", "학생2 (1).ipynb"],
        ["반/학생1/과제.ipynb", "반/학생2/답.ipynb"],
        ["학생1/hw/hw.ipynb", "학생2/hw/hw.ipynb"],
        ["학생1.zip/과제.ipynb", "학생2.ipynb"],
        ["1반/학생1.ipynb", "2반/학생2.ipynb", "1반/학생3.ipynb", "2반/학생4.ipynb"],
    ],
)
def test_without_a_roster_or_a_name_the_path_tells_students_apart(files):
    identifier = Identifier([], files)
    names = [identifier.identify(Student(), file)[0].name for file in files]
    assert "학생1" in names[0].split("/")
    assert "학생2" in names[1].split("/")
