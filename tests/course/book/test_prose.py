"""How computed numbers are written in a sentence."""

import runpy

import pytest

from tests.notebooks import REPOSITORY

PROSE = runpy.run_path(str(REPOSITORY / "book/figures/prose.py"))


@pytest.mark.parametrize(
    ("function", "arguments", "expected"),
    [
        ("num", (-1234.567, 1), "−1,234.6"),
        ("num", (-1e-15, 2), "0.00"),
        ("frac", (-1 / 3 + 1e-14,), "−1/3"),
        ("frac", (-1e-15,), "0"),
        ("sci", (-0.000999, 1), "−1.0\xa0×\xa010⁻³"),
    ],
)
def test_a_number_is_written_as_in_print(function, arguments, expected):
    assert repr(PROSE[function](*arguments)).strip("'") == expected


def test_a_fraction_is_never_a_silent_approximation():
    with pytest.raises(ValueError, match="not a simple fraction"):
        PROSE["frac"](2**0.5)
