"""The test cases and known mistakes of 06-project. For staff only: see docs/author.md.

The student's own model is not a task: the notebook's tests score it on the rows in held_out.toml.
"""

import numpy as np

from autograder.tasks import Example, Limits, RandomTable, Task

ANY_SHAPE = Limits(spare_rows=None, offset=False)


def days_and_period(table: RandomTable) -> tuple:
    return table.y, float(np.abs(table.y).max() * table.random.uniform(0.3, 3))


season_columns = Task(
    "season_columns",
    examples=[
        Example(
            "the ends of January and of August",
            [30, 240],
            360,
            expected=[[1 / 2, 3**0.5 / 2], [-(3**0.5) / 2, -1 / 2]],
        ),
        Example("three days, with a period of a week", [1, 3, 12], 7),
    ],
    random=days_and_period,
    limits=ANY_SHAPE,
    edges=[Example("day zero, and days before it", [0, -45, -400], 365.25)],
)


@season_columns.mistake(
    "leaving out the factor 2π",
    hint="NumPy measures angles in radians. One period must be one full turn.",
    reread="07-uncertainty#curves-as-columns",
)
def _(day, period):
    return np.column_stack([np.sin(day / period), np.cos(day / period)])


@season_columns.mistake(
    "going only half way round",
    hint="A day and the same day one period later must get the same features.",
    reread="07-uncertainty#curves-as-columns",
)
def _(day, period):
    return np.column_stack([np.sin(np.pi * day / period), np.cos(np.pi * day / period)])


@season_columns.mistake(
    "always using a period of 360",
    hint="The period is an argument, so that the function also serves for weeks or hours.",
    reread="07-uncertainty#curves-as-columns",
)
def _(day, period):
    return np.column_stack([np.sin(np.radians(day)), np.cos(np.radians(day))])


@season_columns.mistake(
    "putting the cosine first",
    hint="The fit would be the same, but the contract fixes the order.",
    reread="07-uncertainty#curves-as-columns",
)
def _(day, period):
    return np.column_stack([np.cos(2 * np.pi * day / period), np.sin(2 * np.pi * day / period)])


@season_columns.mistake(
    "returning the features as rows",
    hint="A design matrix has one row for each day. Look at np.column_stack.",
    reread="07-uncertainty#curves-as-columns",
)
def _(day, period):
    return np.array([np.sin(2 * np.pi * day / period), np.cos(2 * np.pi * day / period)])


quadratic_columns = Task(
    "quadratic_columns",
    examples=[
        Example("one row of three columns", [[2, 3, 5]], expected=[[2, 3, 5, 4, 6, 10, 9, 15, 25]]),
        Example("three rows of two columns", [[1, 4], [-2, 0.5], [3, 7]]),
    ],
    random=lambda table: (table.X,),
    limits=ANY_SHAPE,
    edges=[Example("two equal columns", [[3, 3], [-1, -1]])],
    tolerance=1e-9,
)


@quadratic_columns.mistake(
    "including each interaction twice",
    hint="ab and ba are the same column, and a repeated column makes the fit not unique.",
    reread="10-choosing-a-model#interactions",
)
def _(X):
    return np.column_stack([X, *(a * b for a in X.T for b in X.T)])


@quadratic_columns.mistake(
    "leaving out the squares",
    hint="A column times itself is one of the products.",
    reread="07-uncertainty#curves-as-columns",
)
def _(X):
    return np.column_stack([X, *(a * b for i, a in enumerate(X.T) for b in X.T[i + 1 :])])


@quadratic_columns.mistake(
    "leaving out the interactions",
    hint="Each pair of different columns has a product too.",
    reread="10-choosing-a-model#interactions",
)
def _(X):
    return np.column_stack([X, X**2])


@quadratic_columns.mistake(
    "leaving out the original columns",
    hint="A model that has a product should keep its factors, the main effects.",
    reread="10-choosing-a-model#interactions",
)
def _(X):
    return np.column_stack([a * b for i, a in enumerate(X.T) for b in X.T[i:]])


@quadratic_columns.mistake(
    "putting all the squares before the interactions",
    hint="The fit would be the same, but the contract fixes the order: see the question's example.",
    reread="10-choosing-a-model#interactions",
)
def _(X):
    return np.column_stack([X, X**2, *(a * b for i, a in enumerate(X.T) for b in X.T[i + 1 :])])


def groups_and_k(table: RandomTable) -> tuple:
    return table.random.choice(table.y, len(table.y)), int(table.random.randint(2, 6))


assign_folds = Task(
    "assign_folds",
    examples=[
        Example("the question's three groups", [4, 4, 7, 8, 8], 2, expected=[0, 0, 1, 0, 0]),
        Example("weeks that are out of order", [10, 2, 5, 2, 13, 0, 10, 4], 3),
    ],
    random=groups_and_k,
    limits=ANY_SHAPE,
    edges=[
        Example("the same group in every row", [6, 6, 6], 2),
        Example("five groups in two folds", [3, -1, 0.5, 0.25, 9], 2),
        Example("more folds than groups", [3, -1, 0.5, 0.25, 9], 10),
    ],
    tolerance=0,
)


@assign_folds.mistake(
    "dealing out rows, not groups",
    hint="Rows of one group must share a fold, or the fit sees the week that it predicts.",
    reread="10-choosing-a-model#cross-validation",
)
def _(groups, k):
    return np.arange(len(groups)) % k


@assign_folds.mistake(
    "taking the remainder of the group's own number",
    hint="Numbers may be missing, so a fold could be empty. Use the group's place when sorted.",
    reread="10-choosing-a-model#cross-validation",
)
def _(groups, k):
    return groups % k


@assign_folds.mistake(
    "dealing the groups in the order in which they appear",
    hint="The rows may come in any order. Sort the distinct groups first.",
    reread="10-choosing-a-model#cross-validation",
)
def _(groups, k):
    distinct = list(dict.fromkeys(groups))
    return np.array([distinct.index(group) % k for group in groups])


@assign_folds.mistake(
    "giving each group a fold of its own",
    hint="There are only k folds. After the last, start again at the first.",
    reread="10-choosing-a-model#cross-validation",
)
def _(groups, k):
    return np.unique(groups, return_inverse=True)[1]


def table_and_folds(table: RandomTable) -> tuple:
    k = table.random.randint(3, 6)
    return table.X, table.y, table.random.permutation(len(table.y)) % k


LINE = [[1, 0], [1, 1], [1, 2], [1, 4], [1, 5], [1, 7], [1, 8]]
HEIGHTS = [1, 4, 2, 8, 7, 13, 11]

cross_validate = Task(
    "cross_validate",
    examples=[
        Example(
            "the book's six values",
            np.ones((6, 1)),
            [1, 3, 2, 6, 4, 8],
            np.array([0, 0, 1, 1, 2, 2]),
            expected=[5, 5, 4, 4, 3, 3],
        ),
        Example("a line, with mixed folds", LINE, HEIGHTS, np.array([1, 0, 2, 1, 0, 2, 0])),
    ],
    random=table_and_folds,
    limits=Limits(spare_rows=12),
    edges=[
        Example("a fold for every row", LINE, HEIGHTS, np.array([3, 0, 6, 1, 5, 2, 4])),
        Example("two folds of unequal size", LINE, HEIGHTS, np.array([1, 0, 1, 1, 1, 0, 1])),
    ],
)


@cross_validate.mistake(
    "fitting to all the rows",
    hint="Those are the fitted values. No row may be in the fit that predicts it.",
    reread="10-choosing-a-model#cross-validation",
)
def _(X, y, folds):
    return X @ np.linalg.lstsq(X, y, rcond=None)[0]


@cross_validate.mistake(
    "fitting to the fold itself",
    hint="The fold is what you predict. The fit uses every other row.",
    reread="10-choosing-a-model#cross-validation",
)
def _(X, y, folds):
    fits = [np.linalg.lstsq(X[folds == f], y[folds == f], rcond=None)[0] for f in np.unique(folds)]
    return np.sum(X * np.array(fits)[folds], axis=1)


@cross_validate.mistake(
    "returning the predictions fold by fold",
    hint="They must line up with y. Write each fold's predictions into that fold's own places.",
    reread="10-choosing-a-model#cross-validation",
)
def _(X, y, folds):
    fits = [np.linalg.lstsq(X[folds != f], y[folds != f], rcond=None)[0] for f in np.unique(folds)]
    return np.concatenate([X[folds == f] @ beta for f, beta in enumerate(fits)])


@cross_validate.mistake(
    "returning the errors in place of the predictions",
    hint="The caller compares them with y, perhaps after undoing a logarithm.",
    reread="10-choosing-a-model#cross-validation",
)
def _(X, y, folds):
    fits = [np.linalg.lstsq(X[folds != f], y[folds != f], rcond=None)[0] for f in np.unique(folds)]
    return y - np.sum(X * np.array(fits)[folds], axis=1)


@cross_validate.mistake(
    "skipping the last fold",
    hint="The folds are numbered from 0, so there is one more of them than the highest number.",
    reread="10-choosing-a-model#cross-validation",
)
def _(X, y, folds):
    fits = [np.linalg.lstsq(X[folds != f], y[folds != f], rcond=None)[0] for f in np.unique(folds)]
    return np.sum(X * np.array(fits)[folds], axis=1) * (folds < folds.max())


def table_and_new_rows(table: RandomTable) -> tuple:
    new_X = table.X[[0, -1, 1]] * table.random.uniform(0.5, 2, (3, 1))
    return table.X, table.y, new_X, float(table.random.uniform(1.6, 3))


prediction_interval = Task(
    "prediction_interval",
    examples=[
        Example(
            "a mean of four values",
            np.ones((4, 1)),
            [7, 7, 7, 11],
            [[1]],
            3,
            expected=[[8 - 3 * 5**0.5, 8 + 3 * 5**0.5]],
        ),
        Example("a line, and three new rows", LINE, HEIGHTS, [[1, 4], [1, 0], [1, 12]], 2.571),
    ],
    random=table_and_new_rows,
    limits=Limits(spare_rows=1),
    edges=[
        Example("a new row far outside the data", LINE, HEIGHTS, [[1, -5000]], 2.571),
        Example("as many new rows as old ones", LINE, HEIGHTS, LINE[::-1], 4.032),
    ],
)


@prediction_interval.mistake(
    "giving the confidence interval for the mean",
    hint="One new day also has an error of its own, however well the coefficients are known.",
    reread="07-uncertainty#prediction-intervals",
)
def _(X, y, new_X, t_star):
    inverse = np.linalg.pinv(X)
    variance = np.sum((y - X @ inverse @ y) ** 2) / (len(X) - X.shape[1])
    reach = t_star * np.sqrt(variance * np.sum((new_X @ inverse) ** 2, axis=1))
    return (new_X @ inverse @ y)[:, None] + np.outer(reach, [-1, 1])


@prediction_interval.mistake(
    "leaving out the leverage",
    hint="The coefficients are uncertain too, and that matters more for a row far from the data.",
    reread="07-uncertainty#prediction-intervals",
)
def _(X, y, new_X, t_star):
    inverse = np.linalg.pinv(X)
    variance = np.sum((y - X @ inverse @ y) ** 2) / (len(X) - X.shape[1])
    return (new_X @ inverse @ y)[:, None] + t_star * np.sqrt(variance) * np.array([-1, 1])


@prediction_interval.mistake(
    "dividing the squared error by the number of rows",
    hint="Residuals are smaller than errors on average. Divide by the degrees of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y, new_X, t_star):
    inverse = np.linalg.pinv(X)
    variance = np.mean((y - X @ inverse @ y) ** 2)
    reach = t_star * np.sqrt(variance * (1 + np.sum((new_X @ inverse) ** 2, axis=1)))
    return (new_X @ inverse @ y)[:, None] + np.outer(reach, [-1, 1])


@prediction_interval.mistake(
    "using the errors' variance in place of their standard deviation",
    hint="The interval's width must have the units of y.",
    reread="07-uncertainty#prediction-intervals",
)
def _(X, y, new_X, t_star):
    inverse = np.linalg.pinv(X)
    variance = np.sum((y - X @ inverse @ y) ** 2) / (len(X) - X.shape[1])
    reach = t_star * variance * np.sqrt(1 + np.sum((new_X @ inverse) ** 2, axis=1))
    return (new_X @ inverse @ y)[:, None] + np.outer(reach, [-1, 1])


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

season_columns.show_extremes(Example("day zero, and days before it", [0, -2, -10], 7))
quadratic_columns.show_extremes(Example("two equal columns", [[2, 2], [5, 5]]))
assign_folds.show_extremes(
    Example("the same group in every row", [4, 4], 3),
    Example("five groups in two folds", [1.5, -2, 7, 1.25, 4], 2),
    Example("more folds than groups", [8, 1, 8, 3], 6),
)
cross_validate.show_extremes(
    Example("a fold for every row", LINE[:4], HEIGHTS[:4], np.array([2, 0, 3, 1])),
    Example("two folds of unequal size", LINE[:5], HEIGHTS[:5], np.array([0, 1, 0, 0, 1])),
)
prediction_interval.show_extremes(
    Example("a new row far outside the data", LINE[:4], HEIGHTS[:4], [[1, 9000]], 4.303),
    Example("as many new rows as old ones", LINE[:3], HEIGHTS[:3], LINE[3:6], 12.71),
)
