"""나무의 크기에 따른 교차 검증 점수. 폴드마다 한 번만 기르고, 잘라 가며 채점합니다."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from ..inputs import column
from .columns import TARGET
from .fitted import last_step, structure, tree_input
from .nodes import Flags, Indices, Tree
from .parameters import read_alpha, read_cap
from .pruning import pruning_path, survivors, weakest_links
from .scoring import Judge
from .validation import explained

DEFAULT_ALPHAS = 30
Cuts = Callable[[Tree], Iterator[Flags]]  # for each value in turn, the splits that stay


def depth_curve(
    model: Any,
    X: Any,
    y: ArrayLike,
    depths: Iterable[int | None] = range(1, 21),
    *,
    cv: Any = 5,
    scoring: Any = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """max_depth를 바꿔 가며 교차 검증한 점수를 깊이마다 한 행씩 반환합니다.

    열은 학습용 점수, 검증용 점수, 검증용 표준편차, 잎 개수(폴드의 평균)입니다.
    cv, scoring, groups는 cross_val_score와 같고, 점수는 클수록 좋습니다.
    groups를 주고 cv가 정수이면 같은 그룹이 학습용과 검증용에 갈라지지 않게 나눕니다.
    """
    values = _listed(depths, "depths")
    caps = [read_cap("max_depth", depth, 1) for depth in values]

    def cuts(tree: Tree) -> Iterator[Flags]:
        return (tree.depth < cap for cap in caps)

    # With any of these, a shallow tree is not the top of a deep one.
    settings = last_step(model).get_params()
    plain = (
        all(settings.get(k) is None for k in ("max_leaf_nodes", "max_features", "monotonic_cst"))
        and settings["ccp_alpha"] == 0
        and settings.get("splitter", "best") == "best"
    )
    largest = values[int(np.argmax(caps))]
    return _curve(
        model, X, y, "max_depth", values, largest, cuts if plain else None, cv, scoring, groups
    )


def pruning_curve(
    model: Any,
    X: Any,
    y: ArrayLike,
    alphas: Iterable[float] | None = None,
    *,
    cv: Any = 5,
    scoring: Any = None,
    groups: ArrayLike | None = None,
) -> pd.DataFrame:
    """ccp_alpha를 바꿔 가며 교차 검증한 점수를 값마다 한 행씩 반환합니다.

    alphas를 주지 않으면 0부터 뿌리 노드만 남는 값까지 30개 이내로 고릅니다.
    열과 나머지 인자는 depth_curve와 같습니다.
    """
    if alphas is None:
        alphas = _spread_alphas(structure(last_step(_with(model, "ccp_alpha", 0.0).fit(X, y))))
    values = [read_alpha(alpha) for alpha in _listed(alphas, "alphas")]

    def cuts(tree: Tree) -> Iterator[Flags]:
        links = weakest_links(tree)
        return (survivors(links, alpha) for alpha in values)

    return _curve(model, X, y, "ccp_alpha", values, 0.0, cuts, cv, scoring, groups)


def _curve(
    model: Any,
    X: Any,
    y: ArrayLike,
    name: str,
    values: list[Any],
    largest: Any,
    cuts: Cuts | None,
    cv: Any,
    scoring: Any,
    groups: ArrayLike | None,
) -> pd.DataFrame:
    judge, target = Judge(model, scoring), column(y, TARGET)
    with explained("X, y, groups의 길이와 cv를 확인하세요. 폴드를 나눌 수 없습니다."):
        X, target, groups = indexable(X, target, groups)
        if groups is not None and (cv is None or isinstance(cv, int | np.integer)):
            cv = (StratifiedGroupKFold if is_classifier(model) else GroupKFold)(cv or 5)
        folds = list(check_cv(cv, target, classifier=is_classifier(model)).split(X, target, groups))
    results = []
    for fold in folds:
        learning = _safe_indexing(X, fold[0]), target[fold[0]]
        if cuts is None or judge.needs_model:
            parts = learning, (_safe_indexing(X, fold[1]), target[fold[1]])
            for value in values:
                fitted = _with(model, name, value).fit(*learning)
                scores = [judge.scorer(fitted, *part) for part in parts]
                results.append([*scores, last_step(fitted).get_n_leaves()])
        else:
            fitted = _with(model, name, largest).fit(*learning)
            results += _cut_back(fitted, X, target, fold, cuts, judge)
    train, valid, size = np.reshape(results, (len(folds), len(values), 3)).T
    table = {
        "학습용 점수": train.mean(axis=1),
        "검증용 점수": valid.mean(axis=1),
        "검증용 표준편차": valid.std(axis=1),
        "잎 개수": size.mean(axis=1),
    }
    return pd.DataFrame(table, pd.Index(np.array(values), name=name))


def _cut_back(
    fitted: Any, X: Any, y: Any, fold: tuple[Any, Any], cuts: Cuts, judge: Judge
) -> Iterator[list[Any]]:
    """For each cut of one grown tree: its training score, validation score and leaves."""
    grown = last_step(fitted)
    tree, learnt = structure(grown), len(y[fold[0]])
    rows = np.concatenate([np.arange(len(y))[part] for part in fold])
    leaves = np.split(grown.apply(tree_input(fitted, _safe_indexing(X, rows))), [learnt])
    graders, parent = [judge.grader(grown, tree, y[part]) for part in fold], tree.parent
    for keep in cuts(tree):
        stop = _stops(parent, keep)
        scores = [grade(stop.take(at)) for grade, at in zip(graders, leaves, strict=True)]
        yield [*scores, np.count_nonzero(keep & tree.is_split) + 1]


def _stops(parent: Indices, keep: Flags) -> Indices:
    """For each node, where its rows end up once only the splits in `keep` stay."""
    stop = np.where(keep.take(parent), np.arange(len(parent)), parent)
    while not np.array_equal(further := stop.take(stop), stop):  # each round doubles the stride
        stop = further
    return stop


def _with(model: Any, name: str, value: Any) -> Any:
    """An unfitted copy with one setting of its tree changed."""
    last_step(model)
    prefix = f"{model.steps[-1][0]}__" if isinstance(model, Pipeline) else ""
    return clone(model).set_params(**{prefix + name: value})


def _spread_alphas(tree: Tree) -> list[float]:
    """Zero, then two-digit values evenly spaced in the logarithm over the tree's pruning path."""
    path = pruning_path(tree)[0]
    path = path[path > path[-1] * 1e-6]
    if not len(path):
        return [0.0]
    steps = np.geomspace(path[0], path[-1] * 1.1, DEFAULT_ALPHAS - 1)
    return sorted({0.0, *(float(f"{alpha:.2g}") for alpha in steps)})


def _listed(values: Any, name: str) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) else []
    if not listed:
        raise ValueError(f"{name}: 견줄 값을 [1, 2, 3]처럼 하나 이상 늘어놓으세요.")
    return listed
