import tracemalloc

import numpy as np
import pytest
from scipy.stats import bootstrap

from helpers import compare, mae, mape, mse, r2, report, rmse

RNG = np.random.default_rng(0)
Y = RNG.uniform(50, 150, 300)
A, B = Y + RNG.normal(0, 10, 300), Y + RNG.normal(0, 14, 300)


def test_report_has_a_row_a_model():
    table = report([20, 30, 40, 50], {"모델": [22, 27, 37, 54], "평균": [35] * 4})
    assert list(table.columns) == ["MAE", "MSE", "RMSE", "MAPE", "R²"]
    assert table.loc["모델"].tolist() == pytest.approx([3, 9.5, 9.5**0.5, 0.08875, 0.924])
    assert table.loc["평균", "R²"] == 0


def test_report_says_why_a_cell_is_undefined_and_fills_the_rest():
    row = report([0, 0], {"a": [1, 3]}).loc["a"]
    assert (row["MAE"], row["MSE"]) == (2, 5)
    assert np.isnan([row["MAPE"], row["R²"]]).all()
    assert "0이라" in row["비고"]
    assert "모두 같아서" in row["비고"]


@pytest.mark.parametrize(
    ("predictions", "message"),
    [([1, 2], "딕셔너리로"), ({}, "비어"), ({"나무": [1, np.nan]}, "나무.*결측값")],
)
def test_report_refuses_bad_predictions(predictions, message):
    with pytest.raises(ValueError, match=message):
        report([1, 2], predictions)


@pytest.mark.parametrize("metric", [mae, mse, rmse, mape, r2])
@pytest.mark.parametrize("groups", [None, RNG.integers(25, size=300)], ids=["rows", "groups"])
def test_summing_shortcut_equals_scoring_the_drawn_rows(metric, groups):
    options = {"groups": groups, "n_resamples": 200}
    quick = compare(Y, A, B, metric, **options)
    assert quick.difference == metric(Y, A) - metric(Y, B)
    assert quick == pytest.approx(compare(Y, A, B, lambda y, p: metric(y, p), **options))


def test_interval_agrees_with_scipy():
    gaps = np.abs(Y - A) - np.abs(Y - B)
    peer = bootstrap([gaps], np.mean, method="percentile", random_state=0).confidence_interval
    assert compare(Y, A, B)[1:] == pytest.approx(peer, abs=0.1)


def test_copies_within_a_group_add_no_certainty():
    copied = [np.repeat(values, 10) for values in (Y, A, B)]
    grouped = compare(*copied, groups=np.repeat([f"날{n}" for n in range(300)], 10))
    by_row = compare(*copied)
    assert grouped == pytest.approx(compare(Y, A, B))
    assert by_row.high - by_row.low < 0.4 * (grouped.high - grouped.low)


def test_r2_leaves_out_draws_with_a_constant_target():
    result = compare([1, 2, 3], [1, 2, 4], [2, 2, 2], "r2")
    assert np.isfinite(result).all()
    assert result == pytest.approx(compare([1, 2, 3], [1, 2, 4], [2, 2, 2], lambda y, p: r2(y, p)))


def test_the_verdict_is_spelled_out():
    assert "포함하지 않습니다" in repr(compare(Y, A, B))
    assert "0을 포함합니다" in repr(compare(Y, A, A))


def test_memory_does_not_grow_with_the_resamples():
    tracemalloc.start()
    compare(Y, A, B, n_resamples=20_000)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6  # all the draws at once would be 48 MB


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"groups": [1, 2]}, "길이가 다릅니다"),
        ({"groups": [1] * 300}, "1개뿐"),
        ({"groups": [1, None] * 150}, "결측값"),
        ({"metric": "accuracy"}, "지표는 없습니다"),
        ({"n_resamples": 10**9}, "n_resamples"),
    ],
)
def test_compare_refuses_bad_options(options, message):
    with pytest.raises(ValueError, match=message):
        compare(Y, A, B, **options)
