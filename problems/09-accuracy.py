"""Condition numbers, QR and scaling."""

from fractions import Fraction
from math import sqrt
from random import Random

from autograder.problems import Problem, Subquestion, generator, linear, tex, written

from ._tools import (
    FIT,
    Y_HAT,
    Y,
    dot,
    factor,
    minus,
    nonzero,
    over,
    products,
    rows_of,
    squares,
)


@generator("Count the digits")
def count_the_digits(rng: Random) -> Problem:
    k, mantissa, top = rng.randint(2, 7), rng.randint(2, 9), rng.randint(1, 9)
    return Problem(
        rf"""The eigenvalues of $X^\top X$ run from ${mantissa} \times 10^{{{top - 2 * k}}}$ to
        ${mantissa} \times 10^{{{top}}}$. A model with this $X$ fits its data exactly, and the
        computer works to 16 significant digits. Use the rule of thumb for the digits lost from the
        coefficient vector as a whole.""",
        Subquestion(
            r"Find $\log_{10} \kappa(X)$.",
            k,
            rf"""The ratio of the eigenvalues is $\kappa(X^\top X) = 10^{{{2 * k}}}$. That is
            $\kappa(X)^2$, so $\kappa(X) = 10^{k}$.""",
            {r"giving the condition number of $X^\top X$": 2 * k},
        ),
        Subquestion(
            "About how many correct digits does a fit by QR keep?",
            16 - k,
            rf"It loses about $\log_{{10}} \kappa(X)$ digits, and keeps $16 - {k} = {16 - k}$.",
            {"giving the digits lost": k, "squaring the condition number": 16 - 2 * k},
        ),
        Subquestion(
            "About how many do the normal equations keep?",
            16 - 2 * k,
            rf"Their matrix is $X^\top X$, so they keep $16 - 2 \times {k} = {16 - 2 * k}$.",
            {
                "not squaring the condition number": 16 - k,
                "halving the digits kept, and not doubling those lost": Fraction(16 - k, 2),
            },
        ),
    )


@generator("QR by hand")
def qr_by_hand(rng: Random) -> Problem:
    # Orthogonal vectors of length 3, which stay so when their entries are reordered or negated.
    order, signs = rng.sample(range(3), 3), [rng.choice([-1, 1]) for _ in range(3)]
    u, w = (
        [sign * vector[i] for sign, i in zip(signs, order, strict=True)]
        for vector in rng.sample([(1, 2, 2), (2, 1, -2), (2, -2, 1)], 2)
    )
    first, along, across = rng.randint(1, 3), nonzero(rng, 3), rng.randint(1, 3)
    a1, v = [first * entry for entry in u], [across * entry for entry in w]
    a2 = [along * entry + rest for entry, rest in zip(u, v, strict=True)]
    return Problem(
        rf"""Use Gram–Schmidt to write $X = QR$, where $Q$ has orthonormal columns, and $R$ is upper
        triangular with a positive diagonal. $$X = {tex(rows_of(a1, a2))}$$""",
        Subquestion(
            "Find $r_{11}$.",
            3 * first,
            f"It is the length of column 1, whose square is ${squares(a1)}$.",
            {"leaving out the root": 9 * first**2},
        ),
        Subquestion(
            "Find $r_{12}$.",
            3 * along,
            rf"""It is the dot product of column 2 with $\mathbf
            q_1 = \tfrac13 {tex(u)}$: a third of
            ${products(u, a2)}$.""",
            {"using column 1 before scaling it to length 1": dot(a1, a2)},
        ),
        Subquestion(
            "Find $r_{22}$.",
            3 * across,
            rf"""Take $r_{{12}} \, \mathbf q_1 = {tex(minus(a2, v))}$ from column 2, which leaves
            ${tex(v)}$. Then $r_{{22}}$ is the length of that, whose square is ${squares(v)}$.""",
            {
                "taking the length of column 2 as it stands": sqrt(dot(a2, a2)),
                "leaving out the root": 9 * across**2,
            },
            points=2,
        ),
    )


@generator("Back substitution")
def back_substitution(rng: Random) -> Problem:
    R = [[0] * j + [rng.randint(2, 5)] + [nonzero(rng, 4) for _ in range(2 - j)] for j in range(3)]
    beta = [nonzero(rng, 4) for _ in range(3)]
    c = [dot(row, beta) for row in R]

    def ask(j: int) -> Subquestion:
        known, row = dot(R[j][j + 1 :], beta[j + 1 :]), R[j]
        working = rf"$\hat\beta_{j + 1} = {over(c[j] - known, row[j])} = {beta[j]}$."
        mistakes = {"not dividing by the diagonal entry": c[j] - known}
        if j < 2:
            working = f"""The known terms of row {j + 1} are
            ${products(row[j + 1 :], beta[j + 1 :])}$.
                Subtract that from ${c[j]}$, and divide: {working}"""
            mistakes["ignoring the entries above the diagonal"] = Fraction(c[j], row[j])
            mistakes["adding the known terms"] = Fraction(c[j] + known, row[j])
        return Subquestion(rf"Find $\hat\beta_{j + 1}$.", beta[j], working, mistakes)

    return Problem(
        rf"""A data matrix has been factorised as $X = QR$. Find the least-squares fit
        $(\hat\beta_1, \hat\beta_2, \hat\beta_3)$.
        $$R = {tex(R)}, \quad Q^\top {Y} = {tex(rows_of(c))}$$""",
        *map(ask, [2, 1, 0]),
    )


@generator("Undo centring and scaling")
def undo_centring_and_scaling(rng: Random) -> Problem:
    centre, length = rng.randrange(100, 600, 50), rng.choice([20, 40, 50, 200])
    slope, level = Fraction(nonzero(rng, 9), 10), rng.randint(20, 90)
    gamma = slope * length
    return Problem(
        rf"""To keep its digits, a program centres the column $x$ and scales it, which gives
        $u = (x - {centre}) / {length}$. It fits $\hat y = {linear((level, ""), (gamma, "u"))}$.
        Write this line as $\hat\beta_0 + \hat\beta_1 x$.""",
        Subquestion(
            r"Find $\hat\beta_1$.",
            slope,
            f"Substitute for $u$, and $x$ is multiplied by ${over(gamma, length)} = {tex(slope)}$.",
            {"multiplying by the scale, and not dividing": gamma * length},
        ),
        Subquestion(
            r"Find $\hat\beta_0$.",
            level - slope * centre,
            rf"""The constant terms are
            ${level} - {factor(slope)} \times {centre} = {tex(level - slope * centre)}$.""",
            {
                "keeping the centred fit's offset": level,
                "moving the origin the wrong way": level + slope * centre,
                "using the scaled column's coefficient": level - gamma * centre,
            },
            points=2,
        ),
    )


written(
    "The squared error from QR",
    rf"""Let $X = QR$, where $Q^\top Q = I$ and $R$ is invertible, and let
    $\mathbf c = Q^\top {Y}$. Starting from the normal equations, prove that the fitted values are
    $Q \mathbf c$, and that $S = \lVert {Y} \rVert^2 - \lVert \mathbf c \rVert^2$. Why
    is that a poor
    way to compute $S$ when the fit is very close?""",
    (
        2,
        rf"""The normal equations are $R^\top R {FIT} = R^\top \mathbf c$. Cancel the invertible
        $R^\top$, so that $R {FIT} = \mathbf c$ and ${Y_HAT} = QR{FIT} = Q \mathbf c$.""",
    ),
    (
        2,
        rf"""$\lVert Q \mathbf c \rVert^2 = \mathbf c^\top Q^\top Q \mathbf c
        = \lVert \mathbf c \rVert^2$. The residuals are orthogonal to ${Y_HAT}$, so Pythagoras'
        theorem gives $\lVert {Y} \rVert^2 = \lVert \mathbf c \rVert^2 + S$.""",
    ),
    (
        1,
        """It subtracts two nearly equal numbers: catastrophic cancellation. It may even be
        negative.""",
    ),
)

written(
    "A cubic in the year",
    """A colleague fits a cubic to 20 yearly figures. Her columns are $1$, $x$, $x^2$ and
    $x^3$, where
    $x$ runs from 2001 to 2020, and she computes `inv(X.T @ X) @ (X.T @ y)`. Two
    computers give quite
    different coefficients, and neither warns her. Explain why, and give two separate remedies.""",
    (
        2,
        """The columns differ hugely in length and, over so narrow a range, are nearly parallel. So
        the condition number is huge, and scaling alone would leave it large.""",
    ),
    (1, r"Forming $X^\top X$ squares it, so rounding errors leave no correct digit."),
    (1, "Centre the year, and scale it, *before* taking its powers."),
    (1, r"Fit by QR, or by `lstsq` on scaled columns, and never form $X^\top X$."),
)
