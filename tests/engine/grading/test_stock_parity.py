"""Where nothing went amiss, each question scores as it does under stock nbgrader."""

import shutil

import pytest
from nbgrader.api import Gradebook

from autograder.base.course import Course
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import Paper, hand_in
from tests.notebooks import (
    STOCK_CONFIG,
    answer,
    given,
    graded,
    hidden,
    solution,
    tiny_cells,
    tiny_course,
)

CELLS = [
    *tiny_cells(),
    graded("partial", 4, hidden("sum(bool(double(v) == 2 * v) for v in (0, 1, 2, 3))")),
    graded("unchanged", 1, hidden("v = np.ones(2)\ndouble(v)\nassert (v == 1).all()")),
    graded("carries-on", 1, hidden("assert total(v) == 2")),
    answer("root", solution("root(x)", "if x < 0: raise ValueError(x)\n    return x**0.5")),
    graded(
        "raises", 2, "try:\n    root(-1)\nexcept ValueError:\n    pass\nelse:\n    assert False"
    ),
    graded("defines", 1, "nine = 9\nnp.testing.assert_allclose(root(nine), 3)"),
    answer("value", "### BEGIN SOLUTION\nimport math\nthree = root(nine)\n### END SOLUTION"),
    given("derived", "six = double(three)"),
    graded(
        "value-test", 2, "assert isinstance(three, float)\n" + hidden("assert math.isclose(six, 6)")
    ),
]
ROOT = "def root(x):\n    if x < 0:\n        raise ValueError\n    return np.sqrt(x)"
VALUE = "import math\nthree = root(nine)"
ANSWERS = {
    "right": {},
    "squares": {"double": "def double(x): return x * x"},
    "in-place": {"double": "def double(x):\n    x *= 2\n    return x"},
    "wrong-error": {"root": "def root(x): return [x][x] ** 0.5", "value": "import math\nthree = 3"},
    "nothing-returned": {"total": "def total(x): np.sum(x)", "value": "three = 1 / 0"},
}


def scores(course):
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as gradebook:
        return {
            (submission.student.id, grade.name): grade.score
            for submission in gradebook.assignment_submissions("tiny")
            for grade in submission.notebooks[0].grades
        }


@pytest.mark.long
def test_scores_equal_stock_nbgraders(tmp_path):
    (tmp_path / "ours").mkdir()
    ours = tiny_course(tmp_path / "ours", CELLS)
    hand_in(ours, "blank", Paper.blank(ours))
    for student, answers in ANSWERS.items():
        paper = Paper.blank(ours).right()
        for name, source in ({"root": ROOT, "value": VALUE} | answers).items():
            paper.write(name, source)
        hand_in(ours, student, paper)
    stock = Course(shutil.copytree(ours.root, tmp_path / "stock"))
    (stock.root / "nbgrader_config.py").write_text(STOCK_CONFIG)

    nbgrader(stock, "generate_assignment", "tiny")
    nbgrader(stock, "autograde", "tiny")
    linreg(ours, "grade", "tiny")
    assert scores(ours) == scores(stock)
    assert (grades(ours)["right"]["score"], grades(ours)["squares"]["partial"]) == ("19", "2")

    # A gradebook that stock nbgrader made carries on under ours.
    shutil.copy(ours.root / "nbgrader_config.py", stock.root)
    linreg(stock, "grade", "tiny")
    assert grades(stock) == grades(ours)


def test_a_test_that_ends_in_a_bad_value_is_never_a_pass(tmp_path):
    endings = ["False", "np.float64(0.0)", "-1", "float('nan')", "99", "np.array([True, False])"]
    slips = [graded(f"slip-{n}", 1, ending) for n, ending in enumerate([*endings, "assert (("])]
    course = tiny_course(tmp_path, [*tiny_cells(), *slips])
    hand_in(course, "student", Paper.blank(course).right())
    linreg(course, "grade", "tiny")
    row = grades(course)["student"]
    assert (row["score"], row["status"]) == ("8", "review")
    assert "the solution itself fails slip-0" in row["note"].lower()
