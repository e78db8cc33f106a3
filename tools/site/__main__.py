"""Write the web book into a folder."""

import argparse
from pathlib import Path

from .build import build


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("out", metavar="DIR", type=Path, help="new, empty, or an earlier book")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="for drafts: let warnings pass, and keep explorers, Colab files and unchanged pages",
    )
    options = parser.parse_args()
    try:
        build(options.out, quick=options.quick)
    except ValueError as error:
        parser.exit(1, f"{error}\n")
    print(f"Open {options.out / 'index.html'}")


if __name__ == "__main__":
    main()
