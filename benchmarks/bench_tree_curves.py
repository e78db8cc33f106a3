"""The curves against refitting, with the same scikit-learn tree on both sides."""

from collections.abc import Iterator
from functools import partial

from sklearn.model_selection import GridSearchCV, KFold, validation_curve
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from helpers import depth_curve, pruning_curve

from .bench_trees import bikes, generated
from .timing import Row, race


def run() -> Iterator[Row]:
    cv, depths = KFold(5, shuffle=True, random_state=0), range(1, 21)
    regressor = DecisionTreeRegressor(random_state=0)
    cases = [
        ("bikes", regressor, *bikes()),
        ("generated, n = 5,000", regressor, *generated(5_000)),
        (
            "3 classes, n = 5,000",
            DecisionTreeClassifier(random_state=0),
            *generated(5_000, classes=3),
        ),
    ]
    for case, model, X, y in cases:
        times = race(
            partial(depth_curve, model, X, y, depths, cv=cv),
            partial(
                validation_curve, model, X, y, param_name="max_depth", param_range=depths, cv=cv
            ),
            rounds=3,
        )
        yield Row(f"depth_curve, 20 depths, {case}", "validation_curve", *times, 10)
        alphas = pruning_curve(model, X, y, cv=cv).index.tolist()
        search = GridSearchCV(
            model, {"ccp_alpha": alphas}, cv=cv, refit=False, return_train_score=True
        )
        ours = partial(pruning_curve, model, X, y, alphas, cv=cv)
        times = race(ours, partial(search.fit, X, y), rounds=1)
        yield Row(f"pruning_curve, {len(alphas)} alphas, {case}", "GridSearchCV", *times, 20)
