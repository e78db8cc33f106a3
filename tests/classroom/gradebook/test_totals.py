import pytest


@pytest.fixture
def weeks(graded):
    """The second week has no roster, and knows its students by name."""
    first, graded.out = graded.out, graded.folder / "second"
    graded.assign("2주차", students=[])
    graded.hand_in("학생3.ipynb", second="right")
    graded.grade()
    return [first, graded.out, "--out", graded.folder / "total.xlsx"]


def test_a_student_has_one_row_and_nothing_unsettled_hides(graded, weeks):
    with graded.editing() as (_, written):
        written.type("학생1", "점수", 10)
    graded.command("total", *weeks)
    header, *rows = graded.sheets(weeks[-1])["합계"]
    assert header[2:6] == ["반", "과제\n(19점)", "2주차\n(19점)", "총점\n(38점)"]
    assert [row[:6] for row in rows] == [
        ["001", "학생1", "001반", 12, 2, 14],
        ["002", "학생2", "002반", 2, 2, 4],
        ["003", "학생3", "003반", "미제출", 4, 4],
    ]
    assert rows[1][6].startswith("과제: 02-2 보류, 17-9 미채점")


def test_only_its_own_untouched_file_is_replaced(graded, weeks):
    graded.command("total", *weeks)
    graded.command("total", *weeks)
    sheets = graded.sheets(weeks[-1])
    sheets["합계"].type("학생1", "총점", 100)
    graded.save(sheets, weeks[-1])
    (graded.folder / "text.xlsx").write_bytes(b"mine")
    for out in (weeks[-1], graded.workbook, graded.folder / "text.xlsx"):
        before = out.read_bytes()
        assert "덮어쓰지" in graded.command("total", *weeks[:-1], out, code=2)
        assert out.read_bytes() == before
    assert "결과 폴더가 아닙니다" in graded.command("total", graded.box, code=2)
