"""Standard errors, tests, intervals and residual plots."""

from fractions import Fraction
from math import sqrt
from random import Random
from statistics import linear_regression

from autograder.problems import Problem, Subquestion, generator, table, tex, written

from ._plots import residual_plot
from ._tools import (
    factor,
    is_short,
    nonzero,
    over,
)

SE = r"\operatorname{SE}"
# The 95% critical value of t, by degrees of freedom.
CRITICAL = {df: Fraction(t, 100) for df, t in {10: 223, 15: 213, 20: 209, 30: 204, 60: 200}.items()}


@generator("From residuals to an interval")
def from_residuals_to_an_interval(rng: Random) -> Problem | None:
    df, sigma = rng.choice(list(CRITICAL)), rng.randint(2, 6)
    root, other = (Fraction(tenths, 10) for tenths in rng.sample(range(1, 6), 2))
    N, S, se, critical = df + 3, df * sigma**2, sigma * root, CRITICAL[df]
    t = Fraction(nonzero(rng, 10), 2)
    estimate, diagonal = t * se, [Fraction(rng.randint(3, 9), 10), root**2, other**2]
    upper = estimate + critical * se
    if abs(t) < 1 or abs(upper) < 0.1:
        return None
    return Problem(
        rf"""A model with an offset and two explanatory variables is fitted to $N = {N}$ items. Its
        squared error is $S = {S}$, and $\hat\beta_1 = {tex(estimate)}$. The diagonal of
        $(X^\top X)^{{-1}}$ is ${tex(diagonal)}$, with the offset's entry first.""",
        Subquestion(
            r"Find the residual standard error $\hat\sigma$.",
            sigma,
            rf"""There are ${N} - 3 = {df}$ degrees of freedom, so
            $\hat\sigma = \sqrt{{{S} / {df}}} = {sigma}$.""",
            {
                "leaving out the root": sigma**2,
                "dividing by $N$": sqrt(S / N),
                "not counting the column of ones in $d$": sqrt(S / (N - 2)),
            },
        ),
        Subquestion(
            r"Find the standard error of $\hat\beta_1$.",
            se,
            rf"${SE}_1 = {sigma} \times \sqrt{{{tex(root**2)}}} = {tex(se)}$.",
            {
                "not taking the root of the diagonal entry": sigma * root**2,
                "using the offset's entry": sigma * sqrt(diagonal[0]),
            },
        ),
        Subquestion(
            "Find its $t$ statistic.",
            t,
            f"$t = {over(estimate, se)} = {tex(t)}$.",
            {r"dividing by $\hat\sigma$, and not the standard error": estimate / sigma},
        ),
        Subquestion(
            f"With $t^* = {tex(critical)}$, find the upper end of its 95% confidence interval.",
            upper,
            rf"${tex(estimate)} + {tex(critical)} \times {tex(se)} = {tex(upper)}$.",
            {
                "going only one standard error": estimate + se,
                r"using $\hat\sigma$ in place of the standard error": estimate + critical * sigma,
            },
        ),
    )


@generator("Fill the gaps in a summary")
def fill_the_gaps_in_a_summary(rng: Random) -> Problem | None:
    se = [Fraction(rng.choice([2, 4, 5, 8, 12, 15, 20, 25]), 10) for _ in range(3)]
    t = [Fraction(rng.choice([-1, 1]) * rng.choice([1, 3, 3, 3, 5, 6, 7, 8]), 2) for _ in range(3)]
    beta, df = [a * b for a, b in zip(se, t, strict=True)], rng.choice(list(CRITICAL))
    summary = table(
        ["Column", "Estimate", "Standard error", "$t$"],
        ["offset", "A", se[0], t[0]],
        ["$x_1$", beta[1], "B", t[1]],
        ["$x_2$", beta[2], se[2], "C"],
    )
    answer, other = ("yes", "no") if abs(t[2]) > CRITICAL[df] else ("no", "yes")
    return Problem(
        f"""Three entries of this regression summary are lost. The residuals have {df} degrees of
        freedom, for which the 95% critical value is $t^* = {tex(CRITICAL[df])}$. {summary}""",
        Subquestion(
            "Find A.",
            beta[0],
            rf"""Since $t$ is the estimate over its standard error, A is
            ${factor(t[0])} \times {tex(se[0])} = {tex(beta[0])}$.""",
            {"dividing $t$ by the standard error": t[0] / se[0]},
        ),
        Subquestion(
            "Find B.",
            se[1],
            f"It is the estimate over $t$: ${over(beta[1], t[1])} = {tex(se[1])}$.",
            {"multiplying the estimate by $t$": beta[1] * t[1], "inverting the ratio": 1 / se[1]},
            main=True,
        ),
        Subquestion(
            "Find C.",
            t[2],
            f"${over(beta[2], se[2])} = {tex(t[2])}$.",
            {"inverting the ratio": 1 / t[2], "losing the sign": -t[2]},
        ),
        Subquestion(
            "How many items were fitted?",
            df + 3,
            f"The degrees of freedom are $N - d$, so $N = {df} + 3 = {df + 3}$.",
            {"not counting the column of ones in $d$": df + 2, "supposing that $d$ is 1": df + 1},
        ),
        Subquestion(
            "Is the coefficient of $x_2$ significant at the 5% level?",
            answer,
            f"$|t| = {tex(abs(t[2]))}$ is {'above' if answer == 'yes' else 'below'} $t^*$.",
            {"comparing $t$, and not $|t|$, with $t^*$": other} if t[2] < -CRITICAL[df] else {},
            options=["yes", "no"],
        ),
    )


@generator("Two intervals")
def two_intervals(rng: Random) -> Problem:
    # A Pythagorean triple makes the roots of h and of 1 + h both exact.
    a, b, c = rng.choice([(5, 12, 13), (7, 24, 25), (8, 15, 17), (9, 40, 41)])
    h, sigma, centre = (
        Fraction(a, b) ** 2,
        Fraction(b * rng.randint(1, 2), 2),
        rng.randint(100, 250),
    )
    narrow, wide = sigma * a / b, sigma * c / b
    return Problem(
        rf"""For a new item, a model predicts $\hat y_0 = {centre}$. The item's leverage is
        $h = {over(a * a, b * b)}$, and the fit has $\hat\sigma = {tex(sigma)}$. Take $t^* = 2$.
        It may help that ${a}^2 + {b}^2 = {c}^2$.""",
        Subquestion(
            "Find the upper end of the 95% confidence interval for the mean of such items.",
            centre + 2 * narrow,
            rf"""It is $\hat y_0 + t^* \hat\sigma \sqrt h$, which is
            ${centre} + 2 \times {tex(sigma)} \times {over(a, b)} = {tex(centre + 2 * narrow)}$.""",
            {
                "giving the interval for one item": centre + 2 * wide,
                "not taking the root of $h$": centre + 2 * sigma * h,
                "leaving out $t^*$": centre + narrow,
            },
            points=2,
        ),
        Subquestion(
            "Find the upper end of the 95% prediction interval for this one item.",
            centre + 2 * wide,
            rf"""It is $\hat y_0 + t^* \hat\sigma \sqrt{{1 + h}}$, which is
            ${centre} + 2 \times {tex(sigma)} \times {over(c, b)} = {tex(centre + 2 * wide)}$.""",
            {
                "leaving out the item's own error": centre + 2 * narrow,
                "adding standard deviations, and not variances": centre + 2 * (sigma + narrow),
                "leaving out the uncertainty of the fit": centre + 2 * sigma,
            },
            points=2,
        ),
    )


@generator("Adjusted R-squared and F")
def adjusted_r_squared_and_f(rng: Random) -> Problem | None:
    k, df, variance = rng.randint(2, 5), rng.randint(6, 40), rng.randint(2, 6)
    F = rng.randint(2, 20)
    N, S = df + k + 1, df * variance
    T = S + F * k * variance
    r2, adjusted = 1 - Fraction(S, T), 1 - Fraction(variance * (N - 1), T)
    if not is_short(r2, adjusted, places=3):
        return None
    return Problem(
        f"""A model with an offset and {k} explanatory variables is fitted to $N = {N}$ items. Its
        squared error is $S = {S}$, and the total sum of squares is $T = {T}$.""",
        Subquestion(
            "Find $R^2$.",
            r2,
            f"$1 - {over(S, T)} = {tex(r2)}$.",
            {"giving the residuals' share": 1 - r2},
        ),
        Subquestion(
            "Find adjusted $R^2$.",
            adjusted,
            f"""With $d = {k + 1}$, $S$ has {df} degrees of freedom and $T$ has {N - 1}. So it is
            $1 - {over(f"{S} / {df}", f"{T} / {N - 1}")} = {tex(adjusted)}$.""",
            {
                "not counting the column of ones in $d$": 1 - (1 - r2) * (N - 1) / (df + 1),
                "inverting the ratio of degrees of freedom": 1 - (1 - r2) * df / (N - 1),
            },
            points=2,
        ),
        Subquestion(
            "Find $F$, for the null hypothesis that every coefficient but the offset is zero.",
            F,
            f"""Divide the fall for each column, $(T - S) / (d - 1)$, by $S / (N - d)$:
            ${over(f"{T - S} / {k}", f"{S} / {df}")} = {F}$.""",
            {
                "dividing the fall by $d$, and not $d - 1$": Fraction(F * k, k + 1),
                "leaving out both degrees of freedom": Fraction(T - S, S),
            },
            points=2,
        ),
    )


PATTERNS = {  # what each plot shows, and what to conclude
    "no fault": "The residuals form a level band, as the assumptions predict.",
    "a missing curve": "The residuals bend, so the errors' mean is not zero everywhere.",
    "unequal variance": "The residuals fan out: this is heteroscedasticity.",
    "an outlier": "One residual lies far from a level band. Look that item up.",
}


def residuals_with(pattern: str, rng: Random) -> list[float]:
    """Those of a line fitted to 48 evenly spaced items."""
    x, sign = [(i - 23.5) / 23.5 for i in range(48)], rng.choice([-1, 1])
    # Each run of eight has the same spread, so that chance draws no second pattern.
    normal = [-1.5, -0.9, -0.5, -0.15, 0.15, 0.5, 0.9, 1.5]
    y = [value + rng.uniform(-0.15, 0.15) for _ in range(6) for value in rng.sample(normal, 8)]
    if pattern == "a missing curve":
        y = [0.6 * error + 5 * sign * value**2 for value, error in zip(x, y, strict=True)]
    elif pattern == "unequal variance":
        y = [error * (1.8 + 1.6 * value) for value, error in zip(x, y, strict=True)]
    elif pattern == "an outlier":
        y = [0.7 * error for error in y]
        y[rng.randrange(10, 38)] = 5.5 * sign
    slope, offset = linear_regression(x, y)
    return [observed - offset - slope * value for value, observed in zip(x, y, strict=True)]


@generator("Match residual plots to their faults")
def match_residual_plots(rng: Random) -> Problem:
    shown = dict(zip("ABCD", rng.sample(list(PATTERNS), 4), strict=True))
    plots = [residual_plot(letter, residuals_with(shown[letter], rng)) for letter in shown]
    confusions = {
        "no fault": {"reading a pattern into chance scatter": "unequal variance"},
        "a missing curve": {"taking a change of level for one of spread": "unequal variance"},
        "unequal variance": {"taking the wide end of a fan for one odd item": "an outlier"},
        "an outlier": {"judging the spread by a single item": "unequal variance"},
    }
    return Problem(
        "Four lines were fitted to four tables. Say what each residual plot shows.\n\n"
        + " ".join(plots),
        *(
            Subquestion(
                f"Plot {letter}", fault, PATTERNS[fault], confusions[fault], options=list(PATTERNS)
            )
            for letter, fault in shown.items()
        ),
    )


written(
    "Three readings of a summary",
    """A slope is estimated as $0.8$, with $p = 0.11$ and a 95% confidence interval from $-0.2$ to
    $1.8$. Say what is wrong with each reading, and correct it.

    1. "There is an 11% chance that the true slope is zero."
    2. "The variable has been shown to have no effect."
    3. "For 95% of new items, one more unit of $x$ changes $y$ by between $-0.2$ and $1.8$."
    """,
    (
        2,
        """The $p$-value supposes that the slope is zero. *If* it were, 11% of samples would give a
        $t$ at least this far from zero.""",
    ),
    (1, "Failing to reject is no proof. A slope of 1.6 fits the data as well as one of 0."),
    (
        2,
        """The interval is for one fixed coefficient, not for items. Under the assumptions, the
        method captures the true slope in 95% of samples.""",
    ),
)

written(
    "Every row twice",
    r"""By mistake, each of the $N$ rows of a table is entered twice. $X$ has $d < N$ columns and
    full column rank, and the fit is not perfect. Prove that the estimates do not change. Find the
    factor by which the printed standard errors change, and its limit for large $N$. Which
    assumption makes them wrong?""",
    (
        2,
        r"""$X^\top X$ and $X^\top \mathbf y$ both double, so the normal equations keep their
        solution.""",
    ),
    (
        2,
        r"""$S$ doubles, so $\hat\sigma^2$ becomes $2S / (2N - d)$, while $(X^\top X)^{-1}$ halves.
        The factor is $\sqrt{(N - d) / (2N - d)}$, which tends to $1 / \sqrt 2$.""",
    ),
    (1, "That the errors are uncorrelated: each copy has the same error as its original."),
)
