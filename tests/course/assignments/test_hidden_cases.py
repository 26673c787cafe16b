"""A hidden case is what its label says, and is within the contract."""

import re

import numpy as np
import pytest

from autograder.tasks.cases import HIDDEN_GROUPS, cases
from tests.course.assignments.marker import FUNCTIONS, TASKS


def hidden(name):
    return [case for group in HIDDEN_GROUPS for case in cases(TASKS[name], group)]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_a_label_describes_the_call_that_was_made(name):
    for case in hidden(name):
        assert "contract" not in case.label
        first = next(iter(case.arguments.values()))
        if sizes := re.findall(r"(\d+) (?:row|column|number)", case.label):
            assert tuple(map(int, sizes)) == first.shape
        if "column" in case.label:
            assert first.ndim == 2
        if "more columns than rows" in case.label:
            assert first.shape[1] > first.shape[0]
        if "a y " in case.label:
            assert {"y", "hardship"} & set(case.arguments)


def test_uniqueness_is_never_borderline():
    for case in hidden("has_unique_fit"):
        X = case.arguments["X"]
        eigenvalues = np.linalg.eigvalsh(X.T @ X)
        assert not 1e-14 <= eigenvalues[0] / eigenvalues[-1] <= 1e-8, case.label


@pytest.mark.parametrize("name", ["best_candidate", "gradient_descent", "r_squared_path"])
def test_a_slow_helper_is_not_called_over_and_over_on_a_long_table(name):
    assert max(len(case.arguments["X"]) for case in hidden(name)) < 200
