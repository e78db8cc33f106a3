"""Render the class page, a feedback page for each student, and the zip for the LMS."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import cache, partial
from pathlib import PurePosixPath

from jinja2 import Environment, PackageLoader, StrictUndefined

from coursekit.language import language, speaking, tr, tr_count, tr_in

from ..assignment import installed
from ..checking.display import message_html
from ..grading.records import VERDICTS, status_word
from ..output import file_stems
from ..roster import named_in
from ..wording import said
from .headers import COMMENT
from .rows import LATE, UNKNOWN, Row
from .summary import Summary


class Pages:
    """`astray` has the files that lie under another student's name, whose feedback is not sent."""

    def __init__(self, summary: Summary) -> None:
        self.summary = summary
        self._templates = Environment(
            loader=PackageLoader(__package__),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._templates.filters["message"] = cache(message_html)
        self._templates.globals.update(
            VERDICTS=VERDICTS, COMMENT=COMMENT, LATE=LATE, UNKNOWN=UNKNOWN
        )
        calls = (language, said, status_word, tr, tr_count, tr_in)
        self._templates.globals.update({call.__name__: call for call in calls})
        self._summaries = {language(): summary}
        rows = [row for row in summary.rows if row.file or row.typed]
        rows.sort(key=lambda row: row.status == "replaced")
        stems = file_stems(
            tr("{student} 이전", student=row.student) if row.status == "replaced" else row.student
            for row in rows
        )
        self.feedback = {f"feedback/{s}.html": row for s, row in zip(stems, rows, strict=True)}
        self.astray: list[str] = []
        self._page = cache(lambda name: self._feedback(self.feedback[name]))

    def files(self) -> dict[str, Callable[[], bytes]]:
        links = {row.key: name for name, row in self.feedback.items()}
        rows = [(row, links.get(row.key)) for row in self.summary.rows]
        return {
            "class.html": partial(self._render, "class.html", rows=rows, installed=installed()),
            **{name: partial(self._page, name) for name in self.feedback},
            "feedback.zip": self._zip,
        }

    def _feedback(self, row: Row) -> bytes:
        """In the language of the notebook, or of the hand-out if there is none to read."""
        assignment = self.summary.assignment
        with speaking(row.language or assignment.language or language()):
            if language() not in self._summaries:
                translated = replace(self.summary, assignment=assignment.translated())
                self._summaries[language()] = translated
            return self._render("feedback.html", grade=row)

    def _render(self, template: str, **values: object) -> bytes:
        page = self._templates.get_template(template)
        return page.render(values, summary=self._summaries[language()]).encode()

    def _zip(self) -> bytes:
        pages = []
        for name, row in self.feedback.items():
            if row.file and row.status != "replaced":
                if self._is_astray(row):
                    self.astray.append(row.file)
                else:
                    pages.append((row.file, self._page(name)))
        return _zipped(pages)

    def _is_astray(self, row: Row) -> bool:
        named = named_in(row.file, list(self.summary.book.roster)) if row.reasons else []
        return bool(named) and row.student not in named


def _zipped(pages: list[tuple[str, bytes]]) -> bytes:
    """Each page goes where its submission was, in a zip if that was in one."""
    inner, members = defaultdict(list), dict[str, tuple[str, bytes]]()
    for file, page in pages:
        if found := re.fullmatch(r"(.+?\.zip)/(.+)", file, re.IGNORECASE):
            inner[found[1]].append((found[2], page))
            continue
        stem = name = file.removesuffix(PurePosixPath(file).suffix)
        copies = 1
        while name.casefold() in members:
            name = f"{stem}_{(copies := copies + 1)}"
        members[name.casefold()] = f"{name}.html", page
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in [*members.values(), *((k, _zipped(v)) for k, v in inner.items())]:
            archive.writestr("/".join(part for part in name.split("/") if part != ".."), data)
    return buffer.getvalue()
