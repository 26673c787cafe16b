"""The offset, and held-out data."""

from fractions import Fraction
from math import isqrt
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    FIT,
    centred,
    dot,
    integers,
    is_short,
    items,
    mean,
    minus,
    nonzero,
    over,
    products,
    squares,
)


@generator("Predict with an offset")
def predict_with_an_offset(rng: Random) -> Problem | None:
    x, e = sorted(rng.sample(range(6), 4)), integers(rng, 3, -2, 2)
    e.append(-sum(e))
    if dot(x, e) or not any(e):
        return None
    offset, slope, new = nonzero(rng, 8), nonzero(rng, 3), rng.randint(6, 8)
    y = [offset + slope * value + residual for value, residual in zip(x, e, strict=True)]
    if min(y) < 0:
        return None
    sx, sy, sxx, sxy = sum(x), sum(y), dot(x, x), dot(x, y)
    return Problem(
        rf"""Fit the line $y = \beta_0 + \beta_1 x + \xi$ to this table by least squares.
        {items({"x": x, "y": y})}""",
        Subquestion(
            r"Find $\hat\beta_1$.",
            slope,
            rf"""With a column of ones first, the normal equations are
            $${tex([[4, sx], [sx, sxx]])} {FIT} = {tex([[sy], [sxy]])}.$$
            Take {sx} times the first from 4 times the second:
            $\hat\beta_1 = {over(4 * sxy - sx * sy, 4 * sxx - sx**2)} = {slope}$.""",
            {
                "fitting without the column of ones": Fraction(sxy, sxx),
                "joining the first point to the last": Fraction(y[3] - y[0], x[3] - x[0]),
            },
            points=3,
        ),
        Subquestion(
            r"Find $\hat\beta_0$.",
            offset,
            rf"From the first equation, $\hat\beta_0 = {over(sy - sx * slope, 4)} = {offset}$.",
            {"taking the mean of $y$ as the offset": mean(y)},
        ),
        Subquestion(
            f"Predict $y$ at $x = {new}$.",
            offset + slope * new,
            f"The new item is $(1, {new})$, which gives ${products([1, new], [offset, slope])}$.",
            {
                "leaving the 1 out of the new item": slope * new,
                "putting the 1 last in the new item": offset * new + slope,
            },
        ),
    )


@generator("Through the origin")
def through_the_origin(rng: Random) -> Problem | None:
    x, y = sorted(rng.sample(range(1, 6), 3)), integers(rng, 3, 1, 9)
    slope = Fraction(dot(x, y), dot(x, x))
    if not is_short(slope, places=1):
        return None
    e, new = minus(y, [slope * value for value in x]), rng.randint(6, 10)
    return Problem(
        rf"""Fit $y = \beta x + \xi$ to this table by least squares, with no offset.
        {items({"x": x, "y": y})}""",
        Subquestion(
            r"Find $\hat\beta$.",
            slope,
            rf"""There is one normal equation. Its right side is ${products(x, y)}$, and its left
            has ${squares(x)}$. So $\hat\beta = {over(dot(x, y), dot(x, x))} = {tex(slope)}$.""",
            {
                "drawing the line through the two means": mean(y) / mean(x),
                "giving the slope of the line with an offset": dot(centred(x), y)
                / dot(centred(x), x),
            },
            points=2,
        ),
        Subquestion(
            f"Predict $y$ at $x = {new}$.",
            slope * new,
            rf"${tex(slope)} \times {new} = {tex(slope * new)}$.",
        ),
        Subquestion(
            "Find the sum of the residuals.",
            sum(e),
            f"""They are ${tex(e)}$, with the sum ${tex(sum(e))}$. Without a column of ones, nothing
            forces it to be zero.""",
            {
                "supposing that residuals always add up to zero": 0,
                "taking predicted minus observed": -sum(e),
            },
        ),
    )


@generator("Score held-out items")
def score_held_out_items(rng: Random) -> Problem | None:
    e = integers(rng, 4, -5, 5)
    rmse = Fraction(isqrt(dot(e, e)), 2)
    if 4 * rmse**2 != dot(e, e):
        return None
    x, offset, slope = sorted(rng.sample(range(1, 8), 4)), rng.randint(5, 12), rng.randint(1, 3)
    predicted = [offset + slope * value for value in x]
    y = [p + error for p, error in zip(predicted, e, strict=True)]
    return Problem(
        rf"""The line $\hat y = {linear((offset, ""), (slope, "x"))}$ was fitted to other items.
        These four were held out. {items({"x": x, "y": y})}""",
        Subquestion(
            "Find the squared error on the held-out items.",
            dot(e, e),
            f"""The predictions are ${tex(predicted)}$. Observed minus predicted is ${tex(e)}$, so
            $S = {squares(e)}$.""",
            {
                "leaving out the offset": sum((error + offset) ** 2 for error in e),
                "squaring the sum": sum(e) ** 2,
            },
            points=2,
        ),
        Subquestion(
            "Find their RMSE.",
            rmse,
            rf"$\sqrt{{S / N}} = \sqrt{{{dot(e, e)} / 4}} = {tex(rmse)}$.",
            {
                "leaving out the root": rmse**2,
                "dividing by $N$ after taking the root": rmse / 2,
                "averaging the absolute values": mean([abs(error) for error in e]),
            },
        ),
    )


written(
    "Move the origin",
    r"""A line with an offset is fitted to the points $(x_i, y_i)$, whose $x_i$ are not all equal.
    Every $x_i$ is then replaced by $x_i + c$, and the line is fitted again. Prove that the fitted
    values do not change, and find the new coefficients from the old. Show by an example that the
    fitted values can change if the model has no offset.""",
    (
        2,
        r"""$\beta_0 + \beta_1 x_i = (\beta_0 - c \beta_1) + \beta_1 (x_i + c)$. So both models can
        make exactly the same lists of predictions, and the one nearest to $\mathbf y$ is
        the same.""",
    ),
    (1, r"The slope is still $\hat\beta_1$, and the offset is $\hat\beta_0 - c \hat\beta_1$."),
    (
        2,
        """Any worked example. The points $(1, 1)$ and $(2, 2)$ are fitted exactly by $y = x$. With
        $c = -1$ they become $(0, 1)$ and $(1, 2)$, and the first fitted value must be 0.""",
    ),
)

written(
    "A perfect forecast",
    """An analyst fits the sales of 12 months on an offset and 11 economic indicators. The data
    matrix has full column rank. Every residual is zero, and he says that he can now forecast sales
    exactly. Explain why the residuals are zero, what you expect of his forecasts, and how you would
    test a model for these data fairly.""",
    (
        2,
        r"""Here $N = d = 12$ with full column rank, so $X$ is invertible and *any* $\mathbf y$ is
        fitted exactly. The zeros are no evidence.""",
    ),
    (
        1,
        "The model has fitted those months' random errors, so its forecasts will probably be poor.",
    ),
    (
        2,
        """Use far fewer columns, or more months. Fit to the earlier months, find the RMSE on later
        ones that were held out, and compare it with that of predicting the training mean.""",
    ),
)
