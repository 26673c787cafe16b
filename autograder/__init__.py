"""The tools behind the linear regression course. The command is `linreg`.

A student's download holds `autograder/checks/` and not this file. So the checks can tell an
instructor's installation by `autograder.staff`, and need import no other part of the package.
"""

from collections.abc import Mapping
from typing import Any


class Staff:
    """What the checks use in place of a download's files, when they run in a course folder."""

    def checks(self, assignment: str) -> Mapping[str, Any] | None:
        """The visible checks, made from the assignment's `tasks.py`. None if it has none here."""
        from autograder.tasks.marking import visible_checks

        return visible_checks(assignment)

    def data(self, name: str) -> str:
        """One of the course's data sets, as CSV."""
        from autograder.datasets import csv_text

        return csv_text(name)


staff: Staff | None = Staff()  # the grader sets it to None in a process that acts as a student's
