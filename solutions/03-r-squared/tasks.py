"""The test cases and known mistakes of 03-r-squared. For staff only: see docs/author.md."""

import numpy as np

from autograder.tasks import ByHand, Example, Limits, RandomTable, Task, with_ones

LECTURE = "the lecture's three-row example"
LECTURE_X, LECTURE_Y = [[1, 3], [2, 3], [3, 6]], [0, 2, 5]
# Many wrong functions reproduce the lecture's example, so there are two more tables.
TALL, SQUARE = "a table of five rows", "a square table"
TALL_X, TALL_Y = [[2, -1], [0.5, 4], [-3, 1], [1, 2], [4, 0]], [3, -2.5, -6, 4, 7]
SQUARE_X = [[1, 2, 0], [-1, 0.5, 3], [2, 1, 1]]
LECTURE_BETA = [-3, 2, 1 / 3]  # with an offset

ANY_TABLE = Limits(spare_rows=None, offset=False)
FULL_RANK = Limits(spare_rows=1)
# The random cases that mean nothing to a function that is not given the table itself.
ABOUT_X = [
    "a y that is tiny beside X",
    "a y that has nothing to do with X",
    "columns in very different units",
    "columns that are nearly parallel",
]

hand_prediction = ByHand("hand_prediction")
hand_prediction.mistake(
    "leaving the offset out of a prediction",
    10.5,
    hint="The item has two variables and the model three coefficients. The first is the offset.",
    reread="05-prediction#making-a-prediction",
)
hand_prediction.mistake(
    "putting the offset last",
    -27.5,
    hint="In this course the offset comes first.",
    reread="05-prediction#the-column-of-ones",
)

add_offset = Task(
    "add_offset",
    examples=[
        Example(LECTURE, LECTURE_X, expected=[[1, 1, 3], [1, 2, 3], [1, 3, 6]]),
        Example(TALL, TALL_X),
        Example(SQUARE, SQUARE_X),
        Example("a single item", [[2, 1]]),
    ],
    random=lambda table: (table.X,),
    limits=ANY_TABLE,
    edges=[
        Example("a table whose first column is already ones", [[1, 4], [1, -2], [1, 0.5]]),
        Example("a table with a constant column", [[3, 7], [2, 7]]),
        Example("a table of zeros", [[0, 0], [0, 0]]),
    ],
)


@add_offset.mistake(
    "putting the offset last",
    hint="In this course the offset comes first.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    return np.column_stack([X, np.ones(len(X))])


@add_offset.mistake(
    "adding a row of ones",
    hint="A row is one more item. The offset needs one more variable, which is a column.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    return np.vstack([np.ones(X.shape[1]), X])


@add_offset.mistake(
    "adding a column of zeros",
    hint="A coefficient that is multiplied by zero has no effect on the predictions.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    return np.column_stack([np.zeros(len(X)), X])


@add_offset.mistake(
    "adding 1 to every entry",
    hint="The table needs a new column, and its own numbers must stay as they are.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    return X + 1


@add_offset.mistake(
    "writing the ones over the first column",
    hint="The table needs a new column, and must keep all of its own.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    return np.column_stack([np.ones(len(X)), X[:, 1:]])


@add_offset.mistake(
    "skipping the ones when a column is constant",
    hint="A table of one new item has only constant columns, and still needs its offset.",
    reread="05-prediction#the-column-of-ones",
)
def _(X):
    has_constant_column = (np.ptp(X, axis=0) == 0).any()
    if has_constant_column:
        return X
    return np.column_stack([np.ones(len(X)), X])


fit_with_offset = Task(
    "fit_with_offset",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=LECTURE_BETA),
        Example(TALL, TALL_X, TALL_Y),
        Example("a single column", [[1], [2], [4], [7]], [9, 7, 8, 1]),
    ],
    random=lambda table: (table.X, table.y),
    limits=FULL_RANK,
    edges=[Example("a constant y", TALL_X, [4] * 5)],
)


@fit_with_offset.mistake(
    "fitting without the offset",
    hint="Your line is forced through the origin, and has one coefficient too few.",
    reread="05-prediction#the-column-of-ones",
)
def _(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


@fit_with_offset.mistake(
    "putting the offset last",
    hint="In this course the offset comes first.",
    reread="05-prediction#the-column-of-ones",
)
def _(X, y):
    return np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), y, rcond=None)[0]


@fit_with_offset.mistake(
    "taking the mean of y for the offset",
    hint="The offset is the prediction where every variable is zero, not where it is average.",
    reread="05-prediction#the-column-of-ones",
)
def _(X, y):
    slopes = np.linalg.lstsq(X - X.mean(axis=0), y, rcond=None)[0]
    return np.append(y.mean(), slopes)


@fit_with_offset.mistake(
    "fitting the slopes first and the offset afterwards",
    hint="Adding an offset changes the best slopes too, so fit them all together.",
    reread="05-prediction#the-column-of-ones",
)
def _(X, y):
    slopes = np.linalg.lstsq(X, y, rcond=None)[0]
    return np.append(np.mean(y - X @ slopes), slopes)


predict_with_offset = Task(
    "predict_with_offset",
    examples=[
        Example(
            "the lecture's model at (2, 1) and (0, 0)",
            [[2, 1], [0, 0]],
            LECTURE_BETA,
            expected=[4 / 3, -3],
        ),
        Example(TALL, TALL_X, [10, 1.5, -0.25]),
    ],
    random=lambda table: (table.X, np.append(table.y[0], table.beta)),
    limits=ANY_TABLE,
    leave_out=["a y that is tiny beside X", "a y that has nothing to do with X"],
    edges=[
        Example("items whose first variable is 1", [[1, 5], [1, -2]], [4, 3, -0.5]),
        Example("an offset of zero", TALL_X, [0, 3, -0.5]),
    ],
)


@predict_with_offset.mistake(
    "leaving the offset out of a prediction",
    hint="At the origin your model predicts zero, whatever its offset.",
    reread="05-prediction#making-a-prediction",
)
def _(X_new, beta):
    return X_new @ beta[1:]


@predict_with_offset.mistake(
    "putting the offset last",
    hint="In this course the offset comes first.",
    reread="05-prediction#the-column-of-ones",
)
def _(X_new, beta):
    return X_new @ beta[:-1] + beta[-1]


@predict_with_offset.mistake(
    "adding the offset once for each column",
    hint="A prediction has one offset, however many variables there are.",
    reread="05-prediction#making-a-prediction",
)
def _(X_new, beta):
    return (X_new * beta[1:] + beta[0]).sum(axis=1)


hand_variances = ByHand("hand_variances")
hand_variances.mistake(
    "dividing by N - 1",
    [2, 8, 2],
    hint="In this course a variance or a covariance divides by N.",
    reread="06-r-squared#the-variance-decomposition",
)
hand_variances.mistake(
    "assuming that the residuals have mean zero",
    [1, 4, 1.25],
    hint="Only a fit with an offset guarantees that. A variance is measured about the mean.",
    reread="06-r-squared#without-an-offset",
)
hand_variances.mistake(
    "assuming that the variances add up",
    [1, 4, -3],
    hint="This fit has no offset. Work out each of the three from its own list.",
    reread="06-r-squared#without-an-offset",
)

variance_parts = Task(
    "variance_parts",
    examples=[
        Example(
            "the lecture's first model, which has no offset",
            LECTURE_Y,
            [1, 3, 4],
            expected=(38 / 9, 14 / 9, 8 / 9, 8 / 9),
        ),
        Example("five predictions that are mostly too high", TALL_Y, [6, 1, -9, 5, 10]),
    ],
    random=lambda table: (table.y, table.X @ table.beta),
    limits=ANY_TABLE,
    leave_out=["very small coefficients", *ABOUT_X],
    edges=[
        Example("a perfect prediction", [3, -1, 4, 10], [3, -1, 4, 10]),
        Example("a constant prediction", [3, -1, 4, 10], [2, 2, 2, 2]),
        Example("a constant y", [5, 5, 5, 5], [3, -1, 4, 10]),
    ],
)


@variance_parts.mistake(
    "dividing by N - 1",
    hint="In this course a variance or a covariance divides by N.",
    reread="06-r-squared#the-variance-decomposition",
)
def _(y, y_hat):
    e = y - y_hat
    return y.var(ddof=1), y_hat.var(ddof=1), e.var(ddof=1), np.cov(y_hat, e)[0, 1]


@variance_parts.mistake(
    "mixing two divisors",
    hint="Unless told otherwise, np.var divides by N and np.cov by N - 1.",
    reread="06-r-squared#the-variance-decomposition",
)
def _(y, y_hat):
    e = y - y_hat
    return y.var(), y_hat.var(), e.var(), np.cov(y_hat, e)[0, 1]


@variance_parts.mistake(
    "assuming that the residuals have mean zero",
    hint="Only a fit with an offset guarantees that. A variance is measured about the mean.",
    reread="06-r-squared#without-an-offset",
)
def _(y, y_hat):
    e = y - y_hat
    return y.var(), y_hat.var(), np.mean(e**2), np.cov(y_hat, e, ddof=0)[0, 1]


@variance_parts.mistake(
    "assuming that the covariance is zero",
    hint="It is for a least-squares fit with an offset, but y_hat may be any prediction.",
    reread="06-r-squared#without-an-offset",
)
def _(y, y_hat):
    e = y - y_hat
    return y.var(), y_hat.var(), e.var(), 0.0


@variance_parts.mistake(
    "not centring before the covariance",
    hint="Subtract each list's mean before you multiply them.",
    reread="06-r-squared#the-variance-decomposition",
)
def _(y, y_hat):
    e = y - y_hat
    return y.var(), y_hat.var(), e.var(), np.mean(y_hat * e)


@variance_parts.mistake(
    "giving the covariance the wrong sign",
    hint="A residual is the observed value minus the predicted one.",
    reread="06-r-squared#the-variance-decomposition",
)
def _(y, y_hat):
    e = y_hat - y
    return y.var(), y_hat.var(), e.var(), np.cov(y_hat, e, ddof=0)[0, 1]


def observed_and_fitted(table: RandomTable) -> tuple:
    design = with_ones(table.X)
    return table.y, design @ np.linalg.lstsq(design, table.y, rcond=None)[0]


r_squared = Task(
    "r_squared",
    examples=[
        Example("a line through four points", [1, 4, 2, 7], [1.1, 2.7, 4.3, 5.9]),
        Example("a falling line through three points", [9, 5, 4], [8.5, 6, 3.5]),
        Example("the lecture's model with an offset", LECTURE_Y, LECTURE_Y, expected=1),
    ],
    random=observed_and_fitted,
    limits=Limits(spare_rows=1, linked=True),
    leave_out=ABOUT_X,
    edges=[
        Example("a fit that explains almost nothing", [0, 89.7, 0.3], [29.85, 30, 30.15]),
        Example("a fit with two levels", [2, 1, 8, 5], [1.5, 1.5, 6.5, 6.5]),
        Example("another fit to the same y", [2, 1, 8, 5], [5, 3, 5, 3]),
        Example("the same fit to another y", [4, 0, 6, 6], [5, 3, 5, 3]),
    ],
)


@r_squared.mistake(
    "returning the share that is left unexplained",
    hint="A perfect fit should score 1.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return np.var(y - y_hat) / np.var(y)


@r_squared.mistake(
    "dividing standard deviations in place of variances",
    hint="R-squared is a ratio of variances. Yours is its square root.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return np.std(y_hat) / np.std(y)


@r_squared.mistake(
    "measuring y from zero in place of its mean",
    hint="That is the uncentred R-squared. The total sum of squares is measured about the mean of"
    " y.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.sum(y**2)


@r_squared.mistake(
    "swapping the numerator and the denominator",
    hint="With an offset, R-squared cannot be more than 1.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return np.var(y) / np.var(y_hat)


@r_squared.mistake(
    "swapping y and its prediction",
    hint="The denominator is the variance of the observed values.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return 1 - np.var(y - y_hat) / np.var(y_hat)


@r_squared.mistake(
    "dividing a sum by a mean",
    hint="Use sums of squares in both the numerator and the denominator, or variances in both.",
    reread="06-r-squared#defining-r-squared",
)
def _(y, y_hat):
    return 1 - np.sum((y - y_hat) ** 2) / np.var(y)


def one_column_and_new_items(table: RandomTable) -> tuple:
    x = table.X[:, 0]
    return x, table.y, x.mean() + 3 * x.std() * table.random.normal(size=4)


predict_from_correlation = Task(
    "predict_from_correlation",
    examples=[
        Example("the lecture's first column", [1, 2, 3], LECTURE_Y, [0, 2, 5]),
        Example("points that fall to the right", [1, 2, 4, 7], [9, 7, 8, 1], [3, 10]),
    ],
    random=one_column_and_new_items,
    limits=FULL_RANK,
    leave_out=["columns in very different units", "columns that are nearly parallel"],
    edges=[
        Example("a single new item", [1, 2, 3, 6], [4, 1, 9, 7], [5]),
        Example("a new item that comes twice", [1, 2, 3, 6], [4, 1, 9, 7], [5, 2, 5]),
        Example("a correlation of zero", [1, 2, 3], [4, 7, 4], [0, 10]),
        Example("a correlation of -1", [1, 2, 3, 6], [9, 7, 5, -1], [-20, 3, 40]),
        Example("very small numbers", [1e-9, 2e-9, 5e-9], [3, 1, 8], [4e-9, -1e-9]),
    ],
)


@predict_from_correlation.mistake(
    "using r as the slope",
    hint="It is the slope only when both variables are standardised.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    return y.mean() + r * (x_new - x.mean())


@predict_from_correlation.mistake(
    "leaving the prediction standardised",
    hint="Yours is in standard deviations from the mean. Convert it back to the units of y.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    z = (x_new - x.mean()) / x.std()
    return r * z


@predict_from_correlation.mistake(
    "forgetting to add back the mean of y",
    hint="An average x should predict an average y.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    z = (x_new - x.mean()) / x.std()
    return r * z * y.std()


@predict_from_correlation.mistake(
    "using the square of r",
    hint="R-squared is a share of the variance. The prediction uses r itself, with its sign.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    z = (x_new - x.mean()) / x.std()
    return y.mean() + r**2 * z * y.std()


@predict_from_correlation.mistake(
    "losing the sign of r",
    hint="The square root of R-squared is never negative, but a correlation can be.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    z = (x_new - x.mean()) / x.std()
    return y.mean() + abs(r) * z * y.std()


@predict_from_correlation.mistake(
    "standardising the new items by their own mean and standard deviation",
    hint="Use those of x. One item's prediction must not depend on the other new items.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    r = np.corrcoef(x, y)[0, 1]
    z = (x_new - x_new.mean()) / x_new.std()
    return y.mean() + r * z * y.std()


@predict_from_correlation.mistake(
    "mixing two divisors",
    hint="Unless told otherwise, np.std divides by N and np.cov by N - 1.",
    reread="06-r-squared#correlation",
)
def _(x, y, x_new):
    slope = np.cov(x, y)[0, 1] / x.var()
    return y.mean() + slope * (x_new - x.mean())


r_squared_path = Task(
    "r_squared_path",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=[75 / 76, 1]),
        Example(TALL, TALL_X, TALL_Y),
    ],
    random=lambda table: (table.X, table.y),
    # It calls the earlier functions many times, and a slow loop there must not run it out of time.
    limits=Limits(spare_rows=1, most_rows=120),
    edges=[
        Example("a column that adds nothing", [[1, 1], [1, -1], [-1, 1], [-1, -1]], [6, 4, 0, 2])
    ],
)


@r_squared_path.mistake(
    "scoring each column on its own",
    hint="Each model keeps all the columns of the one before it.",
    reread="06-r-squared#defining-r-squared",
)
def _(X, y):
    scores = []
    for j in range(X.shape[1]):
        columns = X[:, [j]]
        y_hat = predict_with_offset(columns, fit_with_offset(columns, y))
        scores.append(np.var(y_hat) / np.var(y))
    return np.array(scores)


@r_squared_path.mistake(
    "counting the ones as one of the columns",
    hint="The first entry is for the offset together with the first column of X.",
    reread="05-prediction#the-column-of-ones",
)
def _(X, y):
    scores = []
    for j in range(X.shape[1]):
        columns = add_offset(X)[:, : j + 1]
        y_hat = columns @ np.linalg.lstsq(columns, y, rcond=None)[0]
        scores.append(np.var(y_hat) / np.var(y))
    return np.array(scores)


@r_squared_path.mistake(
    "scoring fits that have no offset",
    hint="Without an offset the variances do not add up, and the formulas for R-squared disagree.",
    reread="06-r-squared#defining-r-squared",
)
def _(X, y):
    scores = []
    for j in range(X.shape[1]):
        columns = X[:, : j + 1]
        y_hat = columns @ np.linalg.lstsq(columns, y, rcond=None)[0]
        scores.append(np.var(y_hat) / np.var(y))
    return np.array(scores)


@r_squared_path.mistake(
    "reusing the full model's coefficients",
    hint="When a column is left out, the best coefficients of the others change. Fit again.",
    reread="06-r-squared#defining-r-squared",
)
def _(X, y):
    beta = fit_with_offset(X, y)
    scores = []
    for j in range(X.shape[1]):
        columns = X[:, : j + 1]
        y_hat = predict_with_offset(columns, beta[: j + 2])
        scores.append(np.var(y_hat) / np.var(y))
    return np.array(scores)


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

add_offset.show_extremes(
    Example("a table whose first column is already ones", [[1, 3], [1, 8]]),
    Example("a table with a constant column", [[5, 2], [6, 2]]),
    Example("a table of zeros", [[0], [0], [0]]),
)
fit_with_offset.show_extremes(Example("a constant y", [[1], [2], [5]], [7, 7, 7]))
predict_with_offset.show_extremes(
    Example("items whose first variable is 1", [[1, 2], [1, 6]], [5, -2, 3]),
    Example("an offset of zero", [[4, 2], [3, 6]], [0, -2, 3]),
)
variance_parts.show_extremes(
    Example("a perfect prediction", [1, 2, 6], [1, 2, 6]),
    Example("a constant prediction", [1, 2, 6], [4, 4, 4]),
    Example("a constant y", [4, 4, 4], [1, 2, 6]),
)
r_squared.show_extremes(
    Example("a fit that explains almost nothing", [1, 60.7, 1.3], [20.85, 21, 21.15]),
    Example("a fit with two levels", [1, 3, 6, 10], [2, 2, 8, 8]),
    Example("another fit to the same y", [1, 3, 6, 10], [3.5, 6.5, 3.5, 6.5]),
    Example("the same fit to another y", [2, 4, 5, 9], [3.5, 6.5, 3.5, 6.5]),
)
POINTS = [0, 1, 4], [2, 5, 6]
predict_from_correlation.show_extremes(
    Example("a single new item", *POINTS, [3]),
    Example("a new item that comes twice", *POINTS, [3, 3, 7]),
    Example("a correlation of zero", [-1, 0, 1], [2, 8, 2], [1, 5]),
    Example("a correlation of -1", [0, 1, 4], [5, 2, -7], [2, 10]),
)
r_squared_path.show_extremes(
    Example("a column that adds nothing", [[0, 1], [0, -1], [2, 1], [2, -1]], [1, 3, 9, 7])
)
