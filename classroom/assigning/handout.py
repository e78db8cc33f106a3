"""Write the folder that `classroom assign` makes."""

import json
import random
from collections.abc import Sequence
from pathlib import Path

from nbformat import NotebookNode

from ..assignment import FILE, Assignment, installed
from ..notebook import build_notebook
from ..output import file_stems, require_unused, staged
from ..problems import Problem, find_set
from ..problems.source import paragraphs
from ..roster import Student
from .nbgrader import for_nbgrader
from .seeds import SEEDS, unlike_seeds


def assign(
    problems: Sequence[Problem],
    out: Path,
    *,
    title: str,
    roster: Sequence[Student] = (),
    hints: bool = True,
    seed: int | None = None,
    nbgrader: bool = False,
) -> Assignment:
    """Write `out`/handout (or /source for nbgrader) and `out`/instructor."""
    require_unused(out)
    dice = random.Random(seed)
    shared = dice.choice(SEEDS)
    own = [shared] * len(roster) if nbgrader else unlike_seeds(problems, len(roster), dice)
    seeds = dict(zip(roster, own, strict=True))
    versions = {problem.id: problem.version for problem in problems}
    assignment = Assignment(title, tuple(problems), shared, seeds, versions, installed())
    sheets = seeds if roster and not nbgrader else {Student(): shared}
    stems = file_stems(str(student) or title for student in sheets)
    intro = _intro(problems)
    with staged(out) as folder:
        for stem, (student, numbers) in zip(stems, sheets.items(), strict=True):
            handout = build_notebook(
                problems,
                title=title,
                intro=intro,
                seed=numbers,
                hints=hints,
                solutions=False,
                name_cell=f"이름 = {_literal(student.name)}\n학번 = {_literal(student.number)}",
            )
            handout.metadata.classroom.made_with = assignment.made_with
            if nbgrader:
                source = for_nbgrader(handout, problems, numbers)
                _write(source, folder / "source" / stem / f"{stem}.ipynb")
            else:
                _write(handout, folder / "handout" / f"{stem}.ipynb")
            key = build_notebook(
                problems, title=f"{title} (정답)", intro=intro, seed=numbers, solved=True
            )
            _write(key, folder / "instructor" / "keys" / f"{stem}.ipynb")
        assignment.save(folder / "instructor" / FILE)
    return assignment


def _intro(problems: Sequence[Problem]) -> str:
    """The opening of each set that is assigned whole, under its title unless it is all there is."""
    sets = [find_set(key) for key in dict.fromkeys(p.id.partition("-")[0] for p in problems)]
    whole = [each for each in sets if set(each.problems) <= set(problems)]
    return paragraphs(*(f"**{each.title}**\n\n" * (len(sets) > 1) + each.intro for each in whole))


def _literal(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
