"""Turns how a test cell ended into points, and into words that give no hidden test away."""

import numbers
import traceback
from dataclasses import dataclass

import numpy as np

from autograder.base.records import Mistake, Question, Verdict
from autograder.checks import CheckFailed
from autograder.execution import serialization
from autograder.execution.plan import TEST_FILE
from autograder.execution.process import Stopped

NOT_ATTEMPTED = "Not attempted yet."


@dataclass(frozen=True)
class Ending:
    """How one run of a test cell ended."""

    source: str
    printed: str = ""
    value: object = None  # of its closing expression
    error: BaseException | None = None
    undefined: Verdict | None = None  # the reason, where an answer that it needs does not exist
    last_call: str = ""
    packages: frozenset[str] = frozenset()  # whose absence it ran into


def judge(question: Question, visible: Ending, whole: Ending) -> Verdict:
    """The points come from the whole cell, and the words from its visible part where they can."""
    if whole.error is None:
        return _from_value(question, whole.value)
    if whole.undefined:
        return whole.undefined
    error = visible.error or whole.error
    if isinstance(error, CheckFailed):
        # A visible check that failed only after the hidden ones may be holding their inputs.
        safe = visible.error or not visible.source or error.staff_detail
        return Verdict(
            question.name,
            0,
            str(error) if safe else "This check passed at first, and failed when run again.",
            tuple(Mistake(m.name, m.section, m.page) for m in error.mistakes),
            error.attempted,
            getattr(whole.error, "staff_detail", ""),
        )
    if isinstance(error, NotImplementedError):
        return Verdict(question.name, 0, NOT_ATTEMPTED, attempted=False)
    if isinstance(error, Stopped):
        message = f"Your code {error}."
    elif visible.error:
        message = _in_full(visible)
    elif isinstance(error, AssertionError):
        message = "A hidden test found a wrong result (AssertionError)."
    else:
        message = f"A hidden test ended with {serialization.exception_name(error)}."
    return Verdict(question.name, 0, message, staff_detail=_in_full(whole))


def _in_full(ending: Ending) -> str:
    assert ending.error
    frames = traceback.walk_tb(ending.error.__traceback__)
    number = next((line for frame, line in frames if frame.f_code.co_filename == TEST_FILE), 0)
    line = "".join(ending.source.split("\n")[number - 1 : number]).strip()
    error = f"{type(ending.error).__name__}: {ending.error}".strip(": \n")
    return "\n".join(filter(None, [line and f"This failed: {line}", error, ending.last_call]))


def _from_value(question: Question, value: object) -> Verdict:
    """nbgrader reads a closing number as partial credit, and anything else as a pass."""
    if value is None:
        return Verdict(question.name, question.points)
    if isinstance(value, bool | np.bool_ | np.ndarray):
        points = question.points if np.all(value) else 0
    elif isinstance(value, numbers.Real):
        points = float(value) if 0 <= float(value) <= question.points else 0
    else:
        points = question.points
    proper = type(value) in (int, float) and points == value
    lost = f"This test gave {points:g} of its {question.points:g} points."
    misread = f"The cell ends in {value!r:.80}, which nbgrader would misread as marks."
    return Verdict(
        question.name,
        points,
        message=lost if points < question.points else "",
        staff_detail="" if proper else misread,
    )
