"""Names a mistake by comparing a function's results with those of the known mistakes."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import Array, as_arrays, is_right, parts_of, resembles, shapes
from autograder.checks.failure import Mistake

EXTRA_AXIS = Mistake(
    "returning the right numbers in the wrong shape",
    "A number has no axes and a vector has one, so a column or a row of shape (n, 1) or (1, n) "
    "is neither. Compare the shape of your result with the contract.",
)


def diagnose(
    cases: Sequence[Case], outcomes: Sequence[Outcome], known: Mapping[Mistake, Sequence[Outcome]]
) -> tuple[Mistake, ...]:
    """The known mistake whose outcomes match these on every case, if exactly one does."""
    found = [mistake for mistake in known if _explains(known[mistake], cases, outcomes)]
    if not found and all(map(_right_but_for_axes, outcomes, cases)):
        wrong_shape = not all(is_right(o.value, case) for o, case in zip(outcomes, cases))
        return (EXTRA_AXIS,) if wrong_shape else ()
    return tuple(found) if len(found) == 1 else ()


def python_advice(cases: Sequence[Case], outcomes: Sequence[Outcome]) -> list[str]:
    """Advice on common errors of Python itself, which apply to any function."""
    if all("bitwise_xor" in o.error_text or "for ^:" in o.error_text for o in outcomes):
        return ["In Python a power is written `a ** 2`. The sign ^ means something else."]
    if any(outcome.error for outcome in outcomes):
        return []
    if all(outcome.value is None for outcome in outcomes):
        return [
            "It gives back None. Does it end in `return`? Printing a result does not return it."
        ]
    if all(isinstance(outcome.value, str) for outcome in outcomes):
        return ["It gives back text. Return the value itself, with no quotes or words around it."]
    if all(map(_is_first_of_several, outcomes, cases)):
        return [
            "It gives back several things, and the first of them is the answer. Some functions, "
            "such as np.linalg.lstsq, return extras beside their result."
        ]
    results = [as_arrays(o.value, case.expected) for o, case in zip(outcomes, cases)]
    wrong = [
        (got, case) for got, o, case in zip(results, outcomes, cases) if not is_right(o.value, case)
    ]
    if wrong and all(_is_cut_short(got, case, None) for got, case in wrong):
        return [
            "The results are right but for their fractions, which are gone. "
            "An array of integers does that to whatever is stored in it."
        ]
    if wrong and any(all(_is_cut_short(*pair, places) for pair in wrong) for places in range(1, 9)):
        return ["The results look rounded. Return every digit, and round only when you print."]
    return []


def _explains(theirs: Sequence[Outcome], cases: Sequence[Case], mine: Sequence[Outcome]) -> bool:
    # Unrelated mistakes raise the same exceptions, so only a shared wrong value is evidence.
    evidence = any(not o.error and not is_right(o.value, case) for o, case in zip(theirs, cases))
    return evidence and all(map(_same_symptom, mine, theirs, cases))


def _same_symptom(outcome: Outcome, other: Outcome, case: Case) -> bool:
    # On a test of accuracy, two programs with the same flaw have different rounding errors.
    # So compare only whether each passed.
    if case.digits:
        answered = shapes(outcome.value, case.expected) == shapes(other.value, case.expected)
        gave_up = "LinAlgError" in (outcome.error, other.error)
        alike = is_right(outcome.value, case) == is_right(other.value, case)
        return alike and (answered or gave_up)
    return resembles(outcome, other, case)


def _right_but_for_axes(outcome: Outcome, case: Case) -> bool:
    arrays = as_arrays(outcome.value, case.expected)
    wanted = [np.shape(part) for part in parts_of(case.expected)]
    if arrays is None or any(
        array.squeeze().shape != np.empty(shape).squeeze().shape
        for array, shape in zip(arrays, wanted)
    ):
        return False
    return is_right(_laid_out([a.reshape(shape) for a, shape in zip(arrays, wanted)], case), case)


def _is_first_of_several(outcome: Outcome, case: Case) -> bool:
    value = outcome.value
    return isinstance(value, tuple) and len(value) > 1 and is_right(value[0], case)


def _is_cut_short(arrays: list[Array] | None, case: Case, places: int | None) -> bool:
    """Whether this is the expected result, rounded to so many places or cut to whole numbers."""
    if arrays is None or shapes(case.expected, case.expected) != [a.shape for a in arrays]:
        return False
    expected = [np.asarray(part, dtype=float) for part in parts_of(case.expected)]
    cut = [np.trunc(part) if places is None else part.round(places) for part in expected]
    # Zeros alone show nothing: a function that always returns 0 would match.
    return any(part.any() for part in cut) and all(map(np.array_equal, arrays, cut))


def _laid_out(arrays: list[Array], case: Case) -> Any:
    return tuple(arrays) if isinstance(case.expected, tuple) else arrays[0]
