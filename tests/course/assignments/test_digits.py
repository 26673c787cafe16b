"""05-accuracy's reference is NIST's, and its thresholds are a digit clear of row order."""

import numpy as np
import pytest
from scipy.linalg import solve_triangular

from autograder.tasks import with_ones
from autograder.tasks.cases import HIDDEN_GROUPS, cases
from tests.course.assignments.marker import TASKS, cells, namespace_with
from tests.reference import reference, reference_path

ASSIGNMENT = "05-accuracy"
correct_digits = TASKS["correct_digits"]
exact_fit = TASKS["fit_qr"].mistakes[0].answer.__globals__["exact_fit"]  # defined in its tasks.py
# The digits that are left once NIST's decimal data have been rounded to floats.
NIST = {"Norris": 13, "Pontius": 13, "NoInt1": 14, "Longley": 14, "Filip": 7}
NIST |= {f"Wampler{number}": 13 for number in range(1, 6)}


def certified(name):
    problem = reference("data/nist/certified.json")[name]
    table = np.loadtxt(reference_path(f"data/nist/{problem['file']}"), delimiter=",", skiprows=1)
    X = with_ones(table[:, 1:]) if name == "Longley" else table[:, 1:] ** problem["powers_of_x"]
    return X, table[:, 0], np.array(problem["estimates"], dtype=float)


@pytest.mark.parametrize("problem", NIST)
def test_the_exact_fit_is_the_certified_one(problem):
    X, y, estimates = certified(problem)
    assert correct_digits(exact_fit(X, y), estimates) >= NIST[problem]


def test_the_notebook_gives_longleys_certified_fit():
    names = namespace_with(ASSIGNMENT, {})
    exec(cells(ASSIGNMENT)["longley"]["source"], names)
    X, y, estimates = certified("Longley")
    assert np.array_equal(names["economy_with_ones"], X) and np.array_equal(names["employed"], y)
    assert correct_digits(names["exact_fit"], estimates) >= 14


def by_householder(X, y):
    Q, R = np.linalg.qr(X)
    return solve_triangular(R, Q.T @ y)


def centred_by_householder(X, y):
    slopes = by_householder(X - X.mean(axis=0), y - y.mean())
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


HOUSEHOLDER = {"fit_qr": by_householder, "fit_centred": centred_by_householder}


@pytest.mark.parametrize("name", ["fit_qr", "fit_centred"])
def test_sound_methods_have_a_digit_to_spare_in_any_row_order(name):
    task, random = TASKS[name], np.random.RandomState(0)
    strict = [c for group in ("visible", *HIDDEN_GROUPS) for c in cases(task, group) if c.digits]
    assert len(strict) >= 4
    for case in strict:
        X, y = case.arguments.values()
        for method in (task, HOUSEHOLDER[name]):
            orders = (random.permutation(len(y)) for _ in range(100))
            kept = min(correct_digits(method(X[o], y[o]), case.expected) for o in orders)
            assert kept >= case.digits + 1, case.label


def promises_six_digits(X, beta):
    """The condition in the docstring of fit_qr."""
    lengths = np.linalg.norm(X, axis=0)
    scaled = np.abs(beta * lengths)
    return np.linalg.cond(X / lengths) * scaled.max() / scaled.min() <= 1e8


def test_fit_qr_is_asked_for_digits_only_where_its_contract_promises_them():
    strict = [c for g in ("visible", *HIDDEN_GROUPS) for c in cases(TASKS["fit_qr"], g) if c.digits]
    outside = [c.label for c in strict if not promises_six_digits(c.arguments["X"], c.expected)]
    assert outside == ["Longley's data"]  # which the contract names


def test_the_solution_keeps_its_contract_on_wamplers_problems():
    names = namespace_with(ASSIGNMENT, {})
    exec(cells(ASSIGNMENT)["wampler"]["source"], names)
    problems = {degree: names["wampler"](degree) for degree in range(1, 11)}
    promised = [degree for degree, (X, _) in problems.items() if promises_six_digits(X, 1)]
    assert promised == [1, 2, 3, 4]
    for degree in promised:
        assert correct_digits(names["fit_qr"](*problems[degree]), np.ones(degree + 1)) >= 7
