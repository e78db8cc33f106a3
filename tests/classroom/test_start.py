import json
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest

from classroom import start
from tools.lab import served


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
    assert start.copy_course(tmp_path) == 1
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
    arguments = start.lab_arguments(tmp_path, ["--allow-root", "--LabApp.default_url=/lab"])
    assert arguments.count("--allow-root") == 1
    assert [each for each in arguments if "default_url" in each] == ["--LabApp.default_url=/lab"]


def test_serves_lesson_00_in_korean_on_loopback_behind_a_token(tmp_path):
    fetch = build_opener(ProxyHandler({})).open
    with served(tmp_path) as server:
        assert "/lab/tree/notebooks/00_start.ipynb" in fetch(server.url("")).url
        settings = fetch(server.url("lab/api/settings/@jupyterlab/translation-extension:plugin"))
        assert json.load(settings)["settings"]["locale"] == "ko_KR"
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
