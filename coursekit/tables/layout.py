"""Tell the rows of a file apart: the header, the data, and what surrounds them."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from statistics import mode
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..inputs import Flags
from ..language import later, tr
from .cells import Row, present
from .grid import NOTE, Grid, describe, filled, is_note
from .questions import ask
from .values import is_value

HeaderRow = int | Sequence[int] | Literal["auto"] | None

PERIOD = re.compile(r"(19|20)\d\d(\D.*)?")
UNIT = re.compile(r"[(\[].*[)\]]|[십백천만억 ]*[가-힣](/.+)?|[^가-힣]{1,5}")
EMPTY = later("표가 비어 있습니다. 열 이름 아래에 데이터가 한 행 이상 있어야 합니다.")


def value_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that hold mostly numbers or dates, judged well below any header."""
    columns = map(present, zip_longest(*rows[min(len(rows) // 2, 30) :][:50], fillvalue=""))
    return [i for i, c in enumerate(columns) if c and 2 * sum(map(is_value, c)) >= len(c)]


def cells_at(row: Row, columns: list[int]) -> Row:
    return present(row[i] for i in columns if i < len(row))


def is_units(row: Row, header: Row, numeric: list[int]) -> bool:
    """Whether a row gives units, such as kg, 천원 or (시간), to columns that have names."""
    cells = cells_at(row, numeric)
    labels = [c for c in present(row) if c not in cells and not re.match(r"[(\[]|단위|[Uu]nit", c)]
    named = len(set(cells_at(header, numeric))) == len(numeric)
    short = 2 * sum(map(bool, map(UNIT.fullmatch, cells))) >= len(cells) > 0
    dashes = set(filled(row)) == {"-"} and len(row) > 1
    return dashes or (named and short and not labels and not any(map(is_value, cells)))


def locate(rows: list[Row], header_row: HeaderRow) -> tuple[list[int], int]:
    """The numbers of the header's rows, and how many rows precede the data."""
    if header_row is None:
        return [], min(_table(rows)) - 1
    if header_row == "auto":
        header_row = _find_header(rows)
    numbers = list(header_row) if isinstance(header_row, Iterable) else [header_row]
    if not numbers or not all(n in range(1, len(rows) + 1) and any(rows[n - 1]) for n in numbers):
        raise ValueError(
            tr(
                "header_row={header_row!r}에 열 이름이 없습니다. 행은 1부터 셉니다.",
                header_row=header_row,
            )
        )
    return numbers, max(numbers)


def _table(rows: list[Row]) -> dict[int, Row]:
    """The rows by number, notes aside, from the first that fills over half the table's width."""
    table = {number: row for number, row in enumerate(rows, 1) if any(row) and not is_note(row)}
    if not table:
        raise ValueError(tr(EMPTY))
    split = [row for row in table.values() if len(row) > 1]
    usual = mode(map(len, split if len(split) > 1 else table.values()))
    width = max(len(filled(row)) for row in table.values() if len(row) == usual)
    # Of two columns, the first may be an index without a name.
    first = next(n for n, r in table.items() if 2 * len(filled(r)) > width or r[:-1] == [""])
    return {number: row for number, row in table.items() if number >= first}


def _find_header(rows: list[Row]) -> int:
    """The first row of the table, unless it looks like data or a row near it has names too."""
    table = _table(rows)
    numeric = value_columns(list(table.values()))
    first = min(table)
    wordy = [n for n in list(table)[:30] if n == first or not any(map(is_value, table[n]))]
    begin = last = fullest = max(wordy, key=lambda n: len(filled(table[n])))
    for n in (n for n in table if n > fullest):
        lone_title = len(filled(table[last])) == 1 and last == first < n - 1 and not numeric
        if not (lone_title or _goes_on(table[last], table[n], numeric)):
            break
        begin = last = n
    while begin > 1 and len(filled(rows[begin - 2])) > 1 and not is_note(rows[begin - 2]):
        begin -= 1
    # A name that is lacking, or repeated, may be completed by the rows directly above.
    unnamed = any(top and not name for top, name in zip(rows[begin - 1], table[last], strict=False))
    repeated = len(set(filled(table[last]))) < len(filled(table[last]))
    grouped = begin < last and (unnamed or (repeated and not any(map(any, rows[: begin - 1]))))
    is_data = _is_data(*(cells_at(row, numeric) for row in [*table.values(), []][:2]))
    if last == first and not grouped and not is_data:
        return first

    joined = {tr("합쳐서 열 이름이면"): list(range(begin, last + 1))} if begin < last else {}
    single = {tr("{row}행만 열 이름이면", row=row): row for row in (fullest, last, first)}
    answers = joined | single if grouped else single | joined
    none = {tr("열 이름이 없으면"): None} if is_data else {}
    shown = [
        tr("{row}행: {cells}", row=n, cells=describe(rows[n - 1])) + "\n"
        for n in sorted({first, *range(begin, last + 1)})
    ]
    raise ask(
        tr("어느 행이 열 이름인지 모르겠습니다.") + "\n" + "".join(shown),
        "header_row",
        answers | none,
    )


def _is_data(first: Row, second: Row) -> bool:
    """Whether the first row has values for names. Years in order, above no years, are names."""
    years = all(map(PERIOD.fullmatch, first)) and not all(map(PERIOD.fullmatch, second))
    ordered = sorted(first) in (first, first[::-1])
    return bool(first) and all(map(is_value, first)) and not (years and ordered)


def _goes_on(header: Row, row: Row, numeric: list[int]) -> bool:
    """Whether the next row has names too: words above the values, or years under a group's name."""
    cells = cells_at(row, numeric)
    if not cells or row == header or is_units(row, header, numeric):
        return False
    years = len(cells) > 1 and all(map(PERIOD.fullmatch, cells))
    grouped = len(set(cells_at(header, numeric))) < len(numeric)
    return (years and grouped) or not any(map(is_value, cells))


def join_names(header: list[Row]) -> Row:
    """Join the header's rows. A group's name, in a merged cell, reaches to the next one."""
    columns: list[Row] = []
    for cells in map(list, zip_longest(*header, fillvalue="")):
        for level in range(len(cells) if columns else 0):
            if not cells[level] and any(cells[level:]) and cells[:level] == columns[-1][:level]:
                cells[level] = columns[-1][level]
        columns.append(cells)
    return [" ".join(" ".join(dict.fromkeys(cells)).split()) for cells in columns]


def distinct_names(names: Row) -> Row:
    """Name unnamed columns by position, and let pandas number the repeats: 남, 남.1."""
    line = "\t".join(
        name or tr("열{position}", position=position) for position, name in enumerate(names, 1)
    )
    return list(pd.read_csv(io.StringIO(line), sep="\t", quoting=csv.QUOTE_NONE).columns)


def other_rows(grid: Grid, header: Row, numeric: list[int]) -> NDArray[Any]:
    """For each row, "blank", "units", "header" or "note" if it is one, and otherwise nothing."""
    used = np.logical_or.reduce(grid.filled)
    reasons = np.full(len(used), "", dtype=object)
    reasons[_closing_notes(grid, header, numeric) :] = "note"
    reasons[~used] = "blank"
    if is_units(grid.row(first := int(used.argmax())), header, numeric):
        reasons[first] = "units"
    # A second table's header follows a gap, and puts words into columns of values.
    suspect = np.append(False, ~used[:-1]) & (len(grid.texts.keys() & numeric) > 1)
    for i, cells in grid.texts.items():
        suspect |= cells.shapes.where(NOTE.match)
        if i < len(header) and header[i] and header[i] in cells.distinct:
            suspect |= cells.where(header[i].__eq__)
    for index in np.flatnonzero(suspect & used).tolist():
        row = grid.row(index)
        words = len(cells_at(row, numeric)) > 1 and not any(map(is_value, row))
        if numeric and filled(row) == filled(header):
            reasons[index] = "header"
        elif is_note(row) and (len(row) != len(header) or len(filled(row)) == 1 < len(row)):
            reasons[index] = "note"
        elif words and index > first and reasons[index - 1] and not is_note(row):
            raise ValueError(
                tr("{row}부터 다른 표인 것 같습니다. 표를 하나만 남기세요.", row=grid.name(index))
            )
    return reasons


def _closing_notes(grid: Grid, header: Row, numeric: list[int]) -> int:
    """Where the notes at the end begin: at one marked so, or at a sentence standing apart."""
    begin = len(grid.widths)
    for index in map(int, np.flatnonzero(grid.filled.any(axis=0))[::-1]):
        cells = filled(row := grid.row(index))
        fits = len(row) == len(header) > 2 and any(map(is_value, cells_at(row, numeric)))
        if is_note(row) and not fits:
            begin = index
        elif len(cells) == 1 < len(header):
            apart = not grid.filled[:, index - 1].any() or row.index(cells[0]) in numeric
            begin = index if apart and " " in cells[0] and not is_value(cells[0]) else begin
        elif len(row) >= len(header):
            break
    return begin


def require_fit(grid: Grid, data: Flags, header: Row) -> None:
    if not data.any():
        raise ValueError(tr(EMPTY))
    named = max((i for i, name in enumerate(header, 1) if name), default=len(header))
    misfits = data & ((grid.widths < named) | grid.filled[len(header) :].any(axis=0))
    if misfits.any():
        index = int(misfits.argmax())
        raise ValueError(
            tr(
                "{row}은 {cells}칸인데 열 이름은 {named}개입니다. "
                "빠진 칸이나, 따옴표 없이 값 안에 쓴 구분 기호(쉼표 등)가 있는지 확인하세요.",
                row=grid.name(index),
                cells=grid.widths[index],
                named=named,
            )
        )
