import numpy as np

from autograder.tasks import Example, Task, seeded

PROJECTION = "03-least-squares#the-projection-view"
X = [[1, 3], [2, 3], [3, 6]]


def with_dot_products(label, products):
    """Random columns, and residuals that have these dot products with them."""
    random = seeded(label)
    X, y = random.normal(size=(6, len(products))), random.normal(size=6)
    e = y - X @ np.linalg.solve(X.T @ X, X.T @ y - products)
    return Example(label, X, e)


is_least_squares = Task(
    "is_least_squares",
    examples=[
        Example("the three-row example's fit", X, [-1, -1, 1], expected=True),
        Example("residuals that add up to zero", X, [1, -2, 1], expected=False),
        Example("the same with their signs changed", X, [-1, 2, -1], expected=False),
        Example("a fit with a rounding error", X, [0.3 + 1e-13, 0.3, -0.3], expected=True),
        Example("a perfect fit", X, [0, 0, 0], expected=True),
    ],
    unseen=[
        with_dot_products("the fit of one column", [1e-13]),
        with_dot_products("the fit of four columns", [1e-13, -1e-13, 1e-13, 1e-13]),
        with_dot_products("a wrong fit of one column", [1]),
        with_dot_products("residuals orthogonal to all but the first column", [2, 0, 0]),
        with_dot_products("residuals orthogonal to all but the middle column", [0, -2, 0]),
        with_dot_products("residuals orthogonal to all but the last column", [0, 0, 0.5]),
        with_dot_products("dot products that cancel", [3, -3]),
        with_dot_products("a fit that is close, but not the best", [0.002, 0.001]),
    ],
    tolerance=0,
)


@is_least_squares.mistake(
    "asking whether the residuals add up to zero",
    hint="That tests them against a column of ones, which X need not have. What does a "
    "least-squares fit make true of the columns that X does have?",
    reread=PROJECTION,
)
def _(X, e):
    return np.allclose(e.sum(), 0)


@is_least_squares.mistake(
    "asking for a perfect fit",
    hint="The best fit usually has residuals. It is their direction that marks it out.",
    reread=PROJECTION,
)
def _(X, e):
    return np.allclose(e, 0)


@is_least_squares.mistake(
    "letting negative dot products pass", hint="A large negative number is not close to zero."
)
def _(X, e):
    return np.all(X.T @ e < 1e-9)


@is_least_squares.mistake(
    "letting positive dot products pass", hint="A large positive number is not close to zero."
)
def _(X, e):
    return np.all(X.T @ e > -1e-9)


@is_least_squares.mistake(
    "asking for exact zeros",
    hint="Rounding leaves tiny numbers where zeros should be, so do not compare with ==.",
)
def _(X, e):
    return np.all(X.T @ e == 0)


@is_least_squares.mistake(
    "adding up the dot products",
    hint="A positive one can cancel a negative one. Each must be zero.",
    reread=PROJECTION,
)
def _(X, e):
    return np.allclose((X.T @ e).sum(), 0)


@is_least_squares.mistake(
    "being content with one column",
    hint="The residuals must be orthogonal to every column.",
    reread=PROJECTION,
)
def _(X, e):
    return np.isclose(X.T @ e, 0).any()


@is_least_squares.mistake(
    "giving an answer for each column", hint="Return one True or False, for the whole fit."
)
def _(X, e):
    return np.isclose(X.T @ e, 0)
