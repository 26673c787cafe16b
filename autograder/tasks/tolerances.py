"""How far a right result may be from the solution's, given the problem's conditioning."""

from typing import Any

import numpy as np

from autograder.checks.comparing import parts_of
from autograder.tasks.definitions import Task
from autograder.tasks.tables import seeded, with_ones

PERTURBATION = 1e-9  # millions of times a rounding error, and far below any mistake in a formula
TRIALS = 4


def tolerance(task: Task, arguments: tuple[Any, ...], expected: Any) -> tuple[Any, ...]:
    """The error allowed in each entry: the most that a tiny change to the input moves it.

    A stable method gives the exact answer to a slightly different problem, so it stays within this.
    """
    parts = [np.asarray(part, dtype=float) for part in parts_of(expected)]
    if task.tolerance is not None:
        return tuple(task.tolerance * np.abs(part) for part in parts)
    # The second term is for entries that are zero in theory, such as those below a diagonal.
    allowed = [PERTURBATION * np.abs(part) + 1e-13 * np.abs(part).max(initial=0) for part in parts]
    size, random = _perturbation_size(task, arguments), seeded(task.name)
    for _ in range(TRIALS):
        moved = parts_of(task(*(_perturbed(value, size, random) for value in arguments)))
        allowed = [
            np.maximum(so_far, np.abs(new - old))
            for so_far, new, old in zip(allowed, moved, parts, strict=True)
        ]
    return tuple(allowed)


def _perturbation_size(task: Task, arguments: tuple[Any, ...]) -> float:
    if task.limits.spare_rows is None or not arguments or np.ndim(X := arguments[0]) != 2:
        return PERTURBATION
    # The normal equations are a right method too, and their error grows as the square of this.
    condition = np.linalg.cond(with_ones(X) if task.limits.offset else X)
    return PERTURBATION + min(float(10 * np.finfo(float).eps * condition**2), 1e-6)


def _perturbed(value: Any, size: float, random: np.random.RandomState) -> Any:
    if np.asarray(value).dtype.kind != "f" or not np.size(value):
        return np.copy(value) if isinstance(value, np.ndarray) else value
    scale = np.abs(value).max(axis=0) if np.ndim(value) else abs(value)  # each column's own
    moved = value + size * scale * random.normal(size=np.shape(value))
    # Weights, counts and the like may have to stay at or above zero.
    return np.abs(moved) if np.all(value >= 0) else moved
