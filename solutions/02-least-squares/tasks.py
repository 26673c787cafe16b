"""The test cases and known mistakes of 02-least-squares. For staff only: see docs/author.md."""

from collections.abc import Iterator

import numpy as np

from autograder.tasks import ByHand, Example, Limits, RandomTable, Task, seeded

LECTURE = "the lecture's three-row example"
LECTURE_X, LECTURE_Y = [[1, 3], [2, 3], [3, 6]], [0, 2, 5]
# Many wrong functions reproduce the lecture's example, so there are two more tables.
TALL, SQUARE = "a table of five rows", "a square table"
TALL_X, TALL_Y = [[2, -1], [0.5, 4], [-3, 1], [1, 2], [4, 0]], [3, -2.5, -6, 4, 7]
SQUARE_X, SQUARE_Y = [[1, 2, 0], [-1, 0.5, 3], [2, 1, 1]], [4, -1.5, 2]
LECTURE_BETA = [2, -1 / 3]

ANY_TABLE = Limits(spare_rows=None, offset=False)

hand_matrix = ByHand("hand_matrix")
hand_matrix.mistake(
    "leaving out the products of different columns",
    [[6, 0], [0, 11]],
    hint="The entries off the diagonal are dot products too.",
    reread="03-least-squares#the-example-by-hand",
)
hand_matrix.mistake(
    "dropping a minus sign in a dot product",
    [[6, 6], [6, 11]],
    hint="Only a square is sure to be positive. Check the entries off the diagonal.",
    reread="03-least-squares#the-example-by-hand",
)

hand_solution = ByHand("hand_solution")
hand_solution.mistake(
    "solving each equation for one unknown alone",
    [2.75, 0.8333333],
    hint="Both unknowns appear in both equations, so they must be solved together.",
    reread="03-least-squares#the-example-by-hand",
)
hand_solution.mistake(
    "forgetting to divide by the determinant",
    [28, -12],
    hint="Put your values back into the first equation, and see by what factor its two sides "
    "differ.",
    reread="03-least-squares#the-example-by-hand",
)

normal_equations = Task(
    "normal_equations",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=([[14, 27], [27, 54]], [19, 36])),
        Example(TALL, TALL_X, TALL_Y),
        Example(SQUARE, SQUARE_X, SQUARE_Y),
    ],
    random=lambda table: (table.X, table.y),
    limits=ANY_TABLE,
)


@normal_equations.mistake(
    "putting the transpose on the wrong side",
    hint="Your matrix holds the dot products of rows. It must be d by d, with one equation for "
    "each coefficient.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X @ X.T, X.T @ y


@normal_equations.mistake(
    "returning the two sides in the other order",
    hint="The matrix comes first.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X.T @ y, X.T @ X


@normal_equations.mistake(
    "leaving y as it is on the right-hand side",
    hint="The right-hand side needs one entry for each column of X, not for each row.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X.T @ X, y


@normal_equations.mistake(
    "using * where a matrix product is meant",
    hint="In NumPy, * multiplies entry by entry and adds nothing up.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X.T @ X, X.T * y


fit = Task(
    "fit",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=LECTURE_BETA),
        Example(TALL, TALL_X, TALL_Y),
        Example(SQUARE, SQUARE_X, SQUARE_Y),
    ],
    random=lambda table: (table.X, table.y),
    limits=Limits(spare_rows=0, offset=False),
    edges=[
        Example("a y of zeros", TALL_X, [0] * 5),
        Example("a table with a constant column", [[2, 1], [2, 4], [2, -3], [2, 7]], [5, 1, 8, 2]),
    ],
)


@fit.mistake(
    "dividing by a matrix entry by entry",
    hint="`1 / A` and `A ** -1` take the reciprocal of each entry, which is not the inverse.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return (X.T @ X) ** -1 @ X.T @ y


@fit.mistake(
    "multiplying by the matrix where its inverse is needed",
    hint="The equations have to be solved for beta.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X.T @ X @ X.T @ y


@fit.mistake(
    "fitting each column on its own",
    hint="That works only when the columns are orthogonal. Solve the equations together.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X.T @ y / (X**2).sum(axis=0)


@fit.mistake(
    "adding an offset that was not asked for",
    hint="There is one coefficient for each column of X, and no more.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return np.linalg.lstsq(np.column_stack([np.ones(len(y)), X]), y, rcond=None)[0]


@fit.mistake(
    "returning the fitted values",
    hint="The contract asks for the coefficients that produce them.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    return X @ np.linalg.solve(X.T @ X, X.T @ y)


@fit.mistake(
    "fitting the first rows exactly and ignoring the rest",
    hint="Least squares minimises the sum of the squared residuals of all the rows.",
    reread="03-least-squares#the-normal-equations",
)
def _(X, y):
    d = X.shape[1]
    return np.linalg.solve(X[:d], y[:d])


gradient = Task(
    "gradient",
    examples=[
        Example(TALL, TALL_X, TALL_Y, [1.5, -0.25]),
        Example(SQUARE, SQUARE_X, SQUARE_Y, [0.5, 2, -1.25]),
        Example(f"{LECTURE}, at its best fit", LECTURE_X, LECTURE_Y, LECTURE_BETA, expected=[0, 0]),
    ],
    random=lambda table: (table.X, table.y, table.beta),
    limits=ANY_TABLE,
)


@gradient.mistake(
    "giving the gradient the wrong sign",
    hint="The gradient points in the direction in which the squared error grows. Yours is its "
    "negative.",
    reread="03-least-squares#the-gradient",
)
def _(X, y, beta):
    return 2 * X.T @ (y - X @ beta)


@gradient.mistake(
    "losing a constant factor in the gradient",
    hint="The direction is right. Differentiating a square gives a constant factor, which must "
    "stay.",
    reread="03-least-squares#the-gradient",
)
def _(X, y, beta):
    return X.T @ (X @ beta - y)


@gradient.mistake(
    "taking the gradient of the mean squared error",
    hint="In this course the squared error is a sum.",
    reread="03-least-squares#the-gradient",
)
def _(X, y, beta):
    return 2 * X.T @ (X @ beta - y) / len(y)


@gradient.mistake(
    "applying a factor to only one term of the gradient",
    hint="Check your brackets: the gradient must be zero at the least-squares fit.",
    reread="03-least-squares#the-gradient",
)
def _(X, y, beta):
    return 2 * X.T @ X @ beta - X.T @ y


def a_few_short_steps(table: RandomTable) -> tuple:
    step_size = table.random.uniform(0.2, 0.7) / np.linalg.norm(table.X, 2) ** 2
    return table.X, table.y, table.beta, float(step_size), int(table.random.randint(2, 7))


SMALL_X, SMALL_Y = [[3, 1], [-1, 2], [2, 2], [0, -1]], [4, -3, 1, 2]
SMALL = SMALL_X, SMALL_Y

gradient_descent = Task(
    "gradient_descent",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, [0, 0], 0.01, 3),
        Example(TALL, TALL_X, TALL_Y, [1, -2], 0.02, 2),
    ],
    random=a_few_short_steps,
    # It calls `gradient` many times, and a slow loop there must not run it out of time.
    limits=Limits(spare_rows=None, offset=False, most_rows=120),
    leave_out=["very small coefficients"],
    edges=[
        Example("no steps at all", *SMALL, [1.5, -2], 0.01, 0),
        Example("a single step", *SMALL, [1.5, -2], 0.01, 1),
        Example("a step size so large that descent diverges", *SMALL, [0, 0], 0.2, 9),
        Example("a path that diverges to enormous numbers", *SMALL, [0, 0], 300.0, 36),
        Example("steps that go on after descent has converged", *SMALL, [0, 0], 0.04, 120),
        Example("a start that is already the best fit", SMALL_X, [5, -4, 2, 1], [2, -1], 0.01, 3),
    ],
)


@gradient_descent.mistake(
    "adding the gradient in place of subtracting it",
    hint="Each of your steps makes the squared error larger.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] + step_size * gradient(X, y, path[-1]))
    return np.array(path)


@gradient_descent.mistake(
    "using the first gradient for every step",
    hint="The gradient depends on beta, so compute it again at every step.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - step_size * gradient(X, y, start))
    return np.array(path)


@gradient_descent.mistake(
    "leaving the start out of the path",
    hint="Row 0 is the starting point, before any step.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - step_size * gradient(X, y, path[-1]))
    return np.array(path[1:])


@gradient_descent.mistake(
    "taking one step too few",
    hint="The start is a row of the path, but it is not a step.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    path = [start]
    for _ in range(steps):
        path.append(path[-1] - step_size * gradient(X, y, path[-1]))
    return np.array(path[:steps])


@gradient_descent.mistake(
    "returning only the end of the path",
    hint="The contract asks for beta after every step.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    beta = start
    for _ in range(steps):
        beta = beta - step_size * gradient(X, y, beta)
    return beta


@gradient_descent.mistake(
    "storing the same array in every row of the path",
    hint="`beta -= ...` changes the array that you have already stored. Make a new one.",
    reread="04-convexity#gradient-descent",
)
def _(X, y, start, step_size, steps):
    beta = start.copy()
    path = [beta]
    for _ in range(steps):
        beta -= step_size * gradient(X, y, beta)
        path.append(beta)
    return np.array(path)


step_limit = Task(
    "step_limit",
    examples=[Example(LECTURE, LECTURE_X), Example(TALL, TALL_X), Example(SQUARE, SQUARE_X)],
    random=lambda table: (table.X,),
    limits=Limits(spare_rows=0, offset=False, least_gap=0.1),
    tolerance=1e-8,
)


@step_limit.mistake(
    "using the step limit of a gradient half as large",
    hint="Other books halve the squared error. Ours does not, so its gradient is twice theirs.",
    reread="04-convexity#gradient-descent",
)
def _(X):
    return 2 / np.linalg.eigvalsh(X.T @ X).max()


@step_limit.mistake(
    "using the smallest eigenvalue",
    hint="As the step size grows, which eigenvalue's factor is the first to fall below -1?",
    reread="04-convexity#gradient-descent",
)
def _(X):
    return 1 / np.linalg.eigvalsh(X.T @ X).min()


@step_limit.mistake(
    "returning the largest eigenvalue itself",
    hint="The larger that eigenvalue, the smaller the step size must be.",
    reread="04-convexity#gradient-descent",
)
def _(X):
    return np.linalg.eigvalsh(X.T @ X).max()


SUM_IN_THE_MIDDLE = [[1, 0, 1, 2], [2, 1, 3, 0], [0, 4, 4, 1], [1, 1, 2, 5], [3, -1, 2, 1]]
TINY = [[1e-9, 3e-9], [2e-9, 3e-9], [3e-9, 6e-9]]
# Makes eleven columns from four. The fourth is first used in column 9.
COMBINATIONS = [
    [1, 2, 0, 0, 1, 0, 1, 1, 0, 0, 1],
    [0, 0, 1, 0, 1, 1, 0, 1, 3, 0, 0],
    [0, 0, 0, 1, 0, 1, 1, 1, 0, 0, 0],
    [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1],
]
RANK_EXAMPLES = [
    Example(LECTURE, LECTURE_X),
    Example("a column that is twice another", [[1, 2, 1], [2, 4, 0], [3, 6, 5], [1, 2, 2]]),
    Example("a column that is the sum of two others", SUM_IN_THE_MIDDLE),
    Example("more columns than rows", [[1, 0, 2], [0, 1, 5]]),
    Example(SQUARE, SQUARE_X),
    Example("the lecture's table in units a billion times larger", TINY),
    Example("a last column that is half the first", [[2, 1], [4, 2], [6, 3]]),
    Example("a single column", [[2], [-1], [4]]),
]


def whole_numbers(name: str, rows: int, columns: int) -> np.ndarray:
    """Their sums and products are exact on any machine."""
    return seeded(name).randint(-9, 10, size=(rows, columns)).astype(float)


def rank_unseen() -> Iterator[Example]:
    a, b, c, d = whole_numbers("unseen", 11, 4).T
    tables = [
        ("independent columns", [a, b, c, d]),
        ("a repeated column", [a, b, a, c]),
        ("independent columns", [d, b, c, a]),
        ("a linear combination of three other columns", [a, b, c, a - 2 * b + 3 * c, d]),
        ("several redundant columns", [a, -a, b, a + b, c, b - c]),
        ("a redundant last column", [c, d, 3 * d - c]),
    ]
    return (Example(label, np.column_stack(columns)) for label, columns in tables)


def rank_edges() -> Iterator[Example]:
    a, b, c = whole_numbers("edges", 8, 3).T
    independent, redundant = np.column_stack([a, b, c]), np.column_stack([a, b, a - b, c])
    long = whole_numbers("long", 1103, 2)
    yield Example("a table of one number", [[-3]])
    yield Example("a single row", [[4, -1, 2]])
    yield Example("more columns than rows", whole_numbers("wide", 3, 5))
    yield Example("more columns than rows", [[1, 2, 0, 5], [2, 4, 1, 3]])
    yield Example(SQUARE, independent[:3])
    yield Example(SQUARE, [[1, 2, 4], [0, 0, 3], [0, 0, 0]])
    yield Example(SQUARE, redundant[:4])
    yield Example("a table with many columns", whole_numbers("many", 40, 13))
    yield Example("many columns, most of them redundant", whole_numbers("few", 9, 4) @ COMBINATIONS)
    yield Example("no positive numbers", [[0, -2], [-1, -3], [-4, 0]])
    yield Example("a long table", np.vstack([np.outer(long[:, 0], [1, 2]), [[9, -9]]]))
    yield Example("a column of zeros", np.column_stack([a, 0 * a, b]))
    yield Example("a constant column", np.column_stack([a, 0 * a + 2, b]))
    yield Example("columns that differ by a constant", np.column_stack([a, a + 3]))
    yield Example("repeated rows", np.vstack([independent[:2]] * 3))
    yield Example("columns that are nearly parallel", np.column_stack([a, a + b / 3072]))
    yield Example("columns that are nearly parallel", a[:, None] + whole_numbers("near", 8, 5) / 64)
    yield Example("columns in very different units", independent * [1, 32, 1024])
    yield Example("columns that are dependent but for rounding", 0.1 * redundant)
    yield Example("columns that are dependent but for rounding", np.outer(a, [0.1, 0.7, 1.3]))
    for label, unit in (("very small numbers", 2.0**-40), ("very large numbers", 2.0**40)):
        yield Example(label, unit * independent)
        yield Example(label, unit * redundant)


has_unique_fit = Task(
    "has_unique_fit", examples=RANK_EXAMPLES, unseen=rank_unseen(), edges=rank_edges(), tolerance=0
)


@has_unique_fit.mistake(
    "only counting rows and columns",
    hint="N >= d is necessary, but a column can be a linear combination of others however many "
    "rows there are.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return X.shape[0] >= X.shape[1]


@has_unique_fit.mistake(
    "asking for independent rows",
    hint="It is the columns that must be linearly independent. When N > d, the rows never are.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return np.linalg.matrix_rank(X) == X.shape[0]


@has_unique_fit.mistake(
    "accepting a matrix with more columns than rows",
    hint="The rank is at most N, so with N < d it cannot be full column rank.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return np.linalg.matrix_rank(X) == min(X.shape)


@has_unique_fit.mistake(
    "judging what is zero by a fixed threshold",
    hint="A change of units must not change your answer. Scale the columns to length 1 first.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return np.linalg.eigvalsh(X.T @ X)[0] > 1e-10


@has_unique_fit.mistake(
    "answering the opposite question",
    hint="Return True when there is exactly one best beta.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return np.linalg.matrix_rank(X) < X.shape[1]


independent_columns = Task(
    "independent_columns",
    examples=RANK_EXAMPLES,
    unseen=rank_unseen(),
    edges=rank_edges(),
    tolerance=0,
    indices=True,
)


@independent_columns.mistake(
    "stopping at the first redundant column",
    hint="A later column may still be independent. Test it with the kept columns only.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return [j for j in range(X.shape[1]) if has_unique_fit(X[:, : j + 1])]


@independent_columns.mistake(
    "taking the first columns, as many as the rank",
    hint="The rank says how many columns to keep, but not which.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    return list(range(np.linalg.matrix_rank(X)))


@independent_columns.mistake(
    "dropping every column that is a linear combination of the others",
    hint="Of two equal columns, the first must stay. Compare a column only with those to its left.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    rank, d = np.linalg.matrix_rank(X), X.shape[1]
    if d == 1:
        return [0]
    return [j for j in range(d) if np.linalg.matrix_rank(np.delete(X, j, axis=1)) < rank]


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

normal_equations.show_extremes()
fit.show_extremes(
    Example("a y of zeros", SMALL_X, [0] * 4),
    Example("a table with a constant column", [[5, 1], [5, 2], [5, 6]], [3, 1, 4]),
    Example("a column that is tiny beside another", [[1e7, 1], [1e7, -1]], [5, 1]),
)
# A solver's default cut-off keeps the small column, and one of 1e-7 or more drops it.
fit.edges.append(
    Example("a column that is tiny beside another", [[2, 2e7], [-1, 4e7], [2, 0]], [3, 1, 4])
)
gradient.show_extremes()
PAIR = [[1, 2], [2, -1], [0, 1]], [4, 3, 1]
gradient_descent.show_extremes(
    Example("no steps at all", *PAIR, [1, -1], 0.05, 0),
    Example("a single step", *PAIR, [1, -1], 0.05, 1),
    Example("a step size so large that descent diverges", *PAIR, [0, 0], 0.5, 6),
    Example("a path that diverges to enormous numbers", *PAIR, [0, 0], 1e5, 20),
    Example("steps that go on after descent has converged", *PAIR, [0, 0], 0.09, 25),
    Example("a start that is already the best fit", *PAIR, [2, 1], 0.05, 2),
    Example("more than a thousand steps", [[1]], [3], [1], 0.25, 1001),
)
step_limit.show_extremes()


def rank_extremes() -> Iterator[Example]:
    a, b = np.array([[1.0, 2, 4, -1], [3, 0, 1, 2]])
    independent, redundant = np.column_stack([a, b]), np.column_stack([a, b, a + b])
    few = whole_numbers("visible few", 5, 4)
    yield Example("a table of one number", [[7]])
    yield Example("a single row", [[2, 5]])
    yield Example("a table with many columns", whole_numbers("visible many", 14, 11))
    yield Example("many columns, most of them redundant", few @ COMBINATIONS)
    yield Example("no positive numbers", [[-1, 0], [-2, -5], [0, -3]])
    yield Example("a long table", [*([k, 3 * k] for k in range(39)), [5, 1]])
    yield Example("a column of zeros", [[1, 0, 3], [2, 0, 1], [4, 0, 1]])
    yield Example("a constant column", [[1, 5], [2, 5], [4, 5]])
    yield Example("columns that differ by a constant", [[1, 3], [2, 4], [4, 6]])
    yield Example("repeated rows", [[1, 2, 4], [3, 0, 1]] * 2)
    yield Example("columns that are nearly parallel", np.column_stack([a, a + b / 1000]))
    yield Example("columns in very different units", independent * [1, 1e10])
    yield Example("columns that are dependent but for rounding", redundant * [0.1, 0.7, 0.3])
    yield Example("very small numbers", np.multiply(SQUARE_X, 1e-60))
    yield Example("very large numbers", redundant * 1e12)


def in_other_units() -> Iterator[Example]:
    a, b, c = whole_numbers("units", 7, 3).T
    label, units = "columns in very different units", [2.0**16, 1, 2.0**-16]
    yield Example(label, np.column_stack([a, b, c]) * units)
    yield Example(label, np.column_stack([a, b, a - b]) * units)
    yield Example(label, np.column_stack([a, b]) * [2.0**-33, 1])


for task in (has_unique_fit, independent_columns):
    task.show_extremes(*rank_extremes())
    task.edges.extend(in_other_units())


@has_unique_fit.mistake(
    "letting the columns' units decide",
    hint="A column in small units is no less independent for that. Scale each column to length 1 "
    "first.",
    reread="04-convexity#when-the-fit-is-unique",
)
def _(X):
    eigenvalues = np.linalg.eigvalsh(X.T @ X)
    return eigenvalues[0] > 1e-11 * eigenvalues[-1]
