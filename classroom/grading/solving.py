"""Run the instructor's notebook as a student's is run, in a process of its own, to get its key."""

import ast
import inspect
import os
import pickle
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.language import later, set_language, tr

from ..checking.quoting import quote_error
from ..own.answers import expect
from ..own.key import Key, State, copy_files, rewound
from ..own.reading import Part, Piece, read_notebook
from ..own.slips import callee, slipped
from ..problems.kinds.question import Question, Values
from .guards import WRITE_FLAGS, confine
from .records import Cell
from .runner import environment
from .shell import Shell, preload, seed_generators

REPEATS = 4  # of a question that draws random numbers, since two runs may agree by chance
SECONDS_FOR_VARIANTS = 10  # a question; a grid search is not run over and over
WRAPPER = re.compile(r"\A\s*%%(time|capture)\b.*")
DEFINITIONS = (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)
NO_FILE = later(
    "자료 파일은 노트북이 있는 폴더나 그 아래에 두고, `data.csv`처럼 상대 경로로 읽으세요."
)
OVERWRITES = later("읽어 들인 자료 파일 {name}을(를) 덮어씁니다. 다른 이름으로 저장하세요.")
NO_GLOBAL_SEED = later("난수를 뽑기 전에 `np.random.seed(1)`이나 `random.seed(1)`이 필요합니다.")
NO_CHANGE = later(
    "풀이를 지우고 실행해도 답이 같습니다. 풀이가 새로 만들거나 바꾸는 이름을 적으세요."
)


def solve(
    notebook: Path, in_language: str, files: Mapping[str, Path] | None = None, run: int = 0
) -> Key:
    """Run it among copies of `files`. Without them, run it where it lies, to see what it opens.

    `run` seeds all that the notebook leaves to chance.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        report, folder = Path(scratch, "key"), Path(scratch, "work")
        folder.mkdir()
        copy_files(files or {}, folder)
        ran = subprocess.run(
            [sys.executable, "-P", "-c", f"import {__name__} as solving; solving.main()"],
            input=pickle.dumps(
                (notebook, notebook.parent if files is None else folder, report, run, in_language)
            ),
            env=environment() | {"PYTHONHASHSEED": str(run)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
        )
        last_words = ran.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        died = tr(
            "실행하는 도중에 파이썬이 종료되었습니다(종료 코드 {returncode}). {last_words}",
            returncode=ran.returncode,
            last_words=last_words,
        )
        key = died if ran.returncode else pickle.loads(report.read_bytes())
    if not isinstance(key, Key):
        raise ValueError(f"{notebook.name}: {key}")
    key.files = key.files if files is None else dict(files)
    return key


def main() -> None:
    notebook, folder, report, run, in_language = pickle.load(sys.stdin.buffer)
    set_language(in_language)
    seed_generators(run)
    with report.open("wb") as out:
        try:
            solver = _Solver(read_notebook(notebook), folder, Shell.started(str(report.parent)))
            solver.run(with_variants=folder != notebook.parent)
            pickle.dump(solver.key, out)
        except ValueError as error:
            pickle.dump(str(error), out)
    os._exit(0)


class _Solver:
    def __init__(self, parts: list[Part], folder: Path, shell: Shell) -> None:
        self.key, self.folder, self.shell = Key(parts), folder.resolve(), shell
        self.names: dict[str, Any] = shell.user_ns
        self.text = "\n".join(piece.source for part in parts for piece in part.code)
        self.shared: dict[str, None] = {}
        self.written: set[Path] = set()
        self.above: list[ast.stmt] = []
        self.chances: list[str] = []

    def run(self, with_variants: bool) -> None:
        preload(self.text)
        confine(self.folder)
        sys.addaudithook(self._note_file)
        asked = []
        for part in self.key.parts:
            start, above, chances = dict(self.names), list(self.above), len(self.chances)
            if isinstance(question := part.problem, Question):
                own = [name for name in start if name not in self.shell.user_ns_hidden]
                self.key.before[question.id] = State.of(start, own)
                definitions = [node for node in above if isinstance(node, DEFINITIONS)]
                self.key.preamble[question.id] = "\n".join(map(ast.unparse, definitions))
            for piece in part.code:
                self._run(piece)
            if isinstance(question, Question):
                self.key.unseeded[question.id] = self.chances[chances:] or self.chances[::-1]
                try:
                    expect(question, self.names, self.shared)
                except ValueError as error:
                    raise ValueError(_about(question, str(error))) from error
                earlier = "\n".join(map(ast.unparse, above))
                asked.append((part, question, start, list(self._slipped(part, earlier))))
        for each in asked if with_variants else ():  # last, since they may write files
            self._vary(*each)

    def _run(self, piece: Piece) -> None:
        before, dice = dict(self.names), pickle.dumps(State.of({}, ()))
        if error := self.shell.run(Cell(piece.number, piece.source)):
            advice = f"\n{tr(NO_FILE)}" * isinstance(error, FileNotFoundError)
            raise ValueError(
                tr("{cell}에서 오류가 났습니다.", cell=piece.place)
                + f"\n{quote_error(error, self.names)}{advice}"
            )
        bound = [name for name, value in self.names.items() if before.get(name, self) is not value]
        for name in piece.names or [name for name in bound if not name.startswith("_")]:
            self.shared.pop(name, None)
            self.shared[name] = None
        tree = ast.parse(self._python(piece))
        self.above += tree.body
        calls = [text for node in ast.walk(tree) if (text := _unseeded(node, self.names))]
        if not calls and "random" in piece.source and dice != pickle.dumps(State.of({}, ())):
            calls = [tr(NO_GLOBAL_SEED)]
        self.chances += [f"{piece.place}: {text}" for text in calls]

    def _python(self, piece: Piece) -> str:
        return str(self.shell.transform_cell(WRAPPER.sub("", piece.source)))

    def _slipped(self, part: Part, earlier: str) -> Iterator[tuple[Any, list[str]]]:
        for piece in filter(lambda piece: piece.names, part.code):
            for mistake, variant in slipped(self._python(piece), earlier, self.names):
                yield mistake, [variant if each is piece else each.source for each in part.code]

    def _vary(self, part: Part, question: Question, start: Values, variants: list[Any]) -> None:
        def answer(sources: list[str], reseeded: bool = False) -> tuple[Values, bool]:
            with rewound(self.names, start, self.key.before[question.id]):
                if reseeded:
                    np.random.seed()
                errors = [self.shell.run(Cell(0, source)) for source in sources]
                return question.answer_in(self.names), not any(errors)

        skipped, _ = answer([piece.given for piece in part.code])
        if not question.differing(skipped):
            raise ValueError(_about(question, tr(NO_CHANGE)))
        question.unchanged = [skipped] * (len(skipped) == len(question.names))
        deadline = time.process_time() + SECONDS_FOR_VARIANTS
        if self.key.unseeded[question.id] and ".seed(" not in self.text:
            variants = [(None, [piece.source for piece in part.code])] * REPEATS + variants
        for mistake, sources in variants:
            if time.process_time() > deadline:
                break
            values, ran = answer(sources, reseeded=not mistake)
            for name in question.differing(values) if ran else ():
                if mistake:
                    question.slips = [(mistake, name, values[name]), *question.slips]
                else:
                    self.key.unsteady.setdefault(question.id, name)

    def _note_file(self, event: str, args: tuple[Any, ...]) -> None:
        """Data is a file that the notebook reads before it writes it. Libraries' files are not."""
        if event not in ("open", "sqlite3.connect") or isinstance(args[0], int):
            return
        named = Path(os.fsdecode(args[0]))
        path = Path(os.path.normpath(named.absolute()))
        is_inside = path.is_relative_to(self.folder)
        name = path.relative_to(self.folder).as_posix() if is_inside else ""
        if event == "open" and args[2] & WRITE_FLAGS:
            if name in self.key.files:
                raise PermissionError(tr(OVERWRITES, name=name))
            self.written.add(path)
        elif path not in self.written and path.is_file() and not path.is_relative_to(sys.prefix):
            is_named = path.suffix and (path.name in self.text or path.parent == self.folder)
            if is_inside and (is_named or not named.is_absolute()):
                self.key.files[name] = path
            elif not named.is_absolute() or is_named:
                raise FileNotFoundError(
                    tr("{named}: 학생의 컴퓨터에는 없는 파일입니다.", named=named)
                )


def _about(question: Question, why: str) -> str:
    return tr("「{heading}」: {why}", heading=question.heading, why=why)


def _unseeded(node: ast.AST, names: Mapping[str, Any]) -> str:
    """What to say of a call that takes a seed and is given none."""
    with suppress(TypeError, ValueError):
        if isinstance(node, ast.Call):
            signature = inspect.signature(callee(node, names))
            keywords = {keyword.arg: None for keyword in node.keywords if keyword.arg}
            given = signature.bind_partial(*node.args, **keywords).arguments
            for seed in {"random_state", "seed"} & signature.parameters.keys() - given.keys():
                return tr(
                    "`{func}(…)`에 `{seed}`가 없습니다.", func=ast.unparse(node.func), seed=seed
                )
    return ""
