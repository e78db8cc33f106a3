"""What a code cell puts on a slide: its code, if that is worth reading, and its outputs."""

import re
from base64 import b64decode
from html import escape
from io import BytesIO
from typing import NamedTuple
from unicodedata import east_asian_width

from nbformat import NotebookNode
from PIL import Image
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from coursekit.language import tr

from ...outline import SLIDE, is_folded
from . import prose

SHORT, LONG = 260, 460  # characters of code, less imports, comments and indentation
UPRIGHT = 1.35  # a figure narrower than this, for its height, leaves room for words at its side
UNCOUNTED = re.compile(r"(?m)^(from|import) .*|# .*|^\s+")
SETS_UP = re.compile(r"(?m)^use_theme\(")
DEFINES = re.compile(r"(?m)^(?:def|class) (\w+)")
SKLEARN = re.compile(r"(?m)^from sklearn\S* import (.+)")
STYLES_AND_LINKS = re.compile(r"(?s)<style.*?</style>|</?a\b[^>]*>")
COLUMN_NAME = re.compile(r"<th>[ -;=-~]+</th>")  # in Latin letters


class Exhibit(NamedTuple):
    """The thing that a slide is about. `result` may wait for a click."""

    kind: str
    html: str
    result: str = ""


def shows_code(cell: NotebookNode, text: str) -> bool:
    """Of a Korean lesson. `text` is its prose, which names the functions that it teaches."""
    if is_folded(cell) or SETS_UP.search(cell.source):
        return False
    new = DEFINES.findall(cell.source) + re.findall(r"\w+", " ".join(SKLEARN.findall(cell.source)))
    if SLIDE in cell.metadata.get("tags", []) or any(f"`{name}`" in text for name in new):
        return True
    printed = "".join(map(_printed, cell.outputs))
    if printed and not re.search(r"[가-힣]", printed):  # only the code explains them
        return True
    length = len(UNCOUNTED.sub("", cell.source))
    if cell.outputs:
        return length <= (LONG if new else SHORT)
    return (bool(new) or ".fit(" in cell.source) and 0 < length <= SHORT


def exhibits(cell: NotebookNode, with_code: bool) -> list[Exhibit]:
    """Each picture has a slide to itself, after the code and all that it printed."""
    pictures = [out.data["image/png"] for out in cell.outputs if "image/png" in out.get("data", {})]
    printed = "".join(_printed(out) for out in cell.outputs)
    source = code(cell.source) if with_code else ""
    label = (
        cell.source.partition("\n")[0].removeprefix("# ")
        if is_folded(cell)
        else tr("코드가 그린 그림")
    )
    found = [_picture(png, label) for png in pictures]
    if found and not printed:
        return [found[0]._replace(html=source + found[0].html), *found[1:]]
    if source or printed:
        found.insert(0, Exhibit("run" if source else "printed", source, printed))
    return found


def code(source: str) -> str:
    source = re.sub(r"\n{3,}", "\n\n", source)
    return _listing("code", source, highlight(source, PythonLexer(), HtmlFormatter(nowrap=True)))


def _listing(kind: str, text: str, html: str) -> str:
    """The style sheet sets the type as large as the widest line allows."""
    widest = max(sum(1 + (east_asian_width(c) == "W") for c in line) for line in text.split("\n"))
    rows = "".join(f'<span class="row">{line}\n</span>' for line in html.rstrip().split("\n"))
    return f'<pre class="{kind}" style="--columns: {widest}">{rows}</pre>'


def _printed(output: NotebookNode) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        return ""
    if "text/html" in data:
        html = COLUMN_NAME.sub(_breakable, STYLES_AND_LINKS.sub("", data["text/html"]))
        return f'<div class="rich">{html}</div>'
    if "text/markdown" in data:
        return f'<div class="rich">{prose.html(data["text/markdown"])}</div>'
    text = output.get("text") or data["text/plain"]
    return _listing("output", text, escape(text))


def _breakable(name: re.Match[str]) -> str:
    """So that a table with names such as `weekday_Mon` fits."""
    return name[0].replace("_", "_<wbr>")


def _picture(png: str, label: str) -> Exhibit:
    width, height = Image.open(BytesIO(b64decode(png))).size
    size = f"--width: {width}; --height: {height}"
    image = f'<img src="data:image/png;base64,{png.strip()}" alt="{escape(label)}">'
    shape = "upright" if width < UPRIGHT * height else "wide"
    return Exhibit("figure", f'<figure class="{shape}" style="{size}">{image}</figure>')
