import numpy as np

from autograder.tasks import Example, Limits, Task, with_ones

NESTED = "10-choosing-a-model#nested-f-tests"
POWERS = np.vander(np.arange(-2.0, 3), 4, increasing=True)


def two_models(table):
    X1 = with_ones(table.X)
    return X1[:, : X1.shape[1] // 2], X1, table.y


def parts(X0, X1, y):
    """S0, S1, q, N and d."""
    S0, S1 = (np.sum((y - X @ np.linalg.lstsq(X, y)[0]) ** 2) for X in (X0, X1))
    return S0, S1, X1.shape[1] - X0.shape[1], *X1.shape


nested_f = Task(
    "nested_f",
    examples=[
        Example("one extra column", POWERS[:, :1], POWERS[:, :2], [2, 1, 5, 9, 8], expected=12),
        Example("two extra columns", POWERS[:, :2], POWERS, [0, -2, 6, -6, 2], expected=1 / 14),
    ],
    random=two_models,
    limits=Limits(spare_rows=4),
    tolerance=1e-7,
)


@nested_f.mistake(
    "taking the ratio of the squared errors",
    hint="F compares the fall in the squared error, for each extra column, with the variance "
    "that the larger model leaves.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, *_ = parts(X0, X1, y)
    return S0 / S1


@nested_f.mistake(
    "not dividing by the number of extra columns",
    hint="Even useless columns lower the squared error, and more of them lower it more.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, _, N, d = parts(X0, X1, y)
    return (S0 - S1) / (S1 / (N - d))


@nested_f.mistake(
    "subtracting the wrong way round",
    hint="The larger model never has the larger squared error, so F is never negative.",
    reread=NESTED,
)
def _(X0, X1, y):
    return -nested_f(X0, X1, y)


@nested_f.mistake(
    "dividing by the smaller model's squared error",
    hint="The variance is estimated from the larger model, which is right either way.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, q, N, d = parts(X0, X1, y)
    return (S0 - S1) / q / (S0 / (N - d))


@nested_f.mistake(
    "dividing by N",
    hint="Each coefficient of the larger model uses up a degree of freedom.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, q, N, _ = parts(X0, X1, y)
    return (S0 - S1) / q / (S1 / N)


@nested_f.mistake(
    "counting the offset twice",
    hint="The column of ones is already among the columns of X1.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, q, N, d = parts(X0, X1, y)
    return (S0 - S1) / q / S1 * (N - d - 1)


@nested_f.mistake(
    "using the smaller model's degrees of freedom",
    hint="S1 belongs to the larger model, so count that model's columns.",
    reread=NESTED,
)
def _(X0, X1, y):
    S0, S1, q, N, d = parts(X0, X1, y)
    return (S0 - S1) / q / (S1 / (N - d + q))


@nested_f.mistake(
    "dividing the whole ratio by N - d",
    hint="Only S1 is divided by it. Check your brackets: a / b / c is not a / (b / c).",
)
def _(X0, X1, y):
    S0, S1, q, N, d = parts(X0, X1, y)
    return (S0 - S1) / q / S1 / (N - d)
