"""학습자의 CSV, TSV, 엑셀 파일을 읽습니다. 자세한 규칙은 docs/read_table.md에 있습니다."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from os import PathLike, fspath
from typing import Any, Literal

import numpy as np
import pandas as pd

from . import layout
from .cells import Mask, present
from .dates import day_first_evidence
from .files import find_file, read_sheets
from .grid import HEAD, Grid, Sheet
from .quantities import MONTH, marks_shown
from .questions import AmbiguousTableError
from .rows import account, other_rows, require_fit
from .totals import find_totals
from .values import as_text, as_words, mostly_numbers, narrowed, read_values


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

    표에서 뺀 행(제목, 단위, 빈 행, 주석, 합계)은 `df.attrs["skipped"]`에,
    그 수는 `df.attrs["skipped_counts"]`에 적어 둡니다.
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal에는 '.' 또는 ','를 지정하세요. 받은 값: {decimal!r}")
    file = find_file(fspath(path))
    try:
        content = _only_sheet(read_sheets(file, sheet, encoding))
        return _read(content, header_row, text, day_first, decimal, keep_totals)
    except AmbiguousTableError as error:
        raise AmbiguousTableError(f"{file.name}: {error.cause}", error.answers) from None
    except ValueError as error:
        raise ValueError(f"{file.name}: {error}") from None


def _only_sheet(sheets: dict[str, bytes]) -> Sheet:
    if len(sheets) > 1:
        tallest = max(sheets, key=lambda name: sheets[name].count(b"\n"))
        cause = f"내용이 있는 시트가 여러 개입니다: {list(sheets)}."
        raise AmbiguousTableError(cause, {"읽을 시트를": {"sheet": tallest}})
    return Sheet(b"".join(sheets.values()))


def _read(
    sheet: Sheet,
    header_row: layout.HeaderRow,
    text: bool | str | Sequence[str],
    day_first: bool | None,
    decimal: str | None,
    keep_totals: bool | None,
) -> pd.DataFrame:
    head = sheet.rows(HEAD)
    numbers, start = layout.locate(head, header_row)
    if start == len(sheet.widths):
        raise ValueError(layout.EMPTY)
    header = layout.column_names([head[n - 1] for n in numbers]) or [""] * len(head[start])
    names = layout.distinct_names(header)
    verbatim = _positions(text, names)
    body = [row[: len(names)] for row in head[start:] if any(row) and not layout.is_note(row)]
    columns = list(map(present, zip_longest([""] * len(names), *body, fillvalue="")))
    samples = [[] if i in verbatim else cells for i, cells in enumerate(columns)]
    semicolons = sheet.separator == ";"
    decimal = decimal or _usual_decimal(samples, semicolons)

    grid = Grid(sheet, start, samples, decimal)
    reasons = other_rows(grid, header, layout.numeric_columns(body))
    if not keep_totals:
        reasons[find_totals(grid, reasons == "", decimal or ".", keep_totals)] = "total"
    data = reasons == ""
    require_fit(grid, data, header, sheet.separator)
    if not data.any():
        raise ValueError(layout.EMPTY)

    kept = {i: name for i, name in enumerate(names) if header[i] or grid.filled[i, data].any()}
    table = _convert(grid, data, kept, verbatim, decimal, day_first, semicolons)
    above = ["title" if any(row) else "blank" for row in head[:start]]
    reasons = np.append(np.array(above, dtype=object), reasons)
    reasons[[n - 1 for n in numbers]] = ""
    record = account(reasons, lambda i: head[i] if i < len(head) else grid.row(i - start))
    table.attrs.update(record.items())
    return table


def _positions(text: bool | str | Sequence[str], names: list[str]) -> set[int]:
    if isinstance(text, bool):
        return set(range(len(names) if text else 0))
    wanted = [text] if isinstance(text, str) else text
    if unknown := [name for name in wanted if name not in names]:
        raise ValueError(f"text에 지정한 {unknown} 열이 없습니다. 있는 열: {names}")
    return {names.index(name) for name in wanted}


def _usual_decimal(samples: list[list[str]], semicolons: bool) -> str | None:
    """The decimal mark that the file shows. If it shows none, only a `;` file is in doubt."""
    amounts = (s for s in samples if mostly_numbers(s) and not all(map(MONTH.fullmatch, s)))
    cells = Counter(cell for sample in amounts for cell in sample)
    if len(shown := marks_shown(cells, semicolons)) == 1:
        return shown.pop()
    return None if shown or semicolons else "."


def _convert(
    grid: Grid,
    data: Mask,
    names: dict[int, str],
    verbatim: set[int],
    decimal: str | None,
    day_first: bool | None,
    semicolons: bool,
) -> pd.DataFrame:
    """The data rows with their types, and a record of the units removed and the stray words."""
    texts = {i: cells.only(data) for i, cells in grid.texts.items()}
    orders = {i: day_first_evidence(cells) for i, cells in texts.items() if i not in verbatim}
    columns: dict[str, pd.Series[Any]] = {}
    units, strays = {}, {}
    for i, name in names.items():
        if i in grid.plain:
            columns[name] = narrowed(pd.Series(grid.plain[i][data], copy=False))
            continue
        if i in verbatim:
            columns[name] = as_text(texts[i], missing=[""])
            continue
        order = orders[i] or set().union(*orders.values())
        settled = min(order) if day_first is None and len(order) == 1 else day_first
        try:
            reading = read_values(name, texts[i], decimal, settled, semicolons)
        except AmbiguousTableError as error:
            raise AmbiguousTableError(f"'{name}' 열의 {error.cause}", error.answers) from None
        if reading and not reading.strays:
            columns[name], units[name] = narrowed(reading.values), reading.unit
        else:
            columns[name], strays[name] = as_words(texts[i]), reading and reading.strays
    table = pd.DataFrame(columns, copy=False)
    table.attrs["units"] = {name: unit for name, unit in units.items() if unit}
    table.attrs["strays"] = {name: words for name, words in strays.items() if words}
    return table
