"""평가용 점수에서 말할 수 있는 만큼만 결론으로 적습니다."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from coursekit.evidence.gaps import Trial, is_coincidence, measure, row_errors
from coursekit.evidence.measures import Values
from coursekit.evidence.splitting import MIN_UNITS, Challenge
from coursekit.inputs import column
from coursekit.language import later, tr, tr_count, tr_in
from coursekit.wording import number

from ..metrics import r2
from .cleaning import MIN_CLASS_ROWS
from .study import Study, continued, quoted, sections
from .trials import attempt, stand_in

MIN_TEST_ROWS = 10
COINCIDENCE = later(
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
        raise ValueError(
            tr(
                "{names}의 예측값은 평가용과 같은 {rows:,}개여야 합니다.",
                names=quoted(wrong),
                rows=len(test),
            )
        )
    best = min(baselines, key=lambda name: row_errors(actual, guesses[name]).mean())
    predicted = guesses[chosen]
    trial = measure(actual, predicted, guesses[best], units)
    obstacle = _obstacle(study, actual)
    evidence = [
        study.how,
        _scores(study, tr("평가용 {rows:,}행", rows=len(test)), trial, not obstacle),
    ]
    whom = tr("처음 보는 '{name}'", name=study.group) if study.group else tr_in("rows", "평가용")
    who = {"whom": tr("나중 시기") if study.time else whom, "chosen": chosen, "best": best}
    unproven = tr("{whom}에서 {chosen} 모델이 기준 모델({best})보다 낫다는 증거가 없습니다.", **who)
    if obstacle:
        verdict = [tr("기준 모델보다 나은지 판단할 수 없습니다. {obstacle}", obstacle=obstacle)]
    elif trial.error - trial.baseline_error > trial.margin:
        worse = tr("{whom}에서 {chosen} 모델은 기준 모델({best})보다 못합니다.", **who)
        verdict = [worse + " " + tr("이대로 쓰지 마세요.")]
    elif not trial.won:
        constant = len(set(predicted)) == 1
        why = (
            tr("모든 행에 같은 값을 예측했습니다.")
            if constant
            else tr("신뢰구간이 0을 포함합니다.")
        )
        verdict = [f"{unproven} {why}"]
    elif study.time and is_coincidence(study.y.iloc[train], actual, predicted):
        verdict = [unproven, tr(COINCIDENCE)]
    elif lost := _first_defeat(study, model, predicted, evidence):
        who["whom"] = lost.whom
        verdict = [
            tr("{whom}에서는 {chosen} 모델이 기준 모델({best})보다 낫다는 증거가 없습니다.", **who),
            tr("비슷한 행을 이미 본 경우에만 앞섭니다."),
            lost.advice,
        ]
    else:
        better = tr("{whom}에서 {chosen} 모델은 기준 모델({best})보다 낫습니다.", **who)
        verdict = [better, *_provisos(study, actual, predicted)]
    unused = (
        [tr("쓰지 않은 열: {names}", names=quoted(study.left_out, None))] if study.left_out else []
    )
    limits = _score_limits(study, actual, predicted, guesses[best]) + _data_limits(study)
    return sections(
        {
            tr_in("heading", "결론"): [continued(*verdict), *unused],
            tr_in("heading", "근거"): evidence,
            tr_in("heading", "한계"): limits,
        }
    )


def _provisos(study: Study, actual: Values, predicted: Any) -> Iterator[str]:
    """What takes away from a win."""
    if study.doubts:
        yield tr(
            "단, 예측하는 순간에 {names} 값을 모른다면 무효입니다.", names=quoted(study.doubts)
        )
    if study.regression and (fit := r2(actual, predicted)) < 0:
        yield tr(
            "단, R²는 {score}입니다. 제곱 오차로는 평가용의 평균만 못합니다.", score=number(fit)
        )


def _obstacle(study: Study, actual: Values) -> str:
    """Why the test rows cannot bear a verdict, and what to change."""
    if len(actual) < MIN_TEST_ROWS:
        return tr(
            "평가용이 {actual}행뿐입니다. 표가 40행은 되도록 행을 더 모으세요.", actual=len(actual)
        )
    if actual.nunique() < 2:
        return tr("평가용의 종속변수가 모두 같은 값입니다. 다른 값도 나올 때까지 행을 더 모으세요.")
    if (units := len(set(study.split.groups))) < MIN_UNITS:
        return tr(
            "평가용의 묶음이 {units}개뿐입니다. "
            "{least}개가 되도록 대상을 더 모으거나, 이미 본 대상만 예측한다면 GROUP = "
            "None으로 바꾸세요.",
            units=units,
            least=MIN_UNITS,
        )
    if not study.regression and (actual.value_counts() >= MIN_CLASS_ROWS).sum() < 2:
        return tr(
            "평가용에 드문 클래스가 {least}행도 없습니다. "
            "그 클래스의 행을 더 모으거나, 비슷한 클래스끼리 합치세요.",
            least=MIN_CLASS_ROWS,
        )
    return ""


def _first_defeat(
    study: Study, model: Any, predicted: Any, evidence: list[str]
) -> Challenge | None:
    """Runs the harder splits, adding each score to `evidence`, until one is lost."""
    if study.challenges and model is None:
        model = stand_in(study, predicted)
        evidence.append(tr("아래는 예측값이 가장 비슷한 모델을 대신 학습시켜 얻은 점수입니다."))
    for challenge in study.challenges:
        trial = attempt(study, challenge, model)
        evidence.append(_scores(study, challenge.whom, trial, interval=True))
        clear = trial.baseline_error - trial.error > trial.margin
        if trial.won and not clear:
            why = tr("구간은 0을 포함하지만, 점수가 앞서고 묶음 안의 차이도 맞힙니다.")
            evidence[-1] = continued(evidence[-1], why)
        elif clear and not trial.won:
            evidence[-1] = continued(evidence[-1], tr(COINCIDENCE))
        if not trial.won:
            return challenge
    return None


def _scores(study: Study, whom: str, trial: Trial, interval: bool) -> str:
    label, ours, theirs = "MAE", trial.error, trial.baseline_error
    if not study.regression:
        label, ours, theirs = tr("균형 정확도"), 1 - ours, 1 - theirs
    gap, low, high = (number(ours - theirs + way * trial.margin) for way in (0, -1, 1))
    line = tr(
        "{whom}의 {label}: 모델 {ours}, 기준 모델 {theirs}",
        whom=whom,
        label=label,
        ours=number(ours),
        theirs=number(theirs),
    )
    return (
        tr(
            "{line}, 차이 {gap} (95% 신뢰구간 [{low}, {high}])",
            line=line,
            gap=gap,
            low=low,
            high=high,
        )
        if interval
        else line
    )


def _score_limits(study: Study, actual: Values, predicted: Any, baseline: Any) -> list[str]:
    """What the main metric alone would hide."""
    limits = []
    if study.regression:
        errors = actual.to_numpy() - predicted
        if abs(bias := errors.mean()) > 0.3 * np.abs(errors).mean():
            way = (
                tr("과소 예측 쪽으로 쏠려 있습니다.")
                if bias > 0
                else tr("과대 예측 쪽으로 쏠려 있습니다.")
            )
            limits.append(tr("편향이 {bias}입니다. {way}", bias=number(bias), way=way))
        if np.abs(errors).mean() < 0.01 * row_errors(actual, baseline).mean():
            limits.append(tr("점수가 거의 완벽합니다. 여러 열로 답이 계산되지 않는지 살펴보세요."))
        return limits
    right, usual = (pd.Series(actual.to_numpy() == guess) for guess in (predicted, baseline))
    if right.mean() < usual.mean():
        limits.append(
            tr(
                "정확도는 {ours:.1%}로, 기준 모델의 {theirs:.1%}보다 낮습니다.",
                ours=right.mean(),
                theirs=usual.mean(),
            )
        )
    if (recall := right.groupby(actual.to_numpy()).mean()).min() < 1:
        limits.append(
            tr(
                "재현율이 가장 낮은 클래스는 '{label}'({recall:.0%})입니다.",
                label=recall.idxmin(),
                recall=recall.min(),
            )
        )
    counts = actual.value_counts().reindex(study.y.unique(), fill_value=0)
    if len(few := counts.index[counts < MIN_TEST_ROWS]):
        limits.append(
            tr(
                "평가용에 {least}행도 없어 점수가 불안정한 클래스: {names}",
                least=MIN_TEST_ROWS,
                names=quoted(few),
            )
        )
    return limits


def _data_limits(study: Study) -> list[str]:
    limits = []
    for name, values in study.x.select_dtypes(exclude="number").items():
        unseen = 1 - values.iloc[study.split.test].isin(values.iloc[study.split.train]).mean()
        if unseen > 0.2:
            limits.append(
                tr(
                    "평가용 행의 {unseen:.0%}에는 학습용에 없던 '{name}' 값이 있습니다.",
                    unseen=unseen,
                    name=name,
                )
            )
    if lost := sum(study.dropped.values()):
        limits.append(tr_count("점검에서 뺀 {n:,}행은 점수에 들어 있지 않습니다.", lost))
    if study.time:
        limits.append(tr("최근 값을 알 수 있다면 '지난주와 같다' 같은 예측과도 비교해 보세요."))
    return [*limits, tr("예측하는 순간에 모르는 열을 썼다면 실제 성능은 이보다 낮습니다.")]
