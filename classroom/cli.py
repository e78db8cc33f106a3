"""The `classroom` command. Each subcommand imports what it needs, so that `--help` is quick."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)


@app.callback()
def main() -> None:
    """회귀 평가 지표와 의사결정나무 강의를 열고, 과제를 내고, 채점합니다."""


@contextmanager
def plain_errors() -> Iterator[None]:
    """Show bad input as its message, without a traceback."""
    try:
        yield
    except (ValueError, OSError) as error:
        typer.echo(f"오류: {error}", err=True)
        raise typer.Exit(2) from error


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
