"""Write the folder of results: the two sheets, the class page and the feedback pages."""

from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..checking.display import LOOKS, message_html
from ..output import file_stems, staged
from .records import STATUSES
from .sheets import write_csv, write_workbook
from .summary import Summary


def write_reports(summary: Summary, out: Path) -> None:
    pages = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    pages.filters["message"] = message_html
    pages.globals.update(summary=summary, LOOKS=LOOKS, STATUSES=STATUSES)
    handed_in = [grade for grade in summary.grades if grade.file]
    stems = file_stems(grade.student for grade in handed_in)
    links = {id(g): f"feedback/{stem}.html" for g, stem in zip(handed_in, stems, strict=True)}
    with staged(out) as folder:
        write_csv(summary, folder / "grades.csv")
        write_workbook(summary, folder / "grades.xlsx")
        (folder / "feedback").mkdir()
        for grade in handed_in:
            page = pages.get_template("feedback.html").render(grade=grade)
            (folder / links[id(grade)]).write_text(page, encoding="utf-8")
        rows = [(grade, links.get(id(grade))) for grade in summary.grades]
        page = pages.get_template("class.html").render(rows=rows)
        (folder / "class.html").write_text(page, encoding="utf-8")
