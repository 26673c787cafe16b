"""Runs the source notebook's answer cells, which hold the only copy of each solution."""

import ast
import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from types import FunctionType
from typing import Any

from autograder.base.cells import with_given_cells
from autograder.base.chapters import pages_left_out
from autograder.base.errors import CourseError
from autograder.base.notebook_globals import notebook_globals
from autograder.base.python_source import (
    answer_names,
    mentioned_names,
    parse,
    quoted_strings,
    statements,
)
from autograder.base.records import CellKind, SourceCell
from autograder.checks.judging import captured_output


class Solution:
    def __init__(self, cells: Sequence[SourceCell], book: Path) -> None:
        self.book = book  # the folder of the chapters that hints refer to
        self.namespace = notebook_globals()
        self._answers: dict[str, Any] = {}  # in the notebook's order
        self._failures: dict[str, str] = {}  # each cell that raised, and its error
        tests = [statements(cell.source) for cell in cells if cell.kind is CellKind.TEST]
        # A check names its task in quotes. A plain assert on the same function does not.
        self.checked = set().union(*map(quoted_strings, tests))
        self._tests = list(map(mentioned_names, tests))
        # Code that a person marks, such as a plot, runs only if a test also uses it.
        answers = [
            place
            for place, cell in enumerate(cells)
            if cell.kind is CellKind.ANSWER
            or (cell.holds_code_answer and any(map(self.tested_with, answer_names(cell.source))))
        ]
        with captured_output(shown=False), _nothing_displayed():
            for place in sorted(with_given_cells(cells, answers)):
                self._run(place, cells[place])

    def _run(self, place: int, cell: SourceCell) -> None:
        names = answer_names(cell.source) if cell.holds_code_answer else frozenset()
        try:
            code = compile(ast.Module(parse(cell.source), []), f"cell {place + 1}", "exec")
            exec(code, self.namespace)
        except Exception as error:  # it matters only if a task needs an answer that is now missing
            self._failures[f"cell {place + 1}"] = f"{type(error).__name__}: {error}"
        # A dictionary lists its names in the order of their definition.
        self._answers |= {name: value for name, value in self.namespace.items() if name in names}

    @cached_property
    def pages_left_out(self) -> list[str]:
        """No hint sends a student to one of these."""
        try:
            return pages_left_out(self.book.parent)
        except CourseError:  # a mistake in _toc.yml must not stop grading; a build reports it
            return []

    @property
    def names(self) -> list[str]:
        """The answers' names, in the notebook's order."""
        return list(self._answers)

    def answer(self, name: str) -> Any:
        if name in self._answers:
            return self._answers[name]
        failed = "".join(f" Its {cell} failed with {why}." for cell, why in self._failures.items())
        raise LookupError(
            f"no answer cell of the saved notebook defines {name}.{failed} "
            "Define it there and save, or correct the name here."
        )

    def tested_with(self, name: str) -> set[str]:
        """The names and strings in the test cells that mention this answer. Empty if none does."""
        return set().union(*(mentioned for mentioned in self._tests if name in mentioned))

    def functions_before(self, name: str) -> dict[str, Callable[..., Any]]:
        """The right versions of the tested functions that students write before this answer."""
        earlier = self.names[: self.names.index(name)]
        return {
            other: self._answers[other]
            for other in earlier
            if self.tested_with(other) and isinstance(self._answers[other], FunctionType)
        }


@contextlib.contextmanager
def _nothing_displayed() -> Iterator[None]:
    """Under stock nbgrader this is a student's kernel, whose outputs go into their feedback."""
    if "ipykernel" not in sys.modules:
        yield
        return
    from IPython.utils.capture import capture_output
    from matplotlib import pyplot

    with capture_output():
        yield
    pyplot.close("all")  # the kernel would show any that is open when the cell ends
