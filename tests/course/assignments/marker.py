"""Runs answers through a source notebook's real test cells, in this process."""

import contextlib
import inspect
import io
import json
import re
import textwrap
from functools import cache

import numpy as np
import pytest

from autograder.base.cells import source_cell
from autograder.base.course import Course
from autograder.base.records import CellKind
from autograder.checks import CheckFailed
from autograder.checks.cases import call
from autograder.checks.comparing import resembles
from autograder.checks.judging import captured_output
from autograder.demo.wrong_answers import mistake_source
from autograder.tasks import Task
from autograder.tasks.cases import cases
from autograder.tasks.loading import find_tasks
from tests.notebooks import REPOSITORY
from tests.reference import NEEDS_DATA, has_its_data, needs_its_data

NAMES = Course(REPOSITORY).assignment_names()
with contextlib.chdir(REPOSITORY):
    FILES = {name: find_tasks(name) for name in NAMES if has_its_data(name)}
TASKS = {name: task for file in FILES.values() for name, task in file.tasks.items()}
FUNCTIONS = [name for name, task in TASKS.items() if isinstance(task, Task)]
ASSIGNMENT_OF = {name: assignment for assignment, file in FILES.items() for name in file.tasks}
MISTAKES = [
    pytest.param(name, known, id=f"{name}: {known.mistake.name}")
    for name, task in TASKS.items()
    for known in task.mistakes
]


def answer_cell(name, body):
    """The function of this name, with this body."""
    if name not in TASKS:
        pytest.skip(NEEDS_DATA)
    header = f"def {name}{inspect.signature(TASKS[name].solution)}:"
    return f"{header}\n{textwrap.indent(textwrap.dedent(body).strip(), '    ')}"


def mistaken_cell(name, words):
    """The cell that makes the known mistake whose name has these words."""
    if name not in TASKS:
        pytest.skip(NEEDS_DATA)
    (known,) = (known for known in TASKS[name].mistakes if words in known.mistake.name)
    return mistake_source(name, known)


@cache
def cells(assignment):
    path = REPOSITORY / "solutions" / assignment / f"{assignment}.ipynb"
    found = json.loads(path.read_bytes())["cells"]
    return {cell["id"]: {**cell, "source": "".join(cell["source"])} for cell in found}


def solution(name):
    return cells(ASSIGNMENT_OF[name])[name]["source"]


@cache
def graded_cells(assignment):
    return [
        name for name, cell in cells(assignment).items() if source_cell(cell).kind is CellKind.TEST
    ]


def namespace_with(assignment, answers):
    """The notebook's names: the solutions, but for these answer cells."""
    needs_its_data(assignment)
    solved = FILES[assignment].solution
    # This starts with what the given cells define, such as data and helpers.
    namespace = {key: value for key, value in solved.namespace.items() if key not in solved.names}
    exec(cells(assignment)["set-up"]["source"], namespace)
    for name in filter(cells(assignment).__contains__, solved.names):
        with contextlib.suppress(NotImplementedError):
            exec(_compiled(answers.get(name, cells(assignment)[name]["source"])), namespace)
    return namespace


def failures(assignment, answers, only=None, any_library=False):
    """Each failed test cell's CheckFailed, by the cell's name."""
    namespace, found = namespace_with(assignment, answers), {}
    for name in graded_cells(assignment):
        if only in (None, name.partition("-")[0]):
            source = cells(assignment)[name]["source"]
            if any_library:
                source = re.sub(r"without=[^)]*", "", source)
            try:
                with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
                    exec(_compiled(source), namespace)
            except CheckFailed as failure:
                found[name] = failure
    return found


def own_failures(name, source, any_library=False):
    """The same, for the tests of this one answer."""
    return failures(ASSIGNMENT_OF[name], {name: source}, only=name, any_library=any_library)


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
    with captured_output(shown=False):
        return all(
            resembles(call(function, case), call(known.answer, case), case)
            for known in task.mistakes
            if known.mistake.name in named_mistakes(failed)
            for case in (*cases(task, "visible")[: len(task.examples)], *cases(task, "unseen"))
            if not case.digits
        )
