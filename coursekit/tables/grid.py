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

from .cells import MISSING_NUMBER, Cells, clean
from .files import MAX_CELLS, SAVE_AGAIN
from .layout import Row, is_note

HEAD = 300  # lines from which the layout is judged


def _lines(data: bytes) -> Iterable[str]:
    return map(bytes.decode, io.BytesIO(data))


def _split(lines: Iterable[str], separator: str) -> Iterable[Row]:
    try:
        for row in csv.reader(lines, delimiter=separator, skipinitialspace=True):
            yield list(map(clean, row))
    except csv.Error:
        limit = csv.field_size_limit()
        raise ValueError(
            f'닫히지 않은 따옴표(")가 있거나 한 칸이 {limit:,}자를 넘습니다.'
        ) from None


class Sheet:
    """Delimited text with its separator, and the number of cells in each of its rows."""

    def __init__(self, data: bytes) -> None:
        self.data = data if data.endswith(b"\n") else data + b"\n"
        # Beside another separator, a tab is padding.
        head = [re.sub(r"\t?([,;])\t?", r"\1", line) for line in islice(_lines(data), HEAD)]
        agreement = {separator: _agreement(_split(head, separator)) for separator in "\t;,|"}
        self.separator = (
            max(agreement, key=agreement.__getitem__) if any(agreement.values()) else ","
        )
        self.widths = _widths(self.data, self.separator.encode())

    def rows(self, count: int) -> list[Row]:
        return list(islice(_split(_lines(self.data), self.separator), count))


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
        raise ValueError(f'{number}행에서 연 따옴표(")가 닫히지 않았습니다.')
    if b"\0" in data:
        number = bare.count(b"\n", 0, bare.find(b"\0")) + 1
        raise ValueError(f"{number}행에 글자가 아닌 값(NUL)이 있습니다. {SAVE_AGAIN}")
    marks = bare.translate(None, bytes(set(range(256)) - {*separator, *b"\n"}))
    widths = np.diff(np.flatnonzero(np.frombuffer(marks, np.uint8) == ord("\n")), prepend=-1)
    if len(widths) * widths.max() > len(marks) + MAX_CELLS:
        raise ValueError(f"{widths.argmax() + 1}행이 {widths.max():,}칸으로, 너무 깁니다.")
    return widths


class Grid:
    """The cells below the first `start` rows, by column.

    pandas converts the `plain` columns. One in which that fails or loses digits is read as text.
    """

    def __init__(self, sheet: Sheet, start: int, width: int, plain: set[int], decimal: str) -> None:
        self.start, self.widths = start, sheet.widths[start:]
        columns = range(max(width, self.widths.max()))
        file = io.BytesIO(sheet.data)
        list(islice(_split(map(bytes.decode, file), sheet.separator), start))
        # pandas takes the table's width from its first line.
        body = sheet.separator.join(map(str, columns)).encode() + b"\n" + file.read()

        def parse(which: Iterable[int], **options: Any) -> list[Any]:
            with warnings.catch_warnings(action="ignore"):  # of mixed columns
                frame = pd.read_csv(
                    io.BytesIO(body),
                    sep=sheet.separator,
                    usecols=list(which),
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                    **options,
                )
            return [(int(name), column.to_numpy()) for name, column in frame.items()]

        parsed = parse(plain, na_values=MISSING_NUMBER, decimal=decimal) if plain else []
        starts = dict(parse(plain, dtype="S2", na_filter=False) if plain else [])
        self.numbers = {i: values for i, values in parsed if _is_exact(values, starts[i])}
        rest = [i for i in columns if i not in self.numbers]
        texts = parse(rest, dtype=object, na_filter=False) if rest else []
        self.texts = {i: Cells.of(cells) for i, cells in texts}
        self.filled = np.array(
            [
                self.texts[i].shapes.where(bool) if i in self.texts else starts[i] != b""
                for i in columns
            ]
        )

    def row(self, index: int) -> Row:
        row = [""] * len(self.filled)
        for i, cells in self.texts.items():
            row[i] = cells.distinct[cells.codes[index]]
        for i, values in self.numbers.items():
            row[i] = f"{values[index]:.15g}".replace("nan", "-" * int(self.filled[i, index]))
        return row[: self.widths[index]]


def _is_exact(values: NDArray[Any], starts: NDArray[np.bytes_]) -> bool:
    """Whether these are numbers, none of them very long or first written as 007 or +82."""
    if values.dtype.kind not in "if" or np.fmax.reduce(np.abs(values)) >= 1e15:
        return False
    first, second = np.asarray(starts, "S2").view(np.uint8).reshape(-1, 2).T
    return not ((first == ord("+")) | (first == ord("0")) & (second >= ord("0"))).any()
