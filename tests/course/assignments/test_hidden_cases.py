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


def kind(case):
    """Its label, with a size put as one, a few or many, and as wide or not."""
    sizes = [int(size) for size in re.findall(r"(\d+) (?:row|column|number)", case.label)]
    if not sizes:
        return {"the lecture's first model, with no offset": "a model with no offset"}.get(
            case.label, case.label
        )
    return size_kind(sizes)


def size_kind(sizes):
    return (*(min(size, 2) + (size > 10) for size in sizes), sizes[-1] > sizes[0])


@pytest.mark.parametrize("name", FUNCTIONS)
def test_each_kind_of_extreme_has_a_visible_example(name):
    visible, edges = cases(TASKS[name], "visible"), cases(TASKS[name], "edges")
    shapes = {size_kind(np.shape(next(iter(case.arguments.values())))) for case in visible}
    assert set(map(kind, edges)) <= {case.label for case in visible} | shapes


@pytest.mark.parametrize("name", FUNCTIONS)
def test_no_visible_extreme_gives_away_a_hidden_case(name):
    for shown in cases(TASKS[name], "visible")[len(TASKS[name].examples) :]:
        for case in hidden(name):
            one_number = all(np.size(value) == 1 for value in case.arguments.values())
            assert one_number or not all(
                map(np.array_equal, shown.arguments.values(), case.arguments.values(), strict=True)
            )


def test_uniqueness_is_never_borderline():
    for case in [*cases(TASKS["has_unique_fit"], "visible"), *hidden("has_unique_fit")]:
        lengths = np.linalg.norm(case.arguments["X"], axis=0)
        assert lengths.max() <= 1e12 * lengths[lengths > 0].min(), case.label
        X = case.arguments["X"] / np.where(lengths, lengths, 1)
        eigenvalues = np.linalg.eigvalsh(X.T @ X)
        assert not 1e-14 <= eigenvalues[0] / eigenvalues[-1] <= 1e-8, case.label


@pytest.mark.parametrize("name", ["best_candidate", "gradient_descent", "r_squared_path"])
def test_a_slow_helper_is_not_called_over_and_over_on_a_long_table(name):
    assert max(len(case.arguments["X"]) for case in hidden(name)) < 200
