"""Decides what to tell a student about a function that fails with no known mistake."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import is_right
from autograder.checks.judging import passes
from autograder.checks.pointers.errors import explanation
from autograder.checks.pointers.isolation import NotebookCopy, leaving_no_trace
from autograder.checks.pointers.limits import OverLimit
from autograder.checks.pointers.relations import relations, wrong_results
from autograder.checks.pointers.search import Search
from autograder.checks.pointers.source import Line
from autograder.checks.pointers.suspects import (
    Pointers,
    changed_argument,
    notebook_variables,
    only_formula,
    overwritten_argument,
    stands_alone,
    stored_none,
)
from autograder.checks.pointers.trial import Row, Trials

SECONDS = 1.8  # so that the whole of it ends within two
TWO_LINES = "The fault seems to be in one of these two lines."
NOT_A_NUMBER = "On that example, this line makes an inf or a nan, as dividing by zero does."


def where_to_look(
    name: str, namespace: Mapping[str, Any], results: Mapping[Case, Outcome], checked: Sequence[str]
) -> list[str]:
    """Lines for the failure's message. The functions named in `checked` are not at fault."""
    deadline = time.monotonic() + SECONDS
    with leaving_no_trace():
        lines = relations(results)
        # The student's code may do anything, and the failure must be reported whatever it does.
        with suppress(Exception, OverLimit):
            notebook = NotebookCopy(namespace, [name, "np", *checked])
            if name in notebook.sources:
                failing_first = sorted(results, key=lambda case: passes(results[case], case))
                trials = Trials(notebook, name, failing_first, checked, deadline)
                lines += _Inquiry(trials, results, checked).advice()
    return lines


class _Inquiry:
    def __init__(
        self, trials: Trials, results: Mapping[Case, Outcome], checked: Sequence[str]
    ) -> None:
        self.trials, self.results, self.checked = trials, results, checked
        self.wrong = [case for case in trials.cases if not is_right(results[case].value, case)]
        known = trials.notebook.sources
        ran = {name for name, _ in trials.variables} | {trials.name}
        # The function comes first, and then the student's own helpers.
        self.sources = {name: known[name] for name in known if name in ran and name not in checked}
        self.own = known[trials.name]

    def advice(self) -> list[str]:
        unused = [f"`{name}`" for name in self.own.parameters if name in self.own.unused()]
        lines = [f"It never uses its argument {' or '.join(unused)}."] if unused else []
        if not self._fails_alike():
            return lines + self._worded(self._notebook_variable())
        error = self._error()  # before the search, which may use up the time
        pointers = (
            self._not_a_number()
            or stored_none(self.own)
            or overwritten_argument(self.own)
            or self._repairs()
            or self._notebook_variable()
            or self._own_error()
            or self._changed_argument()
            or self._only_formula()
        )
        for line, meaning in error.items():
            if line not in pointers:
                lines.append(f"Python stopped at line {line.number}{self._within(line)}. {meaning}")
            elif self._is_name_error():
                pointers[line] = meaning
            else:
                pointers[line] = f"{meaning}\n  {pointers[line]}".strip()
        return lines + self._worded(pointers)

    def _fails_alike(self) -> bool:
        """False if the copy of the notebook lacks something that the function needs."""
        raised, real = self.trials.raised, self.results[self.trials.cases[0]]
        kinds = [kind.__name__ for kind in type(raised.error).__mro__] if raised else [""]
        is_wrong = len(self.trials.passed(None)) < len(self.results)
        same_error = real.error in kinds or not self.trials.recordings[0].ended
        return same_error and is_wrong == bool(self.wrong)

    def _is_name_error(self) -> bool:
        return bool(self.trials.raised and isinstance(self.trials.raised.error, NameError))

    def _repairs(self) -> Pointers:
        if not self.wrong:
            return {}
        known = self.trials.notebook.sources
        helpers = {name: len(known[name].parameters) for name in self.checked if name in known}
        search = Search(self.trials, list(self.sources.values()), helpers)
        repairs = search.repairs(self.wrong)
        found = {repair.line: repair.advice for repair in repairs}
        misread = {line: text for line, text in self._notebook_variable().items() if line in found}
        return misread or {repair.line: repair.advice for repair in search.likeliest(repairs)}

    def _notebook_variable(self) -> Pointers:
        found = notebook_variables(self.own, self.trials.notebook.data)
        return dict(list(found.items())[:1])

    def _error(self) -> Pointers:
        raised = self.trials.raised
        if not raised or raised.row[0] not in self.sources:
            return {}
        return {
            self._line(raised.row): explanation(raised, self.sources[raised.row[0]], self.trials)
        }

    def _own_error(self) -> Pointers:
        """The line that raised, unless another line may have handed it a wrong value."""
        row = self.trials.raised and self.trials.raised.row
        if not row or row[0] not in self.sources:
            return {}
        is_own = self._is_name_error() or (
            row[0] == self.own.name and stands_alone(self.own, row[1])
        )
        return {self._line(row): ""} if is_own else {}

    def _changed_argument(self) -> Pointers:
        row = self.trials.recordings[0].wrote
        return (
            changed_argument(self.sources[row[0]], row[1]) if row and row[0] in self.sources else {}
        )

    def _not_a_number(self) -> Pointers:
        """Only where other examples pass, and none of them makes one."""
        rows = {r.not_a_number for r in self.trials.recordings if r.case in self.wrong}
        others = {r.not_a_number for r in self.trials.recordings if r.case not in self.wrong}
        row = rows.pop() if len(rows) == 1 and others == {None} else None
        return {self._line(row): NOT_A_NUMBER} if row and row[0] in self.sources else {}

    def _only_formula(self) -> Pointers:
        if len(self.sources) > 1 or self.trials.raised or not self.wrong:
            return {}
        ran = [row for name, row in self.trials.variables if name == self.own.name]
        return only_formula(self.own, wrong_results(self.results), self.checked, ran)

    def _line(self, row: Row) -> Line:
        source = self.sources[row[0]]
        return source.line_of(source.statement_at(row[1]))

    def _within(self, line: Line) -> str:
        return "" if line.function == self.own.name else f" of your {line.function}"

    def _worded(self, pointers: Pointers) -> list[str]:
        lines = [TWO_LINES] if len(pointers) > 1 else []
        for line, advice in pointers.items():
            where = f"That is a line{self._within(line)}. " if self._within(line) else ""
            lines += [f"Look at line {line.number}: {line.text}", f"  {where}{advice}".rstrip()]
        return [line for line in lines if line]
