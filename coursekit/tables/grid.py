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
from .dates import ISO
from .files import MAX_CELLS, SAVE_AGAIN
from .layout import Row, is_note
from .quantities import CODE, MONTH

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

    pandas converts a column whose sample is plain numbers or ISO dates. If that fails or loses
    digits further down, the column is read as text, like all the others.
    """

    def __init__(self, sheet: Sheet, start: int, samples: list[Row], decimal: str | None) -> None:
        dates = {i for i, cells in enumerate(samples) if cells and all(map(ISO.fullmatch, cells))}
        plain = dates | {i for i, cells in enumerate(samples) if _are_plain(cells, decimal)}
        self.start, self.widths = start, sheet.widths[start:]
        columns = range(max(len(samples), self.widths.max()))
        file = io.BytesIO(sheet.data)
        list(islice(_split(map(bytes.decode, file), sheet.separator), start))
        # pandas takes the table's width from its first line.
        top = sheet.separator.join(map(str, columns)).encode()
        body = b"\n".join([top, memoryview(sheet.data)[file.tell() :]])

        def parse(dtypes: dict[int, Any]) -> dict[int, NDArray[Any]]:
            """The given columns. Those with no dtype are converted if they can be."""
            if not dtypes:
                return {}
            with warnings.catch_warnings(action="ignore"):  # of mixed columns
                frame = pd.read_csv(
                    io.BytesIO(body),
                    sep=sheet.separator,
                    usecols=list(dtypes),
                    dtype={str(i): dtype for i, dtype in dtypes.items() if dtype},
                    na_values={str(i): list(MISSING_NUMBER) for i in dtypes if not dtypes[i]},
                    na_filter=None in dtypes.values(),
                    keep_default_na=False,
                    skip_blank_lines=False,
                    skipinitialspace=True,
                    parse_dates=[str(i) for i in dates if dtypes.get(i, object) is None],
                    decimal=decimal or "\x01",  # while it is in doubt, only integers are plain
                )
            return {i: frame[str(i)].to_numpy() for i in dtypes}

        parsed = parse({i: None if i in plain else object for i in columns})
        starts = parse(dict.fromkeys(plain, "S2"))  # the first two bytes of each cell
        self.plain = {i: parsed.pop(i) for i in plain if _is_exact(parsed[i], starts[i])}
        parsed |= parse(dict.fromkeys(plain - set(self.plain), object))
        self.texts = {i: Cells.of(parsed.pop(i)) for i in list(parsed)}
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
        for i, values in self.plain.items():
            value = pd.Timestamp(values[index]) if values.dtype.kind == "M" else values[index]
            text = "-" if pd.isna(value) else re.sub(r"(\.0| 00:00:00)$", "", str(value))
            row[i] = text if self.filled[i, index] else ""
        return row[: self.widths[index]]


def _are_plain(sample: Row, decimal: str | None) -> bool:
    number = re.compile(rf"-?\d+(?:[{decimal}]\d+)?(?:[eE][-+]?\d+)?" if decimal else r"-?\d+")
    names = any(map(CODE.fullmatch, sample)) or all(map(MONTH.fullmatch, sample))
    return all(map(number.fullmatch, sample)) and not names


def _is_exact(values: NDArray[Any], starts: NDArray[np.bytes_]) -> bool:
    """Whether these are dates, or numbers none of which is very long or began as 007 or +82."""
    if values.dtype.kind == "M":
        return True
    if values.dtype.kind not in "if" or np.fmax.reduce(np.abs(values)) >= 1e15:
        return False
    first, second = np.asarray(starts, "S2").view(np.uint8).reshape(-1, 2).T
    return not ((first == ord("+")) | (first == ord("0")) & (second >= ord("0"))).any()
