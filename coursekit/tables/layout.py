"""Find the column names in the first rows of a file."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise, zip_longest
from typing import Literal

from .cells import present
from .questions import AmbiguousTableError
from .values import is_value

Row = list[str]
HeaderRow = int | Sequence[int] | Literal["auto"] | None

NOTE = re.compile(
    r"※|[#*]+ |```|sep=|주 ?\d*[):]|\(?(?:출처|자료|단위|비고|참고|(?i:source|notes?)) ?:"
)
PERIOD = re.compile(r"(19|20)\d\d(\D.*)?")
UNIT = re.compile(r"[(\[].*[)\]]|[십백천만억 ]*[가-힣](/.+)?|[^가-힣]{1,5}")
EMPTY = "표가 비어 있습니다. 열 이름 아래에 데이터가 한 행 이상 있어야 합니다."


def filled(row: Row) -> Row:
    return [cell for cell in row if cell]


def is_note(row: Row) -> bool:
    return bool(NOTE.match(next(filter(None, row), "")))


def describe(row: Row) -> str:
    text = ", ".join(filled(row))
    return text if len(text) <= 80 else text[:79] + "…"


def numeric_columns(rows: Sequence[Row]) -> list[int]:
    """The columns that hold mostly numbers or dates, judged well below any header."""
    columns = map(present, zip_longest(*rows[min(len(rows) // 2, 30) :][:50], fillvalue=""))
    return [i for i, c in enumerate(columns) if c and 2 * sum(map(is_value, c)) >= len(c)]


def cells_at(row: Row, columns: Iterable[int]) -> Row:
    return present(row[i] for i in columns if i < len(row))


def is_units(row: Row, header: Row, numeric: list[int]) -> bool:
    """Whether a row gives units, such as kg, 천원 or (시간), to columns that have names."""
    cells = cells_at(row, numeric)
    others = [cell for cell in present(row) if cell not in cells and "단위" not in cell]
    named = len(set(cells_at(header, numeric))) == len(numeric)
    short = 2 * sum(map(bool, map(UNIT.fullmatch, cells))) >= len(cells) > 0
    unlabelled = all(re.fullmatch(r"[(\[].*|(?i:units?)", cell) for cell in others)
    dashes = set(filled(row)) == {"-"} and len(row) > 1
    return dashes or (named and short and unlabelled and not any(map(is_value, cells)))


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
    numeric = numeric_columns([row for _, row in table])
    (first, top), (second, below) = table[0], table[:2][-1]  # a lone row is judged by itself
    names = cells_at(top, numeric)
    if names and all(map(is_value, names)) and not _are_labels(names, cells_at(below, numeric)):
        above = rows[first - 2] if first > 1 else []
        if above[:1] == [""] and len(filled(above)) == len(top) - 1:
            return first - 1  # only the index column lacks a name
        if len(filled(below)) <= len(filled(top)) or any(map(is_value, below)):
            raise AmbiguousTableError(
                f"{first}행({describe(top)})이 열 이름인지 데이터인지 알 수 없습니다.",
                {"열 이름이면": {"header_row": first}, "데이터이면": {"header_row": None}},
            )
    last = _last_names(table, numeric)
    fuller = len(filled(below)) > len(filled(top)) and not any(map(is_value, below))
    if not numeric and (fuller or (len(filled(top)) == 1 and second > first + 1)):
        last = second
    header, begin = rows[last - 1], last
    while begin > 1 and len(filled(rows[begin - 2])) > 1 and not is_note(rows[begin - 2]):
        begin -= 1
    repeated = len(set(filled(header))) < len(filled(header))
    groups = zip(rows[begin - 1], header, strict=False)
    unnamed = any(group and not name for group, name in groups)
    if last == first and not (unnamed or (repeated and not any(map(any, rows[: begin - 1])))):
        return last
    if begin == last and (last == first or _are_details(rows[: last - 1], header)):
        return last
    # One word among the values, such as 결석, is more likely a stray than a name.
    likeliest = [last, min(first, begin)]
    if len(cells_at(header, numeric)) == 1 and len(filled(header)) <= len(filled(top)) > 1:
        likeliest.reverse()
    answers: dict[str, HeaderRow] = {f"{n}행만 열 이름이면": n for n in likeliest}
    if begin < last:
        merged = len(set(filled(top))) < len(filled(top))
        joined: dict[str, HeaderRow] = {"합쳐서 열 이름이면": list(range(begin, last + 1))}
        answers = joined | answers if repeated or unnamed or merged else answers | joined
    shown = (
        f"\n  {n}행: {describe(rows[n - 1])}" for n in sorted({first, *range(begin, last + 1)})
    )
    raise AmbiguousTableError(
        f"열 이름일 수 있는 행이 여럿입니다.{''.join(shown)}\n",
        {case: {"header_row": answer} for case, answer in answers.items()},
    )


def _last_names(table: list[tuple[int, Row]], numeric: list[int]) -> int:
    """The number of the last row, before the data, that has words where the data has values."""
    (last, header), widest, in_data = table[0], 0, False
    for (_, above), (number, row) in pairwise(table[:30]):
        cells, widest = cells_at(row, numeric), max(widest, len(filled(above)))
        values = sum(map(is_value, cells))
        grouped = len(set(cells_at(header, numeric))) < len(numeric)
        years = grouped and len(cells) > 1 and all(map(PERIOD.fullmatch, cells))
        # What looked like data was a list of details, if a wider table follows it.
        may_name = not in_data or len(filled(row)) > widest
        if is_units(row, header, numeric) or row == header:
            break
        if may_name and ((cells and not values) or (years and number == last + 1)):
            last, header = number, row
        elif 2 * values >= len(cells) > 0:
            in_data = True
    return last


def _are_details(above: Sequence[Row], header: Row) -> bool:
    """Whether these rows, such as an account's number and owner, are no table of their own."""
    narrower = all(len(filled(row)) < len(filled(header)) for row in above)
    columns = zip_longest(*above, fillvalue="")
    return narrower and len(header) > 2 and all(sum(map(is_value, c)) < 2 for c in columns)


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


def column_names(header: Sequence[Row]) -> Row:
    """Join the header's rows. A group's name, in a merged cell, reaches to the next one."""
    columns: list[Row] = []
    for cells in map(list, zip_longest(*header, fillvalue="")):
        for level in range(len(cells) if columns else 0):
            if not cells[level] and any(cells[level:]) and cells[:level] == columns[-1][:level]:
                cells[level] = columns[-1][level]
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
