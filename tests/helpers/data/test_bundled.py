import pytest

from helpers import load


@pytest.mark.parametrize(
    ("name", "rows"),
    {"bikes": 8645, "hotel": 15402, "concrete": 1030, "churn": 5000, "penguins": 344}.items(),
)
def test_has_every_row_under_korean_names(name, rows):
    table = load(name)
    assert len(table) == rows
    assert not any(column.isascii() for column in table.columns)


def test_bikes_has_real_units_and_a_true_timestamp():
    bikes = load("bikes")
    assert bikes["일시"].is_unique
    assert (bikes["일시"].dt.hour == bikes["시각"]).all()
    assert (bikes["비회원"] + bikes["회원"] == bikes["대여량"]).all()
    assert bikes["기온"].agg(["min", "max"]).tolist() == [-7.06, 37.12]


def test_the_forecast_is_septembers_mean_for_the_hour():
    september = load("bikes").query("월 == 9 and 시각 == 8 and 근무일 == 1")
    october = load("forecast").query("시각 == 8 and 근무일 == 1")
    assert set(october["예측"]) == {round(september["대여량"].mean())}


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="bikes, hotel"):
        load("bike")


def test_changing_a_table_leaves_the_next_one_whole():
    first = load("forecast")
    first.loc[0, "대여량"], first.columns.name = -1, "바꾼 이름"
    assert load("forecast")["대여량"].min() > 0
    assert load("forecast").columns.name is None
