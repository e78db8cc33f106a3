"""Run what is in a code box as a notebook would run the cell, and judge the function it defines."""

import builtins
import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

import numpy as np

from classroom.checking.calling import EndlessOutput, silenced
from classroom.checking.quoting import code, quote_error
from classroom.checking.result import Result
from classroom.problems import Problem, judge
from classroom.problems.source import run_cell
from coursekit.language import later, tr

FILE = "<answer>"
MAX_SHOWN = 2000  # characters of output
UNFINISHED = later("아직 처음 코드 그대로이거나, `...`이나 `____` 자리가 남아 있습니다.")


def judged(problem: Problem, source: str, seed: int) -> tuple[Result, str]:
    """The verdict, and what the code printed outside the checker's own calls."""
    problem.statement_for(seed)  # works out the expected values before the code can change NumPy
    names: dict[str, Any] = {"__name__": "__main__", "input": _no_input}
    run_cell(problem.given_source(seed, picture=False), names)
    linecache.cache[FILE] = (len(source), None, source.splitlines(keepends=True), FILE)
    with _undone(builtins, np), silenced() as output:
        try:
            if (last := run_cell(source, names, FILE)) is not None:
                print(repr(last))
            result = _verdict(problem, names, seed)
        except (Exception, SystemExit, KeyboardInterrupt, EndlessOutput) as error:
            result = Result("error", _explained(error, names))
    printed = output.getvalue()
    return result, printed[:MAX_SHOWN] + tr("\n… (이하 생략)") * (len(printed) > MAX_SHOWN)


def _verdict(problem: Problem, names: dict[str, Any], seed: int) -> Result:
    if problem.name not in names:
        return problem.blank(
            tr("`{name}` 함수가 없습니다. 함수의 이름은 바꾸지 마세요.", name=problem.name)
        )
    result = judge(problem, problem.answer_in(names), seed=seed)
    return problem.blank(tr(UNFINISHED)) if result.status == "blank" else result


def _explained(error: BaseException, names: dict[str, Any]) -> str:
    if isinstance(error, SyntaxError) and error.lineno:
        line = linecache.getline(FILE, error.lineno).strip()
        where = tr("{line}번째 줄", line=error.lineno) + f": {code(line)}" * bool(line)
        what = code(f"{type(error).__name__}: {error.msg}")
        advice = tr("문법에 맞지 않는 곳이 있습니다. 괄호, 콜론, 들여쓰기를 보세요.")
        return f"{advice}\n{what}\n{where}"
    advice = tr("코드를 실행하다가 멈췄습니다.")
    if isinstance(error, ModuleNotFoundError):
        advice = tr("이 페이지에서는 NumPy와 파이썬 표준 라이브러리만 쓸 수 있습니다.")
    return f"{advice}\n{quote_error(error, names)}"


def _no_input(prompt: object = "") -> NoReturn:
    raise RuntimeError(tr("여기서는 input()을 쓸 수 없습니다. 값은 매개변수로 받습니다."))


@contextmanager
def _undone(*modules: object) -> Iterator[None]:
    """Put the modules' names back, so that a slip such as `np.mean = 3` spoils no later answer."""
    before = [(vars(module), dict(vars(module))) for module in modules]
    try:
        yield
    finally:
        for names, kept in before:
            names.update(kept)
