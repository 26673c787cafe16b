"""The test cases and known mistakes of 01-linear-model. For staff only: see docs/author.md."""

import numpy as np

from autograder.tasks import ByHand, Example, Limits, RandomTable, Task

LECTURE = "the lecture's three-row example"
LECTURE_X, LECTURE_Y = [[1, 3], [2, 3], [3, 6]], [0, 2, 5]
# Many wrong functions reproduce the lecture's example, so there are two more tables.
TALL, SQUARE = "a table of five rows", "a square table"
TALL_X, TALL_Y = [[2, -1], [0.5, 4], [-3, 1], [1, 2], [4, 0]], [3, -2.5, -6, 4, 7]
SQUARE_X, SQUARE_Y = [[1, 2, 0], [-1, 0.5, 3], [2, 1, 1]], [4, -1.5, 2]
LECTURE_BETA, TALL_BETA, SQUARE_BETA = [2, -1 / 3], [1.5, -0.25], [0.5, 2, -1.25]

ANY_TABLE = Limits(spare_rows=None, offset=False)

hand_residuals = ByHand("hand_residuals")
hand_residuals.mistake(
    "subtracting the wrong way round",
    [-2, 3.5, -0.5],
    hint="A residual is positive when the model is too low.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
hand_residuals.mistake(
    "stopping at the predictions",
    [13, 26.5, 19.5],
    hint="A residual compares a prediction with what was observed.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)

hand_difference = ByHand("hand_difference")
hand_difference.mistake(
    "holding fixed a variable that changed",
    6,
    hint="A coefficient alone gives the change only if the other variables stay as they are.",
    reread="01-the-problem#reading-a-coefficient",
)
hand_difference.mistake(
    "ignoring a coefficient's sign",
    7.5,
    hint="One of the two changes lowers the prediction.",
    reread="01-the-problem#reading-a-coefficient",
)

predict = Task(
    "predict",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_BETA, expected=[1, 3, 4]),
        Example(TALL, TALL_X, TALL_BETA),
        Example(SQUARE, SQUARE_X, SQUARE_BETA),
    ],
    random=lambda table: (table.X, table.beta),
    limits=ANY_TABLE,
    edges=[Example("coefficients that are all zero", TALL_X, [0, 0])],
)


@predict.mistake(
    "multiplying entry by entry without adding up",
    hint="In NumPy, * multiplies entry by entry and adds nothing up. Each item should get one "
    "number.",
    reread="02-matrix-form#the-matrix-equation",
)
def _(X, beta):
    return X * beta


@predict.mistake(
    "adding down the columns",
    hint="One item's prediction comes from one row. Check the axis of your sum.",
    reread="02-matrix-form#one-equation-for-each-item",
)
def _(X, beta):
    return (X * beta).sum(axis=0)


@predict.mistake(
    "adding all the items' predictions together",
    hint="A sum with no axis adds up the whole table.",
    reread="02-matrix-form#one-equation-for-each-item",
)
def _(X, beta):
    return (X * beta).sum()


@predict.mistake(
    "treating the columns as the items",
    hint="In X each item is a row. With a square X, the wrong order raises no error.",
    reread="02-matrix-form#the-matrix-equation",
)
def _(X, beta):
    return beta @ X


@predict.mistake(
    "keeping only the last column's term",
    hint="Does your loop add to the prediction, or write over it?",
    reread="02-matrix-form#one-equation-for-each-item",
)
def _(X, beta):
    return X[:, -1] * beta[-1]


@predict.mistake(
    "carrying one row's total into the next",
    hint="Each item's sum starts from zero.",
    reread="02-matrix-form#one-equation-for-each-item",
)
def _(X, beta):
    return np.cumsum(X @ beta)


FITTED_X = [[2, 1], [-1, 4], [3, 0]]
CLOSE_FITS = [
    Example("a perfect fit", FITTED_X, [5, -7, 9], [3, -1]),
    Example("a fit that is nearly perfect", FITTED_X, [5 + 2**-16, -7, 9 - 2**-15], [3, -1]),
]

residuals = Task(
    "residuals",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, LECTURE_BETA, expected=[-1, -1, 1]),
        Example(TALL, TALL_X, TALL_Y, TALL_BETA),
        Example(SQUARE, SQUARE_X, SQUARE_Y, SQUARE_BETA),
    ],
    random=lambda table: (table.X, table.y, table.beta),
    limits=ANY_TABLE,
    edges=CLOSE_FITS,
)


@residuals.mistake(
    "subtracting the wrong way round",
    hint="A residual is positive when the model is too low.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return X @ beta - y


@residuals.mistake(
    "dropping the residuals' signs",
    hint="A residual's sign says whether the prediction was too low or too high, so keep it.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.abs(y - X @ beta)


@residuals.mistake(
    "subtracting a column from a vector",
    hint="NumPy broadcasts shapes (N,) and (N, 1) to (N, N). Keep both vectors one-dimensional.",
    reread="02-matrix-form#the-matrix-equation",
)
def _(X, y, beta):
    return y - X @ beta.reshape(-1, 1)


squared_error = Task(
    "squared_error",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, LECTURE_BETA, expected=3),
        Example(TALL, TALL_X, TALL_Y, TALL_BETA),
        Example(SQUARE, SQUARE_X, SQUARE_Y, SQUARE_BETA),
    ],
    random=lambda table: (table.X, table.y, table.beta),
    limits=ANY_TABLE,
    edges=CLOSE_FITS,
)


@squared_error.mistake(
    "taking the mean of the squares",
    hint="In this course the squared error is a sum.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.mean((y - X @ beta) ** 2)


@squared_error.mistake(
    "returning the norm in place of its square",
    hint="The norm is the length of the residual vector, and includes a square root.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.linalg.norm(y - X @ beta)


@squared_error.mistake(
    "adding before squaring",
    hint="That lets positive and negative residuals cancel.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.sum(y - X @ beta) ** 2


@squared_error.mistake(
    "adding absolute values",
    hint="That is another loss, the absolute error. Least squares adds squares.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.sum(np.abs(y - X @ beta))


@squared_error.mistake(
    "squaring without adding up",
    hint="The squared error is one number for all the items together.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return (y - X @ beta) ** 2


@squared_error.mistake(
    "subtracting squares in place of squaring differences",
    hint="Find each residual first.",
    reread="02-matrix-form#residuals-and-the-squared-error",
)
def _(X, y, beta):
    return np.sum(y**2 - (X @ beta) ** 2)


def five_candidates(table: RandomTable) -> tuple:
    return table.X, table.y, table.beta * table.random.normal(size=(5, len(table.beta)))


EXACT = [[1, 2], [3, -1], [0, 4]], [4, 5, 4]  # X and y, fitted exactly by (2, 1)

best_candidate = Task(
    "best_candidate",
    examples=[
        Example(
            LECTURE,
            LECTURE_X,
            LECTURE_Y,
            [[1, 0], LECTURE_BETA, [0, 0.5]],
            expected=(LECTURE_BETA, 3),
        ),
        Example(TALL, TALL_X, TALL_Y, [[0.5, 0], [-1, 1], [2, -0.5], [3, 1]]),
        Example("two candidates that tie", [[1, 0], [0, 1]], [2, 2], [[4, 2], [0, 2], [5, 5]]),
    ],
    random=five_candidates,
    # It calls the earlier functions many times, and a slow loop there must not run it out of time.
    limits=Limits(spare_rows=None, offset=False, most_rows=120),
    edges=[
        Example("a single candidate", *EXACT, [[7, -3]]),
        Example("a best candidate that comes first", *EXACT, [[2, 2], [5, 5], [-4, 0]]),
        Example("a best candidate that comes last", *EXACT, [[5, 5], [-4, 0], [2, 2]]),
        Example("a candidate that fits perfectly", *EXACT, [[1, 1], [2, 1], [3, 3]]),
        Example("candidates that tie", *EXACT, [[9, 9], [3, 1], [1, 1]]),
        Example("candidates that tie", *EXACT, [[1, 1], [3, 1], [9, 9]]),
        Example("candidates that nearly tie", *EXACT, [[3 + 2**-20, 1], [1, 1], [9, 9]]),
        Example("many candidates", *EXACT, np.linspace([-40, 9], [1, 1], 121)),
        Example(
            "a candidate with one large residual", np.eye(3), [0, 0, 0], [[3, 0, 0], [2, 1, 1]]
        ),
    ],
    leave_out=["very small coefficients"],
    tolerance=1e-9,
)


@best_candidate.mistake(
    "swapping the min and the arg min",
    hint="The min is the squared error, and the arg min is the beta that has it. The beta comes "
    "first.",
    reread="02-matrix-form#min-and-arg-min",
)
def _(X, y, candidates):
    errors = [squared_error(X, y, beta) for beta in candidates]
    return min(errors), candidates[np.argmin(errors)]


@best_candidate.mistake(
    "returning the best candidate's position",
    hint="NumPy's argmin gives a row number. The arg min that we want is the beta in that row.",
    reread="02-matrix-form#min-and-arg-min",
)
def _(X, y, candidates):
    errors = [squared_error(X, y, beta) for beta in candidates]
    return np.argmin(errors), min(errors)


@best_candidate.mistake(
    "choosing the largest error",
    hint="The best candidate has the smallest squared error.",
    reread="02-matrix-form#min-and-arg-min",
)
def _(X, y, candidates):
    errors = [squared_error(X, y, beta) for beta in candidates]
    return candidates[np.argmax(errors)], max(errors)


@best_candidate.mistake(
    "breaking a tie in favour of a later candidate",
    hint="An arg min need not be unique. The contract says which one to return.",
    reread="02-matrix-form#min-and-arg-min",
)
def _(X, y, candidates):
    errors = [squared_error(X, y, beta) for beta in candidates]
    tied = candidates[np.array(errors) == min(errors)]
    return tied[-1], min(errors)


@best_candidate.mistake(
    "choosing the smallest beta",
    hint="It is the error that should be small. The size of beta does not matter.",
    reread="02-matrix-form#min-and-arg-min",
)
def _(X, y, candidates):
    beta = candidates[np.linalg.norm(candidates, axis=1).argmin()]
    return beta, squared_error(X, y, beta)


from_transposed = Task(
    "from_transposed",
    examples=[
        Example(LECTURE, [[1, 2, 3], [3, 3, 6]], [LECTURE_Y], expected=(LECTURE_X, LECTURE_Y)),
        Example(SQUARE, SQUARE_X, [SQUARE_Y]),
    ],
    random=lambda table: (table.X.T, table.y[None, :]),
    limits=ANY_TABLE,
    leave_out=[
        "a y that is tiny beside X",
        "a y that has nothing to do with X",
        "columns in very different units",
        "columns that are nearly parallel",
    ],
)


@from_transposed.mistake(
    "reshaping in place of transposing",
    hint="reshape keeps the numbers in their old order, so a row then mixes different items.",
    reread="02-matrix-form#the-transposed-layout",
)
def _(features, Y):
    return features.reshape(features.shape[::-1]), Y[0]


@from_transposed.mistake(
    "guessing the layout from the shape",
    hint="The shape does not say whether the items are rows or columns. The contract does.",
    reread="02-matrix-form#the-transposed-layout",
)
def _(features, Y):
    D, N = features.shape
    X = features.T if N > D else features
    return X, Y[0]


@from_transposed.mistake(
    "leaving the table in the other layout",
    hint="Each item is a column of `features`, and must become a row of X.",
    reread="02-matrix-form#the-transposed-layout",
)
def _(features, Y):
    return features, Y[0]


def positive_factors(table: RandomTable) -> tuple:
    return table.beta, abs(table.X[0]) + abs(table.X).max(), float(abs(table.y).max())


convert_coefficients = Task(
    "convert_coefficients",
    examples=[
        Example("the lecture's model, with its first column doubled", LECTURE_BETA, [2, 1], 1.0),
        Example("new units for every column and for y", [1.5, -4, 0.2], [100, 0.5, 2.54], 10.0),
    ],
    random=positive_factors,
    limits=ANY_TABLE,
    leave_out=[
        "a y that is tiny beside X",
        "a y that has nothing to do with X",
        "columns in very different units",
        "columns that are nearly parallel",
        "negative numbers, far from zero",
    ],
    edges=[Example("factors of very different sizes", [2, -5, 3], [1e7, 1, 1e-7], 0.01)],
)


@convert_coefficients.mistake(
    "converting in the opposite direction",
    hint="Yours turns a model in the new units back into the old ones.",
    reread="01-the-problem#a-coefficient-has-units",
)
def _(beta, x_factors, y_factor):
    return beta * x_factors / y_factor


@convert_coefficients.mistake(
    "scaling a coefficient the same way as its column",
    hint="If a column is multiplied by a factor, coefficient times column must stay the same.",
    reread="01-the-problem#a-coefficient-has-units",
)
def _(beta, x_factors, y_factor):
    return beta * x_factors * y_factor


@convert_coefficients.mistake(
    "forgetting the unit of y",
    hint="A coefficient is in units of y for each unit of x, and both have changed.",
    reread="01-the-problem#a-coefficient-has-units",
)
def _(beta, x_factors, y_factor):
    return beta / x_factors


@convert_coefficients.mistake(
    "dividing by the factor of y",
    hint="If the numbers in y grow, the predictions must grow with them.",
    reread="01-the-problem#a-coefficient-has-units",
)
def _(beta, x_factors, y_factor):
    return beta / x_factors / y_factor


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

SMALL_X = [[1, 2], [0, -3], [4, 1]]
predict.show_extremes(Example("coefficients that are all zero", SMALL_X, [0, 0]))
for task in (residuals, squared_error):
    task.show_extremes(
        Example("a perfect fit", SMALL_X, [4, -3, 9], [2, 1]),
        Example("a fit that is nearly perfect", SMALL_X, [4, -3 + 2**-16, 9], [2, 1]),
    )
SMALL = SMALL_X, [4, -3, 9]
best_candidate.show_extremes(
    Example("a single candidate", *SMALL, [[1, -1]]),
    Example("a best candidate that comes first", *SMALL, [[2, 0], [6, 1], [-1, 3]]),
    Example("a best candidate that comes last", *SMALL, [[6, 1], [-1, 3], [2, 0]]),
    Example("a candidate that fits perfectly", *SMALL, [[0, 1], [2, 1], [3, 1]]),
    Example("candidates that tie", *SMALL, [[2, 0], [7, 7], [2, 2]]),
    Example("candidates that nearly tie", *SMALL, [[2, 2 + 2**-20], [2, 0]]),
    Example("many candidates", *SMALL, [[k, 0] for k in range(-100, 3)]),
    Example("a candidate with one large residual", np.eye(3), [1, 1, 1], [[1, 6, 1], [3, 3, 3]]),
)
from_transposed.show_extremes()
convert_coefficients.show_extremes(
    Example("factors of very different sizes", [4, 3], [1e-2, 1e3], 100.0)
)
