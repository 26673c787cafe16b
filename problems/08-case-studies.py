"""Logged columns, influential records and coded categories."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    factor,
    is_short,
    nonzero,
    over,
    products,
)


@generator("A logged column")
def a_logged_column(rng: Random) -> Problem:
    beta, score = -rng.randint(5, 24), rng.randint(75, 95)
    income, k = rng.randrange(3000, 10000, 1000), rng.choice([5, 20])
    ln2, ln10 = Fraction(7, 10), Fraction(23, 10)
    ln_k, how = (ln10 - ln2, r"\ln 10 - \ln 2") if k == 5 else (ln10 + ln2, r"\ln 10 + \ln 2")
    return Problem(
        rf"""In a model of an area's hardship, the column $\ln(\text{{income}})$ has the coefficient
        ${beta}$. An area with an income of {income} dollars has a predicted hardship of {score}.
        The areas below agree with it in every other variable. Take $\ln 2 = 0.7$ and
        $\ln 10 = 2.3$.""",
        Subquestion(
            "Another area has twice the income. Find its prediction minus that of the first.",
            beta * ln2,
            rf"""Doubling adds $\ln 2$ to the column, whatever the income was:
            ${beta} \times 0.7 = {tex(beta * ln2)}$.""",
            {
                "multiplying the coefficient by the ratio, and not its logarithm": 2 * beta,
                "taking a doubling to add 1 to the column": beta,
            },
        ),
        Subquestion(
            f"Predict the hardship of an area with an income of {k * income} dollars.",
            score + beta * ln_k,
            rf"""That is {k} times the income, and $\ln {k} = {how}$, or ${tex(ln_k)}$.
            The prediction
            is ${score} - {-beta} \times {tex(ln_k)} = {tex(score + beta * ln_k)}$.""",
            {
                "giving the change, and not the prediction": beta * ln_k,
                "multiplying the coefficient by the ratio, and not its logarithm": score + beta * k,
            },
            points=2,
        ),
    )


@generator("Correct a wrong record")
def correct_a_wrong_record(rng: Random) -> Problem | None:
    N, centre, distance = rng.choice([5, 10, 20]), rng.randint(20, 70), nonzero(rng, 10)
    spread = rng.choice([50, 80, 100, 160, 200, 250, 400])
    h = Fraction(1, N) + Fraction(distance**2, spread)
    if not (is_short(h) and 0.25 <= h <= 0.8):
        return None
    fitted, e, change = rng.randint(100, 160), nonzero(rng, 9), 10 * nonzero(rng, 5)
    y, moved = fitted + e, fitted + h * change
    return Problem(
        rf"""A line with an offset is fitted to $N = {N}$ items, with $\bar x = {centre}$ and
        $\sum_i (x_i - \bar x)^2 = {spread}$. One of them has $x = {centre + distance}$,
        the recorded
        value $y = {y}$ and the fitted value {fitted}. Its $y$ should have been {y + change}. For a
        line, an item's leverage is $h = 1 / N + (x - \bar x)^2 / \sum_i (x_i - \bar x)^2$.""",
        Subquestion(
            "Find this item's leverage.",
            h,
            f"${over(1, N)} + {over(distance**2, spread)} = {tex(h)}$.",
            {"leaving out $1 / N$": h - Fraction(1, N)},
        ),
        Subquestion(
            "The record is corrected, and the line fitted again. Find the item's new fitted value.",
            moved,
            rf"""The fitted value moves by $h$ times the change in the item's own $y$:
            ${fitted} + {tex(h)} \times {factor(change)} = {tex(moved)}$.""",
            {
                "moving the line by the whole change": fitted + change,
                "giving the item only an equal share, $1 / N$": fitted + Fraction(change, N),
            },
            points=2,
        ),
        Subquestion(
            "Find its new residual.",
            y + change - moved,
            f"${y + change} - {tex(moved)} = {tex(y + change - moved)}$.",
            {"keeping the old line": e + change, "using the uncorrected $y$": y - moved},
        ),
    )


@generator("Recode a category")
def recode_a_category(rng: Random) -> Problem:
    offset, slope, gap = rng.randint(40, 70), Fraction(rng.randint(5, 15), 10), nonzero(rng, 9)
    bmi = rng.choice([20, 25, 30, 35])
    predicted = offset + slope * bmi + 2 * gap
    return Problem(
        rf"""Blood glucose is fitted as $\hat y = {linear((offset, ""), (slope, "x"), (gap, "c"))}$,
        where $x$ is the body mass index and $c$ is the clinic, coded as 1 or 2.""",
        Subquestion(
            f"Predict for a patient of clinic 2 with $x = {bmi}$.",
            predicted,
            f"${products([offset, slope, gap], [1, bmi, 2])}$.",
            {"treating $c$ as if it were coded 0 or 1": predicted - gap},
        ),
        Subquestion(
            """The model is fitted again, with $c$ replaced by a dummy variable $z$ that is 1 for
            clinic 1 and 0 for clinic 2. Find the coefficient of $z$.""",
            -gap,
            f"""The fitted values stay the same, and $c = 2 - z$. So the last term becomes
            ${linear((2 * gap, ""), (-gap, "z"))}$.""",
            {"keeping the sign, though the comparison is reversed": gap},
        ),
        Subquestion(
            "Find the offset of that new model.",
            offset + 2 * gap,
            f"""It takes in the constant from (b):
            ${offset} + {factor(2 * gap)} = {offset + 2 * gap}$.""",
            {"keeping the old offset": offset, "taking clinic 1 as the baseline": offset + gap},
        ),
    )


written(
    "Significant, and little use",
    """In 40,000 adults, resting heart rate is regressed on cups of coffee a day. The slope is $0.3$
    beats a minute for each cup, with $p < 0.0001$ and $R^2 = 0.002$. A newspaper reports that
    coffee is "a strong predictor of heart rate". Explain how both figures can be right, and what
    each tells us. Write a fair one-sentence report.""",
    (
        2,
        """The small $p$ is evidence that the slope is not zero. With so many items the standard
        error is tiny, so even a slight slope is significant.""",
    ),
    (1, "$R^2$ says that coffee accounts for 0.2% of the variance, so it hardly helps to predict."),
    (
        2,
        """One point for giving the size, and one for claiming no cause. For instance: "People who
        drink one more cup a day average 0.3 more beats a minute, which says almost nothing about
        any one person." """,
    ),
)

written(
    "Too good a fit",
    """A ranking gives each university a score from 0 to 100, which it computes from five published
    figures. A student regresses the score on those five, and finds $R^2 = 0.98$. She concludes
    that she has discovered what makes a university good. For a small new college, whose figures are
    unlike any in the table, her model predicts 112. Comment on the conclusion and the
    prediction.""",
    (
        2,
        """The score was made from these columns, so the fit recovers the ranking's formula. It says
        nothing about quality, or about causes.""",
    ),
    (
        1,
        "A linear model knows nothing of the limits of $y$, so it can predict an impossible value.",
    ),
    (
        1,
        """The college is an extrapolation, which a high leverage would reveal. A high $R^2$ on the
        table is no guide to the error there.""",
    ),
)
