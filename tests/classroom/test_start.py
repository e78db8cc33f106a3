import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from classroom import start
from classroom.problems.translating import HANGUL
from classroom.starting import menus
from classroom.starting import server as jupyter
from coursekit.language import LANGUAGES, speaking
from tools.lab import PATIENCE, free_port, served


def test_copies_the_whole_course(tmp_path):
    start.copy_course(tmp_path)
    for source in [*start.COURSE.glob("notebooks/*.*"), *start.COURSE.glob("exercises/*/*.ipynb")]:
        if not source.name.startswith("."):
            assert (tmp_path / source.relative_to(start.COURSE)).read_bytes() == source.read_bytes()
    assert (tmp_path / "notebooks" / "00_start.ipynb").is_file()


def test_a_second_run_adds_what_is_missing_and_keeps_the_learners_work(tmp_path):
    start.copy_course(tmp_path)
    answered, deleted = tmp_path / "exercises/02_mae.ipynb", tmp_path / "notebooks/02_mae.ipynb"
    answered.write_text("내 답", encoding="utf-8")
    deleted.unlink()
    assert start.copy_course(tmp_path).added == ["notebooks/02_mae.ipynb"]
    assert answered.read_text(encoding="utf-8") == "내 답"
    assert deleted.is_file()


def test_the_working_folder_is_never_the_clone(tmp_path, monkeypatch):
    clone = tmp_path.resolve() / "regression-course"
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    assert start.working_folder(None) == clone
    monkeypatch.setattr(start, "COURSE", clone)
    assert start.working_folder(None).name == "regression-course-work"
    with pytest.raises(ValueError, match="원본 폴더 안"):
        start.working_folder(clone / "mine")


def test_a_file_in_the_way_is_named(tmp_path):
    (tmp_path / "notebooks").touch()
    with pytest.raises(ValueError, match="폴더가 아니라 파일"):
        start.working_folder(tmp_path / "notebooks")
    with pytest.raises(ValueError, match="쓸 수 없습니다"):
        start.copy_course(tmp_path)


def test_the_learners_option_replaces_ours(tmp_path):
    arguments = jupyter.lab_arguments(tmp_path, ["--allow-root", "--LabApp.default_url=/lab"])
    assert arguments.count("--allow-root") == 1
    assert [each for each in arguments if "default_url" in each] == ["--LabApp.default_url=/lab"]


def test_the_news_names_edited_files_and_says_how_to_get_the_new_ones():
    told = "\n".join(start.news(start.Changes(edited=["exercises/02_mae.ipynb"])))
    assert "  exercises/02_mae.ipynb" in told and "이름을 바꾼 뒤" in told
    assert list(start.news(start.Changes())) == []


def workspace(folder, name, state, age=0):
    path = folder / jupyter.WORKSPACES / f"{name}.jupyterlab-workspace"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"data": state}), encoding="utf-8")
    os.utime(path, (1e9 - age, 1e9 - age))


def showing(name):
    main = {"current": f"notebook:{name}"}
    return {"layout-restorer:data": {"main": main}, f"notebook:{name}": {"data": {"path": name}}}


def test_opens_the_file_last_in_front_while_it_exists(tmp_path):
    assert jupyter.last_page(tmp_path) == jupyter.FIRST_PAGE
    for name in "a.ipynb", "내 답 #2.ipynb":
        (tmp_path / name).touch()
    workspace(tmp_path, "default", showing("a.ipynb"), age=60)
    workspace(tmp_path, "auto-x", showing("내 답 #2.ipynb"))
    url = "--LabApp.default_url=/lab/tree/%EB%82%B4%20%EB%8B%B5%20%232.ipynb"
    assert url in jupyter.lab_arguments(tmp_path, [])
    (tmp_path / "내 답 #2.ipynb").unlink()
    workspace(tmp_path, "half-stored", {})
    assert jupyter.last_page(tmp_path) == "a.ipynb"
    (tmp_path / "a.ipynb").unlink()
    assert jupyter.last_page(tmp_path) == jupyter.FIRST_PAGE


def test_with_every_tab_closed_it_opens_the_file_opened_last(tmp_path):
    (tmp_path / "a.ipynb").touch()
    opened = [{"path": "", "contentType": "directory"}, {"path": "a.ipynb", "contentType": "file"}]
    state = {"layout-restorer:data": {"main": {}}, "docmanager:recents": {"opened": opened}}
    workspace(tmp_path, "default", state)
    assert jupyter.last_page(tmp_path) == "a.ipynb"


@pytest.mark.parametrize("state", [None, [], {}, {"layout-restorer:data": 3}, showing(7)])
def test_damaged_tabs_open_the_first_lesson(tmp_path, state):
    workspace(tmp_path, "default", state)
    assert jupyter.last_page(tmp_path) == jupyter.FIRST_PAGE


def test_two_starts_at_once_both_serve_the_folder(tmp_path, monkeypatch):
    for kind in "CONFIG", "DATA", "RUNTIME":
        monkeypatch.setenv(f"JUPYTER_{kind}_DIR", str(tmp_path / kind))
    folder, logs = tmp_path.resolve() / "course", [tmp_path / "a.log", tmp_path / "b.log"]
    command = [sys.executable, "-X", "utf8", "-m", "classroom", "start", folder, "--no-browser"]
    command.append(f"--port={free_port()}")  # the same for both, as 8888 is
    assert not jupyter.is_served(folder)
    with logs[0].open("wb") as first, logs[1].open("wb") as second:
        both = [subprocess.Popen(command, stdout=log, stderr=log) for log in (first, second)]
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not all("작업 폴더".encode() in log.read_bytes() for log in logs):
            assert time.monotonic() < deadline and [each.poll() for each in both] == [None, None]
            time.sleep(0.2)
        assert len({server["port"] for server in jupyter.list_running_servers()}) == 2
        assert jupyter.is_served(folder) and not jupyter.is_served(tmp_path / "another")
    finally:
        for process in both:
            process.terminate()
            process.wait()


def test_serves_lesson_00_in_korean_on_loopback_behind_a_token(tmp_path):
    fetch = build_opener(ProxyHandler({})).open
    with served(tmp_path) as server:
        assert "/lab/tree/notebooks/00_start.ipynb" in fetch(server.url("")).url
        settings = fetch(server.url("lab/api/settings/@jupyterlab/translation-extension:plugin"))
        assert json.load(settings)["schema"]["properties"]["locale"]["default"] == "ko_KR"
        with pytest.raises(HTTPError, match="403"):
            fetch(f"http://127.0.0.1:{server.port}/api/contents")
        parent = psutil.Process(server.pid)
        sockets = [c for p in [parent, *parent.children()] for c in _sockets(p)]
        assert {c.laddr.ip for c in sockets if c.status == "LISTEN"} - {"::1"} == {"127.0.0.1"}


def _sockets(process):
    try:
        return process.net_connections() if psutil.version_info >= (6,) else process.connections()
    except psutil.NoSuchProcess:
        return []


def test_a_start_in_the_other_language_changes_no_file(tmp_path):
    start.copy_course(tmp_path)
    with speaking("en"):
        assert start.copy_course(tmp_path) == start.Changes()
    sheets = (tmp_path / f".jupyter/{each}/custom.css" for each in ("style", "en/style"))
    korean, english = (sheet.read_text(encoding="utf-8") for sheet in sheets)
    assert '"풀이"' in korean and '"Solutions"' in english and not HANGUL.search(english)


def test_each_edition_resumes_at_its_own_last_file(tmp_path):
    (tmp_path / "a.ipynb").touch()
    workspace(tmp_path, "default", showing("a.ipynb"))
    with speaking("en"):
        assert jupyter.last_page(tmp_path) == "notebooks/en/00_start.ipynb"
    assert jupyter.last_page(tmp_path) == "a.ipynb"


def test_the_editions_settings_differ_only_in_the_locale():
    korean, english = (
        (jupyter.DEFAULTS / each / "overrides.json").read_bytes() for each in LANGUAGES
    )
    assert korean.replace(b'"ko_KR"', b'"en"') == english != korean


@given(st.lists(st.tuples(st.sampled_from(LANGUAGES), st.sampled_from([None, "a", "b"]))))
def test_a_menu_language_holds_for_the_edition_it_was_picked_in(starts):
    with tempfile.TemporaryDirectory() as folder:
        (choice := Path(folder, menus.CHOICE)).parent.mkdir(parents=True)
        picked = {}
        for edition, pick in starts:
            with speaking(edition):
                menus.switch_menus(Path(folder))
            assert (choice.read_text("utf-8") if choice.exists() else None) == picked.get(edition)
            if pick:
                choice.write_text(pick, "utf-8")
                picked[edition] = pick
