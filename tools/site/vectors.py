"""A matplotlib artist as a piece of SVG that needs no other piece."""

import re
from contextlib import AbstractContextManager
from io import StringIO

from matplotlib import rc_context
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG

DPI = 72  # SVG counts in points
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
COORDINATES = re.compile(r' (?:d|x|y)="[^"]*"')
BEYOND_HUNDREDTHS = re.compile(r"(?<=\.\d\d)\d+")


class Ungrouped(RendererSVG):
    """Groups would only add ids, which repeat from piece to piece."""

    def open_group(self, s: str, gid: str | None = None) -> None:
        pass

    def close_group(self, s: str) -> None:
        pass


def settings(salt: str) -> AbstractContextManager[None]:
    """Within this, text stays text and equal drawings get equal ids, which `salt` sets apart."""
    return rc_context({"svg.fonttype": "none", "svg.hashsalt": salt})


def svg(artist: Artist, width: float, height: float) -> str:
    """Call it within `settings`, with the artist's figure at `DPI`."""
    stream = StringIO()
    renderer = Ungrouped(width, height, stream, metadata=NO_METADATA)
    start = stream.tell()
    artist.draw(renderer)
    renderer.finalize()
    body = stream.getvalue()[start:].rpartition("</svg>")[0]
    body = COORDINATES.sub(lambda found: BEYOND_HUNDREDTHS.sub("", found[0]), body)
    return re.sub(r"\s*\n\s*", " ", body).strip()
