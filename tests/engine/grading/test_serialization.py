"""Plain data crosses between the two processes unchanged."""

import io
from collections import namedtuple
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from autograder.execution import serialization


def crossed(value):
    sent = io.BytesIO(serialization.frame(serialization.encode(value)))
    sizes = serialization.HEADER.unpack(sent.read(serialization.HEADER.size))
    return serialization.decode(serialization.unframe(*map(sent.read, sizes)))


SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.binary()
DTYPES = arrays.floating_dtypes() | arrays.integer_dtypes() | arrays.complex_number_dtypes()
ARRAYS = arrays.arrays(DTYPES, arrays.array_shapes(min_dims=0, min_side=0)).map(np.transpose)
VALUES = st.recursive(
    SCALARS | ARRAYS | arrays.from_dtype(np.dtype("f4")),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.integers(), inner),
    max_leaves=6,
)


@settings(derandomize=True, database=None, deadline=None)
@given(VALUES)
def test_plain_data_keeps_its_type_and_value(value):
    assert repr(crossed(value)) == repr(value)
    np.testing.assert_equal(crossed(value), value)


def test_near_relatives_become_plain():
    assert crossed(Fraction(1, 4)) == 0.25
    assert crossed(namedtuple("Fit", "slope")(2)).slope == 2
    assert crossed(np.array([Fraction(1, 2), None])).tolist() == [0.5, None]
    assert isinstance(crossed(print), serialization.Opaque)
