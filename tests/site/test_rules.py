"""The build's rules, without a book or a browser."""

from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.site import contents, links
from tools.site.places import HERE
from tools.site.publishing import publish
from tools.site.search import Korean


def folder(path, **files):
    path.mkdir(exist_ok=True)
    for name, text in files.items():
        (path / name).write_text(text, encoding="utf-8")
    return path


def held(path):
    return {file.name: file.read_text(encoding="utf-8") for file in path.glob("[!.]*")}


def test_a_folder_that_the_build_did_not_make_is_left_alone(tmp_path):
    mine = folder(tmp_path / "mine", notes="mine")
    for out in mine, mine / "notes":
        with pytest.raises(ValueError, match="left alone"):
            publish(folder(tmp_path / "book", index="1"), out)
    assert [file.name for file in mine.iterdir()] == ["notes"]
    assert held(mine) == {"notes": "mine"}


def test_a_second_build_replaces_only_its_own_files(tmp_path):
    out = tmp_path / "out"
    publish(folder(tmp_path / "first", index="1", gone="1"), out)
    folder(out, CNAME="mine")
    publish(folder(tmp_path / "second", index="2"), out)
    assert held(out) == {"index": "2", "CNAME": "mine"}
    with pytest.raises(ValueError, match="CNAME"):
        publish(folder(tmp_path / "third", index="3", CNAME="3"), out)
    assert held(out) == {"index": "2", "CNAME": "mine"}


def test_a_heading_answers_to_its_names_in_jupyterlab_and_on_github():
    assert links.anchors("심화: MAE의 약점") == ["심화-mae의-약점", "심화:-MAE의-약점"]
    assert links.anchors("4. 채점 방식") == ["절-4-채점-방식", "4-채점-방식", "4.-채점-방식"]


def test_parts_come_from_the_course_map_and_no_lesson_is_lost():
    text = "| **1부. 재기** | [a](a.ipynb) |\n| | [b](b.ipynb) |\n"
    text += "### 2부. 트리\n[c](c.ipynb#x) [a](a.ipynb)"
    a, b, c, d = (Path(f"{name}.ipynb") for name in "abcd")
    expected = {"1부. 재기": [a, b], "2부. 트리": [c], "더 읽을 강의": [d]}
    assert contents.parts(text, [a, b, c, d]) == expected


@given(
    st.from_regex(r"[가-힣]{1,6}|[a-z_]{1,6}", fullmatch=True), st.text("은는에서부터", max_size=4)
)
def test_a_word_is_indexed_whatever_is_joined_to_it(word, ending):
    assert word in Korean({}).split(f"그 {word}{ending}, 또")


def test_the_npm_lock_names_no_registry():
    assert '"resolved"' not in (HERE / "package-lock.json").read_text(encoding="utf-8")
