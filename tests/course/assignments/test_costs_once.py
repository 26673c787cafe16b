"""A wrong function does not also fail the right ones that call it."""

import pytest

from autograder.demo.wrong_answers import mistake_source
from tests.course.assignments.bank import SHORTCUTS, WRONG
from tests.course.assignments.marker import (
    ASSIGNMENT_OF,
    FILES,
    FUNCTIONS,
    TASKS,
    answer_cell,
    cells,
    failures,
    mistaken_cell,
    named_mistakes,
)

CALLED = [
    name
    for name in FUNCTIONS
    if any(
        f"{name}(" in cell["source"]
        for other, cell in cells(ASSIGNMENT_OF[name]).items()
        if other != name and other in FILES[ASSIGNMENT_OF[name]].solution.names
    )
]


def losers(assignment, answers):
    return {cell.partition("-")[0] for cell in failures(assignment, answers)}


@pytest.mark.parametrize("name", CALLED)
@pytest.mark.sample(4)
def test_any_wrong_or_unwritten_helper_costs_its_own_question_alone(name):
    bodies = [
        *(body for body, _ in WRONG[name] + SHORTCUTS.get(name, [])),
        "raise NotImplementedError()",
        "1 / 0",
        "return 0",
    ]
    sources = [answer_cell(name, body) for body in bodies]
    sources += [mistake_source(name, known) for known in TASKS[name].mistakes]
    sources.append("")  # not even defined
    lost = {cell: losers(ASSIGNMENT_OF[name], {name: cell}) for cell in sources}
    assert lost == dict.fromkeys(sources, {name})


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
    answers = {name: answer_cell(name, body), helper: mistaken_cell(helper, mistake)}
    assert failures(ASSIGNMENT_OF[name], answers, only=name) == {}


WRONG_PREDICT = "def predict(X, beta):\n    return X @ beta + 1"
CALLERS = {
    "an alias": "guess = predict\ndef residuals(X, y, beta):\n    return y - guess(X, beta)",
    "a default": "def residuals(X, y, beta, model=predict):\n    return y - model(X, beta)",
    "keywords": "def residuals(X, y, beta):\n    return y - predict(beta=list(beta), X=X)",
    "row by row": "def residuals(X, y, beta):\n    return y - [predict(x, beta) for x in X]",
}


@pytest.mark.parametrize("way", CALLERS)
def test_any_way_of_calling_the_helper_is_excused(way):
    answers = {"predict": WRONG_PREDICT, "residuals": CALLERS[way]}
    assert losers("01-linear-model", answers) == {"predict"}


def test_a_caller_may_rely_on_an_extra_in_a_right_helper():
    answers = {
        "predict": WRONG_PREDICT,
        "residuals": "def residuals(X, y, beta, k=1):\n    return (y - predict(X, beta)) ** k",
        "squared_error": "def squared_error(X, y, beta):\n    return sum(residuals(X, y, beta, 2))",
    }
    assert losers("01-linear-model", answers) == {"predict"}


def test_a_second_mistake_is_diagnosed_as_itself():
    answers = {
        "predict": WRONG_PREDICT,
        "residuals": "def residuals(X, y, beta):\n    return predict(X, beta) - y",
    }
    failed = failures("01-linear-model", answers, only="residuals")
    assert len(failed) == 3
    assert named_mistakes(failed) == {"subtracting the wrong way round"}
