"""A roster gives exactly the class, or a question that an option answers."""

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.roster import Student, named_in, read_roster, signed_as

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


@given(
    st.lists(st.integers(20270001, 20279999), min_size=2, max_size=9, unique=True),
    st.sampled_from(["합계", "Total"]),
    st.sampled_from([sum, len]),
)
def test_a_total_under_the_names_is_no_student(read, numbers, label, total):
    rows = "".join(f"학생{n},{number}\n" for n, number in enumerate(numbers))
    roster = read(f"이름,학번\n{rows}{label},{total(numbers)}\n")
    assert [int(student.number) for student in roster.students] == numbers
    assert roster.left_out == [(len(numbers) + 2, f"{label}, {total(numbers)}")]


@pytest.mark.parametrize(
    "row", ["X-20271,Kim Ha-neul", ",학생3", "011,", "교환2701,응우옌 반 안", "012,Sum"]
)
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


CANVAS = """Student,ID,SIS User ID,Section,Quiz 1 (81)
,,,,Manual Posting
    Points Possible,,,,10.00
"O'Neil, Mary-Ann",5101,27001,A,
"de la Cruz, José",5102,27002,A,7
"""
MOODLE = """First name,Last name,ID number,Email address
Mary-Ann,O'Neil,27001,m@example.org
José,de la Cruz,27002,j@example.org
"""
GOOGLE = """Last Name,First Name,Email Address,Quiz 1
Date,,,5-Mar-2027
Points,,,10
Class average,,,7
O'Neil,Mary-Ann,m@example.org,
de la Cruz,José,j@example.org,7
"""
WESTERN = [Student("27001", "Mary-Ann O'Neil"), Student("27002", "José de la Cruz")]


@pytest.mark.parametrize(
    "text",
    [
        MOODLE,
        MOODLE.replace("27001", "27001.0").replace("27002", '"27,002"'),
        MOODLE.replace("First name,Last name,ID number", "Name,Surname,Student No."),
        "STUDENT_ID;Full Name;Last name\n27001;Mary-Ann O'Neil;x\n27002;José de la Cruz;Cruz\n",
        "Name,Last name,Student #\nMary-Ann O'Neil,O'Neil,27001\nJosé,de la Cruz,27002\n",
    ],
)
def test_english_rosters(read, text):
    assert read(text).students == WESTERN


def test_an_lmss_own_rows_are_left_out(read):
    google, canvas = read(GOOGLE), read(CANVAS)
    assert google.students == [Student("", each.name) for each in WESTERN]
    assert [n for n, _ in google.left_out] == [2, 3, 4]
    assert [each.number for each in canvas.students] == ["5101", "5102"]
    assert ([n for n, _ in canvas.left_out], canvas.other_ids) == ([2, 3], ["SIS User ID"])
    assert read(CANVAS, "SIS User ID").students[0] == Student("27001", "O'Neil, Mary-Ann")


def test_a_student_with_one_name_or_no_number_is_kept(read):
    roster = read(MOODLE.replace("address\n", "address\nSari,,,s@example.org\n") + "Åsa,Lé,,\n")
    assert roster.students == [Student("", "Sari"), *WESTERN, Student("", "Åsa Lé")]


def test_an_id_that_everyone_shares_is_not_the_students(read):
    assert read("Name,Course ID\nAnn Lee,101\nBo Li,101\n").headers == ("", "Name")


def test_two_unknown_ids_are_a_question(read):
    with pytest.raises(ValueError, match="--id-column"):
        read("Name,Org ID,User ID\nAnn Lee,27001,5101\n")


@pytest.mark.parametrize("text", [CANVAS, MOODLE, GOOGLE])
@pytest.mark.parametrize(
    ("at", "written"),
    [
        (0, "oneilmaryann_LATE_77_9901_week1.ipynb"),
        (0, "Mary-Ann O_Neil_88_assignsubmission_file_/week1.ipynb"),
        (1, "week1 - JOSE DE LA CRUZ.ipynb"),
        (1, "delacruzjosé_78_9902_week1-2.ipynb"),
        (0, "mary ann o’neil"),
        (1, "De la Cruz, Jose"),
    ],
)
def test_a_western_name_however_it_is_written(read, text, at, written):
    roster = read(text).students
    is_file = written.endswith(".ipynb")
    found = named_in(written, roster) if is_file else signed_as(Student("", written), roster)
    assert found == [roster[at]]


def test_a_name_as_it_is_written_beats_a_longer_or_turned_one():
    roster = [Student("", name) for name in ("Kim Lee", "Lee Kim", "Ann Lee", "Lee, Mary Ann")]
    for student in roster:
        assert signed_as(student, roster) == named_in(f"{student}.ipynb", roster) == [student]
    assert named_in("Mary Ann Lee.ipynb", roster) == roster[3:]
    assert named_in("Joann Leeds.ipynb", roster) == []


@given(st.lists(st.text("abcé'-", min_size=1).map("x{}".format), min_size=2, max_size=4))
def test_a_name_is_found_whichever_part_comes_first(words):
    student = Student("", f"{words[-1]}, {' '.join(words[:-1])}")
    roster, written = [Student("", "Someone Else"), student], " ".join(words).upper()
    assert signed_as(Student("", written), roster) == named_in(f"1_{written}.ipynb", roster)
    assert signed_as(Student("", written), roster) == [student]
