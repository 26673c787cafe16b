"""Runs answers through a source notebook's real test cells, in this process."""

import contextlib
import io
import json
import textwrap
from functools import cache

import numpy as np

from autograder.answers import ASSIGNMENTS
from autograder.answers.casebook import cases
from autograder.answers.tasks import Task
from autograder.answers.variants import compiled
from autograder.checks import CheckFailed
from autograder.checks.cases import call
from autograder.checks.comparing import resembles
from autograder.checks.judging import harmless_output
from tests.notebooks import REPOSITORY
from tests.reference import has_its_data, needs_its_data

TASKS = {task.name: task for tasks in ASSIGNMENTS.values() for task in tasks}
FUNCTIONS = [name for name, task in TASKS.items() if isinstance(task, Task)]
ASSIGNMENT_OF = {task.name: name for name, tasks in ASSIGNMENTS.items() for task in tasks}
AT_HAND = [name for name in FUNCTIONS if has_its_data(ASSIGNMENT_OF[name])]


@cache
def cells(assignment):
    path = REPOSITORY / "solutions" / assignment / f"{assignment}.ipynb"
    found = json.loads(path.read_bytes())["cells"]
    return {cell["id"]: {**cell, "source": "".join(cell["source"])} for cell in found}


def solution(name):
    return cells(ASSIGNMENT_OF[name])[name]["source"]


def graded_cells(assignment):
    return [
        name
        for name, cell in cells(assignment).items()
        if cell["cell_type"] == "code" and cell["metadata"]["nbgrader"]["grade"]
    ]


def namespace_with(assignment, answers):
    """The notebook's names: the solutions, but for these answer cells."""
    needs_its_data(assignment)
    namespace = {"__name__": "__main__"}
    exec(cells(assignment)["set-up"]["source"], namespace)
    for task in ASSIGNMENTS[assignment]:
        with contextlib.suppress(NotImplementedError):
            exec(_compiled(answers.get(task.name, solution(task.name))), namespace)
    return namespace


def failures(assignment, answers, only=None):
    """Each failed test cell's CheckFailed, by the cell's name."""
    namespace, found = namespace_with(assignment, answers), {}
    for name in graded_cells(assignment):
        if only in (None, name.partition("-")[0]):
            try:
                with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
                    exec(_compiled(cells(assignment)[name]["source"]), namespace)
            except CheckFailed as failure:
                found[name] = failure
    return found


def own_failures(name, source):
    """The same, for the tests of this one answer."""
    return failures(ASSIGNMENT_OF[name], {name: source}, only=name)


def named_mistakes(failed):
    return {mistake.name for failure in failed.values() for mistake in failure.mistakes}


@cache
def _compiled(source):
    return compile(source, "<cell>", "exec")


def restyled(name, body):
    """An answer cell that wraps the solution: `right(*args)` calls it."""
    inner = solution(name).replace(f"def {name}(", "def right(")
    wrapper = f"def {name}(*args):\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}"
    return f"{inner}\n{HELPERS}\n{wrapper}"


HELPERS = """
memory = {}

def each(change, result):
    if isinstance(result, tuple):
        return tuple(each(change, part) for part in result)
    return change(np.asarray(result))
"""


def hints_hold(name, source, failed):
    """Whether each mistake named does what this answer does, on ordinary input."""
    task = TASKS[name]
    function = namespace_with(ASSIGNMENT_OF[name], {name: source})[name]
    with harmless_output(shown=False):
        return all(
            resembles(call(function, case), call(compiled(task, slip.code), case), case)
            for slip in task.slips
            if slip.name in named_mistakes(failed)
            for case in (*cases(task, "visible"), *cases(task, "unseen"))
            if not case.digits
        )
