"""What each figure prints and draws in the browser, against NumPy."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from pytest import approx

from autograder import datasets
from tests.course.book.interactive import GIVEN, reader

HEIGHT, WEIGHT = (datasets.table("bodyfat")[name][:10] for name in ("height", "weight"))
MEN_X = np.column_stack([np.ones(10), HEIGHT - 70])
THREE_X = np.array([[1.0, 3.0], [2.0, 3.0], [3.0, 6.0]])
THREE_Y = np.array([0.0, 2.0, 5.0])


@pytest.fixture(scope="module")
def find(browser, site):
    with reader(browser, site) as found:
        yield found


def fit(X, y):
    return np.linalg.lstsq(X, y)[0]


def squared_error(X, y, beta):
    return np.sum((y - X @ beta) ** 2)


def drawn_line(figure, selector=".line.fit:not(.thin)"):
    """Slope and intercept, as np.polyfit gives them."""
    (ends,) = figure.drawn(selector)
    return np.polyfit(*ends.T, 1)


def test_fit_by_hand(find):
    figure = find("fit-by-hand")
    figure.keys("65 inches", "Home")
    figure.keys("76 inches", "End", "Shift+ArrowDown")
    line = np.polyfit([65, 76], [130, 227.5], 1)
    e = WEIGHT - np.polyval(line, HEIGHT)
    numbers = figure.numbers()
    assert numbers["Predicted weight"] == approx(line[::-1])
    assert numbers["Squared error"] == approx(e @ e)
    assert_allclose(np.vstack(figure.drawn(".point.data")), np.column_stack([HEIGHT, WEIGHT]))
    assert [np.ptp(square[:, 1]) for square in figure.drawn(".area")] == approx(abs(e))
    boxes = [square.bounding_box() for square in figure.all(".area")]
    assert [box["width"] for box in boxes] == approx([box["height"] for box in boxes], abs=0.1)

    figure.press("Show the best line")
    assert drawn_line(figure) == approx(np.polyfit(HEIGHT, WEIGHT, 1))
    assert figure.shown()["Predicted weight"] == "−228.6 + 5.73 × height"
    assert figure.numbers()["Your best so far"] == numbers["Your best so far"]


@pytest.mark.parametrize(
    ("sixths", "row", "equation", "remark"),
    [
        ((12, -2), 0, "0 = 1 × 2 + 3 × (−1/3) + (−1)", "none"),
        ((12, -4), 2, "5 = 3 × 2 + 6 × (−2/3) + 3", "two rows"),
        ((30, -10), 1, "2 = 2 × 5 + 3 × (−5/3) + (−3)", "two rows"),
        ((-6, 8), 0, "0 = 1 × (−1) + 3 × 4/3 + (−3)", "two rows"),
        ((1, 3), 1, "2 = 2 × 1/6 + 3 × 1/2 + 1/6", "none"),
    ],
)
def test_row_equations(find, sixths, row, equation, remark):
    figure = find("row-equations")
    figure.choose(f"Row {row + 1}")
    figure.slide("β₁", sixths[0])
    figure.slide("β₂", sixths[1])
    predicted = THREE_X @ sixths / 6
    e = THREE_Y - predicted
    assert list(figure.numbers().values()) == approx([predicted[row], e[row], e @ e])
    assert figure.stage.locator(".ix-equations p").text_content() == equation
    assert remark in figure.remark()


def test_error_surface(find):
    figure = find("error-surface")
    figure.keys("The coefficients", "End", "ArrowLeft", "Shift+ArrowDown")
    beta = np.array([186.8, 15.5])
    gradient = 2 * MEN_X.T @ (MEN_X @ beta - WEIGHT)
    numbers = figure.numbers()
    assert numbers["(β₀, β₁)"] == approx(beta)
    assert numbers["Squared error"] == approx(squared_error(MEN_X, WEIGHT, beta))
    assert numbers["Gradient"] == approx(gradient)

    figure.press("Go to the bottom")
    assert figure.numbers()["(β₀, β₁)"] == approx(fit(MEN_X, WEIGHT))
    assert figure.shown()["Gradient"] == "(0, 0)"


def test_the_squared_error_is_level_along_each_contour(find):
    figure = find("error-surface")
    # Trace each ellipse with dots, which the test's reader of plots can place.
    figure.stage.evaluate("""(stage) => stage.querySelectorAll("ellipse").forEach((ring) => {
      const dots = [0.1, 0.3, 0.55, 0.7].map((part) =>
        ring.getPointAtLength(part * ring.getTotalLength()).matrixTransform(ring.getCTM()));
      ring.setAttribute("points", dots.map(({ x, y }) => [x, y]).join(" "));
    })""")
    rings = figure.drawn("ellipse")
    errors = np.array([[squared_error(MEN_X, WEIGHT, beta) for beta in ring] for ring in rings])
    assert_allclose(errors.min(axis=1), errors.max(axis=1), rtol=0.01)
    assert errors[-1] == approx(figure.numbers()["Squared error"], rel=0.01)


def test_projection(find):
    figure = find("projection")
    for key in ("Home", "End"):
        figure.keys("The prediction", key)
        numbers = figure.numbers()
        e = THREE_Y - THREE_X @ numbers["β"]
        assert numbers["Squared error"] == approx(e @ e)
        assert numbers["Xᵀe"] == approx(THREE_X.T @ e)
    figure.press("Go to the nearest point")
    assert figure.numbers()["β"] == approx(fit(THREE_X, THREE_Y))
    assert figure.shown() == {"β": "(2.00, −0.33)", "Squared error": "3.00", "Xᵀe": "(0.0, 0.0)"}


@pytest.mark.parametrize(
    ("name", "f", "convex"),
    [
        ("Squared error", lambda x: squared_error(THREE_X, THREE_Y, [x, -1 / 3]), True),
        ("Absolute value", lambda x: 20 * abs(x - 2), True),
        ("Two valleys", lambda x: np.polyval([13, 0, -26, 3, 20], x - 2), False),
    ],
)
def test_chord(find, name, f, convex):
    figure = find("chord")
    figure.choose(name)
    figure.slide("t, from a to b", 15)
    (a, b), t = GIVEN["chord"]["ends"], 0.3
    chord, graph = (1 - t) * f(a) + t * f(b), f((1 - t) * a + t * b)
    assert list(figure.numbers().values()) == approx([chord, graph, chord - graph])
    assert ("not convex" not in figure.remark()) == convex
    assert (figure.drawn(".line.residual") == []) == convex


@pytest.mark.parametrize("degrees", [90, 37, 1, 0])
def test_collinearity(find, degrees):
    figure = find("collinearity")
    figure.slide("Angle", degrees)
    angle = np.radians(degrees)
    X = np.array([[1, np.cos(angle)], [0, np.sin(angle)], [0, 0]])
    y = X.sum(axis=1) + [0, 0, 1]
    numbers = figure.numbers()
    assert numbers["Eigenvalues of XᵀX"] == approx(np.linalg.eigvalsh(X.T @ X)[::-1])
    assert numbers["S at (1, 1)"] == approx(squared_error(X, y, fit(X, y)))
    assert numbers["S at (2, 0)"] == approx(squared_error(X, y, [2, 0]))
    assert ("Every β" in figure.remark()) == (np.linalg.matrix_rank(X) == 1)


@pytest.mark.parametrize(
    ("steps", "verdict"), [(10, "creeps"), (50, "settles"), (110, "zigzags"), (111, "diverges")]
)
def test_descent(find, steps, verdict):
    figure = find("descent")
    figure.slide("Step size", steps)
    path = [np.array(GIVEN["descent"]["start"])]
    for _ in range(30):
        path.append(path[-1] - steps * 1e-4 * 2 * MEN_X.T @ (MEN_X @ path[-1] - WEIGHT))
    limit = 1 / np.linalg.eigvalsh(MEN_X.T @ MEN_X).max()
    errors = [squared_error(MEN_X, WEIGHT, beta) for beta in (path[-1], fit(MEN_X, WEIGHT))]
    assert list(figure.numbers().values()) == approx([*errors, limit])
    assert_allclose(figure.drawn("polyline.fit")[0], path)
    assert verdict in figure.remark()
    assert (verdict == "diverges") == (steps * 1e-4 > limit)


@pytest.mark.parametrize("steps", [10, 120])
def test_descent_from_the_minimum_stays_there_at_any_step_size(find, steps):
    figure = find("descent")
    best = fit(MEN_X, WEIGHT)
    across, up = np.round((best - GIVEN["descent"]["start"]) / [0.2, 0.1]).astype(int)
    keys = ["ArrowRight" if across > 0 else "ArrowLeft"] * abs(across)
    keys += ["ArrowUp" if up > 0 else "ArrowDown"] * abs(up)
    figure.slider("The starting point").evaluate(
        "(ring, keys) => keys.map(key => ring.dispatchEvent(new KeyboardEvent('keydown', {key})))",
        keys,
    )
    figure.slide("Step size", steps)
    assert_allclose(figure.drawn("polyline.fit")[0], [best] * 31)
    assert "stays there" in figure.remark()


@pytest.mark.parametrize("offset", [True, False])
@pytest.mark.parametrize("tenths", [-40, -20, 13])
def test_offset_switch(find, offset, tenths):
    figure = find("offset-switch")
    if not offset:
        figure.choose("Fit an offset")
    figure.slide("Raise every point", tenths)
    x, y = np.array(GIVEN["offsetSwitch"]["x"]), np.add(GIVEN["offsetSwitch"]["y"], tenths / 10)
    X = np.vander(x, 2) if offset else x[:, None]
    fitted = X @ fit(X, y)
    parts = fitted.var() + (y - fitted).var()
    expected = [y.var(), parts, y.var() - parts, np.mean(y - fitted)]
    assert list(figure.numbers().values()) == approx(expected, abs=1e-9)
    assert np.polyval(drawn_line(figure), x) == approx(fitted)
    assert ("add up" in figure.remark()) == np.isclose(y.var(), parts)


def test_resampling(find):
    figure = find("resampling")
    # Lehmer's generator in place of the browser's, which cannot be seeded.
    figure.page.evaluate("""() => {
      let state = 20180201;
      Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    }""")
    figure.slide("Size of the errors", 20)
    slopes = []
    for _ in range(3):
        x, y = np.vstack(figure.drawn(".point.data")).T
        slopes.append(np.polyfit(x, y, 1)[0])
        numbers = figure.numbers()
        assert numbers["Latest slope"] == approx(slopes[-1])
        figure.press("Draw 1 sample")
    X = np.vander(x, 2)
    formula = 2 * np.sqrt(np.linalg.inv(X.T @ X)[0, 0])
    assert list(numbers.values()) == approx(
        [3, slopes[-1], np.mean(slopes), np.std(slopes), formula]
    )

    figure.stage.get_by_role("button", name="Draw 100").evaluate(
        "(button) => { for (let i = 0; i < 55; i++) button.click(); }"
    )
    numbers = figure.numbers()
    assert numbers["Samples"] == 5000
    assert numbers["Mean slope"] == approx(0.5, abs=4 * formula / np.sqrt(5000))
    assert numbers["Their SD"] == approx(formula, rel=0.04)


def test_resampling_shows_every_point_even_with_the_largest_errors(find):
    figure = find("resampling")
    figure.slide("Size of the errors", 30)
    cut_off = """(stage) => {
      const random = Math.random;
      const draw = [...stage.querySelectorAll("button")].find((b) => b.textContent.includes("1 s"));
      const outside = (point) => {
        const frame = point.ownerSVGElement.querySelector("clipPath path");
        const { x, y, width, height } = frame.getBBox();
        const [cx, cy] = [point.cx.baseVal.value, point.cy.baseVal.value];
        return cx < x || cx > x + width || cy < y || cy > y + height;
      };
      // Errors of 4.3 standard deviations: all up, all down, then down on the left only.
      return [() => 0, () => 0.5, (i) => (i < 5 ? 0.5 : 0)].map((angle) => {
        let calls = 0;
        Math.random = () => (calls++ % 2 ? angle(calls / 2 - 1) : 0.9999);
        draw.click();
        Math.random = random;
        return [...stage.querySelectorAll("[role=img] .point")].filter(outside).length;
      });
    }"""
    assert figure.stage.evaluate(cut_off) == [0, 0, 0]
    assert figure.numbers()["Latest slope"] > 3


def test_the_outlier_shows_each_height_that_its_caption_gives(find):
    figure = find("outlier")
    caption = figure.page.locator("[data-figure=outlier] figcaption").text_content()
    drawn = figure.drawing()
    figure.press("Record his height as 29.5")
    heights = re.findall(r"[\d.]+(?= inches)", caption)
    assert heights and all(f"{height} in<" in drawn + figure.drawing() for height in heights)


def test_outlier(find):
    figure = find("outlier")
    figure.press("Record his height as 29.5")
    x, y = (datasets.table("bodyfat")[name][[*range(10), 41]] for name in ("height", "weight"))
    X = np.vander(x, 2)
    beta, hat = fit(X, y), X @ np.linalg.pinv(X)
    expected = [beta[0], np.corrcoef(x, y)[0, 1] ** 2, hat[-1, -1], y[-1] - X[-1] @ beta]
    assert list(figure.numbers().values()) == approx(expected)
    assert drawn_line(figure) == approx(beta)
    assert drawn_line(figure, ".line.dashed") == approx(np.polyfit(HEIGHT, WEIGHT, 1))


def test_chicago_predictor(find):
    beta = np.array([105.1394, 0.7189, 0.6665, 0.8023, 0.7751, 0.4807, -11.8819])
    city = beta @ [1, 4.7, 19.7, 12.9, 19.5, 33.5, np.log(28202)]
    figure = find("chicago-predictor")
    assert figure.shown() == {"Predicted hardship": "41.46", "Change from the city": "0.00"}
    figure.press("Double the income")
    assert figure.shown()["Change from the city"] == "−8.24"

    percentages = [15.0, 50.5, 30.1, 52.0, 49.9]
    for variable, value in zip(GIVEN["chicago"]["percentages"], percentages, strict=True):
        figure.slide(variable["label"], round(10 * value))
    predicted = beta @ [1, *percentages, np.log(2 * 28202)]
    assert list(figure.numbers().values()) == approx([predicted, predicted - city])
    assert predicted > 98
    assert "No area scores outside 1 to 98" in figure.remark()


@pytest.mark.parametrize("closeness", [0, 2, 4, 6, 9, 12])
@pytest.mark.long
def test_lost_digits(find, closeness):
    figure = find("lost-digits")
    figure.slide("Gap between the columns", 2 * closeness)
    column, nudge, truth = (np.array(GIVEN["lostDigits"][k]) for k in ("column", "nudge", "beta"))
    X = np.column_stack([column, column + 10.0**-closeness * nudge])
    numbers = figure.numbers()
    assert numbers["κ(X)"] == approx(np.linalg.cond(X), rel=1e-3)
    # Which digits go depends on the order of the roundings, so NumPy's answers are no guide.
    # How many go follows from its condition number: once over for QR, twice for the others.
    lost = np.log10(np.linalg.cond(X))
    for digits, beta, times in [
        ("Digits, QR", "β₁ by QR", 1),
        ("Digits, normal", "β₁ by the normal equations", 2),
    ]:
        worst = 1 if numbers[beta] is None else np.abs(numbers[beta] / truth - 1).max()
        assert numbers[digits] == approx(-np.log10(np.clip(worst, 1e-15, 1)))
        assert numbers[digits] == approx(np.clip(16 - times * lost, 0, 15), abs=1.5)
