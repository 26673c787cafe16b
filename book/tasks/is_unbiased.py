import numpy as np

from autograder.tasks import Example, Task, seeded

THEOREM = "11-why-least-squares#the-gaussmarkov-theorem"
LINE = [[1, 1], [1, 2], [1, 4]]


def with_dot_products(label, products, j):
    """Random columns, and an estimator that has these dot products with them."""
    random = seeded(label)
    X, a = random.normal(size=(6, len(products))), random.normal(size=6)
    return Example(label, a - X @ np.linalg.solve(X.T @ X, X.T @ a - products), X, j)


is_unbiased = Task(
    "is_unbiased",
    examples=[
        Example("the last y over its x", [0, 0, 0.25], LINE, 1, expected=False),
        Example("half of the first y", [0.5, 0, 0], LINE, 1, expected=False),
        Example("the slope between the first two points", [-1, 1, 0], LINE, 1, expected=True),
        Example("the rise between the end points", [-1, 0, 1], LINE, 1, expected=False),
        Example("an offset, with rounding", [1.6 + 1e-13, -0.4, -0.2], LINE, 0, expected=True),
        Example("the offset through the first two points", [2, -1, 0], LINE, 0, expected=True),
        Example("a slope, offered as the offset", [-1, 1, 0], LINE, 0, expected=False),
    ],
    unseen=[
        with_dot_products("a model with one column", [1 + 1e-13], 0),
        with_dot_products("the third of four coefficients", [1e-13, 0, 1, 0], 2),
        with_dot_products("the last of four coefficients", [0, 1e-13, 0, 1], 3),
        with_dot_products("an estimator that takes in the last coefficient", [0, 1, -2], 1),
        with_dot_products("an estimator that takes in two, with opposite signs", [1, 2, -2], 0),
        with_dot_products("an estimator with the wrong sign", [0, -1, 0], 1),
        with_dot_products("an estimator with a small bias", [0, 0.002, 1], 2),
    ],
    tolerance=0,
)


@is_unbiased.mistake(
    "testing column j alone",
    hint="The estimator's mean takes in every true coefficient. The others must drop out of it.",
    reread=THEOREM,
)
def _(a, X, j):
    return np.isclose(a @ X[:, j], 1)


@is_unbiased.mistake(
    "testing only the other columns",
    hint="Coefficient j must come through as well, at its full size.",
    reread=THEOREM,
)
def _(a, X, j):
    return np.allclose(np.delete(a @ X, j), 0)


@is_unbiased.mistake(
    "adding up the dot products",
    hint="The true coefficients can be anything, so each column must be tested by itself.",
    reread=THEOREM,
)
def _(a, X, j):
    return np.isclose((a @ X).sum(), 1)


@is_unbiased.mistake(
    "being content with one column",
    hint="The condition must hold for every column.",
    reread=THEOREM,
)
def _(a, X, j):
    return np.isclose(a @ X, np.eye(X.shape[1])[j]).any()


@is_unbiased.mistake(
    "asking for exact values", hint="Rounding leaves tiny errors, so do not compare with ==."
)
def _(a, X, j):
    return np.array_equal(a @ X, np.eye(X.shape[1])[j])


@is_unbiased.mistake(
    "giving an answer for each column", hint="Return one True or False, for the estimator."
)
def _(a, X, j):
    return np.isclose(a @ X, np.eye(X.shape[1])[j])
