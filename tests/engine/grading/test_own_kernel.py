"""A hand-in earns what it earned in the student's own kernel, or a person is told why not."""

import contextlib
import io
import json
import shutil
import warnings

import numpy as np
import pytest

from autograder.base.course import Course
from autograder.checks.cases import Case
from autograder.checks.function_check import FunctionCheck
from autograder.execution.differences import VERSION, difference
from autograder.release.assignment import load_assignment
from tests.commands import grades, linreg
from tests.engine.grading.students import WRONG_DOUBLE, Paper, hand_in
from tests.notebooks import REPOSITORY, tiny_course

NAME = "02-least-squares"
FIT = "def fit(X, y):\n    return np.linalg.solve(*normal_equations(X, y))"
WRONG_FIT = "def fit(X, y):\n    return np.zeros(X.shape[1])"
TOOLS = b"import numpy as np\ndef solve_it(A, b):\n    return np.linalg.solve(A, b)"
USES_TOOLS = "from mytools import solve_it\n" + FIT.replace("np.linalg.solve", "solve_it")
THREADS = (
    "import threading, time\nfor n in range(70):\n"
    "    threading.Thread(target=time.sleep, args=[99]).start()"
)
DEEPNOTE = (
    "<a style='text-decoration:none;' href='https://deepnote.com?utm_source=created-in-deepnote-"
    "cell&projectId=1' target=\"_blank\">\n <img alt='Created in deepnote.com' src='x'> </img>\n"
    "Created in <span style='font-weight:600;'>Deepnote</span></a>"
)


def fit_that(*lines):
    return "\n    ".join(["def fit(X, y):", "beta = np.linalg.lstsq(X, y)[0]", *lines])


def saved(paper, test, text="", error=False):
    """The student ran this cell, and saved its output."""
    output = {"output_type": "error" if error else "stream", "text": text}
    return paper.change(test, execution_count=3, outputs=[output])


def through_underscore(paper):
    solved = paper.cell("hand_matrix")["source"]
    paper.add_above("hand_matrix", solved.replace("hand_matrix = ", ""))
    return paper.write("hand_matrix", "hand_matrix = _")


FULL_MARKS = {
    "nested-quotes": lambda p: p.write(
        "fit", fit_that("""print(f"{dict(a=1)["a"]}")""", "return beta")
    ),
    "changed-in-place": lambda p: p.add("hand_matrix[0][0] = 99"),
    "dict-changed": lambda p: p.write(
        "gradient",
        "k = {'by': 2}\ndef gradient(X, y, beta):\n    return k['by'] * X.T @ (X @ beta - y)",
    ).add("k['by'] = 1"),
    "mended-lower-down": lambda p: p.write("fit", WRONG_FIT).add(FIT),
    "mended-midway": lambda p: p.write("fit", WRONG_FIT).add(FIT, after="gradient"),
    "endless-then-mended": lambda p: p.write("fit", fit_that("while True: pass")).add(FIT),
    "spoilt-lower-down": lambda p: p.add(WRONG_FIT),
    "makes-a-folder": lambda p: p.write(
        "fit", fit_that("import os; os.makedirs('out/a', exist_ok=True)", "return beta")
    ),
    "deque": lambda p: p.write("fit", fit_that("import collections as c", "return c.deque(beta)")),
    "pylab": lambda p: p.add("%pylab inline", after="set-up").write(
        "fit", "def fit(X, y):\n    return solve(dot(X.T, X), dot(X.T, y))"
    ),
    "writefile-and-run": lambda p: p.add_above(
        "fit", f"%%writefile mine.py\nimport numpy as np\n{fit_that('return beta')}"
    ).write("fit", "%run mine.py"),
    "underscore": through_underscore,
    "own-module": lambda p: {"a.ipynb": p.write("fit", USES_TOOLS), "mytools.py": TOOLS},
    "own-module-renamed": lambda p: {"a.ipynb": p.write("fit", USES_TOOLS), "mytools-1.py": TOOLS},
    "own-module-in-a-folder": lambda p: {
        "work/a.ipynb": p.write("fit", USES_TOOLS),
        "work/mytools.py": TOOLS,
    },
    "own-data-is-not-used": lambda p: {"a.ipynb": p, "data/diabetes.csv": b"spoilt", "data/a": b""},
    "solutions-folder": lambda p: {"a.ipynb": p, "solutions/notes.txt": b"mine"},
    **{f"threads-{n}": lambda p: p.add(THREADS, after="hand_matrix") for n in range(4)},
    **{f"random-{n}": lambda p: p.add("np.random.default_rng().random()") for n in range(2)},
    "deepnote": lambda p: p.add(DEEPNOTE, cell_type="markdown"),
}
ONE_VALUE_LOST = {
    "map": 'hand_solution = map(float, "3.5, -1.5".split())',
    "holds-itself": "hand_solution = [1]\nhand_solution.append(hand_solution)",
    "endless-iterator": "import itertools\nhand_solution = itertools.count()",
    "too-large": "hand_solution = np.zeros(10**7)",
}
OTHER_VERSIONS = {
    "one-element": (fit_that("return [float(b) for b in beta[:, None]]"), "0-dimensional"),
    "np-mat": (fit_that("return np.asarray(np.mat(beta))[0]"), "np.mat"),
    "np-float": (fit_that("return beta.astype(np.float_)"), "np.float_"),
    "above-the-answer": ("kind = np.float_\n" + fit_that("return kind(beta)"), "np.float_"),
}
CHECKED_WITH = "9 of 9 visible checks pass.\nChecked with Python 3.12.1 and NumPy 1.26.4.\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    shutil.copytree(REPOSITORY / "solutions" / NAME, course.root / "solutions" / NAME)
    shutil.copy(REPOSITORY / "nbgrader_config.py", course.root)
    (course.root / "course.toml").write_text("cell_seconds = 2\nmemory_mb = 400")
    assignment = load_assignment(course, NAME)

    def right():
        paper = Paper(assignment.released)
        for cell in assignment.cells:
            if cell.holds_code_answer:
                paper.write(cell.name, cell.source)
        return paper

    papers = {student: change(right()) for student, change in FULL_MARKS.items()}
    papers |= {s: right().write("hand_solution", source) for s, source in ONE_VALUE_LOST.items()}
    for student, (source, _) in OTHER_VERSIONS.items():
        papers[student] = saved(right().write("fit", source), "summary", CHECKED_WITH)
    knew = right().write("fit", OTHER_VERSIONS["np-mat"][0])
    papers["failed-there-too"] = saved(knew, "fit-visible", error=True)
    papers["passed-there"] = saved(right().write("fit", WRONG_FIT), "fit-visible", "fit: passed.")
    # Each of these passes some of the tests of fit.
    usual = "len(y) > X.shape[1] > 1"
    papers["first-half"] = right().write("fit", fit_that(f"return beta * ({usual})"))
    papers["second-half"] = right().write("fit", fit_that("return beta * (len(y) < 9)"))
    papers["both-halves"] = Paper(papers["first-half"].notebook).add(
        papers["second-half"].cell("fit")["source"]
    )
    for student, paper in papers.items():
        hand_in(course, student, paper, NAME)
    linreg(course, "grade", NAME)
    return course


def standing(course, student):
    row = grades(course, NAME)[student]
    return row["status"], row["score"]


@pytest.mark.parametrize("student", FULL_MARKS)
def test_full_marks(course, student):
    assert standing(course, student) == ("graded", "84"), grades(course, NAME)[student]
    assert "in place of yours" not in course.feedback_page(student, NAME).read_text()


@pytest.mark.parametrize("student", ONE_VALUE_LOST)
def test_a_value_that_cannot_be_sent_costs_only_its_question(course, student):
    assert standing(course, student) == ("graded", "80")


def test_all_the_tests_of_a_question_use_the_same_version(course):
    scores = [float(standing(course, which)[1]) for which in ("first-half", "second-half")]
    assert max(scores) < 84
    assert float(standing(course, "both-halves")[1]) == max(scores)


@pytest.mark.parametrize("student", OTHER_VERSIONS)
def test_code_for_other_versions_is_reviewed_with_both_named(course, student):
    row = grades(course, NAME)[student]
    assert row["status"] == "review"
    for words in (OTHER_VERSIONS[student][1], f"NumPy {np.__version__}", "3.12.1 and NumPy 1.26.4"):
        assert words in row["note"]


@pytest.mark.parametrize(
    "code",
    [
        "np.sum(x for x in [1, 2])",
        "np.column_stack(x for x in [[1], [2]])",
        "np.row_stack([[1], [2]])",
        "np.corrcoef([1, 2], [3, 5], bias=True)",
        "np.corrcoef([1, 2], [3, 5], ddof=0)",
        "np.reshape(np.ones(2), newshape=(2, 1))",
        "np.percentile([1, 2], 5, interpolation='linear')",
        "np.cross([1, 2], [3, 4])",
        "np.linalg.qr(np.eye(2), mode='full')",
        "np.RankWarning",
    ],
)
def test_code_that_numpy_1_23_accepts_is_a_difference_of_versions(code):
    with pytest.raises((TypeError, ValueError, AttributeError)) as raised:
        eval(code)
    assert difference(raised.value).startswith(VERSION)


def test_an_error_that_the_student_saw_too_is_no_review(course):
    assert standing(course, "failed-there-too") == ("graded", "73")


def test_a_check_that_passed_only_for_the_student_is_reviewed_with_the_code(course):
    row = grades(course, NAME)["passed-there"]
    assert row["status"] == "review"
    for words in ("fit-visible passed in the student's saved", "fit fails on", "return np.zeros"):
        assert words in row["note"]


def test_unseeded_random_numbers_are_the_same_in_every_run(course):
    notebooks = [course.autograded_notebook(f"random-{n}", NAME).read_text() for n in range(2)]
    first, second = (json.loads(notebook)["cells"][-1]["outputs"] for notebook in notebooks)
    assert first == second
    assert 0 < float("".join(first[0]["text"])) < 1


def test_deepnotes_cell_is_no_written_answer(course):
    assert "eepnote" not in course.autograded_notebook("deepnote", NAME).read_text()


def checked(source, tmp_path):
    """What the check of this `double` prints."""
    namespace = {"np": np, "warnings": warnings}
    (path := tmp_path / "cell.py").write_text(source)
    exec(compile(source, path, "exec"), namespace)
    check = FunctionCheck("double", [Case("one", {"x": 1.0}, 2.0, 1e-9)], {}, [])
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        assert check.run(namespace) == "passed"
    return printed.getvalue()


def test_the_students_check_warns_of_what_numpy_drops(tmp_path):
    deprecated = "warnings.warn('Conversion is deprecated', DeprecationWarning)"
    assert "Conversion is" in checked(f"def double(x):\n    {deprecated}\n    return 2", tmp_path)


def test_the_students_check_names_a_removed_name_in_a_helper(tmp_path):
    source = "def kind(x): return 2 if x else np.float_(2)\ndef double(x): return kind(x)"
    assert "np.float_: write float" in checked(source, tmp_path)


def test_the_students_check_is_silent_otherwise(tmp_path):
    assert checked("def double(x): return np.float64(2)  # not np.float_", tmp_path) == ""


@pytest.mark.long
def test_installing_a_package_grades_again_those_who_import_others(tmp_path):
    (tmp_path / "course").mkdir()
    (packages := tmp_path / "site-packages").mkdir()
    course = tiny_course(tmp_path / "course")
    needs = "import twice\ndef double(x):\n    return twice.of(x)"
    hand_in(course, "needs-it", Paper.blank(course).right().write("double", needs))
    hand_in(course, "does-not", Paper.blank(course).right().write("double", WRONG_DOUBLE))

    def grade():
        said = linreg(course, "grade", "tiny", env={"PYTHONPATH": str(packages)}).stdout
        return said, course.autograded_notebook("does-not", "tiny").stat().st_mtime_ns

    _, first = grade()
    assert grades(course)["needs-it"]["status"] == "review"
    (packages / "twice.py").write_text("def of(x): return 2 * x")
    said, second = grade()
    assert [grades(course)["needs-it"][key] for key in ("status", "score")] == ["graded", "8"]
    assert "installed packages" in said
    assert second == first
    (packages / "numpy-99.0.dist-info").mkdir()
    assert grade()[1] > second
