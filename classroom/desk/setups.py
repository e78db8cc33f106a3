"""A problem's set-up, in the notebook's own variables."""

from collections.abc import Iterable, Mapping
from typing import Any

from coursekit.language import tr

from ..checking.display import shell
from ..problems import Problem
from ..problems.source import run_cell


def run_and_show(source: str, names: dict[str, Any]) -> None:
    if (last := run_cell(source, names)) is not None and shell():
        from IPython.display import display

        display(last)


def mix_up(problem: Problem, others: Iterable[Problem], seed: int, names: Mapping[str, Any]) -> str:
    """Advice, if a table of the problem's set-up now holds what another problem's gives."""
    tables = {k: v for k, v in problem.given_names(seed).items() if _equal(v, v)}
    changed = [name for name in tables if name in names and not _equal(tables[name], names[name])]
    for other in others if changed else ():
        if taken := [k for k in changed if _equal(other.given_names(seed).get(k), names[k])]:
            return tr(
                "지금 `{name}`에는 {id}번의 데이터가 들어 있습니다. "
                "이 문제의 준비 셀부터 다시 실행하세요.",
                name=taken[0],
                id=other.id,
            )
    return ""


def _equal(table: Any, other: Any) -> bool:
    return hasattr(type(table), "equals") and bool(table.equals(other))
