import asyncio
from base64 import b64decode, b64encode

import nbformat
import pytest
import xlsxwriter
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output
from tornado.web import HTTPError

from classroom.starting.contents import WIDGET, CourseContents

TABLE = "날짜,매출\n1월,3\n"
VIEW = {WIDGET: {"model_id": "gone"}, "text/plain": "탐색기"}
PICTURE = {"image/png": "AAAA", "text/plain": "탐색기"}


@pytest.fixture
def contents(tmp_path):
    notary = NotebookNotary(db_file=":memory:", secret=b"test")
    return CourseContents(root_dir=str(tmp_path), notary=notary)


def showing(*bundles):
    cell = new_code_cell("x", outputs=[new_output("display_data", data) for data in bundles])
    return new_notebook(cells=[cell], metadata={"widgets": {"state": {}}})


def shown(notebook):
    return [output.data for output in notebook.cells[0].outputs], "widgets" in notebook.metadata


def as_text(contents, name):
    return asyncio.run(contents.get(name, type="file", format="text"))


def test_an_explorer_is_saved_as_its_picture(contents, tmp_path):
    model = {"type": "notebook", "content": showing(VIEW | PICTURE)}
    asyncio.run(contents.save(model, "a.ipynb"))
    assert shown(nbformat.read(tmp_path / "a.ipynb", 4)) == ([PICTURE], False)


def test_one_saved_elsewhere_opens_as_its_picture_and_stays_trusted(contents, tmp_path):
    nbformat.write(showing(VIEW | PICTURE), tmp_path / "a.ipynb")
    contents.notary.sign(nbformat.read(tmp_path / "a.ipynb", 4))
    notebook = asyncio.run(contents.get("a.ipynb"))["content"]
    assert shown(notebook) == ([PICTURE], False)
    assert notebook.cells[0].metadata.trusted


def test_the_learners_own_widget_keeps_its_state(contents, tmp_path):
    nbformat.write(showing(VIEW | PICTURE, VIEW), tmp_path / "a.ipynb")
    assert shown(asyncio.run(contents.get("a.ipynb"))["content"]) == ([PICTURE, VIEW], True)


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_excels_csv_can_be_read_and_downloaded_but_not_saved_over(contents, tmp_path, encoding):
    raw = TABLE.replace("\n", "\r\n").encode(encoding)
    upload = {"type": "file", "format": "base64", "content": b64encode(raw).decode()}
    for _ in range(2):
        asyncio.run(contents.save(upload, "가게.CSV"))
    model = as_text(contents, "가게.CSV")
    assert (model["content"], model["writable"]) == (TABLE, False)
    with pytest.raises(HTTPError, match="볼 수만"):
        asyncio.run(contents.save(model, "가게.CSV"))
    assert (tmp_path / "가게.CSV").read_bytes() == raw
    assert b64decode(asyncio.run(contents.get("가게.CSV"))["content"]) == raw


def test_a_utf8_csv_stays_editable(contents, tmp_path):
    asyncio.run(contents.save({"type": "file", "format": "text", "content": "가"}, "a.csv"))
    asyncio.run(contents.save(as_text(contents, "a.csv") | {"content": "나"}, "a.csv"))
    assert (tmp_path / "a.csv").read_bytes() == "나".encode()


def test_a_workbook_shows_its_sheets_or_why_it_cannot(contents, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet("1월").write_row(0, 0, ["날짜", "매출"])
    text = as_text(contents, "a.xlsx")["content"]
    assert text.startswith("[시트: 1월]") and "날짜,매출" in text
    (tmp_path / "a.xlsx").write_bytes(b"PK\x03\x04\xff")
    assert "손상" in as_text(contents, "a.xlsx")["content"]


@pytest.mark.parametrize("name", ["missing.csv", ".hidden.csv"])
def test_what_jupyter_does_not_serve_has_no_preview(contents, tmp_path, name):
    (tmp_path / ".hidden.csv").write_bytes(TABLE.encode("cp949"))
    with pytest.raises(HTTPError, match="404"):
        as_text(contents, name)
