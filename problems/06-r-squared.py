"""The variance decomposition, R-squared and correlation."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, tex, written

from ._tools import (
    VAR,
    Y_HAT,
    E,
    Y,
    centred,
    dot,
    factor,
    integers,
    is_short,
    items,
    nonzero,
    over,
    squares,
)


@generator("Split a variance")
def split_a_variance(rng: Random) -> Problem | None:
    x, e = [-2, -1, 0, 1, 2], integers(rng, 3, -3, 3)
    # These last two make the residuals orthogonal to the ones and to x.
    last = sum(e) - dot(x[:3], e)
    e += [-sum(e) - last, last]
    if not 0 < max(map(abs, e)) <= 4:
        return None
    level, slope = rng.randint(6, 15), nonzero(rng, 3)
    fitted = [level + slope * value for value in x]
    y = [value + residual for value, residual in zip(fitted, e, strict=True)]
    S, T = dot(e, e), dot(centred(y), centred(y))
    r2 = 1 - S / T
    if r2.denominator > 30:
        return None
    shown = items({"y": y, r"\hat y": fitted})
    return Problem(
        rf"""These fitted values come from a least-squares fit with an offset. Divide by $N$ in each
        variance. {shown}""",
        Subquestion(
            f"Find ${VAR} {Y}$.",
            T / 5,
            f"""The mean is {level}, so $T = {squares(centred(y))}$, and the variance is
            ${over(T, 5)} = {tex(T / 5)}$.""",
            {
                "dividing by $N - 1$": T / 4,
                "not dividing by $N$": T,
                "not subtracting the mean": Fraction(dot(y, y), 5),
            },
            points=2,
        ),
        Subquestion(
            f"Find ${VAR} {E}$.",
            Fraction(S, 5),
            f"""The residuals ${tex(e)}$ have mean zero. So $S = {squares(e)}$, and the variance is
            ${over(S, 5)} = {tex(Fraction(S, 5))}$.""",
            {"dividing by $N - 1$": Fraction(S, 4), "not dividing by $N$": S},
        ),
        Subquestion(
            f"Find ${VAR} {Y_HAT}$.",
            (T - S) / 5,
            f"""With an offset the variances add up, so it is
            ${tex(T / 5)} - {tex(Fraction(S, 5))} = {tex((T - S) / 5)}$.""",
            {"adding the residuals' variance to the total": (T + S) / 5},
        ),
        Subquestion(
            "Find $R^2$.",
            r2,
            f"It is the fitted values' share: ${over((T - S) / 5, T / 5)} = {tex(r2)}$.",
            {"giving the residuals' share": 1 - r2, "squaring the share again": r2**2},
        ),
    )


@generator("A line from a correlation")
def a_line_from_a_correlation(rng: Random) -> Problem:
    r = Fraction(rng.choice([-1, 1]) * rng.randint(2, 9), 10)
    sx, sy = rng.choice([2, 4, 5, 10]), rng.choice([10, 20, 30, 40])
    mx, my, distance = rng.randrange(20, 70, 10), rng.randrange(100, 200, 10), nonzero(rng, 2)
    slope, new = r * sy / sx, mx + distance * sx
    offset = my - slope * mx
    return Problem(
        rf"""In a table, $x$ has the mean {mx} and the standard deviation {sx}, and $y$ has the mean
        {my} and the standard deviation {sy}. Their correlation is $r = {tex(r)}$. A line with an
        offset is fitted by least squares, to predict $y$ from $x$.""",
        Subquestion(
            "Find its slope.",
            slope,
            rf"$r \, s_y / s_x = {tex(r)} \times {over(sy, sx)} = {tex(slope)}$.",
            {
                "inverting the ratio of standard deviations": r * sx / sy,
                "taking the correlation as the slope": r,
            },
        ),
        Subquestion(
            "Find its offset.",
            offset,
            rf"""The line passes through the means, so the offset is
            ${my} - {factor(slope)} \times {mx} = {tex(offset)}$.""",
            {r"adding $\hat\beta_1 \bar x$ where it should be subtracted": my + slope * mx},
        ),
        Subquestion(
            "Find $R^2$.",
            r**2,
            f"With one variable and an offset, $R^2 = {factor(r)}^2 = {tex(r**2)}$.",
            {"not squaring the correlation": r, "giving the residuals' share": 1 - r**2},
        ),
        Subquestion(
            f"Predict $y$ at $x = {new}$.",
            offset + slope * new,
            rf"${tex(offset)} + {factor(slope)} \times {new} = {tex(offset + slope * new)}$.",
            {
                "going as many standard deviations in $y$ as in $x$, with no regression to the "
                "mean": my + distance * sy * r / abs(r),
                "leaving out the offset": slope * new,
            },
        ),
    )


@generator("Two scores without an offset")
def two_scores_without_an_offset(rng: Random) -> Problem | None:
    N, level, T = rng.choice([5, 8, 10, 20, 25]), rng.randint(2, 8), rng.randrange(20, 220, 20)
    total, S = T + N * level**2, rng.randrange(10, 2 * T, 2)
    usual, uncentred = 1 - Fraction(S, T), 1 - Fraction(S, total)
    if not is_short(usual, uncentred) or usual == 0 or uncentred <= 0:
        return None
    better, worse = ("the model", "the mean") if S < T else ("the mean", "the model")
    return Problem(
        rf"""A model with no offset is fitted to $N = {N}$ items, and has the squared error
        $S = {S}$. The observations have $\bar y = {level}$ and $\sum_i y_i^2 = {total}$.""",
        Subquestion(
            r"Find $1 - S / T$, where $T = \sum_i (y_i - \bar y)^2$.",
            usual,
            rf"""Multiplying out gives $T = \sum_i y_i^2 - N \bar y^2$, which is
            ${total} - {N} \times {level}^2 = {T}$. Then $1 - {over(S, T)} = {tex(usual)}$.""",
            {
                "not centring the total": uncentred,
                r"subtracting $\bar y^2$ once, and not for each item": 1
                - Fraction(S, total - level**2),
            },
            points=2,
        ),
        Subquestion(
            "Find the uncentred $R^2$.",
            uncentred,
            f"It compares the fit with predicting zero: $1 - {over(S, total)} = {tex(uncentred)}$.",
            {"centring the total": usual, "giving the residuals' share": 1 - uncentred},
        ),
        Subquestion(
            r"Which has the lower squared error: the model, or predicting the mean $\bar y$?",
            better,
            f"The model has $S = {S}$, and the mean has $T = {T}$.",
            {"trusting the uncentred score": worse} if S > T else {},
            options=["the model", "the mean"],
        ),
    )


written(
    "Swap the two variables",
    r"""Neither $\mathbf x$ nor $\mathbf y$ is constant. The least-squares line that predicts $y$
    from $x$ has the slope $b$, and the one that predicts $x$ from $y$ has the slope $c$. Both have
    offsets. Prove that $bc = R^2$. A student expects $c = 1 / b$. Say exactly when that holds, and
    why it fails otherwise.""",
    (
        2,
        r"$b = r s_y / s_x$ and $c = r s_x / s_y$, so $bc = r^2$, which is the $R^2$ of both fits.",
    ),
    (1, "$c = 1 / b$ exactly when $R^2 = 1$: when all the points lie on one line."),
    (
        1,
        """The two fits minimise different things: squared differences in $y$, and in $x$. Accept
        an explanation by regression to the mean.""",
    ),
)

written(
    "R-squared has no units",
    rf"""A model with an offset is fitted to ${Y}$, which is not constant, and then to
    $a{Y} + b\mathbf 1$, with $a \ne 0$: say, to degrees Celsius and then Fahrenheit. Prove that
    $R^2$ is the same. Where does your proof use the offset?""",
    (
        2,
        rf"""The vector $a{Y_HAT} + b\mathbf 1$ is in the column space, and it leaves the residuals
        $a{E}$, which are orthogonal to every column. So it holds the new fitted values.""",
    ),
    (
        2,
        r"""So $S$ becomes $a^2 S$. The mean becomes $a \bar y + b$, so $T$ becomes $a^2 T$, and
        $1 - S / T$ does not change.""",
    ),
    (1, r"The first step needs $\mathbf 1$ to be in the column space."),
)
