"""The Markdown of a set's page and of the progress page."""

from functools import partial
from pathlib import Path

import nbformat
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbformat.v4 import new_markdown_cell

from classroom.checking.display import LOOKS
from classroom.desk.drills import seed_of
from classroom.desk.views import DASHBOARD
from classroom.problems import DEFAULT_SEED, Problem, find_set, set_ids
from classroom.problems.kinds import Choice
from classroom.problems.source import fenced, fill
from coursekit.language import tr, tr_count

from .. import contents
from ..pages import colab_file
from . import runtime, sections, setups

ROUNDS = 5  # of a drill; each is written out, so that reading it needs no Python
TEMPLATES = Environment(
    loader=FileSystemLoader(runtime.HERE / "templates"),
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters |= {"linked": sections.linked, "fenced": fenced}
TEMPLATES.globals |= {"tr": tr, "tr_count": tr_count}


def is_ours(page: Path) -> bool:
    """Every exercise's page but a mock exam's, which shows its notebook and marks nothing."""
    if page not in contents.exercises():
        return False
    return page.stem == DASHBOARD or not find_set(page.stem).exam_minutes


def seeds(problem: Problem) -> list[int]:
    """By round. Round 0 is the problem itself, and the rest are the notebook's `drill`."""
    rounds = range(1, ROUNDS + 1) if problem.drillable else []
    return [DEFAULT_SEED, *(seed_of(problem, number, DEFAULT_SEED) for number in rounds)]


def source(page: Path, book: Path) -> str:
    """The set's stored notebook with one cell for all. Its pictures are written into `book`."""
    stored = nbformat.read(page, as_version=4)
    offered = runtime.offered(book)
    looks = {status: (mark, tr(word), colour) for status, (mark, word, colour) in LOOKS.items()}
    values = {"offered": offered, "looks": looks, "megabytes": runtime.megabytes(book), "key": _key}
    if page.stem == DASHBOARD:
        text = TEMPLATES.get_template("progress.md").render(values, sets=map(find_set, set_ids()))
    else:
        text = TEMPLATES.get_template("set.md").render(
            values,
            set=find_set(page.stem),
            outro=stored.cells[-1].source,
            colab=f"../{colab_file(page)}",
            dashboard=DASHBOARD,
            seeds=seeds,
            question=_question,
            options=_options,
            shown=partial(setups.shown, book=book),
        )
    stored.cells = [new_markdown_cell(text, id="page")]
    return str(nbformat.writes(stored))


def _key(problem: Problem, round: int = 0) -> str:
    """What the browser keeps an answer under. A revised problem starts afresh."""
    return f"{problem.id}/{problem.version}/{round}"


def _question(problem: Problem, seed: int) -> str:
    """The statement, less a choice's options: those are the form's."""
    kind = Problem if isinstance(problem, Choice) else type(problem)
    return kind.statement_for(problem, seed)


def _options(problem: Problem, seed: int) -> dict[int, str]:
    options = problem.options(seed) if isinstance(problem, Choice) else {}
    return {number: fill(text, problem.numbers(seed)) for number, text in options.items()}
