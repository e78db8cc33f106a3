"""더 어렵게 나눈 표에서 모델을 다시 학습시켜 봅니다."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.linear_model import LinearRegression, LogisticRegression

from coursekit.evidence.gaps import Trial, is_coincidence, measure, row_errors
from coursekit.evidence.measures import follows_changes
from coursekit.evidence.splitting import ENOUGH, FOLDS, Challenge, split_times
from coursekit.inputs import Indices
from coursekit.tree.estimators import TreeClassifier, TreeRegressor

from .models import with_preprocessing
from .study import Study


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


def _refit(study: Study, model: Any, learn: Indices, score: Indices) -> pd.DataFrame:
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
