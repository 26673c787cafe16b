"""Interactions, nested tests, confounding, cross-validation and ridge."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    Y,
    centred,
    dot,
    factor,
    integers,
    is_short,
    mean,
    nonzero,
    over,
    products,
    squares,
)


@generator("Read an interaction")
def read_an_interaction(rng: Random) -> Problem:
    b0, b1, b3 = rng.randint(10, 40), nonzero(rng, 6), nonzero(rng, 4)
    crossing, at = rng.randint(2, 9), rng.randint(2, 12)
    b2 = -b3 * crossing
    model = linear((b0, ""), (b1, "x"), (b2, "z"), (b3, "xz"))
    return Problem(
        rf"""A fitted model is $\hat y = {model}$. The dummy variable $z$ is 1 for treated items,
        and 0 for the others.""",
        Subquestion(
            "Find the slope in $x$ for treated items.",
            b1 + b3,
            f"Put $z = 1$, and $x$ is multiplied by ${b1} + {factor(b3)} = {b1 + b3}$.",
            {"giving the difference between the slopes": b3, "giving the baseline's slope": b1},
        ),
        Subquestion(
            f"""At $x = {at}$, find the prediction for a treated item minus that for an
            untreated one.""",
            b2 + b3 * at,
            rf"Only the terms with $z$ differ: ${b2} + {factor(b3)} \times {at} = {b2 + b3 * at}$.",
            {
                "giving the main effect, which is the gap at $x = 0$ only": b2,
                "leaving out the main effect": b3 * at,
            },
        ),
        Subquestion(
            "At which $x$ are the two predictions equal?",
            crossing,
            f"""The gap ${linear((b2, ""), (b3, "x"))}$ is zero at
            $x = {over(-b2, b3)} = {crossing}$.""",
            {"losing the sign in solving": -crossing},
        ),
    )


# The value that 5% of the F distribution exceeds, by its two degrees of freedom.
CRITICAL = {
    (2, 20): 3.49,
    (3, 20): 3.10,
    (4, 20): 2.87,
    (2, 30): 3.32,
    (3, 30): 2.92,
    (4, 30): 2.69,
    (2, 40): 3.23,
    (3, 40): 2.84,
    (4, 40): 2.61,
}


@generator("Test a category")
def nested_f_test(rng: Random) -> Problem:
    (q, df), k = rng.choice(list(CRITICAL)), rng.randint(2, 4)
    variance, F = rng.choice([2, 4, 6, 8, 10]), Fraction(rng.choice([2, 3, 4, 5, 8, 9, 10, 12]), 2)
    d, S1, fall = 1 + k + q, df * variance, F * q * variance
    answer = "yes" if CRITICAL[q, df] < F else "no"
    return Problem(
        f"""A model with an offset and {k} numerical variables has the squared error {S1 + fall} on
        $N = {df + d}$ items. Adding a categorical variable with {q + 1} levels, as dummy
        variables, lowers it to {S1}.""",
        Subquestion(
            "How many residual degrees of freedom has the larger model?",
            df,
            f"""The category adds {q} dummy variables, so $d = 1 + {k} + {q} = {d}$, which leaves
            ${df + d} - {d} = {df}$.""",
            {
                "giving every level a column": df - 1,
                "not counting the column of ones in $d$": df + 1,
            },
        ),
        Subquestion(
            "Find $F$, for the null hypothesis that the category makes no difference.",
            F,
            f"""Divide the fall for each extra column by the larger model's $S / (N - d)$:
            ${over(f"{fall} / {q}", f"{S1} / {df}")} = {tex(F)}$.""",
            {
                "dividing the fall by the number of levels": F * q / (q + 1),
                "not dividing the fall by the number of extra columns": F * q,
                "putting the smaller model's squared error below": F * S1 / (S1 + fall),
            },
            points=2,
        ),
        Subquestion(
            f"""Under the null hypothesis, 5% of such values exceed {CRITICAL[q, df]:.2f}. Do you
            reject it at that level?""",
            answer,
            f"$F$ is {'above' if answer == 'yes' else 'below'} that value.",
            {"taking any fall in the squared error as evidence": "yes"} if answer == "no" else {},
            options=["yes", "no"],
        ),
    )


@generator("Leave out a confounder")
def leave_out_a_confounder(rng: Random) -> Problem:
    b0, bx, bz, g0 = rng.randint(10, 60), nonzero(rng, 8), nonzero(rng, 6), rng.randint(1, 9)
    g, r2 = Fraction(nonzero(rng, 6), 2), Fraction(rng.choice([20, 50, 60, 75, 80, 90]), 100)
    return Problem(
        rf"""On one table, least squares gives $\hat y = {linear((b0, ""), (bx, "x"), (bz, "z"))}$.
        The least-squares line that predicts $z$ from $x$ is
        $\hat z = {linear((g0, ""), (g, "x"))}$, with $R^2 = {tex(r2)}$.""",
        Subquestion(
            "Find the slope of the least-squares line that predicts $y$ from $x$ alone.",
            bx + bz * g,
            rf"""One more unit of $x$ comes with ${tex(g)}$ more of $z$ on average. By the omitted
            variable formula, the slope is
            ${bx} + {factor(bz)} \times {factor(g)} = {tex(bx + bz * g)}$.""",
            {
                "supposing that a coefficient stays when another column goes": bx,
                "giving the bias alone": bz * g,
                "subtracting the bias": bx - bz * g,
            },
            points=2,
            main=True,
        ),
        Subquestion(
            "Find the variance inflation factor of $x$ in the model with both variables.",
            1 / (1 - r2),
            f"""Predicting $x$ from $z$ has the same $R^2$, their squared correlation. So the VIF is
            ${over(1, 1 - r2)} = {tex(1 / (1 - r2))}$.""",
            {"squaring $R^2$ again": 1 / (1 - r2**2), "not taking the reciprocal": 1 - r2},
        ),
    )


@generator("Cross-validate by hand")
def cross_validate_by_hand(rng: Random) -> Problem | None:
    y = integers(rng, 6, 1, 12)
    folds = [y[:2], y[2:4], y[4:]]
    predicted = [Fraction(sum(y) - sum(fold), 4) for fold in folds]
    if any(value.denominator > 1 for value in predicted):
        return None
    e = [value - p for fold, p in zip(folds, predicted, strict=True) for value in fold]
    mse, training = dot(e, e) / 6, dot(centred(y), centred(y)) / 6
    return Problem(
        f"""Cross-validate the model that has only an offset, on the three folds ${tex(folds[0])}$,
        ${tex(folds[1])}$ and ${tex(folds[2])}$ of values of $y$.""",
        Subquestion(
            "What does it predict when the first fold is held out?",
            predicted[0],
            f"The mean of the other four: ${over(sum(y[2:]), 4)} = {tex(predicted[0])}$.",
            {"fitting to all six values": mean(y), "fitting to the held-out fold": mean(folds[0])},
        ),
        Subquestion(
            "Find the mean of the six squared prediction errors. Do not take its root.",
            mse,
            f"""The folds are predicted as ${tex(predicted)}$. The squared prediction errors add up
            to ${squares(e)}$, and their mean is ${over(dot(e, e), 6)}$.""",
            {
                "giving the training error": training,
                "dividing by the number of folds": 2 * mse,
                "not dividing by the number of items": 6 * mse,
            },
            points=3,
        ),
    )


@generator("Shrink a slope")
def shrink_a_slope(rng: Random) -> Problem | None:
    x, y = integers(rng, 3, -3, 3), integers(rng, 3, -6, 6)
    x, y = [*x, -sum(x)], [*y, -sum(y)]
    s, c, alpha = dot(x, x), dot(x, y), rng.randint(2, 12)
    if not 4 <= s <= 20 or not is_short(Fraction(c, s), Fraction(c, s + alpha)):
        return None
    share = rng.randint(3, 5)
    return Problem(
        rf"""The column $\mathbf x = {tex(x)}$ and the response ${Y} = {tex(y)}$ are centred. Ridge
        regression minimises $\lVert {Y} - \beta \mathbf x \rVert^2 + \alpha \beta^2$.
        Use the column
        as it stands, without scaling it.""",
        Subquestion(
            r"Find the estimate for $\alpha = 0$.",
            Fraction(c, s),
            rf"""This is least squares. Divide $\mathbf x^\top {Y} = {products(x, y)}$ by
            $\mathbf x^\top \mathbf x = {squares(x)}$.""",
            {"dividing by $N$, as for a covariance": Fraction(c, 4)},
        ),
        Subquestion(
            rf"Find the estimate for $\alpha = {alpha}$.",
            Fraction(c, s + alpha),
            rf"""The penalty adds $\alpha$ to $\mathbf x^\top \mathbf x$:
            ${over(c, f"{s} + {alpha}")} = {tex(Fraction(c, s + alpha))}$.""",
            {
                "squaring the penalty": Fraction(c, s + alpha**2),
                r"dividing the least-squares estimate by $1 + \alpha$": Fraction(c, s + s * alpha),
            },
            main=True,
        ),
        Subquestion(
            rf"Which $\alpha$ makes the estimate ${over(1, share)}$ of the least-squares one?",
            (share - 1) * s,
            rf"""The divisor ${s} + \alpha$ must be {share} times ${s}$, so
            $\alpha = {share} \times {s} - {s} = {(share - 1) * s}$.""",
            {r"giving the whole divisor, and not $\alpha$": share * s},
        ),
    )


written(
    "Ridge shrinks the vector",
    r"""For $0 \le \alpha_1 < \alpha_2$, let $\mathbf b_k$ minimise
    $S(\boldsymbol\beta) + \alpha_k \lVert \boldsymbol\beta \rVert^2$. Prove that
    $\lVert \mathbf b_2 \rVert \le \lVert \mathbf b_1 \rVert$ and that
    $S(\mathbf b_1) \le S(\mathbf b_2)$. What follows about choosing $\alpha$? *Hint:* each
    minimiser does at least as well as the other at its own problem.""",
    (
        2,
        r"""Write $S_k$ for $S(\mathbf b_k)$ and $L_k$ for $\lVert \mathbf b_k \rVert^2$. Then
        $S_1 + \alpha_1 L_1 \le S_2 + \alpha_1 L_2$ and $S_2 + \alpha_2 L_2 \le
        S_1 + \alpha_2 L_1$.""",
    ),
    (1, r"Adding them gives $(\alpha_2 - \alpha_1)(L_2 - L_1) \le 0$, so $L_2 \le L_1$."),
    (1, r"The first then gives $S_1 - S_2 \le \alpha_1 (L_2 - L_1) \le 0$."),
    (1, r"The training error always favours $\alpha = 0$, so choose by cross-validation."),
)

written(
    "Find the leaks",
    """A team has ten visits from each of 50 patients, and 2,000 measurements at each
    visit. They keep
    the 20 measurements that are most correlated with the response over all 500 rows. They shuffle
    the rows into five folds, cross-validate 100 models, and report the lowest error as the error to
    expect on new patients. Give three reasons why it is too low, each with a remedy.""",
    (2, "The held-out rows helped to choose the columns. Choose them afresh inside each fold."),
    (
        2,
        """A held-out visit has the same patient's other visits in the training folds, which a new
        patient will not. Keep each patient's rows in one fold.""",
    ),
    (2, "The lowest of 100 scores is partly luck. Score the winner once, on patients set aside."),
)
