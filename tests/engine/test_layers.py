"""Imports point one way: from the pipeline to the stages, and from there to plain modules."""

import ast

import pytest

from tests.notebooks import REPOSITORY

PACKAGE = REPOSITORY / "autograder"
STAGES = {"submissions", "execution", "gradebook", "reports", "release", "book"}


def imported_parts(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = [f"{prefix}{alias.name}".split(".") for alias in node.names]
            yield from (name[1] for name in names if name[0] == "autograder" and name[1:])


@pytest.mark.parametrize("part", sorted({*STAGES, "checks", "answers", "datasets", "lms", "base"}))
def test_no_stage_is_imported_from_beside_or_below(part):
    paths = (PACKAGE / part).glob("*.py" if part == "." else "**/*.py")
    found = {(path.name, name) for path in paths for name in imported_parts(path)}
    assert found
    assert not {
        (file, name)
        for file, name in found
        if name in {*STAGES, "commands", "cli"} - {part, "release"}
    }
