"""Build any sound model. The problem's own `trial` refits it and says what is wrong with it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coursekit.language import tr

from ...checking import accidents
from ...checking.calling import call
from ...checking.quoting import quote_answer, quote_error
from ...checking.result import Mistake, Result
from .value import Computed


@dataclass(kw_only=True, eq=False, repr=False)
class Model(Computed):
    """`trial(fresh, submitted, seed, thorough)` returns a mistake, or None for a sound model.

    `fresh` is an unfitted clone to train on a split of the trial's own. `submitted` is the
    learner's object, only to be read: its `feature_names_in_` names the columns that were used.
    """

    trial: Callable[[Any, Any, int, bool], Mistake | None]

    def assess(self, answer: Any, seed: int, thorough: bool) -> Result:
        from sklearn.base import clone

        if isinstance(answer, type) or not all(hasattr(answer, m) for m in ("fit", "get_params")):
            return self.failed(accidents.NOT_A_MODEL, quote_answer(answer))
        outcome = call(lambda: self.trial(clone(answer), answer, seed, thorough), ())
        if outcome.error:
            detail = (
                tr("모델을 다시 학습하다가 오류가 났습니다.") + f"\n{quote_error(outcome.error)}"
            )
            return self.failed(None, detail, "error")
        if outcome.value:
            return self.failed(outcome.value)
        return self.correct(tr("새로 나눈 데이터로 다시 학습해도 기준 모델보다 낫습니다."))
