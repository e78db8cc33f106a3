"""Give a package the names that its `__init__.pyi` imports, each loaded at its first use."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from .language import tr, translate_help


def attach(package: str, file: str) -> tuple[Callable[[str], Any], Callable[[], Any], list[str]]:
    """The package's `__getattr__`, `__dir__` and `__all__`."""
    stub = ast.parse(Path(file).with_suffix(".pyi").read_bytes())
    imports = [line for line in stub.body if isinstance(line, ast.ImportFrom)]
    homes = {n.name: "." * line.level + str(line.module) for line in imports for n in line.names}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(
                tr("{package}에는 {name!r} 이름이 없습니다.", package=package, name=name)
            )
        setattr(sys.modules[package], name, getattr(import_module(homes[name], package), name))
        translate_help()
        return getattr(sys.modules[package], name)

    translate_help()  # the package's own docstring
    return find, lambda: sorted(homes), sorted(homes)
