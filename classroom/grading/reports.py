"""Write the folder of results: the two sheets, the class page and the feedback pages."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..assignment import installed
from ..checking.display import message_html
from ..output import file_stems, write_whole
from .records import STATUSES, VERDICTS
from .sheets import write_csv, write_workbook
from .summary import Summary

Writer = Callable[[Path], object]


def write_reports(summary: Summary, out: Path) -> tuple[Path, list[str]]:
    """Each file stands alone, the marks first. Returns where they are, and what failed."""
    failures = []
    try:
        write_whole(out / "grades.csv", partial(write_csv, summary))
    except OSError as error:
        spare = Path(tempfile.mkdtemp(prefix="classroom-results-"))
        failures.append(f"{out}에 쓸 수 없어({error.strerror}) 결과를 {spare}에 두었습니다.")
        write_csv(summary, (out := spare) / "grades.csv")
    files: dict[str, Writer] = {"grades.xlsx": partial(write_workbook, summary), **_pages(summary)}
    for name, write in files.items():
        try:
            write_whole(out / name, write)
        except Exception as error:  # whatever it is, the other files are still worth having
            failures.append(f"{name}: 쓰지 못했습니다({error}). 점수는 grades.csv에 있습니다.")
    return out, failures


def _pages(summary: Summary) -> dict[str, Writer]:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["message"] = message_html
    pages.globals.update(summary=summary, VERDICTS=VERDICTS, STATUSES=STATUSES)

    def page(template: str, **values: object) -> Writer:
        return lambda path: path.write_bytes(pages.get_template(template).render(values).encode())

    handed_in = [grade for grade in summary.grades if grade.file]
    stems = file_stems(grade.student for grade in handed_in)
    links = {id(g): f"feedback/{stem}.html" for g, stem in zip(handed_in, stems, strict=True)}
    rows = [(grade, links.get(id(grade))) for grade in summary.grades]
    feedback = {links[id(grade)]: page("feedback.html", grade=grade) for grade in handed_in}
    return {"class.html": page("class.html", rows=rows, installed=installed()), **feedback}
