"""The check of an exercise that is worked in a page of the book."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from autograder.checks.failure import CheckFailed
from autograder.checks.function_check import FunctionCheck, Namespace
from autograder.checks.judging import captured_output
from autograder.checks.stored import parse_checks


def check_task(name: str, examples: str, namespace: Namespace, without: Sequence[str]) -> None:
    """Raises CheckFailed unless the function passes `examples`, the JSON that the build wrote."""
    if not callable(namespace.get(name)):
        raise CheckFailed(f"Your code has no function called {name}. Check the name after `def`.")
    check = parse_checks(examples)[name]
    assert isinstance(check, FunctionCheck)
    with captured_output(shown=True):
        replace(check, bans={name: without}).run(namespace)
