"""A wrong function does not also fail the right ones that call it."""

import pytest

from autograder.answers import ASSIGNMENTS
from autograder.answers.tasks import Task
from autograder.answers.variants import builds_on
from tests.course.assignments.marker import ASSIGNMENT_OF, TASKS, failures

HELPERS = {
    helper
    for tasks in ASSIGNMENTS.values()
    for task in tasks
    if isinstance(task, Task)
    for helper in builds_on(task)
}
SLIPS = [
    pytest.param(name, slip, id=f"{name}: {slip.name}")
    for name in sorted(HELPERS)
    for slip in TASKS[name].slips
]
# What the notebooks warn of: a later function then never returns, or always returns the same.
BREAKS_ITS_CALLERS = {
    "adding a row of ones",
    "adding a column of zeros",
    "adding 1 to every entry",
    "writing the ones over the first column",
    "fitting without the offset",
    "returning the two sides in the other order",
    "squaring without adding up",
    "asking for independent rows",
    "answering the opposite question",
}


def losers(assignment, answers):
    return {cell.partition("-")[0] for cell in failures(assignment, answers)}


@pytest.mark.parametrize(("name", "slip"), SLIPS)
def test_a_known_mistake_costs_its_own_question_alone(name, slip):
    lost = losers(ASSIGNMENT_OF[name], {name: TASKS[name].source(slip.code)})
    assert name in lost
    assert (len(lost) > 1) == (slip.name in BREAKS_ITS_CALLERS)


def test_a_second_mistake_still_costs():
    answers = {
        "predict": "def predict(X, beta):\n    return X @ beta + 1",
        "squared_error": "def squared_error(X, y, b):\n    return np.mean(residuals(X, y, b) ** 2)",
    }
    assert losers("01-linear-model", answers) == {"predict", "squared_error"}


def test_a_right_helper_excuses_nothing():
    answers = {"residuals": "def residuals(X, y, beta):\n    return predict(X, beta) - y"}
    assert losers("01-linear-model", answers) == {"residuals"}


LOOP = """
    kept = [0]
    for j in range(1, X.shape[1]):
        if has_unique_fit(X[:, kept + [j]]):
            kept.append(j)
    return kept
"""
SLICED = """
    tables = [add_offset(X)[:, :k] for k in range(2, X.shape[1] + 2)]
    return [r_squared(y, Z @ np.linalg.pinv(Z) @ y) for Z in tables]
"""
F_FROM_NOISE = """
    N, d = X.shape
    total, left = N * y.var(), sum((y - X @ np.linalg.pinv(X) @ y) ** 2)
    f = (total - left) / (d - 1) / residual_standard_error(X, y) ** 2
    return 1 - left / total, 1 - left / total * (N - 1) / (N - d), f
"""
SCALED = """
    Z, lengths = scale_columns(X - X.mean(0))
    slopes = fit_qr(Z, y - y.mean()) / lengths
    return [y.mean() - X.mean(0) @ slopes, *slopes]
"""


@pytest.mark.parametrize(
    ("name", "body", "helper", "mistake"),
    [
        ("residuals", "return [a - b for a, b in zip(y, predict(X, beta))]", "predict", "down"),
        ("independent_columns", LOOP, "has_unique_fit", "fixed threshold"),
        ("r_squared_path", SLICED, "add_offset", "offset last"),
        ("fit_quality", F_FROM_NOISE, "residual_standard_error", "number of rows"),
        ("fit_centred", SCALED, "back_substitute", "forgetting to divide"),
    ],
    ids=lambda value: value if value.isidentifier() else "",
)
def test_a_caller_unlike_the_solution_is_excused_too(name, body, helper, mistake):
    (slip,) = (slip for slip in TASKS[helper].slips if mistake in slip.name)
    answers = {name: TASKS[name].source(body), helper: TASKS[helper].source(slip.code)}
    assert failures(ASSIGNMENT_OF[name], answers, only=name) == {}
