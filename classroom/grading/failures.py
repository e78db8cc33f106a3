"""What went wrong while a notebook ran, and whether it was the student's doing."""

import builtins
import re
from dataclasses import dataclass
from typing import Any

from coursekit.language import later, tr

from ..checking.quoting import code, quote_error
from ..problems import Problem
from ..wording import Reason, Why, reason
from .records import Cell

MAX_NOTES = 20
NO_LIBRARY = later(
    "채점하는 컴퓨터에 {library} 라이브러리가 없습니다. 믿을 수 있는 라이브러리라면 설치하고(pip "
    "install {library}, uv에서는 uv run --with {library} classroom grade …) 다시 채점하세요."
)
ON_COLAB_ONLY = later("Colab에서만 되는 google.colab이 필요합니다. 코드를 읽고 점수를 정해 주세요.")
NO_ACCESS = later("채점 중에는 쓸 수 없는 파일이나 연결이 필요합니다({error}).")
OUT_OF_ORDER = later("{name} 이름을 정의하는 셀이 쓰는 셀보다 아래에 있습니다.")


class Stopped(Exception):
    """Stands in for a step that hung or crashed in an earlier run."""


@dataclass(frozen=True)
class Failure:
    """`excuse` is set when the cause is something that the student's computer may have had."""

    section: str
    cell: Cell
    text: str = ""
    excuse: Why = ""
    lacked: str | None = None  # the name that was not defined


class Failures:
    """Set `section` and `cell` as the notebook runs."""

    def __init__(self, names: dict[str, Any]) -> None:
        self.names, self.section, self.cell = names, "", Cell(0, "")
        self.all: list[Failure] = []
        self._import = builtins.__import__
        vars(builtins).update(__import__=self._watched_import)

    def add(self, error: BaseException) -> None:
        """Note the error that ended the current cell."""
        excuse: Why = ""
        lacked = error.name if isinstance(error, NameError) else None
        is_unseen = self.cell.raised != type(error).__name__  # by the student
        if isinstance(error, OSError) and is_unseen:
            excuse = reason(NO_ACCESS, error=_cause(error))
        self.all.append(Failure(self.section, self.cell, self.quote(error), excuse, lacked))

    def quote(self, error: BaseException) -> str:
        if isinstance(error, Stopped):
            return str(error)
        if isinstance(error, SyntaxError) and error.text:
            why, line = code(error.msg), code(error.text)
            return tr(
                "문법 오류입니다. {why}\n{lineno}번째 줄: {line}",
                why=why,
                lineno=error.lineno,
                line=line,
            )
        return quote_error(error, self.names)

    def behind(self, problem: Problem) -> Failure | None:
        """The failure that kept the problem from getting an answer."""
        found = [f for f in self._near(problem) if f.text and f.lacked != problem.name]
        return min(found, key=lambda f: not _mentions(f.cell, problem), default=None)

    def excuse(self, problem: Problem, status: str) -> Why:
        """Why a mark that is not "correct" may not be the student's fault, if it may not."""
        near = self._near(problem)
        broke = status == "error" or any(failure.lacked for failure in near)
        # A question is judged where it stands, but a problem's function may be called anywhere.
        others = self.all[: self.all.index(near[-1])] if problem.heading and near else self.all
        causes = [f.excuse for f in [*near, *(others if broke else [])] if f.excuse]
        causes += [
            reason(OUT_OF_ORDER, name=f.lacked)
            for f in near
            if f.lacked in self.names and f.cell.raised != NameError.__name__
        ]
        return causes[0] if causes and status != "blank" else ""

    def notes(self) -> list[str]:
        failed = [f for f in self.all if f.text and f.cell.number]
        return [
            tr("{number}번째 셀: {text}", number=f.cell.number, text=f.text)
            for f in failed[:MAX_NOTES]
        ]

    def _near(self, problem: Problem) -> list[Failure]:
        return [f for f in self.all if f.section == problem.id or _mentions(f.cell, problem)]

    def _watched_import(self, name: str, globals: Any = None, *rest: Any, **options: Any) -> Any:
        """Sees a missing library in a function too, where the checker catches the error."""
        try:
            return self._import(name, globals, *rest, **options)
        except ModuleNotFoundError as error:
            library = name.partition(".")[0]
            unseen = self.cell.raised != type(error).__name__
            is_colabs = name.startswith("google.colab")  # which cannot be installed
            if globals is self.names and (error.name == library or is_colabs) and unseen:
                excuse = ON_COLAB_ONLY if is_colabs else reason(NO_LIBRARY, library=library)
                self.all.append(Failure(self.section, self.cell, "", excuse))
            raise


def _cause(error: OSError) -> Why:
    """A guard's own refusal can be put in the instructor's language."""
    if error.args and isinstance(refusal := error.args[0], Reason):
        return reason("`{refusal}`", refusal=refusal)
    return code(str(error), 120)


def _mentions(cell: Cell, problem: Problem) -> bool:
    """The questions of an own notebook share their names, so there a name says nothing."""
    return not problem.heading and bool(re.search(rf"\b{problem.name}\b", cell.source))
