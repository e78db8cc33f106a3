"""The rules of a lesson's main path, and the rerun of its cells, catch what they are meant to."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.outline import hidden_dependencies, parts, stated_time
from tools.rerun import rerun


def lesson(*texts):
    cells = [
        (new_markdown_cell if text.startswith("##") else new_code_cell)(text) for text in texts
    ]
    return new_notebook(cells=cells)


@pytest.mark.parametrize(
    ("texts", "faults"),
    [
        (["## 심화: 가", "x = 1", "## 나", "print(x)"], 1),
        (["x = 1", "### 심화: 가", "x = 2", "### 나", "print(x)"], 1),
        (["x = {}", "## 심화: 가", "x['a'] = 1", "## 나", "print(x)"], 1),
        (["## 심화: 가", "import math", "## 나", "def f():\n    return math.pi"], 1),
        (["# 그림: 가\nx = 1", "print(x)"], 1),
        (["## 심화: 가", "x = 1", "## 나", "x = 2\nprint(x)"], 0),
        (["## 심화: 가", "x = 1", "## 나", "print([x for x in 'ab'])"], 0),
        (["x = 1", "# 그림: 가\ny = x", "# 그림: 나\nz = y"], 0),
    ],
)
def test_a_name_from_a_skipped_cell_is_found(texts, faults):
    assert len(list(hidden_dependencies(lesson(*texts)))) == faults


def test_a_deeper_section_holds_its_subsections_and_is_timed_apart():
    notebook = lesson("## 가", "x = 1\n" * 30, "## 심화: 나", "### 다", "y = 1\n" * 10)
    assert [part.deeper for part in parts(notebook)] == [False, False, True, True, True]
    assert stated_time(notebook) == "(약 10분, 심화는 5분 더)"


@settings(derandomize=True, max_examples=25)
@given(st.integers(0, 200))
def test_folded_code_takes_no_time_however_long(lines):
    assert stated_time(lesson("## 가", "# 그림: 나\n" + "x = 1\n" * lines)) == "(약 5분)"


def test_a_rerun_applies_its_changes_and_refuses_one_that_no_longer_fits():
    assert rerun("02", {"price = 8000": "price = 7"}, until="price =")["price"] == 7
    with pytest.raises(LookupError):
        rerun("02", {"price = 9000": "price = 7"}, until="price =")
