"""read_table, told nothing, against pandas told the right options: time and peak memory."""

import multiprocessing
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from multiprocessing.synchronize import Barrier
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from helpers import read_table

from .timing import Row, race

LARGE = 100_000_000  # bytes
SMALL = 1_000_000
TARGET = 0.2  # at most five times what pandas takes


def numeric(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    table = {f"count{i}": rng.integers(0, 10 ** (i + 2), rows) for i in range(4)}
    table |= {f"x{i}": rng.normal(50, 30, rows).round(i + 1) for i in range(6)}
    table["x5"][rng.random(rows) < 0.05] = np.nan
    return pd.DataFrame(table)


def mixed(rows: int) -> pd.DataFrame:
    rng = np.random.default_rng(1)
    seconds = pd.to_timedelta(rng.integers(0, 10**8, rows), unit="s")
    return pd.DataFrame(
        {
            "일시": pd.Timestamp("2021-01-01") + seconds,
            "지역": rng.choice(["서울특별시 종로구", "부산광역시 해운대구", "세종시"], rows),
            "우편번호": [f"{code:05}" for code in rng.integers(1000, 63000, rows)],
            "상품": [f"상품 {number}호" for number in rng.integers(0, 5000, rows)],
            "메모": rng.choice(["", "문 앞에 두세요", "빠른 배송, 부탁합니다"], rows),
            "수량": rng.integers(1, 50, rows),
            "금액": rng.integers(1000, 900_000, rows),
            "평점": rng.uniform(1, 5, rows).round(2),
        }
    )


def write(path: Path, make: Callable[[int], pd.DataFrame], size: int, encoding: str) -> None:
    row_bytes = len(make(2000).to_csv(index=False).encode(encoding)) / 2000
    make(int(size / row_bytes)).to_csv(path, index=False, encoding=encoding)


def _work(read: Callable[[], object], gate: Barrier) -> None:
    gate.wait()  # imports are done
    gate.wait()  # the parent has noted what they cost
    read()


def peak_megabytes(read: Callable[[], object]) -> float:
    """How far one read raises the resident memory of a fresh process, sampled each millisecond."""
    context = multiprocessing.get_context("spawn")
    gate = context.Barrier(2)
    child = context.Process(target=_work, args=(read, gate))
    child.start()
    process = psutil.Process(child.pid)
    gate.wait()
    start = peak = process.memory_info().rss
    gate.wait()
    while child.is_alive():
        try:
            peak = max(peak, process.memory_info().rss)
        except psutil.NoSuchProcess:
            break
        time.sleep(0.001)
    return (peak - start) / 1e6


def run() -> Iterator[Row]:
    told = {"parse_dates": ["일시"], "dtype": {"우편번호": str}}
    cases = [(numeric, "utf-8", {}), (mixed, "utf-8", told), (mixed, "cp949", told)]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for make, encoding, options in cases:
            ours = partial(read_table, path)
            theirs = partial(pd.read_csv, path, encoding=encoding, **options)
            for size, target in ((SMALL, None), (LARGE, TARGET)):
                write(path, make, size, encoding)
                pd.testing.assert_frame_equal(ours(), theirs())
                case = f"{size // 10**6} MB, {make.__name__}, {encoding}"
                yield Row(case, "pandas.read_csv", *race(ours, theirs, rounds=3), target)
            memory = peak_megabytes(ours), peak_megabytes(theirs)
            yield Row(f"{case}: peak memory", "pandas.read_csv", *memory, TARGET, "MB")
        mixed(20_000).to_excel(path := path.with_suffix(".xlsx"), index=False)
        theirs = partial(pd.read_excel, path, engine="calamine", dtype={"우편번호": str})
        times = race(partial(read_table, path), theirs, rounds=3)
        yield Row("20,000 rows, mixed, .xlsx", "pandas.read_excel", *times)
