"""A roster gives exactly the class, or a question that an option answers."""

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.roster import Student, named_in, read_roster

CLASS = [Student("007", "학생1"), Student("010", "학생2")]
PLAIN = "학번,이름\n007,학생1\n010,학생2\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "roster.csv"

    def read(text, *columns, encoding="utf-8"):
        path.write_text(text, encoding=encoding)
        return read_roster(path, *columns)

    return read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (PLAIN, "utf-8-sig"),
        ("1반 명단\n\n번호;성 명;학번\n1;학생1 ;007\n\n2;학생2;010\n", "cp949"),
        ("Student ID\tName\n007\t학생1\n010\t학생2\n", "utf-16"),
        ("과목,통계,분반\n번호,학번,이름\n1,007,학생1\n번호,학번,이름\n2,010,학생2\n", "cp949"),
        ("학번,이름,점수\n,,중간\n007,학생1,3\n010,학생2,4\n합계,,7\n", "cp949"),
        ("학번,이름,,학번,이름\n007,학생1,,010,학생2\n", "cp949"),
        ("번호,학번/사번,이름\n1,007,학생1\n2,010,학생2\n3,,\n", "cp949"),
        ("ID,학번,이름\n1,007,학생1\n2,010,학생2\n", "cp949"),
        (PLAIN.replace("학번,이름", "학번(ID),성명(한글)"), "cp949"),
        (PLAIN.replace("학번,이름", '"학번\n(필수)",이름*'), "cp949"),
        ("학번,이름(보호자),이름\n007,가,학생1\n010,나,학생2\n", "cp949"),
        ("<table><tr><th>학번<th>이름<tr><td>007<td>학생1<tr><td>010<td>학생2</table>", "cp949"),
    ],
)
def test_rosters_as_they_are_saved(read, text, encoding):
    assert read(text, encoding=encoding).students == CLASS


@pytest.mark.parametrize(
    "row",
    ["총 2명,", "총2명,", ",총 2명", "총원,2", "합계,2명", "2,", "작성자,조교", "※ 휴학생 제외"]
    + [",이하 여백", "2027.03.02,", "학번,이름", "학 번,성명", "Total,2", "2반,"],
)
def test_a_row_that_is_no_student_is_left_out_and_said(read, row):
    roster = read(f"명단\n학번,이름\n007,학생1\n\n{row}\n010,학생2\n{row}\n")
    text = row.strip(",").replace(",", ", ")
    assert roster.students == CLASS
    assert roster.left_out == [(1, "명단"), (5, text), (7, text)]


@pytest.mark.parametrize("row", ["X-20271,Kim Ha-neul", ",학생3", "011,", "교환2701,응우옌 반 안"])
def test_an_unusual_student_is_kept(read, row):
    assert read(PLAIN + row).students == [*CLASS, Student(*row.split(","))]


@pytest.mark.parametrize("number", ["27,000", "27000.0", "27.000"])
def test_a_number_written_as_an_amount(read, number):
    assert read(f'학번,이름\n-,-\n"{number}",학생1\n').students == [Student("27000", "학생1")]


def test_one_column_is_enough(read):
    roster = read("이름\n학생1\n남궁 학생\n총 2명\n")
    assert [student.name for student in roster.students] == ["학생1", "남궁 학생"]
    assert roster.headers == ("", "이름")
    assert read("아이디\nab.c\nde77\n총 2명\n").students == [Student("ab.c"), Student("de77")]


def test_a_running_number_is_the_id_only_where_nothing_else_can_be(read):
    assert read("번호,이름\n1,학생1\n2,\n").students == [Student("1", "학생1")]
    assert read("반,번호,이름\n1,1,학생1\n2,1,학생2\n").headers == ("", "이름")


def test_lists_side_by_side_keep_their_own_details(read):
    roster = read(
        "번호,반,학번,이름,메일,,번호,반,학번,이름,메일\n"
        "1,1,007,학생1,a,,3,2,011,학생3,c\n2,1,010,학생2,,,,,총 3명,,\n"
    )
    assert roster.students == [*CLASS, Student("011", "학생3")]
    assert [list(each.items()) for each in roster.details.values()] == [
        [("반", "1"), ("메일", "a")],
        [("반", "1"), ("메일", "")],
        [("반", "2"), ("메일", "c")],
    ]
    assert (roster.headers, roster.left_out) == (("학번", "이름"), [(3, "총 3명")])


@pytest.mark.parametrize(
    ("text", "option", "answers"),
    [
        ("명단,\n코드,성함\n{0},학생1\n{1},학생2\n", "--name-column.*B열 성함", ("코드", "b")),
        ("명단,\n코드,성함\n{0},학생1\n{1},학생2\n", "--id-column", ("A", "B")),
        ("{0},학생1\n{1},학생2\n", "--id-column", ("A", "B")),
        ("번호,코드,이름\n1,{0},학생1\n2,{1},학생2\n", "--id-column", ("코드",)),
        ("학번,성명(영문),성명(한글)\n{0},a,학생1\n{1},b,학생2\n", "--name-column", (None, "C")),
        ("학번,이름,이름\n{0},학생1,가\n{1},학생2,나\n", "--name-column", (None, "B")),
        ("학번,이름,,사번,성명\n{0},학생1,,{1},학생2\n", "A,D.*B,E", ("A,D", "B,E")),
    ],
)
def test_a_question_is_settled_by_its_option(read, text, option, answers):
    text = text.format("27001", "27002")
    with pytest.raises(ValueError, match=option):
        read(text)
    assert read(text, *answers).students == [Student("27001", "학생1"), Student("27002", "학생2")]


@pytest.mark.parametrize(
    ("text", "columns", "told"),
    [
        (PLAIN, ["사번"], "'사번' 열이 없습니다.*A열 학번, B열 이름"),
        (PLAIN, [None, "F"], "'F' 열이 없습니다.*--name-column"),
        ("학번,이름\n007,학생1\n7,학생2\n", [], "007 학생1, 7 학생2"),
        ("이름,반\n학생1,A\n학생1,B\n", [], "학번이 필요"),
        ("학번,이름\n2.02701E+11,학생1\n", [], "줄여 저장"),
        ("학번,이름\n", [], "1명 이상"),
        ("", [], "열이 없습니다"),
        (PLAIN + "011,Kim, Ha-neul\n", [], "4행.*칸이 많습니다"),
        (PLAIN + "\n이름,학번\n학생3,011\n", [], "5행.*순서가 다릅니다"),
    ],
)
def test_an_unusable_roster_names_the_cause(read, text, columns, told):
    with pytest.raises(ValueError, match=f"roster.csv: .*{told}"):
        read(text, *columns)


def test_several_sheets_must_agree_on_the_class(tmp_path):
    def read(*sheets):
        with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as book:
            for cells in sheets:
                book.add_worksheet().write_column(0, 0, cells)
        return read_roster(tmp_path / "roster.xlsx").students

    assert read(["안내"], ["이름", "학생1"], ["성명", "학생1"], ["이름"]) == [Student("", "학생1")]
    with pytest.raises(ValueError, match=r"^[^=]*시트가 여러 개[^=]*새 파일에[^=]*$"):
        read(["이름", "학생1"], ["이름", "학생2"])


@settings(max_examples=25, derandomize=True)
@given(st.sets(st.integers(10**6, 10**7 - 1), min_size=2, max_size=9), st.permutations(range(4)))
def test_the_order_of_the_columns_does_not_matter(read, numbers, order):
    rows = [[str(i), str(number), f"학생{i}", "가"] for i, number in enumerate(numbers, 1)]
    table = [["번호", "학번/사번", "성명", "반"], *rows, ["", f"총 {len(rows)}명", "", ""]]
    roster = read("\n".join(",".join(row[i] for i in order) for row in table))
    assert roster.details == {Student(*row[1:3]): {"반": "가"} for row in rows}


def test_a_number_is_found_with_the_zeros_that_excel_dropped():
    roster = [Student("27001"), Student("1")]
    assert named_in("027001_001.ipynb", roster) == roster[:1]
