"""A sealed value accepts what the real one accepts."""

import json

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st

from classroom.checking.compare import difference, exact, within
from classroom.sealed import inputs
from classroom.sealed.digests import seal, unseal
from classroom.sealed.receipts import receipt


def hidden(value, close=exact):
    return unseal(json.loads(json.dumps(seal(value, close, "salt"))), "salt")


@given(st.floats(-1e6, 1e6), st.floats(-3, 3).filter(lambda n: abs(abs(n) - 1) > 1e-3))
def test_a_sealed_number_accepts_exactly_its_tolerance(number, margins):
    verdict = difference(number + margins * 0.0099, hidden(number, within(0.0099)))
    assert (verdict is None) == (abs(margins) < 1)


@given(st.integers(65, 3000), st.integers(0, 64), st.booleans())
def test_a_long_run_takes_rounding_and_any_order_of_labels_but_no_wrong_value(size, at, labelled):
    values = pd.Series(np.random.default_rng(size).normal(size=size))
    values[at + 1] = np.nan
    sealed = hidden(values if labelled else values.to_numpy(), within(0.00099))
    answer = values.round(3)[:: -1 if labelled else 1]
    assert difference(answer, sealed) is None
    answer[at] += 1
    assert difference(answer, sealed)


SCALARS = st.integers(-99, 99) | st.floats(-99, 99) | st.text("ab가", max_size=3) | st.none()
VALUES = st.recursive(
    SCALARS, lambda part: st.lists(part, max_size=3) | st.dictionaries(st.text("ab"), part)
)


@given(VALUES, VALUES)
def test_sealing_changes_no_verdict(expected, other):
    assert difference(expected, hidden(expected)) is None
    if difference(other, expected):
        assert difference(other, hidden(expected))


def test_inputs_come_back_as_they_were():
    table = pd.DataFrame({"a": [1.5, np.nan], "b": ["x", None]}, index=[7, 3])
    table["c"], table["d"] = pd.to_datetime(["2024-01-05"] * 2), pd.Categorical(["u", "v"])
    back, column, rest = inputs.read(inputs.written([table, np.ones((2, 1), int), {"k": (1,)}]))
    pd.testing.assert_frame_equal(back, table)
    assert (column.shape, column.dtype.kind, rest) == ((2, 1), "i", {"k": (1,)})


def test_a_receipt_tells_values_apart_but_not_their_noise_or_types():
    table = pd.DataFrame({"a": [0.3, np.nan, 2], "b": [True, False, True], "c": list("xyz")})
    same = table.assign(a=[0.1 + 0.2, np.nan, 2], b=[1, 0, 1]).astype({"c": object})
    others = [table.fillna(1), table[::-1], table.assign(c="x"), 4.4, 4.5, -4.4, [4.4], "A"]
    assert receipt(same) == receipt(table)
    assert len({receipt(table), *map(receipt, others)}) == 1 + len(others)
