"""Turns how a test cell ended into points, and into words that give no hidden test away."""

import numbers
from collections.abc import Collection
from typing import Any

import numpy as np

from autograder.base.errors import Stopped
from autograder.base.records import Question, Verdict
from autograder.checks import CheckFailed
from autograder.checks.by_hand import in_comment
from autograder.checks.cases import RAISED_AT
from autograder.execution import serialization
from autograder.execution.cell_output import printed, raised
from autograder.execution.plan import Step
from autograder.execution.scripts import Ending, Script
from autograder.execution.session import Session
from autograder.tasks.hidden_failure import HiddenFailure

NOT_ATTEMPTED = "Not attempted yet."


def judge(question: Question, visible: Ending, whole: Ending) -> Verdict:
    """The points come from the whole cell, and the words from its visible part where they can."""
    if whole.error is None:
        return _from_value(question, whole)
    if whole.undefined:
        return whole.undefined
    # A task's own advice is the author's text, so it is safe whichever round it comes from.
    mistakes = whole.error.mistakes if isinstance(whole.error, CheckFailed) else ()
    detail = whole.error.staff_detail if isinstance(whole.error, HiddenFailure) else _in_full(whole)
    # With lent functions, the second round may get further than an unwritten or endless helper.
    informative = _is_attempted(visible.error) and not isinstance(visible.error, Stopped)
    from_task = isinstance(whole.error, HiddenFailure)
    shown = visible if visible.error and (informative or not from_task) else whole
    message = _message(shown, is_hidden=shown is not visible)
    attempted = _is_attempted(shown.error)
    return Verdict(question.name, 0, message, mistakes, attempted, detail if attempted else "")


def earns_all(question: Question, ending: Ending) -> bool:
    """Whether it earned every point, with no function lent."""
    passed = ending.error is None and not ending.lending
    return passed and _from_value(question, ending).points == question.points


def _is_attempted(error: BaseException | None) -> bool:
    if isinstance(error, CheckFailed):
        return error.attempted
    return not isinstance(error, NotImplementedError)


def _message(ending: Ending, is_hidden: bool) -> str:
    error = ending.error
    assert error
    if isinstance(error, NotImplementedError):
        return NOT_ATTEMPTED
    if isinstance(error, Stopped):
        return f"Your code {error}."
    if isinstance(error, HiddenFailure) or (isinstance(error, CheckFailed) and not is_hidden):
        return error.summary
    if not is_hidden:
        return _in_full(ending)
    if hint := ending.script.hint_in(error):
        return f"A hidden test failed: {hint}"
    if isinstance(error, AssertionError):
        return "A hidden test found a wrong result."
    return f"A hidden test ended with {serialization.exception_name(error)}."


def _in_full(ending: Ending) -> str:
    line = "".join(ending.script.source.split("\n")[ending.line - 1 : ending.line]).strip()
    error = f"{type(ending.error).__name__}: {ending.error}".strip(": \n")
    own = getattr(ending.error, RAISED_AT, "")
    parts = [line and f"This failed: {line}", error, own and f"at the line `{own}`"]
    return "\n".join(filter(None, [*parts, ending.last_call]))


def _from_value(question: Question, ending: Ending) -> Verdict:
    """nbgrader reads a closing number as partial credit, and anything else as a pass."""
    value = ending.value
    if value is None:
        return Verdict(question.name, question.points, lending=ending.lending)
    if isinstance(value, bool | np.bool_ | np.ndarray):
        points = question.points if np.all(value) else 0
    elif isinstance(value, numbers.Real):
        points = float(value) if 0 <= float(value) <= question.points else 0
    else:
        points = question.points
    misread = not (type(value) in (int, float) and points == value)
    lost = f"This test gave {points:g} of its {question.points:g} points."
    detail = f"The cell ends in {value!r:.80}, which nbgrader would misread as marks."
    return Verdict(
        question.name,
        points,
        message=lost if points < question.points else "",
        staff_detail=detail if misread else "",
        misread=misread,
    )


def undefined(
    session: Session, step: Step, script: Script, missing: Collection[str]
) -> Verdict | None:
    """The verdict on a test that failed, if it uses one of these answers, which do not exist."""
    name = min(script.mentions.intersection(missing), default=None)
    if name is None or step.question is None:
        return None
    index = session.index[session.plan.answers[name]]
    if not session.cells[index].touched:
        return Verdict(step.question.name, 0, NOT_ATTEMPTED, attempted=False)
    if commented := in_comment(name, [session.cells[index].source]):
        return Verdict(step.question.name, 0, commented.summary.partition("\n")[0])
    error = session.errors.get(index)
    cause = f"Its cell failed with {error[0]}: {error[1]}" if error else "Check its spelling."
    return Verdict(step.question.name, 0, f"Your notebook does not define {name}. {cause}")


def cell_outputs(verdict: Verdict, points: float, visible: Ending) -> list[dict[str, Any]]:
    """A test cell's outputs, from which nbgrader would read the same points."""
    shown = printed(visible.printed)
    if verdict.points == 0 and verdict.message:
        advice = [mistake.advice() for mistake in verdict.mistakes]
        return [*shown, raised("Failed", "\n".join([verdict.message, *advice]))]
    if verdict.points < points:
        result = {"data": {"text/plain": str(verdict.points)}, "metadata": {}, "execution_count": 1}
        return [*shown, {"output_type": "execute_result", **result}]
    return printed(verdict.lending) or shown or printed("Passed.\n")
