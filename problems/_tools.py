"""Exact arithmetic on lists, and lines of working, for the generators of every chapter."""

from collections.abc import Sequence
from fractions import Fraction
from random import Random

from autograder.problems import table, tex

Number = int | Fraction
Vector = Sequence[Number]

# The book's symbols, which would need doubled braces in an f-string.
BETA, FIT = r"\boldsymbol{\beta}", r"\hat{\boldsymbol{\beta}}"
Y, Y_HAT, E = r"\mathbf{y}", r"\hat{\mathbf{y}}", r"\mathbf{e}"
VAR = r"\operatorname{var}"


def nonzero(rng: Random, largest: int) -> int:
    return rng.choice([-1, 1]) * rng.randint(1, largest)


def integers(rng: Random, count: int, low: int, high: int) -> list[int]:
    return [rng.randint(low, high) for _ in range(count)]


def is_short(*values: Number, places: int = 2) -> bool:
    """Whether each is a decimal with at most so many places."""
    return all(10**places % value.denominator == 0 for value in values)


def dot(a: Vector, b: Vector) -> Number:
    return sum(p * q for p, q in zip(a, b, strict=True))


def minus(a: Vector, b: Vector) -> list[Number]:
    return [p - q for p, q in zip(a, b, strict=True)]


def mean(a: Vector) -> Fraction:
    return Fraction(sum(a), len(a))


def centred(a: Vector) -> list[Number]:
    return minus(a, [mean(a)] * len(a))


def rows_of(*columns: Vector) -> list[tuple[Number, ...]]:
    return list(zip(*columns, strict=True))


def items(columns: dict[str, Vector]) -> str:
    """A table with a numbered row for each item."""
    rows = rows_of(*columns.values())
    headings = ["Item", *(f"${name}$" for name in columns)]
    return table(headings, *([str(number), *row] for number, row in enumerate(rows, 1)))


def factor(value: Number) -> str:
    """In brackets if it is negative or a fraction, to be multiplied, subtracted or squared."""
    text = tex(value)
    return f"({text})" if value < 0 or "frac" in text else text


def over(top: Number | str, bottom: Number | str) -> str:
    return rf"\tfrac{{{tex(top)}}}{{{tex(bottom)}}}"


def products(a: Vector, b: Vector) -> str:
    """A dot product written out, and its value."""
    terms = (rf"{factor(p)} \times {factor(q)}" for p, q in zip(a, b, strict=True))
    return f"{' + '.join(terms)} = {tex(dot(a, b))}"


def squares(a: Vector) -> str:
    """A sum of squares written out, and its value."""
    return f"{' + '.join(f'{factor(p)}^2' for p in a)} = {tex(dot(a, a))}"
