"""모델과 기준 모델의 차이를 재고, 더 어렵게 나눈 표에서 다시 학습시켜 봅니다."""

from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy.special import stdtrit
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression

from coursekit.inputs import Floats
from coursekit.tree.estimators import TreeClassifier, TreeRegressor

from .measures import Rows, Values, drift, follows_changes, is_number, outcome
from .models import with_preprocessing
from .splitting import ENOUGH, FOLDS, Challenge, split_times
from .study import Study


class Trial(NamedTuple):
    """한 번의 평가. 오차는 회귀에서 MAE, 분류에서 1 − 균형 정확도입니다."""

    error: float
    baseline_error: float
    margin: float  # 두 오차의 차이에 더하고 빼면 95% 신뢰구간이 됩니다
    won: bool


def row_errors(actual: Values, predicted: Any) -> Floats:
    """행마다의 오차. 평균하면 MAE나 1 − 균형 정확도가 됩니다."""
    if is_number(actual):
        return np.asarray(np.abs(actual.to_numpy() - np.asarray(predicted, float)))
    weights = len(actual) / actual.nunique() / actual.map(actual.value_counts()).to_numpy(float)
    return np.asarray(weights * (actual.to_numpy() != np.asarray(predicted)))


def measure(actual: Values, predicted: Any, baseline: Any, units: Rows) -> Trial:
    """두 오차와 그 차이의 t 구간. 함께 움직이는 행들(`units`)은 증거 하나로 칩니다."""
    ours, theirs = row_errors(actual, predicted), row_errors(actual, baseline)
    gain, floor = pd.Series(theirs - ours), 0.0
    if is_number(actual):
        spread = gain - gain.mean()
    else:  # even a class without a miss might have had one
        spread = gain - gain.groupby(actual.to_numpy()).transform("mean")
        floor = float(((actual.nunique() * actual.value_counts()) ** -2.0).sum())
    sums = spread.groupby(units).sum() / len(gain)
    freedom = max(1, len(sums) - 1)
    margin = stdtrit(freedom, 0.975) * np.sqrt((sums**2).sum() * len(sums) / freedom + floor)
    won = gain.mean() > margin + 1e-12 and len(set(predicted)) > 1  # a constant learnt nothing
    return Trial(ours.mean(), theirs.mean(), margin, bool(won))


def is_coincidence(history: Values, actual: Values, predicted: Any) -> bool:
    """떠도는 종속변수의 높낮이가 어쩌다 맞은 것인지 봅니다. 행은 시간 순서입니다.

    관계없는 두 시계열도 한동안 같은 쪽으로 흘러가곤 합니다. 그래서 오르내림을 따라가거나,
    바로 앞의 값들을 되풀이하는 예측보다 오차가 작아야 우연이 아니라고 봅니다.
    """
    series = pd.concat([history, actual])
    if not drift(outcome(series), chance=0.1) or follows_changes(actual, pd.Series(predicted)):
        return False
    recent = [series.shift()]
    if is_number(series):
        recent.append(series.shift().rolling(4).mean())
    best = min(row_errors(actual, guess.iloc[len(history) :]).mean() for guess in recent)
    return bool(row_errors(actual, predicted).mean() >= best)


def attempt(study: Study, challenge: Challenge, model: Any) -> Trial:
    """같은 설정의 모델을 더 어렵게 나눈 학습용으로 새로 학습시켜 평가합니다."""
    y, codes = study.y, challenge.codes
    if challenge.ordered:
        train, test, _, units = split_times(codes)
        folds = [(train, test)]
    else:  # each group is held out in turn; a table in time order still learns from the past only
        train, test = study.split[:2] if study.time else [np.arange(len(y))] * 2
        turn = np.random.default_rng(0).permutation(codes.max() + 1)[codes] % FOLDS
        folds = [(train[turn[train] != k], test[turn[test] == k]) for k in np.unique(turn[test])]
    parts = pd.concat(_refit(study, model, learn, score) for learn, score in folds)
    if not challenge.ordered:
        test = test[np.argsort(codes[test], kind="stable")]
        units = codes[test]
    actual, guesses = y.iloc[test], parts.loc[test]
    predicted = guesses.pop("model")
    baseline = min((guesses[name] for name in guesses), key=lambda p: row_errors(actual, p).mean())
    trial = measure(actual, predicted, baseline, units)
    if challenge.ordered:
        won = trial.won and not is_coincidence(y.iloc[train], actual, predicted)
    else:  # a few unlike groups widen the interval, however well rows within them are told apart
        ahead = trial.error < trial.baseline_error
        won = trial.won or (ahead and follows_changes(actual, predicted, np.diff(units) == 0))
    return trial._replace(won=won)


def _refit(study: Study, model: Any, learn: Rows, score: Rows) -> pd.DataFrame:
    """The model's and the constant baselines' predictions for the rows `score`."""
    learn = np.random.default_rng(0).permutation(learn)[:ENOUGH]
    x, y = study.x.iloc[learn], study.y.iloc[learn]
    constants = {"mean": y.mean(), "median": y.median()} if study.regression else {}
    guesses = pd.DataFrame(constants or {"mode": study.y.mode()[0]}, index=score)
    if y.nunique() < 2:
        return guesses.assign(model=guesses.iloc[:, 0])
    return guesses.assign(model=clone(model).fit(x, y).predict(study.x.iloc[score]))


def stand_in(study: Study, predicted: Any) -> Any:
    """모델 없이 예측값만 받았을 때, 선형 모델과 트리 가운데 더 비슷하게 예측하는 쪽을 고릅니다."""
    tree: Any
    if study.regression:
        linear, tree = LinearRegression(), TreeRegressor(min_samples_leaf=5)
    else:
        linear = LogisticRegression(class_weight="balanced", max_iter=1000, tol=0.001)
        tree = TreeClassifier(class_weight="balanced", min_samples_leaf=5)
    trees = [clone(tree).set_params(max_depth=depth) for depth in (3, 8)]
    given = pd.Series(predicted, dtype=study.y.dtype)

    def distance(model: Any) -> float:
        return float(row_errors(given, _refit(study, model, *study.split[:2])["model"]).mean())

    return min([with_preprocessing(linear), *trees], key=distance)
