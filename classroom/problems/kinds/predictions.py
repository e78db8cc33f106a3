"""Predict held-out rows, as in a competition. The score alone decides; the rest explains it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from coursekit.language import later, tr, tr_count

from ...checking.calling import call
from ...checking.quoting import code, quote, quote_answer, quote_error
from ...checking.result import Mistake, Result
from .. import mistakes as m
from ..source import Code, paragraphs
from .value import Computed

UNRELATED = 0.1  # a correlation below this is what shuffled predictions have
SAME_COLUMN = 0.95  # the share of rows on which predictions repeat a column


class _Refused(Exception):
    """The answer cannot be scored."""

    def __init__(self, mistake: Mistake, detail: str = "") -> None:
        self.mistake, self.detail = mistake, detail


@dataclass(kw_only=True, eq=False, repr=False)
class Predictions(Computed):
    """The set-up binds `train` and `table`, which is `held_out()` without `target` and `leak`.

    With `positive`, the target has two classes and is scored by balanced accuracy; otherwise by
    MAE. A score from `bar` to `limit`, as it is shown, is correct. `present` predicts as the
    method in use does, from given values.
    """

    table: str
    target: str
    leak: str
    held_out: Code
    present: Code
    bar: float
    limit: float
    advice: str  # for a score that misses the bar
    positive: str | None = None

    def statement_for(self, seed: int) -> str:
        beyond = later("{limit} 초과") if self.positive else later("{limit} 미만")
        rule = tr(
            "**통과 기준: {goal}.** 지금 방식을 뚜렷이 이기는 점수입니다. 다만 답을 보지 "
            "않고는 얻기 어려운 점수({beyond})는 정답으로 치지 않습니다.",
            goal=self._goal,
            beyond=tr(beyond, limit=self._shown(self.limit)),
        )
        return paragraphs(super().statement_for(seed), rule)

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        is_model = hasattr(answer, "predict") and not isinstance(answer, type)
        try:
            predicted = self._read(self._predict(answer) if is_model else answer)
        except _Refused as refusal:
            return self.failed(refusal.mistake, refusal.detail)
        return self._scored(answer, predicted, is_model)

    def _scored(self, answer: Any, predicted: Any, is_model: bool) -> Result:
        scores = self._scores(predicted)
        if self._margin(predicted, self.limit) > 0:
            advice = tr("빼야 할 열: {columns}", columns=self._forbidden)
            return self.failed(m.TOO_GOOD, f"{scores}\n{advice}")
        # Least squares leaves no bias on the rows that it was fitted on, and only on those.
        if not self.positive and abs(np.mean(self._actual - predicted)) < 1e-6:
            return self.failed(m.FITTED_ON_TEST, scores)
        if self._margin(predicted, self.bar) >= 0:
            return self.correct(scores)
        mistake = self._wrong_order(answer, predicted) or self._wrong_target(predicted)
        lines = [scores, tr("통과 기준은 {goal}입니다.", goal=self._goal)]
        if mistake is None:
            lines.append(self.advice)
        if is_model:
            fed = tr("모델에는 {table}의 열을 그대로 넣었습니다.", table=code(self.table))
            lines.append(f"{fed} {self._own_way}")
        return self.failed(mistake or m.NO_WIN, "\n".join(lines))

    @cached_property
    def _given(self) -> dict[str, Any]:
        return self._namespace({})

    @cached_property
    def _rows(self) -> Any:
        return self.held_out()

    @cached_property
    def _actual(self) -> Any:
        return self._read(self._rows[self.target])

    @cached_property
    def _present(self) -> Any:
        return self._read(self._computed(self.present, {}))

    @property
    def _known(self) -> Any:
        return self._given["train"][self.target]

    @property
    def _forbidden(self) -> str:
        return f"{code(self.target)}, {code(self.leak)}"

    @property
    def _own_way(self) -> str:
        return tr(
            "학습할 때 표를 손질했다면 {table}도 똑같이 손질해 `predict`에 넣고, "
            "그 결과를 {name}에 담으세요.",
            table=code(self.table),
            name=code(self.name),
        )

    @property
    def _goal(self) -> str:
        goal = later("균형 정확도 {bar} 이상") if self.positive else later("MAE {bar} 이하")
        return tr(goal, bar=self._shown(self.bar))

    def _shown(self, score: float) -> str:
        return f"{score:.3f}" if self.positive else f"{score:.1f}"

    def _score(self, predicted: Any) -> str:
        from helpers import balanced_accuracy, mae

        return self._shown((balanced_accuracy if self.positive else mae)(self._actual, predicted))

    def _margin(self, predicted: Any, mark: float) -> float:
        """By how much the score, as it is shown, is better than `mark`."""
        return (float(self._score(predicted)) - mark) * (1 if self.positive else -1)

    def _scores(self, predicted: Any) -> str:
        constant = self._known.mode()[0] if self.positive else self._known.mean()
        baseline = self._score(self._read([constant] * len(predicted)))
        line = (
            later("균형 정확도: 내 예측 {mine}, 지금 방식 {present}, 늘 '{label}' {baseline}")
            if self.positive
            else later("MAE: 내 예측 {mine}, 지금 방식 {present}, 전체 평균 {baseline}")
        )
        mine, present = self._score(predicted), self._score(self._present)
        return tr(line, mine=mine, present=present, label=constant, baseline=baseline)

    def _predict(self, model: Any) -> Any:
        """What the model says of the table as it is. A pipeline may name columns that it drops."""
        table = self._given[self.table]
        names = list(getattr(model, "feature_names_in_", table.columns))
        outcome = call(model.predict, (table[[name for name in names if name in table]],))
        if not outcome.error:
            return outcome.value
        missing = [name for name in names if name not in table]
        for column, mistake in [(self.leak, m.LEAKAGE), (self.target, m.TARGET_USED)]:
            if any(name == column or str(name).startswith(f"{column}_") for name in missing):
                advice = tr("{columns} 열을 빼고 다시 학습하세요.", columns=self._forbidden)
                raise _Refused(mistake, advice)
        if len(missing) > 3:
            why = tr("표에 없는 열: {columns} 등", columns=quote(missing[:3]))
        elif missing:
            why = tr("표에 없는 열: {columns}", columns=quote(missing))
        else:
            why = tr(
                "`fit`까지 마쳤는지도 확인하세요. 오류: {error}", error=quote_error(outcome.error)
            )
        raise _Refused(m.CANNOT_PREDICT, f"{self._own_way}\n{why}")

    def _read(self, answer: Any) -> Any:
        """One float for each row, by position. For classes, 1 is `positive` and 0 the other."""
        import pandas as pd

        if not isinstance(answer, list | tuple) and not getattr(answer, "shape", ()):
            raise _Refused(m.NOT_PREDICTIONS, quote_answer(answer))
        values = call(np.array, (answer, object)).value
        if values is None or values.shape[1:] not in [(), (1,)]:
            advice = (
                tr("`predict_proba`가 아니라 `predict`의 결과만 담으세요.")
                if self.positive
                else tr("`predict`의 결과만 담으세요.")
            )
            raise _Refused(m.NOT_PREDICTIONS, f"{tr('한 행에 값이 여러 개입니다.')} {advice}")
        self._require_length(len(values))
        given = pd.Series(values.ravel())
        if gaps := int(given.isna().sum()):
            raise _Refused(
                m.NOT_PREDICTIONS, tr_count("예측값 가운데 {n:,}개가 결측값입니다.", gaps)
            )
        codes = {label: label == self.positive for label in self._known.unique() if self.positive}
        coded = given.map(lambda value: codes.get(value, value) if np.isscalar(value) else None)
        numbers = pd.to_numeric(coded, errors="coerce").to_numpy(float)
        usable = np.isin(numbers, [0, 1]) if self.positive else np.isfinite(numbers)
        if usable.all():
            return numbers
        found = tr("받은 값에 {value} 같은 것이 있습니다.", value=quote(given[~usable].iloc[0]))
        if not self.positive:
            wanted = tr("예측값은 모두 유한한 숫자여야 합니다.")
            raise _Refused(m.NOT_PREDICTIONS, f"{wanted} {found}")
        if ((numbers >= 0) & (numbers <= 1)).all():
            raise _Refused(m.PROBABILITIES, found)
        wanted = tr("예측값은 {labels} 또는 0과 1이어야 합니다.", labels=quote(sorted(codes)))
        raise _Refused(m.WRONG_TARGET, f"{wanted} {found} {self._check_target}")

    def _require_length(self, length: int) -> None:
        if length == len(self._rows):
            return
        cause = (
            tr("`train`을 예측한 것 같습니다.")
            if length == len(self._known)
            else tr("다른 표를 예측했거나, `dropna` 등으로 행을 지우지 않았는지 보세요.")
        )
        counts = tr_count(
            "{table}에는 {rows:,}행이 있는데 예측값은 {n:,}개입니다.",
            length,
            table=code(self.table),
            rows=len(self._rows),
        )
        raise _Refused(m.WRONG_LENGTH, f"{counts} {cause}")

    @property
    def _check_target(self) -> str:
        return tr("`fit`에 넣은 종속변수가 {target} 열인지 확인하세요.", target=code(self.target))

    def _wrong_order(self, answer: Any, predicted: Any) -> Mistake | None:
        labels = self._rows.index.to_numpy()
        index = list(answer.index) if hasattr(answer, "iloc") else []
        orders = [list(labels), list(range(len(labels)))]
        if any(index != order and set(index) == set(order) for order in orders):
            cause = tr("인덱스의 순서가 {table}의 것과 다릅니다.", table=code(self.table))
        elif self._margin(predicted[labels.argsort().argsort()], self.bar) >= 0:
            cause = tr("예측값이 인덱스의 번호순으로 놓여 있습니다.")
        elif _is_sorted(predicted) and not _is_sorted(self._present, len(set(predicted))):
            cause = tr("예측값이 크기순으로 정렬되어 있습니다.")
        else:
            return None
        return m.WRONG_ORDER.saying(f"{cause} {m.WRONG_ORDER.message}")

    def _wrong_target(self, predicted: Any) -> Mistake | None:
        if np.ptp(predicted) == 0:
            return m.ONE_PREDICTION.saying(f"{m.ONE_PREDICTION.message} {self._check_target}")
        if self.positive and self._margin(1 - predicted, self.bar) >= 0:
            meaning = tr("1과 `True`는 '{label}' 쪽을 뜻합니다.", label=self.positive)
            return m.CLASSES_FLIPPED.saying(f"{m.CLASSES_FLIPPED.message} {meaning}")
        if cause := self._other_classes(predicted) if self.positive else self._scale(predicted):
            return m.WRONG_TARGET.saying(f"{cause} {self._check_target}")
        if np.corrcoef(self._actual, predicted)[0, 1] < UNRELATED:
            return m.UNRELATED.saying(f"{m.UNRELATED.message} {self._check_target}")
        return None

    def _other_classes(self, predicted: Any) -> str:
        for name, column in self._given[self.table].items():
            same = np.mean((column == column.iloc[0]) == predicted)
            if column.nunique() == 2 and max(same, 1 - same) > SAME_COLUMN:
                return tr("예측값이 {column} 열을 거의 그대로 따라갑니다.", column=code(name))
        return ""

    def _scale(self, predicted: Any) -> str:
        middle, low, high = np.median(predicted), self._known.min(), self._known.max()
        if low <= middle <= high:
            return ""
        if middle > high:
            guess = tr("{column}처럼 값이 더 큰 열을 예측한 것 같습니다.", column=code(self.leak))
        else:
            guess = tr("종속변수에 로그를 씌웠거나 스케일링했다면 예측값을 원래 단위로 되돌리세요.")
        scales = tr(
            "예측값의 중앙값이 {median:,.1f}인데, 학습용의 {target} 값은 "
            "{low:,.0f}부터 {high:,.0f}까지입니다.",
            median=middle,
            target=code(self.target),
            low=low,
            high=high,
        )
        return f"{scales} {guess}"


def _is_sorted(values: Any, levels: int = 2) -> bool:
    """Whether there are at least `levels` different values, and they only rise or only fall."""
    steps = np.diff(values)
    return len(set(values)) >= levels and bool((steps >= 0).all() or (steps <= 0).all())
