"""Every message has its English, and the English fits the code that uses it."""

import io
import re

import pytest
from babel.messages.mofile import read_mo
from babel.messages.pofile import read_po
from hypothesis import given
from hypothesis import strategies as st

import helpers
from classroom.places import SETS
from classroom.problems.translating import HANGUL, translated
from coursekit.language import language, speaking, tr, tr_count
from tools import catalogue

FIELD = re.compile(r"\{\{\w+\}\}|(?<!\{)\{\w+(?=(?:[!:][^{} ]*)?\}(?!\}))", re.ASCII)
MATHS = re.compile(r"\$[^$]*\$")


@pytest.fixture(scope="module")
def current():
    return catalogue.updated(catalogue.stored())


def pairs(messages):
    for message in filter(lambda message: message.id, messages):
        counted = message.pluralizable
        yield from (
            zip(message.id, message.string, strict=True)
            if counted
            else [(message.id, message.string)]
        )


def fields(text):
    """LaTeX has braces of its own, so only `{{name}}` counts inside it."""
    return {*FIELD.findall(MATHS.sub("", text)), *re.findall(r"\{\{\w+\}\}", text)}


def test_every_message_has_a_translation(current):
    assert catalogue.untranslated(current) == []


def entries(path, content):
    """Without the header, which names the release of Babel that wrote the file."""
    read = read_po if path.suffix == ".po" else read_mo
    return [(m.id, m.context, m.string, m.locations) for m in read(io.BytesIO(content)) if m.id]


def test_the_stored_files_are_up_to_date(current):
    stale = [
        path.name
        for path, content in catalogue.as_files(current).items()
        if entries(path, path.read_bytes()) != entries(path, content)
    ]
    assert stale == [], "python -m tools.catalogue"


def test_a_translation_has_no_hangul_and_keeps_the_fields(current):
    assert [english for _, english in pairs(current) if HANGUL.search(english)] == []
    assert [
        english for korean, english in pairs(current) if fields(korean) != fields(english)
    ] == []


def test_no_korean_string_goes_round_the_catalogue():
    code = [path for path in catalogue.sources() if path.suffix == ".py" and path.parent != SETS]
    assert [fault for path in code for fault in catalogue.unmarked(path)] == []


def test_an_unmarked_string_and_an_empty_translation_are_found(tmp_path):
    source = (
        'a = tr("가")\nb = f"{a}나"\nc = r"다"\nd = "라"  # untranslated: read\ne = tr(a, x="마")'
    )
    (tmp_path / "a.py").write_text(source, encoding="utf-8")
    assert list(catalogue.unmarked(tmp_path / "a.py")) == ["a.py:2: '나'", "a.py:5: '마'"]
    stored = catalogue.stored()
    stored.delete("대여량")
    assert catalogue.untranslated(catalogue.updated(stored)) == ["대여량"]


def test_korean_is_the_default_and_comes_back():
    with pytest.raises(KeyError), speaking("en"):
        assert [tr_count("{n}점", n) for n in (1, 2)] == ["1 point", "2 points"]
        helpers.load("bikes")["대여량"]
    assert (language(), tr("대여량"), tr("")) == ("ko", "대여량", "")


def test_an_unknown_language_is_refused_in_both():
    with pytest.raises(ValueError, match=r"'fr'.*고릅니다.*The language"):
        helpers.set_language("fr")
    assert language() == "ko"


def run(source, **names):
    exec(source, names)
    return names["x"]


def test_a_sets_strings_comments_and_names_are_replaced_and_nothing_else():
    words = {"가": "A", "나": "B", "{n}개 중 {2}": "{2} of {n}", "설명": "a note"}
    source = """x = dict(가=f"{n}개 중 {row['나']:.1f}", b="c")  # 설명"""
    assert translated(source, words.__getitem__) == (
        """x = dict(A=f"{row['B']:.1f} of {n}", b="c")  # a note"""
    )


@given(st.text(st.characters(codec="utf-8")).filter(lambda text: not HANGUL.search(text)))
def test_whatever_a_translation_holds_it_stays_text(text):
    assert run(translated('x = "가"', lambda _: text)) == text
    assert run(translated('x = """가"""', lambda _: text)) == text
    pattern = text.replace("{", "{{").replace("}", "}}") + "{n}"
    assert run(translated('x = f"{n}가"', lambda _: pattern), n=1) == f"{text}1"
