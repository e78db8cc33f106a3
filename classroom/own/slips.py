"""Rewrite a solution so that it makes one of the usual slips. A guess here costs no marks."""

import ast
import re
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

from coursekit.language import later

from ..checking.result import Mistake
from ..problems import mistakes

Change = Callable[[ast.AST], ast.AST | None]

FITTED_ON_TEST = Mistake(
    "fitted-on-test",
    later("평가용 데이터로 학습"),
    later("평가용 데이터로 학습했습니다. `fit`에는 학습용 데이터만 넣습니다."),
)
OTHER_METRIC = Mistake(
    "other-metric", later("다른 지표"), later("문제에서 묻는 것과 다른 지표를 구했습니다.")
)
ROOT_TAKEN = Mistake(
    "rmse-for-mse", later("MSE 대신 RMSE"), later("MSE가 아니라 RMSE를 계산했습니다.")
)
CONFUSED = [
    ("root_mean_squared_error", "mean_squared_error", mistakes.NO_ROOT),
    ("mean_squared_error", "root_mean_squared_error", ROOT_TAKEN),
    ("mean_squared_error", "mean_absolute_error", mistakes.MAE_FOR_MSE),
    ("mean_absolute_error", "mean_squared_error", mistakes.MSE_FOR_MAE),
    ("root_mean_squared_error", "mean_absolute_error", OTHER_METRIC),
    ("mean_absolute_error", "root_mean_squared_error", OTHER_METRIC),
    ("precision_score", "recall_score", OTHER_METRIC),
    ("recall_score", "precision_score", OTHER_METRIC),
]
HELD_OUT = re.compile("test|valid|val")


def slipped(source: str, earlier: str, names: Mapping[str, Any]) -> Iterator[tuple[Mistake, str]]:
    """Variants of `source`. `earlier` is the code above it, and `names` what both have made."""
    on_training = partial(_renamed, HELD_OUT, "train", names)
    changes: list[tuple[Mistake, Change]] = [
        (mistakes.ARGUMENTS_SWAPPED, partial(_swapped, names)),
        (mistakes.NO_ROOT, _rootless),
        (OTHER_METRIC, partial(_mae_for_root, names)),
        *((m, partial(_replaced, old, new, names)) for old, new, m in CONFUSED),
        (FITTED_ON_TEST, partial(_in_fit, partial(_renamed, re.compile("train"), "test", names))),
        (FITTED_ON_TEST, _refitted),
    ]
    for mistake, change in changes:
        if variant := _rewritten(source, change):
            yield mistake, variant
    if re.search(r"\.(predict|score)\(", earlier + source):
        statements = map(ast.unparse, ast.parse(earlier).body)
        predicting = [line for line in statements if re.fullmatch(r"\w+ = .*\.predict\(.*", line)]
        if variant := _rewritten("\n".join([*predicting, source]), on_training):
            yield mistakes.SCORED_ON_TRAINING, variant


def _rewritten(source: str, change: Change) -> str | None:
    class Rewriter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST:
            return change(node) or self.generic_visit(node)

    variant = ast.unparse(Rewriter().visit(ast.parse(source)))
    return None if variant == ast.unparse(ast.parse(source)) else variant


def callee(node: ast.AST, names: Mapping[str, Any]) -> Any:
    """What a call such as `f(…)` or `a.b.f(…)` calls, or None."""
    if not isinstance(node, ast.Call):
        return None
    first, *rest = ast.unparse(node.func).split(".")
    found = names.get(first)
    for name in rest:
        found = getattr(found, name, None)
    return found


def _swapped(names: Mapping[str, Any], node: ast.AST) -> ast.AST | None:
    is_metric = ".metrics" in str(getattr(callee(node, names), "__module__", ""))
    if isinstance(node, ast.Call) and is_metric:
        node.args[:2] = node.args[:2][::-1]
    return None


def _replaced(old: str, new: str, names: Mapping[str, Any], node: ast.AST) -> ast.AST | None:
    if isinstance(node, ast.Call) and getattr(callee(node, names), "__name__", "") == old:
        node.func = ast.parse(f"__import__('sklearn.metrics').metrics.{new}", mode="eval").body
    return None


def _rootless(node: ast.AST) -> ast.AST | None:
    match node:
        case ast.BinOp(inner, ast.Pow(), power) if ast.unparse(power) in ("0.5", "1 / 2"):
            return inner
        case ast.Call(function, [inner]) if ast.unparse(function).endswith("sqrt"):
            return inner
    return None


def _mae_for_root(names: Mapping[str, Any], node: ast.AST) -> ast.AST | None:
    if inner := _rootless(node):
        _replaced("mean_squared_error", "mean_absolute_error", names, inner)
    return inner if inner and "mean_absolute_error" in ast.unparse(inner) else None


def _renamed(old: re.Pattern[str], new: str, names: Mapping[str, Any], node: ast.AST) -> Any:
    match node:
        case ast.Name(name, ast.Load()) if old.sub(new, name) in names:
            return ast.Name(old.sub(new, name), ast.Load())
    return None


def _in_fit(change: Change, node: ast.AST) -> ast.AST | None:
    match node:
        case ast.Call(ast.Attribute(_, "fit"), arguments):
            arguments[:] = [change(argument) or argument for argument in arguments]  # type: ignore[misc]
    return None


def _refitted(node: ast.AST) -> ast.AST | None:
    match node:
        case ast.Attribute(owner, "transform"):
            return ast.Attribute(owner, "fit_transform", ast.Load())
    return None
