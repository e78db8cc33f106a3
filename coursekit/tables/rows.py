"""Tell the data from the other rows below the header, and keep a record of those."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import Mask
from .grid import Grid
from .layout import NOTE, Row, cells_at, describe, filled, is_note, is_units
from .values import is_value

Reasons = NDArray[np.object_]

LISTED = 100  # rows for each reason


def other_rows(grid: Grid, header: Row, numeric: list[int]) -> Reasons:
    """For each row, "blank", "units", "header" or "note" if it is one, and otherwise nothing."""
    counts = grid.filled.sum(axis=0, dtype=np.int32)
    reasons = np.full(len(counts), "", dtype=object)
    reasons[_closing_notes(grid, header, numeric) :] = "note"
    reasons[counts == 0] = "blank"
    first = int((counts > 0).argmax())
    if is_units(grid.row(first), header, numeric):
        reasons[first] = "units"
    # A second table's header follows a gap, and puts words into columns of values.
    suspect = np.append(False, counts[:-1] == 0) & (len(grid.texts.keys() & numeric) > 1)
    for i, cells in grid.texts.items():
        suspect |= cells.shapes.where(NOTE.match)
        if i < len(header) and header[i] and header[i] in cells.distinct:
            suspect |= cells.where(header[i].__eq__)
    for index in np.flatnonzero(suspect & (counts > 0)).tolist():
        row = grid.row(index)
        if numeric and filled(row) == filled(header):
            reasons[index] = "header"
        elif is_note(row) and (len(row) != len(header) or len(filled(row)) == 1 < len(row)):
            reasons[index] = "note"
        elif index > first and reasons[index - 1] and _is_header(row, numeric):
            raise ValueError(
                f"{grid.start + index + 1}행({describe(row)})부터 다른 표가 시작되는 것 같습니다. "
                "파일이나 시트 하나에 표를 하나만 남겨 주세요."
            )
    return reasons


def _is_header(row: Row, numeric: list[int]) -> bool:
    return len(cells_at(row, numeric)) > 1 and not any(map(is_value, row)) and not is_note(row)


def _closing_notes(grid: Grid, header: Row, numeric: list[int]) -> int:
    """Where the notes at the end begin: at one marked so, or at a sentence standing apart."""
    begin = len(grid.widths)
    for index in map(int, np.flatnonzero(grid.filled.any(axis=0))[::-1]):
        row = grid.row(index)
        cells = filled(row)
        fits = len(row) == len(header) > 2 and any(map(is_value, cells_at(row, numeric)))
        if is_note(row) and not fits:
            begin = index
        elif len(cells) == 1 < len(header):
            apart = not grid.filled[:, index - 1].any() or row.index(cells[0]) in numeric
            begin = index if apart and " " in cells[0] and not is_value(cells[0]) else begin
        elif len(row) >= len(header):
            break
    return begin


def require_fit(grid: Grid, data: Mask, header: Row, separator: str) -> None:
    named = max((i for i, name in enumerate(header, 1) if name), default=len(header))
    misfits = data & ((grid.widths < named) | grid.filled[len(header) :].any(axis=0))
    if misfits.any():
        row = grid.row(index := int(misfits.argmax()))
        raise ValueError(
            f"{grid.start + index + 1}행({describe(row)})은 {len(row)}칸인데 열 이름은 {named}개"
            f"입니다. 빠진 칸이나, 따옴표 없이 값 안에 쓴 {separator!r} 기호가 있는지 확인하세요."
        )


def account(reasons: Reasons, row: Callable[[int], Row]) -> dict[str, Any]:
    """Count every row left out, but list only so many: pandas copies attrs at each operation."""
    indexes = np.flatnonzero(reasons)
    counts = Counter(reasons[indexes])
    listed = sorted(int(i) for why in counts for i in indexes[reasons[indexes] == why][:LISTED])
    skipped = [{"row": i + 1, "reason": reasons[i], "text": describe(row(i))} for i in listed]
    return {"skipped": skipped, "skipped_counts": dict(counts)}
