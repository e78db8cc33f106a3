"""Let pandas parse the columns that are plain, and check that it lost nothing in them."""

import tempfile
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from .columns import MISSING_NUMBER, Column


def parse(
    blocks: Iterable[bytes], separator: str, decimal: str | None, kinds: list[str]
) -> "list[Column | pd.Series[Any]]":
    """A Series for each column that stays of its plain kind to the end, and a Column otherwise."""
    # pandas reads a file on disk fastest, on several threads where it can.
    with tempfile.TemporaryDirectory() as folder:
        path, zeros = Path(folder, "rows.csv"), 0
        with path.open("wb") as file:
            for block in blocks:
                file.write(block)
                zeros += len(_leading_zeros(block, separator))
        frame = _read(path, separator, decimal, kinds)
        texts = {i: Column(frame.pop(i)) for i, kind in enumerate(kinds) if kind == "text"}
        # A leading zero that no text column accounts for was dropped from a number.
        lost = zeros and zeros != sum(_count_zeros(text, separator) for text in texts.values())
        plain = [i for i in range(len(kinds)) if i not in texts]
        if doubtful := [i for i in plain if lost or not _is_exact(frame[i])]:
            again = _read(path, separator, decimal, ["text"] * len(kinds), doubtful)
            texts |= {i: Column(again.pop(i)) for i in doubtful}
    return [texts[i] if i in texts else frame[i] for i in range(len(kinds))]


def _read(
    path: Path, separator: str, decimal: str | None, kinds: list[str], only: list[int] | None = None
) -> "dict[Any, pd.Series[Any]]":
    with warnings.catch_warnings(action="ignore"):  # of mixed columns, which are read again
        frame = pd.read_csv(
            path,
            sep=separator,
            names=range(len(kinds)),
            usecols=only,
            dtype={i: object for i, kind in enumerate(kinds) if kind == "text"},
            parse_dates=[i for i, kind in enumerate(kinds) if kind == "date"],
            na_values={i: MISSING_NUMBER for i, kind in enumerate(kinds) if kind != "text"},  # type: ignore[misc]
            keep_default_na=False,
            skipinitialspace=True,
            decimal=decimal or "\x01",  # while the mark is in doubt, only integers are plain
        )
    return dict(frame.items())


def _is_exact(column: "pd.Series[Any]") -> bool:
    if column.dtype.kind not in "if":
        return column.dtype.kind == "M"
    values = column.to_numpy()
    return not (
        np.fmax.reduce(values, initial=0) >= 1e15 or np.fmin.reduce(values, initial=0) <= -1e15
    )


def _leading_zeros(text: bytes, separator: str) -> NDArray[np.intp]:
    """Where words such as 007 begin. The hour in 07:30 is not one."""
    chars = np.frombuffer(b"\n" + text + b"\n\n", np.uint8)
    before, first, second, third = chars[:-3], chars[1:-2], chars[2:-1], chars[3:]
    starts = (before <= ord('"')) | (before == ord(separator))
    found = np.flatnonzero(starts & (first == ord("0")) & (second - ord("0") < 10))
    return np.extract(third[found] != ord(":"), found)


def _count_zeros(column: Column, separator: str) -> int:
    text = "\0".join(column.cells.tolist()).encode()
    if not len(found := _leading_zeros(text, separator)):
        return 0
    cells = np.searchsorted(np.flatnonzero(np.frombuffer(text, np.uint8) == 0), found)
    return int(np.bincount(column.codes)[cells].sum())
