"""The trial of a project's model: rebuild the table that it was fitted on, refit it and score it.

A fitted model keeps only the names of its columns. Dummy columns are rebuilt from those names.
Whether text had been coded and numbers scaled is found by seeing which table the model suits.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ..checking import accidents
from ..checking.quoting import code, quote
from ..checking.result import Mistake
from .mistakes import LEAKAGE

if TYPE_CHECKING:
    from pandas import DataFrame

COMMON = 20  # rows with a rarer category are left out, so that no encoder meets an unseen one
FEW_VALUES = 12  # a numeric column with no more than this may have been encoded as categories
STEPS = "7장 「모델링 다섯 단계」"
LEAK = "15장 「너무 좋은 점수와 데이터 누수」"

RULES = """
        - `fit`까지 마친 모델을 담습니다. 열 이름이 남도록 **DataFrame으로** 학습하세요.
        - 열은 일부만 골라도 됩니다. `pd.get_dummies`, 파이프라인, `GridSearchCV`, 랜덤 포레스트,
          `helpers`의 나무를 모두 쓸 수 있습니다.
        - 스케일링은 `make_pipeline(StandardScaler(), 모델)`처럼 모델에 묶는 것이 가장 확실합니다.
          `make_pipeline`(`sklearn.pipeline`)은 손질과 모델을 이어 하나의 모델로 만듭니다.
        - 채점기는 원래 데이터에서 다시 시작하므로, 직접 만든 열은 파이프라인 안에서 만들어야
          합니다. 표를 받아 `table.assign(새열=...)`을 반환하는 함수 `add_columns`를 정의하고
          `make_pipeline(FunctionTransformer(add_columns), 모델)`로 묶으세요. `StandardScaler`와
          `FunctionTransformer`는 `sklearn.preprocessing`에 있습니다.
"""

NOT_FITTED = Mistake(
    "model-not-fitted",
    "학습하지 않은 모델",
    "선언만 하고 학습하지 않은 모델입니다. 어느 열을 쓰는지 알 수 있도록 `fit`까지 마치세요.",
    STEPS,
)
NO_NAMES = Mistake(
    "fitted-without-names",
    "열 이름 없이 학습",
    "모델에 열 이름이 남아 있지 않아 어느 열을 썼는지 알 수 없습니다. NumPy 배열 대신 "
    "DataFrame으로 학습하세요. 스케일러의 결과도 배열이므로 "
    "`make_pipeline(StandardScaler(), 모델)`로 묶어 원래의 표를 넣습니다. 직접 만든 변환 "
    "클래스가 첫 단계라면 그 앞에 `FunctionTransformer()`를 두세요.",
    STEPS,
)
HOME_MADE = Mistake(
    "home-made-column",
    "파이프라인 밖에서 만든 열",
    "원래 데이터에 없어서 채점기가 다시 만들 수 없는 열입니다. 열을 만드는 함수를 "
    "`make_pipeline(FunctionTransformer(함수), 모델)`로 묶고 원래의 열만 넣어 학습하세요. "
    "가변수화한 열은 `pd.get_dummies`가 붙인 이름 그대로 둡니다.",
    STEPS,
)
TARGET_USED = Mistake(
    "target-as-feature",
    "종속변수를 독립변수로",
    "맞히려는 값이 독립변수에 들어 있습니다. 답을 보고 답을 맞히는 셈입니다.",
    LEAK,
)
CLASSIFIER_USED = Mistake(
    "classifier-on-numbers",
    "숫자 종속변수에 분류 모델",
    "숫자를 예측하는 문제에 분류 모델을 썼습니다. 회귀 모델을 고르세요.",
    "14장 「criterion과 나무의 종류」",
)
REGRESSOR_USED = Mistake(
    "regressor-on-classes",
    "클래스 종속변수에 회귀 모델",
    "두 클래스 가운데 하나를 답하는 분류 모델이 아닙니다. 모델의 종류와 종속변수를 확인하세요.",
    "14장 「criterion과 나무의 종류」",
)
NOT_BETTER = Mistake(
    "below-baseline", "기준 모델보다 못함", "기준 모델을 뚜렷이 이기지 못했습니다."
)


@dataclass(frozen=True, kw_only=True)
class Trial:
    """A `Model` problem's `trial`. A text `target` has two classes; a numeric one is regressed.

    The split is the same for every seed, so that `check` and the grader agree for every student.
    Rows that share a value of `group` stay on one side of it.
    """

    load: Callable[[], DataFrame]
    target: str
    leak: str
    advice: str  # for a model that does not beat the baseline
    group: str | None = None

    def __call__(self, fresh: Any, submitted: Any, seed: int, thorough: bool) -> Mistake | None:
        data = self.load()
        if mistake := _unusable(submitted, is_class=_is_text(data[self.target])):
            return mistake
        sources = {name: _source(name, data) for name in submitted.feature_names_in_}
        suspects = [name for name in sources if self._blame(name)]
        if suspects and not _has_pipeline(fresh):
            return self._blame(suspects[0])
        if unknown := [name for name, source in sources.items() if source is None]:
            message = f"{quote(unknown)}: {HOME_MADE.message}"
            return self._blame(" ".join(unknown)) or HOME_MADE.saying(message)

        rows = _common_rows(data)
        x = rows.assign(
            **{
                name: rows[source].astype(str) == name.removeprefix(f"{source}_")
                for name, source in sources.items()
                if name != source
            }
        )[list(sources)]
        y, is_test = _as_fitted(rows[self.target], submitted), self._is_test(rows)
        model, x = _refit(submitted, x, y, is_test)
        for name in suspects:
            if _depends_on(model, x, name):
                return self._blame(name)
        return self._against_baseline(y[~is_test], y[is_test], model.predict(x[is_test]))

    def _blame(self, name: str) -> Mistake | None:
        """What is wrong with a column of this name, or with one made from it."""
        if self.leak in name:
            return LEAKAGE.at(LEAK).saying(f"{code(self.leak)}: {LEAKAGE.message}")
        if self.target in name:
            return TARGET_USED.saying(f"{code(self.target)}: {TARGET_USED.message}")
        return None

    def _is_test(self, rows: DataFrame) -> Any:
        groups = rows[self.group].factorize()[0] if self.group else np.arange(len(rows))
        return np.isin(groups % 10, [1, 4, 8])

    def _against_baseline(self, known: Any, actual: Any, predicted: Any) -> Mistake | None:
        """The model must gain two standard errors on the best constant, which luck rarely does."""
        is_class = _is_text(known)
        constant = known.mode()[0] if is_class else known.median()
        own, baseline = _losses(actual, predicted), _losses(actual, constant)
        gains = _by_class(baseline - own, actual)
        if gains.mean().sum() > 2 * np.linalg.norm(gains.sem()):
            return None
        loss, bar = (_by_class(each, actual).mean().mean() for each in (own, baseline))
        scores = (
            f"균형 정확도는 {1 - loss:.3f}, 늘 최빈값을 답하면 {1 - bar:.3f}입니다."
            if is_class
            else f"MAE는 {loss:.1f}, 늘 중앙값을 답하면 {bar:.1f}입니다."
        )
        return NOT_BETTER.saying(f"{NOT_BETTER.message} 다시 학습한 모델의 {scores} {self.advice}")


def _unusable(model: Any, is_class: bool) -> Mistake | None:
    from sklearn.base import is_classifier
    from sklearn.exceptions import NotFittedError
    from sklearn.utils.validation import check_is_fitted

    if not hasattr(model, "predict"):
        return accidents.NOT_A_MODEL.saying("`predict`가 없습니다. 예측까지 하는 모델을 담으세요.")
    try:
        check_is_fitted(model)
    except NotFittedError:
        return NOT_FITTED
    if is_class and len(getattr(model, "classes_", ())) != 2:
        return REGRESSOR_USED
    if not is_class and is_classifier(model):
        return CLASSIFIER_USED
    return None if hasattr(model, "feature_names_in_") else NO_NAMES


def _is_text(values: Any) -> bool:
    return bool(values.dtype.kind == "O")


def _source(name: str, data: DataFrame) -> str | None:
    """The column that `name` is, or is a dummy of. Missing cells may have got any label."""
    if name in data:
        return name
    column, _, level = name.partition("_")
    if column in data and (data[column].hasnans or level in data[column].unique().astype(str)):
        return column
    return None


def _has_pipeline(model: Any) -> bool:
    """Whether a step could drop a column before the estimator sees it."""
    return any(key.rpartition("__")[2] == "steps" for key in model.get_params())


def _common_rows(data: DataFrame) -> DataFrame:
    keep = np.ones(len(data), bool)
    for _, values in data.items():
        if _is_text(values) or values.nunique() <= FEW_VALUES:
            keep &= (values.map(values.value_counts()) >= COMMON).to_numpy()
    return data[keep]


def _as_fitted(y: Any, model: Any) -> Any:
    """Classes under the model's own labels, which its `class_weight` may refer to."""
    return y.astype("category").cat.rename_categories(model.classes_) if _is_text(y) else y


def _losses(actual: Any, predicted: Any) -> Any:
    predicted = np.ravel(predicted)
    if _is_text(actual):
        return actual.cat.codes * 0.0 + (actual.to_numpy() != predicted)
    return (actual - predicted).abs()


def _by_class(losses: Any, actual: Any) -> Any:
    """Grouped so that each class weighs the same. A numeric target is one group."""
    return losses.groupby(actual.cat.codes if _is_text(actual) else np.zeros(len(actual)))


def _forms(x: DataFrame) -> list[DataFrame]:
    """The table as it is, with integer codes for text and dates, and then scaled in two ways."""
    texts = x.select_dtypes(exclude=["number", "bool"])
    codes = {name: x[name].factorize(sort=True)[0] for name in texts.columns}
    coded = x.assign(**codes).astype(float)
    standard = (coded - coded.mean()) / coded.std()
    unit = (coded - coded.min()) / (coded.max() - coded.min())
    return [x, coded, standard.fillna(0), unit.fillna(0)]


def _refit(submitted: Any, x: DataFrame, y: Any, is_test: Any) -> tuple[Any, DataFrame]:
    """A copy fitted on the form of `x` that `submitted` predicts best from, and that form."""
    from sklearn.base import clone

    def misfit(form: DataFrame) -> float:
        try:
            predicted = submitted.predict(form[::10])
        except (ValueError, TypeError, AttributeError):
            return np.inf
        return float(_by_class(_losses(y[::10], predicted), y[::10]).mean().mean())

    model = clone(getattr(submitted, "best_estimator_", submitted))  # a search has made its choice
    model.set_params(**{key: 0 for key in model.get_params() if key.endswith("random_state")})
    errors = []
    for form in sorted(_forms(x), key=misfit):
        try:
            return model.fit(form[~is_test], y[~is_test].to_numpy()), form
        except (ValueError, TypeError) as error:
            errors.append(error)
    raise errors[0]


def _depends_on(model: Any, x: DataFrame, name: str) -> bool:
    """Whether predictions change when this column alone is put in reverse order."""
    before, after = model.predict(x), model.predict(x.assign(**{name: x[name].array[::-1]}))
    same = np.allclose if before.dtype.kind == "f" else np.array_equal
    return not same(before, after)
