"""Leverage, linear estimators and likelihood."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, tex, written

from ._tools import (
    BETA,
    centred,
    dot,
    integers,
    is_short,
    items,
    over,
    squares,
)


@generator("Leave one out")
def leave_one_out(rng: Random) -> Problem | None:
    x, y = integers(rng, 4, 1, 4), integers(rng, 4, 1, 12)
    s = dot(x, x)
    slope, h = Fraction(dot(x, y), s), Fraction(x[3] ** 2, s)
    e = y[3] - slope * x[3]
    if not is_short(slope, places=1) or not is_short(h, e / (1 - h)):
        return None
    return Problem(
        rf"""The model $y = \beta x + \xi$, with no offset, is fitted to this table. Least squares
        gives $\hat\beta = {tex(slope)}$. {items({"x": x, "y": y})}""",
        Subquestion(
            "Find the leverage of item 4.",
            h,
            rf"""Here $X^\top X = {squares(x)}$, so $h_4 = {over(x[3] ** 2, s)} = {tex(h)}$.""",
            {"giving the mean leverage, $d / N$": Fraction(1, 4), "not squaring $x_4$": h / x[3]},
        ),
        Subquestion(
            "Find its residual.",
            e,
            rf"${y[3]} - {tex(slope)} \times {x[3]} = {tex(e)}$.",
            {"taking predicted minus observed": -e},
        ),
        Subquestion(
            "Find its prediction error, observed minus predicted, under a fit to the other three.",
            e / (1 - h),
            f"No new fit is needed: $e_4 / (1 - h_4) = {over(e, 1 - h)} = {tex(e / (1 - h))}$.",
            {"multiplying by $1 - h$": e * (1 - h), "dividing by $h$": e / h},
            points=2,
        ),
    )


@generator("Compare two estimators")
def compare_two_estimators(rng: Random) -> Problem | None:
    x, variance = sorted(rng.sample(range(11), 4)), rng.randint(2, 40)
    gap, spread = x[3] - x[0], dot(centred(x), centred(x))
    ends, best = Fraction(2 * variance, gap**2), variance / spread
    if sum(x) % 2 or max(ends.denominator, best.denominator) > 25:
        return None
    return Problem(
        rf"""Four items have $\mathbf x = {tex(x)}$ and follow $y = \beta_0 + \beta_1 x + \xi$. The
        errors are uncorrelated, with mean zero and the variance $\sigma^2 = {variance}$. One
        estimator of the slope joins the end points: it is $c \, (y_4 - y_1)$.""",
        Subquestion(
            "Which $c$ makes it unbiased?",
            Fraction(1, gap),
            rf"The mean of $y_4 - y_1$ is ${gap} \beta_1$, so $c = {over(1, gap)}$.",
            {"inverting the ratio": gap},
        ),
        Subquestion(
            "With that $c$, find its variance.",
            ends,
            rf"""Its weights are $(-c, 0, 0, c)$, so $\sigma^2 \lVert \mathbf a \rVert^2$ is
            ${variance} \times {over(2, gap**2)} = {tex(ends)}$.""",
            {
                "subtracting the two variances": 0,
                "not squaring the weights": Fraction(2 * variance, gap),
                "counting one error only": ends / 2,
            },
        ),
        Subquestion(
            "Find the variance of the least-squares slope.",
            best,
            rf"""Divide $\sigma^2$ by $\sum_i (x_i - \bar x)^2 = {squares(centred(x))}$, which gives
            ${tex(best)}$. It is below (b), as the Gauss–Markov theorem says.""",
            {
                "not centring $x$": Fraction(variance, dot(x, x)),
                "dividing by the variance of $x$, without $N$": 4 * best,
            },
            points=2,
        ),
    )


@generator("Maximise a likelihood")
def maximise_a_likelihood(rng: Random) -> Problem | None:
    N, d, variance = rng.randint(6, 30), rng.randint(3, 5), rng.randint(2, 12)
    S, drop = N * variance, Fraction(rng.randint(1, 8), 2)
    unbiased, rise = Fraction(S, N - d), 2 * variance * drop
    if not is_short(unbiased, places=1):
        return None
    return Problem(
        rf"""A model with $d = {d}$ columns and independent normal errors is fitted to $N = {N}$
        items. The least squared error is $S = {S}$. The log-likelihood is
        $$\ell = -\frac N2 \ln(2 \pi \sigma^2) - \frac{{S({BETA})}}{{2 \sigma^2}}.$$""",
        Subquestion(
            r"Find the maximum likelihood estimate of $\sigma^2$.",
            variance,
            rf"""The derivative of $\ell$ in $\sigma^2$ is zero at
            $S / N = {over(S, N)} = {variance}$.""",
            {"dividing by the degrees of freedom": unbiased},
        ),
        Subquestion(
            r"Find the unbiased estimate of $\sigma^2$.",
            unbiased,
            f"$S / (N - d) = {over(S, N - d)} = {tex(unbiased)}$.",
            {"dividing by $N$": variance, "dividing by $N - 1$": Fraction(S, N - 1)},
        ),
        Subquestion(
            rf"""Keep $\sigma^2$ at its value in (a). Other coefficients have the squared error
            {S + rise}. By how much is their log-likelihood lower?""",
            drop,
            rf"""Only the last term changes, and it falls by
            $({S + rise} - {S}) / (2 \times {variance}) = {tex(drop)}$.""",
            {"losing the factor 2": 2 * drop, r"not dividing by $\sigma^2$": rise / 2},
        ),
    )


written(
    "An item with leverage one",
    r"""The hat matrix $H$ is symmetric, and $HH = H$. Write $h_i$ for its diagonal entry $H_{ii}$.
    Prove that $h_i = h_i^2 + \sum_{k \ne i} H_{ik}^2$. Deduce that an item with $h_i = 1$ has the
    residual zero, whatever $\mathbf y$ is. Give a model and data in which that happens with
    $N > d$.""",
    (
        2,
        r"""Entry $(i, i)$ of $HH = H$ is $h_i = \sum_k H_{ik} H_{ki}$. By symmetry each term is
        $H_{ik}^2$, and the term with $k = i$ is $h_i^2$.""",
    ),
    (
        2,
        r"""If $h_i = 1$, the other squares add up to zero, so each is zero. Then
        $\hat y_i = \sum_k H_{ik} y_k = y_i$.""",
    ),
    (
        1,
        """Any example. A line with an offset at $x = 0, 0, 1$ passes through the third point. So
        does a fit with a dummy variable that is 1 for a single item.""",
    ),
)

written(
    "What the bootstrap cannot mend",
    """A school regresses pupils' marks on hours of homework. It has 300 pupils in ten classes, and
    pupils of one class tend to have similar errors and similar hours. An analyst resamples the 300
    rows, and gets a narrow percentile interval for the slope. He says: "The bootstrap makes no
    assumptions, so homework certainly raises marks." Describe how the interval is made, and give
    two objections.""",
    (
        2,
        """Draw 300 rows with replacement, refit, and keep the slope. Repeat a thousand times or
        more, and take the 2.5th and 97.5th percentiles.""",
    ),
    (
        2,
        """It assumes independent rows. These are correlated within a class, so the interval is
        likely to be too narrow. Resampling whole classes would allow for that.""",
    ),
    (
        1,
        """It measures sampling variation only. A confounder, such as motivation, is in every
        resample.""",
    ),
)
