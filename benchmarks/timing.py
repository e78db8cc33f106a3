"""How a benchmark takes a time and states its result."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    """One measurement of ours beside a peer's. `target` is the least `theirs / ours` wanted."""

    case: str
    peer: str
    ours: float
    theirs: float
    target: float | None = None
    unit: str = "s"


def seconds(work: Callable[[], object], calls: int = 1) -> float:
    """The wall time of one call, averaged over `calls`."""
    start = time.perf_counter()
    for _ in range(calls):
        work()
    return (time.perf_counter() - start) / calls


def race(
    ours: Callable[[], object], theirs: Callable[[], object], rounds: int = 5, calls: int = 1
) -> tuple[float, float]:
    """Median seconds for each side. They take turns, so that a busy moment hits both."""
    times = [(seconds(ours, calls), seconds(theirs, calls)) for _ in range(rounds)]
    mine, peers = zip(*times, strict=True)
    return statistics.median(mine), statistics.median(peers)
