"""What a problem's set-up cell shows in a notebook, as HTML. It is run when the book is built."""

import hashlib
from html import escape
from io import BytesIO
from pathlib import Path

from matplotlib import pyplot as plt
from PIL import Image

from classroom.checking.calling import silenced
from classroom.output import write_bytes
from classroom.problems import Problem
from classroom.problems.source import run_cell
from coursekit.drawing.theme import use_theme
from coursekit.drawing.tree import TreeFigure
from coursekit.language import tr

from .runtime import FOLDER

SHARPNESS = 1.5  # pixels to a CSS pixel


def shown(problem: Problem, seed: int, book: Path) -> str:
    """A picture is pixels only, so the page holds none of the numbers that are read off it."""
    plt.switch_backend("agg")
    with plt.rc_context(), silenced() as printed:
        use_theme()
        last = run_cell(problem.given_source(seed), {})
        figures = [plt.figure(number) for number in plt.get_fignums()]
        parts = [f"<pre>{escape(printed.getvalue())}</pre>"] * bool(printed.getvalue())
        if isinstance(last, TreeFigure):
            figures.append(last)
        elif last is not None:
            parts.append(getattr(last, "_repr_html_", lambda: escape(repr(last)))())
        for figure in figures:
            figure.savefig(png := BytesIO(), dpi=SHARPNESS * figure.dpi, bbox_inches="tight")
            parts.append(_image(png, tr("{id}번 문제의 그림", id=problem.id), book))
    plt.close("all")
    return " ".join(part.replace("\n", "&#10;") for part in parts)  # one block of Markdown


def _image(png: BytesIO, label: str, book: Path) -> str:
    name = f"{FOLDER}/pictures/{hashlib.sha256(png.getvalue()).hexdigest()[:12]}.png"
    write_bytes(book / name, png.getvalue())
    width, height = (round(side / SHARPNESS) for side in Image.open(png).size)
    size = f'width="{width}" height="{height}"'
    return f'<a href="../{name}"><img src="../{name}" alt="{label}" {size} loading="lazy"></a>'
