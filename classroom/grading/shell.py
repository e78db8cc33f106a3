"""IPython's own shell, with no screen, no keyboard and no command line."""

import builtins
import importlib
import random
import re
import sys
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from types import CodeType
from typing import Any, NoReturn

import numpy as np
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from coursekit.language import tr

from .records import Cell

# They bind no name, and would cost seconds or need a screen.
IDLE_MAGICS = ("timeit", "matplotlib", "pip", "conda", "uv")
# Modules to load before the clock starts, each with the text that shows a need for it.
SKLEARN = "compose dummy ensemble linear_model metrics model_selection pipeline preprocessing tree"
PRELOADS = {
    "pandas": r"\bpandas\b|\bhelpers\b",
    "matplotlib.pyplot": r"\b(matplotlib|seaborn|plot_tree|draw_tree|figures)\b|\.plot\b",
    **{f"sklearn.{name}": rf"\bsklearn\.{name}\b" for name in SKLEARN.split()},
}


def preload(code: str) -> None:
    for module, sign in PRELOADS.items():
        if module not in sys.modules and re.search(sign, code):
            importlib.import_module(module)


def seed_generators(run: int = 0) -> None:
    """Make unseeded code repeat itself. A usual seed could be the one that it forgot."""
    random.seed(1_908_472_653 + run)
    np.random.seed(1_908_472_653 + run)


def _nothing(*_: object, **__: object) -> None:
    pass


def _no_input(*_: object) -> NoReturn:
    raise EOFError(tr("채점 중에는 input()에 답할 사람이 없습니다. 값을 코드에 직접 적으세요."))


class Shell(InteractiveShell):
    """Runs each top-level statement of a cell inside `around(its code)`."""

    around: Callable[[CodeType], AbstractContextManager[object]] = nullcontext

    @classmethod
    def started(cls, folder: str) -> "Shell":
        """The process's one shell. Its profile is a passing one in `folder`, not the user's."""
        if cls.initialized():
            return cls.instance()
        config = Config({"HistoryManager": {"enabled": False, "hist_file": ":memory:"}})
        with tempfile.TemporaryDirectory(dir=folder) as home:
            shell = cls.instance(
                config=config, ipython_dir=home, xmode="Minimal", display_page=True
            )
        for name in IDLE_MAGICS:
            shell.magics_manager.register_function(_nothing, "line_cell", name)
        vars(shell.display_formatter).update(format=lambda *_, **__: ({}, {}))
        vars(shell).update(system=_nothing, showtraceback=_nothing, showsyntaxerror=_nothing)
        vars(builtins).update(input=_no_input, get_ipython=shell.get_ipython)
        return shell

    def run(self, cell: Cell) -> BaseException | None:
        """Run a cell under the number that it had, which `Out[7]` relies on. Returns its error."""
        self.execution_count = cell.count or self.execution_count
        result = self.run_cell(cell.source, store_history=bool(cell.number))
        error: BaseException | None = result.error_before_exec or result.error_in_exec
        return error

    async def run_code(self, code_obj: CodeType, *args: Any, **options: Any) -> Any:
        with self.around(code_obj):
            return await super().run_code(code_obj, *args, **options)

    def ask_exit(self) -> NoReturn:
        raise SystemExit

    def init_virtualenv(self) -> None:
        """The worker already has the grader's own path."""
