import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook


@pytest.fixture
def written(tmp_path):
    """Save a notebook. A cell is code, unless it starts with "##" or "> "."""

    def write(*sources):
        cells = [
            (new_markdown_cell if text.startswith(("##", "> ")) else new_code_cell)(text)
            if isinstance(text, str)
            else text
            for text in sources
        ]
        nbformat.write(new_notebook(cells=cells), tmp_path / "mine.ipynb")
        return tmp_path / "mine.ipynb"

    return write
