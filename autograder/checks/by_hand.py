"""Checks an answer that was worked by hand, against a digest that does not give it away."""

from __future__ import annotations

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from autograder.checks.comparing import Array, as_array
from autograder.checks.failure import CheckFailed, Mistake, undefined
from autograder.checks.wording import show


@dataclass(frozen=True)
class HandCheck:
    name: str
    shape: tuple[int, ...]
    decimals: int
    right: str  # the answer's digest
    mistakes: Mapping[str, Mistake]  # by the digest of what each one leads to

    def run(self, namespace: Mapping[str, Any]) -> str:
        """Returns "passed", or raises CheckFailed."""
        if self.name not in namespace:
            raise undefined(self.name)
        value = namespace[self.name]
        array = as_array(value)
        # A column, a row and a plain list are the same thing on paper.
        if array is None or array.squeeze().shape != self.shape:
            raise CheckFailed(f"{self.name} should be {self._form()}, but it is {show(value)}.")
        found = digest(self.name, array, self.decimals)
        if found != self.right:
            raise CheckFailed(
                f"{self.name} = {show(value)} is not right. "
                "The expected value is not shown, because it is the whole answer.",
                (self.mistakes[found],) if found in self.mistakes else (),
            )
        return "passed"

    def _form(self) -> str:
        if len(self.shape) == 2:
            return f"a list of {self.shape[0]} rows, each a list of {self.shape[1]} numbers"
        return f"a list of {self.shape[0]} numbers" if self.shape else "a single number"


def digest(name: str, array: Array, decimals: int) -> str:
    entries = [f"{round(entry, decimals) + 0:.{decimals}f}" for entry in array.ravel().tolist()]
    return hashlib.sha256(" ".join([name, *entries]).encode()).hexdigest()[:16]
