"""Predictions, residuals and the squared error, in matrices."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, tex, written

from ._tools import (
    BETA,
    FIT,
    E,
    Y,
    centred,
    dot,
    factor,
    integers,
    items,
    mean,
    minus,
    nonzero,
    over,
    products,
    rows_of,
    squares,
)


@generator("Score a guess")
def score_a_guess(rng: Random) -> Problem:
    x1, x2 = rng.sample(range(5), 3), rng.sample(range(5), 3)
    beta, e = [rng.randint(2, 4), nonzero(rng, 3)], [nonzero(rng, 3) for _ in range(3)]
    X = rows_of(x1, x2)
    predicted = [dot(row, beta) for row in X]
    y = [p + residual for p, residual in zip(predicted, e, strict=True)]
    return Problem(
        rf"""The model $y = x_1 \beta_1 + x_2 \beta_2 + \xi$ has no offset. Try the coefficients
        ${BETA} = {tex(beta)}$ on this table. {items({"x_1": x1, "x_2": x2, "y": y})}""",
        Subquestion(
            "Find the prediction for item 1.",
            predicted[0],
            f"It is the dot product of row 1 with ${BETA}$: ${products(X[0], beta)}$.",
            {"swapping the two coefficients": dot(X[0], beta[::-1])},
        ),
        Subquestion(
            "Find the residual of item 2.",
            e[1],
            f"""Its prediction is ${products(X[1], beta)}$. Observed minus predicted is
            ${y[1]} - {factor(predicted[1])} = {e[1]}$.""",
            {"taking predicted minus observed": -e[1]},
        ),
        Subquestion(
            f"Find the squared error $S({BETA})$.",
            dot(e, e),
            f"""The predictions are ${tex(predicted)}$, so ${E} = {tex(e)}$ and
            $S = {squares(e)}$.""",
            {
                "squaring the sum of the residuals": sum(e) ** 2,
                "taking the mean of the squares, and not their sum": Fraction(dot(e, e), 3),
                "adding absolute values, and not squares": sum(map(abs, e)),
            },
            points=2,
        ),
    )


@generator("Items as columns")
def items_as_columns(rng: Random) -> Problem:
    X = [integers(rng, 3, 0, 4) for _ in range(3)]
    A, beta = rows_of(*X), [nonzero(rng, 3) for _ in range(3)]
    e = [nonzero(rng, 3) for _ in range(3)]
    predicted = [dot(row, beta) for row in X]
    y = [p + residual for p, residual in zip(predicted, e, strict=True)]
    wrong = minus(y, [dot(row, beta) for row in A])
    return Problem(
        rf"""An article gives each item a *column* of the matrix $A$, and each explanatory variable
        a row. Its model has no offset, and the coefficients ${BETA} = {tex(beta)}$. The items'
        observed values are ${Y} = {tex(y)}$. $$A = {tex(A)}$$""",
        Subquestion(
            "Find the prediction for the second item.",
            predicted[1],
            f"That item is column 2, so the prediction is ${products(X[1], beta)}$.",
            {"reading the items as rows": dot(A[1], beta)},
        ),
        Subquestion(
            "Find the squared error.",
            dot(e, e),
            rf"""The predictions are $A^\top {BETA} = {tex(predicted)}$, so ${E} = {tex(e)}$ and
            $S = {squares(e)}$.""",
            {
                "reading the items as rows": dot(wrong, wrong),
                "squaring the sum of the residuals": sum(e) ** 2,
            },
            points=2,
        ),
    )


@generator("Min and arg min")
def min_and_arg_min(rng: Random) -> Problem | None:
    y = rng.sample(range(13), 4)
    if sum(y) % 4:
        return None
    best, e = mean(y), centred(y)
    least, gap = dot(e, e), rng.choice([-3, -2, 2, 3])
    other = minus(y, [best + gap] * 4)
    return Problem(
        f"""A model predicts the same number $c$ for every item of ${Y} = {tex(y)}$. Its squared
        error is $S(c)$.""",
        Subquestion(
            r"Find $\arg\min_c S(c)$.",
            best,
            f"The best constant is the mean, ${over(sum(y), 4)} = {tex(best)}$.",
            {
                "giving the lowest value, and not the place": least,
                "taking the median, which minimises absolute values": mean(sorted(y)[1:3]),
            },
        ),
        Subquestion(
            r"Find $\min_c S(c)$.",
            least,
            f"At the mean, $S = {squares(e)}$.",
            {"giving the place, and not the lowest value": best, "dividing by $N$": least / 4},
            main=True,
        ),
        Subquestion(
            f"Find $S({tex(best + gap)})$.",
            dot(other, other),
            f"$S = {squares(other)}$.",
            {
                "adding the squared distance from the mean once, and not for each item": least
                + gap**2,
                "squaring the sum of the residuals": sum(other) ** 2,
            },
        ),
    )


written(
    "Rescale a column",
    rf"""Let $X'$ be the data matrix $X$ with its first column multiplied by a number $k \ne 0$.
    Prove that the least squared error for ${Y}$ is the same with $X'$ as with $X$, and say how to
    turn a least-squares fit for $X$ into one for $X'$. What can go wrong if $k = 0$?""",
    (
        2,
        rf"""$X{BETA}$ is a linear combination of the columns. So if ${BETA}'$ is ${BETA}$ with its
        first entry divided by $k$, then $X'{BETA}' = X{BETA}$, and the squared errors
        are equal.""",
    ),
    (
        2,
        rf"""Every ${BETA}'$ arises in this way, so the two models reach the same set of squared
        errors, and have the same least one. Dividing a fit's first entry by $k$ gives a fit.""",
    ),
    (1, "With $k = 0$ the variable is lost. Fewer predictions are possible, so the min can rise."),
)

written(
    "Residuals are not errors",
    rf"""Suppose that ${Y} = X{BETA} + \boldsymbol\xi$, where ${BETA}$ holds the true coefficients.
    Explain how the errors $\boldsymbol\xi$ differ from the residuals ${E}$ of a least-squares fit.
    Prove that $\lVert {E} \rVert \le \lVert \boldsymbol\xi \rVert$. Does that make the fit a better
    model than the truth?""",
    (
        1,
        """Errors are differences from the true model, and are never observed. Residuals are
        differences from the fitted model, and can be computed.""",
    ),
    (
        2,
        rf"""The fit minimises $S$, so $\lVert {E} \rVert^2 = S({FIT}) \le S({BETA})$. And
        $S({BETA}) = \lVert {Y} - X{BETA} \rVert^2 = \lVert \boldsymbol\xi \rVert^2$.""",
    ),
    (
        1,
        """No. It is closer to *these* items by following their errors, which new items do
        not share.""",
    ),
)
