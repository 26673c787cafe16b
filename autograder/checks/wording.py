"""Puts a failed call into a few lines: what was called, on what, and what came back."""

from __future__ import annotations

import reprlib
from typing import Any

import numpy as np

from autograder.checks.cases import Case, Outcome
from autograder.checks.comparing import as_array, as_arrays, is_right, parts_of, shapes
from autograder.checks.library_calls import LibraryCall

MOST_ENTRIES = 40  # shown of one array


def show(value: Any, digits: int = 6) -> str:
    if isinstance(value, tuple) and len(value) <= MOST_ENTRIES:
        return f"({', '.join(show(part, digits) for part in value)})"
    array = as_array(value)
    if array is None:
        return reprlib.repr(value)
    if np.asarray(value).dtype.kind == "b" and array.size <= MOST_ENTRIES:
        return str(np.asarray(value).tolist())
    text = np.array2string(
        array,
        separator=", ",
        threshold=MOST_ENTRIES,
        edgeitems=2,
        formatter={"float_kind": lambda number: f"{number + 0:.{digits}g}"},
    )
    return " ".join(text.split())


def describe(name: str, case: Case, outcome: Outcome) -> str:
    """For a visible case, or for staff: it gives the input away."""
    rows = [("called", f"{name}({', '.join(case.arguments)})")]
    rows += [("with", f"{key} = {show(value, 12)}") for key, value in case.arguments.items()]
    return "\n".join(f"  {label:<9}{text}" for label, text in rows + _results(case, outcome))


def changed_arguments(outcome: Outcome) -> str:
    return (
        f"It changed its argument {' and '.join(outcome.changed)}, which belongs to the caller. "
        "`a -= b` and `a[i] = b` write into the array a itself: make a new array, or a copy."
    )


def called_library(call: LibraryCall) -> str:
    where = f", in your {call.caller}" if call.caller.isidentifier() else ""
    return (
        f"It calls the library function `{call.name}`{where}. This question asks you to write "
        "the algorithm yourself. To compare your result with the library's, use another cell."
    )


def _results(case: Case, outcome: Outcome) -> list[tuple[str, str]]:
    if outcome.error:
        text, *line = outcome.error_text.splitlines() or [""]
        raised = [("raised", f"{outcome.error}: {text}"), *(("", part) for part in line)]
        return [("expected", show(case.expected)), *raised]
    alike = show(case.expected) == show(outcome.value) and not is_right(outcome.value, case)
    digits = 15 if alike or case.digits else 6
    expected, got = show(case.expected, digits), show(outcome.value, digits)
    wanted, found = shapes(case.expected, case.expected), shapes(outcome.value, case.expected)
    if wanted and found and wanted != found:
        expected, got = f"{expected}   ({_layout(wanted)})", f"{got}   ({_layout(found)})"
    elif isinstance(case.expected, tuple) and as_arrays(outcome.value, case.expected) is None:
        expected += f"   ({len(parts_of(case.expected))} results, as in `return a, b`)"
    elif case.digits:
        expected += f"   (to {case.digits} digits or more)"
    return [("expected", expected), ("got", got)]


def _layout(found: list[tuple[int, ...]]) -> str:
    number = "a single number" if len(found) == 1 else "a number"
    return ", ".join(f"shape {shape}" if shape else number for shape in found)
