"""Where a pointer into a lesson, such as 4장 「단위 되돌리기」, leads in the book."""

import re
from functools import cache

import nbformat

from classroom.desk.folder import DEEPER, POINTER
from coursekit.language import tr

from ...outline import parts
from .. import contents, links


@cache
def addresses() -> dict[str, str]:
    """From the top of the book. A pointer may leave out a heading's 심화."""
    found = {}
    for lesson in contents.lessons():
        sections = dict.fromkeys(
            part.section for part in parts(nbformat.read(lesson, as_version=4))
        )
        for heading in filter(None, sections):
            address = f"{contents.docname(lesson)}.html#{links.anchors(heading)[0]}"
            for name in heading, heading.removeprefix(tr(DEEPER)):
                found[tr("{lesson}장 「{heading}」", lesson=int(lesson.name[:2]), heading=name)] = (
                    address
                )
    return found


def linked(markdown: str) -> str:
    """For an exercise's page."""

    def link(pointer: re.Match[str]) -> str:
        address = addresses().get(" ".join(pointer[0].split()))
        return f'<a href="../{address}">{pointer[0]}</a>' if address else pointer[0]

    return POINTER.sub(link, markdown)
