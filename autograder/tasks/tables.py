"""Seeded random tables that, between them, cover the sizes, scales and signs of a contract."""

import zlib
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from autograder.checks.comparing import Array


@dataclass(frozen=True)
class Limits:
    """What a function's contract lets it assume of a random table. The defaults suit any fit."""

    spare_rows: int | None = 2  # N - d is at least this, at full rank; None allows any shape
    offset: bool = True  # the columns are also far from parallel to a column of ones
    least_rows: int = 1
    most_rows: int = 2000
    least_gap: float = 0  # how nearly parallel columns may be: 1 is not at all, and 0 no limit
    linked: bool = False  # one argument is computed from another, so they only change together


@dataclass(frozen=True)
class TableKind:
    label: str = ""  # with none, a case is labelled by the size of its first argument
    rows: int = 9
    columns: int = 3
    x_unit: float = 1
    y_unit: float = 1
    unit_ratio: float = 1  # of the last column's unit to the first's
    shift: float = 0
    signal: float = 1
    gap: float = 1  # between the first column and the others
    whole: bool = False
    needs: tuple[str, ...] = ()  # the label is true only of a call made from these of X, y and beta


@dataclass(frozen=True)
class RandomTable:
    """What a task's `random` makes its arguments from."""

    X: Array  # of shape (N, d)
    y: Array  # of shape (N,)
    beta: Array  # of shape (d,): of a plausible size, but not the best fit
    random: np.random.RandomState  # seeded, for any further arguments


ORDINARY = (
    TableKind(rows=12, columns=3),
    TableKind(rows=25, columns=5, x_unit=10, y_unit=30),
    TableKind(rows=8, columns=1),
    TableKind(rows=4, columns=4),
)
EDGES = (
    TableKind(rows=1, columns=1),
    TableKind(rows=1, columns=3),
    TableKind(rows=2, columns=5),
    TableKind(rows=1103, columns=2),
    TableKind(rows=31, columns=13),
    TableKind("very small numbers", x_unit=1e-11, y_unit=1e-14),
    TableKind("very large numbers", x_unit=1e9, y_unit=1e19),
    TableKind("very small coefficients", x_unit=1e3, y_unit=1e-10, needs=("beta",)),
    TableKind("a y that is tiny beside X", x_unit=1e3, y_unit=1e-10, needs=("X", "y")),
    TableKind("columns in very different units", unit_ratio=1e3, needs=("X",)),
    TableKind("negative numbers, far from zero", shift=-60),
    TableKind("a y that has nothing to do with X", 14, 4, signal=0, needs=("X", "y")),
    TableKind("columns that are nearly parallel", gap=1e-3, needs=("X",)),
    TableKind("whole numbers, with zeros among them", whole=True),
)
# The same kinds, in tables that a student can read.
SMALLER = {(9, 3): (5, 2), (14, 4): (5, 2), (1103, 2): (40, 2), (31, 13): (15, 11)}
VISIBLE_EDGES = tuple(
    replace(kind, rows=rows, columns=columns)
    for kind in EDGES
    for rows, columns in [SMALLER.get((kind.rows, kind.columns), (kind.rows, kind.columns))]
)


class _ShortNumbers(np.random.RandomState):
    def normal(self, *arguments: Any, **options: Any) -> Any:
        numbers = np.round(super().normal(*arguments, **options), 1)
        return numbers + 0.1 * (numbers == 0)  # a zero would be an extreme of another kind


def seeded_short(name: str) -> np.random.RandomState:
    """For visible cases: other numbers than `seeded` gives, with one decimal if they are normal."""
    return _ShortNumbers(zlib.crc32(f"visible {name}".encode()))


def seeded(name: str) -> np.random.RandomState:
    """A generator whose numbers depend on `name` alone, and not on the version of NumPy."""
    return np.random.RandomState(zlib.crc32(name.encode()))


def with_ones(X: Array) -> Array:
    """X with a column of ones in front."""
    return np.column_stack([np.ones(len(X)), X])


def draw(kind: TableKind, limits: Limits, random: np.random.RandomState) -> RandomTable:
    X = _well_conditioned(kind, limits, random)
    gap = max(kind.gap, limits.least_gap)
    X[:, 1:] = gap * X[:, 1:] + (1 - gap) * X[:, :1]
    y = kind.signal * X @ random.normal(size=kind.columns) + random.normal(1, size=len(X))
    beta = random.normal(size=kind.columns)
    if kind.whole:
        y, beta = (3 * y).round(), (3 * beta).round()
        y[-1] = y[0]
        y[1] = beta[0] = 0
    # Beside a column of ones, an extreme unit would make the problem itself ill-conditioned.
    x_unit = np.clip(kind.x_unit, 1e-4, 1e4) if limits.offset else kind.x_unit
    units = x_unit * np.geomspace(1, kind.unit_ratio, kind.columns)
    y = (y + 50 * kind.shift) * kind.y_unit
    return RandomTable((X + kind.shift) * units, y, beta * kind.y_unit / units, random)


def _well_conditioned(kind: TableKind, limits: Limits, random: np.random.RandomState) -> Array:
    needed = 0 if limits.spare_rows is None else kind.columns + limits.spare_rows
    rows = min(max(kind.rows, needed, limits.least_rows), limits.most_rows)
    while True:
        X = random.normal(0.5, size=(rows, kind.columns))
        if kind.whole:
            X = (3 * X).round()
            X[2, 0] = 0
            X[-1] = X[0]
        if np.linalg.cond(with_ones(X) if limits.offset else X) < 20:
            return X
