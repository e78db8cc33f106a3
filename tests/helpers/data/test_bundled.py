import pytest

from helpers import load


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("bikes", 8645),
        ("bikes_2012", 8734),
        ("hotel", 15402),
        ("concrete", 1030),
        ("churn", 5000),
        ("penguins", 344),
    ],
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


@pytest.mark.parametrize(("name", "year"), [("bikes", 2011), ("bikes_2012", 2012)])
def test_each_year_of_bikes_is_in_order_and_agrees_with_the_calendar(name, year):
    bikes = load(name)
    when = bikes["일시"].dt
    assert set(when.year) == {year}
    assert bikes["일시"].is_unique
    assert bikes["일시"].is_monotonic_increasing
    assert (bikes["월"] == when.month).all()
    assert (bikes["시각"] == when.hour).all()
    assert (bikes["요일번호"] == (when.day_of_week + 1) % 7).all()
    assert (bikes["근무일"] == ((when.day_of_week < 5) & (bikes["공휴일"] == 0))).all()


def test_the_second_year_has_the_first_ones_columns_labels_and_units():
    first, second = load("bikes").drop(columns=["비회원", "회원"]), load("bikes_2012")
    assert list(second.dtypes.items()) == list(first.dtypes.items())
    assert second.notna().all(axis=None)
    assert set(second["날씨"]) == set(first["날씨"])
    weekdays = ["요일번호", "요일"]
    assert second.groupby(weekdays).groups.keys() == first.groupby(weekdays).groups.keys()
    weather = ["기온", "습도", "풍속"]
    assert second[weather].mean().tolist() == pytest.approx(first[weather].mean().tolist(), rel=0.1)


def test_the_forecast_is_septembers_mean_for_the_hour():
    september = load("bikes").query("월 == 9 and 시각 == 8 and 근무일 == 1")
    october = load("forecast").query("시각 == 8 and 근무일 == 1")
    assert set(october["예측"]) == {round(september["대여량"].mean())}


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="bikes, bikes_2012, hotel"):
        load("bike")


def test_changing_a_table_leaves_the_next_one_whole():
    first = load("forecast")
    first.loc[0, "대여량"], first.columns.name = -1, "바꾼 이름"
    assert load("forecast")["대여량"].min() > 0
    assert load("forecast").columns.name is None
