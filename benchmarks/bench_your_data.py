"""Run All on lesson 16 with a table of 100,000 rows, against one of 10,000 scaled by n log n.

`python -m benchmarks.bench_your_data [FIRST_SEED [COUNT]]` counts the lesson's verdicts instead,
on tables where nothing can be learnt and on the same tables with a strong signal.
"""

import math
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

from classroom.generate import execute

from . import studies
from .bench_lessons import LESSONS
from .timing import Row, seconds

SMALL, LARGE = 10_000, 100_000
GROWTH = LARGE * math.log(LARGE) / (SMALL * math.log(SMALL))
CASES = {
    "regression by time": 'TARGET = "amount"; DROP = ["grade"]',
    "classification at random": 'TARGET = "grade"; DROP = ["amount"]; TIME = None',
}


def orders(rows: int) -> pd.DataFrame:
    """Numbers with gaps, text with few and many levels, a date and a repeated identifier."""
    rng = np.random.default_rng(0)
    numbers, shop = rng.normal(size=(rows, 8)), rng.integers(300, size=rows)
    amount = 100 + 20 * np.sin(2 * numbers[:, 0]) + 10 * numbers[:, 1] + shop % 20
    amount += rng.normal(0, 10, rows)
    numbers[rng.random(numbers.shape) < 0.03] = np.nan
    return (
        pd.DataFrame(numbers.round(3))
        .add_prefix("x")
        .assign(
            customer_id=rng.integers(rows // 3, size=rows),
            day=pd.date_range("2022", "2025", periods=rows).floor("D"),
            shop=[f"shop {number}" for number in shop],
            channel=rng.choice(["app", "web", "phone"], rows),
            amount=amount.round(1),
            grade=pd.cut(amount, [-np.inf, 90, 135, np.inf], labels=["low", "usual", "high"]),
        )
    )


def lesson_on(path: Path, settings: str) -> nbformat.NotebookNode:
    lesson = nbformat.read(LESSONS / "16_your_data.ipynb", as_version=4)
    cell = next(cell for cell in lesson.cells if cell.source.startswith("PATH ="))
    cell.source += f"\nPATH = {str(path)!r}\n{settings}"
    return lesson


def run() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{rows}.csv") for rows in (SMALL, LARGE)]
        for path in paths:
            orders(int(path.stem)).to_csv(path, index=False, encoding="utf-8")
        for case, settings in CASES.items():
            lessons = (lesson_on(path, settings) for path in paths)
            small, large = (seconds(partial(execute, lesson, LESSONS)) for lesson in lessons)
            yield Row(f"{case}, {LARGE:,} rows", f"{SMALL:,} rows", large, small, 1 / GROWTH)


def count_verdicts(first_seed: int = 1000, count: int = 40) -> None:
    """Print, for each shape, the wins without a signal and with one, and the tables not judged."""
    print("| Shape | Tables | False wins | Wins with a signal | Not judged, with a signal |")
    print("|---|--:|--:|--:|--:|")
    seeds, totals = range(first_seed, first_seed + count), np.zeros(4, int)
    with tempfile.TemporaryDirectory() as folder:
        for shape in studies.FIRST + studies.LATER:
            noise, signal = (
                [studies.verdict(studies.example(shape, seed, strength), folder) for seed in seeds]
                for strength in (0, 1)
            )
            unjudged = sum(not text.startswith("-") or "판단할 수 없" in text for text in signal)
            row = [count, *(sum(map(studies.is_win, texts)) for texts in (noise, signal)), unjudged]
            totals += row
            print(f"| {shape.__name__} | {' | '.join(map(str, row))} |", flush=True)
    print(f"| All | {' | '.join(map(str, totals))} |")
    print("\nTargets: false wins in at most 1 table of 20, and wins in 9 of 10 with a signal.")


if __name__ == "__main__":
    count_verdicts(*map(int, sys.argv[1:]))
