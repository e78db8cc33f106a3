"""What the page asks of `classroom`. This and what it imports run in the browser."""

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from classroom.checking.compare import is_sequence
from classroom.checking.result import Result
from classroom.desk.dashboard import MAX_LISTED, recurring
from classroom.desk.record import Entry
from classroom.problems import Problem, find_problem, judge
from classroom.problems.kinds import Choice, Function
from coursekit.language import tr

from . import pencil, running

SECTIONS = Path(__file__).with_name("sections.json")  # only the browser's copy has one
MAX_TYPED = 20_000  # characters


def verdict(problem: Problem, typed: str, seed: int) -> tuple[Result, str]:
    """On the text of a form, with what it printed. What cannot be judged is "blank", not wrong."""
    if len(typed) > MAX_TYPED:
        return problem.blank(tr("답은 {most:,}자까지만 채점합니다.", most=MAX_TYPED)), ""
    if isinstance(problem, Function):
        return running.judged(problem, typed, seed)
    if not typed.strip():
        return problem.blank(tr("답을 먼저 고르거나 적어 주세요.")), ""
    if isinstance(problem, Choice):
        return judge(problem, typed, seed=seed), ""
    right, _ = problem.examples(seed)[0]
    try:
        values = pencil.values(typed, np.size(right))
    except pencil.Unreadable as error:
        return problem.blank(str(error)), ""
    is_one = len(values) == 1 and not is_sequence(right)
    return judge(problem, values[0] if is_one else values, seed=seed), ""


def reply(request: str) -> str:
    """JSON to JSON. `mistakes` is the record of named mistakes, which the page keeps."""
    asked = json.loads(request)
    problem = find_problem(asked["id"])
    result, output = verdict(problem, asked["typed"], asked["seed"])
    entry = Entry.of("drill" if asked["round"] else "check", problem.id, asked["round"], result)
    entries = _with(entry._replace(at=asked["at"]), asked["mistakes"])
    return json.dumps(
        {
            "verdict": {
                "status": result.status,
                "message": result.message,
                "output": output,
                **_pointer(entry),
            },
            "mistakes": entries,
            "recurring": [_summary(times) for times in recurring(entries)[:MAX_LISTED]],
        }
    )


def _with(new: Entry, kept: list[list[Any]]) -> list[Entry]:
    """Once for each mistake in each problem and round, so that the record stays small."""
    entries = [Entry(*row) for row in kept] + [new] * bool(new.mistake)
    return list({(entry.id, entry.number, entry.mistake): entry for entry in entries}.values())


def _summary(times: list[Entry]) -> dict[str, object]:
    ids = sorted({entry.id for entry in times})
    last = times[-1]
    return {"title": last.mistake_title, "count": len(times), "ids": ids, **_pointer(last)}


def _pointer(entry: Entry) -> dict[str, str]:
    return {"see": entry.see, "href": _sections().get(entry.see, "")}


@cache
def _sections() -> Mapping[str, str]:
    return dict(json.loads(SECTIONS.read_bytes()))
