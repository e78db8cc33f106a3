"""Find the numbers in a lesson's prose that nothing in the notebook backs.

A number is backed when, rounded as the prose writes it, it equals
- an output or a numeric literal in its own section (up to the next code cell), or
- a value in its cell's `<!-- calc: 38 / 4, sqrt(9.5) -->` comment, for pencil work, or
- a number that earlier prose has quoted, and so was held there.
A bold number is a headline result: only the output just above, or a calc comment, backs it.
Numbers typed into a figure's title count as prose.
"""

import ast
import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from nbformat import NotebookNode

NUMBER = r"(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?(?:e[+-]?\d+)?"
QUOTED = re.compile(
    rf"(?<![A-Za-z_\d.])((?<![\w)])[−-])?({NUMBER})(\\?%|천만|[천만억조](?!큼)|\s[mb]illion)?"
)
SCALES = {"천": 1e3, "만": 1e4, "천만": 1e7, "억": 1e8, "조": 1e12}  # untranslated: read in prose
SCALES |= {"million": 1e6, "billion": 1e9}
CALC = re.compile(r"<!-- calc:(.*?)-->", re.DOTALL)
TITLE = re.compile(r"""title ?[=(] ?f?"([^"]*)\"""")
NOT_RESULTS = re.compile(
    r"<!--.*?-->|\]\([^)]*\)|\[\d\d[ _][^\]]*|^#+ [\d.]+|^\s*\d+\. |[_^]\{[^}]*\}"
    r"|\d+(?:[–·]\d+)*(?:장|년|월)|약 \d+분|심화는 \d+분|문제 \d+"
    r"|[Ll]essons? \d+(?:(?:–|, | and | to )\d+\b(?!\.\d|,\d))*|Question \d+|\b201[12567]\b"
    r"|\(about \d+ min[^)]*\)"
    r"|\b\d\d-\d+\b|scikit-learn \d\.\d+|\b0\d\b",
    re.DOTALL | re.MULTILINE,
)
EVERYDAY = {*range(11), 24, 100}


class Quote(NamedTuple):
    text: str
    value: float
    step: float
    signed: bool
    percent: bool
    bold: bool

    def matches(self, source: float) -> bool:
        source = source if self.signed else abs(source)
        readings = (source, 100 * source) if self.percent else (source,)
        return any(abs(reading - self.value) <= 0.5000001 * self.step for reading in readings)


def quotes(text: str) -> Iterator[Quote]:
    text = NOT_RESULTS.sub(" ", text).replace("{,}", ",")
    for match in QUOTED.finditer(text):
        sign, digits, unit = match.groups("")
        mantissa, _, exponent = digits.replace(",", "").partition("e")
        scale = SCALES.get(unit.strip(), 1) * 10.0 ** int(exponent or 0)
        value = float(mantissa) * scale * (-1 if sign else 1)
        step = scale / 10 ** len(mantissa.partition(".")[2])
        bold = text.count("**", 0, match.start()) % 2 == 1
        yield Quote(match[0], value, step, bool(sign), unit.endswith("%"), bold)


def printed(cell: NotebookNode) -> list[float]:
    texts = [out.get("text") or out.get("data", {}).get("text/plain", "") for out in cell.outputs]
    text = re.sub(r"<Figure size .*?>", "", " ".join(texts)).replace("−", "-")
    return [float(n.replace(",", "")) for n in re.findall(rf"(?:(?<!\d)-)?{NUMBER}", text)]


def literals(source: str) -> list[float]:
    nodes = ast.walk(ast.parse(re.sub(r"(?m)^[%!].*|.*\?$", "", source)))
    found = [n.value for n in nodes if isinstance(n, ast.Constant)]
    return [sign * n for n in found if isinstance(n, int | float) for sign in (1, -1)]


def calculated(source: str) -> list[float]:
    lists = [f"[{expressions}]" for expressions in CALC.findall(source)]
    return [value for text in lists for value in (*eval(text, dict(vars(math))), *literals(text))]


def unbacked(notebook: NotebookNode) -> list[str]:
    """Each unbacked number, with the cell that it is in."""
    faults: list[str] = []
    held: list[float] = []
    section: list[float] = []
    above: list[float] = []
    for index, cell in enumerate(notebook.cells):
        if cell.cell_type == "code":
            above = printed(cell) or above
            section += printed(cell) + literals(cell.source)
            prose, pencil = re.sub(r"\{.*?\}", " ", " ".join(TITLE.findall(cell.source))), []
        else:
            section = [] if cell.source.startswith("## ") else section
            prose, pencil = cell.source, calculated(cell.source)
        following = next((c for c in notebook.cells[index + 1 :] if c.cell_type == "code"), None)
        ahead = printed(following) + literals(following.source) if following else []
        for quote in quotes(prose):
            if not quote.bold and quote.step == 1 and abs(quote.value) in EVERYDAY:
                continue
            sources = above + pencil if quote.bold else section + ahead + pencil + held
            backing = [source for source in sources if quote.matches(source)]
            if backing:
                held.append(backing[0])
            else:
                faults.append(f"cell {index}: {quote.text}" + " (bold)" * quote.bold)
    return faults
