"""Checks an answer that was worked by hand, against a digest that does not give it away."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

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
            # IPython keeps the text of every cell that has run in `In`.
            cells = namespace.get("In")
            raise in_comment(self.name, cells if isinstance(cells, list) else []) or undefined(
                self.name
            )
        value = namespace[self.name]
        if _has_dots(value):
            raise CheckFailed(
                f"{self.name} still has the dots `...` in it. Put a number in the place of each."
            )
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


def in_comment(name: str, cells: Sequence[Any]) -> CheckFailed | None:
    """The failure for an answer that was typed after a #, in one of these cells."""
    typed = re.compile(rf"#.*\b{re.escape(name)} *=[\s\[(.,+-]*\d")
    if not any(typed.search(str(cell)) for cell in cells):
        return None
    return CheckFailed(
        f"Your answer for {name} is in a comment: Python ignores a line that starts with #.\n"
        f"Write `{name} = ` and your answer on a line of its own, in the place of "
        "`raise NotImplementedError()`, and run that cell again."
    )


def _has_dots(value: Any, depth: int = 2) -> bool:
    if isinstance(value, (list, tuple, np.ndarray)) and depth and getattr(value, "ndim", 1):
        return any(_has_dots(item, depth - 1) for item in value)
    return value is ...


def digest(name: str, array: Array, decimals: int) -> str:
    entries = [f"{round(entry, decimals) + 0:.{decimals}f}" for entry in array.ravel().tolist()]
    return hashlib.sha256(" ".join([name, *entries]).encode()).hexdigest()[:16]
