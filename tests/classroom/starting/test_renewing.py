import io
import json
import subprocess
import tarfile
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_notebook, new_output

from classroom import start
from classroom.starting import record, renewing
from classroom.starting.renewing import EARLIER, Changes, renew

LESSON, PAGE = "notebooks/a.ipynb", "docs/a.md"


def course(edition, shown=""):
    cell = new_code_cell(f"print({edition})", id="a", outputs=[new_output("stream", text=shown)])
    lesson = nbformat.writes(new_notebook(cells=[cell])).encode()
    return {LESSON: lesson, PAGE: f"# {edition}\n끝\n".encode()}


def work_in(path, typed=""):
    """Run, unfold, add a cell and save, with Windows' line endings."""
    notebook = nbformat.read(path, 4)
    for cell in notebook.cells:
        cell.metadata.pop("jupyter", None)
        if cell.cell_type == "code":
            cell.execution_count, cell.outputs = 9, [new_output("stream", text="내 결과")]
    notebook.cells.append(new_code_cell(typed))
    path.write_text(nbformat.writes(notebook), encoding="utf-8", newline="\r\n")
    return path.read_bytes()


def held(folder):
    return {name: (folder / name).read_bytes() for name in (LESSON, PAGE)}


def earlier(folder):
    return [path.read_bytes() for path in (folder / EARLIER).rglob("*") if path.is_file()]


@pytest.fixture
def folder(tmp_path):
    renew(tmp_path, course(1), "1.0")
    return tmp_path


def test_running_and_saving_is_not_editing_and_the_outputs_are_kept(folder):
    ran = work_in(folder / LESSON)
    (folder / PAGE).write_bytes(course(1)[PAGE].replace(b"\n", b"\r\n"))
    assert renew(folder, course(1), "1.0") == Changes()
    assert (folder / LESSON).read_bytes() == ran
    assert renew(folder, course(2), "1.0") == Changes(renewed=[LESSON, PAGE])
    assert held(folder) == course(2)
    assert ran in earlier(folder)


def test_a_corrected_picture_arrives_once(folder):
    assert renew(folder, course(1, shown="new"), "1.1").renewed == [LESSON]
    work_in(folder / LESSON)
    assert renew(folder, course(1, shown="new"), "1.1") == Changes()


def test_an_edited_file_stays_and_is_named_only_while_there_is_a_newer_one(folder):
    answered = work_in(folder / LESSON, "answer = 3")
    assert renew(folder, course(1, shown="new"), "1.0") == Changes()
    for _ in range(2):
        assert renew(folder, course(2), "2.0").edited == [LESSON]
    assert (folder / LESSON).read_bytes() == answered
    (folder / LESSON).rename(folder / "mine.ipynb")
    assert renew(folder, course(2), "2.0") == Changes(added=[LESSON])


@pytest.mark.parametrize(
    "content",
    [b"", b"\xff\xfe", b"[]", b"{}", b'{"nbformat": 9}', b'{"nbformat": 4, "cells": [1]}'],
)
def test_an_unreadable_notebook_stays(folder, content):
    (folder / LESSON).write_bytes(content)
    assert renew(folder, course(2), "2.0") == Changes(renewed=[PAGE], edited=[LESSON])
    assert (folder / LESSON).read_bytes() == content


@pytest.mark.parametrize("name", [LESSON, "notebooks"])
def test_nothing_is_replaced_through_a_link(folder, name):
    elsewhere = (folder / name).rename(folder / "elsewhere")
    try:
        (folder / name).symlink_to(elsewhere, elsewhere.is_dir())
        (folder / name).readlink()
    except OSError:
        pytest.skip("this account cannot make links")
    assert renew(folder, course(2), "2.0").edited == [LESSON]
    assert (folder / name).is_symlink() and held(folder)[LESSON] == course(1)[LESSON]


def test_a_folder_in_use_waits_for_the_next_start(folder):
    assert renew(folder, course(2), "2.0", in_use=True) == Changes(waiting=[LESSON, PAGE])
    assert held(folder) == course(1)
    assert renew(folder, course(2), "2.0").renewed == [LESSON, PAGE]


def test_nothing_is_replaced_that_could_not_be_kept(folder):
    (folder / EARLIER).touch()
    assert renew(folder, course(2), "2.0").waiting == [LESSON, PAGE]
    assert held(folder) == course(1)


def test_an_older_release_only_adds_and_the_newer_one_mends_that(folder):
    renew(folder, course(10), "10.0")
    (folder / PAGE).unlink()
    assert renew(folder, course(9), "9.0") == Changes(added=[PAGE], folder_is_newer=True)
    assert held(folder)[LESSON] == course(10)[LESSON]
    assert renew(folder, course(10), "10.0") == Changes(renewed=[PAGE])


@pytest.mark.parametrize("damage", [b"", b"[]", b'{"version": 1, "files": {"docs/a.md": [1]}}'])
def test_a_damaged_record_is_rebuilt_and_costs_no_file(folder, damage):
    ran, progress = work_in(folder / LESSON), folder / ".jupyter" / "other.json"
    progress.write_bytes(b"{}")
    (folder / record.NAME).write_bytes(damage)
    assert renew(folder, course(1), "1.0") == Changes()
    assert (folder / LESSON).read_bytes() == ran and progress.read_bytes() == b"{}"
    assert renew(folder, course(2), "2.0").renewed == [LESSON, PAGE]


@pytest.mark.parametrize("writes", range(5))
def test_a_crash_at_any_write_is_made_good_by_the_next_start(folder, writes, monkeypatch):
    ran, replace, left = work_in(folder / LESSON), Path.replace, [None] * writes

    def crashing(partial, target):
        left.pop()
        return replace(partial, target)

    with monkeypatch.context() as patch, pytest.raises(IndexError):
        patch.setattr(Path, "replace", crashing)
        renew(folder, course(2), "2.0")
    assert renew(folder, course(2), "2.0").edited == []
    assert held(folder) == course(2) and ran in earlier(folder)
    assert list(folder.rglob("*.partial")) == []


def test_a_file_saved_during_its_renewal_stays(folder, monkeypatch):
    monkeypatch.setattr(renewing.os, "fsync", lambda _: (folder / PAGE).write_bytes(b"mine"))
    assert renew(folder, {PAGE: course(2)[PAGE]}, "2.0").waiting == [PAGE]
    assert held(folder)[PAGE] == b"mine"


def test_starts_that_share_no_lock_still_agree(tmp_path):
    files = {f"docs/{n}.md": b"x" * 10_000 for n in range(50)}
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda _: renew(tmp_path, files, "1.0"), range(3)))
    assert {f"docs/{path.name}": path.read_bytes() for path in tmp_path.glob("docs/*")} == files


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(["run", "edit", 1, 2, 3]), max_size=8))
def test_no_history_of_work_and_releases_loses_what_was_saved(steps):
    with tempfile.TemporaryDirectory() as name:
        folder, edited = Path(name).resolve(), False
        renew(folder, course(1), "1")
        replaced = []
        for step in steps:
            before = held(folder)[LESSON]
            if step in ("run", "edit"):
                edited |= step == "edit"
                work_in(folder / LESSON, "answer = 3" * (step == "edit"))
                continue
            changes = renew(folder, course(step), str(step))
            if held(folder)[LESSON] != before:
                assert not edited and not changes.folder_is_newer
                replaced.append(before)
        assert set(replaced) <= set(earlier(folder))


@pytest.mark.parametrize("release", ["896538b", "47720a2"])
def test_a_folder_of_a_release_that_kept_no_record(release, tmp_path):
    command = ["git", "archive", release, "notebooks", "docs", "exercises/*.ipynb"]
    try:
        archive = subprocess.check_output(command, cwd=start.COURSE)
    except (OSError, subprocess.CalledProcessError):
        pytest.skip("needs git and the repository's history")
    with tarfile.open(fileobj=io.BytesIO(archive)) as tar:
        old = {m.name: tar.extractfile(m).read() for m in tar if m.isfile() and "/." not in m.name}
    saving = ".jupyter/settings/@jupyter-widgets/jupyterlab-manager/plugin.jupyterlab-settings"
    language = ".jupyter/settings/@jupyterlab/translation-extension/plugin.jupyterlab-settings"
    chosen = {saving: json.dumps({"saveState": True}).encode(), language: b'{"locale": "en"}'}
    for name, content in (old | chosen).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    work_in(tmp_path / "notebooks/03_mse.ipynb")
    work_in(tmp_path / "exercises/03_mse.ipynb", "answer = 3")

    changes = renew(tmp_path, dict.fromkeys(old, course(2)[LESSON]), "1.0")
    assert changes.edited == ["exercises/03_mse.ipynb"]
    assert {*changes.renewed, *changes.edited} == set(old)
    assert not (tmp_path / saving).exists()
    assert (tmp_path / language).read_bytes() == chosen[language]
