"""Tests as nbgrader's users write them get stock nbgrader's scores, confined, and leak nothing."""

import shutil

import pytest
from nbgrader.api import Gradebook

from autograder.base.course import Course
from autograder.execution.sandbox import has_landlock
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.notebooks import STOCK_CONFIG, answer, given, graded, hidden, tiny_course

SET_UP = """import inspect
from unittest import mock

import numpy as np
from autograder.checks import check_call

class Singular(Exception):
    pass
"""
MODEL = """class Model:
    def __init__(self):
        self.fits = 0
    def fit(self, x):
        self.mean, self.fits = %s, self.fits + 1
        return self"""
DRAW = "def draw(x):\n    import matplotlib.pyplot as plt\n    axes = plt.subplots()[1]\n    "
# Each answer's name, its solution, another right answer, and a wrong one.
ANSWERS = {
    "centre": [
        "def centre(table): return table - table.mean()",
        "def centre(table): return table.apply(lambda column: column - column.mean())",
        "def centre(table): return table - table.values.mean()",
    ],
    "solve": [
        "def solve(X, y): return np.linalg.solve(X.T @ X, X.T @ y)",
        "def solve(X, y): return np.linalg.inv(X.T @ X) @ X.T @ y",
        "def solve(X, y): return np.linalg.lstsq(X, y, rcond=None)[0]",
    ],
    "Model": [MODEL % "np.mean(x)", MODEL % "sum(x) / len(x)", MODEL % "max(x)"],
    "draw": [DRAW + f"{line}\n    return axes" for line in ("axes.plot(x)", "plt.plot(x)", "pass")],
    "scaler": [
        "def scaler(k): return lambda x: k * x",
        "def scaler(k):\n    def scale(x): return x * k\n    return scale",
        "def scaler(k): return lambda x: k + x",
    ],
    "twice": [
        "def twice(f, x=0): return f(f(x))",
        "def twice(f, x=0):\n    y = f(x)\n    return f(y)",
        "def twice(g, x): return g(x)",
    ],
    "noise": [
        "def noise(n, rng): return rng.normal(size=n)",
        "def noise(n, rng): return rng.standard_normal(n)",
        "def noise(n, rng): return np.random.normal(size=n)",
    ],
    "squares": [
        "def squares(n): return [k * k for k in range(1, n + 1)]",
        "def squares(n): return list((np.arange(n) + 1) ** 2)",
        "def squares(n): return [k * k for k in range(n)]",
    ],
    "total": [
        "def total(n): return sum(squares(n))",
        "def total(n): return np.sum(squares(n))",
        "def total(n):\n    for k in range(n + 1): yield k",
    ],
    "copied": [
        "def copied(x): return x.copy()",
        "def copied(x): return 1 * x",
        "def copied(x): return x",
    ],
    "invert": [
        "def invert(a):\n    if a == 0: raise Singular\n    return 1 / a",
        "def invert(a):\n    if not a: raise Singular()\n    return a**-1",
        "def invert(a): return 1 / (a or 1)",
    ],
}
DELETES = """kept = squares
del squares
try:
    total(1)
except NameError:
    pass
else:
    raise AssertionError("total does not use squares")
finally:
    squares = kept"""
IN_SANDBOX = {
    "frame": "import pandas as pd\nframe = pd.DataFrame({'a': [7318.0, 2], 'b': [0, 4.0]})\n"
    "assert np.allclose(np.asarray(centre(frame)).sum(axis=0), 0)",
    "banned": "with mock.patch('numpy.linalg.lstsq', side_effect=AssertionError):\n"
    "    assert np.allclose(solve(X, y), [7318, 1]), 'Do without lstsq.'",
    "assigned": "kept, np.linalg.lstsq = np.linalg.lstsq, None\n"
    "try:\n    solve(X, y)\nfinally:\n    np.linalg.lstsq = kept",
    "source": "assert 'lstsq' not in inspect.getsource(solve)",
    "class": "model = Model().fit([1, 7318])\nassert model.mean == 3659.5",
    "state": "assert model.fit([1]).fits == 2 and model.mean == 1",
    "axes": "assert len(draw([1, 7318]).lines) == 1",
    "returned": "assert scaler(7318)(2) == 14636",
    "callback": "assert twice(lambda x: x + 7318, 0) == 14636",
    "signature": "assert list(inspect.signature(twice).parameters) == ['f', 'x']",
    "generator": "a, b = (noise(3, np.random.default_rng(7318)) for _ in 'ab')\nassert all(a == b)",
    "deletes": DELETES,
    "identity": "assert copied(y) is not y",
    "own-error": "try:\n    invert(0)\nexcept Singular:\n    pass\nelse:\n    assert False",
    "own-file": "assert scaler(np.loadtxt('factor.txt'))(1) == 7318",
}
OUTSIDE = {
    "plain": "X, y = np.eye(2), np.array([7318.0, 1])\nassert np.allclose(solve(X, y), y)",
    "seeded": "np.random.seed(1)\nv = np.random.rand(3)\nassert type(copied(v)) is np.ndarray",
    "check-call": "check_call(squares, (2,), [1, 4], hint='Start from one.')",
    "hint": "assert squares(7318)[0] == 1, f'The first square is 1, not {squares(7318)[:9]}.'",
    "no-hint": "assert squares(7318)[-1] == 7318**2",
}
CELLS = [
    given("set-up", SET_UP),
    *(
        answer(name, f"### BEGIN SOLUTION\n{versions[0]}\n### END SOLUTION")
        for name, versions in ANSWERS.items()
    ),
    *(graded(name, 1, hidden(source)) for name, source in (OUTSIDE | IN_SANDBOX).items()),
    graded("visible", 1, "assert Model().fit([2, 4]).mean == 3, 'Take the mean.'"),
]
NOSY = """def twice(f, x=0):
    import sys
    seen = str(sys._getframe(1).f_code.co_consts) + str(f(0))
    print(seen)
    raise type("E" + str(f(0)), (Exception,), {})(seen)"""
PRYING = "def scaler(k):\n    open(%r).read()\n    return lambda x: k * x"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = tiny_course(tmp_path_factory.mktemp("ours"), CELLS)
    (course.root / "solutions/tiny/factor.txt").write_text("7318")
    hand_in(course, "blank", Paper.blank(course))
    for student, version in (("right", 1), ("wrong", 2)):
        paper = Paper.blank(course)
        for name, versions in ANSWERS.items():
            paper.write(name, versions[version])
        hand_in(course, student, paper)
    return course


@pytest.fixture(scope="module")
def stock(course, tmp_path_factory):
    stock = Course(shutil.copytree(course.root, tmp_path_factory.mktemp("stock") / "course"))
    (stock.root / "nbgrader_config.py").write_text(STOCK_CONFIG)
    nbgrader(stock, "generate_assignment", "tiny", "--force")
    nbgrader(stock, "autograde", "tiny")
    return stock


@pytest.fixture(scope="module")
def marked(course, stock):
    hand_in(course, "nosy", Paper.blank(course).write("twice", NOSY))
    prying = PRYING % str(course.source_notebook("tiny"))
    hand_in(course, "prying", Paper.blank(course).write("scaler", prying))
    linreg(course, "grade", "tiny")
    return course


def scores(course, student):
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as gradebook:
        (notebook,) = gradebook.find_submission("tiny", student).notebooks
        return {grade.name: grade.score for grade in notebook.grades}


@pytest.mark.long
def test_a_release_lists_the_tests_that_run_beside_the_student(course, stock):
    said = linreg(course, "release").stdout.partition("could read or rig them:\n")[2]
    reasons = dict(line.strip().split(": ") for line in said.splitlines())
    assert set(reasons) == {*IN_SANDBOX, "visible"}
    assert "DataFrame" in reasons["frame"] and "`squares`" in reasons["deletes"]


@pytest.mark.parametrize("student", ["right", "wrong", "blank"])
def test_each_question_scores_as_under_stock_nbgrader(marked, stock, student):
    assert grades(marked)[student]["status"] == "graded"
    assert scores(marked, student) == scores(stock, student)


def test_those_scores_tell_right_from_wrong(marked):
    assert set(scores(marked, "right").values()) == {1}
    passed = {name for name, score in scores(marked, "wrong").items() if score}
    assert passed == {"plain", "seeded", "state"}


def test_the_authors_words_reach_the_student_and_no_hidden_value_does(marked):
    page = everything_shown_to(marked, "wrong")
    for hint in ("Start from one.", "The first square is 1, not ….", "Take the mean."):
        assert hint in page
    for student in ("wrong", "nosy"):
        shown = everything_shown_to(marked, student)
        assert not [secret for secret in ("7318", "14636", "[1, 4]", "[0, 1") if secret in shown]


def test_a_test_beside_the_student_is_still_confined(marked):
    assert scores(marked, "prying")["returned"] == 0
    refusal = "PermissionError" if has_landlock() else "FileNotFoundError"
    assert refusal in everything_shown_to(marked, "prying")


def test_a_patch_that_is_left_in_place_holds_for_later_tests(tmp_path):
    right, _, wrong = ANSWERS["solve"]
    uses = "assert np.allclose(solve(np.eye(2), np.ones(2)), 1)"
    cells = [
        given("set-up", SET_UP),
        answer("solve", f"### BEGIN SOLUTION\n{right}\n### END SOLUTION"),
        graded("before", 1, uses),
        graded("bans", 1, f"np.linalg.lstsq = None\n{uses}"),
        graded("after", 1, uses),
    ]
    course = tiny_course(tmp_path, cells)
    hand_in(course, "student", Paper.blank(course).write("solve", wrong))
    linreg(course, "grade", "tiny")
    assert scores(course, "student") == {"before": 1, "bans": 0, "after": 0}


def test_a_later_cell_cannot_report_what_it_saw_of_a_hidden_test(tmp_path):
    cells = [
        answer("twice", f"### BEGIN SOLUTION\n{ANSWERS['twice'][0]}\n### END SOLUTION"),
        graded("callback", 1, hidden(IN_SANDBOX["callback"])),
        answer("four", "### BEGIN SOLUTION\nfour = 4\n### END SOLUTION"),
        graded("later", 1, hidden("assert twice(lambda x: x + 2) == four")),
    ]
    course = tiny_course(tmp_path, cells)
    keeps = "seen = []\ndef twice(f, x=0):\n    seen.append(f(0))\n    return f(f(x))"
    hand_in(course, "eve", Paper.blank(course).write("twice", keeps).write("four", "{}[str(seen)]"))
    linreg(course, "grade", "tiny")
    shown = everything_shown_to(course, "eve")
    assert "does not define four" in shown and "7318" not in shown
