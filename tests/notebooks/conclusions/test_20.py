"""Lesson 20's verdicts on the penguins, on other splits and with gaps filled another way."""

from statistics import median

import pytest
from sklearn.preprocessing import StandardScaler

from helpers import mae
from tools.rerun import rerun

SEEDS = range(2, 8)
MODE = 'x_train["성별"].mode()[0]'


@pytest.fixture(scope="module", params=[MODE, '"모름"'], ids=["mode", "own level"])
def fill(request):
    return request.param


@pytest.fixture(scope="module")
def runs(fill):
    changes = ({"random_state=1": f"random_state={seed}", MODE: fill} for seed in SEEDS)
    return [rerun("20", each, until="gentoo =", skip=("delivery =",)) for each in changes]


def before_and_after(run, name):
    model, y_train = run["models"][name], run["y_train"]
    return [
        mae(run["y_test"], model.fit(run[f"train{kind}"], y_train).predict(run[f"test{kind}"]))
        for kind in ("", "_scaled")
    ]


def test_scaling_about_halves_the_neighbours_error_and_leaves_the_trees(runs):
    for run in runs:
        before, after = before_and_after(run, "최근접 이웃")
        assert 0.35 < after / before < 0.65
        before, after = before_and_after(run, "트리")
        assert after == pytest.approx(before, abs=0.05)  # a value right on a threshold may cross


def test_the_pipeline_beats_the_mean_but_not_its_rivals(runs, fill):
    assert all(run["scores"]["파이프라인"] < run["scores"]["전체 평균"] / 2 for run in runs)
    for rival in ("종과 성별의 평균", "선형 회귀"):
        gaps = [run["scores"]["파이프라인"] - run["scores"][rival] for run in runs]
        assert max(map(abs, gaps)) < 0.35
        assert min(gaps) < 0 < max(gaps) if fill == MODE else median(gaps) > 0


def test_scaling_test_rows_anew_ruins_one_species_and_shows_less_on_all(runs):
    for run in runs:
        actual = run["y_test"][run["gentoo"]]
        harm = mae(actual, run["wrong"]) - mae(actual, run["right"])
        assert harm > mae(actual, run["right"])
        anew = run["model"].predict(StandardScaler().fit_transform(run["test"]))
        assert mae(run["y_test"], anew) - run["scores"]["파이프라인"] < harm / 4
