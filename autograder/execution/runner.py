"""Runs the tests on one hand-in.

The visible parts run first, and supply all that the student will read. Then every test runs
whole, in order, and supplies the points. Nothing that the student's code says in that second
round is shown to them, since by then it has seen hidden inputs and lent functions.
"""

import contextlib
import random
from typing import Any

import numpy as np

from autograder.base.errors import Stopped
from autograder.base.notebook_globals import notebook_globals
from autograder.execution import figures, serialization
from autograder.execution.cell_output import CappedText
from autograder.execution.plan import Step
from autograder.execution.process import CRASHED
from autograder.execution.proxies import Proxies
from autograder.execution.scripts import TEST_FILE, Ending, Script, failing_line
from autograder.execution.session import Exhausted, Session
from autograder.execution.time_limit import time_limit
from autograder.execution.verdicts import undefined
from autograder.tasks.definitions import TaskFault
from autograder.tasks.lending import LENDER

Endings = dict[int, Ending]  # by the cell's place
NOT_RUN = "took too long over the whole notebook, so this test was not run"


class Runner:
    """Runs the examiner's steps, which reach the student's functions through proxies."""

    def __init__(self, session: Session) -> None:
        self.plan, self.session = session.plan, session
        self.proxies = Proxies(session)

    def run(self) -> tuple[Endings, Endings]:
        """How each step ended in the visible round, and in the whole one."""
        try:
            with contextlib.suppress(Exhausted):
                self.session.process()
            visible = self._round(None)
            whole = self._round(visible)
        finally:
            self.session.stop()
        self._refuse_a_failed_set_up(whole)
        return visible, whole

    def _round(self, visible: Endings | None) -> Endings:
        """The first round, or, given how that one ended, the second."""
        namespace = notebook_globals() | {LENDER: None if visible is None else self.proxies}
        random.seed(0)
        np.random.seed(0)
        endings = {}
        for step in self.plan.steps:
            if visible is None:
                endings[step.place] = self._attempt(step, step.visible, namespace)
            elif self._needs_second_run(step, visible[step.place]):
                endings[step.place] = self._attempt(step, step.whole, namespace)
            else:
                endings[step.place] = visible[step.place]
        figures.show()
        return endings

    def _needs_second_run(self, step: Step, visible: Ending) -> bool:
        if step.checks_task and visible.error:
            return True  # it may pass with lent functions
        if isinstance(visible.error, Stopped):
            return False  # it would only use up the time again
        hidden = not step.question or step.question.hidden
        return hidden or not step.whole.has_no_effect or self.proxies.changed_data

    def _refuse_a_failed_set_up(self, endings: Endings) -> None:
        """A test that lacks what a given cell should have set is no fault of the student's."""
        if not any(isinstance(ending.error, NameError) for ending in endings.values()):
            return
        for step in self.plan.steps:
            error = endings[step.place].error
            ours = not step.question and step.whole.mentions.isdisjoint(self.plan.answers)
            if ours and isinstance(error, Exception) and not isinstance(error, NameError):
                raise SetUpFailed(f"cell {step.place + 1} of the source failed with {error!r}")

    def _attempt(self, step: Step, script: Script, namespace: dict[str, Any]) -> Ending:
        if not script.source:
            return Ending(script)
        settings, proxies = self.session.environment.settings, self.proxies
        output = CappedText(settings.output_characters)
        value = None
        error: BaseException | None = None
        try:
            proxies.install(step, namespace)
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
            self.session.stop(error)
        missing = set() if isinstance(error, Stopped) else set(step.names) - set(namespace)
        return Ending(
            script,
            output.getvalue(),
            error=error,
            line=failing_line(error, TEST_FILE),
            undefined=undefined(self.session, step, script, missing),
            last_call=proxies.describe_last_call(),
            packages=frozenset(proxies.packages | proxies.lacked_by(script)),
            converted=proxies.converted,
        )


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
            error=session.error_type(error)(session.text(error["text"])),
            line=int(error["line"]),
            undefined=undefined(session, step, script, set(reply["missing"]) & set(step.names)),
            packages=frozenset([session.text(error["package"])]) - {""},
        )
    except Exception:  # the reply does not have the agreed form
        return Ending(script, error=Stopped(CRASHED))
