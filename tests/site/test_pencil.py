import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classroom.problems import find_problem
from tools.site.practice import bridge, pencil


@pytest.mark.parametrize(
    ("text", "count", "read"),
    [
        ("3.5", 1, [3.5]),
        ("21, 26", 2, [21, 26]),
        ("21 26", 2, [21, 26]),
        (" (21,26) ", 2, [21, 26]),
        ("22/5", 1, [4.4]),
        ("-6 / 4, .5", 2, [-1.5, 0.5]),
        ("−3", 1, [-3]),
        ("４，− ３", 2, [4, -3]),
        ("“정상”, 0.3", 2, ["정상", 0.3]),
        ("['마포', '성수']", 2, ["마포", "성수"]),
        ("32,120", 2, [32, 120]),
        ("32,120", 1, [32120]),
        ("1,200.5, 30", 2, [1200.5, 30]),
        ("0,125", 1, [0, 125]),
    ],
)
def test_an_answer_is_read_as_a_person_means_it(text, count, read):
    assert pencil.values(text, count) == read


@pytest.mark.parametrize("text", ["4.4잔", "12%", "1/0", "2+3", "1.2.3", "9**9**9", "exit()"])
def test_what_is_no_number_is_neither_run_nor_counted_as_wrong(text):
    result, _ = bridge.verdict(find_problem("02-2"), text, 0)
    assert result.status == "blank"
    assert text in result.message


@settings(derandomize=True)
@given(st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_numbers_come_back_as_they_were_written(numbers):
    assert pencil.values(", ".join(map(str, numbers)), len(numbers)) == numbers


@settings(derandomize=True, deadline=None)
@given(st.text("0123456789.,/-e ()가", max_size=12), st.sampled_from(["02-2", "02-4", "11-2"]))
def test_any_text_gets_a_verdict(text, key):
    result, _ = bridge.verdict(find_problem(key), text, 0)
    assert result.status in ("correct", "wrong", "blank")
