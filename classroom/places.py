"""Where the course's files are."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries the course inside the package; a clone has it beside the package.
COURSE = PACKAGE / "course" if (PACKAGE / "course").is_dir() else PACKAGE.parent
SETS = COURSE / "exercises" / "source"
