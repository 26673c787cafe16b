"""Decides whether a hand-in's grading can leave out the given cells that only show results."""

import warnings
from functools import lru_cache

from autograder.base.records import CellKind, Work
from autograder.checks.function_check import names_in
from autograder.execution.plan import Plan

# Through these, code can depend on an earlier cell without naming any of its variables.
INDIRECT = {
    *("globals", "locals", "vars", "eval", "exec", "__main__", "get_ipython"),
    *("_", "__", "___", "random", "open", "loadtxt", "genfromtxt", "read_csv"),
}


def skippable_cells(plan: Plan, work: Work) -> frozenset[int]:
    """Their places, or none if the student's code could depend on one of them.

    It could if it sets or reads any variable of a given cell, or if there are files beside it.
    """
    own = (c.source for c in work.cells if c.is_code and c.kind is not CellKind.TEST and c.touched)
    for names in map(_global_names, own):
        if names is None or not names.isdisjoint(plan.given_variables | INDIRECT):
            return frozenset()
    return frozenset() if work.files or "*" in plan.given_variables else plan.showing


@lru_cache(maxsize=256)
def _global_names(source: str) -> set[str] | None:
    """Attributes count too. None for a cell that is not plain Python, such as one with a magic."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return names_in(compile(source, "<cell>", "exec"))
    except SyntaxError, ValueError, RuntimeError, MemoryError:
        return None
