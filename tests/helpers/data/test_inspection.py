"""What is left out of a learner's table, how the rest is split, and what is asked."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from helpers import conclude, inspect_table, read_table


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
        ({"memo": [f"글 {i}" for i in range(200)]}, "행마다 다른"),
        ({"same": 1, "blank": np.nan}, "모두 같거나"),
        ({"copy": lambda t: t.y}, "값이 같습니다"),
        ({"fahrenheit": lambda t: 1.8 * t.y + 32}, "정확히"),
        ({"p": lambda t: t.y.to_numpy()[::-1], "q": lambda t: t.y - t.p}, "+"),
        ({"p": np.arange(200) % 7 + 1, "q": lambda t: t.y * t.p}, "÷"),
        (
            {"p": np.arange(200) % 7, "q": np.arange(200) % 9, "r": lambda t: t.y - t.p - t.q},
            "정확히",
        ),
    ],
)
def test_columns_left_out_are_named_and_can_be_put_back(extra, reason):
    table = plain().assign(**extra)
    study = inspect_table(table, "y")
    assert set(study.left_out) == set(extra) and list(study.x) == ["a", "b", "c"]
    assert all(reason in study.left_out[name] and name in repr(study) for name in extra)
    assert list(inspect_table(table, "y", keep=list(extra), drop="a").x) == ["b", "c", *extra]


def test_a_rounded_quotient_is_a_leak():
    table = plain().assign(p=lambda t: t.y * 7, q=np.arange(200) % 5 + 3)
    assert list(inspect_table(table.assign(y=(table.p / table.q).round(1)), "y").left_out) == [
        "p",
        "q",
    ]


def test_a_column_that_renames_the_classes_is_a_leak():
    table = labelled().assign(leak=lambda t: t.y.map({"예": "해지", "아니오": "유지"}))
    assert list(inspect_table(table, "y").left_out) == ["leak"]
    assert "누수" in inspect_table(table, "y", keep="leak").doubts["leak"]


@pytest.mark.parametrize(
    "table",
    [
        plain().assign(near=lambda t: (t.y * 760).round(-2)),
        plain().assign(near=lambda t: pd.cut(t.y, [0, 47, 53, 99], labels=list("CBA"))),
        labelled().assign(near=plain().y),
        labelled().assign(near=lambda t: t.b.where(t.y == "예")),
    ],
)
def test_a_column_that_nearly_gives_the_target_is_used_and_asked_about(table):
    study = inspect_table(table, "y")
    assert list(study.doubts) == ["near"] and "near" in study.x
    assert not inspect_table(table, "y", keep="near").doubts


def test_a_strong_category_raises_no_alarm_even_in_a_sorted_file():
    table = plain().assign(y=lambda t: t.y + 20 * (t.c == "가")).sort_values("c")
    study = inspect_table(table, "y")
    assert study.strength["c"] > 0.5 and not study.doubts and not study.challenges


def test_test_targets_are_not_looked_at():
    before = inspect_table(plain(), "y")
    table = plain()
    table.loc[before.split.test, "y"] = np.arange(60.0)
    assert repr(after := inspect_table(table, "y")) == repr(before)
    assert after.strength.equals(before.strength)


def test_only_open_questions_are_asked():
    assert len(inspect_table(plain(), "y").questions) == 3
    assert len(inspect_table(plain(), "y", time=None, group=None).questions) == 1


def test_every_dropped_row_is_counted(tmp_path):
    table = plain().astype(object)
    table.loc[:2, "y"], table.loc[3:4, "y"], table.loc[9, "a"] = None, "미정", "모름"
    text = pd.concat([table, table.tail(4)]).to_csv(index=False, lineterminator="\n")
    (tmp_path / "t.csv").write_text(f"제목\n\n{text}합계,1,,2\n", encoding="utf-8")
    study = inspect_table(read_table(tmp_path / "t.csv"), "y")
    assert list(study.dropped.values()) == [4, 3, 2] and len(study.y) == 195
    assert "[뺀 행 9개]" in repr(study) and "제목 1행, 빈 행 1행, 합계 1행" in repr(study)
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


@settings(max_examples=4, deadline=None, derandomize=True)
@given(st.integers(40, 120), st.integers(0, 99), st.booleans())
def test_twins_and_owners_never_straddle_a_split(n, seed, owned):
    table = plain(n, seed).assign(who=np.arange(n))
    again = table.sample(n // 2, random_state=seed)
    again = again.assign(a=again.a + 1) if owned else again.assign(who=n + np.arange(n // 2))
    table = pd.concat([table, again], ignore_index=True)
    study = inspect_table(table, "y", group="who" if owned else "auto")
    assert sorted([*study.split.train, *study.split.test]) == list(range(len(table)))
    for learnt, scored in sides(study):
        assert len(scored) and not set(table.b[learnt]) & set(table.b[scored])


MONTHS = pd.date_range("2020", periods=50, freq="MS").repeat(4)[::-1]


@pytest.mark.parametrize(
    "spelled",
    [
        {"t": MONTHS.tz_localize("UTC")},
        {"t": MONTHS.strftime("%Y%m").astype(int)},
        {"t": MONTHS.strftime("%y.%m.%d")},
        {"t": MONTHS.strftime("%Y. %m") + np.where(MONTHS.max() == MONTHS, " p)", "")},
        {"t": [f"{d.year}.{d.quarter}/4" for d in MONTHS]},
        {"t": MONTHS.year, "u": [f"{month}월" for month in MONTHS.month]},
    ],
)
def test_a_table_in_time_order_learns_only_from_the_past(spelled):
    for learnt, scored in sides(inspect_table(plain().assign(**spelled), "y")):
        assert MONTHS[learnt].max() < MONTHS[scored].min()


@pytest.mark.parametrize(
    "spell",
    [
        lambda weeks: weeks / 2,
        lambda weeks: [f"{week}주차" for week in weeks],
        lambda weeks: pd.Categorical.from_codes(weeks, list("zyxwvutsrqpo"), ordered=True),
    ],
)
def test_time_takes_any_column_that_can_be_ordered(spell):
    weeks = np.arange(200) % 12
    for learnt, scored in sides(inspect_table(plain().assign(t=spell(weeks)), "y", time="t")):
        assert weeks[learnt].max() < weeks[scored].min()


def test_dates_in_no_order_are_features_in_days():
    days = pd.Series(np.random.default_rng(0).choice([20230831, 20230901, np.nan], 200))
    study = inspect_table(
        plain().assign(filed=days, hired=np.random.default_rng(0).permutation(MONTHS)), "y"
    )
    assert study.time is None and "hired" in study.x and study.x["filed"].max() == 1


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (plain().rename(columns={"y": "Y값"}), {}, "혹시 'Y값'"),
        (plain(), {"drop": ["bb"]}, "DROP에 적은 'bb'.*혹시 'b'"),
        (plain(), {"time": ["a", "e"]}, "TIME에 적은 'e'"),
        (plain(), {"task": "clustering"}, "TASK"),
        (plain(), {"time": "c"}, "앞뒤를 가릴"),
        (plain(), {"group": ["a", "c"]}, "하나만"),
        (plain(19), {}, "19개뿐"),
        (plain().assign(y=np.nan), {}, "비어 있음: 200행"),
        (plain().assign(y=3), {}, "한 가지뿐"),
        (plain().assign(y=["예"] * 2 + ["아니오"] * 198), {}, "클래스\\('예'\\): 2행"),
        (plain().assign(y=lambda t: t.y.astype(str) + "kg"), {}, "200가지"),
        (labelled(), {"task": "회귀"}, "숫자가 아니어서"),
        (plain()[["y"]], {}, "쓸 열이 없습니다"),
        (plain()[["y"]].assign(id=range(200)), {}, "'id' → .*식별자"),
        (plain().assign(t=range(200), y=["가"] * 180 + ["나"] * 20), {"time": "t"}, "두 가지도"),
    ],
)
def test_refusals_name_the_cause(table, options, message):
    with pytest.raises(ValueError, match=message):
        inspect_table(table, "y", **options)
