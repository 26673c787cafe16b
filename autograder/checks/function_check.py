"""The visible check of one function: its examples, and what each known mistake makes of them."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import CodeType, FunctionType
from typing import Any

from autograder.checks.cases import Case, Outcome, call_each
from autograder.checks.diagnosis import diagnose, python_advice
from autograder.checks.failure import CheckFailed, Mistake, unwritten
from autograder.checks.judging import captured_output, explain, find_function, is_unwritten, passes
from autograder.checks.versions import warning_of_deprecations

Namespace = Mapping[str, Any]
Bans = Mapping[str, Sequence[str]]  # by answer: the library functions that it must not call


@dataclass(frozen=True)
class FunctionCheck:
    name: str
    cases: Sequence[Case]
    known: Mapping[Mistake, Sequence[Outcome]]  # each mistake's outcome on each case
    earlier: Sequence[FunctionCheck]  # the checks of the functions above it in the notebook
    bans: Bans = field(default_factory=dict)
    points_to_line: bool = True  # which can take two seconds

    def run(self, namespace: Namespace) -> str:
        """Returns "passed", or raises CheckFailed."""
        function = find_function(self.name, namespace)
        with warning_of_deprecations(self.name, _own_functions(self.name, namespace)):
            outcomes = call_each(function, self.cases, self.bans.get(self.name, ()))
        failed = [(case, o) for case, o in zip(self.cases, outcomes) if not passes(o, case)]
        if not failed:
            return "passed"
        lines = explain(self.name, *failed[0]) + python_advice(self.cases, outcomes)
        helper = self._failing_helper(namespace)
        if helper:
            # The helper's mistake could look like one of this function's, so none is named.
            shown = [f"{self.name} cannot be checked yet."] if is_unwritten(outcomes) else lines
            advice = f"It calls your {helper}, which does not pass its own check: mend that first."
            raise CheckFailed("\n".join([*shown, advice]), helper=helper)
        if is_unwritten(outcomes):
            raise unwritten(self.name)
        mistakes = diagnose(self.cases, outcomes, self.known)
        if not mistakes and not any(outcome.library_call for outcome in outcomes):
            lines += self._where_to_look(namespace, outcomes)
        raise CheckFailed("\n".join(lines), mistakes)

    def _where_to_look(self, namespace: Namespace, outcomes: Sequence[Outcome]) -> list[str]:
        # nbgrader sets this variable while it grades, and so does `linreg grade`.
        if not self.points_to_line or os.environ.get("NBGRADER_EXECUTION") == "autograde":
            return []
        from autograder.checks.pointers.advice import where_to_look

        checked = [check.name for check in self.earlier]
        return where_to_look(self.name, namespace, dict(zip(self.cases, outcomes)), checked)

    def _failing_helper(self, namespace: Namespace) -> str | None:
        """The first earlier function that this one calls and that fails its own check."""
        reached = _names_reached(self.name, namespace)
        with captured_output(shown=False):
            for check in self.earlier:
                function, without = namespace.get(check.name), self.bans.get(check.name, ())
                if check.name in reached and not check.accepts(function, without):
                    return check.name
        return None

    def accepts(self, function: Any, without: Sequence[str]) -> bool:
        return all(map(passes, call_each(function, self.cases, without), self.cases))


def _names_reached(start: str, namespace: Namespace) -> set[str]:
    """The global names that a function uses, itself or through the notebook's other functions."""
    reached, waiting = set(), [start]
    while waiting:
        name = waiting.pop()
        function = namespace.get(name)
        reached.add(name)
        if isinstance(function, FunctionType) and function.__globals__ is namespace:
            waiting.extend(names_in(function.__code__) - reached)
    return reached


def _own_functions(start: str, namespace: Namespace) -> list[FunctionType]:
    values = [namespace.get(name) for name in sorted(_names_reached(start, namespace))]
    return [v for v in values if isinstance(v, FunctionType) and v.__globals__ is namespace]


def names_in(code: CodeType) -> set[str]:
    inner = (names_in(item) for item in code.co_consts if isinstance(item, CodeType))
    return set(code.co_names).union(*inner)
