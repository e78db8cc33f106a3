"""Run every benchmark, or those named, and print a Markdown table for each."""

import argparse
import importlib
from pathlib import Path

from .timing import Row


def amount(value: float, unit: str) -> str:
    if unit == "s" and value < 1:
        value, unit = value * 1000, "ms"
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def line(row: Row) -> str:
    ratio = row.theirs / row.ours
    target = (
        "" if row.target is None else f"{row.target:.2g}" + " **missed**" * (ratio < row.target)
    )
    cells = [row.case, amount(row.ours, row.unit), row.peer, amount(row.theirs, row.unit)]
    return f"| {' | '.join(cells)} | {ratio:,.{1 if ratio >= 2 else 2}f} | {target} |"


def main() -> None:
    known = sorted(p.stem.removeprefix("bench_") for p in Path(__file__).parent.glob("bench_*.py"))
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(known))
    names = parser.parse_args().names or known
    if unknown := set(names) - set(known):
        parser.error(f"no benchmark named {', '.join(sorted(unknown))}")
    for name in names:
        print(f"\n### {name}\n\n| Case | Ours | Peer | Theirs | Ratio | Target |")
        print("|---|--:|---|--:|--:|--:|")
        for row in importlib.import_module(f"benchmarks.bench_{name}").run():
            print(line(row), flush=True)


if __name__ == "__main__":
    main()
