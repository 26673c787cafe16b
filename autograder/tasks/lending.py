"""Lends right versions of earlier functions to a student's code, so that a mistake costs once."""

import contextlib
import re
from collections.abc import Callable, Iterator, Mapping, MutableMapping, Sequence
from types import FunctionType
from typing import Any, Protocol

import numpy as np

Functions = Mapping[str, Callable[..., Any]]
LENDER = "__lender__"  # the grader keeps its own Lender under this name, among a test's globals


class Lender(Protocol):
    """Reaches the process in which the student's functions run."""

    def lend(self, functions: Functions) -> contextlib.AbstractContextManager[None]:
        """Within this context, these take the place of the student's functions."""

    def note(self, text: str) -> None:
        """Records, for the feedback, that lending made a test pass."""


class LocalLender:
    """For tests that run in the student's own kernel, as under stock nbgrader."""

    def __init__(self, namespace: MutableMapping[str, Any]) -> None:
        self.namespace = namespace

    def lend(self, functions: Functions) -> contextlib.AbstractContextManager[None]:
        return replaced(self.namespace, functions)

    def note(self, text: str) -> None:
        pass  # the test's printed output says it


def lender_for(namespace: Any) -> Lender | None:
    """None while the grader runs the round whose output students will read."""
    lender: Lender | None = namespace.get(LENDER, LocalLender(namespace))
    return lender


@contextlib.contextmanager
def loan(lender: Lender, functions: Functions) -> Iterator[list[str]]:
    """Lends the functions until the context ends. Yields the names of those that get called."""
    used: list[str] = []
    ended = False

    def guarded(name: str) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            if ended:  # the student's code has kept it
                raise RuntimeError(f"{name} was lent for one test only")
            used.extend({name} - set(used))
            given = {key: _checked(value) for key, value in options.items()}
            return functions[name](*map(_checked, arguments), **given)

        return call

    try:
        with lender.lend({name: guarded(name) for name in functions}):
            yield used
    finally:
        ended = True


def lending_note(lender: Lender, name: str, lent: Sequence[str]) -> str:
    """Records for the feedback that `name` passed only with these functions, and says how."""
    how = f"passed with a right {' and '.join(lent)} in place of yours"
    lender.note(f"{name} {how}, so that mistake costs nothing here.")
    return how


def _checked(value: Any) -> Any:
    """A solution runs outside the sandbox, so it is given no text that could name a file."""
    if value is None or (isinstance(value, str) and re.fullmatch(r"[\w -]*", value)):
        return value
    array = np.array(value)
    if array.dtype.kind not in "biufc":
        raise TypeError("a lent function takes only numbers, arrays and plain words")
    # The student's own version may have accepted a list where the solution expects an array.
    return array if array.ndim else value


@contextlib.contextmanager
def replaced(namespace: MutableMapping[str, Any], functions: Functions) -> Iterator[None]:
    """Puts `functions` in place of those of the same names in a notebook's namespace."""
    with contextlib.ExitStack() as undo:
        for name, function in functions.items():
            own = namespace.get(name)
            if name in namespace:
                undo.callback(namespace.__setitem__, name, own)
            else:
                undo.callback(namespace.pop, name, None)
            namespace[name] = function
            # An alias or a default argument holds the function itself, so replace its code too.
            if (
                isinstance(own, FunctionType)
                and own.__globals__ is namespace
                and not own.__closure__
            ):
                undo.callback(setattr, own, "__code__", own.__code__)
                forward = f"lambda *arguments, **options: {name}(*arguments, **options)"
                own.__code__ = eval(forward).__code__
        yield
