"""Runs the tests on one hand-in.

The visible parts run first, each where it stands, and supply all that the student will read. Then
every test runs whole, and supplies the points. Nothing that the student's code says from then on
is shown to them, since it has seen hidden inputs and lent functions.

A question counts as the notebook stands at its check or at the end, whichever earns more. The two
are nearly always the same, and digests of the answers show when they are. Then one is enough.
"""

import contextlib
import errno
import random
from dataclasses import dataclass
from typing import Any

import numpy as np

from autograder.base.errors import Stopped
from autograder.base.notebook_globals import notebook_globals
from autograder.base.records import Question
from autograder.execution import figures, serialization
from autograder.execution.cell_output import CappedText
from autograder.execution.plan import Step
from autograder.execution.process import CRASHED
from autograder.execution.proxies import Proxies
from autograder.execution.scripts import TEST_FILE, Ending, Script, failing_line
from autograder.execution.session import Exhausted, Session
from autograder.execution.time_limit import time_limit
from autograder.execution.verdicts import earns_all, undefined
from autograder.tasks.definitions import TaskFault
from autograder.tasks.lending import LENDER

Endings = dict[int, Ending]  # by the cell's place
NOT_RUN = "took too long over the whole notebook, so this test was not run"


@dataclass(frozen=True)
class Rounds:
    """How the steps ended, on the notebook as it stood either at each step or at its end."""

    visible: Endings
    whole: Endings


class Runner:
    """Runs the examiner's steps, which reach the student's functions through proxies."""

    def __init__(self, session: Session) -> None:
        self.plan, self.session = session.plan, session
        self._states: dict[int, dict[str, object]] = {}  # of the answers at each test, by place

    def run(self) -> list[Rounds]:
        """One set of rounds or, where that could cost points, two: at the checks and at the end."""
        try:
            results = self._run()
        finally:
            self.session.stop()
        for rounds in results:
            self._refuse_a_failed_set_up(rounds.whole)
        return results

    def _run(self) -> list[Rounds]:
        at_checks = at_end = Proxies(self.session)
        visible = visible_at_end = self._first_round(at_checks)
        if changed := self._changed_by_the_end():
            at_end = Proxies(self.session)
            visible_at_end = self._round(at_end, None)
        self.session.keeps_output = False
        last = Rounds(visible_at_end, self._round(at_end, visible_at_end))
        if all(p in last.whole and earns_all(q, last.whole[p]) for p, q in changed.items()):
            return [last]
        return [Rounds(visible, self._round(at_checks, visible, in_place=True)), last]

    def _first_round(self, proxies: Proxies) -> Endings:
        """Runs the visible parts where they stand, and notes the state of the answers there."""
        namespace, endings = _new_namespace(None), {}
        in_sandbox = {step.place for step in self.plan.sandbox_steps if step.question}
        states: dict[str, object] = {}
        follows = None  # the cell after the last test: a test there finds the same states
        for step in self.plan.all_steps:
            self.session.go_to(step.place)
            if step.question:
                if self.session.index[step.place] != follows:
                    states = self.session.states(self.plan.tested.intersection(step.names))
                self._states[step.place], follows = states, self.session.index[step.place] + 1
            if step.place not in in_sandbox:
                endings[step.place] = self._attempt(proxies, step, step.visible, namespace)
        figures.show()
        return endings

    def _changed_by_the_end(self) -> dict[int, Question]:
        """The tests whose answers a later cell has changed, by place."""
        self.session.go_to(None)
        final = self.session.states(self.plan.tested)
        return {
            step.place: step.question
            for step in self.plan.all_steps
            if step.question and self._states[step.place].items() - final.items()
        }

    def _round(self, proxies: Proxies, visible: Endings | None, in_place: bool = False) -> Endings:
        """Runs the visible parts or, given how those ended, the whole tests."""
        namespace, endings = _new_namespace(None if visible is None else proxies), {}
        for step in self.plan.steps:
            self.session.go_to(step.place if in_place else None)
            if visible is None:
                endings[step.place] = self._attempt(proxies, step, step.visible, namespace)
            elif _needs_second_run(step, visible[step.place], proxies):
                endings[step.place] = self._attempt(proxies, step, step.whole, namespace)
            else:
                endings[step.place] = visible[step.place]
        figures.show()
        return endings

    def _refuse_a_failed_set_up(self, endings: Endings) -> None:
        """A test that lacks what a given cell should have set is no fault of the student's."""
        if not any(isinstance(ending.error, NameError) for ending in endings.values()):
            return
        for step in self.plan.steps:
            error = endings[step.place].error
            ours = not step.question and step.whole.mentions.isdisjoint(self.plan.answers)
            if ours and isinstance(error, Exception) and not isinstance(error, NameError):
                raise SetUpFailed(f"cell {step.place + 1} of the source failed with {error!r}")

    def _attempt(
        self, proxies: Proxies, step: Step, script: Script, namespace: dict[str, Any]
    ) -> Ending:
        if not script.source:
            return Ending(script)
        settings = self.session.environment.settings
        output = CappedText(settings.output_characters)
        value = None
        error: BaseException | None = None
        try:
            proxies.install(step, script, namespace)
            with (
                # A wrong answer can send the test itself into an endless loop.
                time_limit(settings.cell_seconds, "kept the test running past the time limit"),
                contextlib.redirect_stdout(output),
                contextlib.redirect_stderr(output),
            ):
                value = script.run(namespace)
        except TaskFault:
            raise
        except (Exception, SystemExit, Stopped) as raised:
            error = raised
        except Exhausted:
            error = Stopped(NOT_RUN)
        error = proxies.stopped or error  # a test's bare `except:` may have caught it
        if error is None:
            lending, converted = proxies.lending_note, proxies.converted
            return Ending(script, output.getvalue(), value, lending=lending, converted=converted)
        if isinstance(error, Stopped):
            self.session.stop()
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            self.session.machine_faults.append(f"a test could not write a file: {error}")
        missing = set() if isinstance(error, Stopped) else set(step.names) - set(namespace)
        return Ending(
            script,
            output.getvalue(),
            error=error,
            line=failing_line(error, TEST_FILE),
            undefined=undefined(self.session, step, script, missing),
            last_call=proxies.describe_last_call(),
            differences=frozenset(proxies.differences),
            converted=proxies.converted,
        )


def _new_namespace(lender: Proxies | None) -> dict[str, Any]:
    random.seed(0)
    np.random.seed(0)
    return notebook_globals() | {LENDER: lender}


def _needs_second_run(step: Step, visible: Ending, proxies: Proxies) -> bool:
    if step.checks_task and visible.error:
        return True  # it may pass with lent functions
    if isinstance(visible.error, Stopped):
        return False  # it would only use up the time again
    hidden = not step.question or step.question.hidden
    return hidden or not step.whole.has_no_effect or proxies.changed_data


class SetUpFailed(RuntimeError):
    """One of the instructor's own cells failed in the examiner."""


def run_in_sandbox(session: Session, scripts: dict[int, Script], first: Session) -> Endings:
    """Runs a notebook with these tests in their places, as nbgrader would, in a new process.

    `first` ran the notebook before any test. Only its cells' errors may be quoted to the student.
    """
    try:
        with contextlib.suppress(Exhausted):
            session.process()
    finally:
        session.stop()
    steps, replies = {step.place: step for step in session.plan.sandbox_steps}, session.test_replies
    return {
        place: _ending(first, steps[place], script, replies.get(place, Stopped(NOT_RUN)))
        for place, script in scripts.items()
    }


def _ending(
    session: Session, step: Step, script: Script, reply: dict[str, Any] | Stopped
) -> Ending:
    if not script.source:
        return Ending(script)
    if isinstance(reply, Stopped):
        return Ending(script, error=reply)
    try:
        printed = session.text(reply["printed"])
        if "error" not in reply:
            return Ending(script, printed, serialization.decode(reply["value"]))
        error = reply["error"]
        return Ending(
            script,
            printed,
            error=session.exception(error),
            line=int(error["line"]),
            undefined=undefined(session, step, script, set(reply["missing"]) & set(step.names)),
            differences=frozenset([session.text(error["difference"])]),
        )
    except Exception:  # the reply does not have the agreed form
        return Ending(script, error=Stopped(CRASHED))
