"""Encodings, workbooks, limits, and files that are not tables."""

import sys
import unicodedata
import zipfile
from datetime import datetime

import pandas as pd
import pytest
import xlsxwriter

from coursekit.tables import files
from helpers import read_table

ROSTER = "학번,이름\n0012,학생1\n0345,학생2\n"
EXPECTED = {"학번": ["0012", "0345"], "이름": ["학생1", "학생2"]}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "명단.xlsx"  # whatever it holds: the name must not matter


def write_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
@pytest.mark.parametrize("copies", [0, 7_000])
def test_encodings(path, encoding, copies):
    path.write_text(ROSTER + "0678,학생3\n" * copies, encoding=encoding)
    table = read_table(path)
    assert table.head(2).to_dict("list") == EXPECTED
    assert len(table) == 2 + copies


def test_western_text_that_also_decodes_as_korean(path):
    names = ["Date", "Temperature(°C)", "Dew point temperature(°C)", "Seasons"]
    path.write_text(",".join(names) + "\n" + "13/12/2017,-5.2,-17.6,Winter\n" * 30, "cp1252")
    assert list(read_table(path)) == names


def test_a_lone_degree_sign_is_not_read_as_korean(path):
    path.write_text("Day,Temp(°C)\n" + "13,5.2\n" * 30, "cp1252")
    with pytest.raises(ValueError, match="°C.*encoding='cp1252'"):
        read_table(path)
    assert list(read_table(path, encoding="cp1252")) == ["Day", "Temp(°C)"]


def test_a_lone_minus_sign_is_read_as_utf_8(path):
    rows = "alpha,−5.2,true\nbeta,12.75,false\ngamma,0.5,true\ndelta,21.1,true\n"
    path.write_text("name,temp,count ok date\n" + rows, "utf-8")
    assert read_table(path)["temp"][0] == -5.2


def test_a_little_korean_is_read_without_a_question(path):
    path.write_text("id,sex\n1,남\n2,여\n", "cp949")
    assert read_table(path)["sex"].tolist() == ["남", "여"]


def test_korean_that_first_appears_deep_in_the_file(path):
    path.write_text("id,city\n" + "1,Seoul\n" * 9_000 + "2,부산광역시\n", encoding="cp949")
    assert read_table(path)["city"].iloc[-1] == "부산광역시"


def test_a_wrong_or_unknown_encoding(path):
    path.write_text(ROSTER, encoding="cp949")
    for encoding in ("utf-8", "ansi-korean"):
        with pytest.raises(ValueError, match="encoding="):
            read_table(path, encoding=encoding)


def test_a_workbook_reads_like_a_csv(path):
    rows = [
        [],
        ["", "현황"],
        ["", "학번", "코드", "인구", "날짜", "비율"],
        ["", 20240001, "007", "9,386,034", datetime(2024, 1, 5), 0.125],
        ["", 20240002, "012", 5, datetime(2024, 1, 6, 9, 30), "-"],
    ]
    write_workbook(path, 표=rows, 빈시트=[])
    table = read_table(path.rename(path.with_suffix(".xls")), text="학번")
    assert table.iloc[0].tolist() == ["20240001", "007", 9386034, pd.Timestamp(2024, 1, 5), 0.125]
    assert table["날짜"][1] == pd.Timestamp(2024, 1, 6, 9, 30)
    assert table.attrs["skipped"][1] == {"row": 2, "reason": "title", "text": "현황"}


def test_several_sheets_are_asked_about(path):
    write_workbook(path, 설명=[["읽어 보세요"]], 자료=[["값"], [1]])
    with pytest.raises(ValueError, match="설명.*자료.*sheet='자료'"):
        read_table(path)
    with pytest.raises(ValueError, match="있는 시트.*자료"):
        read_table(path, sheet="없음")
    assert read_table(path, sheet="자료")["값"].tolist() == [1]


def test_a_missing_file_suggests_its_neighbour(path):
    path.touch()
    with pytest.raises(FileNotFoundError, match="혹시 '.*/명단.xlsx'"):
        read_table(path.with_suffix(".xls"))
    with pytest.raises(ValueError, match="폴더"):
        read_table(path.parent)


@pytest.mark.parametrize(
    ("name", "advice"), [("명단", "혹시 '.*/명단.xlsx'"), ("자료\2024.csv", "대신 /를 쓰세요")]
)
def test_a_mistyped_path_gets_its_own_advice(path, name, advice):
    path.touch()
    with pytest.raises(FileNotFoundError, match=advice):
        read_table(path.parent / name)


@pytest.mark.parametrize("copied", ['"{}"', "\u202a{}", " {} "])
def test_a_path_as_windows_copies_it(path, copied):
    path.write_text("a,b\n1,2\n", encoding="utf-8")
    assert read_table(copied.format(path)).shape == (1, 2)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"<html><p>no table</p>", "형식이 아닙니다"),
        (b"PK\x03\x04 cut short", "손상"),
        (b"\xd0\xcf\x11\xe0 cut short", "손상"),
        (b"a,b\n1,x\0y\n", "NUL"),
        (b"a,b\n" + b"1,x\n" * 500 + b"1,x\0y\n", "NUL"),
    ],
    ids=["html", "xlsx", "xls", "nul", "late nul"],
)
def test_what_is_not_a_table(path, content, cause):
    path.write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_table(path)


def test_size_limits(path, monkeypatch):
    monkeypatch.setattr(files, "MAX_BYTES", 100_000)
    path.write_bytes(b"1\n" * 60_000)
    with pytest.raises(ValueError, match="파일이.*한도"):
        read_table(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", " " * 200_000)
    with pytest.raises(ValueError, match="압축을 푼 크기.*한도"):
        read_table(path)


def test_a_cell_in_the_far_corner_is_refused(path):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "값")
        sheet.write("XFD7000", 1)
    with pytest.raises(ValueError, match="XFD7000"):
        read_table(path)


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_a_web_page_saved_as_a_workbook(path, encoding):
    path.write_text(
        '<html><meta charset="euc-kr"><table><tr><td colspan="3">수강생 명단</td></tr></table>'
        "<table><thead><tr><th>학번</th><th>이름</th><th>회비</th></tr></thead>"
        "<tr><td>0012</td><td><b>학생1</b></td><td>1,200</td></tr>"
        "<tr><td>0345</td><td>학생2&nbsp;</td><td>300</td></tr>"
        '<tr><td colspan="2">합계</td><td>1,500</td></tr></table></html>',
        encoding,
    )
    table = read_table(path)
    assert table.to_dict("list") == EXPECTED | {"회비": [1200, 300]}
    assert table.attrs["skipped_counts"] == {"title": 1, "total": 1}


@pytest.mark.parametrize(("saved", "typed"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_a_name_from_a_mac_is_found(tmp_path, saved, typed):
    file = tmp_path / unicodedata.normalize(saved, "자료/명단.csv")
    file.parent.mkdir()
    file.write_text(ROSTER, "utf-8")
    assert len(read_table(tmp_path / unicodedata.normalize(typed, "자료/명단.csv"))) == 2


@pytest.mark.parametrize(
    ("saved", "typed"),
    [("../명단.csv", "명단.csv"), ("data/명단.csv", "명단.csv"), ("명단.csv", "data/명단.csv")],
)
def test_a_file_one_folder_away_is_suggested(tmp_path, monkeypatch, saved, typed):
    (tmp_path / "here/data").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "here")
    (tmp_path / "here" / saved).touch()
    with pytest.raises(FileNotFoundError, match=f"혹시 '{saved}'"):
        read_table(typed)


def test_equal_cells_in_a_web_page_are_not_a_merged_one(path):
    path.write_text("<table><tr><td>a<td>b<tr><td>없음<td>없음</table>", "utf-8")
    assert read_table(path).to_dict("list") == {"a": ["없음"], "b": ["없음"]}


def test_a_workbook_without_its_reader_says_what_to_install(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    path.write_text(ROSTER, "utf-8")
    assert read_table(path).to_dict("list") == EXPECTED
    write_workbook(path, 표=[["값"], [1]])
    with pytest.raises(ValueError, match="pip install python-calamine"):
        read_table(path)
