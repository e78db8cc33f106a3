"""An English user's table: the same findings as in Korean, and English months and dates."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression

from benchmarks import studies
from classroom.problems.translating import HANGUL
from coursekit.evidence.periods import year_first
from coursekit.evidence.times import as_dates, steps
from coursekit.language import speaking
from helpers import TreeRegressor, conclude, inspect_table, with_preprocessing

pytestmark = pytest.mark.usefixtures("english")


def make(shape, rows=200):
    """The benchmark's table, with any Korean labels spelt in ASCII."""
    table = shape(np.random.default_rng(0), rows, 0)
    return table.map(lambda cell: ascii(cell) if HANGUL.search(str(cell)) else cell)


def judged(table, guess, **options):
    """`guess` is a model, or gives the predictions from the actual values."""
    study = inspect_table(table, "y", **options)
    (x, y), (x_test, actual) = ((study.x.iloc[r], study.y.iloc[r]) for r in study.split[:2])
    if model := None if callable(guess) else guess.fit(x, y):
        predictions = {"new": model.predict(x_test), "old": np.full(len(actual), y.mean())}
    else:
        predictions = {"new": guess(actual), "old": actual + 2 * (-1) ** np.arange(len(actual))}
    text = f"{study}\n{conclude(study, predictions, 'new', ['old'], model)}"
    assert not HANGUL.search(text)
    return text


@pytest.mark.parametrize(
    ("rows", "guess", "verdict"),
    [
        (200, lambda y: y + 0.5, "- On the test set, the new model beats the baseline (old).\n"),
        (200, lambda y: y + 1.5, "\n  However, R² is −"),
        (200, lambda y: y + 3, "is worse than the baseline (old). Do not use it as it is."),
        (200, lambda y: 0 * y + 50, "(old). It predicted the same value for every row."),
        (30, lambda y: y, "not possible to tell whether the model beats the baseline. The test"),
    ],
)
def test_a_verdict_is_a_sentence(rows, guess, verdict):
    assert verdict in judged(make(studies.plain, rows), guess)


@pytest.mark.parametrize(
    ("shape", "rows", "depth", "whom"),
    [
        (studies.customers, 400, 3, "unseen values of 'name'"),
        (studies.undated_walks, 200, 5, "the last rows of the file"),
    ],
)
def test_a_lost_harder_test_names_its_rows(shape, rows, depth, whom):
    text = judged(make(shape, rows), TreeRegressor(max_depth=depth))
    assert f"Unless you answer, the model is also tested on {whom}." in text
    assert f"On {whom}, there is no evidence that the new model beats the baseline (old)." in text


def test_a_coincidence_and_the_calendars_columns():
    x, y = np.random.default_rng(0).normal(0.5, size=(2, 200)).cumsum(axis=1)
    table = pd.DataFrame({"day": pd.date_range("2024", periods=200), "x": x, "y": y})
    assert "matched by chance" in judged(table, with_preprocessing(LinearRegression()))
    study = inspect_table(table.assign(day=pd.date_range("2024", periods=200, freq="5D")), "y")
    assert study.x.loc[0, ["weekday of day", "month of day"]].tolist() == ["Mon", "Jan"]


@pytest.mark.parametrize(
    ("task", "regression"),
    [("regression", True), ("회귀", True), ("classification", False), ("분류", False)],
)
def test_the_task_is_read_in_either_language(task, regression, each_language):
    values = 2 if regression else 3  # unasked, the other task would be chosen
    table = make(studies.plain).assign(y=np.random.default_rng(1).integers(values, size=200))
    assert inspect_table(table, "y", task=task).regression == regression


def test_the_language_changes_only_the_words():
    table = make(studies.returning_customers, 400)
    english = inspect_table(table, "y")
    with speaking("ko"):
        korean = inspect_table(table, "y")
    assert list(english.left_out) == list(korean.left_out)
    assert english.split.test.tolist() == korean.split.test.tolist()
    assert english.strength.equals(korean.strength)


@given(
    st.dates(pd.Timestamp("1990").date(), pd.Timestamp("2030").date()),
    st.sampled_from(["%y.%m.%d", "%d/%m/%y", "%m/%d/%y", "%d-%b-%y", "%d %B %y"]),
)
def test_days_in_order_are_read_whichever_part_comes_first(start, spelling):
    days = pd.date_range(start, periods=60, freq="9D")
    assert as_dates(pd.Series(days.strftime(spelling))).tolist() == days.tolist()


@pytest.mark.parametrize("spelling", ["%b-%y", "%B %Y", "%Y %b", "%m/%Y"])
def test_months_are_dates(spelling):
    months = pd.date_range("1998", periods=40, freq="MS")
    assert as_dates(pd.Series(months.strftime(spelling))).tolist() == months.tolist()


@pytest.mark.parametrize(
    "columns",
    [
        {"quarter": ["Q3 2020", "Q4 2020", "Q1 2021"]},
        {"year": [2020, 2020, 2021], "month": ["Sept", "December", "jan"]},
        {"day": ["Jan 31", "Feb 2", "10-Feb"]},
    ],
)
def test_named_periods_are_put_in_order(columns):
    assert steps(pd.DataFrame(columns)).tolist() == [0, 1, 2]


@pytest.mark.parametrize("text", ["Mary", "Decaf 2024", "Market-12", "13/2024", "2021년 3분기"])
def test_other_words_are_no_periods(text):
    assert year_first(text) == text


def test_a_two_digit_year_in_shuffled_rows_is_where_the_language_puts_it():
    column = pd.Series(["15/03/24", "02/11/23", "28/01/24", "09/07/23", "21/05/24", "13/08/23"])
    for edition, first in [("en", "2024-03-15"), ("ko", "2015-03-24")]:
        with speaking(edition):
            assert as_dates(column)[0] == pd.Timestamp(first)
