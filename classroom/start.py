"""`classroom start`: give the learner a copy of the course and open it in JupyterLab."""

import json
import os
import re
from collections.abc import Iterator
from pathlib import Path

from .places import COURSE, PACKAGE, SETS

FOLDERS = ("notebooks", "exercises", "docs")
FIRST_PAGE = "/lab/tree/notebooks/00_start.ipynb"

# Kept in the working folder, so the learner's own JupyterLab settings stay as they are.
SETTINGS_FOLDER = Path(".jupyter", "settings")
STYLE_FOLDER = Path(".jupyter", "style")
FONT = PACKAGE.parent / "coursekit" / "drawing" / "font" / "Pretendard-Regular.otf"
SETTINGS = {
    "@jupyterlab/translation-extension/plugin": {"locale": "ko_KR"},
    "@jupyterlab/docmanager-extension/plugin": {"defaultViewers": {"markdown": "Markdown Preview"}},
    "@jupyterlab/apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
    # Otherwise an explorer that was run and saved reopens as "model not found".
    "@jupyter-widgets/jupyterlab-manager/plugin": {"saveState": True},
}


def start(directory: Path | None, jupyter_options: list[str]) -> int:
    """Copy what is missing into `directory`, then serve it until the learner stops the server."""
    folder = working_folder(directory)
    added = copy_course(folder)
    print(f"작업 폴더: {folder}")
    print(f"파일 {added}개를 새로 넣었습니다. 이미 있는 파일은 그대로 둡니다.")
    print("JupyterLab을 엽니다. 끝내려면 이 창에서 Ctrl+C를 두 번 누르세요.", flush=True)

    os.environ["JUPYTERLAB_SETTINGS_DIR"] = str(folder / SETTINGS_FOLDER)
    os.environ["JUPYTERLAB_WORKSPACES_DIR"] = str(folder / ".jupyter" / "workspaces")
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"  # the kernel that has `helpers` installed
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(lab_arguments(folder, jupyter_options))
    return 0


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """Our options and the learner's. Jupyter refuses an option given twice, so theirs wins."""
    style = folder / STYLE_FOLDER
    ours = {
        r"(root_dir|notebook[-_]dir)": f"--ServerApp.root_dir={folder}",
        r"default_url": f"--LabApp.default_url={FIRST_PAGE}",
        r"allow[-_]root": "--allow-root",  # containers run everything as root
        r"custom[-_]css": "--custom-css",
        r"tornado_settings": f"--ServerApp.tornado_settings=static_custom_path={style}",
    }
    given = " ".join(option.partition("=")[0] for option in options if option.startswith("-"))
    return [option for name, option in ours.items() if not re.search(name, given)] + options


def working_folder(directory: Path | None) -> Path:
    """The folder to work in. It is never inside the course, where an update would replace it."""
    folder = (directory or Path.home() / "regression-course").expanduser().resolve()
    if directory is None and folder == COURSE:  # the repository was cloned to the default name
        return folder.with_name("regression-course-work")
    if folder.is_relative_to(COURSE):
        raise ValueError(f"{folder}은(는) 강의 원본 폴더 안입니다. 그 밖의 폴더를 지정해 주세요.")
    if folder.is_file():
        raise ValueError(f"{folder}은(는) 폴더가 아니라 파일입니다. 다른 이름을 지정해 주세요.")
    return folder


def copy_course(folder: Path) -> int:
    """Add the files that `folder` lacks, and return how many there were."""
    added = 0
    for name, content in _course_files():
        target = folder / name
        if os.path.lexists(target):
            continue
        partial = target.with_name(f".{target.name}.partial")  # a half copy must not look done
        try:
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(content)
            partial.replace(target)
        except OSError as error:
            raise ValueError(f"{target}에 쓸 수 없습니다: {error.strerror}") from error
        added += 1
    return added


def _course_files() -> Iterator[tuple[Path, bytes]]:
    for source in sorted(path for name in FOLDERS for path in (COURSE / name).rglob("*")):
        relative = source.relative_to(COURSE)
        hidden = any(part.startswith(".") for part in relative.parts)
        if source.is_file() and not hidden and not source.is_relative_to(SETS):
            yield relative, source.read_bytes()
    for plugin, values in SETTINGS.items():
        yield SETTINGS_FOLDER / f"{plugin}.jupyterlab-settings", json.dumps(values).encode()
    yield STYLE_FOLDER / "custom.css", (PACKAGE / "lab.css").read_bytes()
    yield STYLE_FOLDER / FONT.name, FONT.read_bytes()
