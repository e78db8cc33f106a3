"""Options and error handling that the subcommands share."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

Roster = Annotated[
    Path | None, typer.Option(metavar="FILE", help="'학번'과 '이름' 열이 있는 명단(CSV, 엑셀)")
]


def say(line: str) -> None:
    """Print one line, which may quote a file or a student."""
    typer.echo("".join(filter(str.isprintable, line)).rstrip())


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input as its message, without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"오류: {error}", err=True)
        raise typer.Exit(2) from error


@contextmanager
def interruptible(then: str = "결과는 만들지 않았습니다.") -> Iterator[None]:
    """Clean up after `kill` as after Ctrl+C, also in a background job, which ignores SIGINT."""
    stops = (signal.SIGINT, signal.SIGTERM)
    previous = {stop: signal.signal(stop, signal.default_int_handler) for stop in stops}
    try:
        yield
    except KeyboardInterrupt:
        typer.echo(f"중단했습니다. {then}", err=True)
        raise typer.Exit(130) from None
    finally:
        for stop, handler in previous.items():
            signal.signal(stop, handler)
