"""Where a tree picture's boxes go. Lengths are in points, and y grows downward."""

from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from matplotlib.font_manager import FontProperties, findfont, get_font
from matplotlib.ft2font import LoadFlags

from .theme import font_family

PAGE = 720 - 2 * (MARGIN := 8)  # ten inches
LEADING = 1.3
NARROWEST = 84  # a box is never squeezed below this
# Where a line may break, best first, and how much of the mark stays on the upper line.
BREAKS = ((" ≤", 0), (" {", 0), (" (", 0), (" ·", 0), (", ", 1), (" ", 0), ("_", 1))


class Line(NamedTuple):
    """One line of text."""

    text: str
    size: float
    is_detail: bool = False


@dataclass
class Box:
    """One node's box, centred on (x, y)."""

    node: int
    depth: int
    lines: list[Line]
    padding: tuple[float, float]
    bar: float  # the height of the strip that shows the classes' shares
    children: list["Box"] = field(default_factory=list)
    x: float = 0
    y: float = 0
    width: float = 0

    @property
    def height(self) -> float:
        return sum(line.size for line in self.lines) * LEADING + 2 * self.padding[1] + self.bar

    def natural_width(self) -> float:
        """The least width that holds the text."""
        return max(text_width(line.text, line.size) for line in self.lines) + 2 * self.padding[0]

    def squeeze(self, most: float) -> None:
        """Wrap the text so that the box is no wider than `most`."""
        self.lines = [
            part for line in self.lines for part in wrap(line, most - 2 * self.padding[0])
        ]
        self.width = self.natural_width()


def text_width(text: str, size: float) -> float:
    """The sum of the font's advances: quick, since nothing is drawn."""
    return sum(_glyph(c)[1] for c in text) * size * 1.04  # hinting may widen small text


def font(line: Line) -> FontProperties:
    """The line's font, with only the fallbacks that it needs: each one slows the drawing."""
    family = font_family()[: 1 + max((_glyph(c)[0] for c in line.text), default=0)]
    return FontProperties(family=list(family), style="normal", weight="normal", size=line.size)


def wrap(line: Line, width: float) -> list[Line]:
    """Break at the best of BREAKS, or else inside a word."""
    text, parts = " ".join(line.text.split()), []
    while text_width(text, line.size) > width + 1e-6:
        fits = next(n for n in range(1, len(text) + 1) if text_width(text[:n], line.size) > width)
        places = (text.rfind(mark, 1, fits + len(mark) - 1 - skip) + skip for mark, skip in BREAKS)
        at = next((place for place in places if place > 1), max(fits - 1, 1))
        parts.append(text[:at])
        text = text[at:].lstrip().removeprefix("· ")  # the break now parts the two
    return [line._replace(text=part) for part in [*parts, text]]


def downward(boxes: list[Box], gap: float = 34) -> tuple[float, float]:
    """Put the root on top and 'yes' on the left. Returns the whole width and height."""
    leaves = [box for box in boxes if not box.children]
    for box in boxes:
        box.squeeze(170 if box.children else max(PAGE / len(leaves) - 8, 60))
    widest = max(box.width for box in leaves)
    for box in leaves:
        box.width = widest
    space = min(30, max(6, PAGE / len(leaves) - widest))
    width = _spread(boxes[0], "x", "width", space)
    top = 0.0
    for level in _levels(boxes):
        for box in level:
            box.y = top + box.height / 2
        top += max(box.height for box in level) + gap
    return width, top - gap


def rightward(boxes: list[Box], gap: float = 31) -> tuple[float, float]:
    """Put the root on the left and 'yes' on top. Returns the whole width and height."""
    levels = _levels(boxes)
    wanted = [max(box.natural_width() for box in level) for level in levels]
    room = PAGE - gap * (len(levels) - 1)
    # The widest columns give way first.
    fitting = (
        most for most in range(240, NARROWEST, -1) if sum(min(w, most) for w in wanted) <= room
    )
    most, left = next(fitting, NARROWEST), 0.0
    for level in levels:
        for box in level:
            box.squeeze(most)
        width = max(box.width for box in level)
        for box in level:
            box.x, box.width = left + width / 2, width
        left += width + gap
    return left - gap, _spread(boxes[0], "y", "height", 4)


def _levels(boxes: list[Box]) -> list[list[Box]]:
    depths = range(max(box.depth for box in boxes) + 1)
    return [[box for box in boxes if box.depth == depth] for depth in depths]


def _spread(root: Box, axis: str, extent: str, space: float) -> float:
    """Give each branch a band of its own, with the parent midway between its children."""

    def place(box: Box, start: float) -> float:
        half = getattr(box, extent) / 2
        middle, end = start + half, start
        if box.children:
            first, second = box.children
            end = place(second, place(first, start) + space)
            middle = (getattr(first, axis) + getattr(second, axis)) / 2
            if (overhang := start + half - middle) > 0:
                for child in box.children:
                    shift(child, overhang)
                middle, end = middle + overhang, end + overhang
        setattr(box, axis, middle)
        return float(max(end, middle + half))

    def shift(box: Box, by: float) -> None:
        setattr(box, axis, getattr(box, axis) + by)
        for child in box.children:
            shift(child, by)

    return place(root, 0)


@cache
def _glyph(character: str) -> tuple[int, float]:
    """Which of the fonts has the character, and its width there at size 1."""
    for index, family in enumerate(font_family()):
        face = get_font(findfont(FontProperties(family=[family], weight="normal", style="normal")))
        if face.get_char_index(ord(character)):
            face.set_size(100, 72)
            glyph = face.load_char(ord(character), LoadFlags.NO_HINTING)
            return index, round(glyph.linearHoriAdvance / 2**16 / 100, 3)  # 16.16 fixed point
    return 0, 1.2
