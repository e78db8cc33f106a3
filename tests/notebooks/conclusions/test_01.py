"""Lesson 01 shows on one hour that a mean has no bias in its own month, and says any hour does."""

import pytest

from tools.rerun import rerun


@pytest.mark.parametrize("hour", [3, 8, 12, 17])
def test_the_errors_cancel_in_september_and_not_in_october(hour):
    names = rerun("01", {"시각 == 17": f"시각 == {hour}"}, until="in_september =")
    assert (names["in_september"] - names["guess"]).mean() == pytest.approx(0, abs=1e-9)
    assert (names["in_october"] - names["guess"]).mean() != pytest.approx(0, abs=0.01)
    same_hour = names["october"].query(f"근무일 == 1 and 시각 == {hour}")
    assert set(same_hour["예측"]) == {round(names["guess"])}
