import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest
from typer.testing import CliRunner

from classroom.cli import app
from classroom.gradebook.typed import read_sheets


def classroom(*words):
    return CliRunner().invoke(app, [str(word) for word in words])


def rows(out):
    with (out / "grades.csv").open(encoding="utf-8-sig") as file:
        return [(row["student"], row["status"], row["total"]) for row in csv.DictReader(file)]


def notebook(*sources, **others):
    cells = [{"cell_type": "code", "source": source, **others} for source in sources]
    return json.dumps({"cells": cells}).encode()


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("words", "directory", "options"),
    [
        ([], "None", []),
        (["--port", "9999"], "None", ["--port", "9999"]),
        (["course", "--no-browser"], "course", ["--no-browser"]),
    ],
)
def test_start_passes_options_on(monkeypatch, words, directory, options):
    calls = []
    monkeypatch.setattr("classroom.start.start", lambda d, o: calls.append((str(d), o)) or 3)
    assert classroom("start", *words).exit_code == 3
    assert calls == [(directory, options)]


@pytest.mark.parametrize(("command", "told"), [("assign", "04-1"), ("grade", "zip")])
def test_help_explains_arguments_without_python_types(command, told):
    text = classroom(command, "--help").output
    assert told in text
    assert not any(name in text for name in ("<bool>", "<str>", "<int>", "<path>", "list["))


def test_help_loads_no_heavy_library():
    code = "import sys, classroom.cli; print({'numpy', 'pandas', 'nbformat'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


@pytest.mark.parametrize("options", [[], ["--spawn"]])
def test_a_class_from_roster_to_results(tmp_path, options):
    roster = tmp_path / "명단.csv"
    roster.write_text("학번,이름\n" + "".join(f"00{n},학생{n}\n" for n in range(1, 8)), "cp949")
    homework, box, out = tmp_path / "hw", tmp_path / "box", tmp_path / "out"
    chosen = ["02-1", "02-2", "--seed", 1]
    assert classroom("assign", *chosen, "--roster", roster, "--out", homework).exit_code == 0
    keys, sheets = (sorted((homework / f).iterdir()) for f in ("instructor/keys", "handout"))
    box.mkdir()
    sheets[0].write_bytes(
        sheets[0].read_bytes().replace('학번 = \\"'.encode(), '학번 = \\"3'.encode())
    )
    for source, name in [
        (keys[0], "학생1.ipynb"),
        (keys[0], "학생2.ipynb"),  # copied: the function is right, the number is not
        (keys[2], "학생3.ipynb"),
        (sheets[0], "과제 (1).ipynb"),
        (roster, "학생1_메모.csv"),
        (roster, "학생2.ipynb - Colab.pdf"),
    ]:
        shutil.copy(source, box / name)
    (box / "학생4.ipynb").write_bytes(keys[3].read_bytes()[:500])
    (box / "학생5.ipynb").write_bytes(notebook("print('another course')"))
    (box / "학생6.ipynb").write_bytes(
        notebook("import os; my_mae = os._exit(1)", outputs=["✓ 정답"])
    )
    (box / "청강생.ipynb").write_bytes(notebook("my_mae = lambda a, b: abs(a - b).mean()"))
    before = contents(box)
    source = shutil.make_archive(box, "zip", box) if options else box

    result = classroom("grade", homework, source, "--out", out, *options)

    assert result.exit_code == 0, result.output
    assert rows(out) == [
        ("001 학생1", "graded", "4"),
        ("002 학생2", "graded", "2"),
        ("003 학생3", "duplicate", "0"),
        ("003 학생3", "duplicate", "4"),
        ("004 학생4", "unreadable", ""),
        ("005 학생5", "other-assignment", ""),
        ("006 학생6", "graded", "0"),
        ("007 학생7", "missing", ""),
        ("청강생", "not-on-roster", "2"),
    ]
    page = (out / "class.html").read_text(encoding="utf-8")
    assert "001 학생1에게 준 문제지" in page
    assert "학생1_메모.csv" in page
    assert "[중복 제출] 003 학생3" in result.output
    feedback = [path.read_text(encoding="utf-8") for path in sorted((out / "feedback").iterdir())]
    assert ["다른 문제지" in text for text in feedback[:2]] == [False, True]
    assert page.count("1곳에서 멈췄습니다") == 1
    assert len(list((out / "feedback").iterdir())) == 8
    assert contents(box) == before


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["assign", "02", "--out", "used"], "덮어쓰지"),
        (["assign", "02-99", "--out", "new"], "있는 문제"),
        (["assign", "02", "--out", "new", "--roster", "nope.csv"], "nope.csv"),
        (["grade", "02", "used", "--out", "used"], "덮어쓰지"),
        (["grade", "02", "used", "--out", "used/a.ipynb/new"], "만들 수 없습니다"),
        (["grade", "77", "used", "--out", "new"], "있는 묶음"),
        (["grade", "nope.json", "used", "--out", "new"], "assignment.json"),
        (["grade", "used/a.ipynb", "used", "--out", "new"], "assignment.json"),
        (["grade", "02", "nope", "--out", "new"], "없습니다"),
        (["grade", "02", "used", "--out", "new", "--jobs", "0"], "1 이상"),
        (["grade", "02", "used", "--out", "new", "--deadline", "금요일"], "23:59"),
        (["grade", "02", "--out", "new"], "제출물"),
    ],
)
def test_bad_input_gets_a_message_and_changes_nothing(tmp_path, monkeypatch, words, told):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "used").mkdir()
    (tmp_path / "used/a.ipynb").write_bytes(notebook())
    before = contents(tmp_path)
    result = classroom(*words)
    assert (result.exit_code, told in result.output) == (2, True)
    assert contents(tmp_path) == before


def test_the_terminal_says_what_it_leaves_out(tmp_path):
    roster, file = tmp_path / "명단.csv", tmp_path / "학생0.pdf"
    roster.write_text("이름\n" + "".join(f"학생{n}\n" for n in range(23)), "utf-8")
    file.write_bytes(b"%PDF-1.4 \xe2\xe3")
    result = classroom("grade", "02", file, "--roster", roster, "--out", tmp_path / "out")
    assert "학생0: 노트북이 아닌 파일" in result.output
    assert "나머지 3건" in result.output


def test_a_roster_is_read_as_told_and_its_other_columns_are_kept(tmp_path):
    roster, file = tmp_path / "명단.csv", tmp_path / "학생1.pdf"
    roster.write_text("코드,참가자,반\n0071,학생1,가\n0072,학생2,나\n총 2명,,\n", "utf-8")
    file.write_bytes(b"%PDF")
    columns = ["--roster", roster, "--id-column", "코드", "--name-column", "B"]
    told = classroom("assign", "02-1", *columns, "--out", tmp_path / "hw").output
    assert "‘코드’, ‘참가자’ 열에서 0071 학생1부터 0072 학생2까지 2명" in told
    assert "뺀 4행: 총 2명" in told
    classroom("grade", tmp_path / "hw", file, "--out", tmp_path / "out")
    sheet = read_sheets((tmp_path / "out/grades.xlsx").read_bytes())["성적"]
    assert [row[2] for row in sheet] == ["반", "가", "나"]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


@pytest.mark.skipif(sys.platform != "linux", reason="sends POSIX signals")
@pytest.mark.parametrize(
    ("how", "options"),
    [("SIGINT", []), ("SIGTERM", ["--spawn"]), ("SIGKILL", []), ("SIGKILL", ["--spawn"])],
)
def test_an_interrupted_run_leaves_no_process_and_no_report(tmp_path, monkeypatch, how, options):
    box, scratch = tmp_path / "box", tmp_path / "scratch"
    box.mkdir()
    scratch.mkdir()
    monkeypatch.setenv("TMPDIR", str(scratch))
    (box / "a.ipynb").write_bytes(notebook("open('running', 'w')", "my_mae = sum(range(10**15))"))
    words = ["-m", "classroom", "grade", "02", box, "--out", tmp_path / "out", *options]
    grader = psutil.Popen([sys.executable, *words])
    wait_for(lambda: any(scratch.glob("*/running")))
    workers = grader.children(recursive=True)
    grader.send_signal(getattr(signal, how))
    assert grader.wait(20) != 0
    wait_for(lambda: not any(map(is_alive, workers)))
    assert {path.name for path in (tmp_path / "out").iterdir()} == {"gradebook.json", "records"}
    assert how == "SIGKILL" or not any(scratch.iterdir())
