"""Tell a file that someone edited from one that was only run, saved or moved between systems."""

import hashlib
import json

from nbformat import NotebookNode, ValidationError
from nbformat.reader import reads


def digest(notebook: NotebookNode) -> str:
    """A fingerprint of what is written in the cells. Running a notebook does not change it."""
    sources = [cell.source for cell in notebook.cells if cell.source.strip()]
    return checksum(json.dumps(sources).encode())


def checksum(content: bytes) -> str:
    """A fingerprint of all of a file but its line endings."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def fingerprint(name: str, content: bytes) -> str:
    """What only editing changes: a notebook's digest, or the checksum of anything else."""
    if not name.endswith(".ipynb"):
        return checksum(content)
    try:
        return digest(reads(content.decode()))
    except (ValueError, AttributeError, TypeError, ValidationError):  # JSON of any other shape
        return checksum(content)
