"""An assignment's visible checks, one at a time or summed up."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from autograder.checks.data import staff
from autograder.checks.failure import CheckFailed
from autograder.checks.function_check import Namespace
from autograder.checks.judging import captured_output
from autograder.checks.stored import read_checks


class Checks:
    """A notebook makes one, as `check = Checks("02-least-squares")`."""

    def __init__(self, assignment: str) -> None:
        self.assignment = assignment

    def __call__(self, name: str, namespace: Namespace) -> None:
        """Raises CheckFailed unless the answer of this name passes."""
        check = self._checks()[name]
        with captured_output(shown=True):
            print(f"{name}: {check.run(namespace)}.")

    def summary(self, namespace: Namespace) -> None:
        """Prints how each answer stands."""
        states = {name: _state(check, namespace) for name, check in self._checks().items()}
        for name, state in states.items():
            print(f"{name:<{max(map(len, states))}}  {state}")
        print(
            f"\n{list(states.values()).count('passed')} of {len(states)} visible checks pass. "
            "Hidden tests and written answers are marked after you hand in.\n"
            "Save this notebook, then hand in its .ipynb file and nothing else."
        )

    def _checks(self) -> Mapping[str, Any]:
        """Looked up at each call, so that an author's edits to `tasks.py` count at once."""
        from_tasks = staff() and staff().checks(self.assignment)
        return read_checks(self.assignment) if from_tasks is None else from_tasks


def _state(check: Any, namespace: Namespace) -> str:
    try:
        with captured_output(shown=False):
            return str(check.run(namespace))
    except CheckFailed as failure:
        return "FAILED: run its check to see why" if failure.attempted else "not attempted yet"
