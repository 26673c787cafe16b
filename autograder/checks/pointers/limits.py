"""Stops a function that runs too long or grows too large, with neither signals nor threads."""

from __future__ import annotations

import math
import sys
import time
from collections.abc import Callable, Sequence
from types import FrameType
from typing import Any

import numpy as np

from autograder.checks.comparing import as_array

LARGEST_INTEGER = 2**256
LARGEST_PRODUCT = 10**6  # entries: np.outer of two matrices could fill the memory in one call
# Given an inf or a nan, the LAPACK routines behind these can print a complaint, or never return.
NEED_FINITE = {"lstsq", "svd", "eigh", "eigvalsh"}
DEEPEST = 4  # lists within lists


class OverLimit(BaseException):
    """Not an Exception, so that the student's own `except` lets it through."""


class NotFinite(OverLimit):
    pass


class StepLimit:
    """Counts the lines that run among these global names."""

    def __init__(self, names: dict[str, Any], deadline: float, steps: int, entries: int) -> None:
        self.names, self.deadline = names, deadline
        self.most_steps, self.most_entries = steps, entries
        self.steps = self.entries = self._last_line = 0  # of the latest call

    def call(self, function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
        self.steps = self.entries = self._last_line = 0
        previous = sys.gettrace()
        sys.settrace(self._on_call)
        try:
            return function(*arguments)
        finally:
            sys.settrace(previous)

    def _on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        if frame.f_globals is self.names:
            return self._on_event
        name = frame.f_code.co_name
        if name in NEED_FINITE and not all(map(_is_finite, frame.f_locals.values())):
            raise NotFinite
        if name == "outer" and math.prod(map(size, frame.f_locals.values())) > LARGEST_PRODUCT:
            raise OverLimit
        return None

    def _on_event(self, frame: FrameType, event: str, argument: Any) -> Any:
        self.steps += 1
        # Only a loop can make a value grow without end, and each round of it jumps back.
        if frame.f_lineno <= self._last_line and event == "line":
            self.entries = max([self.entries, *map(size, frame.f_locals.values())])
        self._last_line = frame.f_lineno
        too_large = self.entries > self.most_entries
        if too_large or self.steps > self.most_steps or time.monotonic() > self.deadline:
            raise OverLimit
        return self._on_event


def _is_finite(value: Any) -> bool:
    array = as_array(value) if isinstance(value, (np.ndarray, list, tuple)) else None
    return array is None or bool(np.isfinite(array).all())


def size(value: Any, depth: int = 0) -> int:
    """About how many entries it has. NumPy would fill the memory with a list that holds itself."""
    if isinstance(value, np.ndarray):
        return value.size
    if isinstance(value, (list, tuple)) and value:
        if depth > DEEPEST:
            return sys.maxsize
        return len(value) * max(size(value[0], depth + 1), size(value[-1], depth + 1))
    if isinstance(value, int) and abs(value) > LARGEST_INTEGER:
        return sys.maxsize
    return len(value) if isinstance(value, str) else 1
