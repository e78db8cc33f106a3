import pytest
import xlsxwriter

from classroom.roster import Student, named_in, read_roster


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("학번,이름\n007,학생1\n010,학생2\n", "utf-8-sig"),
        ("1반 명단\n\n번호;성 명;학번\n1;학생1 ;007\n\n2;학생2;010\n", "cp949"),
        ("Student ID\tName\n007\t학생1\n010\t학생2\n", "utf-16"),
        ("과목,통계,분반\n번호,학번,이름\n1,007,학생1\n번호,학번,이름\n2,010,학생2\n", "cp949"),
        ("학번,이름,점수\n,,중간\n007,학생1,3\n010,학생2,4\n합계,,7\n", "cp949"),
    ],
)
def test_rosters_as_they_are_saved(tmp_path, text, encoding):
    (tmp_path / "roster.csv").write_text(text, encoding=encoding)
    assert read_roster(tmp_path / "roster.csv") == [
        Student("007", "학생1"),
        Student("010", "학생2"),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("반,메일\nA,a\nB,b\n", "있는 열: 반, 메일"),
        ("학번,이름\n007,학생1\n7,학생2\n", "007 학생1, 7 학생2"),
        ("이름,반\n학생1,A\n학생1,B\n", "학번이 필요"),
        ("2027001,학생1\n2027002,학생2\n", "적힌 열이 필요"),
        ("학번,이름\n2.02701E+11,학생1\n", "줄여 저장"),
    ],
)
def test_an_unusable_roster_names_the_cause(tmp_path, text, told):
    (tmp_path / "roster.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match=told):
        read_roster(tmp_path / "roster.csv")


def test_roster_advice_needs_no_python(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "roster.xlsx") as book:
        for _ in range(2):
            book.add_worksheet().write_column(0, 0, ["이름", "학생1"])
    with pytest.raises(ValueError, match=r"^[^=]*시트가 여러 개[^=]*새 파일에[^=]*$"):
        read_roster(tmp_path / "roster.xlsx")


def test_a_number_is_found_with_the_zeros_that_excel_dropped():
    roster = [Student("27001"), Student("1")]
    assert named_in("027001_001.ipynb", roster) == roster[:1]
