"""Files as English speakers write them are read alike in both languages."""

import pandas as pd
import pytest

from classroom.problems.translating import HANGUL
from coursekit.tables.questions import AmbiguousTableError

TABLE = "region,units,sales\nNorth,12,1340\nSouth,31,2275\nEast,7,918\nWest,25,3051\n"


@pytest.mark.parametrize(
    ("above", "below", "skipped"),
    [
        ("Sales report\n\n", "", {"title": 1, "blank": 1}),
        ("", "Total,75,7584\n", {"total": 1}),
        ("", "Overall,75,7584\n", {"total": 1}),
        ("", "West Total,75,7584\nGrand Total,75,7584\n", {"total": 2}),
        ("", "Unit: dollars,,\nSource: our accounts,,\n", {"note": 2}),
    ],
)
def test_what_surrounds_the_table_is_left_out(read, each_language, above, below, skipped):
    table = read(above + TABLE + below)
    assert table["sales"].tolist() == [1340, 2275, 918, 3051]
    assert table.attrs["skipped_counts"] == skipped


@pytest.mark.parametrize("label", ["Average", "Avg.", "Mean", "West Total"])
def test_a_summary_that_is_no_sum_is_asked_about(read, each_language, label):
    with pytest.raises(AmbiguousTableError, match="keep_totals"):
        read(f"{TABLE}{label},18.75,1896\n")


def test_a_label_that_recurs_is_a_category(read):
    rows = "Minty Total,4,52\nPlain,9,17\nMinty Total,6,48\n"
    assert len(read(TABLE + rows)) == 7


@pytest.mark.parametrize("word", ["N/A", "n/a", "NA", "n.a.", "N.A.", "#N/A"])
def test_missing_numbers(read, each_language, word):
    assert read(f"{TABLE}Other,1,{word}\n")["sales"].sum() == 7584


@pytest.mark.parametrize(
    "cell", ["Friday, January 5, 2024", "Fri\xa05\xa0Jan\xa02024", "5th January 2024"]
)
def test_long_dates(read, cell):
    assert read(f'day,n\n"{cell}",1\n')["day"].tolist() == [pd.Timestamp("2024-01-05")]


def test_unnamed_columns(read, english):
    assert list(read("1,2\n3,4\n", header_row=None)) == ["column1", "column2"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("day,n\n01/02/2024,1\n", "Pass day_first=True if the day comes first, or day_first=False"),
        (TABLE + "Mean,1,2\n", "whether row 6 (Mean, 1, 2) is a total or data."),
        ("1,2\n3,4\n", "header_row=None if the columns have no names."),
        ("a;b\nx;1,234\n", "Pass decimal='.' if the decimal mark is a point"),
        (TABLE + "x,1,2,3\n", "is 4, but the header has 3."),
        (TABLE + '"x,1,2\n', "opens in row 6"),
        ("a,b\n", "The table is empty."),
        ("a\0b", "save it again"),
    ],
)
def test_questions_and_refusals(read, english, content, message):
    with pytest.raises(ValueError) as refusal:
        read(content)
    assert message in str(refusal.value) and not HANGUL.search(str(refusal.value))
