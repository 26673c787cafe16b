"""Uniqueness, and gradient descent."""

from fractions import Fraction
from random import Random

from autograder.problems import Problem, Subquestion, generator, tex, written

from ._tools import (
    BETA,
    E,
    Y,
    dot,
    factor,
    items,
    nonzero,
    over,
    rows_of,
)


@generator("Is this fit unique")
def is_this_fit_unique(rng: Random) -> Problem | None:
    x, a, b = rng.sample(range(6), 4), nonzero(rng, 4), nonzero(rng, 3)
    if abs(x[1] - x[0]) > 2:
        return None
    combination = [a + b * value for value in x]
    z, is_unique, row = combination.copy(), rng.random() < 0.5, rng.choice([2, 3])
    z[row] += is_unique * nonzero(rng, 2)
    if is_unique:
        answer, mistake = "exactly one", {"not checking every row": "infinitely many"}
        reason = f"""It differs from column 3 in row {row + 1}, and no other combination suits the
            first two rows. So $X$ has full column rank."""
    else:
        answer, mistake = (
            "infinitely many",
            {"taking more rows than columns as enough": "exactly one"},
        )
        reason = f"""That is column 3, so adding any multiple of ${tex([a, b, -1])}$ to a fit
            changes no prediction."""
    return Problem(
        rf"""Call the columns of this data matrix $\mathbf 1$, $\mathbf x$ and $\mathbf z$. There is
        one combination $a \mathbf 1 + b \mathbf x$ that equals $\mathbf z$ in the first two rows.
        $$X = {tex(rows_of([1] * 4, x, z))}$$""",
        Subquestion(
            "Find $b$.",
            b,
            f"Subtract row 1 from row 2: $b = {over(z[1] - z[0], x[1] - x[0])} = {b}$.",
            {"subtracting the rows in different orders above and below": -b},
        ),
        Subquestion(
            "Find $a$.",
            a,
            rf"From row 1, $a = {z[0]} - {factor(b)} \times {x[0]} = {a}$.",
            {"adding $b x_1$ where it should be subtracted": z[0] + b * x[0]},
        ),
        Subquestion(
            f"For a given ${Y}$, how many least-squares fits are there?",
            answer,
            f"The combination is ${tex(combination)}$. {reason}",
            mistake | {"forgetting that a least-squares fit always exists": "none"},
            points=2,
            options=["none", "exactly one", "infinitely many"],
            main=True,
        ),
    )


@generator("One step of descent")
def one_step_of_descent(rng: Random) -> Problem | None:
    x, beta = sorted(rng.sample(range(4), 3)), [rng.randint(0, 3), rng.randint(1, 3)]
    e, step = [nonzero(rng, 4) for _ in range(3)], Fraction(rng.choice([1, 2, 5]), 100)
    predicted = [dot([1, value], beta) for value in x]
    y = [p + residual for p, residual in zip(predicted, e, strict=True)]
    gradient = [-2 * sum(e), -2 * dot(x, e)]

    def ask(j: int) -> Subquestion:
        move = step * gradient[j]
        return Subquestion(
            rf"Find $\beta_{j}$ after the step.",
            beta[j] - move,
            rf"${beta[j]} - {tex(step)} \times {factor(gradient[j])} = {tex(beta[j] - move)}$.",
            {
                "stepping uphill, with the gradient": beta[j] + move,
                "losing the gradient's factor 2": beta[j] - move / 2,
                "leaving out the step size": beta[j] - gradient[j],
            },
        )

    return Problem(
        rf"""Take one step of gradient descent on the squared error $S$ (a sum, not a mean) of the
        line $\beta_0 + \beta_1 x$. Start from $(\beta_0, \beta_1) = {tex(beta)}$, with the step
        size $\eta = {tex(step)}$. {items({"x": x, "y": y})}""",
        Subquestion(
            r"Find $\partial S / \partial \beta_1$ at the start.",
            gradient[1],
            rf"""The predictions are ${tex(predicted)}$, so ${E} = {tex(e)}$. With a column of ones
            and the column $x$, $X^\top {E} = {tex([sum(e), dot(x, e)])}$, and
            $\nabla S = -2 X^\top {E} = {tex(gradient)}$.""",
            {"losing the minus sign": -gradient[1], "losing the factor 2": gradient[1] // 2},
            points=2,
        ),
        ask(0),
        ask(1),
    )


@generator("Choose a step size")
def choose_a_step_size(rng: Random) -> Problem | None:
    largest = rng.choice([8, 10, 16, 20, 25, 40, 50])
    smallest = rng.randrange(2 - largest % 2, largest // 2 + 1, 2)
    p, q = (largest + smallest) // 2, rng.choice([-1, 1]) * (largest - smallest) // 2
    step = Fraction(rng.randint(1, 200 // largest - 1), 100)
    multiplier = 1 - 2 * step * largest
    if abs(multiplier) == 1:
        return None
    answer, other = ("yes", "no") if abs(multiplier) < 1 else ("no", "yes")
    reasons = {"yes": "supposing that an overshoot must diverge", "no": "trusting convexity alone"}
    return Problem(
        rf"""Gradient descent uses the gradient $2 X^\top (X{BETA} - {Y})$ and the step size $\eta$.
        Here $X^\top X$ has the eigenvectors $(1, 1)$ and $(1, -1)$.
        $$X^\top X = {tex([[p, q], [q, p]])}$$""",
        Subquestion(
            r"Find the largest eigenvalue of $X^\top X$.",
            largest,
            f"""The matrix multiplies $(1, 1)$ by ${p + q}$, and $(1, -1)$ by ${p - q}$. The larger
            is ${largest}$.""",
            {"reading it from the diagonal": p, "giving the smallest": smallest},
        ),
        Subquestion(
            r"Descent converges from every start exactly when $0 < \eta < c$. Find $c$.",
            Fraction(1, largest),
            rf"""Along an eigenvector, a step multiplies the displacement from the fit by
            $1 - 2 \eta \lambda$. That must be above $-1$ for both, so
            $c = {over(1, largest)} = {tex(Fraction(1, largest))}$.""",
            {
                "using the smallest eigenvalue": Fraction(1, smallest),
                "losing the gradient's factor 2": Fraction(2, largest),
            },
            points=2,
        ),
        Subquestion(
            rf"Does it converge from every start with $\eta = {tex(step)}$?",
            answer,
            f"That is {'below' if answer == 'yes' else 'above'} $c$.",
            {reasons[answer]: other} if multiplier < 0 else {},
            options=["yes", "no"],
        ),
    )


written(
    "Between two minimisers",
    r"""Let $f$ be a convex function, and let $\mathbf a \ne \mathbf b$ both minimise it. From the
    definition of convexity, prove that every point of the segment between them minimises $f$ too.
    Deduce that a strictly convex function has at most one minimiser. Can a linear model have
    exactly two least-squares fits?""",
    (
        2,
        r"""Let $m$ be the least value. For $0 \le t \le 1$, convexity gives
        $f((1 - t)\mathbf a + t\mathbf b) \le (1 - t)m + tm = m$. No value is below $m$, so this
        one equals it.""",
    ),
    (2, r"Strict convexity would give a value below $m$ at $t = \tfrac12$, which is impossible."),
    (1, "No. The squared error is convex, so two fits bring the infinitely many between them."),
)

written(
    "The same null vectors",
    r"""Prove that $X^\top X \mathbf v = \mathbf 0$ if and only if $X \mathbf v = \mathbf 0$. Use
    this to show that any two solutions of the normal equations have the same fitted values.""",
    (1, r"If $X \mathbf v = \mathbf 0$, multiply on the left by $X^\top$."),
    (
        2,
        r"""If $X^\top X \mathbf v = \mathbf 0$, then
        $\lVert X \mathbf v \rVert^2 = \mathbf v^\top X^\top X \mathbf v = 0$, and only the zero
        vector has norm 0.""",
    ),
    (
        2,
        r"""Subtract the equations of two solutions $\mathbf a$ and $\mathbf b$:
        $X^\top X (\mathbf a - \mathbf b) = \mathbf 0$. So $X(\mathbf a - \mathbf b) = \mathbf 0$,
        which is $X \mathbf a = X \mathbf b$.""",
    ),
)
