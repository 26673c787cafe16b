"""Calls a student's function on a test case, and records the outcome."""

from __future__ import annotations

import builtins
import copy
import linecache
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from autograder.checks.library_calls import LibraryCall, LibraryWatch

# An error that came from another process has no traceback. It has its `own_line` under this name.
RAISED_AT = "raised_at"


@dataclass(frozen=True, eq=False)
class Case:
    label: str  # what kind of input it is, in words that any student may see
    arguments: dict[str, Any]
    expected: Any  # a number or an array, or a tuple of them
    tolerance: Any  # how far each entry may be off, laid out like `expected`
    digits: int = 0  # the correct digits that it asks for, where accuracy is the point
    indices: bool = False  # the result must be of an integer type, so that it can index an array


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    error: str = ""  # the built-in type of the exception, if one was raised
    error_text: str = ""
    changed: tuple[str, ...] = ()  # the arguments that the call changed
    library_call: LibraryCall | None = None  # one that the question asks it to do without


def call(function: Callable[..., Any], case: Case) -> Outcome:
    return call_each(function, [case])[0]


def call_each(
    function: Callable[..., Any], cases: Sequence[Case], without: Sequence[str] = ()
) -> list[Outcome]:
    """Calls it on copies, so that a case can be used again whatever the function does."""
    copies = [tuple(map(copy.copy, case.arguments.values())) for case in cases]
    watch = LibraryWatch(without)
    if hasattr(function, "call_on_each"):  # the grader's proxy, which sends them in one message
        results = function.call_on_each(copies, watch)
    else:
        results = [partial(watch.run, function, *arguments) for arguments in copies]
    return list(map(partial(_outcome, watch), results, cases, copies))


def _outcome(
    watch: LibraryWatch, result: Callable[[], Any], case: Case, copies: tuple[Any, ...]
) -> Outcome:
    try:
        value = result()
    except Exception as error:
        return Outcome(None, _built_in_type(error), _with_own_line(error), library_call=watch.found)
    changed = tuple(
        name
        for (name, before), after in zip(case.arguments.items(), copies)
        if not unchanged(before, after)
    )
    return Outcome(_snapshot(value), changed=changed, library_call=watch.found)


def unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, np.ndarray):
        return bool(before.shape == after.shape and before.tobytes() == after.tobytes())
    return before is after or bool(np.array_equal(before, after))


def _snapshot(value: Any) -> Any:
    """The value as it is now: a later call may write over an array that this one returned."""
    if isinstance(value, tuple):
        return tuple(_snapshot(part) for part in value)
    return value.copy() if isinstance(value, (np.ndarray, list)) else value


def _built_in_type(error: Exception) -> str:
    # Not the error's own class: a student could put a hidden input into that name.
    return next(
        kind.__name__
        for kind in type(error).__mro__
        if kind is np.linalg.LinAlgError or kind is getattr(builtins, kind.__name__, None)
    )


def _with_own_line(error: Exception) -> str:
    text, line = str(error).partition("\n")[0][:300], getattr(error, RAISED_AT, own_line(error))
    return f"{text}\nat the line `{line}`" if line else text


def own_line(error: BaseException) -> str:
    """The last line of the notebook that the error passed through."""
    lines = [
        linecache.getline(frame.f_code.co_filename, number or 0)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == "__main__"
    ]
    return lines[-1].strip()[:300] if lines else ""
