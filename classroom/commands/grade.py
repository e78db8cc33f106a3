"""`classroom grade`."""

from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursekit.language import language, later, speaking, tr, tr_count, tr_in

from .common import (
    MAX_LISTED,
    IdColumn,
    NameColumn,
    Roster,
    interruptible,
    plain_errors,
    read_class,
    say,
)
from .lang import Lang

if TYPE_CHECKING:
    from ..gradebook.reports import Reports

NO_DEADLINE = ("", "없음", "none")  # untranslated: what is typed
RESUMES = later("같은 명령을 다시 실행하면 이어서 채점합니다.")

Out = Annotated[
    Path, typer.Option(metavar="DIR", help=later("결과 폴더. 다시 주면 이어서 채점합니다."))
]


def grade(
    what: Annotated[str, typer.Argument(metavar=later("과제"), hidden=True)],
    submissions: Annotated[
        Path | None, typer.Argument(metavar=later("제출물"), hidden=True)
    ] = None,
    out: Out = Path("results"),
    roster: Roster = None,
    id_column: IdColumn = None,
    name_column: NameColumn = None,
    deadline: Annotated[
        str | None,
        typer.Option(metavar="TIME", help=later('마감. "2027-03-05 23:59"처럼 적습니다.')),
    ] = None,
    timeout: Annotated[
        float,
        typer.Option(metavar="SECONDS", help=later("셀의 한 문장이나 답 하나에 주는 시간(초)")),
    ] = 30,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", help=later("동시에 채점할 수. 기본값은 코어 수(8까지)")),
    ] = None,
    spawn: Annotated[
        bool,
        typer.Option("--spawn", help=later("Windows에서처럼 제출물마다 파이썬을 새로 띄웁니다.")),
    ] = False,
    lang: Lang = None,
) -> None:
    """제출물을 채점해 성적표, 학생별 피드백, 반 전체 결과를 만듭니다.

    과제는 장 번호(04)나 assign이 만든 assignment.json이고, 제출물은 폴더나 zip 파일입니다.
    같은 --out으로 다시 실행하면 새 파일만 채점하고, 성적표에 입력한 점수와 의견을 반영합니다.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..assignment import find_assignment, stored_language
    from ..gradebook.batch import Batch, receive
    from ..gradebook.book import reported_in
    from ..gradebook.collect import listing
    from ..gradebook.opening import open_book
    from ..gradebook.reports import Reports
    from ..grading.runner import CAN_FORK, default_jobs

    spoken = lang or stored_language(what) or reported_in(out) or language()
    with speaking(spoken), plain_errors(), interruptible(RESUMES):
        if not 0 < timeout <= 3600 or (jobs is not None and jobs < 1):
            raise ValueError(tr("--timeout은 0보다 크고 3600 이하, --jobs는 1 이상이어야 합니다."))
        assignment = find_assignment(what)
        if submissions:
            listing(submissions)
        book = open_book(out, assignment)
        if not submissions and not book.files:
            raise ValueError(tr("과제 뒤에 제출물 폴더나 zip 파일을 적어 주세요."))
        if students := read_class(roster, id_column, name_column):
            book.roster = {s: assignment.details.get(s, {}) | more for s, more in students.items()}
            book.own_roster = True
        book.deadline = book.deadline if deadline is None else _minute(deadline)
        book.save()
        if submissions:
            receive(book, submissions, assignment.language)
        batch = Batch(book, assignment, timeout)
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        try:
            with Progress(*columns, console=Console(stderr=True)) as progress:
                task = progress.add_task(
                    tr_in("progress", "채점"), total=len(batch.due), visible=bool(batch.due)
                )
                batch.run(
                    jobs=jobs or default_jobs(),
                    fork=CAN_FORK and not spawn,
                    advance=lambda: progress.advance(task),
                )
        except KeyboardInterrupt:
            book.save()
            raise
        reports = Reports(book, assignment)
    with speaking(spoken):
        say(tr("이번에 채점한 노트북 {count}개", count=len(batch.due)))
        _tell(reports)


def _minute(deadline: str) -> str:
    """A day alone ends at 23:59."""
    if deadline.lower() in NO_DEADLINE:
        return ""
    text = " ".join(deadline.replace("T", " ").split())
    try:
        time = datetime.strptime(text if " " in text else f"{text} 23:59", "%Y-%m-%d %H:%M")
    except ValueError as error:
        raise ValueError(
            tr('--deadline은 "2027-03-05 23:59"처럼 적어 주세요: {deadline}', deadline=deadline)
        ) from error
    return f"{time:%Y-%m-%d %H:%M}"


def _tell(reports: "Reports") -> None:
    from ..gradebook.rows import UNKNOWN
    from ..grading.records import status_word

    summary, out = reports.summary, reports.out
    marked, flagged = len(summary.counted), len(summary.flagged)
    say(tr("채점 완료 {marked}명, 확인할 제출 {flagged}건", marked=marked, flagged=flagged))
    if summary.held:
        say(
            tr_count("보류한 답 {n}개는 0점이 아니라 빈칸입니다. 점수를 정해 주세요.", summary.held)
        )
    if summary.to_read:
        say(
            tr_count(
                "서술형 답 {n}개의 점수를 성적표의 ‘서술형’ 시트에 적어 주세요.", summary.to_read
            )
        )
    for row in summary.flagged[:MAX_LISTED]:
        say(f"  [{status_word(row.status)}] {row.student}: {' '.join(row.review)} {row.file}")
    if (more := len(summary.flagged) - MAX_LISTED) > 0:
        say(tr("  나머지 {more}건은 반 전체 결과에 있습니다.", more=more))
    if untimed := sum(row.late == UNKNOWN for row in summary.rows):
        say(
            tr_count(
                "{n}건은 파일의 시각이 모두 내려받은 때로 찍혀 있어 지각인지 알 수 없습니다. "
                "LMS에서 확인하세요.",
                untimed,
            )
        )
    for line in reports.notices:
        say(line)
    say(tr("반 전체 결과: {path}", path=out / "class.html"))
    say(tr("성적표: {path}", path=out / "grades.xlsx"))
    say(tr("돌려줄 피드백: {path}", path=out / "feedback.zip"))
    if reports.failures:
        typer.echo("\n".join(reports.failures), err=True)
        raise typer.Exit(1)
