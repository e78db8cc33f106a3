"""`--lang`, which every command takes. The whole command speaks that language, its help too."""

import sys
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from coursekit.language import LANGUAGES, language, later, speaking, tr


def _known(value: str | None) -> str | None:
    if value not in (None, *LANGUAGES):  # untranslated: the reader's language is not known
        raise typer.BadParameter("ko와 en 중에서 고릅니다. It is ko or en.")
    return value


# None when it is not given. When it is, `language()` is already that language.
Lang = Annotated[
    str | None,
    typer.Option(
        metavar="ko|en",
        callback=_known,
        show_default=False,
        help=later("언어. ko는 한국어, en은 영어"),
    ),
]


def asked_for(arguments: Sequence[str]) -> str | None:
    """The language of the last `--lang en` or `--lang=en`, before or after the command's name."""
    words = [part for word in arguments for part in word.split("=", word.startswith("--lang="))]
    words = words[: words.index("--")] if "--" in words else words
    values = [value for word, value in zip(words, words[1:], strict=False) if word == "--lang"]
    return values[-1] if values and values[-1] in LANGUAGES else None


class Commands(TyperGroup):
    """Reads `--lang` before the parser does, which answers `--help` as soon as it meets it.

    Docstrings, and each `help` and `metavar` that is marked with `later`, are translated here.
    """

    def main(self, args: Sequence[str] | None = None, *rest: Any, **options: Any) -> Any:
        asked = asked_for(sys.argv[1:] if args is None else args)
        with speaking(asked or language()):
            for command in (self, *self.commands.values()):
                _translate(command, "help", "options_metavar")
                for parameter in command.params:
                    _translate(parameter, "help", "metavar")
            defaults = {name: {"lang": asked} for name in self.commands if asked}
            return super().main(args, *rest, **{"default_map": defaults, **options})


def _translate(thing: object, *attributes: str) -> None:
    for attribute in attributes:
        if text := getattr(thing, attribute, None):
            setattr(thing, attribute, tr(text))
