"""The test cases and known mistakes of 05-accuracy. For staff only: see docs/author.md."""

from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from autograder.checks import load_columns
from autograder.tasks import ByHand, Example, Limits, RandomTable, Task, seeded, with_ones

LECTURE = "the lecture's three-row example"
LECTURE_X, LECTURE_Y = [[1, 3], [2, 3], [3, 6]], [0, 2, 5]
# Many wrong functions reproduce the lecture's example, so there are two more tables.
TALL, SQUARE = "a table of five rows", "a square table"
TALL_X, TALL_Y = [[2, -1], [0.5, 4], [-3, 1], [1, 2], [4, 0]], [3, -2.5, -6, 4, 7]
SQUARE_X, SQUARE_Y = [[1, 2, 0], [-1, 0.5, 3], [2, 1, 1]], [4, -1.5, 2]

ANY_TABLE = Limits(spare_rows=None, offset=False)
FULL_RANK = Limits(spare_rows=0, offset=False)

# Each is over a digit below what a stable method keeps, whatever the order of the rows.
QR_DIGITS, LONGLEY_DIGITS, CENTRED_DIGITS = 6, 9, 11


def orthogonalise(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """X as orthogonal columns times an upper triangular matrix with a diagonal of ones.

    Both are exact fractions. Correct digits are counted against these, since the solutions have
    rounding errors too.
    """
    columns = np.array([[Fraction(entry) for entry in row] for row in X.tolist()])
    triangle = np.eye(X.shape[1], dtype=object)
    for j in range(X.shape[1] - 1):
        column, later = columns[:, j], columns[:, j + 1 :]
        triangle[j, j + 1 :] = column @ later / (column @ column)
        later -= np.outer(column, triangle[j, j + 1 :])
    return columns, triangle


def exact_fit(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    _, triangle = orthogonalise(np.column_stack([X, y]))
    beta = triangle[:-1, -1]
    for j in reversed(range(len(beta))):
        beta[:j] -= triangle[:j, j] * beta[j]
    return beta.astype(float)


def exact_factors(X: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Q and R. Only the square roots, which come last, are rounded."""
    orthogonal, triangle = orthogonalise(np.array(X, dtype=float))
    lengths = np.sqrt((orthogonal**2).sum(axis=0).astype(float))
    return orthogonal.astype(float) / lengths, triangle.astype(float) * lengths[:, None]


def nearly_parallel(name: str, rows: int, columns: int) -> np.ndarray:
    random = seeded(name)
    return random.normal(size=(rows, 1)) + 1e-7 * random.normal(size=(rows, columns))


hand_conditions = ByHand("hand_conditions")
hand_conditions.mistake(
    "giving both matrices the same condition number",
    [1500, 1500],
    hint="Write down the second matrix, and find its own largest and smallest singular values.",
    reread="09-accuracy#the-condition-number",
)
hand_conditions.mistake(
    "doubling the condition number",
    [1500, 3000],
    hint="Forming that product doubles the number of digits lost, which is the logarithm of the "
    "condition number.",
    reread="09-accuracy#the-condition-number",
)
hand_conditions.mistake(
    "taking the largest singular value for the condition number",
    [300, 90000],
    hint="It is a ratio of two singular values, so multiplying X by 10 leaves it as it was.",
    reread="09-accuracy#the-condition-number",
)


def estimate_and_truth(table: RandomTable) -> tuple:
    truth = np.where(table.beta == 0, 1, table.beta)
    errors = 10 ** table.random.uniform(-5, -1, len(truth)) * table.random.choice([-1, 1])
    return truth * (1 + errors), truth


correct_digits = Task(
    "correct_digits",
    examples=[
        Example("one coefficient more accurate than the other", [200.002, -0.5004], [200, -0.5]),
        Example("estimates that are too low", [2.9, 39.99, 7], [3, 40, 7]),
        Example("an estimate that is exactly right", [2, -3], [2, -3]),
        Example("an estimate with no correct digit", [50, 1], [2, 1]),
    ],
    random=estimate_and_truth,
    limits=ANY_TABLE,
    leave_out=["negative numbers, far from zero", "whole numbers, with zeros among them"],
    edges=[
        Example("an estimate that is exactly right", [3, -7], [3, -7]),
        Example("an estimate that is right but for its last bit", [1 + 2**-52, 5], [1, 5]),
        Example("an estimate with nearly every digit right", [1 + 2**-48, 5], [1, 5]),
        Example("an estimate of the wrong sign", [2, 4], [2, -4]),
        Example("an estimate of zero", [0], [6]),
        Example("an estimate with less than one digit right", [13, 1], [8, 1]),
    ],
    tolerance=1e-9,
)


@correct_digits.mistake(
    "measuring the absolute error",
    hint="An error of 0.01 is large for 0.02 and tiny for 2000. Use the relative error.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    worst = np.max(np.abs(estimate - truth))
    return np.clip(-np.log10(worst), 0, 15)


@correct_digits.mistake(
    "letting a relative error be negative",
    hint="Divide by the absolute value of the true coefficient.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    worst = np.max(np.abs(estimate - truth) / truth)
    return np.clip(-np.log10(worst), 0, 15) if worst > 0 else 15


@correct_digits.mistake(
    "reporting the best coefficient",
    hint="The score is that of the least accurate coefficient.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    best = np.min(np.abs(estimate / truth - 1))
    return np.clip(-np.log10(best), 0, 15)


@correct_digits.mistake(
    "comparing whole vectors",
    hint="A ratio of norms hides the error in a small coefficient. Find each one's relative error.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    error = np.linalg.norm(estimate - truth) / np.linalg.norm(truth)
    return np.clip(-np.log10(error), 0, 15)


@correct_digits.mistake(
    "counting digits with the natural logarithm",
    hint="An error ten times smaller should be worth exactly one more digit.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    worst = np.max(np.abs(estimate / truth - 1))
    return np.clip(-np.log(worst), 0, 15)


@correct_digits.mistake(
    "not limiting the count to the range 0 to 15",
    hint="No estimate has fewer than 0 correct digits, and we count no more than 15.",
    reread="09-accuracy#counting-digits",
)
def _(estimate, truth):
    worst = np.max(np.abs(estimate / truth - 1))
    return -np.log10(worst)


scale_columns = Task(
    "scale_columns",
    examples=[Example(LECTURE, LECTURE_X), Example(TALL, TALL_X), Example(SQUARE, SQUARE_X)],
    random=lambda table: (table.X,),
    limits=ANY_TABLE,
    edges=[Example("a constant column", [[1, 5e14], [1, -2e15], [1, 0]])],
)


@scale_columns.mistake(
    "scaling the rows",
    hint="That changes how much each item counts, and so changes the fit. Check your axis.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X):
    lengths = np.linalg.norm(X, axis=1)
    return X / lengths[:, None], lengths


@scale_columns.mistake(
    "scaling the whole table by one number",
    hint="That leaves the condition number as it was. Each column has a length of its own.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X):
    return X / np.linalg.norm(X), np.linalg.norm(X)


@scale_columns.mistake(
    "dividing by the squared length",
    hint="Check that your columns end up with length 1.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X):
    lengths = (X**2).sum(axis=0)
    return X / lengths, lengths


@scale_columns.mistake(
    "dividing by the standard deviation",
    hint="The contract asks for the Euclidean norm. A column of ones has a standard deviation of "
    "zero.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X):
    return X / X.std(axis=0), X.std(axis=0)


def hard_to_factor(label: str, X: np.ndarray) -> Example:
    return Example(label, X, expected=exact_factors(X), digits=QR_DIGITS)


gram_schmidt = Task(
    "gram_schmidt",
    examples=[
        Example(LECTURE, LECTURE_X),
        Example(TALL, TALL_X),
        Example(SQUARE, SQUARE_X),
        hard_to_factor("three nearly parallel columns", np.vstack([[1, 1, 1], 2e-8 * np.eye(3)])),
    ],
    random=lambda table: (table.X,),
    limits=FULL_RANK,
    edges=[
        hard_to_factor("several nearly parallel columns", nearly_parallel("Q", 12, 4)),
        hard_to_factor("the powers of one variable", np.vander(np.linspace(1, 2, 14), 7, True)),
    ],
)


@gram_schmidt.mistake(
    "losing orthogonality to rounding errors",
    hint="Yours is right until the columns are nearly parallel. The usual cause is classical "
    "Gram-Schmidt, which measures each component on the original column. Measure it on what "
    "is left of the column.",
    reread="09-accuracy#fitting-by-qr",
)
def _(X):
    d = X.shape[1]
    Q, R = X.copy(), np.zeros((d, d))
    for j in range(d):
        for i in range(j):
            R[i, j] = Q[:, i] @ X[:, j]
            Q[:, j] -= R[i, j] * Q[:, i]
        R[j, j] = np.linalg.norm(Q[:, j])
        Q[:, j] /= R[j, j]
    return Q, R


@gram_schmidt.mistake(
    "transposing R",
    hint="R is upper triangular: its column j holds the components of column j of X.",
    reread="09-accuracy#fitting-by-qr",
)
def _(X):
    d = X.shape[1]
    Q, R = X.copy(), np.zeros((d, d))
    for j in range(d):
        for i in range(j):
            R[i, j] = Q[:, i] @ Q[:, j]
            Q[:, j] -= R[i, j] * Q[:, i]
        R[j, j] = np.linalg.norm(Q[:, j])
        Q[:, j] /= R[j, j]
    return Q, R.T


@gram_schmidt.mistake(
    "not scaling the columns of Q to length 1",
    hint="They are orthogonal, but orthonormal columns also have length 1.",
    reread="09-accuracy#fitting-by-qr",
)
def _(X):
    d = X.shape[1]
    Q, R = X.copy(), np.eye(d)
    for j in range(d):
        for i in range(j):
            R[i, j] = Q[:, i] @ Q[:, j] / (Q[:, i] @ Q[:, i])
            Q[:, j] -= R[i, j] * Q[:, i]
    return Q, R


@gram_schmidt.mistake(
    "allowing negative entries on the diagonal of R",
    hint="np.linalg.qr may flip the sign of a column of Q. In Gram-Schmidt each diagonal entry is"
    " a length.",
    reread="09-accuracy#fitting-by-qr",
)
def _(X):
    Q, R = np.linalg.qr(X)
    return Q, R


hand_substitution = ByHand("hand_substitution")
hand_substitution.mistake(
    "starting from the first equation, or ignoring the entries above the diagonal",
    [2, 0, 1.5],
    hint="Only the last equation has a single unknown. Start there: the others need the values "
    "found so far.",
    reread="09-accuracy#back-substitution",
)
hand_substitution.mistake(
    "adding the known terms in place of subtracting them",
    [7.5, 2, 1.5],
    hint="A term changes sign when you move it to the other side of the equation.",
    reread="09-accuracy#back-substitution",
)


def triangular_system(table: RandomTable) -> tuple:
    Q, R = np.linalg.qr(table.X)
    return R * table.random.choice([-1, 1], size=(len(R), 1)), Q.T @ table.y


back_substitute = Task(
    "back_substitute",
    examples=[
        Example("two equations", [[2, 1], [0, 4]], [5, 6]),
        Example("three equations", [[3, -1, 2], [0, -2, 5], [0, 0, 4]], [1, 4, 10]),
    ],
    random=triangular_system,
    limits=FULL_RANK,
    leave_out=[
        "a y that is tiny beside X",
        "a y that has nothing to do with X",
        "columns that are nearly parallel",
        "negative numbers, far from zero",
        "whole numbers, with zeros among them",
    ],
    edges=[Example("zeros on the right-hand side", [[2, 0, 3], [0, 5, 1], [0, 0, 4]], [0, 0, 6])],
)


@back_substitute.mistake(
    "starting from the first equation, or ignoring the entries above the diagonal",
    hint="Only the last equation has a single unknown. Start there, and use the values found so "
    "far in each equation above it.",
    reread="09-accuracy#back-substitution",
)
def _(R, c):
    return c / np.diag(R)


@back_substitute.mistake(
    "adding the known terms in place of subtracting them",
    hint="A term changes sign when you move it to the other side of the equation.",
    reread="09-accuracy#back-substitution",
)
def _(R, c):
    beta = np.zeros(len(c))
    for j in reversed(range(len(c))):
        known = R[j, j + 1 :] @ beta[j + 1 :]
        beta[j] = (c[j] + known) / R[j, j]
    return beta


@back_substitute.mistake(
    "forgetting to divide by the diagonal",
    hint="In equation j, the unknown is multiplied by R[j, j].",
    reread="09-accuracy#back-substitution",
)
def _(R, c):
    beta = np.zeros(len(c))
    for j in reversed(range(len(c))):
        known = R[j, j + 1 :] @ beta[j + 1 :]
        beta[j] = c[j] - known
    return beta


@back_substitute.mistake(
    "dividing only one term by the diagonal",
    hint="Check your brackets.",
    reread="09-accuracy#back-substitution",
)
def _(R, c):
    beta = np.zeros(len(c))
    for j in reversed(range(len(c))):
        known = R[j, j + 1 :] @ beta[j + 1 :]
        beta[j] = c[j] - known / R[j, j]
    return beta


@back_substitute.mistake(
    "stopping before the first equation",
    hint="A range leaves out its end, also when it counts down.",
    reread="09-accuracy#back-substitution",
)
def _(R, c):
    beta = np.zeros(len(c))
    for j in range(len(c) - 1, 0, -1):
        known = R[j, j + 1 :] @ beta[j + 1 :]
        beta[j] = (c[j] - known) / R[j, j]
    return beta


def hard_to_fit(label: str, X: np.ndarray, y: np.ndarray, digits: int = QR_DIGITS) -> Example:
    return Example(label, X, y, expected=exact_fit(X, y), digits=digits)


def ill_conditioned() -> Iterator[Example]:
    X = nearly_parallel("fit", 15, 3)
    yield hard_to_fit("nearly parallel columns", X, X @ [3, -2, 1.5])
    figures = ["deflator", "gnp", "unemployed", "armed_forces", "population", "year"]
    X, y = with_ones(load_columns("longley", figures)), load_columns("longley", "employed")
    yield hard_to_fit("Longley's data", X, y, LONGLEY_DIGITS)


def badly_scaled() -> Iterator[Example]:
    random = seeded("badly scaled")
    X = random.normal(size=(10, 3)) * [1e-11, 1, 1e11]
    yield hard_to_fit("columns of very different lengths", X, random.normal(size=10))
    X = np.vander(np.linspace(1000, 2000, 16), 7, increasing=True)
    yield hard_to_fit("the powers of a large variable", X, X @ (-1500.0) ** -np.arange(7))
    yield Example("a y of zeros", TALL_X, [0] * 5)


fit_qr = Task(
    "fit_qr",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=[2, -1 / 3]),
        Example(TALL, TALL_X, TALL_Y),
        Example(SQUARE, SQUARE_X, SQUARE_Y),
        hard_to_fit(
            "two nearly parallel columns",
            np.array([[1, 1.0000001], [2, 1.9999997], [3, 3.0000002], [4, 3.9999999]]),
            np.array([3.0000002, 5.9999994, 9.0000004, 11.9999998]),
        ),
        hard_to_fit(
            "columns of very different lengths",
            np.array(TALL_X) * [1e-10, 1e10],
            np.array(TALL_Y),
        ),
    ],
    random=lambda table: (table.X, table.y),
    limits=FULL_RANK,
    unseen=ill_conditioned(),
    edges=badly_scaled(),
)


@fit_qr.mistake(
    "losing digits when columns are nearly parallel",
    hint="Yours is right on well-conditioned problems. The usual causes are forming X.T @ X, and "
    "taking Q.T @ y in one go with a Q that is not exactly orthonormal.",
    reread="09-accuracy#fitting-by-qr",
)
def _(X, y):
    return np.linalg.solve(X.T @ X, X.T @ y)


@fit_qr.mistake(
    "mistaking a small column for a redundant one",
    hint="Yours is right until the columns have very different lengths. The cause is a cut-off "
    "that treats small numbers as zero, such as the one inside lstsq and pinv.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X, y):
    return np.linalg.lstsq(X, y, rcond=None)[0]


@fit_qr.mistake(
    "returning the coefficients of the scaled columns",
    hint="They belong to columns of length 1. Convert them back to the units of X.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X, y):
    return np.linalg.lstsq(X / np.linalg.norm(X, axis=0), y, rcond=None)[0]


@fit_qr.mistake(
    "undoing the scaling the wrong way",
    hint="A longer column needs a smaller coefficient.",
    reread="09-accuracy#scaling-the-columns",
)
def _(X, y):
    lengths = np.linalg.norm(X, axis=0)
    return np.linalg.lstsq(X / lengths, y, rcond=None)[0] * lengths


def hard_with_offset(label: str, X: np.ndarray, y: np.ndarray) -> Example:
    return Example(label, X, y, expected=exact_fit(with_ones(X), y), digits=CENTRED_DIGITS)


def far_from_zero() -> Iterator[Example]:
    """Like times in seconds since 1970: the differences are all in the last few digits."""
    for label, columns in (("one column", 1), ("several columns", 3)):
        X = 1.7e9 + seeded(label).uniform(-9, 9, size=(12, columns))
        y = (X - 1.7e9) @ [2, 1, 3][:columns] + seeded(label).normal(size=12)
        yield hard_with_offset(f"{label} very far from zero", X, y)
    yield hard_with_offset("both X and y very far from zero", X, y - 4e9)


fit_centred = Task(
    "fit_centred",
    examples=[
        Example(LECTURE, LECTURE_X, LECTURE_Y, expected=[-3, 2, 1 / 3]),
        Example(TALL, TALL_X, TALL_Y),
        hard_with_offset(
            "times in seconds since 1970",
            np.array([[1700000000.1], [1700000001.3], [1700000002.2], [1700000004.7]]),
            np.array([9.0, 7, 8, 1]),
        ),
    ],
    random=lambda table: (table.X, table.y),
    limits=Limits(spare_rows=1),
    edges=far_from_zero(),
)


@fit_centred.mistake(
    "subtracting one mean from the whole table",
    hint="Each column has a mean of its own. Check the axis of yours.",
    reread="09-accuracy#centring",
)
def _(X, y):
    slopes = np.linalg.lstsq(X - X.mean(), y - y.mean(), rcond=None)[0]
    return np.append(y.mean() - X.mean(axis=0) @ slopes, slopes)


@fit_centred.mistake(
    "losing digits when a column is far from zero",
    hint="Yours is right on well-conditioned problems. Such a column is nearly parallel to the "
    "ones, so centre X and y before you fit.",
    reread="09-accuracy#centring",
)
def _(X, y):
    Q, R = np.linalg.qr(np.column_stack([np.ones(len(y)), X]))
    return np.linalg.solve(R, Q.T @ y)


@fit_centred.mistake(
    "returning the mean of y as the offset",
    hint="That is the prediction at the means of X. The offset is the prediction where every "
    "variable is zero.",
    reread="09-accuracy#centring",
)
def _(X, y):
    slopes = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]
    return np.append(y.mean(), slopes)


@fit_centred.mistake(
    "adding the means' terms to the offset in place of subtracting them",
    hint="Check that your model predicts the mean of y at the means of X.",
    reread="09-accuracy#centring",
)
def _(X, y):
    slopes = np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]
    return np.append(y.mean() + X.mean(axis=0) @ slopes, slopes)


@fit_centred.mistake(
    "returning the slopes alone",
    hint="Centring takes the offset out of the fit. It still has to be recovered.",
    reread="09-accuracy#centring",
)
def _(X, y):
    return np.linalg.lstsq(X - X.mean(axis=0), y - y.mean(), rcond=None)[0]


# Since version 2.0.0. `linreg upgrade` leaves what follows out for a notebook of 1.0.0.

correct_digits.show_extremes(
    Example("an estimate that is right but for its last bit", [3, 2 + 2**-51], [3, 2]),
    Example("an estimate with nearly every digit right", [3, 2 + 2**-46], [3, 2]),
    Example("an estimate of the wrong sign", [-3, 2], [3, 2]),
    Example("an estimate of zero", [0, 2], [3, 2]),
    Example("an estimate with less than one digit right", [3, 2.8], [3, 2]),
)
scale_columns.show_extremes(Example("a constant column", [[2, 3e14], [2, -4e14]]))
gram_schmidt.show_extremes(
    hard_to_factor("several nearly parallel columns", nearly_parallel("visible Q", 6, 4)),
    hard_to_factor("the powers of one variable", np.vander(np.linspace(1, 2, 9), 6, True)),
)
UNEVEN = "a diagonal with entries of very different sizes"
back_substitute.show_extremes(
    Example("zeros on the right-hand side", [[3, 1], [0, 2]], [0, 4]),
    Example(UNEVEN, [[1e10, 3e-10], [0, 2e-10]], [7, 4]),
)
back_substitute.edges.append(Example(UNEVEN, [[4, 1, -2], [0, 3e-22, 1e-22], [0, 0, 5]], [1, 0, 9]))
POWERS = np.vander(np.linspace(1000, 2000, 9), 6, increasing=True)
fit_qr.show_extremes(
    hard_to_fit("the powers of a large variable", POWERS, POWERS @ (-1500.0) ** -np.arange(6)),
    Example("a y of zeros", LECTURE_X, [0] * 3),
)
SECONDS = 1.7e9 + np.array([[0.3, 5.1], [1.9, -2.2], [-4.4, 0.7], [6.2, 3.3], [2.5, -6.8]])
READINGS = np.array([6.0, 1, -7, 16, -3])
fit_centred.show_extremes(
    hard_with_offset("one column very far from zero", SECONDS[:, :1], READINGS),
    hard_with_offset("several columns very far from zero", SECONDS, READINGS),
    hard_with_offset("both X and y very far from zero", SECONDS, READINGS - 3e9),
)
