"""Small source notebooks and course folders for tests."""

import shutil
from pathlib import Path

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from autograder.base.course import Course

REPOSITORY = Path(__file__).parent.parent
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
# nbgrader with its own executor, and none of our hooks.
STOCK_CONFIG = """c = get_config()
c.CourseDirectory.source_directory = "solutions"
c.CourseDirectory.release_directory = "exercises"
c.CourseDirectory.ignore = ["tasks.py"]
"""


def _marked(cell, name, **flags):
    cell.id = name
    defaults = {"grade": False, "solution": False, "locked": False, "task": False}
    cell.metadata.nbgrader = {**defaults, "grade_id": name, "schema_version": 3, **flags}
    return cell


def text(name, source):
    return new_markdown_cell(source, id=name)


def given(name, source):
    return _marked(new_code_cell(source), name, locked=True)


def answer(name, source):
    return _marked(new_code_cell(source), name, solution=True)


def graded(name, points, source):
    return _marked(new_code_cell(source), name, grade=True, locked=True, points=points)


def written(name, points, source):
    return _marked(new_markdown_cell(source), name, grade=True, solution=True, points=points)


def solution(signature, body):
    return f"def {signature}:\n    ### BEGIN SOLUTION\n    {body}\n    ### END SOLUTION"


def hidden(source):
    return f"### BEGIN HIDDEN TESTS\n{source}\n### END HIDDEN TESTS"


def tiny_cells():
    """An assignment with plain asserts: 8 points by test, 2 by a marker."""
    return [
        text("title", "# A tiny assignment\n\n## Doubling"),
        given("setup", "import numpy as np\n\nX = np.array([1.0, 2.0])"),
        answer("double", solution("double(x)", "return 2 * x")),
        graded("double-visible", 1, "assert np.allclose(double(X), [2, 4])"),
        graded("double-hidden", 3, hidden("assert np.allclose(double(X + 7318), 2 * X + 14636)")),
        text("totals", "## Totals"),
        answer("total", solution("total(x)", "return float(np.sum(x))")),
        graded("total-test", 4, "assert total(X) == 3\n" + hidden("assert total(X * 911) == 2733")),
        text("why-prompt", "## Why\n\nWhy is $2x$ linear?"),
        written("why", 2, "It keeps sums and multiples.\n\nOne point for each."),
    ]


def write_source(course, name, cells):
    path = course.source_notebook(name)
    path.parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(new_notebook(cells=cells, metadata={"kernelspec": KERNEL}), path)


def tiny_course(root, cells=None):
    """A course folder whose one assignment is called `tiny`."""
    course = Course(root.resolve())
    write_source(course, "tiny", cells or tiny_cells())
    shutil.copy(REPOSITORY / "nbgrader_config.py", root)
    return course


TASKS = """import numpy as np

from autograder.tasks import ByHand, Columns, Example, Task

centre = Task(
    "centre",
    examples=[Example("a few numbers", [1, 2, 9], expected=[-3, -2, 5])],
    random=lambda table: (table.y,),
)
spread = Task(
    "spread",
    examples=[Example("three numbers", [1, 2, 9])],
    random=lambda table: (table.y,),
    edges=[Example("a pair", [7318, 2])],
)


@spread.mistake("not dividing", hint="Divide by N.")
def _(x):
    return np.sum(centre(x) ** 2)


@spread.mistake("taking the root", hint="Keep the square.")
def _(x):
    return np.std(x)
"""


def task_tests(name):
    check = 'from autograder.tasks import check_hidden\ncheck_hidden("tiny", "%s", "%s", globals())'
    return [
        graded(f"{name}-visible", 1, f'check("{name}", globals())'),
        *(graded(f"{name}-{g}", 1, hidden(check % (name, g))) for g in ("unseen", "edges")),
    ]


def task_cells():
    """An assignment of two tasks, worth 3 points each. The second builds on the first."""
    set_up = 'import numpy as np\nfrom autograder.checks import Checks\ncheck = Checks("tiny")'
    return [
        text("title", "# A tiny assignment"),
        given("setup", set_up),
        answer("centre", solution("centre(x)", "return x - x.mean()")),
        *task_tests("centre"),
        answer("spread", solution("spread(x)", "return np.mean(centre(x) ** 2)")),
        *task_tests("spread"),
    ]


def task_course(root, cells=None, tasks=TASKS):
    course = tiny_course(root, cells or task_cells())
    (course.root / "solutions/tiny/tasks.py").write_text(tasks)
    return course
