"""What goes on a slide, before any browser measures it."""

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from tools.site import contents
from tools.site.slides import prose, rules, words

SENTENCES = [
    "워싱턴 D.C.의 평균은 **3.5대**입니다.",
    '"맞나요? 정말요?" 하고 묻습니다.',
    "`a. b`와 $x! y$를 [2장. MAE](02.ipynb)에서 봅시다.",
    "**직접 해 보세요.**",
    "몇 개일까요?",
    "이것이 **과적합**입니다.",
    "그래서 값이 큽니다(6장).",
]
paragraphs = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=8)
seeded = settings(derandomize=True, deadline=None)


def slides(*cells):
    cells = [new_markdown_cell(c) if isinstance(c, str) else c for c in ("# 1장\n\n글.", *cells)]
    return [slide for stack in rules.stacks(new_notebook(cells=cells), {})[1:] for slide in stack]


def run(source, *tags):
    return new_code_cell(
        source, outputs=[new_output("stream", text="값: 3\n")], metadata={"tags": list(tags)}
    )


def texts(lines):
    return [line.text for line in lines]


@seeded
@given(paragraphs)
def test_a_paragraph_comes_apart_into_its_sentences(said):
    assert prose.sentences(" ".join(said)) == said


@seeded
@given(paragraphs, paragraphs)
def test_every_bold_sentence_is_on_a_slide_once_and_in_order(before, between):
    deck = slides("## 절\n\n" + " ".join(before), run("a"), " ".join(between), run("b"))
    shown = [line.text for slide in deck for line in slide.lead + slide.reading if not line.spare]
    assert list(filter(words.bold, shown)) == list(filter(words.bold, before + between))


def test_an_english_sentence_ends_at_no_abbreviation_decimal_or_quoted_question():
    said = [
        "In Washington, D.C. it is 43.8.",
        '"How far?" she asks.',
        "It is MAE.",
        "scikit-learn agrees.",
    ]
    assert prose.sentences(" ".join(said)) == said


def test_a_paragraph_reads_the_output_above_and_leads_to_the_next():
    first, second = slides(
        "## 절", run("a"), "값은 **3**입니다. 작습니다. 다음은 몇일까요?", run("b")
    )
    assert texts(first.reading) == ["값은 **3**입니다.", "작습니다."]
    assert texts(second.lead) == ["다음은 몇일까요?"]
    assert (first.asks, second.asks) == (False, True)


@pytest.mark.parametrize(
    ("source", "tags", "kinds"),
    [
        ("print(1 + 2)", [], ["run"]),
        ("print(1 + 2)", ["no-slide"], []),
        ("total = total + 1\n" * 30, [], ["printed"]),
        ("total = total + 1\n" * 30, ["slide"], ["run"]),
        ("def grow():\n" + "    total = total + 1\n" * 30, [], ["run"]),
        ("from sklearn.tree import grow\n" + "total = total + 1\n" * 30, [], ["run"]),
        ("def unnamed():\n" + "    total = total + 1\n" * 30, [], ["printed"]),
        ("# 그림: 선\ndraw()", ["slide"], ["printed"]),
        ("use_theme()\nprint(3)", ["slide"], ["printed"]),
    ],
)
def test_which_code_shows(source, tags, kinds):
    deck = slides("## 절\n\n`grow`를 만듭니다.", run(source, *tags))
    assert [slide.kind for slide in deck if slide.exhibit] == kinds


def test_bare_numbers_are_shown_with_their_code():
    cell = new_code_cell("total = total + 1\n" * 30, outputs=[new_output("stream", text="3\n")])
    assert [slide.kind for slide in slides("## 절", cell)] == ["run"]


def test_tags_put_prose_on_a_slide_or_leave_it_to_the_notes():
    plain = "평범한 문장입니다. " * 30
    on = new_markdown_cell(plain, metadata={"tags": ["slide"]})
    off = new_markdown_cell("**굵은** 말입니다.\n\n$$x$$", metadata={"tags": ["no-slide"]})
    assert len(slides("## 절\n\n처음입니다.", plain)) == 1
    _, tagged = slides("## 절\n\n처음입니다.", on, off)
    assert tagged.lead == [words.Line("평범한 문장입니다.")] * 30
    assert tagged.notes[1:] == ["**굵은** 말입니다.", "$$x$$"]


def test_a_heading_with_nothing_to_show_gets_no_slide():
    assert slides("## 빈 절", new_code_cell("x = 1")) == []


@pytest.mark.parametrize(("edition", "path"), list(contents.in_each_edition(contents.lessons)))
def test_the_notes_hold_every_paragraph(path):
    lesson = nbformat.read(path, as_version=4)
    notes = {text for stack in rules.stacks(lesson, {}) for slide in stack for text in slide.notes}
    written = [b for c in lesson.cells if c.cell_type == "markdown" for b in prose.blocks(c.source)]
    assert {block.text for block in written if block.kind in ("paragraph", "fold")} - notes == set()
