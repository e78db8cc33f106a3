import inspect
import math
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from sklearn import metrics as peer

import helpers
import helpers.figures
from helpers import mae, mape, mse, r2, rmse

Y, P = [20, 30, 40, 50], [22, 27, 37, 54]
BY_HAND = {mae: 3, mse: 9.5, rmse: math.sqrt(9.5), mape: 0.08875, r2: 0.924}
PEERS = {
    mae: peer.mean_absolute_error,
    mse: peer.mean_squared_error,
    rmse: peer.root_mean_squared_error,
    mape: peer.mean_absolute_percentage_error,
    r2: peer.r2_score,
}
every_metric = pytest.mark.parametrize("metric", BY_HAND)

few = settings(max_examples=20)
value = st.integers(-(10**6), 10**6).filter(bool).map(lambda n: n / 100)
pairs = st.lists(st.tuples(value, value), min_size=2, max_size=40).map(lambda p: np.array(p).T)


@every_metric
@pytest.mark.parametrize(
    "convert",
    [
        list,
        tuple,
        lambda v: np.array(v, dtype=np.uint8),
        lambda v: np.array(v, dtype=np.float32),
        lambda v: np.array(v).reshape(-1, 1),
        lambda v: pd.Series(v, index=[2, 0, 3, 1]),
        lambda v: pd.Series(v, dtype="Int64"),
        lambda v: pd.DataFrame({"y": v}),
        lambda v: [Decimal(n) for n in v],
    ],
)
def test_any_container_pairs_by_position(metric, convert):
    for arguments in [(convert(Y), pd.Series(P)), (Y, convert(P)), (convert(Y), convert(P))]:
        result = metric(*arguments)
        assert type(result) is float
        assert result == pytest.approx(BY_HAND[metric], rel=1e-12)


@every_metric
@few
@given(pairs)
def test_agrees_with_scikit_learn(metric, pair):
    assume(np.ptp(pair[0]) > 0)
    assert metric(*pair) == pytest.approx(PEERS[metric](*pair), rel=1e-9, abs=1e-9)


def test_small_integers_do_not_overflow():
    assert mse(np.int8([127, -128]), np.int8([-128, 127])) == 255**2


@few
@given(pairs)
def test_r2_is_exact_near_a_billion(pair):
    y, p = pair + 1e9
    assume(np.ptp(y) > 0)
    exact = [Fraction(v) for v in y]
    mean = sum(exact) / len(exact)
    sse = sum((a - Fraction(b)) ** 2 for a, b in zip(exact, p, strict=True))
    assert r2(y, p) == pytest.approx(float(1 - sse / sum((a - mean) ** 2 for a in exact)), 1e-9)


@few
@given(pairs)
def test_rmse_lies_between_mae_and_root_n_times_mae(pair):
    slack = 1 + 1e-12
    assert mae(*pair) / slack <= rmse(*pair) <= math.sqrt(pair.shape[1]) * mae(*pair) * slack


@few
@given(pairs)
def test_median_and_mean_are_the_best_constants(pair):
    y, other = pair[0], np.full(pair.shape[1], pair[1, 0])
    assert mae(y, np.full_like(y, np.median(y))) <= mae(y, other) + 1e-9
    assert mse(y, np.full_like(y, y.mean())) <= mse(y, other) + 1e-6


@few
@given(pairs)
def test_r2_compares_mse_with_the_means(pair):
    y, p = pair
    assume(np.ptp(y) > 0)
    assert r2(y, np.full_like(y, y.mean())) == pytest.approx(0, abs=1e-9)
    assert r2(y, p) == pytest.approx(1 - mse(y, p) / y.var(), rel=1e-9, abs=1e-9)


@few
@given(pairs)
def test_units_scale_mae_but_not_mape(pair):
    assert mae(*(8000 * pair)) == pytest.approx(8000 * mae(*pair))
    assert mape(*(8000 * pair)) == pytest.approx(mape(*pair))


@every_metric
@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ([1, 2, 3], "길이가 다릅니다"),
        ([], "비어"),
        ([1, np.nan, 3, 4], "위치 1.*결측값"),
        ([1, 2, None, 4], "위치 2.*결측값"),
        (pd.Series([1, 2, pd.NA, 4], dtype="Int64"), "위치 2.*결측값"),
        (np.ma.masked_equal([1, 2, -999, 4], -999), "위치 2.*결측값"),
        ([1, 2, 3, -np.inf], "위치 3.*무한대"),
        ([1, "2", 3, 4], "위치 1.*문자열"),
        (pd.Series(list("abcd")), "위치 0.*문자열"),
        (pd.date_range("2024", periods=4), "위치 0.*숫자가 아니라"),
        (np.ones((4, 2)), "열이 하나"),
        ([[1], [2, 3], [4], [5]], "길이가 다른 목록"),
        (3, "목록이 필요"),
    ],
)
def test_bad_input_names_the_cause_and_position(metric, bad, message):
    for arguments in [(bad, P), (Y, bad)]:
        with pytest.raises(ValueError, match=message):
            metric(*arguments)


@pytest.mark.parametrize(
    ("metric", "y", "message"),
    [
        (mape, [5, 0, 2], "위치 1.*0이라"),
        (r2, [0.1] * 3, "모두 같아서"),
        (r2, [1], "1개뿐"),
        (r2, [0.1 + 0.2, 0.3, 0.3], "모두 같아서"),
        (r2, [-sum([1e8 / 3] * 30), -1e9], "모두 같아서"),
    ],
)
def test_undefined_metrics_are_refused(metric, y, message):
    with pytest.raises(ValueError, match=message):
        metric(y, [0.2] * len(y))


def test_r2_takes_a_spread_that_is_small_but_real():
    for y in np.array([1e-20, 3e-20]), 1e9 + np.array([0, 2**-12]):
        assert r2(y, [y[0], y[0]]) == pytest.approx(-1)


def test_input_is_left_alone():
    y = np.array(Y, dtype=float)
    for metric in BY_HAND:
        metric(y, P)
    assert y.tolist() == Y


def test_metrics_load_no_heavy_library():
    code = "import sys; from helpers import mae, r2; r2([1, 2], [1, 3]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "numpy" in loaded
    assert not {"pandas", "sklearn", "matplotlib", "classroom"} & set(loaded)


def test_help_shows_a_signature_that_a_learner_can_read():
    """Without postponed annotations, `ArrayLike` is spelled out over several lines."""
    named = [getattr(each, name) for each in (helpers, helpers.figures) for name in each.__all__]
    shown = [str(inspect.signature(each)) for each in named if inspect.isfunction(each)]
    assert shown and [text for text in shown if "numpy._typing" in text] == []
