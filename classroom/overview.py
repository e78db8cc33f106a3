"""The table that `progress()` shows."""

from collections.abc import Mapping
from html import escape

from .checking.display import LOOKS, show
from .checking.result import Result
from .problems import Problem


def show_progress(results: Mapping[Problem, Result], exam: bool) -> None:
    marked = [problem for problem in results if not problem.by_person]
    solved = [problem for problem in marked if results[problem].status == "correct"]
    total = (
        f"{len(marked)}문제 중 {len(solved)}문제 정답, "
        f"{sum(p.points for p in marked)}점 중 {sum(p.points for p in solved)}점"
    )
    if exam:
        answered = sum(result.status == "review" for result in results.values())
        total = f"{len(results)}문제 중 {answered}문제의 답을 받았습니다."
    elif len(marked) < len(results):
        total += " (강사가 채점하는 문제 제외)"
    lines, rows = [], [_row("th", ["문제", "제목", "단계", "배점", "결과"])]
    for problem, result in results.items():
        mark, word, colour = LOOKS[result.status]
        state = f"{mark} {word}" + (f": {result.mistake_title}" if result.mistake else "")
        cells = [problem.id, problem.title, problem.level, f"{problem.points}점", state]
        lines.append(" | ".join(cells))
        rows.append(_row("td", cells, f"background:{colour}33"))
    html = f"<table>{''.join(rows)}</table><p><b>{total}</b></p>"
    show("\n".join([*lines, total]), html)


def _row(tag: str, cells: list[str], last_style: str = "") -> str:
    styles = [""] * (len(cells) - 1) + [last_style]
    parts = (
        f'<{tag} style="text-align:left;{style}">{escape(cell)}</{tag}>'
        for cell, style in zip(cells, styles, strict=True)
    )
    return f"<tr>{''.join(parts)}</tr>"
