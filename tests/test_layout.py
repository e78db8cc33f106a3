"""Imports run one way, between the packages and between the folders of each."""

import ast
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PACKAGES = ["coursekit", "helpers", "classroom"]  # each may import those before it


def imports(package):
    """(importer, imported) as lists of names, wherever in a file the import stands."""
    for path in (ROOT / package).rglob("*.py"):
        here = path.relative_to(ROOT).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((here, alias.name.split(".")) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                module = resolve_name("." * node.level + (node.module or ""), ".".join(here[:-1]))
                yield from ((here, [*module.split("."), alias.name]) for alias in node.names)


@pytest.mark.parametrize("package", PACKAGES)
def test_no_package_imports_one_above_it(package):
    above = [*PACKAGES[PACKAGES.index(package) + 1 :], "exercises", "tools", "benchmarks"]
    assert [pair for pair in imports(package) if pair[1][0] in above] == []


@pytest.mark.parametrize("package", PACKAGES)
def test_the_parts_of_a_package_form_no_circle(package):
    needs = defaultdict(set)
    for importer, imported in imports(package):
        if imported[0] == package and len(imported) > 1 and importer[1] != imported[1]:
            needs[importer[1]].add(imported[1])
    assert list(TopologicalSorter(needs).static_order())  # a circle raises, and is named
