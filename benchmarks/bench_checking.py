"""`check` on every problem, beside the import of scikit-learn that a learner already waits for."""

import contextlib
import io
import shutil
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from classroom import check
from classroom.places import SETS
from classroom.problems import DEFAULT_SEED, find_set, load_set, set_ids

from .timing import Row, seconds

PEER = "import sklearn"
FIRST_CHECK = "from classroom import check; check('02-1', lambda y, p: abs(y - p).mean())"


def fresh_seconds(code: str) -> float:
    """The median time of `code` in a new interpreter, without the interpreter's own start."""
    script = f"import time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    outputs = [subprocess.check_output([sys.executable, "-c", script]) for _ in range(5)]
    return statistics.median(float(output.split()[-1]) for output in outputs)


def run() -> Iterator[Row]:
    peer = fresh_seconds(PEER)
    yield Row("import classroom", PEER, fresh_seconds("import classroom"), peer)
    yield Row("import classroom and check 02-1", PEER, fresh_seconds(FIRST_CHECK), peer)
    english = f"import helpers; helpers.set_language('en'); {FIRST_CHECK}"
    yield Row("the same in English", PEER, fresh_seconds(english), peer)
    right, wrong = {}, {}
    with contextlib.redirect_stdout(io.StringIO()), tempfile.TemporaryDirectory() as folder:
        # Problems keep what they compute, so the answers come from a second copy of the sets.
        copy = Path(shutil.copytree(SETS, Path(folder, "sets")))
        files = [copy / f"{find_set(set_id).stem}.py" for set_id in set_ids()]
        for problem in (p for file in files for p in load_set(file).problems):
            # Making the answers loads what the learner's own cells would have. Each is timed once,
            # so the right answer pays for running the reference, as a first check does.
            answers = [answer for answer, _ in problem.examples(DEFAULT_SEED)]
            right[problem.id] = seconds(partial(check, problem.id, answers[0]))
            wrong[problem.id] = seconds(partial(check, problem.id, answers[-1]))
    for kind, times in [("right answer", right), ("last known mistake", wrong)]:
        slowest = max(times, key=times.__getitem__)
        yield Row(
            f"{kind}, median of {len(times)}", PEER, statistics.median(times.values()), peer, 20
        )
        yield Row(f"{kind}, slowest ({slowest})", PEER, times[slowest], peer)
