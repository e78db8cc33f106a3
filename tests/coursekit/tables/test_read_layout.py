"""How read_table finds the table in a file, and accounts for the other rows."""

import unicodedata

import pandas as pd
import pytest

from coursekit.tables.questions import AmbiguousTableError

CLEAN = "지역,인구,면적\n서울,940,605.2\n부산,330,770.1\n"
EXPECTED = {"지역": ["서울", "부산"], "인구": [940, 330], "면적": [605.2, 770.1]}


def skipped(table):
    return [(entry["row"], entry["reason"]) for entry in table.attrs["skipped"]]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace(",", ";").replace(".", ","),
        CLEAN.replace(",", "\t"),
        CLEAN.replace(",", " ,\t"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", ",\n"),
        CLEAN.replace("면적", "면적,"),
        CLEAN.rstrip(),
        unicodedata.normalize("NFD", CLEAN),
        "sep=,\n" + CLEAN,
        "안내\n" * 12 + CLEAN.replace(",", ";"),
        "인구 현황,,\n,,(단위: 만 명)\n" + CLEAN,
        CLEAN + "출처: 통계청, 2024\n이어지는 설명\n",
        CLEAN + "\n잠정치가 포함되어 있습니다,,\n",
        CLEAN + "합 계,1270,1375.3\n",
    ],
)
def test_the_same_table_however_it_was_saved(read, content):
    pd.testing.assert_frame_equal(read(content), pd.DataFrame(EXPECTED))


def test_every_row_is_the_header_data_or_recorded(read):
    table = read("현황\n\n지역,인구\n서울,9\n,\n지역,인구\n# 메모\n부산,3\n합계,12\n※ 잠정치,\n")
    assert table.to_dict("list") == {"지역": ["서울", "부산"], "인구": [9, 3]}
    reasons = ["title", "blank", "blank", "header", "note", "total", "note"]
    assert skipped(table) == list(zip([1, 2, 5, 6, 7, 9, 10], reasons, strict=True))
    assert table.attrs["skipped"][-2]["text"] == "합계, 12"


@pytest.mark.parametrize(
    "row", ["세종 특별시,,", "NA,NA,NA", "#1,2,3", "*종,1,2", "합계동,1,2", "※ 세종,1,2"]
)
def test_odd_data_rows_are_kept(read, row):
    assert len(read(f"{CLEAN}{row}\n")) == 3


def test_many_rows_left_out_are_all_counted(read):
    table = read("가,나\n" + "1,2\n\n" * 150)
    assert table.attrs["skipped_counts"] == {"blank": 150}
    assert len(table.attrs["skipped"]) == 100


@pytest.mark.parametrize("row", ["대구,240", "대구", "대구,1,240,883.5", '대구,240,"883'])
def test_a_broken_row_is_reported_with_its_number(read, row):
    with pytest.raises(ValueError, match="^4행"):
        read(f"{CLEAN}{row}\n인천,300,1067.0\n")


def test_a_second_table_is_not_read_as_rows_of_the_first(read):
    with pytest.raises(ValueError, match="14행.*다른 표"):
        read(CLEAN + "대구,240,883.5\n" * 9 + "\n지역,가구,주택\n서울,410,380\n")


def test_a_line_break_in_quotes_is_one_row(read):
    table = read('메모,수\n가,1\n"나\n\n다",2\n\n라,3\n')
    assert table["메모"].tolist() == ["가", "나\n\n다", "라"]
    assert skipped(table) == [(4, "blank")]


def test_one_column(read):
    assert read("점수\n1\n-\n3\n")["점수"].fillna(0).tolist() == [1, 0, 3]
    assert read("이름\n학생 1\n학생 2\n")["이름"].tolist() == ["학생 1", "학생 2"]
    with pytest.raises(ValueError, match="header_row=1.*header_row=3"):
        read("명단\n\n이름\n학생1\n학생2\n")
    assert read("명단\n학번\n1\n2\n", header_row=2).to_dict("list") == {"학번": [1, 2]}


@pytest.mark.parametrize("title", ["명단\n", "명단,,\n,,\n"])
def test_an_all_text_roster_under_a_title(read, title):
    table = read(title + "학번,이름,학과\nA01,학생1,통계\nA02,학생2,\n", text=True)
    assert table["학번"].tolist() == ["A01", "A02"]


def test_a_file_without_names_is_asked_about(read):
    with pytest.raises(ValueError, match="1행.*header_row=None"):
        read("서울,940\n부산,330\n")
    table = read("서울,940\n부산,330\n", header_row=None)
    assert table.to_dict("list") == {"열1": ["서울", "부산"], "열2": [940, 330]}
    with pytest.raises(ValueError, match="header_row=None"):
        read("20240001,학생1\n", text=True)
    with pytest.raises(ValueError, match="1부터"):
        read(CLEAN, header_row=0)


@pytest.mark.parametrize(
    ("content", "names"),
    [
        ("지역,2022,2023\n서울,9,8\n부산,3,2\n", ["지역", "2022", "2023"]),
        (",값\n0,5\n1,6\n", ["열1", "값"]),
        ("남,남,남.1\n1,2,3\n", ["남", "남.2", "남.1"]),
        (
            "※ 통계\n,계,,남,\n지역,총,0세,총,0세\n가,1,2,3,4\n",
            ["지역", "총", "0세", "총.1", "0세.1"],
        ),
    ],
)
def test_column_names(read, content, names):
    assert list(read(content)) == names


@pytest.mark.parametrize("upper", ["지역,2023,,2024,\n", "지역,2023,2023,2024,2024\n지역"])
def test_a_two_row_header_is_asked_about_and_joined(read, upper):
    content = upper + ",남,여,남,여\n서울,1,2,3,4\n부산,5,6,7,8\n"
    with pytest.raises(ValueError, match=r"header_row=\[1, 2\]"):
        read(content)
    table = read(content, header_row=[1, 2])
    assert list(table) == ["지역", "2023 남", "2023 여", "2024 남", "2024 여"]
    assert table.iloc[0].tolist() == ["서울", 1, 2, 3, 4]


@pytest.mark.parametrize("content", ["", "\ufeff", "\n\n", "지역,인구\n", "지역,인구\n,\n"])
def test_an_empty_table(read, content):
    with pytest.raises(ValueError, match="비어 있습니다"):
        read(content)


def follow_advice(read, content):
    with pytest.raises(AmbiguousTableError) as asked:
        read(content)
    (answer, *_) = asked.value.answers.values()
    assert f"{asked.value.argument}={answer['header_row']}" in str(asked.value)
    return read(content, **answer)


@pytest.mark.parametrize(
    "header",
    [
        "지역,인구,인구,인구,인구\n지역,2023,2023,2024,2024\n지역,남,여,남,여\n",
        "지역,인구,,,\n,2023,,2024,\n,남,여,남,여\n",
        "현황\n\n지역,인구,인구,인구,인구\n,2023,,2024,\n,남,여,남,여\n",
    ],
)
def test_the_advice_on_three_header_rows_works(read, header):
    table = follow_advice(read, header + "서울,1,2,3,4\n부산,5,6,7,8\n")
    assert list(table) == ["지역", "인구 2023 남", "인구 2023 여", "인구 2024 남", "인구 2024 여"]
    assert table.iloc[0].tolist() == ["서울", 1, 2, 3, 4]


@pytest.mark.parametrize(
    "details",
    [
        "거래내역,,,,\n계좌,123-45,예금주,학생1,\n기간,1월~3월,잔액,900,\n,,,,\n",
        "작성자,학생1,부서\n\n",
        "계좌,예금주,잔액\n123-45,학생1,900\n\n",
        "계좌,123-45,예금주,학생1,\n기간,1월~3월,잔액,900,\n",
        "계좌,123-45,,예금주,학생1\n조회일,2024-03-01,,잔액,900\n건수,2,,한도,500\n\n",
    ],
)
def test_a_statement_under_its_account_details(read, details):
    content = (
        details + "날짜,적요,출금,입금,잔액\n2024-01-05,급여,,1000,1000\n2024-01-06,점심,100,,900\n"
    )
    assert follow_advice(read, content)["잔액"].tolist() == [1000, 900]


@pytest.mark.parametrize("units", [",만 명,㎢", "단위,(명),(제곱킬로미터)", "-,,km2", ",-,-"])
def test_a_row_of_units_is_left_out(read, units):
    table = read(CLEAN.replace("면적\n", f"면적\n{units}\n"))
    assert (table.to_dict("list"), skipped(table)) == (EXPECTED, [(2, "units")])


def test_a_word_in_the_first_row_is_not_advised_as_the_header(read):
    assert list(follow_advice(read, "이름,점수\n가,결석\n나,3\n다,4\n라,9\n")) == ["이름", "점수"]
