"""The checks of the Python in the page reject wrong answers, and give only true hints."""

import inspect
import re

import numpy as np
import pytest

from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.book.page_tasks import check_source, load_page_task
from autograder.checks.cases import call
from autograder.checks.comparing import resembles
from autograder.checks.judging import captured_output
from autograder.tasks import tables
from autograder.tasks.cases import cases
from tests.course.assignments.mutants import mutants
from tests.course.book.chapters import BOOK
from tests.course.book.page_exercises import EXERCISES, RUNNER

# An exercise, a piece of its solution, and what a reader might write in its place.
MISTAKES = [
    ("worst-item", "(y - predicted) ** 2", "y**2 - predicted**2"),
    ("worst-item", "(y - predicted) ** 2", "abs(y**2 - predicted**2)"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.all(X.T @ e < 1e-9)"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.all(X.T @ e > -1e-9)"),
    ("hidden-offset", "np.allclose(X @ beta, ones)", "(X == 1).sum() > 1"),
    ("coverage", "t_star * ses", "t_star"),
    ("coverage", "t_star * ses", "ses"),
    ("coverage", "np.abs(betas - truth)", "betas - truth"),
    ("stable-variance", "np.mean(centred**2)", "np.var(x)"),
    ("stable-variance", "np.mean(centred**2)", "x.std() ** 2"),
    ("nested-f", "/ q /", "/"),
    ("nested-f", "/ q /", "* q /"),
    ("nested-f", "(S0 - S1)", "(S1 - S0)"),
    ("nested-f", "(S1 / (N - d))", "(S0 / (N - d))"),
    ("nested-f", "(S1 / (N - d))", "S1 / (N - d)"),
    ("nested-f", "(N - d)", "N"),
    ("nested-f", "(N - d)", "(N - d - 1)"),
    ("nested-f", "(N - d)", "(N - d + q)"),
    ("nested-f", "d - X0.shape[1]", "d - 1"),
    ("standardise-new-rows", "train.mean", "new.mean"),
    ("standardise-new-rows", "train.std", "new.std"),
    ("standardise-new-rows", "train.std", "train.var"),
    ("standardise-new-rows", "mean(axis=0)", "mean()"),
    ("standardise-new-rows", "std(axis=0)", "std()"),
    ("standardise-new-rows", "train.mean(axis=0)", "np.median(train, axis=0)"),
    ("standardise-new-rows", "train.mean", "np.vstack([train, new]).mean"),
    ("standardise-new-rows", "(new - centre)", "new - centre"),
    ("standardise-new-rows", "(new - centre)", "(train - centre)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.array_equal(a @ X, c)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a @ X, c).any()"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a @ X, c)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a.sum(), c[0])"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose((a @ X).sum(), 1)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.allclose(a @ X[:, :2], c[:2])"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.allclose(a, np.linalg.pinv(X)[j])"),
    ("is-unbiased", "c[j]", "c[1]"),
    ("is-unbiased", "c[j]", "c[j - 1]"),
]
OTHER_RIGHT_ANSWERS = [
    ("item-as-vector", '1 if smoker == "yes" else 0', 'smoker != "no"'),
    ("worst-item", "(y - predicted) ** 2", "abs(y - predicted)"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.linalg.norm(e @ X) < 1e-10"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.allclose(np.linalg.lstsq(X, e)[0], 0)"),
    ("slowest-factor", "np.abs(factors).max()", "max(factors.max(), -factors.min())"),
    ("move-the-origin", "c @ beta[1:]", "sum(b * x for b, x in zip(beta[1:], c))"),
    ("hidden-offset", "np.linalg.lstsq(X, ones)[0]", "np.linalg.solve(X.T @ X, X.T @ ones)"),
    (
        "hidden-offset",
        "np.allclose(X @ beta, ones)",
        "np.linalg.matrix_rank(np.c_[X, ones]) == np.linalg.matrix_rank(X)",
    ),
    ("coverage", "np.mean(gaps <= t_star * ses)", "1 - np.mean(gaps / ses > t_star)"),
    ("indicators", "1.0 * np.column_stack(marks)", "np.array(marks).T"),
    ("stable-variance", "np.mean(centred**2)", "centred @ centred / len(x)"),
    ("stable-variance", "np.mean(centred**2)", "np.mean((x - x[0])**2) - np.mean(x - x[0])**2"),
    ("nested-f", "np.linalg.lstsq(X, y)[0]", "np.linalg.inv(X.T @ X) @ X.T @ y"),
    ("standardise-new-rows", "(new - centre) / spread", "new / spread - centre / spread"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.abs(X.T @ a - c).max() < 1e-10"),
]
STILL_RIGHT = {
    # A list or an array of bools will do
    "return [1, age, age ** 2, s]",
    "return np.column_stack(marks)",
    # The sign is about to be lost
    "squares = (predicted - y) ** 2",
    "factors = 2 * eta * eigenvalues - 1",
    "gaps = np.abs(truth - betas)",
    "centred = np.mean(x) - x",
    "e = X @ np.linalg.lstsq(X, y)[0] - y",
    # The same numbers by another name, or in another order
    "moved[0] += beta[1:] @ c",
    "moved[0] += c @ moved[1:]",
    # The residuals are orthogonal to the fit, so e.y = e.e
    "return e @ y",
    "return y @ e",
    # The truth is exactly at an interval's end with probability 0
    "return np.mean(gaps < t_star * ses)",
}


@pytest.fixture(autouse=True)
def no_search_for_the_line(monkeypatch):
    """It takes up to two seconds for each wrong answer. The browser's tests cover it."""
    monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")


def changed(name, right, other):
    solution = EXERCISES[name].solution
    assert right in solution
    return EXERCISES[name].run(solution.replace(right, other))


def named(printed):
    return re.findall(r"Likely mistake: (.*?)\. ", printed)


def task_of(exercise):
    file = load_page_task(BOOK.parent, exercise.function, exercise.solution)
    return file.tasks[exercise.function]


@pytest.mark.parametrize(("name", "right", "wrong"), MISTAKES)
def test_a_mistake_fails_its_check(name, right, wrong):
    outcome, printed = changed(name, right, wrong)
    assert outcome == "failed" and f"{EXERCISES[name].function} fails on" in printed


@pytest.mark.parametrize(("name", "right", "other"), OTHER_RIGHT_ANSWERS)
def test_another_right_answer_passes(name, right, other):
    outcome, printed = changed(name, right, other)
    assert outcome == "passed", printed


@pytest.mark.parametrize("name", EXERCISES)
def test_each_known_mistake_is_named_by_the_published_check(name):
    exercise = EXERCISES[name]
    mistakes = task_of(exercise).mistakes
    assert len(mistakes) >= 3
    for known in mistakes:
        namespace = {exercise.function: known.answer}
        with pytest.raises(AssertionError) as failure:
            exec(exercise.check, namespace)
        assert failure.value.mistakes == (known.mistake,)
        assert inspect.getsource(known.answer).splitlines()[-1].strip() not in exercise.check


@pytest.mark.parametrize("name", EXERCISES)
def test_every_mutant_fails_and_gets_no_false_hint(name, monkeypatch):
    exercise = EXERCISES[name]
    runs = [(line, source, *exercise.run(source)) for line, source in mutants(exercise.solution)]
    assert len(runs) > 5
    assert {line for line, _, outcome, _ in runs if outcome == "passed"} == STILL_RIGHT & {
        line for line, *_ in runs
    }
    # A hint is true if the mutant also does what that mistake does on cases that the page lacks.
    for module in ("autograder.tasks", "autograder.tasks.cases"):
        monkeypatch.setattr(f"{module}.seeded", lambda text, old=tables.seeded: old(f"new {text}"))
    task = task_of(exercise)
    answers = {known.mistake.name: known.answer for known in task.mistakes}
    for line, source, _, printed in runs:
        for mistake in named(printed):
            exec(source, namespace := {"np": np})
            with captured_output(shown=False):
                assert all(
                    resembles(call(namespace[task.name], case), call(answers[mistake], case), case)
                    for case in cases(task, "visible")
                    if not case.digits
                ), (line, mistake)


@pytest.mark.parametrize("name", EXERCISES)
def test_a_constant_answer_fails_and_gets_no_hint(name):
    exercise = EXERCISES[name]
    for constant in (True, False, None):
        outcome, printed = exercise.run(f"def {exercise.function}(*_): return {constant}")
        assert outcome == "failed" and "fails on" in printed and not named(printed)


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("** 2", "^ 2", "a power is written `a ** 2`"),
        ("return np.argmax(squares)", "print(np.argmax(squares))", "Printing a result does not"),
        ("argmax(squares)", "argmax(sqaures)", "name 'sqaures' is not defined"),
        ("def worst_item", "def worstitem", "no function called worst_item"),
    ],
)
def test_a_slip_in_python_gets_its_own_advice_and_no_hint_about_regression(right, wrong, said):
    outcome, printed = changed("worst-item", right, wrong)
    assert outcome == "failed" and said in printed and not named(printed)


TASK = """from autograder.tasks import Columns, Example, Task
double = Task("double", examples=[Example("three", 3)])
"""


@pytest.mark.parametrize(
    ("task", "without", "said"),
    [
        ("", [], r'double\.py must define Task\("double"'),
        (TASK + "1 / 0", [], r"double\.py, line 3: ZeroDivisionError"),
        (TASK + 'double.mistake("adding", hint="")(lambda x: x + 3)', [], "line 3.*'adding'"),
        (TASK.replace(", 3)", ', Columns("bodyfat", "age"))'), [], "line 2: a page has no data"),
        (TASK, ["np.sum"], "bare function names"),
    ],
)
def test_a_fault_in_a_task_is_named(tmp_path, task, without, said):
    write_whole(tmp_path / "book/tasks/double.py", task)
    with pytest.raises(CourseError, match=said):
        check_source(tmp_path, "double", "def double(x):\n    return 2 * x", without)


def test_the_manuals_example_works(tmp_path):
    manual = (BOOK.parent / "docs/book.md").read_text("utf-8").partition(":task: double")[2]
    starter, solution, task, *_ = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    write_whole(tmp_path / "book/tasks/double.py", task)
    check, printed = check_source(tmp_path, "double", solution, []), []
    codes = [solution, starter, solution.replace("2 *", "x *")]
    outcomes = [RUNNER["run_and_check"](code, check, printed.append) for code in codes]
    assert outcomes == ["passed", "failed", "failed"] and named("".join(printed)) == ["squaring"]
