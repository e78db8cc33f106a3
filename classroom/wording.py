"""Reasons that are stored as messages, and worded in the language of whoever reads them."""

from dataclasses import dataclass
from typing import Any

from coursekit.language import tr


@dataclass(frozen=True)
class Reason:
    """A message and its fields. It is stored so, and worded for whoever reads it."""

    message: str
    fields: dict[str, Any]

    def __str__(self) -> str:
        return tr(self.message, **self.fields)


Why = Reason | str  # a message that has no fields may stand for itself


def reason(message: str, /, **fields: object) -> Reason:
    """Fields are kept as text, but for numbers and other reasons."""
    kept = {k: v if isinstance(v, int | float | Reason) else str(v) for k, v in fields.items()}
    return Reason(message, kept)


def said(why: Why) -> str:
    return tr(why) if isinstance(why, str) else str(why)


def restored(stored: Any) -> Any:
    """A reason that was written as JSON. Anything else is returned as it is."""
    if not isinstance(stored, dict):
        return stored
    return Reason(stored["message"], {k: restored(v) for k, v in stored["fields"].items()})
