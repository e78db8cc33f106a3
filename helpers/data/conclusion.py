"""평가용 점수에서 말할 수 있는 만큼만 결론으로 적습니다."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit.evidence.gaps import Trial, is_coincidence, measure, row_errors
from coursekit.evidence.measures import Values
from coursekit.evidence.splitting import MIN_UNITS, Challenge
from coursekit.inputs import column
from coursekit.wording import number

from ..metrics import r2
from .cleaning import MIN_CLASS_ROWS
from .study import Study, quoted, sections
from .trials import attempt, stand_in

MIN_TEST_ROWS = 10
COINCIDENCE = (
    "점수는 앞서지만 흐름이 우연히 맞았을 수 있습니다. "
    "오르내림을 따라가지 못하고, 최근 값을 되풀이하는 예측보다 못합니다."
)


def conclude(
    study: Study,
    predictions: Mapping[str, ArrayLike],
    chosen: str,
    baselines: Sequence[str],
    model: Any = None,
) -> str:
    """검증으로 고른 모델 `chosen`을 가장 센 기준 모델과 비교해 결론, 근거, 한계를 적습니다.

    평가용에서 이겼다면 `model`의 복사본을 더 어렵게 나눈 표에서도 학습시켜 봅니다.
    `model`을 주지 않으면 예측값이 가장 비슷한 선형 모델이나 트리가 대신 나섭니다.
    """
    train, test, _, units = study.split
    actual = study.y.iloc[test]
    guesses = {name: column(predictions[name], name) for name in [chosen, *baselines]}
    if wrong := [name for name in guesses if len(guesses[name]) != len(test)]:
        raise ValueError(f"{quoted(wrong)}의 예측값은 평가용과 같은 {len(test):,}개여야 합니다.")
    best = min(baselines, key=lambda name: row_errors(actual, guesses[name]).mean())
    predicted, rival = guesses[chosen], f"기준 모델({best})"
    trial = measure(actual, predicted, guesses[best], units)
    obstacle = _obstacle(study, actual)
    evidence = [study.how, _scores(study, f"평가용 {len(test):,}행", trial, not obstacle)]
    whom = f"처음 보는 '{study.group}'" if study.group else "평가용"
    whom = "나중 시기" if study.time else whom
    unproven = f"{chosen} 모델이 {rival}보다 낫다는 증거가 없습니다."
    if obstacle:
        verdict = f"기준 모델보다 나은지 판단할 수 없습니다. {obstacle}"
    elif trial.error - trial.baseline_error > trial.margin:
        verdict = f"{whom}에서 {chosen} 모델은 {rival}보다 못합니다. 이대로 쓰지 마세요."
    elif not trial.won:
        constant = len(set(predicted)) == 1
        why = "모든 행에 같은 값을 예측했습니다." if constant else "신뢰구간이 0을 포함합니다."
        verdict = f"{whom}에서 {unproven} {why}"
    elif study.time and is_coincidence(study.y.iloc[train], actual, predicted):
        verdict = f"{whom}에서 {unproven}\n  {COINCIDENCE}"
    elif lost := _first_defeat(study, model, predicted, evidence):
        only = "비슷한 행을 이미 본 경우에만 앞섭니다."
        verdict = f"{lost.whom}에서는 {unproven}\n  {only}\n  {lost.advice}"
    else:
        verdict = f"{whom}에서 {chosen} 모델은 {rival}보다 낫습니다."
        if study.doubts:
            verdict += f"\n  단, 예측하는 순간에 {quoted(study.doubts)} 값을 모른다면 무효입니다."
        if study.regression and (fit := r2(actual, predicted)) < 0:
            verdict += f"\n  단, R²는 {number(fit)}입니다. 제곱 오차로는 평가용의 평균만 못합니다."
    unused = [f"쓰지 않은 열: {quoted(study.left_out, None)}"] if study.left_out else []
    limits = _score_limits(study, actual, predicted, guesses[best]) + _data_limits(study)
    return sections({"결론": [verdict, *unused], "근거": evidence, "한계": limits})


def _obstacle(study: Study, actual: Values) -> str:
    """Why the test rows cannot bear a verdict, and what to change."""
    if len(actual) < MIN_TEST_ROWS:
        return f"평가용이 {len(actual)}행뿐입니다. 표가 40행은 되도록 행을 더 모으세요."
    if actual.nunique() < 2:
        return "평가용의 종속변수가 모두 같은 값입니다. 다른 값도 나올 때까지 행을 더 모으세요."
    if (units := len(set(study.split.groups))) < MIN_UNITS:
        return (
            f"평가용의 묶음이 {units}개뿐입니다. {MIN_UNITS}개가 되도록 대상을 더 모으거나, "
            "이미 본 대상만 예측한다면 GROUP = None으로 바꾸세요."
        )
    if not study.regression and (actual.value_counts() >= MIN_CLASS_ROWS).sum() < 2:
        return (
            f"평가용에 드문 클래스가 {MIN_CLASS_ROWS}행도 없습니다. "
            "그 클래스의 행을 더 모으거나, 비슷한 클래스끼리 합치세요."
        )
    return ""


def _first_defeat(
    study: Study, model: Any, predicted: Any, evidence: list[str]
) -> Challenge | None:
    """Runs the harder splits, adding each score to `evidence`, until one is lost."""
    if study.challenges and model is None:
        model = stand_in(study, predicted)
        evidence.append("아래는 예측값이 가장 비슷한 모델을 대신 학습시켜 얻은 점수입니다.")
    for challenge in study.challenges:
        trial = attempt(study, challenge, model)
        evidence.append(_scores(study, challenge.whom, trial, interval=True))
        clear = trial.baseline_error - trial.error > trial.margin
        if trial.won and not clear:
            evidence[-1] += "\n  구간은 0을 포함하지만, 점수가 앞서고 묶음 안의 차이도 맞힙니다."
        elif clear and not trial.won:
            evidence[-1] += f"\n  {COINCIDENCE}"
        if not trial.won:
            return challenge
    return None


def _scores(study: Study, whom: str, trial: Trial, interval: bool) -> str:
    label, ours, theirs = "MAE", trial.error, trial.baseline_error
    if not study.regression:
        label, ours, theirs = "균형 정확도", 1 - ours, 1 - theirs
    gap, low, high = (number(ours - theirs + way * trial.margin) for way in (0, -1, 1))
    line = f"{whom}의 {label}: 모델 {number(ours)}, 기준 모델 {number(theirs)}"
    return f"{line}, 차이 {gap} (95% 신뢰구간 [{low}, {high}])" if interval else line


def _score_limits(study: Study, actual: Values, predicted: Any, baseline: Any) -> list[str]:
    """What the main metric alone would hide."""
    limits = []
    if study.regression:
        errors = actual.to_numpy() - predicted
        if abs(bias := errors.mean()) > 0.3 * np.abs(errors).mean():
            way = "과소" if bias > 0 else "과대"
            limits.append(f"편향이 {number(bias)}입니다. {way} 예측 쪽으로 쏠려 있습니다.")
        if np.abs(errors).mean() < 0.01 * row_errors(actual, baseline).mean():
            limits.append("점수가 거의 완벽합니다. 여러 열로 답이 계산되지 않는지 살펴보세요.")
        return limits
    right, usual = (pd.Series(actual.to_numpy() == guess) for guess in (predicted, baseline))
    if right.mean() < usual.mean():
        limits.append(
            f"정확도는 {right.mean():.1%}로, 기준 모델의 {usual.mean():.1%}보다 낮습니다."
        )
    if (recall := right.groupby(actual.to_numpy()).mean()).min() < 1:
        limits.append(f"재현율이 가장 낮은 클래스는 '{recall.idxmin()}'({recall.min():.0%})입니다.")
    counts = actual.value_counts().reindex(study.y.unique(), fill_value=0)
    if len(few := counts.index[counts < MIN_TEST_ROWS]):
        limits.append(f"평가용에 {MIN_TEST_ROWS}행도 없어 점수가 불안정한 클래스: {quoted(few)}")
    return limits


def _data_limits(study: Study) -> list[str]:
    limits = []
    for name, values in study.x.select_dtypes(exclude="number").items():
        unseen = 1 - values.iloc[study.split.test].isin(values.iloc[study.split.train]).mean()
        if unseen > 0.2:
            limits.append(f"평가용 행의 {unseen:.0%}에는 학습용에 없던 '{name}' 값이 있습니다.")
    if lost := sum(study.dropped.values()):
        limits.append(f"점검에서 뺀 {lost:,}행은 점수에 들어 있지 않습니다.")
    if study.time:
        limits.append("최근 값을 알 수 있다면 '지난주와 같다' 같은 예측과도 비교해 보세요.")
    return [*limits, "예측하는 순간에 모르는 열을 썼다면 실제 성능은 이보다 낮습니다."]
