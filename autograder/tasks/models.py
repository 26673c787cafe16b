"""Scores a model of the student's own choosing on rows that they never received."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from autograder import datasets
from autograder.base.errors import Stopped
from autograder.checks.cases import Case, Outcome, call_each
from autograder.checks.comparing import Array, as_array
from autograder.checks.failure import CheckFailed, unwritten
from autograder.checks.function_check import Namespace
from autograder.checks.judging import captured_output, find_function, is_unwritten
from autograder.datasets.held_out import HELD_OUT_FILE
from autograder.tasks.definitions import TaskFault
from autograder.tasks.hidden_failure import HiddenFailure
from autograder.tasks.lending import Functions, Lender, lender_for, lending_note, loan
from autograder.tasks.loading import required_tasks
from autograder.tasks.tables import seeded, with_ones

MARGIN = 0.98  # of the baseline's RMSE, so that a copy of the baseline does not pass by luck
MEMORISED = 3  # a held-out RMSE of this many times the training RMSE
LEAKED = 0.8  # of the mean's RMSE: a fit to shuffled responses has no honest way to get below it
Failure = BaseException | None


def check_model(
    assignment: str,
    name: str,
    namespace: Namespace,
    *,
    data: str,
    response: str,
    baseline: Sequence[str],
) -> None:
    """Raises CheckFailed unless the function `name(X, y, new_X)` predicts the held-out rows well.

    X has the data set's other numerical columns, in their order. The model must beat least squares
    with an offset and the columns in `baseline`, and must neither memorise y nor ignore it.
    """
    file = required_tasks(assignment)
    split = _split(file.path.parent, data, response, tuple(baseline))
    try:
        function = find_function(name, namespace)
    except CheckFailed as missing:
        raise HiddenFailure(missing.summary, attempted=missing.attempted) from None
    attempt = partial(_failure, name, function, split)
    failure, how = attempt(), "passed"
    if failure and (lender := lender_for(namespace)):
        failure, lent = _retried(attempt, failure, lender, file.solution.functions_before(name))
        how = how if failure else lending_note(lender, name, lent)
    if failure:
        raise failure
    print(f"{name}: {how}.")


def _retried(
    attempt: Callable[[], Failure], own: BaseException, lender: Lender, earlier: Functions
) -> tuple[Failure, Sequence[str]]:
    """How the model does with right earlier functions, and which of them it needed."""
    with loan(lender, earlier) as called:
        failure = attempt()
    if not called:
        return own, ()
    # One alone may be enough. That keeps any extra option that the student gave to the others.
    for name, function in () if isinstance(own, Stopped) else earlier.items():
        with loan(lender, {name: function}):
            if not attempt():
                return None, [name]
    return failure, called


@dataclass(frozen=True)
class _Split:
    calls: list[Case]  # each `expected` holds the observed responses
    baseline_rmse: float
    mean_rmse: float


@cache
def _split(folder: Path, data: str, response: str, baseline: tuple[str, ...]) -> _Split:
    (header, *given), (_, *held_out) = datasets.split(data, folder)
    if not (given and held_out):
        raise TaskFault(f"{folder / HELD_OUT_FILE} must hold out some rows of {data}, and not all.")
    numerical = [title for title in header if title not in datasets.TEXT_COLUMNS]
    if unknown := {response, *baseline}.difference(numerical):
        raise TaskFault(
            f"{folder}: a test cell names the column {min(unknown)!r}, which {data} lacks. "
            f"Name one of: {', '.join(numerical)}."
        )

    def columns(titles: Sequence[str]) -> list[Array]:
        places = [header.index(title) for title in titles]
        return [np.array(rows)[:, places].astype(float) for rows in (given, held_out)]

    X, new_X = columns([title for title in numerical if title != response])
    y, new_y = (part[:, 0] for part in columns([response]))
    simple, new_simple = map(with_ones, columns(baseline))
    shuffled = seeded(data).permutation(y)
    return _Split(
        [
            Case("the held-out rows", {"X": X, "y": y, "new_X": new_X}, new_y, 0),
            Case("the rows that it was fitted to", {"X": X, "y": y, "new_X": X}, y, 0),
            Case("shuffled responses", {"X": X, "y": shuffled, "new_X": new_X}, new_y, 0),
        ],
        baseline_rmse=_rmse(new_simple @ np.linalg.lstsq(simple, y, rcond=None)[0], new_y),
        mean_rmse=_rmse(y.mean(), new_y),
    )


def _rmse(predicted: Any, observed: Array) -> float:
    with np.errstate(over="ignore"):
        return float(np.sqrt(np.mean((predicted - observed) ** 2)))


def _error_of(case: Case, outcome: Outcome) -> float:
    """The RMSE of a call's predictions. It is infinite if the call gave none of the right shape."""
    predicted = as_array(outcome.value)
    if predicted is None or predicted.shape != case.expected.shape:
        return np.inf
    return _rmse(predicted, case.expected)


def _failure(name: str, function: Callable[..., Any], split: _Split) -> Failure:
    """Only staff see the errors' sizes: a function could use them to report a hidden input."""
    try:
        with captured_output(shown=False):
            outcomes = call_each(function, split.calls)
    except Stopped as reason:
        return reason
    if is_unwritten(outcomes):
        return HiddenFailure(unwritten(name).summary, attempted=False)
    errors = list(map(_error_of, split.calls, outcomes, strict=True))
    # The last call may fail: a sound method can find nothing to fit in shuffled responses.
    for case, outcome, error in zip(split.calls[:-1], outcomes, errors, strict=False):
        if outcome.error:
            summary = f"{name} raised {outcome.error}, on {case.label}."
            return HiddenFailure(summary, staff_detail=outcome.error_text)
        if not np.isfinite(error):
            return HiddenFailure(
                f"{name} must return a vector with one finite number for each new row. "
                f"On {case.label}, it did not."
            )
    held_out, training, shuffled = errors
    if shuffled < LEAKED * split.mean_rmse:
        cause = (
            "still predicts the held-out rows when the responses that it is given are shuffled. "
            "So it takes responses from somewhere else, which is data leakage. Fit the model "
            "inside the function, to its arguments."
        )
    elif held_out > MEMORISED * training:
        cause = (
            f"overfits: its RMSE on the held-out rows is more than {MEMORISED} times its RMSE on "
            "the rows that it was fitted to. Choose a model by its cross-validation error."
        )
    elif held_out > MARGIN * split.baseline_rmse:
        cause = (
            f"does not beat this baseline by {1 - MARGIN:.0%} on the held-out rows, where the "
            f"baseline's RMSE is {split.baseline_rmse:.2f}."
        )
    else:
        return None
    detail = f"RMSE: {held_out:.3g} held out, {training:.3g} in training, {shuffled:.3g} shuffled."
    return HiddenFailure(f"{name} {cause}", staff_detail=detail)
