"""Faults in a stored notebook that nbval cannot see."""

import re
from collections.abc import Iterator

from nbformat import NotebookNode

EXEMPT_TAG = "nbval-ignore-output"


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def storage_faults(notebook: NotebookNode) -> Iterator[str]:
    """nbval passes a notebook stored with no outputs, and accepts a stored warning."""
    cells = code_cells(notebook)
    if [cell.execution_count for cell in cells] != list(range(1, len(cells) + 1)):
        yield "was not run once from top to bottom"
    if "widgets" in notebook.metadata:
        yield "stores widget state"
    for cell in cells:
        for output in cell.outputs:
            # matplotlib reports a missing glyph on stderr.
            if output.output_type == "error" or output.get("name") == "stderr":
                yield f"In [{cell.execution_count}] stores a warning or an error"
            text = output.get("text") or output.get("data", {}).get("text/plain", "")
            if re.search(r" at 0x[0-9a-f]+|^<Axes|^Text\(|^\[<matplotlib", text):
                yield f"In [{cell.execution_count}] shows a repr"


def markdown_faults(text: str) -> Iterator[str]:
    """Korean prose that Markdown renders wrongly."""
    text = re.sub(r"(?s)(```|~~~).*?\1", "", text)
    text = re.sub(r"`[^`\n]*`|\$\$?[^$]*\$\$?", "`code`", text)
    for match in re.finditer(r"(\w?)\*\*(.+?)\*\*(\w?)", text):
        before, inside, after = match.groups()
        if (after and not inside[-1].isalnum()) or (before and not inside[0].isalnum()):
            yield f"bold stays as asterisks beside punctuation: {match[0]}"
    for paragraph in text.split("\n\n"):
        if len(re.findall(r"(?<!\\)~", paragraph)) > 1:
            yield f"two tildes strike out the text between them: {paragraph[:40]}"
