"""Marks a student's answer to a task, in the grader and under stock nbgrader alike.

A function that fails is tried again with right versions of the earlier functions in place of the
student's own. So a mistake costs only the points of the question in which it was made.
"""

import contextlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from autograder.base.errors import Stopped
from autograder.checks.by_hand import HandCheck
from autograder.checks.cases import Case, Outcome, call_each
from autograder.checks.diagnosis import diagnose, python_advice
from autograder.checks.failure import CheckFailed, unwritten
from autograder.checks.function_check import Bans, FunctionCheck, Namespace
from autograder.checks.judging import captured_output, explain, find_function, is_unwritten, passes
from autograder.checks.library_calls import banned_names
from autograder.tasks.cases import HIDDEN_GROUPS, cases, mistake_outcomes
from autograder.tasks.definitions import Task
from autograder.tasks.export import plain_checks
from autograder.tasks.hidden_failure import HiddenFailure, by_labels
from autograder.tasks.lending import Functions, lender_for, lending_note, loan
from autograder.tasks.loading import TaskFile, find_tasks, required_tasks, running_in


def check_hidden(
    assignment: str, name: str, group: str, namespace: Namespace, *, without: Sequence[str] = ()
) -> None:
    """Raises CheckFailed unless the function passes its hidden cases of "unseen" or "edges".

    It must do so without calling the library functions that `without` names.
    """
    file = required_tasks(assignment)
    task = file.task(name)
    if not isinstance(task, Task) or group not in HIDDEN_GROUPS:
        raise task.place.fault(
            f"a test asks for the {group!r} cases of {name}. Only a Task has hidden cases, in the "
            'groups "unseen" and "edges". Mend that test cell.'
        )
    print(f"{name}: {Marking(file, task, group, namespace, banned_names(without)).run()}.")


def visible_checks(assignment: str) -> Mapping[str, Any] | None:
    """The checks that students have, but with lending. None if the assignment has no tasks."""
    file = find_tasks(assignment)
    return _VisibleChecks(file) if file else None


class _VisibleChecks(dict[str, Any]):
    def __init__(self, file: TaskFile) -> None:
        super().__init__(_with_lending(file))
        self.file = file

    def __missing__(self, name: str) -> Any:
        return self.file.task(name)  # raises the fault


@cache
def _with_lending(file: TaskFile) -> dict[str, Any]:
    return {
        name: check if isinstance(check, HandCheck) else _CheckWithLending(file, check)
        for name, check in plain_checks(file).items()
    }


@dataclass(frozen=True)
class _CheckWithLending:
    file: TaskFile
    check: FunctionCheck
    bans: Bans = field(default_factory=dict)
    points_to_line: bool = True

    def run(self, namespace: Namespace) -> str:
        task = self.file.tasks[self.check.name]
        assert isinstance(task, Task)
        check = replace(self.check, bans=self.bans, points_to_line=self.points_to_line)
        if not lender_for(namespace):
            return check.run(namespace)
        without = self.bans.get(task.name, ())
        try:
            return Marking(self.file, task, "visible", namespace, without).run()
        except HiddenFailure as failure:
            try:
                check.run(namespace)
            except CheckFailed as own:  # its summary also shows the values
                if own.attempted:
                    raise CheckFailed(own.summary, failure.mistakes, helper=own.helper) from None
            raise


@dataclass(frozen=True)
class _Attempt:
    """One round of calls to the student's function."""

    results: Mapping[Case, Outcome]
    stopped: Stopped | None  # if the calls passed a limit; there are then no results
    lent: Sequence[str]  # the lent functions that were called

    @property
    def failed(self) -> list[tuple[Case, Outcome]]:
        return [(case, o) for case, o in self.results.items() if not passes(o, case)]

    @property
    def passed(self) -> bool:
        return not self.stopped and not self.failed


class Marking:
    """One function of one student, on one group of cases."""

    def __init__(
        self,
        file: TaskFile,
        task: Task,
        group: str,
        namespace: Namespace,
        without: Sequence[str] = (),
    ) -> None:
        self.file, self.task, self.group, self.namespace = file, task, group, namespace
        self.without = without
        self.lender = lender_for(namespace)
        self.earlier = file.solution.functions_before(task.name) if self.lender else {}
        with running_in(file.folder):
            self.cases = cases(task, group)

    def run(self) -> str:
        """Says how it passed, or raises HiddenFailure."""
        own = self._attempt(self.cases, {})
        if own.passed:
            return "passed"
        retry = self._attempt(self.cases, self.earlier) if self.earlier else own
        if not retry.lent:
            raise self._failure(own, {})
        at_fault = self._one_that_mends_it(own, retry) or (retry.passed and retry.lent)
        if not at_fault:
            raise self._failure(retry, self.earlier)
        assert self.lender
        return lending_note(self.lender, self.task.name, at_fault)

    def _one_that_mends_it(self, own: _Attempt, retry: _Attempt) -> list[str]:
        """The first earlier function that makes it pass when lent alone, if there is one.

        That is the one to name in the feedback. It also saves a student who relies on something
        extra in another, right, function of theirs, which lending them all takes away.
        """
        first_failed = [case for case, _ in own.failed[:1]]
        for name, function in self.earlier.items() if first_failed else ():
            alone = {name: function}
            if self._attempt(first_failed, alone).passed and (
                retry.passed or self._attempt(self.cases, alone).passed
            ):
                return [name]
        return []

    def _attempt(self, some: Sequence[Case], lent: Functions) -> _Attempt:
        try:
            function = find_function(self.task.name, self.namespace)
        except CheckFailed as missing:
            raise HiddenFailure(missing.summary, attempted=missing.attempted) from None
        called: list[str] = []
        try:
            with captured_output(shown=False), contextlib.ExitStack() as lending:
                if self.lender and lent:
                    called = lending.enter_context(loan(self.lender, lent))
                outcomes = call_each(function, some, self.without)
        except Stopped as reason:
            return _Attempt({}, reason, called)
        if self.group == "unseen":  # changing an argument costs the other tests' points, not these
            outcomes = [replace(outcome, changed=()) for outcome in outcomes]
        return _Attempt(dict(zip(some, outcomes, strict=True)), None, called)

    def _failure(self, attempt: _Attempt, lent: Functions) -> BaseException:
        name = self.task.name
        if attempt.stopped:
            return attempt.stopped
        if is_unwritten(list(attempt.results.values())):
            return HiddenFailure(unwritten(name).summary, attempted=False)
        # A mistake is named only if it also matches on the visible examples.
        groups = dict.fromkeys([self.group, "visible"])
        with running_in(self.file.folder):
            examples = cases(self.task, "visible") if self.group != "visible" else ()
            known = [mistake_outcomes(self.task, group) for group in groups]
        further = self._attempt(examples, lent) if examples else _Attempt({}, None, ())
        results = {**attempt.results, **further.results}
        all_cases, outcomes = list(results), list(results.values())
        theirs = {mistake: [o for part in known for o in part[mistake]] for mistake in known[0]}
        test = "its check" if self.group == "visible" else "a hidden test"
        lines = by_labels(f"{name} fails {test}", attempt.failed)
        return HiddenFailure(
            "\n".join(lines + python_advice(all_cases, outcomes)),
            diagnose(all_cases, outcomes, theirs),
            staff_detail="\n".join(explain(name, *attempt.failed[0])),
        )
