"""Find the separator and the column names in the first rows of a file."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, zip_longest
from typing import Any, Literal

from .columns import is_value, mostly_values, present

Row = list[str]
HeaderRow = int | Sequence[int] | Literal["auto"] | None

NOTE = re.compile(
    r"※|[#*]+ |```|sep=|주 ?\d*[):]|\(?(?:출처|자료|단위|비고|참고|(?i:source|notes?)) ?:"
)
PERIOD = re.compile(r"(19|20)\d\d(\D.*)?")
EMPTY = "표가 비어 있습니다. 열 이름 아래에 데이터가 한 행 이상 있어야 합니다."


def split(lines: Iterable[str], separator: str, strict: bool = False) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def is_note(row: Row) -> bool:
    return bool(NOTE.match(next(filter(None, row), "")))


def describe(row: Row) -> str:
    text = ", ".join(filled(row))
    return text if len(text) <= 80 else text[:79] + "…"


def find_separator(lines: Sequence[str]) -> str:
    """The separator that cuts the most lines into the same number of cells."""

    lines = [re.sub(r"\t?([,;])\t?", r"\1", line) for line in lines]  # such a tab is padding

    def agreement(separator: str) -> int:
        widths = [len(row) for row in split(lines, separator) if row and not is_note(row)]
        most = max(Counter(width for width in widths if width > 1).values(), default=0)
        table = widths if most < 2 else list(dropwhile(lambda width: width == 1, widths))
        return most if 4 * most > len(table) else 0

    best = max("\t;,|", key=agreement)
    return best if agreement(best) else ","


def locate(rows: Sequence[Row], header_row: HeaderRow) -> tuple[list[int], int]:
    """The numbers of the header's rows, and how many rows precede the data."""
    if header_row is None:
        return [], _table_rows(rows)[0][0] - 1
    if header_row == "auto":
        header_row = _find_header(rows)
    numbers = list(header_row) if isinstance(header_row, Iterable) else [header_row]
    if not numbers or not all(n in range(1, len(rows) + 1) and any(rows[n - 1]) for n in numbers):
        raise ValueError(
            f"header_row={header_row!r}에서 열 이름을 찾을 수 없습니다. "
            "행 번호는 엑셀처럼 1부터 세고, 빈 행도 셉니다."
        )
    return numbers, max(numbers)


def _find_header(rows: Sequence[Row]) -> int:
    """The number of the row that names the columns, counted from 1."""
    table = _table_rows(rows)
    (number, top), below = table[0], [row for _, row in table[1:]]
    below = below or [top]  # a lone row is judged by itself
    columns = zip_longest(*(below[1:50] or below), fillvalue="")
    numeric = [i for i, cells in enumerate(columns) if mostly_values(cells)]
    names, second = (present(row[i] for i in numeric if i < len(row)) for row in (top, below[0]))
    above = rows[number - 2] if number > 1 else []

    if names and all(map(is_value, names)) and not _are_labels(names, second):
        if above[:1] == [""] and len(filled(above)) == len(top) - 1:
            return number - 1  # only the index column lacks a name
        raise ValueError(
            f"{number}행({describe(top)})이 열 이름인지 데이터인지 알 수 없습니다. 열 이름이면 "
            f"header_row={number}, 열 이름이 없는 파일이면 header_row=None을 지정하세요."
        )
    fuller = len(filled(below[0])) > len(filled(top)) and not any(map(is_value, below[0]))
    alone = len(filled(top)) == 1 and not numeric and table[1:] and table[1][0] > number + 1
    if fuller or alone or (second and not any(map(is_value, second))):
        raise _two_rows(rows, number, table[1][0])
    if len(filled(above)) > 1 and not is_note(above):
        unnamed = any(group and not name for group, name in zip(above, top, strict=False))
        repeated = len(set(filled(top))) < len(filled(top))
        if unnamed or (repeated and not any(map(any, rows[: number - 2]))):
            raise _two_rows(rows, number - 1, number)
    return number


def _table_rows(rows: Sequence[Row]) -> list[tuple[int, Row]]:
    """The numbered rows from the first that is too wide to be a title, without blanks or notes."""
    table = [(number, row) for number, row in enumerate(rows, 1) if any(row) and not is_note(row)]
    if not table:
        raise ValueError(EMPTY)
    usual = Counter(len(row) for _, row in table).most_common(1)[0][0]
    if usual == 1 and sum(len(row) > 1 for _, row in table) > 1:
        usual = max(len(row) for _, row in table)  # more titles and notes than data
    widest = max(len(filled(row)) for _, row in table if len(row) == usual)
    for i, (number, row) in enumerate(table[:-1]):
        next_number, next_row = table[i + 1]
        narrower = len(filled(row)) < len(filled(next_row))
        set_apart = next_number > number + 1 or ":" in "".join(row)
        title = narrower and set_apart and not any(map(is_value, next_row))
        if 2 * len(filled(row)) > widest and not title:
            return table[i:]
    return table[-1:]


def _are_labels(names: Row, second: Row) -> bool:
    """Whether numbers above columns are years, months or 0, 1, 2, and so name them."""
    periods = all(map(PERIOD.fullmatch, names)) and not all(map(PERIOD.fullmatch, second))
    counted = len(names) > 2 and names == [str(i) for i in range(len(names))]
    return counted or (periods and names in (sorted(names), sorted(names, reverse=True)))


def _two_rows(rows: Sequence[Row], upper: int, lower: int) -> ValueError:
    return ValueError(
        f"열 이름일 수 있는 행이 둘입니다.\n  {upper}행: {describe(rows[upper - 1])}\n"
        f"  {lower}행: {describe(rows[lower - 1])}\n"
        f"두 행을 합치려면 header_row=[{upper}, {lower}], "
        f"한 행만 열 이름이면 header_row={upper} 또는 header_row={lower}처럼 지정하세요."
    )


def column_names(header: Sequence[Row]) -> Row:
    """Join the header's rows. A group's name, in a merged cell, reaches to the next one."""
    columns: list[Row] = []
    for cells in map(list, zip_longest(*header, fillvalue="")):
        if columns and any(cells):
            first = cells.index(filled(cells)[0])
            cells[:first] = columns[-1][:first]
        columns.append(cells)
    return [" ".join(" ".join(dict.fromkeys(cells)).split()) for cells in columns]


def distinct_names(names: Row) -> Row:
    """Name unnamed columns by position, and number repeats as pandas does: 남, 남.1."""
    taken, repeats, result = set(names), Counter[str](), {}
    for position, given in enumerate(names, 1):
        name = base = given or f"열{position}"
        while name in result or (name != given and name in taken):
            repeats[base] += 1
            name = f"{base}.{repeats[base]}"
        result[name] = position
    return list(result)
