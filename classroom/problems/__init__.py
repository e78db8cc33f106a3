"""Find problems and judge answers. A set's file is loaded when one of its ids is used."""

import importlib
import reprlib
import sys
import zlib
from dataclasses import dataclass
from functools import cache
from importlib.machinery import ModuleSpec
from importlib.util import module_from_spec
from pathlib import Path

from coursekit.language import KOREAN, language, tr

from ..checking.result import Result
from ..places import SETS
from .problem import Problem

__all__ = [
    "DEFAULT_SEED",
    "Problem",
    "ProblemSet",
    "find_problem",
    "find_set",
    "judge",
    "load_set",
    "package_of",
    "set_ids",
]

DEFAULT_SEED = 0  # the numbers in exercises/


@dataclass(frozen=True)
class ProblemSet:
    """The problems of one exercise notebook: `id` is "02" and `stem` is "02_mae"."""

    id: str
    stem: str
    title: str
    intro: str
    problems: tuple[Problem, ...]
    exam_minutes: int = 0  # the time allowed, if it is a mock exam

    def paper(self, sitting: int) -> str:
        """The stem of the notebook for a sitting of a mock exam."""
        return self.stem + f"_try{sitting}" * (sitting > 1)


@cache
def _stems() -> dict[str, str]:
    return {path.stem[:2]: path.stem for path in SETS.glob("[0-9][0-9]_*.py")}


def set_ids() -> list[str]:
    """The id of every set, in order. Imports none of them."""
    return sorted(_stems())


def find_set(set_id: str) -> ProblemSet:
    """The set "02" (or "2", or "02_mae"). An unknown one is a `ValueError` that lists the sets."""
    key = set_id.partition("_")[0].zfill(2)
    if key not in _stems():
        raise ValueError(
            tr(
                "{key!r} 문제 묶음은 없습니다. 있는 묶음: {sets}",
                key=set_id,
                sets=", ".join(set_ids()),
            )
        )
    return _course_set(_stems()[key], language())


@cache
def _course_set(stem: str, in_language: str) -> ProblemSet:
    if in_language == KOREAN:
        return load_set(SETS / f"{stem}.py")
    from .translating import translated_package

    return _imported(translated_package(SETS, in_language), stem)


def package_of(folder: Path) -> str:
    """The name under which a folder's sets are imported."""
    return f"problem_sets_{zlib.crc32(bytes(folder)):08x}"


def load_set(path: Path) -> ProblemSet:
    """The set in a Python file, which may import the files beside it as `from .blocks import`."""
    folder = path.resolve().parent
    package = package_of(folder)
    if package not in sys.modules:
        sys.modules[package] = module_from_spec(ModuleSpec(package, None, is_package=True))
        sys.modules[package].__path__.append(str(folder))
    return _imported(package, path.stem)


def _imported(package: str, stem: str) -> ProblemSet:
    module = importlib.import_module(f"{package}.{stem}")
    key = stem.partition("_")[0]
    title, intro = getattr(module, "TITLE", stem), getattr(module, "INTRO", "")
    problems, minutes = getattr(module, "PROBLEMS", ()), getattr(module, "EXAM_MINUTES", 0)
    return ProblemSet(key, stem, title, intro, tuple(problems), minutes)


def find_problem(problem_id: str) -> Problem:
    """The problem "02-1" (or "2-1"). An unknown one is a `ValueError` that lists valid ids."""
    if not isinstance(problem_id, str):
        raise ValueError(tr('문제 번호를 맨 앞에, "02-1"처럼 따옴표로 감싸서 적어 주세요.'))
    set_id, _, number = problem_id.strip().partition("-")
    unknown = tr(
        "{id} 문제는 없습니다. 맨 앞에 적을 수 있는 문제 번호:", id=reprlib.repr(problem_id)
    )
    if set_id.zfill(2) not in _stems():
        ends = ((f"{key}-1", f"{key}-{len(find_set(key).problems)}") for key in set_ids())
        spans = (tr("{first_id} ~ {last_id}", first_id=a, last_id=b) for a, b in ends)
        raise ValueError(f"{unknown} {', '.join(spans)}")
    problems = find_set(set_id.zfill(2)).problems
    for problem in problems:
        if problem.id == f"{problem.set_id}-{number}":
            return problem
    raise ValueError(f"{unknown} {', '.join(problem.id for problem in problems)}")


def judge(
    problem: Problem, answer: object, *, seed: int = DEFAULT_SEED, thorough: bool = False
) -> Result:
    """Judge `answer` against the numbers of `seed`. Shows nothing and records nothing.

    `thorough` adds inputs that `check` never uses. An exception in the answer becomes an "error"
    result, but `KeyboardInterrupt` passes through, and there is no time limit: the caller sets one.
    """
    if _has_gap(answer):
        return problem.blank()
    return problem.assess(answer, seed, thorough)


def _has_gap(answer: object) -> bool:
    """Whether a starter's `...` is still there."""
    parts = list(answer.values()) if isinstance(answer, dict) else answer
    return any(part is ... for part in parts) if isinstance(parts, list | tuple) else parts is ...
