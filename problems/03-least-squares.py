"""The gradient, the normal equations and projection."""

from fractions import Fraction
from math import gcd
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    BETA,
    FIT,
    Y_HAT,
    E,
    Y,
    dot,
    factor,
    integers,
    items,
    nonzero,
    over,
    products,
    rows_of,
    squares,
)


@generator("Fit three rows")
def fit_three_rows(rng: Random) -> Problem | None:
    x1, x2 = integers(rng, 3, 1, 3), rng.choices([-2, -1, 1, 2, 3], k=3)
    # The cross product is orthogonal to both columns, so it can be the residuals.
    cross = [x1[i - 2] * x2[i - 1] - x1[i - 1] * x2[i - 2] for i in range(3)]
    p, q, s = dot(x1, x1), dot(x1, x2), dot(x2, x2)
    det = p * s - q * q
    if not 5 <= det <= 60 or q == 0 or len(set(x1)) == 1 or len(set(x2)) == 1:
        return None
    beta, multiple = [nonzero(rng, 3), nonzero(rng, 3)], nonzero(rng, 2)
    e = [multiple * entry // gcd(*cross) for entry in cross]
    # The cross product's own squared length is the determinant, which would give (d) away.
    if dot(e, e) == det or max(map(abs, e)) > 8:
        return None
    fitted = [dot(row, beta) for row in rows_of(x1, x2)]
    y = [value + residual for value, residual in zip(fitted, e, strict=True)]
    u, v = dot(x1, y), dot(x2, y)
    if max(abs(u), abs(v)) > 30:
        return None
    alone = "fitting this column alone, as if the columns were orthogonal"
    signs = "leaving out the minus signs in the inverse"
    return Problem(
        rf"""Fit $y = x_1 \beta_1 + x_2 \beta_2 + \xi$ to this table by least squares, with no
        offset. {items({"x_1": x1, "x_2": x2, "y": y})}""",
        Subquestion(
            r"Find the determinant of $X^\top X$.",
            det,
            rf"""The columns' dot products give $X^\top X = {tex([[p, q], [q, s]])}$, whose
            determinant is ${p} \times {s} - {factor(q)}^2 = {det}$.""",
            {"adding the two products in the determinant": p * s + q * q},
            points=2,
        ),
        Subquestion(
            r"Find $\hat\beta_1$.",
            beta[0],
            rf"""$X^\top {Y} = {tex([u, v])}$, so the normal equations give
            $${FIT} = {over(1, det)} {tex([[s, -q], [-q, p]])} {tex([[u], [v]])}.$$
            The first row gives ${over(s * u - q * v, det)} = {beta[0]}$.""",
            {alone: Fraction(u, p), signs: Fraction(s * u + q * v, det)},
            points=2,
        ),
        Subquestion(
            r"Find $\hat\beta_2$.",
            beta[1],
            f"The second row gives ${over(p * v - q * u, det)} = {beta[1]}$.",
            {alone: Fraction(v, s), signs: Fraction(p * v + q * u, det)},
        ),
        Subquestion(
            "Find the squared error of the fit.",
            dot(e, e),
            f"""The fitted values are ${tex(fitted)}$, so ${E} = {tex(e)}$ and $S = {squares(e)}$.
            As a check, ${E}$ is orthogonal to both columns.""",
            {"supposing that the fit passes through every item": 0},
        ),
    )


@generator("Find a gradient")
def find_a_gradient(rng: Random) -> Problem:
    columns = [rng.sample(range(5), 3), rng.sample(range(-1, 4), 3)]
    beta, e = [rng.randint(1, 3), nonzero(rng, 2)], [nonzero(rng, 3) for _ in range(3)]
    predicted = [dot(row, beta) for row in rows_of(*columns)]
    y = [p + residual for p, residual in zip(predicted, e, strict=True)]
    slopes = [-2 * dot(column, e) for column in columns]
    start = rf"""The predictions are ${tex(predicted)}$, so ${E} = {tex(e)}$, and the gradient is
        $-2 X^\top {E}$."""

    def ask(j: int) -> Subquestion:
        slope = slopes[j - 1]
        return Subquestion(
            rf"Find $\partial S / \partial \beta_{j}$ there.",
            slope,
            f"""{start if j == 1 else ""} Column {j} times ${E}$ is ${products(columns[j - 1], e)}$,
            and $-2$ times that is ${slope}$.""",
            {"losing the minus sign": -slope, "losing the factor 2": slope // 2},
            points=2 if j == 1 else 1,
        )

    better, worse = ("lower it", "raise it") if slopes[0] > 0 else ("raise it", "lower it")
    return Problem(
        rf"""Let $S({BETA}) = \lVert {Y} - X{BETA} \rVert^2$, and start at ${BETA} = {tex(beta)}$.
        $$X = {tex(rows_of(*columns))}, \quad {Y} = {tex(rows_of(y))}$$""",
        ask(1),
        ask(2),
        Subquestion(
            r"Which small change to $\beta_1$ alone would reduce $S$?",
            better,
            f"The slope is ${slopes[0]}$, and $S$ falls in the direction of the opposite sign.",
            {"moving with the gradient, which points uphill": worse},
            options=["raise it", "lower it"],
        ),
    )


@generator("The missing residuals")
def the_missing_residuals(rng: Random) -> Problem | None:
    x, (e1, e2) = sorted(rng.sample(range(7), 4)), [nonzero(rng, 4), nonzero(rng, 4)]
    total, moment = -(e1 + e2), -dot(x[:2], [e1, e2])
    e4 = Fraction(moment - x[2] * total, x[3] - x[2])
    e = [e1, e2, total - e4, e4]
    if e4.denominator > 1 or max(map(abs, e)) > 9 or 0 in e:
        return None
    return Problem(
        f"""A line is fitted by least squares to four items, so that $X$ has the columns
        $(1, 1, 1, 1)$ and ${tex(x)}$. The first two residuals are $e_1 = {e1}$ and
        $e_2 = {e2}$.""",
        Subquestion(
            "Find $e_3 + e_4$.",
            total,
            f"""The residuals are orthogonal to the column of ones, so they add up to zero, and
            $e_3 + e_4 = {total}$.""",
            {"losing the sign in moving the known residuals across": -total},
        ),
        Subquestion(
            "Find $e_4$.",
            e4,
            rf"""They are orthogonal to the second column too, so
            ${linear((x[2], "e_3"), (x[3], "e_4"))} = {moment}$. Subtract ${x[2]}$ times the
            equation of (a), and $e_4 = {over(moment - x[2] * total, x[3] - x[2])} = {tex(e4)}$.""",
            {"sharing the sum equally between the two": Fraction(total, 2), "giving $e_3$": e[2]},
            points=2,
        ),
        Subquestion(
            "Find the squared error of the fit.",
            dot(e, e),
            f"Now ${E} = {tex(e)}$, so $S = {squares(e)}$.",
            {"counting only the two given residuals": e1**2 + e2**2},
        ),
    )


written(
    "Fits add up",
    rf"""Let $X^\top X$ be invertible, and let ${FIT}$ be the least-squares fit of
    ${Y}$. For a fixed
    vector $\mathbf v$ and a number $k$, find the fit of $k{Y} + X\mathbf v$, and prove your answer.
    How do its residuals and squared error compare with those of ${Y}$?""",
    (
        3,
        rf"""The fit is $k{FIT} + \mathbf v$, because it solves the normal equations:
        $X^\top X (k{FIT} + \mathbf v) = k X^\top {Y} + X^\top X \mathbf v
        = X^\top (k{Y} + X\mathbf v)$. They have only one solution.""",
    ),
    (
        2,
        rf"""The residuals are $k{Y} + X\mathbf v - X(k{FIT} + \mathbf v) = k{E}$, so the squared
        error is multiplied by $k^2$, whatever $\mathbf v$ is.""",
    ),
)

written(
    "The fitted values are shorter",
    rf"""Let ${Y_HAT} = X{FIT}$ be the fitted values of a least-squares fit, and ${E}$
    its residuals.
    From the normal equations, prove that ${Y_HAT}^\top {E} = 0$. Deduce that
    $\lVert {Y_HAT} \rVert \le \lVert {Y} \rVert$, and say exactly when the two are equal.""",
    (
        2,
        rf"""The normal equations say that $X^\top {E} = \mathbf 0$. So
        ${Y_HAT}^\top {E} = {FIT}^\top X^\top {E} = 0$.""",
    ),
    (
        2,
        rf"""Expand the square of ${Y} = {Y_HAT} + {E}$. The middle term is zero, so
        $\lVert {Y} \rVert^2 = \lVert {Y_HAT} \rVert^2 + \lVert {E} \rVert^2
        \ge \lVert {Y_HAT} \rVert^2$.""",
    ),
    (1, rf"They are equal exactly when ${E} = \mathbf 0$: when ${Y}$ is in the column space."),
)
