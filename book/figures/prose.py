"""Computed results as they are written in a sentence: {eval}`num(slope, 2)`."""

import math
from fractions import Fraction
from typing import SupportsFloat

import numpy as np
from numpy.typing import ArrayLike

MINUS = "\N{MINUS SIGN}"
SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class _Verbatim(str):
    """{eval} shows a value's repr, and that of a plain string spells a no-break space in code."""

    def __repr__(self) -> str:
        return str(self)


def num(value: SupportsFloat, decimals: int = 0) -> str:
    """-1234.567 to one decimal is −1,234.6. What rounds to zero has no sign."""
    return f"{float(value):z,.{decimals}f}".replace("-", MINUS)


def frac(value: SupportsFloat) -> str:
    """-0.333... is −1/3. A value that is no simple fraction fails the build."""
    fraction = Fraction(float(value)).limit_denominator(10_000)
    if not math.isclose(fraction, value, rel_tol=1e-11, abs_tol=1e-11):
        raise ValueError(f"{value} is not a simple fraction: use num()")
    return str(fraction).replace("-", MINUS)


def sci(value: SupportsFloat, decimals: int = 1) -> str:
    """0.000123 is 1.2 × 10⁻⁴."""
    mantissa, exponent = f"{float(value):.{decimals}e}".split("e")
    power = str(int(exponent)).translate(SUPERSCRIPT)
    return _Verbatim(
        f"{mantissa.replace('-', MINUS)}\N{NO-BREAK SPACE}×\N{NO-BREAK SPACE}10{power}"
    )


def tex(value: ArrayLike, decimals: int | None = None) -> str:
    """A number, column or matrix for a formula on a slide: exact, or else rounded to `decimals`."""
    array = np.asarray(value, dtype=float)
    if array.ndim == 0:
        return (frac(array) if decimals is None else num(array, decimals)).replace(MINUS, "-")
    rows = (" & ".join(tex(x, decimals) for x in row) for row in array.reshape(len(array), -1))
    return r"\begin{bmatrix}" + r" \\ ".join(rows) + r"\end{bmatrix}"
