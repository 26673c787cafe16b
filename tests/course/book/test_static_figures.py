"""The figures that Matplotlib draws."""

import importlib
import re
import runpy

import matplotlib.pyplot as plt
import numpy as np
import pytest

from tests.browser import visit
from tests.course.book.interactive import BOOK

POINTS_PER_PIXEL = 0.75


def test_their_text_has_the_typeface_and_size_of_their_captions(browser, book, site):
    with visit(browser, site + "book/05-prediction.html") as tab:
        figure = tab.page.locator(".cell_output figure").first
        family, size = figure.locator("figcaption").evaluate(
            "(caption) => ['fontFamily', 'fontSize'].map((name) => getComputedStyle(caption)[name])"
        )
        scale = figure.locator("img").evaluate("(image) => image.width / image.naturalWidth")
        drawing = (book.html / "book" / figure.locator("img").get_attribute("src")).read_text()

    assert family.startswith('"Source Sans"')
    # Matplotlib draws each letter at 100 points, names its outline after its font, and scales it.
    points = 100 * float(re.search(r"scale\((0\.\d+) -\1\)", drawing)[1])
    assert scale * points / POINTS_PER_PIXEL == pytest.approx(float(size[:-2]), rel=0.05)
    for path in book.html.glob("_images/*.svg"):
        fonts = re.findall(r'<use xlink:href="#([A-Z][A-Za-z]+)', path.read_text("utf-8"))
        assert fonts.count("SourceSans") >= 0.8 * len(fonts), path


def test_each_colour_bar_of_the_chicago_maps_is_nearest_to_its_own_panel(monkeypatch):
    monkeypatch.syspath_prepend(BOOK)
    places = np.random.default_rng(0).normal(size=(9, 2))
    with plt.rc_context({"backend": "agg"}):
        runpy.run_path(str(BOOK / "figures/style.py"))
        shadings = dict.fromkeys("xyz", np.arange(90, step=10.0))
        importlib.import_module("figures.chicago").maps(places, np.array([*"ABC"] * 3), shadings)
        figure = plt.gcf()
        figure.draw_without_rendering()
        plt.close(figure)
    income, diploma = figure.axes[2:4]
    bar = income.collections[0].colorbar.ax.bbox
    assert 3 * (bar.x0 - income.bbox.x1) < diploma.bbox.x0 - bar.x1
