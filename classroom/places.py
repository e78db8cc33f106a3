"""Where the course's files are."""

from pathlib import Path

from coursekit.language import KOREAN, language

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package; a clone has it beside the package.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
SHEET = PACKAGE / "sheet.json"  # only the copy of this package that a hand-out carries has one
SETS = COURSE / "exercises" / "source"


def in_edition(path: str) -> str:
    """Where the current language keeps a path: English has "exercises/en/solutions"."""
    top, *rest = path.split("/")
    return "/".join([top, *[language()] * (language() != KOREAN), *rest])
