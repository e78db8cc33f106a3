"""A made-up class, whose wrong answers are the problems' known mistakes. The tests use it too."""

import ast
import json
import random
from collections.abc import Sequence
from pathlib import Path

from classroom.problems import Problem

HARDNESS = {"기초": 1, "응용": 1.5, "도전": 2.5, "basic": 1, "applied": 1.5, "challenge": 2.5}


def answer_cell(problem: Problem, seed: int, skill: float, dice: random.Random) -> str:
    """The reference, a known mistake or the starter. Harder problems are missed more often."""
    if dice.random() < skill ** HARDNESS[problem.level] or problem.by_person:
        return problem.reference_source(seed)
    wrong = []
    for at, (answer, mistake) in enumerate(problem.examples(seed)):
        if mistake and callable(answer):
            lookup = f'find_problem("{problem.id}").examples({seed})[{at}][0]'
            wrong.append(f"from classroom.problems import find_problem\n{problem.name} = {lookup}")
        elif mistake and (text := literal(answer)):
            wrong.append(f"{problem.name} = {text}")
    if not wrong or dice.random() < 0.2:
        return problem.starter_source(seed)
    return dice.choices(wrong, weights=[0.5**at for at in range(len(wrong))])[0]


def literal(answer: object) -> str | None:
    """The answer as a student would type it, if it is plain enough for that."""
    try:
        text = json.dumps(answer, default=lambda value: value.tolist(), ensure_ascii=False)
        ast.literal_eval(text)
    except (AttributeError, TypeError, ValueError):
        return None
    return text


def hand_in(handout: Path, problems: Sequence[Problem], seed: int, to: Path, number: int) -> None:
    """Fill a hand-out in as student `number` would."""
    dice = random.Random(number)
    skill = dice.uniform(0.6, 1)
    notebook = json.loads(handout.read_bytes())
    cells = {cell["id"]: cell for cell in notebook["cells"]}
    for problem in problems:
        cells[f"{problem.id}-answer"]["source"] = answer_cell(problem, seed, skill, dice)
    to.parent.mkdir(parents=True, exist_ok=True)
    to.write_text(json.dumps(notebook, ensure_ascii=False), encoding="utf-8")
