"""Warns a student of code that their NumPy accepts and that a later one, the grader's, may not."""

from __future__ import annotations

import inspect
import platform
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np

# Names that NumPy 1.23 has and NumPy 2.6 lacks, with what to write in their place.
REMOVED_FROM_NUMPY = {
    "mat": "np.asmatrix",
    "float_": "float",
    "float": "float",
    "int": "int",
    "complex_": "complex",
    "longfloat": "np.longdouble",
    "asfarray": "np.asarray(..., dtype=float)",
    "asscalar": "the method .item()",
    "NaN": "np.nan",
    "NAN": "np.nan",
    "Inf": "np.inf",
    "Infinity": "np.inf",
    "infty": "np.inf",
    "NINF": "-np.inf",
    "product": "np.prod",
    "cumproduct": "np.cumprod",
    "alltrue": "np.all",
    "sometrue": "np.any",
    "round_": "np.round",
    "in1d": "np.isin",
    "msort": "np.sort",
    "row_stack": "np.vstack",
    "bool8": "bool",
    "RankWarning": "np.exceptions.RankWarning",
    "ComplexWarning": "np.exceptions.ComplexWarning",
    "VisibleDeprecationWarning": "np.exceptions.VisibleDeprecationWarning",
    "trapz": "np.trapezoid",
    "math": "the module math",
}
REMOVED_NAME = re.compile(rf"\b(?:np|numpy)\.({'|'.join(REMOVED_FROM_NUMPY)})\b")


def versions() -> str:
    return f"Python {platform.python_version()} and NumPy {np.__version__}"


@contextmanager
def warning_of_deprecations(name: str, functions: Iterable[Any]) -> Iterator[None]:
    """Prints what these functions name, or call within this context, that NumPy is dropping."""
    with warnings.catch_warnings(record=True) as raised:
        warnings.simplefilter("ignore")
        warnings.simplefilter("always", DeprecationWarning)
        yield
    notes = [f"np.{old}: write {REMOVED_FROM_NUMPY[old]}." for old in _removed_names(functions)]
    notes += [str(warning.message).strip().partition("\n")[0] for warning in raised]
    if notes:
        print(f"{name} uses something that newer versions of NumPy drop. It may fail when marked:")
        print("\n".join(f"  {note}" for note in dict.fromkeys(notes)))


def _removed_names(functions: Iterable[Any]) -> list[str]:
    found = []
    for function in functions:
        with suppress(OSError, TypeError):  # its source is not always kept
            found += REMOVED_NAME.findall(re.sub("#.*", "", inspect.getsource(function)))
    return found
