"""The whole course on one page: what to do next, the mistakes that recur, and what is solved."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from html import escape

from coursekit.language import later, tr, tr_count, tr_in

from ..checking.display import LOOKS, message_html
from ..problems import Problem, ProblemSet, find_set, set_ids
from .folder import link, with_links
from .record import Entry, Record
from .views import DONE, UNSAVED, Verdicts, box, in_points, points, show_page, table, tinted

MAX_LISTED = 5
IN_MEMORY = later(
    "<code>classroom start</code>가 만든 폴더가 아니어서, 이 커널에서 푼 것만 나옵니다."
)


def show_dashboard(record: Record) -> None:
    sets = [find_set(key) for key in set_ids()]
    verdicts = record.verdicts("check", {p: 0 for each in sets for p in each.problems})
    problems = {problem.id: problem for problem in verdicts}
    entries = record.entries(set_ids())
    done = sum(verdict.status in DONE for verdict in verdicts.values())
    steps = "<br>".join(_next_steps(sets, verdicts, entries)) or tr("모든 문제를 풀었습니다.")
    mistakes = [
        [
            escape(times[-1].mistake_title),
            tr_count("{n}번", len(times)),
            " ".join(_chip(problems[key], key, verdicts) for key in sorted({e.id for e in times})),
            with_links(message_html(times[-1].see)),
        ]
        for times in recurring([entry for entry in entries if entry.id in problems])[:MAX_LISTED]
    ]
    rows = (_row(each, verdicts, record) for each in sets)
    solved = tr_count("{n}문제 중 {done}문제를 풀었습니다.", len(verdicts), done=done)
    head = [
        tr_in("column", "실수"),
        tr_in("column", "횟수"),
        tr("문제와 지금의 결과"),
        tr("다시 읽을 곳"),
    ]
    show_page(
        box(f"<b>{solved}</b><br>{steps}", "review"),
        tr(UNSAVED) * bool(record.unsaved) if record.folder else tr(IN_MEMORY),
        tr("<h4>되풀이한 실수</h4>"),
        table(head, mistakes)
        if mistakes
        else tr("두 문제 이상에서 같은 실수를 하면 여기에 나옵니다."),
        tr("<h4>장별 진도</h4>"),
        " ".join(tinted(f"{mark} {tr(word)}", look) for look, (mark, word, _) in LOOKS.items()),
        table(
            [
                tr_in("column", "번호"),
                tr_in("column", "연습 문제"),
                tr("푼 문제"),
                tr("문제별 결과"),
            ],
            rows,
        ),
    )


def recurring(entries: Sequence[Entry]) -> list[list[Entry]]:
    """The times that each mistake was made, if several. A problem or a drill's round is one."""
    times: dict[str, dict[object, Entry]] = defaultdict(dict)
    for entry in entries:
        if entry.mistake and entry.kind in ("check", "drill"):
            times[entry.mistake][entry.id, entry.number] = entry
    repeated = [list(each.values()) for each in times.values() if len(each) > 1]
    return sorted(repeated, key=lambda each: (-len(each), -max(entry.at for entry in each)))


def _next_steps(
    sets: Sequence[ProblemSet], verdicts: Verdicts, entries: Sequence[Entry]
) -> Iterator[str]:
    """Go on in the set that was worked on last, mend what is wrong, then open the next set."""
    last = max(reversed(entries), key=lambda entry: entry.at, default=Entry())
    if last.kind == "answer" and last.number:
        yield tr("치르던 시험 마치기: {paper}", paper=_paper(find_set(last.set_id), last.number))
    elif left := [p for p, v in verdicts.items() if (p.set_id, v.status) == (last.set_id, "blank")]:
        title = escape(f"{left[0].id} {left[0].title}")
        yield tr("이어서 풀기: {problem}", problem=_problem(left[0], title))
    if wrong := [p for p, verdict in verdicts.items() if verdict.status in ("wrong", "error")]:
        listed = ", ".join(_problem(problem, problem.id) for problem in wrong[:MAX_LISTED])
        if more := len(wrong[MAX_LISTED:]):
            listed = tr("{problems} 외 {more}문제", problems=listed, more=more)
        yield tr("틀린 문제 다시 풀기: {problems}", problems=listed)
    for each in sorted(sets, key=lambda each: each.id < last.set_id):
        if each.id != last.set_id and any(verdicts[p].status == "blank" for p in each.problems):
            reading = tr("{number}장 강의", number=int(each.id))
            lesson = link(reading, f"notebooks/{each.stem}")
            steps = f"{lesson} → " * (lesson != reading) + _paper(each)
            yield tr("다음에 할 것: {steps}", steps=steps)
            return


def _row(each: ProblemSet, verdicts: Verdicts, record: Record) -> list[str]:
    done = sum(verdicts[problem].status in DONE for problem in each.problems)
    chips = " ".join(_chip(p, p.id.partition("-")[2], verdicts) for p in each.problems)
    for number in dict.fromkeys(e.number for e in record.entries([each.id]) if e.kind == "hand-in"):
        score = points(record.verdicts("answer", dict.fromkeys(each.problems, number)))
        paper = _paper(each, number, tr("{sitting}회차", sitting=number))
        chips += f"<br>{paper} <b>{in_points(score)}</b>"
    results = f'<div style="line-height:2">{chips}</div>'
    return [each.id, _paper(each), f"{done} / {len(each.problems)}", results]


def _paper(each: ProblemSet, sitting: int = 1, text: str = "") -> str:
    return link(escape(text or each.title), f"exercises/{each.paper(sitting)}")


def _problem(problem: Problem, html: str) -> str:
    stem = find_set(problem.set_id).stem
    return link(html, f"exercises/{stem}", f"{problem.id}-statement")


def _chip(problem: Problem, label: str, verdicts: Verdicts) -> str:
    status = verdicts[problem].status
    return tinted(f"{LOOKS[status][0]} {_problem(problem, label)}", status)
