"""The test cases and known mistakes of 04-chicago. For staff only: see docs/author.md."""

import numpy as np

from autograder.checks import load_columns
from autograder.tasks import ByHand, Columns, Example, Limits, RandomTable, Task, with_ones

NAMES = ["crowded", "poverty", "unemployed", "no_diploma", "dependent_age", "income"]
INDICATORS, HARDSHIP = Columns("chicago", NAMES), Columns("chicago", "hardship")
WHOLE_CITY = [4.7, 19.7, 12.9, 19.5, 33.5, 28202]  # as the lecture prints it

hand_income_effect = ByHand("hand_income_effect", decimals=1)
hand_income_effect.mistake(
    "taking logarithms to base 10",
    -2.1,
    hint="The lecture's log, like R's, is the natural one.",
    reread="08-case-studies#log-income",
)
hand_income_effect.mistake(
    "treating a percentage as a change in log income",
    -5.9,
    hint="That shortcut is close only for changes of a few per cent.",
    reread="08-case-studies#log-income",
)
hand_income_effect.mistake(
    "multiplying the coefficient by the ratio of incomes",
    -17.8,
    hint="Multiplying income adds something to its logarithm. How much?",
    reread="08-case-studies#log-income",
)


def with_income(X: np.ndarray) -> np.ndarray:
    """The table with its last column made positive, and spread as incomes are."""
    last = X[:, -1] / np.abs(X[:, -1]).max()
    spread = (last - last.mean()) / (last.std() or 1)
    return np.column_stack([X[:, :-1], 25_000 * np.exp(spread + last)])


design_matrix = Task(
    "design_matrix",
    examples=[
        Example("three made-up areas", [[12, 30, 15000], [2.5, 8, 60000], [6, 19, 27000]]),
        Example("the lecture's figures for the whole city", [WHOLE_CITY]),
    ],
    random=lambda table: (with_income(table.X),),
    limits=Limits(spare_rows=None, offset=False),
    edges=[
        Example("incomes of 1 and below", [[4, 1], [2, 0.25], [7, 1e-12]]),
        Example("very large incomes", [[4, 3e15], [2, 8e9]]),
        Example("a first column that is already ones", [[1, 9000], [1, 400]]),
    ],
    tolerance=1e-9,
)


@design_matrix.mistake(
    "taking logarithms to base 10",
    hint="The lecture's log, like R's, is the natural one.",
    reread="08-case-studies#log-income",
)
def _(indicators):
    ones = np.ones(len(indicators))
    return np.column_stack([ones, indicators[:, :-1], np.log10(indicators[:, -1])])


@design_matrix.mistake(
    "leaving income as it is",
    hint="The lecture's table calls the column income, but it holds the logarithm of income.",
    reread="08-case-studies#log-income",
)
def _(indicators):
    return np.column_stack([np.ones(len(indicators)), indicators])


@design_matrix.mistake(
    "taking the logarithm of every column",
    hint="Only income is transformed.",
    reread="08-case-studies#log-income",
)
def _(indicators):
    ones = np.ones(len(indicators))
    return np.column_stack([ones, np.log(indicators)])


@design_matrix.mistake(
    "leaving out the column of ones",
    hint="R adds it without being asked, and calls its coefficient the intercept.",
    reread="05-prediction#the-column-of-ones",
)
def _(indicators):
    rest, income = indicators[:, :-1], indicators[:, -1]
    return np.column_stack([rest, np.log(income)])


@design_matrix.mistake(
    "keeping income beside its logarithm",
    hint="The logarithm takes the place of income.",
    reread="08-case-studies#log-income",
)
def _(indicators):
    ones, income = np.ones(len(indicators)), indicators[:, -1]
    return np.column_stack([ones, indicators, np.log(income)])


def areas_and_new_ones(table: RandomTable) -> tuple:
    areas = with_income(table.X)
    return areas, table.y, areas[[0, -1, 1]] * table.random.uniform(0.5, 2, (3, areas.shape[1]))


predict_hardship = Task(
    "predict_hardship",
    examples=[
        Example(
            "the lecture's prediction for the whole city",
            INDICATORS,
            HARDSHIP,
            [WHOLE_CITY],
            expected=[41.46038],
            within=5e-6,
        ),
        Example(
            "four made-up areas",
            [[12, 15000], [2, 60000], [6, 27000], [9, 40000]],
            [80, 10, 45, 30],
            [[5, 20000], [3, 50000]],
        ),
    ],
    random=areas_and_new_ones,
    limits=Limits(spare_rows=1),
    leave_out=["a y that is tiny beside X", "a y that has nothing to do with X"],
    edges=[
        Example(
            "areas far outside the data",
            INDICATORS,
            HARDSHIP,
            [[30, 70, 40, 60, 55, 4000], [0, 1, 2, 1, 10, 400_000]],
        ),
        Example("incomes below 1", [[0.2], [0.5], [0.03], [4]], [60, 35, 90, 10], [[0.001]]),
    ],
)


@predict_hardship.mistake(
    "giving raw income to a model of log income",
    hint="Transform a new area's indicators exactly as you did those of the training data.",
    reread="08-case-studies#log-income",
)
def _(indicators, hardship, new_areas):
    beta = np.linalg.lstsq(design_matrix(indicators), hardship, rcond=None)[0]
    return beta[0] + new_areas @ beta[1:]


@predict_hardship.mistake(
    "fitting with one logarithm and predicting with another",
    hint="Transform a new area's indicators exactly as you did those of the training data.",
    reread="08-case-studies#log-income",
)
def _(indicators, hardship, new_areas):
    beta = np.linalg.lstsq(design_matrix(indicators), hardship, rcond=None)[0]
    return beta[0] + new_areas[:, :-1] @ beta[1:-1] + np.log10(new_areas[:, -1]) * beta[-1]


@predict_hardship.mistake(
    "fitting income in place of its logarithm",
    hint="The lecture's model uses the logarithm of income, as design_matrix does.",
    reread="08-case-studies#hardship-in-chicago",
)
def _(indicators, hardship, new_areas):
    X = np.column_stack([np.ones(len(indicators)), indicators])
    beta = np.linalg.lstsq(X, hardship, rcond=None)[0]
    return beta[0] + new_areas @ beta[1:]


hand_standard_error = ByHand("hand_standard_error", decimals=2)
hand_standard_error.mistake(
    "dividing by the number of rows",
    1.07,
    hint="Residuals tend to be smaller than the errors, so divide by the degrees of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
hand_standard_error.mistake(
    "returning a variance in place of a standard error",
    1.44,
    hint="A standard error is a standard deviation: the square root of a variance.",
    reread="07-uncertainty#standard-errors",
)
hand_standard_error.mistake(
    "taking the square root of only one factor",
    0.48,
    hint="The coefficient's variance is a product of two factors. Take the square root of both.",
    reread="07-uncertainty#standard-errors",
)

LINE = [[1, 1], [1, 2], [1, 4], [1, 7]]
WITH_ONES = [
    Example("a line through four points", LINE, [9, 7, 8, 1]),
    Example(
        "an offset and two columns",
        with_ones([[2, -1], [0, 4], [-3, 1], [1, 2], [4, 0], [5, 3]]),
        [3, 0, -6, 4, 7, 2],
    ),
    Example("a line through five points", with_ones(np.arange(5.0)), [2, 1, 5, 9, 8]),
]
NO_ONES = Example("the lecture's first model, with no offset", [[1, 3], [2, 3], [3, 6]], [0, 2, 5])
MORE_ROWS_THAN_COLUMNS = Limits(spare_rows=1, offset=False)

AREAS = load_columns("chicago", NAMES)
AREAS[:, -1] = np.log(AREAS[:, -1])
CHICAGO = "the lecture's model of Chicago", with_ones(AREAS), HARDSHIP
# Each estimate, standard error and t in the lecture's summary. The sixth row is from a refit.
SUMMARY = np.array(
    [
        [105.1394, 37.3622, 2.814],
        [0.7189, 0.2753, 2.612],
        [0.6665, 0.0781, 8.534],
        [0.8023, 0.1350, 5.941],
        [0.7751, 0.1063, 7.293],
        [0.4807, 0.1202, 3.998],
        [-11.8819, 3.1888, -3.726],
    ]
)

residual_standard_error = Task(
    "residual_standard_error",
    examples=[*WITH_ONES, NO_ONES],
    random=lambda table: (table.X, table.y),
    limits=MORE_ROWS_THAN_COLUMNS,
    unseen=[Example(*CHICAGO, expected=3.9, within=5e-4)],
    edges=[Example("ones in the last column", [[2, 1], [5, 1], [-1, 1]], [4, 3, 9])],
)


@residual_standard_error.mistake(
    "dividing by the number of rows",
    hint="Residuals tend to be smaller than the errors, so divide by the degrees of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.sqrt(e @ e / len(y))


@residual_standard_error.mistake(
    "taking the plain standard deviation of the residuals",
    hint="np.std divides by N. Residuals tend to be smaller than the errors, so divide by the "
    "degrees of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.std(e)


@residual_standard_error.mistake(
    "dividing by N - 1",
    hint="N - 1 is right for a mean alone. Subtract one degree of freedom for each coefficient.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.sqrt(e @ e / (len(y) - 1))


@residual_standard_error.mistake(
    "counting the offset twice",
    hint="If there is a column of ones, it is already among the columns of X.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.sqrt(e @ e / (N - d - 1))


@residual_standard_error.mistake(
    "returning a variance in place of a standard error",
    hint="A standard error is a standard deviation: the square root of a variance.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return e @ e / (N - d)


@residual_standard_error.mistake(
    "measuring the residuals from their own mean",
    hint="That mean is zero only when there is an offset, and X need not have one.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.std(e, ddof=X.shape[1])


standard_errors = Task(
    "standard_errors",
    examples=[*WITH_ONES, NO_ONES],
    random=lambda table: (table.X, table.y),
    limits=MORE_ROWS_THAN_COLUMNS,
    unseen=[Example(*CHICAGO, expected=SUMMARY[:, 1], within=5e-5)],
)


@standard_errors.mistake(
    "dividing by the number of rows",
    hint="Residuals tend to be smaller than the errors, so divide by the degrees of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    e = y - X @ np.linalg.lstsq(X, y, rcond=None)[0]
    return np.sqrt(e @ e / len(y) * np.diag(np.linalg.inv(X.T @ X)))


@standard_errors.mistake(
    "returning a variance in place of a standard error",
    hint="A standard error is a standard deviation: the square root of a variance.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    return residual_standard_error(X, y) ** 2 * np.diag(np.linalg.inv(X.T @ X))


@standard_errors.mistake(
    "inverting the diagonal in place of the matrix",
    hint="That is right only for orthogonal columns. Invert the whole matrix, then take its "
    "diagonal.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    return residual_standard_error(X, y) / np.sqrt(np.diag(X.T @ X))


@standard_errors.mistake(
    "taking the square root of the residual standard error",
    hint="It is a standard deviation already. Square it, or keep it outside the square root.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    return np.sqrt(residual_standard_error(X, y) * np.diag(np.linalg.inv(X.T @ X)))


@standard_errors.mistake(
    "leaving out the residual standard error",
    hint="Your result does not depend on y, but larger residuals must give larger standard errors.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    return np.sqrt(np.diag(np.linalg.inv(X.T @ X)))


coefficient_table = Task(
    "coefficient_table",
    examples=[*WITH_ONES, NO_ONES],
    random=lambda table: (table.X, table.y),
    limits=MORE_ROWS_THAN_COLUMNS,
    unseen=[Example(*CHICAGO, expected=SUMMARY, within=5e-4)],
    edges=[Example("a coefficient of zero", [[1, -1], [1, 0], [1, 1]], [2, 5, 2])],
)


@coefficient_table.mistake(
    "dropping the sign of t",
    hint="The p-value ignores it, but t itself has the sign of the estimate.",
    reread="07-uncertainty#t-and-p",
)
def _(X, y):
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    se = standard_errors(X, y)
    return np.column_stack([beta, se, np.abs(beta / se)])


@coefficient_table.mistake(
    "dividing the standard error by the estimate",
    hint="t is the number of standard errors between the estimate and zero.",
    reread="07-uncertainty#t-and-p",
)
def _(X, y):
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    se = standard_errors(X, y)
    return np.column_stack([beta, se, se / beta])


@coefficient_table.mistake(
    "transposing the table",
    hint="As in R's summary, each coefficient has a row.",
    reread="07-uncertainty#t-and-p",
)
def _(X, y):
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    se = standard_errors(X, y)
    return np.array([beta, se, beta / se])


fit_quality = Task(
    "fit_quality",
    examples=WITH_ONES,
    random=lambda table: (with_ones(table.X), table.y),
    # The lecture prints F as 673.9. Its further digits are from a refit.
    unseen=[Example(*CHICAGO, expected=(0.983, 0.9815, 673.8867), within=5e-5)],
    edges=[Example("a fit that is nearly perfect", LINE, [3, 5.004, 9, 15])],
)


@fit_quality.mistake(
    "counting the offset twice",
    hint="Other books count the variables without the ones. Our d includes them.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    adjusted = 1 - (1 - r2) * (N - 1) / (N - d - 1)
    f = (r2 / d) / ((1 - r2) / (N - d - 1))
    return r2, adjusted, f


@fit_quality.mistake(
    "counting the offset among the coefficients that F tests",
    hint="F compares your model with an offset alone, so it tests only the other coefficients.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    adjusted = 1 - (1 - r2) * (N - 1) / (N - d)
    f = (r2 / d) / ((1 - r2) / (N - d))
    return r2, adjusted, f


@fit_quality.mistake(
    "leaving the degrees of freedom out of F",
    hint="Divide each of the two sums of squares by its own degrees of freedom.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    adjusted = 1 - (1 - r2) * (N - 1) / (N - d)
    f = r2 / (1 - r2)
    return r2, adjusted, f


@fit_quality.mistake(
    "swapping the two degrees of freedom in adjusted R-squared",
    hint="Adjusted R-squared is never above R-squared.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    adjusted = 1 - (1 - r2) * (N - d) / (N - 1)
    f = (r2 / (d - 1)) / ((1 - r2) / (N - d))
    return r2, adjusted, f


@fit_quality.mistake(
    "giving the total sum of squares N degrees of freedom",
    hint="It is measured about the mean of y, which takes one degree of freedom.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    adjusted = 1 - (1 - r2) * N / (N - d)
    f = (r2 / (d - 1)) / ((1 - r2) / (N - d))
    return r2, adjusted, f


leave_one_out = Task(
    "leave_one_out",
    examples=WITH_ONES,
    random=lambda table: (table.X, table.y),
    limits=Limits(offset=False, most_rows=60),
    unseen=[Example(*CHICAGO)],
    edges=[Example("only one more row than columns", [[2], [-3]], [5, 1]), NO_ONES],
)


@leave_one_out.mistake(
    "keeping the held-out row in the fit",
    hint="These are the ordinary residuals. Each row needs a fit of its own, made without it.",
    reread="08-case-studies#a-held-out-test",
)
def _(X, y):
    return y - X @ np.linalg.lstsq(X, y, rcond=None)[0]


@leave_one_out.mistake(
    "returning the predictions in place of their errors",
    hint="Subtract each prediction from the observed value.",
    reread="08-case-studies#a-held-out-test",
)
def _(X, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        predictions[i] = X[i] @ np.linalg.lstsq(X[others], y[others], rcond=None)[0]
    return predictions


@leave_one_out.mistake(
    "subtracting the wrong way round",
    hint="Like a residual, a prediction error is positive when the model is too low.",
    reread="08-case-studies#a-held-out-test",
)
def _(X, y):
    predictions = np.zeros(len(y))
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        predictions[i] = X[i] @ np.linalg.lstsq(X[others], y[others], rcond=None)[0]
    return predictions - y


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

design_matrix.show_extremes(
    Example("incomes of 1 and below", [[3, 1], [5, 1e-10]]),
    Example("very large incomes", [[3, 2e14], [5, 6e10]]),
    Example("a first column that is already ones", [[1, 20000], [1, 700]]),
)
predict_hardship.show_extremes(
    Example("areas far outside the data", [[2e4], [3e4], [6e4]], [70, 40, 15], [[900], [5e6]]),
    Example("incomes below 1", [[0.1], [0.6], [3]], [70, 40, 15], [[0.02]]),
)
residual_standard_error.show_extremes(
    Example("ones in the last column", [[0, 1], [1, 1], [4, 1]], [2, 5, 6])
)
standard_errors.show_extremes()
coefficient_table.show_extremes(
    Example("a coefficient of zero", [[1, -2], [1, 0], [1, 2]], [4, 1, 4])
)
fit_quality.show_extremes(Example("a fit that is nearly perfect", LINE, [2, 5, 11.005, 20]))
leave_one_out.show_extremes(
    Example("only one more row than columns", [[1], [4]], [3, 2]),
    Example("a model with no offset", [[1, 2], [3, 1], [2, 5], [4, 4]], [3, 1, 8, 5]),
)
