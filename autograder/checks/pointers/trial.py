"""Runs a function, as it is or with an edit, on the visible examples in a copy of the notebook."""

from __future__ import annotations

import ast
import copy
import pickle
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from types import FrameType
from typing import Any, NamedTuple

import numpy as np

from autograder.checks.cases import Case, unchanged
from autograder.checks.comparing import is_right, parts_of
from autograder.checks.pointers.isolation import NotebookCopy
from autograder.checks.pointers.limits import NotFinite, OverLimit, StepLimit, size
from autograder.checks.pointers.source import Source

Row = tuple[str, int]  # a function's name, and a row of its Source


class Raised(NamedTuple):
    error: BaseException
    row: Row
    variables: dict[str, Any]
    inside: str = ""  # the function that the row called, if the error came from one that is right


class Recording(StepLimit):
    """One call of the unedited function, with notes on what each row did."""

    def __init__(self, names: dict[str, Any], deadline: float, case: Case) -> None:
        super().__init__(names, deadline, steps=10**5, entries=10**6)
        self.case, self.arguments = case, _arguments(case)
        self.variables: dict[Row, dict[str, Any]] = {}  # as they were on first reaching each row
        self.wrote: Row | None = None  # the first that changed an argument
        self.not_a_number: Row | None = None  # the first that made an inf or a nan
        self.ended = True  # by returning or raising, as it would in the notebook
        self.on_error: dict[str, Any] = {}  # the variables where the latest error was raised
        self._row: Row | None = None
        self._error: BaseException | None = None

    def on_float_error(self, kind: str, flag: int) -> None:
        self.not_a_number = self.not_a_number or self._row

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        if not (self.wrote or all(map(unchanged, self.case.arguments.values(), self.arguments))):
            self.wrote = self._row
        self._row = _row(frame, frame.f_lineno)
        if event == "line":
            self.variables[self._row] = {**frame.f_locals, **self.variables.get(self._row, {})}
        elif event == "exception" and argument[1] is not self._error:
            # From Python 3.12, a comprehension's variables are gone from the traceback's frame.
            self._error, self.on_error = argument[1], dict(frame.f_locals)
        elif event == "return" and frame.f_back and frame.f_back.f_globals is self.names:
            self._row = _row(frame.f_back, frame.f_back.f_lineno)
        return super()._on_event(frame, event, argument)


class Trials:
    """`cases` starts with those that fail. Making this runs the function as it is."""

    def __init__(
        self,
        notebook: NotebookCopy,
        name: str,
        cases: Sequence[Case],
        checked: Collection[str],
        deadline: float,
    ) -> None:
        self.checked = checked
        self.notebook, self.name, self.cases, self.deadline = notebook, name, cases, deadline
        self.variables: dict[Row, dict[str, Any]] = {}
        self.raised: Raised | None = None  # on the first case
        known = notebook.sources
        self._slow_helpers = [n for n in checked if n != name and n in known and known[n].counters]
        self._results: dict[bytes, bytes] = {}  # of those helpers, pickled
        self.recordings = [Recording(notebook.names, deadline, case) for case in cases]
        self._limits = [self._record(recording) for recording in self.recordings]

    def _record(self, recorder: Recording) -> StepLimit:
        """Runs it unedited, and gives the limits for edits of it on this case."""
        case = recorder.case
        try:
            with np.errstate(divide="call", invalid="call", call=recorder.on_float_error):
                recorder.call(self.notebook.function(self.name), recorder.arguments)
        except NotFinite:
            recorder.ended = False
        except Exception as error:
            if case is self.cases[0]:
                self.raised = self._where(error, recorder.on_error)
        self.variables = recorder.variables | self.variables
        entries = sum(map(size, [*case.arguments.values(), *parts_of(case.expected)]))
        steps, largest = 10 * recorder.steps + 30 * entries, 4 * max(recorder.entries, entries)
        return StepLimit(self.notebook.names, self.deadline, 300 + steps, 2000 + largest)

    def _where(self, error: BaseException, innermost: dict[str, Any]) -> Raised | None:
        raised: Raised | None = None
        trace = error.__traceback__
        while trace:
            if trace.tb_frame.f_globals is self.notebook.names:
                row = _row(trace.tb_frame, trace.tb_lineno)
                if raised and row[0] in self.checked:
                    return raised._replace(inside=row[0])
                # A generator has a frame of its own, within that of its function.
                outer = raised.variables if raised and raised.row[0] == row[0] else {}
                raised = Raised(error, row, outer | dict(trace.tb_frame.f_locals))
            trace = trace.tb_next
        return raised and raised._replace(variables=raised.variables | innermost)

    @property
    def out_of_time(self) -> bool:
        return time.monotonic() > self.deadline

    def passed(self, edited: Source | None) -> list[Case]:
        """The cases that give the right result. It gives up at an error, or if the first fails."""
        passed = []
        with suppress(Exception, OverLimit, SystemExit):
            function = self.notebook.function(self.name, edited)
            for name in self._slow_helpers:
                self.notebook.names[name] = self._remembering(name, self.notebook.names[name])
            for recording, limit in zip(self.recordings, self._limits):
                case, arguments = recording.case, _arguments(recording.case)
                # An edit that starts to write into an argument has made a fault, not mended one.
                if is_right(limit.call(function, arguments), case) and (
                    recording.wrote or all(map(unchanged, case.arguments.values(), arguments))
                ):
                    passed.append(case)
                elif not passed:
                    break
        return passed

    def _remembering(self, name: str, helper: Callable[..., Any]) -> Callable[..., Any]:
        """Most edits leave a helper's arguments as they were, so its loops need run only once."""

        def remembered(*arguments: Any, **options: Any) -> Any:
            key = pickle.dumps((name, arguments, options))
            if key not in self._results:
                self._results[key] = pickle.dumps(helper(*arguments, **options))
            return pickle.loads(self._results[key])

        return remembered

    def evaluate(self, source: Source, node: Any, variables: dict[str, Any]) -> Any:
        """The value of one of its expressions, given these variables. It may raise anything."""
        code = compile(ast.unparse(node), f"<{source.name}>", "eval")
        names = self.notebook.names | {name: _copied(v) for name, v in variables.items()}
        try:
            return self._limits[0].call(eval, (code, names))
        except OverLimit:
            raise TimeoutError from None


def _copied(value: Any) -> Any:
    return value.copy() if isinstance(value, (list, np.ndarray)) else value


def _arguments(case: Case) -> list[Any]:
    return list(map(copy.copy, case.arguments.values()))


def _row(frame: FrameType, number: int) -> Row:
    return frame.f_code.co_filename[1:-1], number
