"""An assignment's visible checks, one at a time or summed up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from autograder.checks.by_hand import HandCheck
from autograder.checks.data import staff
from autograder.checks.failure import CheckFailed
from autograder.checks.function_check import Namespace
from autograder.checks.judging import captured_output
from autograder.checks.library_calls import banned_names
from autograder.checks.stored import read_checks
from autograder.checks.versions import versions

# The `without` that each check was last run with, for the summary and for later checks.
# It is kept by assignment, so that running the set-up cell again does not forget it.
_BANS: dict[str, dict[str, Sequence[str]]] = {}


class Checks:
    """A notebook makes one, as `check = Checks("02-least-squares")`."""

    def __init__(self, assignment: str) -> None:
        self.assignment = assignment
        self._bans = _BANS.setdefault(assignment, {})

    def __call__(self, name: str, namespace: Namespace, *, without: Sequence[str] = ()) -> None:
        """Raises CheckFailed unless the answer passes, and calls no function named in `without`."""
        self._bans[name] = banned_names(without)
        check = self._check(name)
        with captured_output(shown=True):
            print(f"{name}: {check.run(namespace)}.")

    def summary(self, namespace: Namespace) -> None:
        """Prints how each answer stands."""
        states = {name: _state(self._check(name), namespace) for name in self._checks()}
        for name, state in states.items():
            print(f"{name:<{max(map(len, states))}}  {state}")
        print(
            f"\n{list(states.values()).count('passed')} of {len(states)} visible checks pass. "
            "Hidden tests and written answers are marked after you hand in.\n"
            f"Checked with {versions()}.\n"
            "Save this notebook, then hand it in, with any file of your own that it needs."
        )

    def _check(self, name: str) -> Any:
        check = self._checks()[name]
        return check if isinstance(check, HandCheck) else replace(check, bans=self._bans)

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
