"""Runs a function on cases that the student may see, and says what went wrong."""

from __future__ import annotations

import sys
import warnings
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from io import StringIO
from typing import Any

import numpy as np

from autograder.checks.cases import Case, Outcome, call
from autograder.checks.comparing import is_right, parts_of
from autograder.checks.failure import CheckFailed, undefined, unwritten
from autograder.checks.wording import called_library, changed_arguments, describe


@contextmanager
def captured_output(shown: bool) -> Iterator[None]:
    """Sends all output to stdout, or drops it. nbgrader takes any text on stderr for a failure."""
    stream = sys.stdout if shown else StringIO()
    with redirect_stdout(stream), redirect_stderr(stream), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        with np.errstate(all="ignore"):
            yield


def find_function(name: str, namespace: Mapping[str, Any]) -> Callable[..., Any]:
    if name not in namespace:
        raise undefined(name)
    function: Callable[..., Any] = namespace[name]
    if not callable(function):
        raise CheckFailed(
            f"{name} is not a function any more: a line such as `{name} = ...` has replaced it.\n"
            "Give that variable another name, and run the function's cell again."
        )
    return function


def is_unwritten(outcomes: Sequence[Outcome]) -> bool:
    """Whether the function, or one that it calls, is still the stub that came with the notebook."""
    return outcomes[0].error == "NotImplementedError"


def passes(outcome: Outcome, case: Case) -> bool:
    broke_a_rule = outcome.changed or outcome.library_call or has_floats_for_indices(outcome, case)
    return not broke_a_rule and is_right(outcome.value, case)


def has_floats_for_indices(outcome: Outcome, case: Case) -> bool:
    """Whether the result is right but for its type."""
    if not (case.indices and is_right(outcome.value, case)):
        return False
    arrays = map(np.asarray, outcome.value if isinstance(case.expected, tuple) else [outcome.value])
    return any(array.size and array.dtype.kind == "f" for array in arrays)


def explain(name: str, case: Case, outcome: Outcome) -> list[str]:
    lines = [f"{name} fails on {case.label}."]
    if not (outcome.library_call and is_right(outcome.value, case)):
        lines.append(describe(name, case, outcome))
    if has_floats_for_indices(outcome, case):
        lines.append("The numbers are right, but they are floats. Only an int can be an index.")
    if outcome.changed:
        lines.append(changed_arguments(outcome))
    if outcome.library_call:
        lines.append(called_library(outcome.library_call))
    return lines


def check_call(
    function: Callable[..., Any], args: tuple[Any, ...], expected: Any, hint: str = ""
) -> None:
    """Checks one call, to about six digits. For several results, `expected` is a tuple."""
    name = getattr(function, "__name__", "your function")
    allowed = [1e-6 * np.max(np.abs(part, dtype=float), initial=0) for part in parts_of(expected)]
    case = Case(
        "this example",
        dict(zip(_argument_names(function, len(args)), args)),
        expected,
        tuple(tolerance or 1e-9 for tolerance in allowed),
    )
    with captured_output(shown=True):
        outcome = call(function, case)
        if is_unwritten([outcome]):
            raise unwritten(name)
        if not passes(outcome, case):
            raise CheckFailed("\n".join([*explain(name, case, outcome), hint]).rstrip())
    print(f"{name} is right on one example.")


def _argument_names(function: Callable[..., Any], count: int) -> list[str]:
    """The function's own parameter names, or numbered ones if it takes too few."""
    code = getattr(function, "__code__", None)
    if code and code.co_argcount >= count:
        return list(code.co_varnames[:count])
    return [f"argument_{number + 1}" for number in range(count)]
