"""Write the exercises and their solutions from the problems: `python -m classroom.generate`."""

import argparse
import posixpath
from pathlib import Path

import nbformat
from nbclient import NotebookClient
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from coursekit.language import LANGUAGES, later, speaking, tr

from .desk.views import DASHBOARD
from .fingerprints import digest
from .notebook import METADATA, build_notebook
from .places import in_edition
from .problems import ProblemSet, find_set, set_ids
from .problems.source import paragraphs
from .selecting import SELECTOR, selection

EXERCISES = Path(__file__).parents[1] / "exercises"
LESSONS = EXERCISES.with_name("notebooks")
DASHBOARD_TEXT = later("""\
# 나의 진도

아래 셀을 실행하면 지금까지 푼 문제, 되풀이한 실수, 다음에 할 일이 나옵니다. 문제를 더 풀었다면 다시
실행하세요. 기록은 이 컴퓨터의 작업 폴더에만 남습니다.""")


def notebooks(problem_set: ProblemSet) -> dict[str, NotebookNode]:
    """A set's exercise and solution, not yet run, by their paths inside the edition's folder."""
    file = f"{problem_set.stem}.ipynb"
    built, is_exam = {}, bool(problem_set.exam_minutes)
    lesson = posixpath.relpath(in_edition(f"notebooks/{file}"), in_edition("exercises"))
    to_solution = [
        tr("[강의로 돌아가기]({path})", path=lesson),
        tr("[풀이](solutions/{file})", file=file),
    ]
    to_exercise = [tr("[강의](../{path})", path=lesson), tr("[문제](../{file})", file=file)]
    for path, solved, links in [
        (file, False, to_solution),
        (f"solutions/{file}", True, to_exercise),
    ]:
        mock_exam = is_exam and not solved
        built[path] = build_notebook(
            problem_set.problems,
            title=tr("{title} (풀이)", title=problem_set.title) if solved else problem_set.title,
            intro=problem_set.intro,
            outro=" · ".join(links if (LESSONS / file).exists() else links[1:]) * (not mock_exam),
            solved=solved,
            mock_exam=mock_exam,
        )
    return built


def dashboard_notebook() -> dict[str, NotebookNode]:
    imports = f"{selection() and SELECTOR}\nfrom classroom import dashboard".lstrip()
    cells = [
        new_markdown_cell(tr(DASHBOARD_TEXT), id="title"),
        new_code_cell(paragraphs(imports, selection(), "dashboard()"), id="dashboard"),
    ]
    return {f"{DASHBOARD}.ipynb": new_notebook(cells=cells, metadata=METADATA)}


def is_edited(path: Path) -> bool:
    """Whether the file holds anything but what was generated into it."""
    try:
        notebook = nbformat.read(path, as_version=4)
    except FileNotFoundError:
        return False
    except (ValueError, nbformat.ValidationError):
        return True
    return bool(notebook.metadata.get("classroom", {}).get("digest") != digest(notebook))


def execute(notebook: NotebookNode, folder: Path | None = None) -> None:
    """Run a notebook in a fresh kernel, and keep nothing that differs from run to run."""
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": folder}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
        extra_arguments=["--log-level=ERROR"],
    ).execute()
    notebook.metadata.language_info = {"name": "python"}


def generate(problem_set: ProblemSet, folder: Path | None = None) -> list[Path]:
    """Write a set's two notebooks, and return those left alone because someone edited them."""
    return _write(notebooks(problem_set), folder)


def _write(built: dict[str, NotebookNode], folder: Path | None = None) -> list[Path]:
    """Into `folder`, or else where the current language keeps its exercises."""
    kept, folder = [], folder or EXERCISES.parent / in_edition(EXERCISES.name)
    for name, notebook in built.items():
        notebook.metadata.classroom.digest = digest(notebook)
        path = folder / name
        if is_edited(path):
            kept.append(path)
            continue
        if path.parent != folder:
            execute(notebook)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")
    return kept


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m classroom.generate", description=__doc__)
    parser.add_argument("sets", nargs="*", metavar="SET", help="such as 02; all when left out")
    parser.add_argument("--lang", choices=LANGUAGES, help="one edition; both when left out")
    given, kept = parser.parse_args(), []
    languages = [given.lang] if given.lang else LANGUAGES
    for edition in languages:
        with speaking(edition):
            try:
                problem_sets = [find_set(key) for key in given.sets or set_ids()]
            except ValueError as error:
                parser.error(str(error))
            kept += [path for each in problem_sets for path in generate(each)]
            kept += _write(dashboard_notebook())
    if kept:
        with speaking(languages[0]):
            advice = tr(
                "고친 흔적이 있어 덮어쓰지 않았습니다. 다른 곳으로 옮긴 뒤 다시 실행하세요."
            )
        parser.exit(1, "\n".join([advice, *map(str, kept), ""]))


if __name__ == "__main__":
    main()
