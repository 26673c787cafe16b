"""The digests that tell whether a later cell has changed an answer."""

from autograder.base.course import Course
from autograder.execution.plan import make_plan
from autograder.execution.state import states
from autograder.release.assignment import load_assignment
from tests.notebooks import REPOSITORY


def test_a_value_of_many_shared_parts_is_given_up_on():
    nested = [0]
    for _ in range(60):
        nested = [nested, nested]
    found = states({"nested": nested, "plain": [1, 2]}, ["nested", "plain"])
    assert found["nested"] is None and found["plain"]


def test_a_figure_that_no_test_reads_gets_none():
    plan = make_plan(load_assignment(Course(REPOSITORY), "06-project"), (), ())
    assert "figure" in plan.answers and "figure" not in plan.tested
    assert "predict_ozone" in plan.tested
