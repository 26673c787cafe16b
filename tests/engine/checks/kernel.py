"""Runs cells and checks as a student's kernel would, on a task that no assignment has."""

import linecache
import re
import textwrap

import numpy as np

from autograder.checks import CheckFailed
from autograder.checks.cases import Case
from autograder.checks.function_check import FunctionCheck

TABLES = [
    ([[1, 3], [2, 7], [4, 6]], [2, -1.5]),
    ([[2, -1, 5], [0.5, 4, 1], [-3, 1, 2], [1, 2, 9], [4, 0, 7]], [1.5, 0.25, 3]),
]


def run_cell(source, namespace):
    """Keeps the cell's text where IPython keeps it."""
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = (len(source), None, source.splitlines(True), file)
    exec(compile(source, file, "exec"), namespace)


def notebook(*cells):
    namespace = {"__name__": "__main__"}
    for source in ("import numpy as np", *cells):
        run_cell(source, namespace)
    return namespace


def cell(body):
    return "def scores(X, w):\n" + textwrap.indent(textwrap.dedent(body).strip(), "    ")


def scores(X, w):
    return (X - X.mean(axis=0)) @ w


def message(namespace, solution=scores, tables=TABLES):
    """What the check of `scores` says. It must fail."""
    inputs = [{"X": np.array(X, float), "w": np.array(w, float)} for X, w in tables]
    cases = [Case("a table", given, solution(**given), (1e-9, 1e-9)) for given in inputs]
    try:
        FunctionCheck("scores", cases, {}, []).run(namespace)
    except CheckFailed as failure:
        return str(failure)
    raise AssertionError("the check passed")


def lines_pointed_at(text):
    return [int(number) for number in re.findall(r"^Look at line (\d+): ", str(text), re.M)]
