"""The English edition keeps to the Korean one, and the guards that say so can fail."""

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from classroom.places import COURSE
from tools import twins

WRITTEN = twins.english_files()
GUIDES = ["learner", "instructor", "own-questions", "marking", "your-file", "summary", "glossary"]
SELECT = 'import helpers\nhelpers.set_language("en")\n'


def each(paths):
    return pytest.mark.parametrize("path", paths, ids=lambda p: p.relative_to(COURSE).as_posix())


def test_every_lesson_and_guide_has_a_twin():
    korean = {*COURSE.glob("notebooks/*.ipynb"), *(COURSE / f"docs/{name}.md" for name in GUIDES)}
    english = [*WRITTEN, *COURSE.glob("docs/en/glossary.md")]
    assert korean - set(map(twins.korean_twin, english)) == set()


@each([path for path in WRITTEN if path.suffix == ".ipynb"])
def test_code_cells_differ_only_in_strings_and_comments(path):
    korean, english = (nbformat.read(each, 4) for each in (twins.korean_twin(path), path))
    assert list(twins.code_differences(korean, english)) == []


@each(WRITTEN)
def test_the_korean_is_what_the_ledger_says_it_was_written_from(path):
    name = path.relative_to(COURSE).as_posix()
    assert twins.changed_passages(path) == [], f"update {name}, then python -m tools.twins {name}"


@each(sorted(p for p in COURSE.glob("*/en/**/*.*") if p.suffix in (".ipynb", ".md", ".csv")))
def test_no_hangul_shows(path):
    assert twins.hangul_in(path) == []


def differences(korean, english):
    pair = (new_notebook(cells=[new_code_cell(source)]) for source in (korean, english))
    return list(twins.code_differences(*pair))


@pytest.mark.parametrize(
    ("korean", "english", "is_twin"),
    [
        ('x = df["날씨"]  # 열', 'x = df["weather"]  # a column', True),
        ('f"{a}개 중 {b:.1f}개"', 'f"{b:.1f} of {a}"', True),
        ("df.assign(예측=1)", "df.assign(predicted=1)", True),
        ("df.assign(guess=1)", "df.assign(predicted=1)", False),
        ('f"{a}와 {b}"', 'f"{a} and {a}"', False),
        ("x = 1", "x = 2", False),
        ("x = 1", 'x = "1"', False),
        ("x = 1", "x = 1\ny = 2", False),
        ('["가", "나"]', '["a"]', False),
    ],
)
def test_only_words_may_differ(korean, english, is_twin):
    assert (differences(korean, SELECT + english) == []) == is_twin


@given(st.text(), st.text(), st.integers(), st.integers())
def test_cells_are_twins_whatever_their_strings_if_their_numbers_agree(a, b, m, n):
    assert (differences(f"f({a!r}, {m})", f"{SELECT}f({b!r}, {n})") == []) == (m == n)


def test_an_english_notebook_must_choose_its_language():
    assert differences("x = 1", "x = 1") == ["In [1] does not call helpers.set_language('en')"]


def test_a_changed_or_removed_korean_passage_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(twins, "COURSE", tmp_path)
    korean, english = tmp_path / "docs/a.md", tmp_path / "docs/en/a.md"
    english.parent.mkdir(parents=True)
    (ledger := tmp_path / "ledger.json").write_text("{}", encoding="utf-8")
    korean.write_text("하나 둘\n\n셋", encoding="utf-8")
    twins.accept(english, ledger)
    for text, changed in [
        ("하나\n둘\n\n셋", []),
        ("하나 둘\n\n넷", ["넷"]),
        ("셋", ["a passage was removed or moved"]),
    ]:
        korean.write_text(text, encoding="utf-8")
        assert twins.changed_passages(english, ledger) == changed


def test_hangul_is_found_in_an_output(tmp_path):
    cell = new_code_cell("x", outputs=[new_output("stream", text="맑음")])
    nbformat.write(new_notebook(cells=[new_markdown_cell("Fine"), cell]), tmp_path / "a.ipynb")
    assert twins.hangul_in(tmp_path / "a.ipynb") == ["맑음"]
