"""Write the folder that `classroom assign` makes."""

import json
import random
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from nbformat import NotebookNode

from coursekit.language import language, tr

from ..assignment import FILE, Assignment, installed, origin
from ..bundle import DRAWS, bundle_cell
from ..notebook import NAME_CELL, Handout, begin_source, build_notebook
from ..output import file_stems, require_unused, staged
from ..own.reading import read_notebook
from ..places import SHEET
from ..problems import Problem, find_set, load_set
from ..problems.source import paragraphs
from ..roster import Student
from ..roster.signing import labels
from ..sealed.kinds import Sealer
from ..sealed.sheet import sealed_sheet
from ..variants import Variants
from .nbgrader import for_nbgrader
from .proving import proven
from .seeds import SEEDS, variants_for

# Only a hand-out whose problems draw, or speak of drawing, gets the theme and so carries the font.
PLOTS = re.compile(rf"{DRAWS.pattern}|\b(plt|matplotlib|seaborn|plot_tree)\b|\.(plot|hist)\b")


def assign(
    problems: Sequence[Problem],
    out: Path,
    *,
    title: str,
    roster: Sequence[Student] = (),
    details: dict[Student, dict[str, str]] | None = None,
    hints: bool = True,
    exam: bool = False,
    seed: int | None = None,
    nbgrader: bool = False,
) -> Assignment:
    """Write `out`/handout (or /source for nbgrader) and `out`/instructor."""
    require_unused(out)
    if nbgrader and exam:
        raise ValueError(
            tr("nbgrader 형식에는 풀이가 든 패키지가 필요해서 --exam과 함께 쓸 수 없습니다.")
        )
    if nbgrader and any(problem.origin for problem in problems):
        raise ValueError(tr("직접 만든 문제는 nbgrader 형식으로 낼 수 없습니다."))
    problems, files = proven(problems)
    dice = random.Random(seed)
    shared = dice.choice(SEEDS)
    varied = bool(roster) and not nbgrader and any(problem.varies for problem in problems)
    variants = variants_for(problems, roster, dice) if varied else Variants()
    assignment = Assignment(
        title,
        tuple(problems),
        shared,
        {student: variants.seed_of(student) if varied else shared for student in roster},
        versions={problem.id: problem.version for problem in problems},
        made_with=installed(),
        details=details or {},
        variants=variants,
        exam=exam,
        files=files,
        language=language(),
    )
    intro = _intro(problems)
    [stem] = file_stems([title])
    if nbgrader:
        plain = build_notebook(
            problems, title=title, intro=intro, seed=shared, hints=hints, solutions=False
        )
        notebooks = {f"source/{stem}/{stem}": for_nbgrader(plain, problems, shared)}
    else:
        sealer = Sealer(f"{dice.getrandbits(48):x}", exam, hints)
        notebooks = {f"handout/{stem}": _handout(assignment, sealer, intro)}
    sheets = assignment.seeds if varied else {Student(): shared}
    for name, numbers in zip(
        file_stems(str(s) or title for s in sheets), sheets.values(), strict=True
    ):
        key = build_notebook(
            problems,
            title=tr("{title} (정답)", title=title),
            intro=intro,
            seed=numbers,
            solved=True,
        )
        notebooks[f"instructor/keys/{name}"] = key
    with staged(out) as folder:
        for name, notebook in notebooks.items():
            notebook.metadata.classroom.made_with = assignment.made_with
            _write(notebook, folder / f"{name}.ipynb")
        assignment.save(folder / "instructor" / FILE)
    return assignment


def _handout(assignment: Assignment, sealer: Sealer, intro: str) -> NotebookNode:
    """The one file for the whole class. It holds no seed, no roster and no solution."""
    problems, signed_by, name_cell = assignment.problems, "", tr(NAME_CELL)
    if assignment.variants.seeds:
        number, name = labels()
        signed_by = number if all(student.number for student in assignment.seeds) else name
        if not any(student.number for student in assignment.seeds):
            name_cell = name_cell.partition("\n")[0]
    variants = assignment.variants if signed_by else Variants(0, (assignment.seed,))
    seed = variants.seeds[0]
    needs = [
        p.given_source(seed) + p.statement_for(seed) + p.reference_source(seed) for p in problems
    ]
    if notebook := origin(problems, ".ipynb"):
        needs += [piece.source for part in read_notebook(notebook) for piece in part.pieces]
    bundle = bundle_cell(
        "\n".join(needs),
        files={name: path.read_bytes() for name, path in assignment.files.items()},
        extra={f"classroom/{SHEET.name}": sealed_sheet(problems, variants, signed_by, sealer)},
        then=begin_source(problems, None, theme=bool(PLOTS.search("\n".join(needs)))),
    )
    return build_notebook(
        problems,
        title=assignment.title,
        intro=intro,
        seed=seed,
        hints=sealer.hints and any(problem.hints for problem in problems),
        solutions=False,
        name_cell=name_cell,
        handout=Handout(bundle, assignment.exam, signed_by),
    )


def _intro(problems: Sequence[Problem]) -> str:
    """The opening of each set that is assigned whole, under its title unless it is all there is."""
    sets = [find_set(key) for key in dict.fromkeys(p.set_id for p in problems if not p.origin)]
    if own := origin(problems, ".py"):
        sets.append(replace(load_set(own), problems=()))
    whole = [each for each in sets if each.intro and set(each.problems) <= set(problems)]
    return paragraphs(*(f"**{each.title}**\n\n" * (len(sets) > 1) + each.intro for each in whole))


def _write(notebook: NotebookNode, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(notebook, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
