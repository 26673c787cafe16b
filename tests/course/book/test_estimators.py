"""Chapter 11's interactive figures, against SciPy and statsmodels."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx
from scipy import stats
from statsmodels.api import OLS

from autograder import datasets
from tests.course.book.interactive import reader

HEIGHT, WEIGHT = (datasets.table("bodyfat")[name][:10] for name in ("height", "weight"))
LINE = OLS(WEIGHT, np.vander(HEIGHT, 2)).fit()
DRAW_THESE_ROWS = "(rows) => { Math.random = () => (rows.shift() + 0.5) / 10; }"


@pytest.fixture(scope="module")
def find(browser, site):
    with reader(browser, site) as found:
        yield found


def test_likelihood(find):
    figure = find("likelihood")
    figure.slide("Slope", 160)
    figure.slide("Size of the errors", 55)
    e = WEIGHT - WEIGHT.mean() - 8 * (HEIGHT - HEIGHT.mean())
    normal = stats.norm(0, 5.5)
    assert list(figure.numbers().values()) == approx([e @ e, normal.logpdf(e).sum(), LINE.llf])
    assert_allclose(np.vstack(figure.drawn(".point", plot=1)), np.column_stack([e, normal.pdf(e)]))
    assert "less squared error" in figure.remark()

    figure.press("Go to the maximum")
    assert list(figure.numbers().values()) == approx([LINE.ssr, LINE.llf, LINE.llf])
    assert "At the maximum" in figure.remark()
    figure.slide("Size of the errors", 200)
    assert "Now find the best σ" in figure.remark()


def test_the_bootstrap_fits_the_resample_that_it_draws(find):
    figure = find("bootstrap")
    chosen = np.array([0, 0, 0, 2, 4, 4, 5, 7, 8, 9])
    one_height = [1, 3] * 5  # these two men are equally tall, so the figure must draw again
    figure.page.evaluate(DRAW_THESE_ROWS, one_height + chosen.tolist())
    first = figure.numbers()["Latest slope"]
    figure.press("Draw 1 resample")
    slope = np.polyfit(HEIGHT[chosen], WEIGHT[chosen], 1)[0]
    assert list(figure.numbers().values()) == approx(
        [2, slope, np.std([first, slope]), LINE.bse[0]]
    )
    assert_allclose(np.vstack(figure.drawn(".point.hollow"))[:, 1], WEIGHT[[1, 3, 6]])
    assert [label.text_content() for label in figure.all(".label")] == ["×3", "×2"]
    assert "left out 3" in figure.remark()


def test_the_bootstrap_standard_error_is_that_of_numpys_resamples(find):
    figure = find("bootstrap")
    resamples = np.random.default_rng(0).integers(10, size=(300, 10))
    figure.page.evaluate(DRAW_THESE_ROWS, resamples.ravel().tolist())
    slopes = [figure.numbers()["Latest slope"]]
    slopes += [np.polyfit(HEIGHT[rows], WEIGHT[rows], 1)[0] for rows in resamples]
    for _ in range(3):
        figure.press("Draw 100")
    assert figure.numbers()["Bootstrap SE"] == approx(np.std(slopes))
