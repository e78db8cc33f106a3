"""What one notebook shows: a verdict, its progress, and a mock exam's state and score."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from html import escape, unescape

from coursekit.language import later, tr, tr_count, tr_in

from ..checking.display import LOOKS, message_html, shell, show
from ..checking.result import Result
from ..problems import Problem
from .exam import Sitting
from .folder import link, with_links
from .record import Entry, Record

Verdicts = Mapping[Problem, Entry]

BLOCK = re.compile(r"<(div|table|h\d)")
DONE = ("correct", "review")
DASHBOARD = "00_progress"
NO_ANSWER = later("답 없음")
UNSAVED = later("작업 폴더에 쓸 수 없어서, 이번에 푼 기록은 커널을 끄면 사라집니다.")


class _Shown(Result):
    """A result already on the screen, which the cell that showed it does not show again."""

    draw: Callable[[], None]
    cell: int | None

    def _ipython_display_(self) -> None:
        if shell().execution_count != self.cell:
            self.draw()


def shown(result: Result, draw: Callable[[], None]) -> Result:
    draw()
    again = _Shown(**vars(result))
    again.draw, again.cell = draw, getattr(shell(), "execution_count", None)
    return again


def report(label: str, result: Result) -> Result:
    mark, word, _ = LOOKS[result.status]
    head = f"{mark} {label} {tr(word)}"
    return shown(result, lambda: notice(result.message, result.status, head))


def report_received(problem: Problem, sitting: Sitting) -> Result:
    """In place of a verdict. It has no verdict's sign, which the grader would take for one."""
    message = tr("{id}번의 답을 받았습니다.", id=problem.id) + f" {clock(sitting)}"
    return shown(Result("review", message), lambda: notice(message))


def notice(message: str, look: str = "review", head: str = "") -> None:
    bold = head and f"<b>{escape(head)}</b><br>"
    html = box(bold + with_links(message_html(message)), look)
    show(f"{head}\n{message}".lstrip(), html)


def box(html: str, look: str) -> str:
    colour = LOOKS[look][2]
    style = (
        f"border-left:4px solid {colour};background:{colour}1F;padding:8px 12px;"
        "border-radius:4px;line-height:1.7;overflow-wrap:anywhere"
    )
    return f'<div style="{style}">{html}</div>'


def tinted(html: str, look: str) -> str:
    style = f"background:{LOOKS[look][2]}38;padding:2px 6px;border-radius:4px;white-space:nowrap"
    return f'<span style="{style}">{html}</span>'


def table(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        parts = (f'<{tag} style="text-align:left">{cell}</{tag}>' for cell in cells)
        return f"<tr>{''.join(parts)}</tr>"

    body = "".join(row("td", cells) for cells in rows)
    return f'<table style="margin:8px 0;font-size:inherit">{row("th", head)}{body}</table>'


def show_page(*parts: str) -> None:
    """Show HTML, with what it reads as for its plain form."""
    html = "".join(part if BLOCK.match(part) else f"<p>{part}</p>" for part in parts if part)
    text = re.sub(r"</t[dh]><t[dh][^>]*>", " | ", html)
    text = re.sub(r"</(tr|p|div|h\d)>|<br>", "\n", text)
    show(unescape(re.sub("<[^>]*>", "", text)).strip(), html)


def points(verdicts: Verdicts) -> int:
    return sum(p.points for p, verdict in verdicts.items() if verdict.status == "correct")


def in_points(count: int) -> str:
    return tr_count("{n}점", count)


def show_progress(verdicts: Verdicts, record: Record, sealed_exam: bool) -> None:
    total = _total(verdicts)
    if sealed_exam:
        answered = sum(verdict.status == "review" for verdict in verdicts.values())
        total = tr_count(
            "{n}문제 중 {answered}문제의 답을 받았습니다.", len(verdicts), answered=answered
        )
    show_page(_results(verdicts), f"<b>{total}</b>", _footer(record))


def show_opening(sitting: Sitting) -> None:
    state = later("{sitting}회차 응시 중입니다. {clock}")
    if sitting.handed_in:
        state = later(
            "{sitting}회차 답안은 이미 제출했습니다. "
            "`hand_in()`으로 점수를 보고 `retake()`로 다시 응시합니다."
        )
    notice(tr(state, sitting=sitting.number, clock=clock(sitting)))


def show_under_way(sitting: Sitting, verdicts: Verdicts) -> None:
    given = tinted(f"✎ {tr('답함')}", "review")
    states = {"blank": tinted(f"○ {tr(NO_ANSWER)}", "blank")}
    rows = (
        [p.id, escape(p.title), in_points(p.points), states.get(v.status, given)]
        for p, v in verdicts.items()
    )
    answered = sum(verdict.status != "blank" for verdict in verdicts.values())
    total = tr_count("{n}문제 중 {answered}문제에 답했습니다.", len(verdicts), answered=answered)
    show_page(
        table([tr("문제"), tr("제목"), tr("배점"), tr("답")], rows),
        f"<b>{total} {clock(sitting)}</b>",
        message_html(tr("점수는 `hand_in()`으로 제출하면 나옵니다. 실행하지 않은 답은 빠집니다.")),
        _footer(sitting.record),
    )


def show_score(sitting: Sitting, verdicts: Verdicts) -> None:
    head = f"<b>{_total(verdicts)}</b>"
    after, again = tr("실행하지 않은 답은 빠집니다."), "from classroom import retake; retake()"
    if sitting.number:
        which = tr("{sitting}회차에 제출한 답의 점수입니다.", sitting=sitting.number)
        head += f"<br>{which} {clock(sitting)}"
        after = tr(
            "이제 `check`, `hint`, `solution`을 쓸 수 있습니다. 답을 고쳐도 점수는 그대로입니다."
        )
        again = "retake()"
    show_page(
        box(head, "review"),
        _results(verdicts, blank=NO_ANSWER),
        _reading(verdicts),
        message_html(f"{after}\n" + tr("새 문제지로 다시 응시하기: `{code}`", code=again)),
        _footer(sitting.record),
    )


def clock(sitting: Sitting) -> str:
    used, limit = sitting.minutes, sitting.exam.exam_minutes
    over = tr_count(" 제한 시간을 {n}분 넘겼습니다.", used - limit) if used > limit else ""
    return tr("{limit}분 중 {used}분을 썼습니다.", limit=limit, used=used) + over


def _total(verdicts: Verdicts) -> str:
    marked = [problem for problem in verdicts if not problem.by_person]
    solved = sum(verdict.status == "correct" for verdict in verdicts.values())
    total = tr(
        "{count}문제 중 {solved}문제 정답, {full}점 중 {points}점",
        count=len(marked),
        solved=solved,
        full=sum(p.points for p in marked),
        points=points(verdicts),
    )
    return total + tr(" (강사가 채점하는 문제 제외)") * (len(marked) < len(verdicts))


def _results(verdicts: Verdicts, blank: str = LOOKS["blank"][1]) -> str:
    rows = []
    for problem, verdict in verdicts.items():
        mark, word, _ = LOOKS[verdict.status]
        state = f"{mark} {tr(blank if verdict.status == 'blank' else word)}"
        state += f": {verdict.mistake_title}" * bool(verdict.mistake)
        cells = [problem.id, problem.title, tr(problem.level), in_points(problem.points)]
        rows.append([*map(escape, cells), tinted(escape(state), verdict.status)])
    return table([tr("문제"), tr("제목"), tr_in("column", "단계"), tr("배점"), tr("결과")], rows)


def _reading(verdicts: Verdicts) -> str:
    """The sections to read again, from the one where most points were lost."""
    lost: Counter[str] = Counter()
    ids = defaultdict(list)
    for problem, verdict in verdicts.items():
        if verdict.status not in DONE:
            see = verdict.see or problem.see
            lost[see] += problem.points
            ids[see].append(problem.id)
    rows = [
        [with_links(message_html(see)), ", ".join(ids[see]), in_points(count)]
        for see, count in lost.most_common()
    ]
    return table([tr("다시 읽을 곳"), tr("문제"), tr("놓친 점수")], rows) if rows else ""


def _footer(record: Record) -> str:
    if not record.folder:
        return ""
    return (
        tr(UNSAVED)
        if record.unsaved
        else link(tr("강의 전체의 진도 보기"), f"exercises/{DASHBOARD}")
    )
