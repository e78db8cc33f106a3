"""What is left out of a learner's table, how the rest is split, and what may be concluded."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import balanced_accuracy_score

from helpers import balanced_accuracy, conclude, inspect_table, read_table


def plain(n=200, seed=0):
    rng = np.random.default_rng(seed)
    a, b = rng.normal(size=(2, n))
    y = 50 + 3 * a + 3 * b + rng.normal(0, 3, n)
    return pd.DataFrame({"a": a, "b": b, "c": rng.choice(list("가나다"), n), "y": y})


def labelled(n=200):
    return plain(n).assign(y=lambda t: np.where(t.y > 52, "예", "아니오"))


@pytest.mark.parametrize("table", [plain(30), plain(), labelled(30), labelled()])
def test_honest_columns_stay(table):
    study = inspect_table(table, "y")
    assert list(study.x) == ["a", "b", "c"] and not study.dropped


@pytest.mark.parametrize(
    ("extra", "reason"),
    [
        ({"n": np.random.default_rng(0).permutation(200) + 7}, "식별자"),
        ({"customerID": np.arange(200) ** 2}, "식별자"),
        ({"기관코드": np.arange(200) ** 2}, "식별자"),
        ({"memo": [f"글 {i}" for i in range(200)]}, "행마다 다른"),
        ({"same": 1, "blank": np.nan}, "모두 같거나"),
        ({"생년월일": pd.date_range("1990", periods=200)}, "날짜"),
        ({"log": lambda t: np.log(t.y)}, "누수"),
        ({"grade": lambda t: pd.cut(t.y, [0, 47, 53, 99], labels=list("CBA")).astype(str)}, "누수"),
        ({"p": lambda t: t.y.to_numpy()[::-1], "q": lambda t: t.y - t.p}, "+"),
        ({"p": np.arange(200) % 7 + 1, "q": lambda t: t.y * t.p}, "÷"),
        (
            {"p": np.arange(200) % 7, "q": np.arange(200) % 9, "r": lambda t: t.y - t.p - t.q},
            "계산됩니다",
        ),
    ],
)
def test_columns_left_out_are_named_and_can_be_put_back(extra, reason):
    table = plain().assign(**extra)
    study = inspect_table(table, "y")
    assert list(study.left_out) == list(extra) and list(study.x) == ["a", "b", "c"]
    assert all(reason in study.left_out[name] and name in repr(study) for name in extra)
    assert list(inspect_table(table, "y", keep=list(extra), drop="a").x) == ["b", "c", *extra]


@pytest.mark.parametrize(
    "leak",
    [
        lambda t: t.y.map({"예": "해지", "아니오": "유지"}),
        lambda t: plain().y,
        lambda t: t.b.where(t.y == "예"),
    ],
)
def test_a_column_that_restates_a_class(leak):
    assert list(inspect_table(labelled().assign(leak=leak), "y").left_out) == ["leak"]
    assert "누수" in inspect_table(labelled().assign(leak=leak), "y", keep="leak").doubts["leak"]


def test_a_strong_column_is_used_but_pointed_out():
    table = plain().assign(near=lambda t: t.y + np.arange(200) % 5)
    study = inspect_table(table, "y")
    assert list(study.doubts) == ["near"] and "near" in study.x
    assert not inspect_table(table, "y", keep="near").doubts


def test_the_hour_of_the_time_column_is_no_suspect():
    times = pd.date_range("2024", periods=200, freq="h")
    table = plain().assign(일시=times, 시=times.hour, y=lambda t: t.y + t.시)
    assert list(inspect_table(table, "y", time=None).doubts) == ["시"]
    assert not inspect_table(table, "y").doubts


def test_every_dropped_row_is_counted(tmp_path):
    table = plain().astype(object)
    table.loc[:2, "y"], table.loc[3:4, "y"], table.loc[9, "a"] = None, "미정", "모름"
    text = pd.concat([table, table.tail(4)]).to_csv(index=False, lineterminator="\n")
    (tmp_path / "t.csv").write_text(f"제목\n\n{text}합계,1,,2\n", encoding="utf-8")
    study = inspect_table(read_table(tmp_path / "t.csv"), "y")
    assert list(study.dropped.values()) == [1, 1, 1, 4, 3, 2] and len(study.y) == 195
    assert study.regression and study.x["a"].isna().sum() == 1
    assert "'미정'" in repr(study) and "'모름'" in repr(study)
    guess = study.y.iloc[study.split.test]
    assert "뺀 9행" in conclude(study, {"모델": guess, "기준": guess + 1}, "모델", ["기준"])


def test_rows_that_repeat_by_chance_stay():
    table = pd.DataFrame(np.random.default_rng(0).integers(3, size=(300, 3)), columns=list("aby"))
    study = inspect_table(table, "y")
    assert len(study.y) == 300 and len(study.split.test) == 90


def test_the_task_follows_the_target_unless_given():
    binary = plain().assign(y=lambda t: (t.y > 52) * 1.0)
    assert set(inspect_table(binary, "y").y) == {"0", "1"}
    assert inspect_table(binary, "y", task="회귀").regression
    grades = plain().assign(y=np.arange(200) % 3)
    assert inspect_table(grades, "y").regression
    assert not inspect_table(grades, "y", task="분류").regression


def sides(study):
    train, test, folds, _ = study.split
    pairs = [(train, test), *((train[a], train[b]) for a, b in folds)]
    return [(study.y.index[a], study.y.index[b]) for a, b in pairs]


@settings(max_examples=15, deadline=None)
@given(st.integers(40, 120), st.integers(0, 99), st.booleans())
def test_twins_and_owners_never_straddle_a_split(n, seed, owned):
    table = plain(n, seed).assign(고객번호=np.arange(n))
    again = table.sample(n // 2, random_state=seed)
    again = again.assign(a=again.a + 1) if owned else again.assign(고객번호=again.고객번호 + n)
    table = pd.concat([table, again], ignore_index=True)
    study = inspect_table(table, "y")
    assert sorted([*study.split.train, *study.split.test]) == list(range(len(table)))
    for learnt, scored in sides(study):
        assert len(scored) and not set(table.b[learnt]) & set(table.b[scored])


@pytest.mark.parametrize(
    "spell",
    [
        lambda d: d,
        lambda d: d.tz_localize("UTC"),
        lambda d: d.strftime("%Y%m%d").astype(int),
        lambda d: (d - pd.Timestamp("1899-12-30")).days,
        lambda d: d.strftime("%Y.%m") + np.where(d == d.max(), " p)", ""),
    ],
)
def test_a_dated_table_learns_only_from_the_past(spell):
    dates = pd.date_range("2020", periods=50, freq="MS").repeat(4)[::-1]
    table = plain().assign(날짜=spell(dates))
    for learnt, scored in sides(inspect_table(table, "y")):
        assert dates[learnt].max() < dates[scored].min()
    assert inspect_table(table, "y", time=None).time is None


def test_years_in_no_order_are_a_feature():
    years = np.random.default_rng(0).integers(2000, 2020, 200)
    assert "year" in inspect_table(plain().assign(year=years), "y").x
    assert inspect_table(plain().assign(year=np.sort(years)), "y").time == "year"


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (plain().rename(columns={"y": "Y값"}), {}, "혹시 'Y값'"),
        (plain(), {"drop": ["bb"]}, "DROP에 적은 'bb'.*혹시 'b'"),
        (plain(), {"time": ["a"]}, "TIME에 적은"),
        (plain(), {"task": "regression"}, "TASK"),
        (plain(), {"time": "c"}, "날짜나 숫자가 아닙니다"),
        (plain(), {"group": "c"}, "3개뿐"),
        (plain(), {"time": "a", "group": "b"}, "함께 쓸 수 없습니다"),
        (plain(19), {}, "19개뿐"),
        (plain().assign(y=np.nan), {}, "비어 있음: 200행"),
        (plain().assign(y=3), {}, "한 가지뿐"),
        (plain().assign(y=["예"] * 2 + ["아니오"] * 198), {}, "클래스\\('예'\\): 2행"),
        (plain().assign(y=lambda t: t.y.astype(str) + "kg"), {}, "200가지"),
        (labelled(), {"task": "회귀"}, "숫자가 아니어서"),
        (plain()[["y"]], {}, "쓸 열이 없습니다"),
        (plain()[["y"]].assign(id=range(200)), {}, "'id' → 식별자"),
        (plain().assign(t=range(200), y=["가"] * 80 + ["나"] * 120), {"time": "t"}, "채점할 수"),
    ],
)
def test_refusals_name_the_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        inspect_table(table, "y", **options)


def conclusion(table, predict):
    study = inspect_table(table, "y")
    y = study.y.iloc[study.split.test].to_numpy()
    predictions = {"모델": predict(y), "약함": y + 9, "셈": y + 2 * (-1) ** np.arange(len(y))}
    return conclude(study, predictions, "모델", ["약함", "셈"])


@pytest.mark.parametrize(
    ("rows", "predict", "verdict"),
    [
        (200, lambda y: y + 1, "기준 모델(셈)보다 낫습니다"),
        (200, lambda y: y + 3, "기준 모델(셈)보다 못합니다"),
        (200, lambda y: y + 3.9 * (np.arange(len(y)) % 2), "증거가 없습니다"),
        (200, lambda y: y, "단, 점수가 거의 완벽합니다"),
        (30, lambda y: y + 1, "판단할 수 없습니다"),
    ],
)
def test_the_verdict_follows_the_interval(rows, predict, verdict):
    assert verdict in conclusion(plain(rows), predict)


def test_a_win_on_rows_in_order_is_qualified():
    assert "단, 시간 순서로 쌓인" in conclusion(plain().sort_values("y"), lambda y: y + 1)


def test_many_rows_on_few_days_get_no_verdict():
    table = plain().assign(날짜=pd.date_range("2024", periods=10).repeat(20))
    assert "시점이 3개뿐" in conclusion(table, lambda y: y + 1)


def test_a_win_by_a_constant_is_qualified():
    text = conclusion(plain().assign(y=lambda t: t.y / 10), lambda y: np.full(len(y), 5.5))
    assert "낫습니다" in text and "상수 예측일 뿐" in text and "단, R²는 −" in text


def test_balanced_accuracy_is_scikit_learns():
    actual, predicted = np.random.default_rng(0).choice(list("가가나다"), (2, 99))
    assert balanced_accuracy(actual, predicted) == pytest.approx(
        balanced_accuracy_score(actual, predicted)
    )
