"""Rows that add up other rows are left out, and chance sums are not."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.tables.questions import AmbiguousTableError


def totals(table):
    return [entry["row"] for entry in table.attrs["skipped"] if entry["reason"] == "total"]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("2021,합계,60 2021,가,10 2021,나,20 2021,다,30", [2]),
        ("가,사과,1 가,배,2 가,소계,3 나,사과,4 나,소계,4 합계,,7", [4, 6, 7]),
        ("가,사과,1 가,배,2 가,[합계],3", [4]),
        ("1,계,3 1,남,1 1,여,2 2,계,7 2,남,3 2,여,4", [2, 5]),
        ("합계,소계,3 합계,중구,1 합계,서구,2", [2]),
        ("가,ㄱ,1 나,ㄴ,2 다,ㄷ,3", []),
        ("가,성인,1 나,성인,2 다,전체,3 라,성인,4", []),
        ("가,ㄱ,10 나,ㄴ,10 다,ㄷ,10 라,ㄹ,30", []),
        ("1,전체,5 2,성인,3 3,전체,4 4,성인,9", []),
        ("가,전,7351 가,후,7351 나,전,9127 나,후,9127", []),
        ("1,서울시,1271 2,중구,940 3,서구,331 4,경기도,846 5,수원,547 6,화성,299", []),
    ],
)
def test_which_rows_are_totals(read, rows, expected):
    content = "대,소,값\n" + rows.replace(" ", "\n")
    assert totals(read(content)) == expected
    assert totals(read(content, keep_totals=True)) == []


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("가,사과,11 가,배,25 가,,36 나,사과,14 나,배,9 나,,23", [4, 7]),
        ("가,ㄱ,112 가,ㄴ,251 가요약,-,363 나,ㄱ,147 나,ㄴ,92 나요약,-,239 끝,-,602", [4, 7, 8]),
        ("전국,-,21171 서울,ㄱ,9401 부산,ㄴ,3310 대구,ㄷ,5470 인천,ㄹ,2990", [2]),
    ],
)
def test_a_sum_without_a_label_is_asked_about(read, rows, expected):
    content = "대,소,값\n" + rows.replace(" ", "\n")
    with pytest.raises(AmbiguousTableError, match=f"{expected[0]}행.*keep_totals"):
        read(content)
    assert totals(read(content, keep_totals=False)) == expected


def test_a_small_sum_beside_a_subject_is_only_asked_about(read):
    with pytest.raises(AmbiguousTableError, match="4행"):
        read("영화,등급,관객\n가,성인,21\n나,성인,36\n다,전체,57\n라,성인,40\n")


def test_a_label_does_not_keep_its_column_from_being_dates(read):
    table = read('날짜,값\n2024-01-05,"1,000원"\n2024-01-06,500원\n1월 합계,"1,500원"\n')
    assert [column.dtype.kind for _, column in table.items()] == ["M", "i"]


@pytest.mark.parametrize("row", ["계,,7", "가,소계,9", "과일 합계,,4", "평균,,1.5"])
def test_a_label_that_does_not_add_up_is_asked_about(read, row):
    content = f"대,소,값\n가,사과,1\n가,배,2\n{row}\n"
    with pytest.raises(AmbiguousTableError, match="4행") as asked:
        read(content)
    assert asked.value.argument == "keep_totals"
    assert [len(read(content, **answer)) for answer in asked.value.answers.values()] == [2, 3]


@settings(max_examples=12, derandomize=True)
@given(st.integers(0, 999), st.sampled_from(["소계", "Total", "묶음", ""]), st.booleans())
def test_subtotals_above_or_below_their_rows(read, seed, label, above):
    lines, kept = ["지점,품목,비율,매출"], []
    for shop, sales in enumerate(np.random.default_rng(seed).integers(100, 999, (3, 3)).tolist()):
        rows = [f"지점{shop},{item},0.5,{sold}" for item, sold in zip("ㄱㄴㄷ", sales, strict=True)]
        rows.insert(0 if above else 3, f"지점{shop},{label},0.5,{sum(sales)}")
        lines, kept = lines + rows, kept + sales
    answer = None if label in ("소계", "Total") else False
    assert read("\n".join(lines), keep_totals=answer)["매출"].tolist() == kept


@pytest.mark.parametrize("seed", range(10))
def test_small_numbers_add_up_only_by_chance(read, seed):
    rng = np.random.default_rng(seed)
    values = rng.integers(0, [2, 2, 4, 1, 3], (rng.integers(4, 12), 5))
    values[:, 4] = values[:, 4].cumsum()
    rows = (",".join([rng.choice(["가", "나", "다"]), *map(str, row)]) for row in values)
    assert len(read("조,a,b,c,d,e\n" + "\n".join(rows))) == len(values)
