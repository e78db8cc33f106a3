"""The form of an answer, which is all that an exam's hand-out knows of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from coursekit.language import tr

from ..checking.compare import (
    NUMBER,
    Difference,
    Hidden,
    difference,
    is_pandas,
    is_sequence,
    miscounted,
    needs,
)


@dataclass(frozen=True)
class Form(Hidden):
    """`kind` is "number", "one" (value), "run" (of `length`), "labelled", "table" or "any"."""

    kind: str
    length: int | None = None

    def difference(self, got: Any) -> Difference | None:
        is_table = is_pandas(got, "DataFrame")
        match self.kind:
            case "number":
                return difference(got, 0.0, lambda *_: True)
            case "one" if is_sequence(got) and getattr(got, "size", 0) != 1:
                return needs(tr("값 하나가"), got)
            case "run" if not is_sequence(got):
                return needs(tr("리스트나 배열이"), got)
            case "run" if self.length not in (None, len(got)):
                return miscounted(self.length or 0, len(got))
            case "labelled" if not (isinstance(got, Mapping) or is_pandas(got, "Series")):
                is_column = is_table and got.shape[1] == 1
                return None if is_column else needs(tr("Series나 딕셔너리가"), got)
            case "table" if not is_table:
                return needs(tr("DataFrame이"), got)
        return None


def form_of(value: Any) -> Any:
    """For `unseal`. Only a tuple keeps its length: a list's length or a label may be the answer."""
    if isinstance(value, tuple):
        return {"items": [form_of(part) for part in value]}
    kinds = {
        "number": isinstance(value, NUMBER),
        "one": isinstance(value, str),
        "table": is_pandas(value, "DataFrame"),
        "labelled": isinstance(value, Mapping) or is_pandas(value, "Series"),
        "run": is_sequence(value),
        "any": True,
    }
    return {"form": [next(kind for kind, fits in kinds.items() if fits)]}
