"""Cut a lesson into slides: one for each exhibit, with the words that lead to it and read it.

Nothing here knows how much fits on a slide. static/slides.js measures that, and splits.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from nbformat import NotebookNode

from coursekit.language import later, tr

from ...lint import code_cells
from ...outline import DEEPER, HEADING, NO_SLIDE, SLIDE, parts
from . import prose, words
from .exhibits import Exhibit, code, exhibits, shows_code
from .words import Line

GOALS = later("학습 목표")  # the title of the opening, which has no heading of its own
ANSWER = re.compile(r"답|Show answer")  # opens the label of a fold that answers a question


@dataclass
class Slide:
    title: str
    kind: str = "words"
    lead: list[Line] = field(default_factory=list)
    exhibit: Exhibit | None = None
    reading: list[Line] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # in Markdown
    again: bool = False  # the exhibit is the last slide's, and is dropped if there is no room

    @property
    def asks(self) -> bool:
        return not self.again and any(words.asks(line.text) for line in self.lead)

    @property
    def shown(self) -> str:
        return self.exhibit.html if self.exhibit else ""


class Paragraph(NamedTuple):
    text: str
    tag: str = ""


Piece = Paragraph | Exhibit


class Section(NamedTuple):
    """All that lies between one heading and the next."""

    title: str
    deeper: bool
    pieces: list[Piece]


def stacks(
    lesson: NotebookNode, explorers: Mapping[int, str], korean: NotebookNode | None = None
) -> list[list[Slide]]:
    """A slide of the main path stands alone; a 심화 section's slides hang under its gate.

    `explorers` has the HTML for each cell that holds one, by the cell's number. An English
    lesson shows the code that its `korean` twin does.
    """
    opening, *sections = _sections(lesson, explorers, korean or lesson)
    story, *goals = opening.pieces
    cover = Slide(opening.title, "cover")
    if isinstance(story, Paragraph):
        cover.lead = [Line(sentence, spare=True) for sentence in prose.sentences(story.text)]
        cover.notes = [story.text]
    else:
        goals.insert(0, story)
    found = [[cover]]
    for slide in _slides(opening._replace(pieces=goals)):
        found.append([replace(slide, title=tr(GOALS)) if slide.kind == "bullet_list" else slide])
    for section in sections:
        slides = _slides(section)
        if not slides:
            found[-1][-1].notes += [p.text for p in section.pieces if isinstance(p, Paragraph)]
        elif not section.deeper:
            found += [[slide] for slide in slides]
        elif section.title.startswith(tr(DEEPER)) or found[-1][0].kind != "gate":
            found.append(_gated(slides))
        else:
            found[-1] += slides
    return found


def _gated(slides: list[Slide]) -> list[Slide]:
    """The gate takes the section's opening words, which say what it is for."""
    first, *rest = slides
    if not first.exhibit:
        return [replace(first, kind="gate"), *rest]
    gate = Slide(first.title, "gate", first.lead[:1], notes=first.notes[:1])
    return [gate, replace(first, lead=first.lead[1:]), *rest]


def _sections(
    lesson: NotebookNode, explorers: Mapping[int, str], korean: NotebookNode
) -> list[Section]:
    found: list[Section] = []
    text = "\n".join(cell.source for cell in korean.cells if cell.cell_type == "markdown")
    with_code = (shows_code(cell, text) for cell in code_cells(korean))
    for number, cell, _, deeper in parts(lesson):
        tag = next((t for t in cell.metadata.get("tags", []) if t in (SLIDE, NO_SLIDE)), "")
        if cell.cell_type == "markdown":
            blocks = list(prose.blocks(cell.source))
            if number == 0 or HEADING.match(cell.source):
                found.append(Section(blocks.pop(0).text.lstrip("# "), deeper, []))
            found[-1].pieces.extend(_written(blocks, tag))
        elif cell.cell_type == "code":
            shown = exhibits(cell, next(with_code))
            if number in explorers:
                shown = [Exhibit("live", explorers[number])]
            found[-1].pieces.extend(shown * (tag != NO_SLIDE))
    return found


def _written(blocks: list[prose.Block], tag: str) -> Iterator[Piece]:
    """A question runs from the last paragraph that opens in bold to the fold with its answer."""
    if tag == NO_SLIDE:
        yield from (Paragraph(block.text, tag) for block in blocks)
        return
    held: list[prose.Block] = []
    for block in blocks:
        if block.kind != "fold":
            held.append(block)
            continue
        opens = [n for n, earlier in enumerate(held) if earlier.text.startswith("**")]
        answers = ANSWER.match(block.label)
        start = max(opens, default=len(held) - 1) if answers else len(held)
        yield from (_piece(earlier, tag) for earlier in held[:start])
        if answers:
            question = "\n\n".join(earlier.text for earlier in held[start:])
            yield Exhibit("question", prose.html(question), prose.html(block.text))
            yield Paragraph(question, NO_SLIDE)
        yield Paragraph(block.text, NO_SLIDE)
        held = []
    yield from (_piece(block, tag) for block in held)


def _piece(block: prose.Block, tag: str) -> Piece:
    if block.kind == "paragraph":
        return Paragraph(block.text, tag)
    if block.kind == "fence":
        return Exhibit("run", code("\n".join(block.text.split("\n")[1:-1])))
    if re.match(r"> \*\*[^*]+\*\* ", block.text):  # it has a label, so it needs no lead
        return Exhibit("remark", prose.html(block.text))
    return Exhibit(block.kind, prose.html(block.text))


def _slides(section: Section) -> list[Slide]:
    slides = [Slide(section.title)]  # the last one is being filled
    pieces = section.pieces
    for before, piece, after in zip([None, *pieces], pieces, [*pieces[1:], None], strict=False):
        if isinstance(piece, Paragraph):
            _place(piece, before, after, slides)
            continue
        slide = slides[-1]
        slide.kind, slide.exhibit = piece.kind, piece
        if len(slides) > 1 and _explains(slide, slides[-2]):
            formula = slides.pop(-2)
            slide.exhibit = piece._replace(html=formula.shown + piece.html)
            slide.lead, slide.notes = formula.lead, formula.notes + slide.notes
        slides.append(Slide(section.title))
    *slides, unused = slides
    for last in slides[-1:]:
        last.notes += unused.notes
    return slides


def _explains(table: Slide, formula: Slide) -> bool:
    """A table with symbols in it, straight after a formula, needs the formula in sight."""
    adjacent = (formula.kind, table.kind) == ("math_block", "table")
    between = formula.reading + table.lead
    return adjacent and bool(prose.FORMULA.search(table.shown)) and all(s.spare for s in between)


def _reads_on(said: list[str], last: Slide) -> bool:
    """Whether a further paragraph is about the last output, which should then stay in sight."""
    marked = any(map(words.reports, said)) or (last.kind == "figure" and words.is_run_in(said[0]))
    return marked and last.kind in ("figure", "run", "printed")


def _place(text: Paragraph, before: Piece | None, after: Piece | None, slides: list[Slide]) -> None:
    """Its sentences read the exhibit before it, stand alone, or lead to the exhibit after it."""
    said = [] if text.tag == NO_SLIDE else prose.sentences(text.text)
    stressed = text.tag == SLIDE or any(map(words.bold, said))
    above = before.kind if isinstance(before, Exhibit) else ""
    below = after.kind if isinstance(after, Exhibit) else ""
    reads = bool(above) and (stressed or not above.endswith("list"))
    leads = bool(said) and below not in ("", "question", "remark")

    reading: list[str] = []
    lead: list[str] = []
    if reads and leads:
        reading, said = words.divide(said, below)
    elif reads and not (said and words.is_run_in(said[0])):
        reading, said = said, []
    if leads:
        said, lead = ([], said) if below == "live" else words.set_apart(said)
    if below in ("printed", "figure") and text.tag != SLIDE:  # the code is out of sight
        lead = [sentence for sentence in lead if "`" not in sentence or words.is_key(sentence)]

    def lines(some: list[str], letters: int, leads_to: str = "") -> list[Line]:
        keep = text.tag == SLIDE or leads_to == "live"
        return words.whole(some) if keep else words.choose(some, letters, leads_to)

    homes = []
    if reading:
        slides[-2].reading = lines(reading, words.BESIDE)
        homes.append(slides[-2])
    if said and (stressed or before is None):
        slides[-1].lead = lines(said, words.ALONE)
        if len(slides) > 1 and not leads and _reads_on(said, slides[-2]):
            slides[-1].kind, slides[-1].exhibit = slides[-2].kind, slides[-2].exhibit
            slides[-1].again = True
        homes.append(slides[-1])
        slides.append(Slide(slides[-1].title))
    if lead:
        slides[-1].lead = lines(lead, words.BESIDE, below)
        homes.append(slides[-1])
    for home in homes or slides[-2:][:1]:
        home.notes.append(text.text)
