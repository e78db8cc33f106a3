"""평가용 점수에서 말할 수 있는 만큼만 결론으로 적습니다."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit.wording import number

from ..comparison import compare
from ..metrics import mae, r2
from .inspection import MIN_CLASS_ROWS, ORDERED, SKIPPED, Study, quoted

MIN_GROUPS = 20  # with fewer, a bootstrap interval is too narrow to trust


def balanced_accuracy(y_true: ArrayLike, y_pred: ArrayLike) -> float:
    """실제값에 있는 클래스마다 재현율을 구해 평균합니다."""
    actual = np.asarray(y_true)
    codes = pd.factorize(actual)[0]
    return float((np.bincount(codes, actual == np.asarray(y_pred)) / np.bincount(codes)).mean())


def conclude(
    study: Study, predictions: Mapping[str, ArrayLike], chosen: str, baselines: Sequence[str]
) -> str:
    """검증으로 고른 모델 `chosen`을 가장 센 기준 모델과 견주어 결론, 근거, 한계를 적습니다."""
    y = study.y.iloc[study.split.test]
    values = np.array([y, *(predictions[name] for name in [chosen, *baselines])])
    if not study.regression:  # `compare` takes numbers
        values = pd.factorize(values.ravel())[0].reshape(values.shape)
    actual, model, *simple = values
    label, metric, sign = (
        ("MAE", mae, -1) if study.regression else ("균형 정확도", balanced_accuracy, 1)
    )
    best = int(np.argmax([sign * metric(actual, guess) for guess in simple]))
    ours, theirs = metric(actual, model), metric(actual, simple[best])
    rival = f"기준 모델({baselines[best]})"
    evidence = [f"평가용 {len(y):,}행의 {label}: {chosen} {number(ours)}, {rival} {number(theirs)}"]
    counts = y.groupby(y).size()
    if (units := len(set(study.split.groups))) < MIN_GROUPS:
        unit = "시점" if study.time else "행" if units == len(y) else "묶음"
        verdict = f"평가용의 {unit}이 {units}개뿐이라, 기준 모델보다 나은지 판단할 수 없습니다."
    elif not study.regression and (counts >= MIN_CLASS_ROWS).sum() < 2:
        verdict = "평가용에 드문 클래스의 행이 너무 적어, 기준 모델보다 나은지 판단할 수 없습니다."
    else:
        gap = compare(actual, model, simple[best], metric, study.split.groups)
        difference, low, high = map(number, gap)
        evidence.append(f"차이(모델 − 기준 모델) {difference}, 95% 구간 [{low}, {high}]")
        if gap.low <= 0 <= gap.high:
            verdict = f"{chosen} 모델이 {rival}보다 낫다는 증거가 없습니다. 구간이 0을 포함합니다."
        elif sign * gap.low > 0:
            verdict = f"이 평가용에서 {chosen} 모델은 {label} 기준으로 {rival}보다 낫습니다."
            verdict += "".join(f"\n  단, {line}" for line in _provisos(study, actual, model))
        else:
            verdict = f"{chosen} 모델은 {rival}보다 못합니다. 이대로 쓰지 마세요."
    limits = _score_limits(study, actual, model, simple[best]) + _data_limits(study)
    sections = {"결론": [verdict], "근거": [*evidence, study.how], "한계": limits}
    return "\n\n".join("\n- ".join([f"[{title}]", *lines]) for title, lines in sections.items())


def _provisos(study: Study, actual: Any, model: Any) -> list[str]:
    """What could undo a win."""
    provisos = []
    if ORDERED in study.notes:
        provisos.append("시간 순서로 쌓인 표라면, 무작위로 나눈 점수는 실제보다 후하기 쉽습니다.")
    if study.doubts:
        provisos.append(
            f"예측하는 순간에 {quoted(study.doubts)} 값을 모른다면 이 점수는 무효입니다."
        )
    fit = (r2 if study.regression else balanced_accuracy)(actual, model)
    if len(set(model)) == 1:
        provisos.append("모든 행에 같은 값을 예측했으므로, 더 나은 상수 예측일 뿐입니다.")
    if fit < 0:
        provisos.append(f"R²는 {number(fit)}입니다. 제곱 오차로는 평가용의 평균만 못합니다.")
    if fit >= 0.98:
        provisos.append("점수가 거의 완벽합니다. 찾지 못한 누수가 없는지 먼저 살펴보세요.")
    return provisos


def _score_limits(study: Study, actual: Any, model: Any, baseline: Any) -> list[str]:
    """What the main metric alone would hide."""
    limits = []
    if study.regression:
        if abs(bias := float(np.mean(actual - model))) > 0.3 * mae(actual, model):
            way = "과소" if bias > 0 else "과대"
            limits.append(f"편향이 {number(bias)}입니다. {way} 예측 쪽으로 쏠려 있습니다.")
        return limits
    right, usual = np.mean(actual == model), np.mean(actual == baseline)
    if right < usual:
        limits.append(f"정확도는 {right:.1%}로, 기준 모델의 {usual:.1%}보다 낮습니다.")
    labels = study.y.iloc[study.split.test]
    recall = pd.Series(actual == model).groupby(labels.to_numpy()).mean()
    limits.append(f"재현율이 가장 낮은 클래스는 '{recall.idxmin()}'({recall.min():.0%})입니다.")
    if few := [name for name in study.y.unique() if (labels == name).sum() < 2 * MIN_CLASS_ROWS]:
        limits.append(
            f"평가용에 {2 * MIN_CLASS_ROWS}행도 없어 점수가 불안정한 클래스: {quoted(few)}"
        )
    return limits


def _data_limits(study: Study) -> list[str]:
    limits = []
    for name, column in study.x.select_dtypes(exclude="number").items():
        unseen = 1 - column.iloc[study.split.test].isin(column.iloc[study.split.train]).mean()
        if unseen > 0.2:
            limits.append(f"평가용 행의 {unseen:.0%}에는 학습용에 없던 '{name}' 값이 있습니다.")
    if lost := sum(count for why, count in study.dropped.items() if why not in SKIPPED.values()):
        limits.append(f"점검에서 뺀 {lost:,}행은 점수에 들어 있지 않습니다.")
    if study.time:
        limits.append("'지난주와 같다'처럼 최근 값을 쓰는 기준 모델과는 견주지 않았습니다.")
    else:
        limits.append("무작위로 나눈 점수이므로, 다른 시기에도 통하는지는 알 수 없습니다.")
    return [*limits, "자동 점검이 찾지 못한 누수가 있으면 실제 성능은 이보다 낮을 수 있습니다."]
