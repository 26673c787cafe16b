"""Notices when an answer calls a library function that its question asks it to do without.

It watches the calls as they are made, so an alias or a helper hides nothing, and a name that is
only mentioned does no harm.
"""

from __future__ import annotations

import inspect
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

STANDARD_LIBRARY = os.path.dirname(inspect.__file__)
ANY_ARGUMENTS = inspect.CO_VARARGS | inspect.CO_VARKEYWORDS


@dataclass(frozen=True)
class LibraryCall:
    name: str
    caller: str = ""  # the student's function that made the call


def banned_names(without: Sequence[str]) -> tuple[str, ...]:
    """A test's `without` option, refused if it names something that a watch could not notice."""
    if isinstance(without, str) or not all(name.isidentifier() for name in without):
        raise ValueError('`without` takes a list of bare function names, as in without=["qr"]')
    for name in without:
        if isinstance(vars(np).get(name), np.ufunc):
            raise ValueError(f"`without` cannot notice np.{name}, a ufunc. Use an ordinary test")
    return tuple(without)


class LibraryWatch:
    def __init__(self, names: Sequence[str] = ()) -> None:
        self.names = names
        self.found: LibraryCall | None = None  # the first such call within the latest `run`

    def run(self, function: Callable[..., Any], /, *arguments: Any, **options: Any) -> Any:
        self.found = None
        if not self.names:
            return function(*arguments, **options)
        previous = sys.getprofile()
        sys.setprofile(self._on_event)
        try:
            return function(*arguments, **options)
        finally:
            sys.setprofile(previous)

    def _on_event(self, frame: FrameType, event: str, callee: Any) -> None:
        if event == "c_call" and callee.__name__ in self.names:
            self._record(callee.__name__, frame)
        elif event == "call" and frame.f_code.co_name in self.names and _in_library(frame):
            self._record(frame.f_code.co_name, frame.f_back)

    def _record(self, name: str, caller: FrameType | None) -> None:
        while caller and _is_library_wrapper(caller):
            caller = caller.f_back
        if self.found or not caller:
            return
        if caller.f_code is LibraryWatch.run.__code__:  # the answer is the library's function
            self.found = LibraryCall(name)
        elif not _in_library(caller) and not _within_lent_function(caller):
            self.found = LibraryCall(name, caller.f_code.co_name)


def _in_library(frame: FrameType) -> bool:
    """Whether it runs a package or a standard module, and not a notebook or a file beside it."""
    if "__name__" not in frame.f_globals:  # generated code, such as NumPy 1.23's wrappers
        return True
    spec = frame.f_globals.get("__spec__")
    return bool(spec and (spec.parent or os.path.dirname(spec.origin or "") == STANDARD_LIBRARY))


def _is_library_wrapper(frame: FrameType) -> bool:
    """A decorator's `wrapper(*args, **kwargs)`, which SciPy puts around many of its functions."""
    code = frame.f_code
    passes_on = code.co_flags & ANY_ARGUMENTS == ANY_ARGUMENTS and not code.co_argcount
    return passes_on and _in_library(frame)


def _within_lent_function(frame: FrameType | None) -> bool:
    """Whether the grader's own code stands between this frame and the start of the watch."""
    while frame and not str(frame.f_globals.get("__name__")).startswith("autograder."):
        frame = frame.f_back
    return bool(frame and frame.f_code is not LibraryWatch.run.__code__)
