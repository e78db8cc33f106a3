import sys
from types import ModuleType

import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from classroom import session
from classroom.desk.sheet import Sheet


@pytest.fixture
def folder(tmp_path):
    """A working folder, with lesson 02 for its only notebook."""
    folder = tmp_path / "회귀 강의"
    for name in (".jupyter", "notebooks", "exercises/solutions"):
        (folder / name).mkdir(parents=True)
    (folder / "notebooks/02_mae.ipynb").touch()
    return folder


@pytest.fixture
def restart(folder, monkeypatch):
    """Forget all that a kernel would, and return the new one's variables."""

    def restart(place="exercises"):
        monkeypatch.chdir(folder / place)
        monkeypatch.setattr(session, "_sheet", Sheet())
        monkeypatch.setitem(sys.modules, "__main__", ModuleType("__main__"))
        return vars(sys.modules["__main__"])

    restart()
    return restart


@pytest.fixture
def told(capsys):
    """What a call prints."""

    def told(call, *args, **options):
        capsys.readouterr()
        call(*args, **options)
        return capsys.readouterr().out

    return told


@pytest.fixture
def kernel(folder):
    """Run cells in a new kernel, and return what each one shows."""

    def run(*sources, place="exercises", form="text/plain"):
        notebook = new_notebook(cells=[new_code_cell(source) for source in sources])
        where = {"metadata": {"path": folder / place}}
        NotebookClient(notebook, resources=where, allow_errors=True).execute()
        return ["".join(_text(each, form) for each in cell.outputs) for cell in notebook.cells]

    return run


def _text(output, form):
    if "data" in output:
        return output.data.get(form) or output.data.get("text/markdown", "")
    return output.get("text") or f"RAISED {output.ename}"
