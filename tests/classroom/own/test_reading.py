"""What is a question, and what of the instructor's notebook reaches a student."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from classroom.assignment import chosen_problems
from classroom.own.layout import own_cells
from classroom.own.reading import _piece

ANSWER = "# 답: a\na = 1"


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (["## 문제 3. 평가 (10점)", "## 문제 7. 끝 (5 points)"], [("Q3", 10), ("Q7", 5)]),
        (["## Task 1.1 [2 pts]", "## Task 1.2 (1 point)"], [("Q1", 2), ("Q2", 1)]),
        (["## 기말 (9점)\n### 준비 (4점)", "### 문제 1 （5점）"], [("Q1", 4), ("Q2", 5)]),
    ],
)
def test_headings_give_ids_and_points(written, titles, expected):
    path = written(*(cell for title in titles for cell in (title, ANSWER)))
    assert [(p.id, p.points) for p in chosen_problems([str(path)])] == expected


def test_no_solution_output_or_model_answer_is_handed_out(written):
    shown = new_output("stream", text="SECRET")
    pictures = {name: {"image/png": name} for name in ("map.png", "SECRET.png")}
    path = written(
        new_code_cell("data = [1]", outputs=[shown], metadata={"note": "SECRET"}),
        new_markdown_cell("## 1. 셈 (2점)\n![](attachment:map.png)", attachments=pictures),
        "%%time\n# 답: data\ndata = ['SECRET']",
        "# answer: b\ndef f():\n    ### BEGIN SOLUTION\n    SECRET\n    ### END SOLUTION\nb = f()",
        new_code_cell("print(b)", outputs=[shown]),
        "## 2. 왜? (3점)",
        "> 설명하세요. <!-- SECRET -->\n\n**답:** SECRET",
        "> SECRET",
        "## 3. 또? (3점)",
        "> 묻습니다.",
        "> 조건\n### BEGIN SOLUTION\nSECRET\n### END SOLUTION",
        "## 맺음말",
    )
    cells = [cell for p in chosen_problems([str(path)]) for cell in own_cells(p, solved=False)]
    assert "SECRET" not in json.dumps(cells)
    assert list(cells[1].attachments) == ["map.png"]
    assert [re.sub(r"\s*# 여기에.*\n?", "…", cell.source) for cell in cells[2:]] == [
        *("# 답: data…", "# answer: b\ndef f():\n    pass…b = f()", "print(b)", 'check("Q1")'),
        *("## 2. 왜? (3점)", "> 설명하세요.", 'answer_2 = """\n...\n"""', 'check("Q2")'),
        *("## 3. 또? (3점)", "> 묻습니다.", "> 조건", 'answer_3 = """\n...\n"""', 'check("Q3")'),
        "## 맺음말",
    ]


@given(st.lists(st.sampled_from(["### BEGIN SOLUTION", "### END SOLUTION", "x = 1"]), max_size=7))
def test_a_line_after_begin_is_hidden_or_the_cell_is_refused(lines):
    inside, source = False, ["# 답: x"]
    for line in lines:
        inside = "BEGIN" in line or (inside and "END" not in line)
        source.append("SECRET" if inside and "#" not in line else line)
    try:
        piece = _piece(1, {"kind": "code", "text": "\n".join(source)})
    except ValueError as error:
        assert "짝이 맞지 않습니다" in str(error)
    else:
        assert "SECRET" not in piece.given


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["## 문제 1", ANSWER], "문제가 없습니다"),
        ([ANSWER, "## 문제 (2점)"], "1번째 셀.*문제 제목이 없습니다"),
        (["## 문제 (2.5점)", ANSWER], "정수"),
        (["## 가 (2점)\n## 나 (2점)", ANSWER], "셀을 나누어"),
        (["## 문제 (2점)", "# 답: 3번"], "변수 이름만"),
        (["## 문제 (2점)", "a = 1\n### BEGIN SOLUTION\n### END SOLUTION"], "첫 줄에"),
    ],
)
def test_a_notebook_that_is_marked_wrongly_is_refused(written, cells, message):
    with pytest.raises(ValueError, match=f"mine.ipynb: .*{message}"):
        chosen_problems([str(written(*cells))])
