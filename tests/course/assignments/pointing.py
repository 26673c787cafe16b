"""Runs a wrong answer through its visible check, as a student's kernel would."""

import re
from dataclasses import replace

from autograder.checks import CheckFailed
from autograder.checks.judging import captured_output
from autograder.tasks.export import plain_checks
from tests.course.assignments.marker import ASSIGNMENT_OF, FILES, cells, solution
from tests.engine.checks.kernel import notebook


def failure_of(name, code, setup=""):
    """The check's CheckFailed, or None. The functions above it in the notebook are right."""
    assignment = ASSIGNMENT_OF[name]
    check = plain_checks(FILES[assignment])[name]
    without = re.search(r"without=(\[.*\])", cells(assignment)[f"{name}-visible"]["source"])
    earlier = [solution(other.name) for other in check.earlier]
    with captured_output(shown=False):
        namespace = notebook(*earlier, setup, code)
        try:
            replace(check, bans={name: eval(without[1]) if without else ()}).run(namespace)
        except CheckFailed as failure:
            return failure
    return None
