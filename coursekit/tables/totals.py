"""Find the rows that add up other rows, by their labels and by their arithmetic."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from operator import methodcaller
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .cells import MISSING_NUMBER, Mask, present
from .grid import Grid
from .layout import describe
from .quantities import to_numbers
from .questions import AmbiguousTableError
from .values import is_value, mostly_numbers

Indexes = NDArray[np.intp]

TOTAL = r"총? *합 *계|[총소] *계|grand total|sub-?total"
MAYBE_TOTAL = r"계|전체|총합|평균|totals?|sum|average"
LABEL = re.compile(
    rf"\W*(?:(?P<sure>(?P<subject>\w+ )??(?:{TOTAL}))|{MAYBE_TOTAL}) ?(?:\(.*\))?\W*", re.IGNORECASE
)
TOLERANCE = 1e-11
LEVELS = 3  # of totals within totals
# Evidence, in bits: that which a label lends, and that needed to ask and to leave rows out.
SURE_LABEL, MAYBE_LABEL, NO_LABEL, ASK, ENOUGH = 30, 14, 7, 11, 16


def find_totals(grid: Grid, data: Mask, decimal: str, keep_totals: bool | None) -> Indexes:
    """The totals among the data rows. Unless `keep_totals` is False, a doubt is a question."""
    left, labelled, doubtful = data.copy(), [], []
    for cells in grid.texts.values():
        rows = np.flatnonzero(cells.shapes.where(LABEL.fullmatch) & data)
        if len(rows) < data.sum():  # on every row, it is only a heading
            labelled += [(index, cells.distinct[cells.codes[index]]) for index in rows.tolist()]
    alone = {index for index, _ in labelled if _names_no_subject(grid, index)}
    left[[index for index, label in labelled if index in alone and _is_sure(label)]] = False

    texts = (cells for cells in grid.texts.values() if mostly_numbers(cells.sample()))
    amounts = [values for values in grid.plain.values() if values.dtype.kind != "M"]
    amounts += [to_numbers(cells, decimal)[0] for cells in texts]
    for _ in range(LEVELS if amounts else 0):
        if not (found := [each for each in _sums(grid, amounts, left) if each[0] >= ASK]):
            break
        bits, rows = max(found, key=lambda each: each[0])
        left[rows] = False
        doubtful += rows.tolist() if bits < ENOUGH else []

    counts = Counter(label for _, label in labelled)
    for index, label in labelled:  # a label such as 전체 that recurs is a category
        once = counts[label] == 1 or keep_totals is False
        if left[index] and (_is_sure(label) or (index in alone and once)):
            doubtful.append(index)
    if doubtful and keep_totals is None:
        index = min(doubtful)
        raise AmbiguousTableError(
            f"{grid.start + index + 1}행의 '{describe(grid.row(index))}' 행이 합계인지 데이터인지 "
            "알 수 없습니다.",
            {"빼려면": {"keep_totals": False}, "남기려면": {"keep_totals": True}},
        )
    left[doubtful] = False
    return np.flatnonzero(data & ~left)


def _is_sure(cell: str) -> bool:
    return bool((match := LABEL.fullmatch(cell)) and match["sure"])


def _names_no_subject(grid: Grid, index: int) -> bool:
    cells = (cell for cell in present(grid.row(index)) if not (cell[0].isdigit() or is_value(cell)))
    return all((label := LABEL.fullmatch(cell)) and not label["subject"] for cell in cells)


def _sums(grid: Grid, amounts: list[NDArray[Any]], data: Mask) -> Iterator[tuple[float, Indexes]]:
    """Each set of rows that may be totals, with the evidence that they are.

    Totals that close their groups include one of the last rows; those that open them, one of the
    first. So only rows that are marked like one of these are tried.
    """
    rows = np.flatnonzero(data)
    for order in (rows, rows[::-1]):
        for end in range(len(order) - 1, 1, -1)[:LEVELS]:
            for lent, alike in _marked_like(grid, order[end]):
                ends = np.array([end]) if alike is None else np.flatnonzero(alike[order[: end + 1]])
                begins = np.append(0, ends[:-1] + 1)
                closing = begins < ends  # a total right after another is of a higher level
                if 2 * closing.sum() >= len(ends) and (lent or end > 2):
                    ends, begins = ends[closing], begins[closing]
                    bits = [_evidence(values, order, begins, ends) for values in amounts]
                    # Columns in proportion count once, and one that does not add up counts against.
                    if any(bits):
                        yield lent + sum(set(bits)) - min(bits.count(0), ASK), order[ends]


def _marked_like(grid: Grid, index: int) -> Iterator[tuple[int, Mask | None]]:
    """The row alone, the rows with the same gap, and those whose label ends as its label does."""
    yield 0, None
    for i, cell in enumerate(grid.row(index)):
        if not cell:
            yield NO_LABEL, ~grid.filled[i]
        elif i in grid.texts and cell not in MISSING_NUMBER and not is_value(cell):
            for ending in {cell, cell.split()[-1], cell[-1]}:
                lent = SURE_LABEL if _is_sure(ending) else MAYBE_LABEL
                known = LABEL.fullmatch(ending) and ending in (cell, cell.split()[-1])
                yield lent if known else 0, grid.texts[i].where(methodcaller("endswith", ending))


def _evidence(values: NDArray[Any], order: Indexes, begins: Indexes, ends: Indexes) -> float:
    """How unlikely it is, in bits, that each group's last value is the sum of the rest by chance.

    A sum says more the more steps of the column's unit it spans, and the further it exceeds its
    largest part. It says nothing if it merely repeats that part.
    """
    bits = 0.0
    for begin, end in zip(begins[:10], ends[:10], strict=True):
        total = _finite(values[order[end]])
        if end - begin > 100 and abs(total) <= abs(np.nansum(values[order[end - 100 : end]])) / 2:
            return 0  # too small to be the sum of so many, unless they cancel out
        parts = _finite(values[order[begin:end]])
        if not np.isclose(parts.sum(), total, TOLERANCE, TOLERANCE):
            return 0
        if 0 < (largest := np.abs(parts).max()) != abs(total) > 0:
            scale = 10.0 ** (10 - math.ceil(math.log10(largest)))
            step = np.gcd.reduce(np.round(parts * scale).astype(np.int64)) / scale
            bits += max(0, math.log2(abs(total) / step) + 3 * math.log2(abs(total) / largest))
    if bits and len(ends) > 10:
        ordered = _finite(values[order])
        sums = np.add.reduceat(ordered, np.column_stack([begins, ends]).ravel())[::2]
        bits *= np.allclose(sums, ordered[ends], TOLERANCE, TOLERANCE)
    return round(bits, 6)


def _finite(values: Any) -> Any:
    return np.nan_to_num(values, posinf=0, neginf=0)
