"""`classroom grade`."""

from pathlib import Path
from typing import Annotated

import typer

from .common import Roster, interruptible, plain_errors

MAX_LISTED = 20  # rows that need a look, on the terminal; the class page has them all

Out = Annotated[Path, typer.Option(metavar="DIR", help="새로 만들 폴더. 덮어쓰지 않습니다.")]


def grade(
    what: Annotated[str, typer.Argument(metavar="과제", hidden=True)],
    submissions: Annotated[Path, typer.Argument(metavar="제출물", hidden=True)],
    out: Out = Path("results"),
    roster: Roster = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="셀의 한 문장이나 답 하나에 주는 시간(초)")
    ] = 30,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="동시에 채점할 수. 기본값은 코어 수(8까지)")
    ] = None,
    spawn: Annotated[
        bool, typer.Option("--spawn", help="Windows에서처럼 제출물마다 파이썬을 새로 띄웁니다.")
    ] = False,
) -> None:
    """제출물을 채점해 성적표, 학생별 피드백, 반 전체 결과를 만듭니다.

    과제는 장 번호(04)나 assign이 만든 assignment.json이고, 제출물은 폴더나 zip 파일입니다.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from ..assignment import find_assignment
    from ..grading.batch import Batch
    from ..grading.records import STATUSES
    from ..grading.reports import write_reports
    from ..grading.runner import CAN_FORK, default_jobs
    from ..grading.summary import Summary
    from ..output import require_unused
    from ..roster import read_roster

    with plain_errors(), interruptible():
        if not 0 < timeout <= 3600 or (jobs is not None and jobs < 1):
            raise ValueError("--timeout은 0보다 크고 3600 이하, --jobs는 1 이상이어야 합니다.")
        assignment = find_assignment(what)
        batch = Batch(assignment, submissions, read_roster(roster).students if roster else [])
        require_unused(out)
        columns = *Progress.get_default_columns(), MofNCompleteColumn()
        with Progress(*columns, console=Console(stderr=True)) as progress:
            task = progress.add_task("채점", total=len(batch.files))
            grades, attachments = batch.grade(
                timeout=timeout,
                jobs=jobs or default_jobs(),
                fork=CAN_FORK and not spawn,
                advance=lambda: progress.advance(task),
            )
        summary = Summary(assignment, grades, attachments)
        out, failures = write_reports(summary, out)
    typer.echo(f"채점 완료 {len(summary.counted)}명, 확인할 제출 {len(summary.flagged)}건")
    if summary.held:
        typer.echo(f"보류한 답 {summary.held}개는 0점이 아니라 빈칸입니다. 점수를 정해 주세요.")
    for row in summary.flagged[:MAX_LISTED]:
        line = f"  [{STATUSES[row.status]}] {row.student}: {' '.join(row.review)} {row.file}"
        typer.echo("".join(filter(str.isprintable, line)).rstrip())
    if (more := len(summary.flagged) - MAX_LISTED) > 0:
        typer.echo(f"  나머지 {more}건은 반 전체 결과에 있습니다.")
    typer.echo(f"반 전체 결과: {out / 'class.html'}\n성적표: {out / 'grades.xlsx'}")
    if failures:
        typer.echo("\n".join(failures), err=True)
        raise typer.Exit(1)
