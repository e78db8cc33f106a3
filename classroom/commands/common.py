"""Options and error handling that the subcommands share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursekit.language import later, tr, tr_count

if TYPE_CHECKING:
    from ..roster import Student

MAX_LISTED = 20  # lines of one kind on the terminal

Roster = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help=later("'학번'과 '이름' 열이 있는 명단(CSV, 엑셀)")),
]
IdColumn = Annotated[
    str | None,
    typer.Option(metavar=later("열"), help=later("명단에서 학번이 든 열의 제목이나 문자(A, B, …)")),
]
NameColumn = Annotated[
    str | None,
    typer.Option(metavar=later("열"), help=later("명단에서 이름이 든 열의 제목이나 문자")),
]


def read_class(
    path: Path | None, id_column: str | None, name_column: str | None
) -> "dict[Student, dict[str, str]]":
    """Each student with their other columns. It says what it read, so that a misreading shows."""
    from ..roster import read_roster

    if not path:
        if id_column or name_column:
            raise ValueError(tr("--id-column과 --name-column은 --roster와 함께 씁니다."))
        return {}
    roster = read_roster(path, id_column, name_column)
    students, columns = roster.students, ", ".join(f"‘{h}’" for h in roster.headers if h)
    say(
        tr_count(
            "명단: {columns} 열에서 {first}부터 {last}까지 {n}명",
            len(students),
            columns=columns,
            first=students[0],
            last=students[-1],
        )
    )
    for column in roster.other_ids:
        say(
            tr(
                "  ‘{column}’ 열도 학번일 수 있습니다. "
                "학생들이 아는 번호가 그쪽이면 --id-column으로 고르세요.",
                column=column,
            )
        )
    for row, text in roster.left_out[:MAX_LISTED]:
        say(tr("  학생이 아니어서 뺀 {row}행: {text}", row=row, text=text))
    if (more := len(roster.left_out) - MAX_LISTED) > 0:
        say(tr_count("  그 밖에 {n}행을 더 뺐습니다.", more))
    return {student: roster.details.get(student, {}) for student in students}


def say(line: str) -> None:
    """Print one line, which may quote a file or a student."""
    typer.echo("".join(filter(str.isprintable, line)).rstrip())


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input as its message, without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(tr("오류: {error}", error=error), err=True)
        raise typer.Exit(2) from error


@contextmanager
def interruptible(then: str = later("결과는 만들지 않았습니다.")) -> Iterator[None]:
    """Clean up after `kill` as after Ctrl+C, also in a background job, which ignores SIGINT."""
    stops = (signal.SIGINT, signal.SIGTERM)
    previous = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        yield
    except KeyboardInterrupt:
        typer.echo(f"{tr('중단했습니다.')} {tr(then)}", err=True)
        raise typer.Exit(130) from None
    finally:
        for stop, handler in previous.items():
            signal.signal(stop, handler)
