"""A test's `without` fails the library's shortcut and no honest answer, wherever it runs."""

import shutil
import sys

import numpy as np
import pytest
import scipy.linalg

from autograder.base.course import Course
from autograder.checks.library_calls import LibraryCall, LibraryWatch, banned_names
from autograder.tasks.lending import LocalLender, loan
from tests.commands import linreg, nbgrader
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.engine.grading.test_lending import SPREAD, SPREAD_ALONE, passed
from tests.notebooks import STOCK_CONFIG, task_cells, task_course

CENTRE = "def centre(x):\n    return x - x.mean()"
CENTRE_ALONE = {"centre-visible", "centre-unseen", "centre-edges"}
# `centre` must do without `average`. `spread` must also do without `var`.
WITHOUT = {"centre": ["average"], "spread": ["average", "var"]}
HELPER = "def helper(x):\n    return x.var()\ndef spread(x):\n    return helper(x)"
HONEST = """def average(values):
    return sum(values) / len(values)
def spread(x):
    var = average(centre(x) ** 2)
    return var
assert np.isclose(spread(np.arange(4.0)), np.var(np.arange(4.0)))"""
# The hidden input goes into the name of the function that makes the call.
TELLS = """def spread(x):
    exec(f"def saw_{int(abs(x[0]))}(x): return np.var(x)", globals())
    return globals()[f"saw_{int(abs(x[0]))}"](x)"""
# Each student's two answers, and the tests that they pass.
STUDENTS = {
    "alias": (CENTRE, "from numpy import var as f\ndef spread(x):\n    return f(x)", CENTRE_ALONE),
    "helper": (CENTRE, HELPER, CENTRE_ALONE),
    "earlier": ("def centre(x):\n    return x - np.average(x)", SPREAD, SPREAD_ALONE),
    "honest": (CENTRE, HONEST, CENTRE_ALONE | SPREAD_ALONE),
}


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    cells = task_cells()
    for cell in cells:
        if without := WITHOUT.get(cell.id.partition("-")[0]):
            cell.source = cell.source.replace("globals())", f"globals(), without={without})")
    course = task_course(tmp_path_factory.mktemp("ours"), cells)
    for student, (centre, spread, _) in STUDENTS.items():
        paper = Paper.blank(course).write("centre", centre).write("spread", spread)
        hand_in(course, student, paper)
    stock = Course(shutil.copytree(course.root, tmp_path_factory.mktemp("stock") / "course"))
    (stock.root / "nbgrader_config.py").write_text(STOCK_CONFIG)
    nbgrader(stock, "generate_assignment", "tiny")
    nbgrader(stock, "autograde", "tiny")
    hand_in(course, "tells", Paper.blank(course).write("centre", CENTRE).write("spread", TELLS))
    linreg(course, "grade", "tiny")
    return course, stock


@pytest.mark.parametrize("student", STUDENTS)
@pytest.mark.long
def test_the_grader_and_stock_nbgrader_give_the_same_points(courses, student):
    assert [passed(course, student) for course in courses] == [STUDENTS[student][2]] * 2


def test_feedback_says_what_was_called_and_gives_no_hidden_input_away(courses):
    course, _ = courses
    assert "`var`, in your helper" in everything_shown_to(course, "helper")
    assert "with a right centre in place of yours" in everything_shown_to(course, "earlier")
    shown = everything_shown_to(course, "tells")
    assert "in your saw_1." in shown and "saw_7318" not in shown


def found(source, *names):
    namespace = {"__name__": "__main__", "np": np, "scipy": scipy}
    exec(source, namespace)
    watch = LibraryWatch(names)
    watch.run(namespace["f"], np.eye(2))
    assert sys.getprofile() is None
    return watch.found


@pytest.mark.parametrize(
    ("source", "name", "caller"),
    [
        ("def f(X): return np.linalg.qr(X)", "qr", "f"),
        ("def f(X): return scipy.linalg.qr(X)", "qr", "f"),
        ("def f(X, g=np.linalg.qr): return list(map(g, [X]))", "qr", "f"),
        ("f = np.linalg.qr", "qr", ""),
        ("def f(X):\n  try: np.linalg.inv(0 * X)\n  except Exception: pass", "inv", "f"),
        ("def f(X): return X.mean()", "mean", "f"),
        ("def f(X): return np.dot(X, X)", "dot", "f"),
        ("def f(X): return sorted(X[0])", "sorted", "f"),
        ("import statistics\ndef f(X): return statistics.median(X[0])", "median", "f"),
    ],
)
def test_a_call_is_noticed(source, name, caller):
    assert found(source, name) == LibraryCall(name, caller)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("def qr(X): return X\ndef f(X): return qr(X)", "qr"),
        ("def f(X): return X if len(X) else np.linalg.qr(X)", "qr"),
        ("def f(X): return np.linalg.cond(X)", "svd"),
        ("def f(X): return np.linalg.norm(X)", "dot"),
    ],
)
def test_a_call_that_the_student_did_not_make_is_not(source, name):
    assert found(source, name) is None


@pytest.mark.parametrize("without", ["qr", ["np.linalg.qr"], ["exp"]])
def test_a_name_that_could_never_match_is_refused(without):
    with pytest.raises(ValueError, match="`without`"):
        banned_names(without)


def test_a_lent_solution_may_make_the_call():
    student, instructor = ({"__name__": "__main__", "np": np} for _ in range(2))
    exec("def f(X): return earlier(X)", student)
    exec("def earlier(X): return np.linalg.qr(X)", instructor)
    watch = LibraryWatch(["qr"])
    with loan(LocalLender(student), {"earlier": instructor["earlier"]}) as used:
        watch.run(student["f"], np.eye(2))
    assert used == ["earlier"] and watch.found is None
