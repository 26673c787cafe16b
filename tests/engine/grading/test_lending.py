"""A mistake costs once, also under stock nbgrader, and keeping a lent function earns nothing."""

import shutil

import pytest
from nbgrader.api import Gradebook

from autograder.base.course import Course
from autograder.tasks.lending import LocalLender, loan
from tests.commands import grades, linreg, nbgrader
from tests.engine.grading.students import Paper, everything_shown_to, hand_in
from tests.notebooks import STOCK_CONFIG, answer, task_cells, task_course, task_tests

SPREAD = "def spread(x):\n    return np.mean(centre(x) ** 2)"
WRONG_CENTRE = "def centre(x):\n    return x + x.mean()"
# `centre` is tested again at the very end, where a kept function could answer for it.
KEEPS = """kept = []
def centre(x):
    return kept[-1](x) if kept else x
own = centre"""
KEEPER = """def spread(x):
    if centre is not own:
        kept.append(centre)
    return np.mean(centre(x) ** 2)"""
TELLS = """def spread(x):
    import inspect
    print("saw", x, centre(x))
    try:
        text = inspect.getsource(centre)
    except Exception as error:
        text = repr(centre)
    raise ValueError(text, centre(x))"""
PLOTS = answer(
    "plots", "from matplotlib import pyplot\npyplot.plot(1)\npyplot.show()\npyplot.plot(2)"
)
UNDER_BOTH = {
    "wrong-helper": (WRONG_CENTRE, SPREAD),
    "raising-helper": ("def centre(x):\n    return np.hstack([x, [[1]]])", SPREAD),
    "unwritten-helper": ("def centre(x):\n    raise NotImplementedError()", SPREAD),
    "alias": (WRONG_CENTRE, "def spread(x, f=centre):\n    return np.mean(f(x) ** 2)"),
    "keeps": (KEEPS, KEEPER),
}
IN_THE_GRADER = {
    "endless-helper": ("def centre(x):\n    while True: pass", SPREAD),
    "crashing-helper": ("def centre(x):\n    import os; os._exit(1)", SPREAD),
    "misspelt-helper": ("def center(x):\n    return x - np.mean(x)", SPREAD),
}
BOTH_WRONG = {
    "two-mistakes": (WRONG_CENTRE, SPREAD.replace("np.mean", "np.sum")),
    "unwritten-and-wrong": (UNDER_BOTH["unwritten-helper"][0], SPREAD.replace("np.mean", "np.sum")),
    "tells": (WRONG_CENTRE, TELLS),
}


def hand_in_all(course, answers):
    for student, (centre, spread) in answers.items():
        hand_in(
            course, student, Paper.blank(course).write("centre", centre).write("spread", spread)
        )


@pytest.fixture(scope="module")
def courses(tmp_path_factory):
    again = task_tests("centre")[1]
    again.id = again.metadata.nbgrader.grade_id = "centre-again"
    course = task_course(tmp_path_factory.mktemp("ours"), [*task_cells(), again, PLOTS])
    (course.root / "course.toml").write_text("cell_seconds = 0.5")
    hand_in_all(course, UNDER_BOTH)
    stock = Course(shutil.copytree(course.root, tmp_path_factory.mktemp("stock") / "course"))
    (stock.root / "nbgrader_config.py").write_text(STOCK_CONFIG)
    nbgrader(stock, "generate_assignment", "tiny")
    nbgrader(stock, "autograde", "tiny")
    hand_in_all(course, IN_THE_GRADER | BOTH_WRONG)
    linreg(course, "grade", "tiny")
    return course, stock


def passed(course, student):
    with Gradebook(f"sqlite:///{course.root}/gradebook.db") as gradebook:
        (notebook,) = gradebook.find_submission("tiny", student).notebooks
        return {grade.name for grade in notebook.grades if grade.score}


SPREAD_ALONE = {"spread-visible", "spread-unseen", "spread-edges"}


@pytest.mark.parametrize("student", UNDER_BOTH | IN_THE_GRADER)
def test_the_caller_earns_its_points_and_the_feedback_says_why(courses, student):
    course, _ = courses
    assert passed(course, student) == SPREAD_ALONE
    assert grades(course)[student]["status"] == "graded"
    page = course.feedback_page(student, "tiny").read_text()
    assert "spread passed with a right centre in place of yours" in page


@pytest.mark.parametrize("student", UNDER_BOTH)
def test_so_it_does_under_stock_nbgrader(courses, student):
    assert passed(courses[1], student) == SPREAD_ALONE


def test_stock_nbgrader_gives_no_student_the_tasks_or_a_solutions_plot(courses):
    _, stock = courses
    assert "image/png" not in stock.autograded_notebook("alias", "tiny").read_text()
    assert list(stock.root.rglob("tasks*")) == [stock.root / "solutions/tiny/tasks.py"]


@pytest.mark.parametrize("student", ["two-mistakes", "unwritten-and-wrong"])
def test_a_mistake_of_the_callers_own_still_costs_and_is_named(courses, student):
    course, _ = courses
    assert passed(course, student) == set()
    assert "Likely mistake: not dividing" in course.feedback_page(student, "tiny").read_text()
    appeals = (course.reports("tiny") / "appeals.html").read_text()
    assert "spread-visible" in appeals.partition(student)[2].partition("</details>")[0]


def test_nothing_of_a_lent_function_reaches_the_student(courses):
    course, _ = courses
    shown = everything_shown_to(course, "tells")
    assert "saw [1. 2. 9.] [ 5.  6. 13.]" in shown  # with their own helper, on a visible example
    assert not [text for text in ("x - x.mean()", "[-3.", "7318") if text in shown]
    assert "x - x.mean()" not in (course.reports("tiny") / "appeals.html").read_text()


def test_a_lent_function_is_given_no_path():
    namespace, opened = {}, []
    with loan(LocalLender(namespace), {"read": opened.append}):
        namespace["read"]("qr")
        for path in ("../tasks.py", ["tasks.py"], b"tasks"):
            with pytest.raises(TypeError, match="only numbers"):
                namespace["read"](path)
    assert opened == ["qr"] and namespace == {}
