"""Let pandas parse the columns of plain numbers, and check that it lost nothing in them."""

import io
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from .columns import MISSING_NUMBER


def parse(
    blocks: Callable[[], Iterator[str]],
    separator: str,
    width: int,
    plain: set[int],
    decimal: str | None,
) -> "dict[int, pd.Series[Any]]":
    """Each column by position: numbers for those of `plain` that stay plain, else its raw text."""

    def read(stream: _Stream, positions: list[int], numbers: set[int]) -> pd.DataFrame:
        with warnings.catch_warnings(action="ignore", category=pd.errors.DtypeWarning):
            frame: pd.DataFrame = pd.read_csv(  # type: ignore[call-overload]
                stream,
                sep=separator,
                names=range(width),
                usecols=positions,
                dtype={i: object for i in positions if i not in numbers},
                na_values=dict.fromkeys(numbers, MISSING_NUMBER),
                keep_default_na=False,
                skipinitialspace=True,
                decimal=decimal or "\x01",  # while the mark is in doubt, only integers are plain
            )
        return frame

    stream = _Stream(blocks(), separator)
    frame = read(stream, list(range(width)), plain)
    columns = {i: frame[i] for i in range(width)}
    # A leading zero that no text column accounts for was dropped from a number.
    texts = ("\n".join(columns[i].to_numpy()) for i in columns if i not in plain)
    lost_zeros = stream.zeros and stream.zeros != sum(_zeros(text, separator) for text in texts)
    if doubtful := [i for i in plain if lost_zeros or not _is_exact(columns[i])]:
        again = read(_Stream(blocks(), separator), doubtful, set())
        columns |= {i: again[i] for i in doubtful}
    return columns


def _is_exact(column: "pd.Series[Any]") -> bool:
    return column.dtype.kind in "if" and not (column.max() >= 1e15 or column.min() <= -1e15)


def _zeros(text: str, separator: str) -> int:
    """How many words begin like 007."""
    chars = np.frombuffer(b"\n" + text.encode(), np.uint8)
    before, first, second = chars[:-2], chars[1:-1], chars[2:]
    starts = (before <= ord('"')) | (before == ord(separator))
    return int(np.count_nonzero(starts & (first == ord("0")) & (second - ord("0") < 10)))


class _Stream(io.TextIOBase):
    """Blocks of text as a file, counting their leading zeros as they pass."""

    def __init__(self, blocks: Iterator[str], separator: str) -> None:
        self.blocks, self.separator, self.zeros = filter(None, blocks), separator, 0

    def read(self, size: int | None = -1, /) -> str:
        block = next(self.blocks, "")
        self.zeros += _zeros(block, self.separator)
        return block
