"""A misused call gives a line of advice in a notebook. In a program it raises."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec, TypeVar, cast

from coursekit.language import tr

from ..checking.display import shell
from ..checking.result import Result
from .views import notice, shown

P = ParamSpec("P")
R = TypeVar("R")


class Misuse(ValueError):
    """Its message says, in one line, what to do instead."""


def advising(example: str) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """For a learner's call. `example` is shown when the arguments do not fit it."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        @wraps(function)
        def call(*args: P.args, **options: P.kwargs) -> R:
            if not shell():
                return function(*args, **options)
            try:
                inspect.signature(function).bind(*args, **options)
            except TypeError:
                name, usage = function.__name__, tr(example)
                advice = tr("`{name}` 함수는 이렇게 씁니다: {usage}", name=name, usage=usage)
            else:
                try:
                    return function(*args, **options)
                except Misuse as error:
                    advice = str(error)
            # A result, so that `check(…).status` does not bring the traceback back.
            return cast(R, shown(Result("error", advice), lambda: notice(advice, "error")))

        return call

    return decorate
