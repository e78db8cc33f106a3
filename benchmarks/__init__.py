"""Speed against peers. Each module's `run()` yields `Row`s; `python -m benchmarks` prints them."""
