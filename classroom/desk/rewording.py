"""Text that was stored in either language, in the current one."""

import gettext
from functools import cache

from coursekit.language import DOMAIN, ENGLISH, LOCALE, tr


def reworded(text: str) -> str:
    """What the catalogue no longer has stays as it was stored."""
    return text and tr(_korean().get(text, text))


@cache
def _korean() -> dict[str, str]:
    """The catalogue read backwards. A Korean one-file notebook has none."""
    english = gettext.translation(DOMAIN, LOCALE, [ENGLISH], fallback=True)
    pairs = getattr(english, "_catalog", {}).items()
    return {text: key for key, text in pairs if isinstance(key, str) and "\x04" not in key}
