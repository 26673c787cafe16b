"""The pictures that stand in for the interactive figures in print."""

import importlib

import pytest

from tests.course.book.interactive import BOOK, NAMES


@pytest.fixture
def stills(monkeypatch):
    monkeypatch.syspath_prepend(BOOK)
    matplotlib = importlib.import_module("matplotlib")
    with matplotlib.rc_context({"backend": "agg"}):  # the book's style must not reach other tests
        yield importlib.import_module("figures.stills")
    importlib.import_module("matplotlib.pyplot").close("all")


def test_each_figure_has_a_still(stills):
    assert sorted(stills.STILLS) == NAMES


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("fit-by-hand", "2,811 for a flat line and 585 for the best"),
        ("row-equations", "a residual of 3."),
        ("error-surface", "squared error 4,137"),
        ("projection", "squared length is 3."),
        ("offset-switch", "The variance of y is 2.75"),
        ("outlier", "slope -0.32, R² = 0.05"),
        ("chicago-predictor", "predicts 41.46 for the whole city"),
        ("interaction", "1.57 in any weather. With the interaction term, the saving is 2.13 at 0"),
        ("bias-variance", "least, 0.207, at degree 4"),
        ("ridge", "about 37 millimetres, near a penalty of 25"),
        ("likelihood", "its maximum, −34.54"),
        ("bootstrap", "round the original 5.73"),
    ],
)
def test_the_alternative_text_gives_the_result(stills, name, said):
    _, alt = stills.still(name)
    assert said in alt
