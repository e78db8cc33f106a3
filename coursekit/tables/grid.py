"""Cut delimited text into cells, keeping one row for each row that Excel would show."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterable
from itertools import dropwhile, islice
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..language import tr
from .cells import MISSING_NUMBER, Row, cells_of, clean
from .dates import ISO
from .files import MAX_CELLS

HEAD = 300  # lines from which the layout is judged
PLAIN = re.compile(rf"-?(0|[1-9]\d*)([.,]\d+)?([eE][-+]?\d+)?|{ISO.pattern}")
ZEROS = re.compile(r"(T00:00:00)?(\.0+)?$")  # that NumPy adds to a day or a whole number
NOTE = re.compile(
    r"※|[#*]+ |```|sep=|주 ?\d*[):]|\(?(출처|자료|단위|비고|참고|(?i:source|notes?|units?)) ?:"
)


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def is_note(row: Row) -> bool:
    return bool(NOTE.match(next(filter(None, row), "")))


def describe(row: Row) -> str:
    return ", ".join(filled(row))[:80]


def _split(lines: Iterable[bytes], separator: str) -> Iterable[Row]:
    try:
        text = map(bytes.decode, lines)
        yield from map(clean, csv.reader(text, delimiter=separator, skipinitialspace=True))
    except csv.Error:
        raise ValueError(tr('닫히지 않은 따옴표(")가 있거나 한 칸의 글이 너무 깁니다.')) from None


class Sheet:
    """Delimited text with its separator, and the number of cells in each of its rows."""

    def __init__(self, data: bytes) -> None:
        self.data = data if data.endswith(b"\n") else data + b"\n"
        # Beside another separator, a tab is padding.
        head = [re.sub(rb"\t?([,;])\t?", rb"\1", line) for line in islice(io.BytesIO(data), HEAD)]
        votes = {separator: _agreement(_split(head, separator)) for separator in "\t;,|"}
        self.separator = max(votes, key=votes.__getitem__) if any(votes.values()) else ","
        self.widths = _widths(self.data, self.separator.encode())

    def rows(self, count: int) -> list[Row]:
        return list(islice(_split(io.BytesIO(self.data), self.separator), count))


def _agreement(rows: Iterable[Row]) -> int:
    """How many rows have the same number of cells, if that is enough to make a table."""
    widths = [len(row) for row in rows if row and not is_note(row)]
    most = max(Counter(width for width in widths if width > 1).values(), default=0)
    table = widths if most < 2 else list(dropwhile(lambda width: width == 1, widths))
    return most if 4 * most > len(table) else 0


def _widths(data: bytes, separator: bytes) -> NDArray[np.intp]:
    """The number of cells in each row. pandas pads a short row without a word."""
    opening = rb'"(?<![^%b\n ]")(?<![^%b\n ] ")' % (separator, separator)
    # A cell of several lines must end at its closing quote, lest a stray quote swallow rows.
    quoted = rb'[^"\n]*+(?:""[^"\n]*+)*+"|[^"]*+(?:""[^"]*+)*+"(?=[%b\n])' % separator
    bare = re.sub(rb"%b(?:%b)" % (opening, quoted), b"q", data) if b'"' in data else data
    if b'"' in bare and (unclosed := re.search(opening, bare)):
        number = bare.count(b"\n", 0, unclosed.start()) + 1
        raise ValueError(tr('{number}행에서 연 따옴표(")가 닫히지 않았습니다.', number=number))
    marks = bare.translate(None, bytes(set(range(256)) - {*separator, *b"\n"}))
    widths = np.diff(np.flatnonzero(np.frombuffer(marks, np.uint8) == ord("\n")), prepend=-1)
    if len(widths) * widths.max() > len(marks) + MAX_CELLS:
        raise ValueError(
            tr(
                "{row}행이 {cells:,}칸으로, 너무 깁니다.",
                row=widths.argmax() + 1,
                cells=widths.max(),
            )
        )
    return widths


class Grid:
    """The cells below the first `start` rows, by column.

    pandas converts a column whose sample is plain numbers or ISO dates. If it turns out to hold a
    word, or digits that a number would lose, it is read as text like all the others.
    """

    def __init__(self, sheet: Sheet, start: int, samples: dict[int, Row], mark: str | None) -> None:
        self.start, self.widths = start, sheet.widths[start:]
        columns = range(sheet.widths.max())
        file = io.BytesIO(sheet.data)
        list(islice(_split(file, sheet.separator), start))
        # pandas takes the table's width from its first line.
        top = sheet.separator.join(map(str, columns)).encode()
        body = b"\n".join([top, memoryview(sheet.data)[file.tell() :]])

        def read(wanted: list[int], **options: Any) -> dict[int, NDArray[Any]]:
            options |= {"sep": sheet.separator, "skip_blank_lines": False, "skipinitialspace": True}
            options |= {"keep_default_na": False, "decimal": mark or "\x01"}  # if in doubt, none
            with warnings.catch_warnings(action="ignore"):  # of mixed columns
                frame = pd.read_csv(io.BytesIO(body), usecols=wanted, **options) if wanted else {}
            return {i: frame[str(i)].to_numpy() for i in wanted}

        plain = [i for i, cells in samples.items() if all(map(PLAIN.fullmatch, cells))]
        dates = [str(i) for i in plain if ISO.fullmatch(samples[i][0])]
        values = read(plain, na_values=MISSING_NUMBER, parse_dates=dates)
        starts = read(plain, dtype="S2", na_filter=False)  # the first two bytes of each cell
        self.plain = {i: values[i] for i in plain if _is_exact(values[i], starts[i])}
        texts = read([i for i in columns if i not in self.plain], dtype=object, na_filter=False)
        self.texts = {i: cells_of(column) for i, column in texts.items()}
        used = {i: cells.shapes.where(bool) for i, cells in self.texts.items()}
        self.filled = np.array([used[i] if i in used else starts[i] != b"" for i in columns])

    def row(self, index: int) -> Row:
        row = {i: cells.distinct[cells.codes[index]] for i, cells in self.texts.items()}
        for i, values in self.plain.items():
            row[i] = "-" if pd.isna(values[index]) else ZEROS.sub("", str(values[index]))
        return [row[i] if self.filled[i, index] else "" for i in range(self.widths[index])]

    def name(self, index: int) -> str:
        return tr("{row}행({cells})", row=self.start + index + 1, cells=describe(self.row(index)))


def _is_exact(values: NDArray[Any], starts: NDArray[np.bytes_]) -> bool:
    """Whether these are dates, or numbers none of which is very long or began as 007 or +82."""
    if values.dtype.kind not in "if":
        return values.dtype.kind == "M"
    first, second = np.asarray(starts, "S2").view(np.uint8).reshape(-1, 2).T
    codes = (first == ord("+")) | (first == ord("0")) & (second >= ord("0"))
    return not (codes.any() or (np.abs(values) >= 1e15).any())
