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
    ones, rest, income = np.ones(len(indicators)), indicators[:, :-1], indicators[:, -1]
    return np.column_stack([ones, rest, np.log10(income)])


@design_matrix.mistake(
    "leaving income as it is",
    hint="The lecture's table calls the column income, but it holds a function of income.",
    reread="08-case-studies#log-income",
)
def _(indicators):
    ones, rest, income = np.ones(len(indicators)), indicators[:, :-1], indicators[:, -1]
    return np.column_stack([ones, rest, income])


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
    hint="A new area needs exactly the preparation that the fitted areas had.",
    reread="08-case-studies#log-income",
)
def _(indicators, hardship, new_areas):
    def design(table, transform):
        return np.column_stack([np.ones(len(table)), table[:, :-1], transform(table[:, -1])])

    beta = np.linalg.lstsq(design(indicators, np.log), hardship, rcond=None)[0]
    return design(new_areas, np.array) @ beta


@predict_hardship.mistake(
    "fitting with one logarithm and predicting with another",
    hint="A new area needs exactly the preparation that the fitted areas had.",
    reread="08-case-studies#log-income",
)
def _(indicators, hardship, new_areas):
    def design(table, transform):
        return np.column_stack([np.ones(len(table)), table[:, :-1], transform(table[:, -1])])

    beta = np.linalg.lstsq(design(indicators, np.log), hardship, rcond=None)[0]
    return design(new_areas, np.log10) @ beta


@predict_hardship.mistake(
    "fitting income in place of its logarithm",
    hint="That is a model too, but not the lecture's.",
    reread="08-case-studies#hardship-in-chicago",
)
def _(indicators, hardship, new_areas):
    def design(table, transform):
        return np.column_stack([np.ones(len(table)), table[:, :-1], transform(table[:, -1])])

    beta = np.linalg.lstsq(design(indicators, np.array), hardship, rcond=None)[0]
    return design(new_areas, np.array) @ beta


hand_standard_error = ByHand("hand_standard_error", decimals=2)
hand_standard_error.mistake(
    "dividing by the number of rows",
    1.07,
    hint="The fit has bent towards the data, so its residuals are smaller than the errors.",
    reread="07-uncertainty#degrees-of-freedom",
)
hand_standard_error.mistake(
    "stopping at the variance",
    1.44,
    hint="A standard error has the same units as the thing that it is the error of.",
    reread="07-uncertainty#standard-errors",
)
hand_standard_error.mistake(
    "taking the square root of only one factor",
    0.48,
    hint="The coefficient's variance is a product, and the root is taken of all of it.",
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
ROWS_TO_SPARE = Limits(spare_rows=1, offset=False)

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
    limits=ROWS_TO_SPARE,
    unseen=[Example(*CHICAGO, expected=3.9, within=5e-4)],
    edges=[Example("ones in the last column", [[2, 1], [5, 1], [-1, 1]], [4, 3, 9])],
)


@residual_standard_error.mistake(
    "dividing by the number of rows",
    hint="The fit has bent towards the data, so its residuals are smaller than the errors.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(S / N)


@residual_standard_error.mistake(
    "taking the plain standard deviation of the residuals",
    hint="The fit has bent towards the data, so its residuals are smaller than the errors.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    return np.std(y - X @ beta)


@residual_standard_error.mistake(
    "allowing for only one fitted number",
    hint="N - 1 is right for a mean. Every coefficient uses up a degree of freedom.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(S / (N - 1))


@residual_standard_error.mistake(
    "counting the offset twice",
    hint="If there is a column of ones, it is already among the columns of X.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(S / (N - d - 1))


@residual_standard_error.mistake(
    "stopping at the variance",
    hint="A standard error has the same units as the thing that it is the error of.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return S / (N - d)


@residual_standard_error.mistake(
    "measuring the residuals from their own mean",
    hint="That mean is zero only when there is an offset, and X need not have one.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    return np.std(y - X @ beta, ddof=d)


standard_errors = Task(
    "standard_errors",
    examples=[*WITH_ONES, NO_ONES],
    random=lambda table: (table.X, table.y),
    limits=ROWS_TO_SPARE,
    unseen=[Example(*CHICAGO, expected=SUMMARY[:, 1], within=5e-5)],
)


@standard_errors.mistake(
    "dividing by the number of rows",
    hint="The fit has bent towards the data, so its residuals are smaller than the errors.",
    reread="07-uncertainty#degrees-of-freedom",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(S / N * np.diag(np.linalg.inv(X.T @ X)))


@standard_errors.mistake(
    "stopping at the variance",
    hint="A standard error has the same units as the thing that it is the error of.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return S / (N - d) * np.diag(np.linalg.inv(X.T @ X))


@standard_errors.mistake(
    "inverting the diagonal in place of the matrix",
    hint="That ignores the overlap between columns, which is what makes estimates uncertain.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(S / (N - d) / np.diag(X.T @ X))


@standard_errors.mistake(
    "taking the square root of the noise twice",
    hint="Under the root belongs a variance, and the residual standard error is not one.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    N, d = X.shape
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    S = np.sum((y - X @ beta) ** 2)
    return np.sqrt(np.sqrt(S / (N - d)) * np.diag(np.linalg.inv(X.T @ X)))


@standard_errors.mistake(
    "leaving out the size of the noise",
    hint="Your result does not depend on y, but noisier data must give larger errors.",
    reread="07-uncertainty#standard-errors",
)
def _(X, y):
    return np.sqrt(np.diag(np.linalg.inv(X.T @ X)))


coefficient_table = Task(
    "coefficient_table",
    examples=[*WITH_ONES, NO_ONES],
    random=lambda table: (table.X, table.y),
    limits=ROWS_TO_SPARE,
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
    "turning t upside down",
    hint="A large t should mean an estimate that stands well clear of zero.",
    reread="07-uncertainty#t-and-p",
)
def _(X, y):
    beta = np.linalg.lstsq(X, y, rcond=None)[0]
    se = standard_errors(X, y)
    return np.column_stack([beta, se, se / beta])


@coefficient_table.mistake(
    "laying the table on its side",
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
    edges=[Example("a fit that is all but perfect", LINE, [3, 5.004, 9, 15])],
)


@fit_quality.mistake(
    "counting the offset twice",
    hint="Other books count the variables without the ones. Our d includes them.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    return r2, 1 - (1 - r2) * (N - 1) / (N - d - 1), r2 / d / ((1 - r2) / (N - d - 1))


@fit_quality.mistake(
    "crediting the offset in F",
    hint="F compares your model with one that already has an offset.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    return r2, 1 - (1 - r2) * (N - 1) / (N - d), r2 / d / ((1 - r2) / (N - d))


@fit_quality.mistake(
    "leaving the degrees of freedom out of F",
    hint="Each of the two sums of squares is shared among its own degrees of freedom.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    return r2, 1 - (1 - r2) * (N - 1) / (N - d), r2 / (1 - r2)


@fit_quality.mistake(
    "turning the adjustment upside down",
    hint="The adjustment is a penalty: it can only lower R-squared.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    return r2, 1 - (1 - r2) * (N - d) / (N - 1), r2 / (d - 1) / ((1 - r2) / (N - d))


@fit_quality.mistake(
    "giving y too many degrees of freedom",
    hint="The spread of y is measured about its mean, and that uses one up.",
    reread="07-uncertainty#adjusted-r-squared-and-f",
)
def _(X, y):
    N, d = X.shape
    r2 = np.var(X @ np.linalg.lstsq(X, y, rcond=None)[0]) / np.var(y)
    return r2, 1 - (1 - r2) * N / (N - d), r2 / (d - 1) / ((1 - r2) / (N - d))


leave_one_out = Task(
    "leave_one_out",
    examples=WITH_ONES,
    random=lambda table: (table.X, table.y),
    limits=Limits(offset=False, most_rows=60),
    unseen=[Example(*CHICAGO)],
    edges=[Example("only one row to spare", [[2], [-3]], [5, 1]), NO_ONES],
)


@leave_one_out.mistake(
    "letting the fit see the row that it is tested on",
    hint="These are the ordinary residuals. Each row needs a fit of its own, made without it.",
    reread="08-case-studies#hardship-in-chicago",
)
def _(X, y):
    return y - X @ np.linalg.lstsq(X, y, rcond=None)[0]


@leave_one_out.mistake(
    "returning the predictions in place of the misses",
    hint="Compare each one with what was observed.",
    reread="08-case-studies#hardship-in-chicago",
)
def _(X, y):
    results = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        beta = np.linalg.lstsq(X[others], y[others], rcond=None)[0]
        results.append(X[i] @ beta)
    return np.array(results)


@leave_one_out.mistake(
    "subtracting the wrong way round",
    hint="Like a residual, a miss is positive when the model is too low.",
    reread="08-case-studies#hardship-in-chicago",
)
def _(X, y):
    results = []
    for i in range(len(y)):
        others = np.arange(len(y)) != i
        beta = np.linalg.lstsq(X[others], y[others], rcond=None)[0]
        results.append(X[i] @ beta - y[i])
    return np.array(results)
