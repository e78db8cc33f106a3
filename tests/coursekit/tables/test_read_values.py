"""What read_table makes of the cells: numbers, codes, dates and missing values."""

import csv
from datetime import date

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.tables.values import typed
from helpers import read_table


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """Read the cells as the column 값, beside a row number."""
    path = tmp_path_factory.mktemp("values") / "table.csv"

    def read(cells, separator=",", **options):
        with path.open("w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter=separator).writerows([("번호", "값"), *enumerate(cells)])
        return read_table(path, **options)

    return read


def values(table):
    return [None if pd.isna(value) else value for value in table["값"]]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["1,395", "477", " 12\t"], [1395, 477, 12]),
        (["3.7", "-", "NA", "#DIV/0!", ""], [3.7, None, None, None, None]),
        (["−3.5", "(1,200)", "+4", "1e3", "－３．５"], [-3.5, -1200, 4, 1000, -3.5]),
        (["12.5%", "3 %"], [12.5, 3]),
        (["₩5,000", "-₩300", "0"], [5000, -300, 0]),
        (["5,000원", "300원", "-원"], [5000, 300, 0]),
        (["12,5", "1.234,75", "1\xa0000"], [12.5, 1234.75, 1000]),
        (["₩5,000", "₩-", " ₩  - ", "₩(20)"], [5000, 0, 0, -20]),
        (["163,500km", "900 km", "0"], [163500, 900, 0]),
        (["84.5㎡", "59㎡"], [84.5, 59]),
        (["1,200만원", "900만원"], [1200, 900]),
        ([f"{age}세" for age in range(20, 40)], list(range(20, 40))),
        (["TRUE", "false"], [True, False]),
        (["TRUE", "false"] * 20, [True, False] * 20),
        (["+5", ".5"] * 20, [5, 0.5] * 20),
        (["2005.25", "2005.10"], [2005.25, 2005.1]),
        (["2005.09", "2005.1", "2005.11"], ["2005.09", "2005.10", "2005.11"]),
        (["KR", "NA", "-", " None "], ["KR", "NA", None, "None"]),
    ],
)
def test_cells_become_their_values(read, cells, expected):
    assert values(read(cells)) == expected


@pytest.mark.parametrize(
    "cells",
    [
        ["007", "120"],
        ["2005.10", "2005.11"],
        ["2005.10", "2023.08 p)"],
        ["9007199254740993", "1"],
        ["+821012345678", "+821087654321"],
        ["$5", "€5"],
        ["12%", "0.5"],
        ["(1)", "(2)"],
        ["+", "-"],
        ["-$-5", "3"],
        ["1,2", "1,2,3"],
        ["2024-02-30", "2024-02-01"],
        ["2021.1/4", "2021.2/4", "2021.4/4"],
        ["2021-1/4", "2021-2/4"],
        ["2021.1Q", "2021.2Q"],
        ["1반", "2반"],
        ["3A", "4A"],
        ["5km", "300m"],
        ["5만원", "3,000"],
        ["24.01.05", "24.01.06"],
    ],
)
def test_cells_that_conversion_would_damage_stay_text(read, cells):
    assert values(read(cells)) == cells


def test_a_multiple_choice_answer_is_not_a_decimal_comma(read):
    with pytest.raises(ValueError, match="'1,3'.*decimal=.*text="):
        read(["1,3", "2", "2,4"])
    assert values(read(["1,3", "2"], text="값")) == ["1,3", "2"]
    assert values(read(["1,3", "2"], decimal=",")) == [1.3, 2]


def test_units_and_stray_words_are_recorded(read):
    assert read(["12%", "3%"]).attrs["units"] == {"값": "%"}
    assert read(["1", "2", "약 3", "4"]).attrs["strays"] == {"값": ["약 3"]}


@pytest.mark.parametrize(
    ("cell", "point", "comma"), [("1.234", 1.234, 1234), ("1,234", 1234, 1.234)]
)
def test_a_semicolon_file_must_show_its_decimal_mark(read, cell, point, comma):
    with pytest.raises(ValueError, match=f"'값' 열의 '{cell}'.*decimal="):
        read([cell], ";")
    assert values(read([cell], ";", decimal=".")) == [point]
    assert values(read([cell], ";", decimal=",")) == [comma]
    assert values(read([cell, "0.5"], ";")) == [point, 0.5]
    assert values(read([cell, "0,5"], ";")) == [comma, 0.5]


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        *[
            (spelling, "2024-01-05")
            for spelling in ["2024-01-05", "2024/1/5", "2024. 1. 5.", "2024년 1월 5일 (금)"]
        ],
        ("5 Jan 2024", "2024-01-05"),
        ("January 5, 2024", "2024-01-05"),
        ("2024. 1. 5 오후 3:04:05", "2024-01-05 15:04:05"),
        ("1/25/2024 12:30 AM", "2024-01-25 00:30"),
        ("2024-01-05T09:30:00+09:00", "2024-01-05 00:30Z"),
    ],
)
def test_date_spellings(read, cell, expected):
    assert values(read([cell, "-"])) == [pd.Timestamp(expected), None]


def test_day_or_month_first_is_asked_unless_the_file_shows_it(read):
    with pytest.raises(ValueError, match="'01/12/2017'.*day_first=True"):
        read(["01/12/2017"])
    assert values(read(["01/12/2017"], day_first=False)) == [pd.Timestamp("2017-01-12")]
    assert values(read(["01/12/2017", "13/12/2017"]))[0] == pd.Timestamp("2017-12-01")


def test_text_keeps_cells_as_typed(read):
    assert values(read(["1.50", "-", ""], text=True)) == ["1.50", "-", None]
    assert read(["1.50"], text=["값"]).iloc[0].tolist() == [0, "1.50"]
    with pytest.raises(ValueError, match="학번.*있는 열"):
        read(["1"], text="학번")


@pytest.mark.parametrize(
    ("usual", "late", "expected"),
    [
        ("12", "007", ["12", "007"]),
        ("12", "9007199254740993", ["12", "9007199254740993"]),
        ("1.5", "9007199254740993", ["1.5", "9007199254740993"]),
        ("12", "1,234", [12, 1234]),
        ("12", "-", [12, None]),
        ("12", "미정", ["12", "미정"]),
        ("1,234", "007", ["1,234", "007"]),
        ("서울", " 부산 ", ["서울", "부산"]),
        ("", "007", [None, "007"]),
        ("2005.1", "2005.10", ["2005.1", "2005.10"]),
        ("2024-01-05", "2024", ["2024-01-05", "2024"]),
        ("2024-01-05", "2024. 1. 6.", [pd.Timestamp(2024, 1, 5), pd.Timestamp(2024, 1, 6)]),
        ("01/02/2024", "13/02/2024", [pd.Timestamp(2024, 2, 1), pd.Timestamp(2024, 2, 13)]),
    ],
)
def test_what_first_appears_deep_in_the_file_counts(read, usual, late, expected):
    table = read([usual] * 400 + [late] + [usual] * 9)
    assert values(table.iloc[[0, 400]]) == expected


@settings(max_examples=10, derandomize=True)
@given(st.lists(st.integers(-(10**13), 10**13), min_size=1), st.booleans(), st.booleans())
def test_amounts_survive_any_grouping_and_mark(read, cents, grouped, european):
    cells = [format(amount / 100, ",.2f" if grouped else ".2f") for amount in [*cents, 25]]
    if european:
        cells = [cell.translate(str.maketrans(".,", ",.")) for cell in cells]
    assert values(read(cells, ";"))[:-1] == pytest.approx([c / 100 for c in cents], rel=1e-15)


@settings(max_examples=10, derandomize=True)
@given(
    st.lists(st.dates(date(1900, 1, 1), date(2100, 1, 1)), min_size=1),
    st.sampled_from(["{0}-{1:02}-{2:02}", "{0}. {1}. {2}.", "{0}년 {1}월 {2}일", "{2}/{1}/{0}"]),
)
def test_dates_survive_any_spelling(read, days, spelling):
    cells = [spelling.format(day.year, day.month, day.day) for day in days]
    assert values(read(cells, day_first=True)) == [pd.Timestamp(day) for day in days]


@settings(max_examples=10, derandomize=True)
@given(st.lists(st.text('가a ,;"\n0', max_size=8).map("가{}나".format), min_size=1))
def test_text_survives_any_quoting(read, cells):
    assert values(read(cells)) == cells


@pytest.mark.parametrize("prices", [["11,500원"] * 200, ["11,500원", "900원", "8,000원"]])
def test_one_typo_changes_no_other_cell(tmp_path, prices):
    rows = "".join(f'"{price}","2,500"\n' for price in [*prices, "12,50원"])
    (tmp_path / "t.csv").write_text("값,배달비\n" + rows, "utf-8")
    table = read_table(tmp_path / "t.csv")
    assert set(table["배달비"]) == {2500}
    assert table.attrs["strays"] == {"값": ["12,50원"]}
    assert typed(table["값"]).iloc[[0, -1]].fillna(0).tolist() == [11500, 0]


def test_typed_converts_around_stray_words_and_leaves_the_rest():
    days = pd.Series(["2024. 1. 5.", "미정", None, "2024-01-06", "2024-01-07"], list("abcde"))
    assert typed(days).dt.day.dropna().to_dict() == {"a": 5, "d": 6, "e": 7}
    for cells in (["가", "나", "3"], ["007", "12"], ["01/02/2024"], [1.5], [None], []):
        column = pd.Series(cells)
        assert typed(column) is column
