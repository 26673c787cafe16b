"""Whether a result is right, and whether two results are the same."""

from __future__ import annotations

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from autograder.checks.cases import Case, Outcome

Array = NDArray[np.float64]

# Two ways to write the same wrong formula agree at least this closely.
RESEMBLANCE = 1e-7


def as_array(value: Any) -> Array | None:
    """A number, list or array as an array of floats. None for anything else."""
    try:
        array = np.asarray(value)
        if array.dtype.kind == "c" and not array.imag.any():
            array = array.real
        if array.dtype.kind in "biuf" or all(isinstance(item, Real) for item in array.flat):
            return array.astype(float, copy=False)
    except (ValueError, TypeError, OverflowError):
        pass
    return None


def parts_of(value: Any) -> tuple[Any, ...]:
    return value if isinstance(value, tuple) else (value,)


def as_arrays(value: Any, like: Any) -> list[Array] | None:
    """One array for each of the results in `like`. None if the value does not split that way."""
    parts = [value]
    if isinstance(like, tuple):
        if not (isinstance(value, (tuple, list)) or getattr(value, "shape", None)):
            return None
        parts = list(value)
    arrays = [array for array in map(as_array, parts) if array is not None]
    return arrays if len(arrays) == len(parts) == len(parts_of(like)) else None


def shapes(value: Any, like: Any) -> list[tuple[int, ...]] | None:
    arrays = as_arrays(value, like)
    return None if arrays is None else [array.shape for array in arrays]


def is_right(value: Any, case: Case) -> bool:
    arrays = as_arrays(value, case.expected)
    return arrays is not None and all(
        array.shape == np.shape(expected) and (np.abs(array - expected) <= tolerance).all()
        for array, expected, tolerance in zip(
            arrays, parts_of(case.expected), parts_of(case.tolerance)
        )
    )


def resembles(outcome: Outcome, other: Outcome, case: Case) -> bool:
    """Whether two functions did the same with this case, apart from rounding."""
    if outcome.error or other.error:
        return outcome.error == other.error
    if is_right(other.value, case):
        return is_right(outcome.value, case)
    mine, theirs = as_arrays(outcome.value, other.value), as_arrays(other.value, other.value)
    if mine is None or theirs is None:
        return False
    # An entry that should be zero holds only rounding error, so also allow the case's tolerance.
    fits = shapes(other.value, case.expected) == shapes(case.expected, case.expected)
    floors = parts_of(case.tolerance) if fits else (0.0,)
    if len(floors) != len(theirs):
        floors = (0.0,) * len(theirs)
    return all(map(_nearly_equal, mine, theirs, floors))


def _nearly_equal(first: Array, second: Array, floor: Any) -> bool:
    if first.shape != second.shape:
        return False
    finite = np.isfinite(second)
    allowed = floor + RESEMBLANCE * np.abs(second[finite]).max(initial=0)
    return bool(np.where(finite, np.abs(first - second) <= allowed, ~np.isfinite(first)).all())
