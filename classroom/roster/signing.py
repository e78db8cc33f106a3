"""Read a notebook's name cell as text, since `student_id = 0123` is not valid Python."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from coursekit.language import tr

from .students import Student, tidy

MAX_NAME = 100
QUOTED = r'"(?:[^"\\\n]|\\.)*"'


def labels() -> tuple[str, str]:
    """The name cell's variables: the number's and the name's."""
    return tr("학번"), tr("이름")


def signature_in(sources: Sequence[str], variables: Sequence[str]) -> Student:
    return Student(*(_field(label, sources) for label in variables))


def _field(label: str, sources: Iterable[str]) -> str:
    pattern = rf"^[ \t]*{label} *= *({QUOTED}|[^#\n]*)"
    for value in re.findall(pattern, "\n".join(sources), re.MULTILINE):
        text = value.strip("\"'“”‘’ \t")
        if re.fullmatch(QUOTED, value):
            with suppress(ValueError):
                text = json.loads(value).encode(errors="replace").decode()
        if text.strip(". ") and not text.startswith("input("):
            return tidy(text)[:MAX_NAME]
    return ""
