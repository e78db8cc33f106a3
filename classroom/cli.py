"""The `classroom` command."""

import io
import sys
from pathlib import Path

import typer

from coursekit.language import later

from .commands.assign import assign
from .commands.colab import colab
from .commands.common import plain_errors
from .commands.grade import grade
from .commands.lang import Commands, Lang
from .commands.total import total

# Rich help and the list of arguments would show Python types, so docstrings explain the arguments.
app = typer.Typer(
    cls=Commands,
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


@app.callback()
def main(lang: Lang = None) -> None:
    """회귀 평가 지표와 의사결정나무 강의를 열고, 과제를 내고, 채점합니다.

    For English, add --lang en: classroom --lang en --help
    """
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a cp949 pipe cannot hold every file name


@app.command(
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    options_metavar=later("[DIR] [JupyterLab 옵션...]"),
)
def start(context: typer.Context, lang: Lang = None) -> None:
    """강의를 DIR(기본값 ~/regression-course)에 복사하고 JupyterLab에서 엽니다.

    다시 실행하면 고치지 않은 파일을 새 판으로 바꾸고, 마지막으로 보던 파일을 엽니다.
    --port 9999, --no-browser 같은 나머지 옵션은 JupyterLab에 그대로 넘깁니다.
    """
    from .start import start

    options = list(context.args)
    directory = Path(options.pop(0)) if options and not options[0].startswith("-") else None
    with plain_errors():
        raise typer.Exit(start(directory, options))


app.command(no_args_is_help=True)(assign)
app.command(no_args_is_help=True)(grade)
app.command(no_args_is_help=True)(total)
app.command()(colab)
