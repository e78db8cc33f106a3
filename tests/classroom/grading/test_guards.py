"""A slip cannot alter the machine. Every target here is a file or listener that the test made."""

import socket

import pytest

SLIPS = """
open(kept, "w")
open(kept, "a").write("more")
os.open(kept, os.O_RDWR)
pathlib.Path(new).write_text("x")
np.save(new, [1])
os.remove(kept)
os.truncate(kept, 0)
os.chmod(kept, 0)
os.rename(kept, "taken")
open("mine", "w").close(); os.replace("mine", kept)
shutil.copy("mine", kept)
shutil.rmtree(folder)
os.mkdir(new)
open(os.path.relpath(new), "w")
sqlite3.connect(new)
os.system(f"echo x > {new}")
subprocess.run([sys.executable, "-c", f"open({new!r}, 'w')"])
multiprocessing.get_context("spawn").Process(target=os.mkdir, args=[new]).start()
os.chdir(folder); open("new", "w")
""".strip().splitlines()


def test_nothing_outside_the_scratch_folder_changes(either_sheet, tmp_path):
    kept = tmp_path / "kept.txt"
    kept.write_text("marks", encoding="utf-8")
    names = f"folder, kept, new = {str(tmp_path), str(kept), str(tmp_path / 'new')!r}"
    modules = "import multiprocessing, os, pathlib, shutil, sqlite3, subprocess, sys, numpy as np"
    for source in reversed([modules, names, "!echo x > {new}", *SLIPS]):
        either_sheet.add(source, after="begin")
    assert either_sheet.lost() == {}
    assert ["채점 중에는" in note for note in either_sheet.notes] == [True] * len(SLIPS)
    assert list(tmp_path.iterdir()) == [kept]
    assert kept.read_text(encoding="utf-8") == "marks"


def test_connections_are_refused(either_sheet):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = listener.getsockname()
        either_sheet.add(f"import socket\nsocket.socket().connect({address})", after="begin")
        either_sheet.add(f"import socket\nsocket.create_connection({address}, 1)", after="begin")
        assert either_sheet.lost() == {}
        assert ["네트워크" in note for note in either_sheet.notes] == [True, True]
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_the_environment_is_not_passed_on(either_sheet, monkeypatch):
    monkeypatch.setenv("COURSE_TOKEN", "made-up")
    either_sheet.runner.release()  # so that the next worker starts after the variable is set
    either_sheet.add(
        "import os, psutil\n"
        "assert 'COURSE_TOKEN' not in {**os.environ, **psutil.Process().environ()}",
        after="begin",
    )
    assert (either_sheet.lost(), either_sheet.notes) == ({}, [])


ORDINARY_WORK = """
import os, pickle, shutil, tempfile
import matplotlib.pyplot as plt
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_score
from helpers import load, use_theme

data = load("concrete").head(40)
for jobs in (-1, 2):
    forest = RandomForestRegressor(3, n_jobs=jobs)
    cross_val_score(forest, data.iloc[:, 1:3], data.iloc[:, -1], cv=2, n_jobs=jobs)
use_theme()
plt.plot([1, 2])
plt.savefig("plot.png")
plt.show()
display(data)
os.makedirs("a/b")
data.to_csv("a/b/data.csv")
shutil.rmtree("a")
with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile(dir=folder) as file:
    file.write(b"x")
open(os.devnull, "w").close()
class Mine: pass
pickle.dumps(Mine())
"""


def test_ordinary_work_is_allowed(either_sheet):
    either_sheet.add(ORDINARY_WORK, after="begin")
    assert (either_sheet.lost(), either_sheet.notes) == ({}, [])
