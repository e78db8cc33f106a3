import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom.checking.compare import copied, difference, within
from classroom.checking.quoting import in_prose, quote
from coursekit.language import speaking

TREE = {"threshold": 2.5, "left": {"value": "가"}, "right": {"value": None}}
SERIES = pd.Series([1.0, np.nan], index=["a", "b"])
FRAME = pd.DataFrame({"x": [1, 0], "name": ["a", "b"]}, index=[5, 3])

nested = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers(-99, 99) | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@given(nested, nested)
def test_any_value_equals_itself_and_compares_with_any_other(value, other):
    assert difference(value, value) is None
    assert str(difference(other, value))
    assert quote(value).count("`") == 2


@given(st.floats(-1e4, 1e4))
def test_hand_rounding_passes_and_two_units_off_does_not(value):
    assert difference(round(value, 2), value, within(0.0099)) is None
    assert difference(value + 0.02, value, within(0.0099))


@pytest.mark.parametrize(
    ("got", "expected"),
    [
        (np.array([[1], [2]]), np.array([1.0, 2.0])),
        (pd.DataFrame({"a": [1, 2]}), [1, 2]),
        (pd.Series([1, 2], index=[9, 4]), np.array([1, 2])),
        (pd.Index(["b", "a"]), {"a", "b"}),
        ({"b": np.nan, "a": 1}, SERIES),
        (SERIES[::-1].to_frame(), SERIES),
        (FRAME.iloc[::-1, ::-1].astype({"x": bool}), FRAME),
        (pd.Series({"MAE": 3}), {"MAE": 3.0}),
        (np.str_("가"), "가"),
        (float("inf"), np.inf),
    ],
)
def test_the_same_value_in_another_form(got, expected):
    assert difference(got, expected) is None


@pytest.mark.parametrize(
    ("got", "expected", "says"),
    [
        (TREE | {"left": {"value": "나"}}, TREE, "`'left'` → `'value'` → 기대한 값과 다릅니다"),
        (TREE | {"right": 1}, TREE, "딕셔너리가 필요"),
        ({}, TREE, "빠진 키"),
        (np.ones((2, 2)), np.ones(2), "모양"),
        ([1, 2, 3], (1, 2), "2개여야"),
        ([1.0, np.nan], SERIES, "Series가 필요"),
        (SERIES.set_axis(["b", "a"]), SERIES, "`'a'` → 기대한 값과 다릅니다"),
        (pd.concat([SERIES, SERIES]), SERIES, "되풀이"),
        (FRAME.assign(y=1), FRAME, "없어야 할 열: `['y']`"),
        (FRAME.reset_index(drop=True), FRAME, "빠진 인덱스"),
        (1e300, np.inf, "다릅니다"),
        (np.nan, 1.0, "다릅니다"),
        (0, None, "다릅니다"),
    ],
)
def test_a_difference_is_located(got, expected, says):
    assert says in str(difference(got, expected))


def test_a_copied_value_must_be_a_fine_rounding():
    assert difference(43.76, 43.7564, copied) is None
    assert difference(44, 43.7564, copied)
    assert difference(6052, 6051, copied)


def test_english_says_where_a_difference_is_in_a_whole_sentence():
    with speaking("en"):
        assert str(difference((1, 2), (1, 3))) == "Look at item 2. That is not the expected value."


def test_a_list_in_prose_has_and_only_in_english():
    assert in_prose(["a", "b", "c"]) == "a, b, c"
    with speaking("en"):
        assert [in_prose(list("abc"[:n])) for n in (1, 2, 3)] == ["a", "a and b", "a, b and c"]
