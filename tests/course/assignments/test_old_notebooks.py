"""An upgraded course has the shipped tasks.py beside its 1.0.0 notebook and book."""

import ast
import json

import numpy as np
import pytest

from autograder.base.cells import source_cell
from autograder.base.course import Course
from autograder.checks.comparing import is_right
from autograder.tasks import Task
from autograder.tasks.cases import HIDDEN_GROUPS, cases
from autograder.tasks.loading import load_tasks
from autograder.tasks.validation import task_faults
from autograder.upgrade.tasks_source import for_version_1
from tests import released
from tests.course.assignments.marker import FILES
from tests.notebooks import REPOSITORY
from tests.reference import needs_its_data

NAMES = ["01-linear-model", "02-least-squares", "03-r-squared", "04-chicago", "05-accuracy"]


@pytest.fixture(scope="module")
def old_course(tmp_path_factory):
    return released.checkout(tmp_path_factory.mktemp("old"))


def same_arguments(case, other):
    return all(map(np.array_equal, case.arguments.values(), other.arguments.values(), strict=True))


@pytest.mark.parametrize("name", NAMES)
def test_the_old_solutions_give_the_same_cases_and_no_fault(old_course, name):
    needs_its_data(name)
    folder = old_course / "solutions" / name
    (folder / "tasks.py").write_text(for_version_1(FILES[name].path.read_text("utf-8")), "utf-8")
    cells = json.loads((folder / f"{name}.ipynb").read_bytes())["cells"]
    old = load_tasks(folder / "tasks.py", list(map(source_cell, cells)), folder)
    assert list(map(str, task_faults(old))) == []
    assert list(old.tasks) == list(FILES[name].tasks)
    for task in (task for task in old.tasks.values() if isinstance(task, Task)):
        for group in ("visible", *HIDDEN_GROUPS):
            today = cases(FILES[name].tasks[task.name], group)
            for before in cases(task, group):
                now = next(case for case in today if same_arguments(case, before))
                assert is_right(before.expected, now), now.label


def set_up_names(cells):
    (source,) = ("".join(cell["source"]) for cell in cells if cell["id"] == "set-up")
    imports = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.alias)]
    return {node.asname or node.name for node in imports}


@pytest.mark.parametrize("name", NAMES)
def test_the_set_up_cell_still_imports_all_that_an_old_notebook_may_use(old_course, name):
    """A hand-in runs with today's set-up cell, so a name that it dropped would cost points."""
    old, new = (
        set_up_names(json.loads(Course(root).released_notebook(name).read_bytes())["cells"])
        for root in (old_course, REPOSITORY)
    )
    assert "load" in old and old <= new
