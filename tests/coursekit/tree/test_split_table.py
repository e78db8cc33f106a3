import subprocess
import sys
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import entropy, gini, rss, split_table

ROWS = st.lists(
    st.tuples(st.sampled_from([0.0, 1.0, 2.5, 4.0, 7.0, np.nan]), st.integers(0, 3)),
    min_size=1,
    max_size=25,
)


def test_the_lessons_weights():
    table = split_table(pd.Series([80, 64, 60, 55], name="몸무게"), [180, 170, 165, 160])
    assert table["조건"].tolist() == ["몸무게 ≤ 57.5", "몸무게 ≤ 62", "몸무게 ≤ 72"]
    assert table.iloc[2, 1:].tolist() == pytest.approx([72, 3, 1, 50, 0, 50, 168.75])
    assert list(table)[1:] == [
        "기준값", "왼쪽 개수", "오른쪽 개수", "왼쪽 RSS", "오른쪽 RSS", "RSS 합", "이득"
    ]  # fmt: skip


@given(ROWS, st.sampled_from(["squared_error", "gini", "entropy"]))
def test_each_row_is_what_its_condition_gives(rows, criterion):
    x, y = np.array(rows).T
    measure = {"squared_error": rss, "gini": gini, "entropy": entropy}[criterion]
    table = split_table(x, y, criterion)
    distinct = len(set(x[~np.isnan(x)]))
    assert len(table) == max(0, 2 * distinct - 1 if np.isnan(x).any() else distinct - 1)
    assert table["기준값"].is_monotonic_increasing
    for text, threshold, *numbers in table.itertuples(index=False):
        left = (x <= threshold) | (np.isnan(x) & ("또는" in text))
        sides = [measure(y[left]), measure(y[~left])]
        total = np.dot(sides, [1, 1] if measure is rss else [left.mean(), 1 - left.mean()])
        wanted = [left.sum(), (~left).sum(), *sides, total, measure(y) - total]
        assert numbers == pytest.approx(wanted, abs=1e-12)


@pytest.mark.parametrize("levels", [2, 3, 4, 5, 12])
def test_every_subset_appears_once(levels):
    x = np.repeat(list("abcdefghijkl"[:levels]), 2)
    y = np.random.default_rng(levels).normal(size=len(x))
    table = split_table(x, y)
    assert table["조건"].nunique() == len(table) == 2 ** (levels - 1) - 1
    assert "기준값" not in table
    subsets = (s for k in range(1, levels) for s in combinations(np.unique(x), k))
    best = min(rss(y[np.isin(x, s)]) + rss(y[~np.isin(x, s)]) for s in subsets)
    assert table["RSS 합"].min() == pytest.approx(best)


@given(ROWS, st.sampled_from([("squared_error", rss), ("gini", gini), ("entropy", entropy)]))
def test_each_subsets_sides_are_measured_on_their_own_rows(rows, way):
    (x, y), (criterion, measure) = np.array(rows).T, way
    names = np.where(np.isnan(x), "결측값", x.astype(str))
    table = split_table(pd.Categorical(x), y, criterion)
    for text, *numbers in table.itertuples(index=False):
        left = np.isin(names, text[4:].strip("{}").split(", "))
        wanted = [left.sum(), (~left).sum(), measure(y[left]), measure(y[~left])]
        assert numbers[:4] == pytest.approx(wanted, abs=1e-12)


def test_many_levels_list_the_shortcuts_cuts():
    x = pd.Categorical(np.arange(40) % 20)
    assert len(split_table(x, np.arange(40))) == 19
    assert split_table(x, np.arange(40) % 3, "gini")["조건"].is_unique


@pytest.mark.parametrize("x", [[1, 2, 3, 4], list("abcd")])
def test_a_small_rss_survives_beside_a_huge_value(x):
    table = split_table(x, [1e12, 1, 2, 3])
    assert table.loc[0, ["왼쪽 RSS", "오른쪽 RSS"]].tolist() == [0, 2]


@pytest.mark.parametrize(
    ("low", "high", "shown"),
    [
        (20240101, 20240102, "20240101.5"),
        (0, 2e-9, "1e-9"),
        (0.1, 0.7, "0.4"),
        (-3, -2, "−2.5"),
        (1, 1 + 2e-12, "1.000000000001"),
        (1 / 3, 0.5, "0.416667"),
        (1, np.nextafter(1, 2), "1"),
    ],
)
def test_a_printed_threshold_parts_the_same_rows(low, high, shown):
    assert split_table([low, high], [0, 1])["조건"].tolist() == [f"x ≤ {shown}"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (([1, 2], [1, 2, 3]), "길이가 다릅니다"),
        (([], []), "비어"),
        (([1, np.inf], [1, 2]), "무한대"),
        (([1, 2], [1, None]), "결측값"),
        (([1, 2], ["a", "b"]), "문자열"),
        (([1, 2], [1, 2], "mse"), "criterion"),
        (([[1, 2], [3, 4]], [1, 2]), "열이 하나"),
        (([f"id{i}" for i in range(1001)], range(1001)), "1,000개"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        split_table(*arguments)


def test_it_loads_neither_scikit_learn_nor_matplotlib():
    code = (
        "import sys, helpers; helpers.split_table([1, 2], [1, 2]);"
        "sys.exit('sklearn' in sys.modules or 'matplotlib' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
