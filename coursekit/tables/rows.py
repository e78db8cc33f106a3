"""Pass a table's data rows on to pandas, and keep a record of every other row."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np

from .columns import clean, is_value, present
from .layout import NOTE, Row, describe, filled, is_note, split

LISTED = 100  # rows for each reason
TOTAL = re.compile(r"총? *합 *계|[총소] *계|(?i:grand total|subtotal)")
MAYBE_TOTAL = re.compile(r"계|전체|총합|평균|Totals?|TOTAL|total|Sum|Average")


def left_out(number: int, reason: str, row: Row) -> dict[str, Any]:
    return {"row": number, "reason": reason if any(row) else "blank", "text": describe(row)}


def account(skipped: list[dict[str, Any]]) -> dict[str, Any]:
    """Count every row left out, but list only so many: pandas copies attrs at each operation."""
    counts, listed = Counter[str](), []
    for entry in sorted(skipped, key=lambda entry: entry["row"]):
        counts[entry["reason"]] += 1
        if counts[entry["reason"]] <= LISTED:
            listed.append(entry)
    return {"skipped": listed, "skipped_counts": dict(counts)}


def _only_sums(row: Row) -> bool:
    """Whether no cell names a subject: in "합계, 종로구, 140" the first is only a heading."""
    words = [cell for cell in present(row) if not (cell[0].isdigit() or is_value(cell))]
    return all(TOTAL.fullmatch(word) or MAYBE_TOTAL.fullmatch(word) for word in words)


class Body:
    """The rows below the header, as blocks of rectangular CSV.

    A block in which nothing is amiss goes through as it is; any other is taken row by row.
    """

    def __init__(
        self, separator: str, header: Row, numeric: set[int], keep_totals: bool | None
    ) -> None:
        self.separator, self.header, self.numeric = separator, header, numeric
        self.keep_totals = keep_totals
        self.width = len(header)
        self.named = max((i for i, name in enumerate(header, 1) if name), default=self.width)
        self.skipped: list[dict[str, Any]] = []
        self.doubtful: list[tuple[str, int]] = []  # rows that may be totals: label and number
        self.held: list[tuple[int, Row]] = []  # rows that are notes if no data follows them
        labels = "|".join([TOTAL.pattern, MAYBE_TOTAL.pattern, re.escape(header[0]) or "\n"])
        gap = rf'(?:[^\S\n]|["{separator}])*+'
        self.odd_line = re.compile(rf'\n{gap}(?:\n|{NOTE.pattern}|(?:{labels})[\s"{separator}])')
        self.content = bytes(set(range(256)) - set(f'{separator}"\n\0'.encode()))

    def blocks(self, chunks: Iterator[bytes], start: int) -> Iterator[bytes]:
        """The data in the chunks, whose first `start` rows are the header and what is above it."""
        number = 0
        for block in chunks:
            if number >= start and not self.held and (count := self._tidy_rows(block)):
                number += count
                yield block
                continue
            rows = []
            for row in self._parse(block, chunks, number):
                number += 1
                rows += self._sort(number, row) if number > start else []
            yield self._write(rows)
        yield self._write(self._release(at_end=True))
        counts = Counter(label for label, _ in self.doubtful)
        for label, number in self.doubtful:
            if counts[label] == 1:  # a label that recurs is a category
                raise ValueError(
                    f"{number}행의 '{label}' 행이 합계인지 데이터인지 알 수 없습니다. "
                    "빼려면 keep_totals=False, 남기려면 keep_totals=True를 지정하세요."
                )

    def _tidy_rows(self, block: bytes) -> int:
        """The number of rows, if all are ordinary lines of the right width; otherwise 0."""
        separator = self.separator.encode()
        skeleton = block.translate(None, self.content)
        if b'"' in skeleton:
            skeleton = re.sub(b'"[%b]+"' % separator, b"", skeleton.replace(b'""', b""))
        count = len(skeleton) // self.width
        if skeleton != (separator * (self.width - 1) + b"\n") * count or block[-1:] != b"\n":
            return 0
        last = next(split([block[block.rfind(b"\n", 0, -1) + 1 :].decode()], self.separator))
        if self._is_lone(list(map(clean, last))):
            return 0
        chars = np.frombuffer(block, np.uint8)
        initials = block[:1] + chars[np.flatnonzero(chars[:-1] == ord("\n")) + 1].tobytes()
        if initials.isdigit() and not self.header[0][:1].isdigit():
            return count  # no odd line begins with a digit, and this is far quicker to see
        return 0 if self.odd_line.search("\n" + block.decode()) else count

    def _parse(self, block: bytes, chunks: Iterator[bytes], number: int) -> Iterator[Row]:
        """The block's rows, and the next chunk's too if a quoted cell runs on into it."""
        lines: list[str] = []

        def feed() -> Iterator[str]:
            for chunk in chain([block], chunks):
                more = io.StringIO(chunk.decode()).readlines()
                lines.extend(more)
                yield from more

        reader = split(feed(), self.separator)
        while (before := reader.line_num) < len(lines) or not lines:
            number += 1
            try:
                row = next(reader)
                raw = lines[before : reader.line_num]
                if len(raw) > 1:  # a stray quote must not swallow the rows after it
                    next(split(raw, self.separator, strict=True))
            except csv.Error:
                raise ValueError(f'{number}행에서 연 따옴표(")가 닫히지 않았습니다.') from None
            if "\0" in "".join(raw):
                raise ValueError(f"{number}행에 글자가 아닌 값(NUL)이 있습니다. 손상된 파일입니다.")
            yield list(map(clean, row))

    def _sort(self, number: int, row: Row) -> list[Row]:
        """Record, hold or pass on one row; returns the rows now known to be data."""
        label = next(filter(None, row), "")
        doubtful = MAYBE_TOTAL.fullmatch(label)
        total = TOTAL.fullmatch(label) or (doubtful and self.keep_totals is False)
        if not label or (total and not self.keep_totals and _only_sums(row)):
            self.skipped.append(left_out(number, "total", row))
        elif row == self.header and self.numeric:
            self.skipped.append(left_out(number, "header", row))
        elif self._is_lone(row) or self._is_note(row) or (self.held and len(row) < self.named):
            self.held.append((number, row))
        elif self.skipped and self.skipped[-1]["row"] == number - 1 and self._is_header(row):
            raise ValueError(
                f"{number}행({describe(row)})부터 다른 표가 시작되는 것 같습니다. "
                "파일이나 시트 하나에 표를 하나만 남겨 주세요."
            )
        else:
            if doubtful and self.keep_totals is None and _only_sums(row):
                self.doubtful.append((label, number))
            return [*self._release(at_end=False), self._fit(number, row)]
        return []

    def _is_lone(self, row: Row) -> bool:
        return self.width > 1 and len(filled(row)) == 1

    def _is_header(self, row: Row) -> bool:
        words = present(cell for i, cell in enumerate(row) if i in self.numeric)
        return len(words) > 1 and not any(map(is_value, row))

    def _is_note(self, row: Row) -> bool:
        """A row marked as a note, unless it has numbers where the table has them."""
        fits = len(row) == self.width > 2
        return is_note(row) and not (fits and any(is_value(row[i]) for i in self.numeric))

    def _release(self, at_end: bool) -> list[Row]:
        """Tell the held notes from held data rows that merely have few cells."""
        data, in_notes = [], False
        gaps = {entry["row"] for entry in self.skipped} if at_end else ()
        for number, row in self.held:
            text = filled(row)[0]
            apart = number - 1 in gaps or row.index(text) in self.numeric
            sentence = apart and " " in text and not is_value(text)
            in_notes = at_end and (in_notes or is_note(row) or sentence)
            if in_notes or (is_note(row) and (self._is_lone(row) or len(row) != self.width)):
                self.skipped.append(left_out(number, "note", row))
            else:
                data.append(self._fit(number, row))
        self.held = []
        return data

    def _fit(self, number: int, row: Row) -> Row:
        if len(row) < self.named or any(row[self.width :]):
            raise ValueError(
                f"{number}행({describe(row)})은 {len(row)}칸인데 열 이름은 {self.named}개입니다. "
                f"빠진 칸이나, 따옴표 없이 값 안에 쓴 {self.separator!r} 기호가 있는지 확인하세요."
            )
        return (row + [""] * self.width)[: self.width]

    def _write(self, rows: list[Row]) -> bytes:
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator="\n").writerows(rows)
        return text.getvalue().encode()
