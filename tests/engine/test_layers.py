"""Imports point one way, and each concept has one name."""

import ast
import graphlib
from collections import Counter

import pytest

from tests.notebooks import REPOSITORY

PACKAGE = REPOSITORY / "autograder"
SHARED = {"checks", "base", "datasets", "tasks"}
STAGES = {"lms", "submissions", "execution", "gradebook", "reports", "release", "book", "upgrade"}
MAY_IMPORT = {
    "checks": set(),
    "base": {"checks"},
    "datasets": {"base"},
    "problems": {"base"},
    "tasks": {"checks", "base", "datasets"},
    **dict.fromkeys(STAGES, SHARED),
    "submissions": SHARED | {"lms"},
    "reports": SHARED | {"lms"},
    "book": SHARED | {"release", "problems"},
    "exams": {"base", "problems", "book", "release"},
    "upgrade": SHARED | {"release", "submissions"},
    "pipeline": {"base"},
    "demo": SHARED | {"release"},
    "commands": SHARED | STAGES | {"demo", "problems", "exams"},
    "cli": {"base", "commands"},
    "__init__": {"tasks", "datasets"},
}
MODULES = {
    ".".join(path.relative_to(REPOSITORY).with_suffix("").parts): ast.parse(path.read_bytes())
    for path in PACKAGE.rglob("*.py")
}


def imported(module):
    """The package's modules that this one imports, at its top or inside a function."""
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (f"{prefix}{alias.name}" for alias in node.names):
                inside = name.rpartition(".")[0]
                candidates = (name, f"{name}.__init__", inside, f"{inside}.__init__")
                found = next((candidate for candidate in candidates if candidate in MODULES), None)
                if found and found != "autograder.__init__":  # every import runs that one
                    yield found


def part_of(module):
    return module.split(".")[1]


def test_every_part_has_its_place_in_an_order():
    assert set(map(part_of, MODULES)) == set(MAY_IMPORT)
    graphlib.TopologicalSorter(MAY_IMPORT).prepare()  # raises on a cycle


@pytest.mark.parametrize("part", sorted(MAY_IMPORT))
def test_a_part_imports_only_those_below_it(part):
    modules = [module for module in MODULES if part_of(module) == part]
    imports = {(module, other) for module in modules for other in imported(module)}
    assert imports
    assert not {pair for pair in imports if part_of(pair[1]) not in {part, *MAY_IMPORT[part]}}


def test_no_modules_import_each_other():
    graphlib.TopologicalSorter({module: set(imported(module)) for module in MODULES}).prepare()


def test_no_two_classes_share_a_name():
    nodes = (node for tree in MODULES.values() for node in tree.body)
    names = Counter(node.name for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []
