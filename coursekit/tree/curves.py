"""Cross-validated scores by the size of the tree. Each fold grows once and is cut back."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import clone, is_classifier
from sklearn.metrics import get_scorer
from sklearn.model_selection import GroupKFold, StratifiedGroupKFold, check_cv
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing, indexable

from ..inputs import Flags, column, numbers
from ..language import tr
from .features import TARGET
from .fitted import last_step, structure, tree_input
from .nodes import Tree
from .parameters import read_amount, read_cap
from .pruning import pruning_path, survivors, weakest_links
from .scoring import grader, read_scorer
from .validation import explained

DEFAULT_ALPHAS = 30
# With these settings as they are here, a shallow tree is the top of a deep one.
NESTED = {"ccp_alpha": 0, "splitter": "best"}
NESTED |= dict.fromkeys(["max_leaf_nodes", "max_features", "monotonic_cst"])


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

    열은 학습용 점수, 검증용 점수, 검증용 표준편차, 리프 노드 수(폴드의 평균)입니다.
    cv, scoring, groups는 cross_val_score와 같고, 점수는 클수록 좋습니다.
    groups를 주고 cv가 정수이면 같은 그룹이 학습용과 검증용에 갈라지지 않게 나눕니다.
    """
    values = _listed(depths, "depths")
    largest = max(values, key=lambda depth: read_cap("max_depth", depth, 1))
    return _curve(model, X, y, "max_depth", values, largest, cv, scoring, groups)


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

    alphas를 주지 않으면 0부터 루트 노드만 남는 값까지 30개 이내로 고릅니다.
    열과 나머지 인자는 depth_curve와 같습니다.
    """
    if alphas is None:
        alphas = _spread_alphas(structure(last_step(_with(model, "ccp_alpha", 0.0).fit(X, y))))
    values = [read_amount("ccp_alpha", alpha) for alpha in _listed(alphas, "alphas")]
    return _curve(model, X, y, "ccp_alpha", values, 0.0, cv, scoring, groups)


def _curve(
    model: Any,
    X: Any,
    y: Any,
    name: str,
    values: Any,
    whole: Any,
    cv: Any,
    scoring: Any,
    groups: Any,
) -> pd.DataFrame:
    """The scores at each of `values`. The tree grown at `whole` holds all the others."""
    settings, classify = last_step(model).get_params(), is_classifier(model)
    scoring = ("accuracy" if classify else "r2") if scoring is None else scoring
    scorer, y = read_scorer(scoring), (column if classify else numbers)(y, tr(TARGET))
    # A plain function, unlike a named or made scorer, may inspect the model.
    refit = not isinstance(scorer, type(get_scorer("r2"))) or (
        name == "max_depth" and not all(np.all(settings.get(k, v) == v) for k, v in NESTED.items())
    )
    with explained(tr("X, y, groups의 길이와 cv를 확인하세요. 폴드를 나눌 수 없습니다.")):
        X, y, groups = indexable(X, y, groups)
        if groups is not None and (cv is None or isinstance(cv, int | np.integer)):
            cv = (StratifiedGroupKFold if classify else GroupKFold)(cv or 5)
        folds = list(check_cv(cv, y, classifier=classify).split(X, y, groups))
    results = []
    for fold in folds:
        parts = [(_safe_indexing(X, rows), y[rows]) for rows in fold]
        if refit:
            for fitted in (_with(model, name, value).fit(*parts[0]) for value in values):
                scores = [scorer(fitted, *part) for part in parts]
                results.append([*scores, last_step(fitted).get_n_leaves()])
            continue
        grown = last_step(fitted := _with(model, name, whole).fit(*parts[0]))
        tree = structure(grown)
        leaves = [grown.apply(tree_input(fitted, rows)) for rows, _ in parts]
        graders = [grader(scoring, grown, tree, actual) for _, actual in parts]
        for keep in _cuts(tree, name, values):
            stop = tree.stops(keep)
            scores = [grade(stop.take(at)) for grade, at in zip(graders, leaves, strict=True)]
            results.append([*scores, np.count_nonzero(keep & tree.is_split) + 1])
    train, valid, size = np.reshape(results, (len(folds), len(values), 3)).T
    table = {
        tr("학습용 점수"): train.mean(axis=1),
        tr("검증용 점수"): valid.mean(axis=1),
        tr("검증용 표준편차"): valid.std(axis=1),
        tr("리프 노드 수"): size.mean(axis=1),
    }
    return pd.DataFrame(table, pd.Index(np.array(values), name=name))


def _cuts(tree: Tree, name: str, values: list[Any]) -> Iterator[Flags]:
    """For each value in turn, the splits that stay."""
    if name == "max_depth":
        return (tree.depth < (depth or np.inf) for depth in values)
    links = weakest_links(tree)
    return (survivors(links, alpha) for alpha in values)


def _with(model: Any, name: str, value: Any) -> Any:
    """An unfitted copy with one setting of its tree changed."""
    last_step(model)  # refuses what is not a tree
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
        raise ValueError(tr("{name}: 비교할 값을 [1, 2, 3]처럼 하나 이상 늘어놓으세요.", name=name))
    return listed
