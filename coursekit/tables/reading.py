"""학습자의 CSV, TSV, 엑셀 파일을 읽습니다. 자세한 규칙은 docs/read_table.md에 있습니다."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from os import PathLike, fspath
from typing import Literal

import numpy as np
import pandas as pd

from ..inputs import Flags
from ..language import tr
from . import layout
from .cells import present
from .dates import shows_day_first
from .files import find_file, read_sheets
from .grid import HEAD, Grid, Sheet, describe, is_note
from .questions import ask
from .totals import find_totals
from .values import MONTH, as_text, as_words, decimal_mark, narrowed, read_values

LISTED = 100  # rows for each reason, because pandas copies attrs at each operation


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
        raise ValueError(
            tr("decimal에는 '.' 또는 ','를 지정하세요. 받은 값: {decimal!r}", decimal=decimal)
        )
    content = _only_sheet(read_sheets(find_file(fspath(path)), sheet, encoding))
    head = content.rows(HEAD)
    numbers, start = layout.locate(head, header_row)
    if start == len(content.widths):
        raise ValueError(tr(layout.EMPTY))
    header = layout.join_names([head[n - 1] for n in numbers]) or [""] * len(head[start])
    names = layout.distinct_names(header)
    verbatim = [text] if isinstance(text, str) else names if text is True else text or []
    if unknown := set(verbatim) - set(names):
        raise ValueError(
            tr(
                "text에 지정한 {unknown} 열이 없습니다. 있는 열: {names}",
                unknown=sorted(unknown),
                names=names,
            )
        )

    body = [row[: len(names)] for row in head[start:] if any(row) and not is_note(row)]
    numeric = layout.value_columns(body)
    wanted = (i for i in numeric if names[i] not in verbatim)
    samples = {i: present(row[i] for row in body if i < len(row)) for i in wanted}
    samples = {i: cells for i, cells in samples.items() if not all(map(MONTH.fullmatch, cells))}
    usual = None if content.separator == ";" else "."
    mark = decimal or decimal_mark(Counter(chain(*samples.values())), usual)

    grid = Grid(content, start, samples, mark)
    reasons = layout.other_rows(grid, header, numeric)
    if not keep_totals:
        reasons[find_totals(grid, reasons == "", mark or ".", keep_totals)] = "total"
    layout.require_fit(grid, data := reasons == "", header)
    kept = {i: name for i, name in enumerate(names) if header[i] or grid.filled[i, data].any()}
    table = _convert(grid, data, kept, verbatim, mark, day_first)

    above = {i: "title" if any(row) else "blank" for i, row in enumerate(head[:start])}
    left_out = {i: why for i, why in above.items() if i + 1 not in numbers}
    left_out |= {start + i: reasons[i] for i in np.flatnonzero(~data).tolist()}
    counts, skipped = Counter[str](), []
    for i, why in left_out.items():
        counts[why] += 1
        if counts[why] <= LISTED:
            row = head[i] if i < HEAD else grid.row(i - start)
            skipped.append({"row": i + 1, "reason": why, "text": describe(row)})
    table.attrs.update(skipped=skipped, skipped_counts=dict(counts))
    return table


def _only_sheet(sheets: dict[str, bytes]) -> Sheet:
    if len(sheets) > 1:
        tallest = max(sheets, key=lambda name: sheets[name].count(b"\n"))
        raise ask(
            tr("시트가 여러 개입니다: {sheets}.", sheets=list(sheets)),
            "sheet",
            {tr("읽을 시트를"): tallest},
        )
    return Sheet(b"".join(sheets.values()))


def _convert(
    grid: Grid,
    data: Flags,
    names: dict[int, str],
    verbatim: Sequence[str],
    decimal: str | None,
    day_first: bool | None,
) -> pd.DataFrame:
    """The data rows with their types, and a record of the units removed and the stray words."""
    texts = {i: cells.only(data) for i, cells in grid.texts.items() if i in names}
    if day_first is None:
        day_first = shows_day_first(c for i, c in texts.items() if names[i] not in verbatim)
    columns, units, strays = {}, {}, {}
    for i, name in names.items():
        if i in grid.plain:
            columns[name] = narrowed(grid.plain[i][data])
        elif name in verbatim:
            columns[name] = as_text(texts[i], missing={""})
        else:
            values, units[name], strays[name] = read_values(name, texts[i], decimal, day_first)
            columns[name] = as_words(texts[i]) if values is None or strays[name] else values
    table = pd.DataFrame(columns, copy=False)
    table.attrs["units"] = {name: unit for name, unit in units.items() if unit and not strays[name]}
    table.attrs["strays"] = {name: words[:5] for name, words in strays.items() if words}
    return table
