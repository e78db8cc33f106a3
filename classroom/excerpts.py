"""The part of the catalogue that a one-file notebook carries.

The whole of it has every hint and explanation, which a hand-out must not hold.
"""

import io
from collections.abc import Set
from functools import cache
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from coursekit.language import DOMAIN, KOREAN, LOCALE, language


def catalogue_for(files: Set[str]) -> dict[Path, bytes]:
    """The compiled messages of files such as "helpers/metrics.py", by the catalogue's path."""
    if language() == KOREAN:
        return {}
    path = LOCALE.resolve() / language() / "LC_MESSAGES" / f"{DOMAIN}.mo"
    whole = _read(path.with_suffix(".po"))
    part = Catalog(whole.locale, creation_date=whole.creation_date)  # no clock: the same each time
    for message in whole:
        if any(file in files for file, _ in message.locations):
            part[message.id] = message
    compiled = io.BytesIO()
    write_mo(compiled, part)
    return {path: compiled.getvalue()}


@cache
def _read(path: Path) -> Catalog:
    with path.open("rb") as file:
        return read_po(file)
