"""학습자의 CSV, TSV, 엑셀 파일을 읽습니다. 자세한 규칙은 docs/read_table.md에 있습니다."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from os import PathLike, fspath
from pathlib import Path
from typing import Any, Literal, TextIO

import pandas as pd

from . import layout
from .columns import Column, clean, mostly_values, plain_kind, usual_decimal
from .dates import day_first_evidence
from .parsing import parse
from .quantities import UNIT
from .rows import Body, account, left_out
from .source import SAVE_AGAIN, open_text, utf8_chunks

HEAD = 300  # lines from which the layout is judged


def read_table(
    path: str | PathLike[str],
    *,
    sheet: str | None = None,
    header_row: layout.HeaderRow = "auto",
    text: bool | str | Sequence[str] = False,
    day_first: bool | None = None,
    decimal: Literal[".", ","] | None = None,
    keep_totals: bool | None = None,
    encoding: str | None = None,
) -> pd.DataFrame:
    """CSV, TSV, 엑셀 파일에서 표를 찾아 DataFrame으로 읽습니다.

    대개는 경로만 주면 됩니다. 두 가지로 읽힐 수 있는 파일이면 짐작하지 않고,
    아래 인자 중 무엇을 지정해야 하는지 ValueError로 알려 줍니다.

    - sheet: 읽을 시트의 이름
    - header_row: 열 이름이 있는 행. 엑셀처럼 1부터 셉니다. 두 행이면 [1, 2], 없으면 None
    - text: 숫자나 날짜로 바꾸지 않을 열의 이름. True이면 모든 열
    - day_first: 01/02/2024가 2월 1일이면 True, 1월 2일이면 False
    - decimal: 소수점으로 쓴 기호, "." 또는 ","
    - keep_totals: 합계 행을 남기려면 True, 빼려면 False
    - encoding: 글자가 깨질 때 지정할 인코딩. 예: "cp949"

    표에서 뺀 행(제목, 빈 행, 주석, 합계)은 `df.attrs["skipped"]`에,
    그 수는 `df.attrs["skipped_counts"]`에 적어 둡니다.
    """
    # Windows puts quotes, or an invisible direction mark, around a copied path.
    path = Path(fspath(path).strip('" \u202a\u202c')).expanduser()
    try:
        if decimal not in (None, ".", ","):
            raise ValueError(f"decimal에는 '.' 또는 ','를 지정하세요. 받은 값: {decimal!r}")
        with open_text(path, sheet, encoding) as file:
            return _read(file, header_row, text, day_first, decimal, keep_totals)
    except UnicodeError:
        problem = f"글자를 읽을 수 없습니다. encoding='cp949'처럼 지정하거나, {SAVE_AGAIN}"
    except csv.Error:
        problem = f'닫히지 않은 따옴표(")가 있거나 한 칸이 {csv.field_size_limit():,}자를 넘습니다.'
    except PermissionError:
        problem = "파일을 열 권한이 없습니다. 엑셀에서 열어 두었다면 닫고 다시 실행하세요."
    except ValueError as error:
        problem = str(error)
    raise ValueError(f"{path.name}: {problem}")


def _read(
    file: TextIO,
    header_row: layout.HeaderRow,
    text: bool | str | Sequence[str],
    day_first: bool | None,
    decimal: str | None,
    keep_totals: bool | None,
) -> pd.DataFrame:
    lines = list(
        islice((line for c in utf8_chunks(file) for line in io.StringIO(c.decode())), HEAD)
    )
    if re.match(r"\s*(<(?i:!doctype|html|table|meta|\?xml)|%PDF|\[?\s*\{\s*\")", "".join(lines)):
        raise ValueError(f"CSV나 엑셀 형식이 아닙니다. {SAVE_AGAIN}")
    if "\0" in "".join(lines):
        raise ValueError(f"글자가 아닌 값(NUL)이 들어 있습니다. {SAVE_AGAIN}")
    separator = layout.find_separator(lines)
    head = [list(map(clean, row)) for row in layout.split(lines, separator)]
    numbers, start = layout.locate(head, header_row)
    given = layout.column_names([head[n - 1] for n in numbers]) or [""] * len(head[start])
    names = layout.distinct_names(given)
    verbatim = _positions(text, names)
    rows = [row for row in head[start:] if len(row) > 1 or len(names) == 1]
    samples = list(zip_longest(given, *rows, fillvalue=""))[: len(names)]
    free = {i: cells[1:] for i, cells in enumerate(samples) if i not in verbatim}
    numeric = {i for i, cells in enumerate(samples) if mostly_values(cells[1:50])}
    decimal = decimal or usual_decimal(free.values(), separator)
    kinds = [plain_kind(free.get(i, ()), decimal) for i in range(len(names))]

    body = Body(separator, given, numeric, keep_totals)
    parsed = parse(body.blocks(utf8_chunks(file), start), separator, decimal, kinds)
    columns, attrs = _convert(parsed, names, verbatim, decimal, day_first)
    kept = {names[i]: c for i, c in enumerate(columns) if given[i] or c.notna().any()}
    table = pd.DataFrame(kept, copy=False)
    if table.empty:
        raise ValueError(layout.EMPTY)
    above = [left_out(n, "title", row) for n, row in enumerate(head[:start], 1) if n not in numbers]
    table.attrs.update((account(above + body.skipped) | attrs).items())
    return table


def _positions(text: bool | str | Sequence[str], names: list[str]) -> set[int]:
    if isinstance(text, bool):
        return set(range(len(names) if text else 0))
    wanted = [text] if isinstance(text, str) else text
    if unknown := [name for name in wanted if name not in names]:
        raise ValueError(f"text에 지정한 {unknown} 열이 없습니다. 있는 열: {names}")
    return {names.index(name) for name in wanted}


def _convert(
    parsed: "list[Column | pd.Series[Any]]",
    names: list[str],
    verbatim: set[int],
    decimal: str | None,
    day_first: bool | None,
) -> "tuple[list[pd.Series[Any]], dict[str, Any]]":
    """Each column with its type, and a record of the units removed and the stray words found."""
    raw = {i: c for i, c in enumerate(parsed) if isinstance(c, Column) and i not in verbatim}
    orders = {i: day_first_evidence(column.values) for i, column in raw.items()}
    columns, units, strays = [], {}, {}
    for i, (name, column) in enumerate(zip(names, parsed, strict=True)):
        if i in raw:
            order = orders[i] or set().union(*orders.values())
            settled = min(order) if day_first is None and len(order) == 1 else day_first
            try:
                column = raw[i].convert(decimal, settled)
            except ValueError as error:
                raise ValueError(f"'{name}' 열의 {error}") from None
            if column.dtype.kind == "f" and (unit := UNIT.search("".join(raw[i].values))):
                units[name] = unit[0]
            elif column.dtype.kind == "O" and (words := raw[i].strays()):
                strays[name] = words
        elif isinstance(column, Column):
            column = column.as_text(missing={""})
        whole = column.dtype.kind == "f" and _is_whole(column.iloc[:100]) and _is_whole(column)
        columns.append(column.astype("int64") if whole else column)
    return columns, {"units": units, "strays": strays}


def _is_whole(column: "pd.Series[Any]") -> bool:
    return bool(((column.round() == column) & (column.abs() < 2**53)).all())
