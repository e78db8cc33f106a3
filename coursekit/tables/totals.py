"""Find the rows that add up other rows. A label and a sum settle it; one alone is a question."""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from operator import methodcaller

import numpy as np
from numpy.typing import NDArray

from ..inputs import Flags
from ..language import tr
from .cells import present
from .grid import Grid
from .questions import ask
from .values import NUMBER, is_value, to_numbers

SURE = r"(?P<subject>\w+ )??(?:총? *합 *계|[총소] *계|grand total|sub-?total)"
MAYBE = r"계|전체|총합|평균|(?:\w+ )?totals?|sum|average|avg|mean|overall"
LABEL = re.compile(rf"\W*(?:(?P<sure>{SURE})|{MAYBE}) ?(?:\(.*\))?\W*", re.IGNORECASE)
LIKELY, CERTAIN = 3, 9  # bits of evidence that sums are no chance


def find_totals(grid: Grid, data: Flags, decimal: str, keep_totals: bool | None) -> Flags:
    """The totals among the data rows. Unless `keep_totals` is False, a doubt is a question."""
    texts = (cells for cells in grid.texts.values() if cells.mostly(NUMBER[decimal].fullmatch))
    columns = [values for values in grid.plain.values() if values.dtype.kind != "M"]
    columns += [to_numbers(cells, decimal)[0] for cells in texts]
    amounts = np.array(columns, float).reshape(-1, len(data))
    amounts[~np.isfinite(amounts)] = 0
    labelled = {i: cells.shapes.where(LABEL.fullmatch) & data for i, cells in grid.texts.items()}
    labelled = {i: rows for i, rows in labelled.items() if 0 < rows.sum() < data.sum()}
    others = data & ~np.any(list(labelled.values()), axis=0)

    totals, doubtful = np.zeros((2, len(data)), bool)
    for i, marked in labelled.items():
        bits = _evidence(amounts[:, others | marked], marked[others | marked])
        rows = {index: grid.row(index) for index in map(int, np.flatnonzero(marked))}
        counts = Counter(row[i] for row in rows.values())
        for index, row in rows.items():
            sure = bool((label := LABEL.fullmatch(row[i])) and label["sure"])
            alone = not any(map(_is_subject, present(row)))
            once = counts[row[i]] == 1 or keep_totals is False  # a 전체 that recurs is a category
            needed = -math.inf if sure else LIKELY if alone else CERTAIN
            totals[index] |= (sure and alone) or bits > needed
            doubtful[index] |= sure or (alone and once) or bits > LIKELY

    left = data & ~totals & ~doubtful
    rest = amounts if left.all() else amounts[:, left]
    for marked in _marked_like_an_end(grid, left):
        if _evidence(rest, marked[left]) > CERTAIN:
            doubtful, left = doubtful | (marked & left), left & ~marked
            rest = amounts[:, left]
    if keep_totals is None and (asked := np.flatnonzero(doubtful & ~totals)).size:
        cause = tr("{row}이 합계인지 데이터인지 알 수 없습니다.", row=grid.name(asked[0]))
        raise ask(cause, "keep_totals", {tr("빼려면"): False, tr("남기려면"): True})
    return totals | doubtful


def _is_subject(cell: str) -> bool:
    label = LABEL.fullmatch(cell)
    return bool(label["subject"]) if label else not (cell[0].isdigit() or is_value(cell))


def _marked_like_an_end(grid: Grid, data: Flags) -> Iterator[Flags]:
    """For the two rows at either end, the rows whose leading cells end alike, then it alone."""
    rows = np.flatnonzero(data)
    for index in rows[[1, -2, 0, -1]] if len(rows) > 3 else []:
        for i, cell in enumerate(grid.row(index)[:3]):
            if not cell:
                yield ~grid.filled[i]
            elif i in grid.texts and not is_value(cell):
                for ending in (cell.split()[-1], cell[-1]):
                    yield grid.texts[i].where(methodcaller("endswith", ending))
        yield np.arange(len(data)) == index


def _evidence(amounts: NDArray[np.float64], marked: Flags) -> float:
    """How unlikely it is, in bits, that the marked rows sum those above, or below, by chance.

    Each sum of several terms counts by its significant digits, and each column that does not add
    up takes one bit away. Fifty groups are enough to judge by.
    """
    best = -math.inf
    for values, marks in (amounts, marked), (amounts[:, ::-1], marked[::-1]):
        ends = np.flatnonzero(marks)[:50]
        # A total right after another is of a higher level.
        groups = [values[:, a + 1 : b + 1] for a, b in pairwise([-1, *ends]) if b - a > 1]
        adds = np.full(len(values), 2 * len(groups) >= len(ends))
        for group in groups:
            adds &= np.isclose(group[:, :-1].sum(axis=1), group[:, -1], 1e-11, 1e-11)
        sums = {row[-1] for group in groups for row in group[adds] if np.count_nonzero(row) > 2}
        if digits := {re.sub(r"\.?0*e.*|\D", "", f"{total:.10e}") for total in sums if total}:
            best = max(best, sum(math.log2(int(n)) for n in digits) - int(sum(~adds)))
    return best
