"""The call by which a notebook selects its language: writing it, and reading it back."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from coursekit.language import KOREAN, LANGUAGES, language

SELECTOR = "import helpers"  # what the call needs
CALL = re.compile(
    rf"""^(?:import helpers; *)?(?:helpers\.)?set_language\( *(?:language *= *)?"""
    rf"""(["'])({"|".join(LANGUAGES)})\1 *\)""",
    re.MULTILINE,
)


def selection() -> str:
    """The call that selects the current language. Korean needs none."""
    return "" if language() == KOREAN else f'helpers.set_language("{language()}")'


def language_of(cells: Iterable[Mapping[str, Any]], default: str = KOREAN) -> str:
    """What the first line of code that starts with `helpers.set_language("…")` selects."""
    sources = ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    return next((call[2] for call in map(CALL.search, sources) if call), default)
