"""`classroom start`: give the learner a copy of the course and open it in JupyterLab."""

import tomllib
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path

from coursekit.language import LANGUAGES, speaking, tr, tr_count

from .places import COURSE, SETS
from .starting.renewing import EARLIER, Changes, renew
from .starting.server import is_served, serve, turn
from .starting.style import style_files

FOLDERS = ("notebooks", "exercises", "docs")


def start(directory: Path | None, jupyter_options: list[str]) -> int:
    """Bring `directory` up to date, then serve it until the learner stops the server."""
    folder = working_folder(directory)
    print(tr("JupyterLab을 엽니다."), flush=True)
    with ExitStack() as starting:
        starting.enter_context(turn())
        changes = copy_course(folder)

        def announce() -> None:
            """After Jupyter's own lines, which would push these off the screen."""
            starting.close()
            print("", tr("작업 폴더: {folder}", folder=folder), *news(changes), sep="\n")
            print(
                tr("끝내려면 노트북을 저장한 뒤 이 창에서 Ctrl+C를 두 번 누르세요."),
                end="\n\n",
                flush=True,
            )

        serve(folder, jupyter_options, announce)
    return 0


def working_folder(directory: Path | None) -> Path:
    """The folder to work in. It is never inside the course, where an update would replace it."""
    folder = (directory or Path.home() / "regression-course").expanduser().resolve()
    if directory is None and folder == COURSE:  # the repository was cloned to the default name
        return folder.with_name("regression-course-work")
    if folder.is_relative_to(COURSE):
        raise ValueError(
            tr(
                "{folder}은(는) 강의 원본 폴더 안입니다. 그 밖의 폴더를 지정해 주세요.",
                folder=folder,
            )
        )
    if folder.is_file():
        raise ValueError(
            tr("{folder}은(는) 폴더가 아니라 파일입니다. 다른 이름을 지정해 주세요.", folder=folder)
        )
    return folder


def copy_course(folder: Path) -> Changes:
    """Add the files that `folder` lacks, and renew those that the learner has not edited."""
    return renew(folder, course_files(), course_version(), is_served(folder))


def course_version() -> str:
    """A clone's own file says it: `git pull` leaves the installed metadata behind."""
    if (project := COURSE / "pyproject.toml").is_file():
        return str(tomllib.loads(project.read_text(encoding="utf-8"))["project"]["version"])
    return version("regression-course")


def course_files() -> dict[str, bytes]:
    """What a working folder holds, by its path there. It is the same in either language."""
    files = {}
    for source in sorted(path for name in FOLDERS for path in (COURSE / name).rglob("*")):
        relative = source.relative_to(COURSE)
        hidden = any(part.startswith(".") for part in relative.parts)
        if source.is_file() and not hidden and not source.is_relative_to(SETS):
            files[relative.as_posix()] = source.read_bytes()
    for edition in LANGUAGES:
        with speaking(edition):
            files |= style_files()
    return files


def news(changes: Changes) -> Iterator[str]:
    if changes.added:
        yield tr_count("파일 {n}개를 새로 넣었습니다.", len(changes.added))
    if changes.renewed:
        yield tr_count("고치지 않은 파일 {n}개를 새 판으로 바꿨습니다.", len(changes.renewed))
        yield tr(
            "바꾸기 전의 파일은 실행 결과와 함께 '{folder}' 폴더에 두었습니다.", folder=tr(EARLIER)
        )
    if changes.edited:
        yield tr("다음 파일은 새 판이 나왔지만, 직접 고친 내용이 있을 수 있어 그대로 두었습니다.")
        yield from (f"  {name}" for name in changes.edited)
        yield tr("새 판을 받으려면 그 파일의 이름을 바꾼 뒤 classroom start를 다시 실행하세요.")
    if changes.waiting:
        yield tr_count(
            "파일 {n}개는 사용 중이거나 쓸 수 없어 바꾸지 못했습니다.", len(changes.waiting)
        )
        yield tr("켜져 있는 Jupyter와 엑셀을 모두 끝낸 뒤 classroom start를 다시 실행하세요.")
    if changes.folder_is_newer:
        yield tr(
            "이 폴더는 지금 설치된 것보다 새로운 판으로 쓰던 폴더라서, 있는 파일은 그대로 둡니다."
        )
        yield tr("노트북에서 오류가 나면 강의를 최신판으로 다시 설치하세요.")
