"""Load an instructor's own set of problems, written as the course's are."""

import re
import sys
import tempfile
import traceback
from contextlib import chdir
from dataclasses import replace
from functools import cache
from pathlib import Path

from coursekit.language import later, tr

from ..checking.calling import silenced
from ..checking.quoting import quote_error
from ..problems import DEFAULT_SEED, Problem, judge, load_set, package_of
from ..problems.source import NUMPY, run_cell

ID = r"\d\d-\d+|P\d+"
NO_PROBLEMS = later(
    "파일 끝에 `PROBLEMS = [Value(…), Choice(…)]`처럼 문제의 리스트가 있어야 합니다."
)


@cache
def read_set(path: Path) -> tuple[Problem, ...]:
    """Problems without an id are P1, P2, … in their order."""
    try:
        found = load_set(path).problems
    except (Exception, SystemExit) as error:
        raise ValueError(
            tr(
                "{path}: 읽지 못했습니다. {error}",
                path=_place(path, error),
                error=quote_error(error),
            )
        ) from error
    if not found or not all(isinstance(problem, Problem) for problem in found):
        raise ValueError(f"{path.name}: {tr(NO_PROBLEMS)}")
    problems = tuple(
        replace(p, id=p.id or f"P{n}", name=p.name or f"answer_p{n}", origin=path.resolve())
        for n, p in enumerate(found, 1)
    )
    if odd := [problem.id for problem in problems if not re.fullmatch(ID, str(problem.id))]:
        raise ValueError(
            tr(
                "{file}: id {odd!r}를 지우거나 P1이나 90-1 꼴로 적어 주세요.",
                file=path.name,
                odd=odd[0],
            )
        )
    return problems


def try_out(problem: Problem) -> None:
    """Solve it in an empty folder, as a student would."""
    assert problem.origin
    names: dict[str, object] = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder), silenced():
        try:
            problem.statement_for(DEFAULT_SEED)
            run_cell(problem.given_source(DEFAULT_SEED, picture=False) or NUMPY, names)
            run_cell(problem.reference_source(DEFAULT_SEED), names)
            result = judge(problem, names[problem.name])
            why = tr("두 번 풀면 답이 다릅니다. `random_state`를 정하세요.") * (
                result.status == "wrong"
            )
        except Exception as error:
            why = tr(
                "모범 답안을 빈 폴더에서 실행하면 오류가 납니다. {error}", error=quote_error(error)
            )
    if why:
        raise ValueError(
            tr(
                "{name}의 「{title}」: {why}",
                name=problem.origin.name,
                title=problem.title,
                why=why,
            )
        )


def set_files(path: Path) -> dict[str, Path]:
    """The set's file, and those beside it that it imported."""
    package = package_of(path.parent)
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(package)]
    files = sorted(Path(file) for module in modules if (file := getattr(module, "__file__", None)))
    return {file.relative_to(path.parent).as_posix(): file for file in files}


def _place(path: Path, error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    lines = [frame.lineno for frame in frames if Path(frame.filename) == path.resolve()]
    return tr("{file} {line}번째 줄", file=path.name, line=lines[-1]) if lines else path.name
