"""The `classroom` command. Each subcommand imports what it needs, so that `--help` is quick."""

import io
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

# Rich help and the list of arguments would show Python types, so docstrings explain the arguments.
app = typer.Typer(
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

MAX_LISTED = 20  # rows that need a look, on the terminal; the class page has them all

Out = Annotated[Path, typer.Option(metavar="DIR", help="새로 만들 폴더. 덮어쓰지 않습니다.")]
Roster = Annotated[
    Path | None, typer.Option(metavar="FILE", help="'학번'과 '이름' 열이 있는 명단(CSV, 엑셀)")
]


class Format(StrEnum):
    classroom = "classroom"
    nbgrader = "nbgrader"


@app.callback()
def main() -> None:
    """회귀 평가 지표와 의사결정나무 강의를 열고, 과제를 내고, 채점합니다."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a cp949 pipe cannot hold every file name


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input as its message, without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"오류: {error}", err=True)
        raise typer.Exit(2) from error


@contextmanager
def interruptible() -> Iterator[None]:
    """Clean up after `kill` as after Ctrl+C, also in a background job, which ignores SIGINT."""
    stops = (signal.SIGINT, signal.SIGTERM)
    previous = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        yield
    except KeyboardInterrupt:
        typer.echo("중단했습니다. 결과는 만들지 않았습니다.", err=True)
        raise typer.Exit(130) from None
    finally:
        for stop, handler in previous.items():
            signal.signal(stop, handler)


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar="[DIR] [JupyterLab 옵션...]",
)
def start(context: typer.Context) -> None:
    """강의를 DIR(기본값 ~/regression-course)에 복사하고 JupyterLab에서 엽니다.

    --port 9999, --no-browser 같은 나머지 옵션은 JupyterLab에 그대로 넘깁니다.
    """
    from .start import start

    options = list(context.args)
    directory = Path(options.pop(0)) if options and not options[0].startswith("-") else None
    with plain_errors():
        raise typer.Exit(start(directory, options))


@app.command(no_args_is_help=True)
def assign(
    problems: Annotated[list[str], typer.Argument(metavar="문제", hidden=True)],
    out: Out = Path("assignment"),
    roster: Roster = None,
    title: Annotated[str, typer.Option(metavar="TEXT", help="과제의 제목")] = "과제",
    hints: Annotated[bool, typer.Option(help="학생이 hint()를 쓸 수 있게 합니다.")] = True,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="같은 값을 주면 같은 숫자가 나옵니다.")
    ] = None,
    format: Annotated[Format, typer.Option(help="채점에 쓸 도구")] = Format.classroom,
) -> None:
    """문제를 골라 과제를 만듭니다. 명단을 주면 학생마다 숫자가 다릅니다.

    문제는 장 번호(02)나 문제 번호(04-1)로 적고, 여럿이면 띄어 씁니다.
    """
    from .assigning.handout import assign
    from .assignment import FILE, chosen_problems
    from .roster import read_roster

    nbgrader = format is Format.nbgrader
    with plain_errors(), interruptible():
        chosen = chosen_problems(problems)
        students = read_roster(roster) if roster else []
        assign(chosen, out, title=title, roster=students, hints=hints, seed=seed, nbgrader=nbgrader)
    points = sum(problem.points for problem in chosen)
    typer.echo(f"{len(chosen)}문제, {points}점짜리 과제를 만들었습니다.")
    if students:
        typer.echo(f"명단: {students[0]}부터 {students[-1]}까지 {len(students)}명")
    if nbgrader:
        typer.echo(f"nbgrader에 넣을 것(정답 포함): {out / 'source'}")
    else:
        typer.echo(f"학생에게 줄 것: {out / 'handout'}")
    typer.echo(f"강사만 볼 것: {out / 'instructor'}")
    typer.echo(f'채점: classroom grade "{out / "instructor" / FILE}" 제출물.zip --out 결과')


@app.command(no_args_is_help=True)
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

    from .assignment import find_assignment
    from .grading.batch import Batch
    from .grading.records import STATUSES
    from .grading.reports import write_reports
    from .grading.runner import CAN_FORK, default_jobs
    from .grading.summary import Summary
    from .output import require_unused
    from .roster import read_roster

    with plain_errors(), interruptible():
        if not 0 < timeout <= 3600 or (jobs is not None and jobs < 1):
            raise ValueError("--timeout은 0보다 크고 3600 이하, --jobs는 1 이상이어야 합니다.")
        assignment = find_assignment(what)
        batch = Batch(assignment, submissions, read_roster(roster) if roster else [])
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
