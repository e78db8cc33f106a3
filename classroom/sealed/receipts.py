"""What an exam's `check` leaves on the screen in place of a verdict: a digest of the answer.

It says nothing of the right answer. The grader holds a mark if its own run gave another value.
"""

import hashlib
from collections.abc import Mapping
from typing import Any

import numpy as np

from coursekit.language import later

from ..checking.compare import NUMBER, is_pandas, is_sequence
from .digests import parted

LABEL = later("접수 번호")
MAX_PARTS = 200  # of a dict or a list; the rest are only counted


def receipt(answer: Any) -> str:
    """Four digits of each number count, so that the noise of another machine does not."""
    return hashlib.sha256(repr(_outline(answer)).encode(errors="replace")).hexdigest()[:6]


def _outline(value: Any) -> object:
    if isinstance(value, Mapping) or is_pandas(value, "DataFrame"):
        return [(str(key), _outline(part)) for key, part in list(value.items())[:MAX_PARTS]]
    if isinstance(value, list | tuple):
        return len(value), [_outline(part) for part in value[:MAX_PARTS]]
    if isinstance(value, set | frozenset):
        return sorted(map(str, value))
    if is_sequence(value) and hasattr(value, "__array__"):
        words, numbers = parted(value)
        return words, f"{np.abs(numbers) @ np.linspace(1, 2, len(numbers)):.4g}"
    if isinstance(value, NUMBER):
        return f"{parted([value])[1].sum():.4g}"
    return value if isinstance(value, str) else None  # a function has no value to show
