"""Runs the tests on one hand-in.

The visible parts run first, and supply all that the student will read. Then every test runs
whole, in order, and supplies the points. Nothing that the student's code says in that second
round is shown to them, since by then it has seen hidden inputs.
"""

import contextlib
import random
import signal
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from autograder.base.records import Doubt, Run, Verdict
from autograder.execution import figures
from autograder.execution.cell_output import CappedText, fresh_namespace, printed, raised
from autograder.execution.plan import Plan, Script, Step
from autograder.execution.process import Stopped
from autograder.execution.proxies import Proxies
from autograder.execution.session import Exhausted, Session
from autograder.execution.verdicts import NOT_ATTEMPTED, Ending, judge


class Runner:
    def __init__(self, plan: Plan, session: Session) -> None:
        self.plan, self.session = plan, session
        self.proxies = Proxies(session)
        self.index = {cell.place: index for index, cell in enumerate(session.cells)}
        self.exhausted = False

    def run(self) -> Run:
        try:
            with contextlib.suppress(Exhausted):
                self.session.process()
            visible = self._round(None)
            whole = self._round(visible)
        finally:
            self.session.stop()
        self._refuse_a_failed_set_up(whole)
        verdicts, doubts, failed_visibly = [], [], []
        outputs = self.session.outputs
        for step in self.plan.steps:
            if not (question := step.question):
                continue
            verdict = judge(question, visible[step.place], whole[step.place])
            verdict = replace(verdict, message=self.session.text(verdict.message))
            verdicts.append(verdict)
            outputs[self.index[step.place]] = _outputs(
                verdict, question.points, visible[step.place]
            )
            failed_visibly += (
                [question.name] if visible[step.place].error and whole[step.place].error else []
            )
            for package in sorted(whole[step.place].packages):
                cause = f"it needs the package {package}, which the grader lacks"
                doubts.append(Doubt(cause, (question.name,)))
        if self.exhausted:
            cause = "the notebook used up its time (notebook_seconds) before every test had run"
            doubts.append(Doubt(cause, tuple(verdict.question for verdict in verdicts)))
        return Run(tuple(verdicts), outputs, tuple(failed_visibly), tuple(doubts))

    def _round(self, visible: dict[int, Ending] | None) -> dict[int, Ending]:
        """The first round, or, given how that one ended, the second."""
        namespace = fresh_namespace()
        random.seed(0)
        np.random.seed(0)
        endings = {}
        for step in self.plan.steps:
            if visible is None:
                endings[step.place] = self._attempt(step, step.visible, namespace)
            elif self._is_settled(step, visible[step.place]):
                endings[step.place] = visible[step.place]
            else:
                endings[step.place] = self._attempt(step, step.whole, namespace)
        figures.show()
        return endings

    def _is_settled(self, step: Step, visible: Ending) -> bool:
        """Whether running it again could tell nothing new."""
        same = step.question and not step.question.hidden and step.whole.leaves_nothing
        return isinstance(visible.error, Stopped) or bool(same and not self.proxies.changed_data)

    def _refuse_a_failed_set_up(self, endings: dict[int, Ending]) -> None:
        """A test that lacks what a cell of ours should have set is no fault of the student's."""
        if not any(isinstance(ending.error, NameError) for ending in endings.values()):
            return
        for step in self.plan.steps:
            error = endings[step.place].error
            ours = not step.question and step.whole.mentions.isdisjoint(self.plan.answers)
            if ours and isinstance(error, Exception) and not isinstance(error, NameError):
                raise RuntimeError(f"cell {step.place + 1} of the source failed with {error!r}")

    def _attempt(self, step: Step, script: Script, namespace: dict[str, Any]) -> Ending:
        settings = self.session.environment.settings
        output = CappedText(settings.output_characters)
        value = None
        error: BaseException | None = None
        try:
            if script.source:
                self.proxies.install(step, namespace)
                with _watched(output, settings.cell_seconds):
                    value, error = _execute(script, namespace)
                error = self.proxies.stopped or error
        except Stopped as reason:
            error = reason
        except Exhausted:
            self.exhausted = True
            error = Stopped("took too long over the whole notebook, so this test was not run")
        if error is None:
            return Ending(script.source, output.getvalue(), value)
        if stopped := isinstance(error, Stopped):
            self.session.stop(error)
        missing = (
            [] if stopped else sorted(script.mentions.intersection(step.names) - set(namespace))
        )
        return Ending(
            script.source,
            output.getvalue(),
            error=error,
            undefined=self._undefined(step, missing[0]) if missing else None,
            last_call=self.proxies.describe_last_call(),
            packages=frozenset(self.proxies.packages | self.proxies.lacked_by(script)),
        )

    def _undefined(self, step: Step, name: str) -> Verdict:
        question = step.question.name if step.question else ""
        index = self.index[self.plan.answers[name]]
        if not self.session.cells[index].touched:
            return Verdict(question, 0, NOT_ATTEMPTED, attempted=False)
        error = self.session.errors.get(index)
        cause = f"Its cell failed with {error[0]}: {error[1]}" if error else "Check its spelling."
        return Verdict(question, 0, f"Your notebook does not define {name}. {cause}")


def _execute(script: Script, namespace: dict[str, Any]) -> tuple[object, BaseException | None]:
    try:
        exec(script.body, namespace)
        return (eval(script.result, namespace) if script.result else None), None
    except (Exception, SystemExit) as error:
        return None, error


@contextlib.contextmanager
def _watched(output: CappedText, seconds: float) -> Iterator[None]:
    """A wrong answer can send the test itself into an endless loop."""

    def interrupt(*_: object) -> None:
        raise Stopped("kept the test running past the time limit")

    signal.signal(signal.SIGPROF, interrupt)
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.1)
    try:
        with contextlib.redirect_stdout(output), contextlib.redirect_stderr(output):
            yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def _outputs(verdict: Verdict, points: float, visible: Ending) -> list[dict[str, Any]]:
    """A test cell's outputs, from which nbgrader would read the same points."""
    shown = printed(visible.printed)
    if verdict.points == 0 and verdict.message:
        return [*shown, raised("Failed", verdict.message)]
    if verdict.points < points:
        result = {"data": {"text/plain": str(verdict.points)}, "metadata": {}, "execution_count": 1}
        return [*shown, {"output_type": "execute_result", **result}]
    return shown or printed("Passed.\n")
