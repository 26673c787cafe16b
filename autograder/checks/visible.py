"""An assignment's visible checks, one at a time or summed up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from autograder.checks.by_hand import HandCheck
from autograder.checks.data import staff
from autograder.checks.failure import CheckFailed
from autograder.checks.function_check import Namespace
from autograder.checks.judging import captured_output
from autograder.checks.kernel import CELL_ERRORS, CHECK_NAME, run_past_errors
from autograder.checks.library_calls import banned_names
from autograder.checks.stored import read_checks
from autograder.checks.versions import versions
from autograder.checks.written import written_report

# The `without` that each check was last run with, for the summary and for later checks.
# It is kept by assignment, so that running the set-up cell again does not forget it.
_BANS: dict[str, dict[str, Sequence[str]]] = {}


class Checks:
    """A notebook makes one, as `check = Checks("02-least-squares")`."""

    def __init__(self, assignment: str) -> None:
        self.assignment = assignment
        self._bans = _BANS.setdefault(assignment, {})
        self._passed: set[str] = set()  # when their checks last ran
        CHECK_NAME.keep_for(self)
        if not (staff() and Path("tasks.py").is_file()):  # the source notebook stops at an error
            run_past_errors()

    def __call__(self, name: str, namespace: Namespace, *, without: Sequence[str] = ()) -> None:
        """Raises CheckFailed unless the answer passes, and calls no function named in `without`."""
        self._bans[name] = banned_names(without)
        self._passed.discard(name)
        check = self._check(name)
        try:
            with captured_output(shown=True):
                print(f"{name}: {check.run(namespace)}{_stale_note(name)}.")
        except CheckFailed as failure:
            if failure.attempted or not CELL_ERRORS.get(name):
                raise
            raise CheckFailed(
                f"{name} cannot be checked: its cell stopped with {CELL_ERRORS[name]}.\n"
                "Read the error under that cell, mend it, and run the cell again."
            ) from None
        self._passed.add(name)

    def summary(self, namespace: Namespace) -> None:
        """Prints how each answer stands, and which written answers are blank."""
        states = {name: self._state(name, namespace) for name in self._checks()}
        for name, state in states.items():
            print(f"{name:<{max(map(len, states))}}  {state}")
        passed = sum(state.startswith("passed") for state in states.values())
        print(
            f"\n{passed} of {len(states)} visible checks pass.",
            *written_report(self.assignment, namespace),
            "\nHidden tests and written answers are marked after you hand in.",
            "Before you hand in, restart the kernel, run all cells, and save.",
            f"Checked with {versions()}.",
            sep="\n",
        )

    def _state(self, name: str, namespace: Namespace) -> str:
        """As in marking, an answer counts as it stood at its check or as it stands now."""
        try:
            with captured_output(shown=False):
                passed = self._check(name, points_to_line=False).run(namespace)
            return f"{passed}{_stale_note(name)}"
        except CheckFailed as failure:
            if name in self._passed:
                return "passed at its check, but has changed since: if you edited it, check again"
            if helper := failure.helper:
                return f"waits for {helper}: mend that. Marking will try it with a right {helper}"
            if failure.attempted:
                return "FAILED: its check says why"
            error = CELL_ERRORS.get(name)
            return f"FAILED: its cell stopped with {error}" if error else "not attempted yet"

    def _check(self, name: str, points_to_line: bool = True) -> Any:
        check = self._checks()[name]
        if isinstance(check, HandCheck):
            return check
        return replace(check, bans=self._bans, points_to_line=points_to_line)

    def _checks(self) -> Mapping[str, Any]:
        """Looked up at each call, so that an author's edits to `tasks.py` count at once."""
        from_tasks = staff() and staff().checks(self.assignment)
        return read_checks(self.assignment) if from_tasks is None else from_tasks


def _stale_note(name: str) -> str:
    """None of a cell runs if Python cannot read it, so the kernel keeps the earlier answer."""
    error = CELL_ERRORS.get(name)
    if error not in ("SyntaxError", "IndentationError", "TabError"):
        return ""
    return f", but as it was before: your edit stopped with {error}, so mend that"
