"""`--lang`, and the call by which a notebook selects its language."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell
from typer.testing import CliRunner

from classroom.cli import app
from classroom.commands.lang import asked_for
from classroom.generate import notebooks
from classroom.problems import find_set
from classroom.problems.translating import HANGUL
from classroom.selecting import language_of
from coursekit.language import language, translate_help

WORDS = st.lists(st.sampled_from(["start", "en", "ko", "--out", "--title=en", "a=--lang", "-x"]))


def classroom(line):
    translate_help()  # as in a new process, whatever language an earlier test imported in
    return CliRunner().invoke(app, line.split())


@pytest.mark.parametrize("command", ["", "start", "assign", "grade", "total", "colab"])
@pytest.mark.parametrize(
    "line", ["{} --lang en --help", "{} --help --lang=en", "--lang en {} --help"]
)
def test_help_is_english_in_any_order_and_korean_afterwards(command, line):
    english = classroom(line.format(command))
    assert english.exit_code == 0 and "--lang" in english.output
    assert not HANGUL.search(english.output)
    assert HANGUL.search(classroom(f"{command} --help").output)


def test_the_korean_help_tells_an_english_reader_the_way():
    assert "For English, add --lang en" in classroom("--help").output


@pytest.mark.parametrize(
    "line", ["start --lang en a -x", "start a -x --lang=en", "--lang en start a -x"]
)
def test_start_speaks_it_and_keeps_it_from_jupyter(line, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "classroom.start.start", lambda folder, rest: seen.append((folder.name, rest, language()))
    )
    classroom(line)
    assert seen == [("a", ["-x"], "en")] and language() == "ko"


@pytest.mark.parametrize("line", ["colab --lang fr", "--lang EN colab"])
def test_another_language_is_refused_in_both(line, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = classroom(line)
    assert result.exit_code == 2 and "It is ko or en" in result.output
    assert not any(tmp_path.iterdir())


@given(WORDS, WORDS, st.sampled_from([["--lang", "en"], ["--lang=en"]]))
def test_only_the_option_itself_asks_for_a_language(before, after, option):
    assert asked_for(before + after) is None
    assert asked_for(["--lang", "ko", *before, *option, *after]) == "en"
    assert asked_for([*before, "--", *option, *after]) is None


@pytest.mark.parametrize(
    ("source", "selected"),
    [
        ('import helpers\r\nhelpers.set_language("en")  # mine', "en"),
        ("from helpers import set_language\nset_language( 'en' )", "en"),
        ('helpers.set_language("ko")\nhelpers.set_language("en")', "ko"),
        ('# helpers.set_language("en")', "none"),
        ('if x:\n    helpers.set_language("en")', "none"),
        ('helpers.set_language("fr")', "none"),
        ('print("In English")', "none"),
    ],
)
def test_the_first_call_in_code_tells_a_notebooks_language(source, selected):
    cells = [new_markdown_cell('helpers.set_language("en")'), new_code_cell(source)]
    assert language_of(cells, default="none") == selected


def test_a_generated_notebook_tells_its_language(each_language):
    built = notebooks(find_set("02")).values()
    assert [language_of(each.cells) for each in built] == [each_language] * 2
