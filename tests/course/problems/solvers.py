"""Each generator's answers, found from its wording alone, with libraries and by other methods.

The generators mostly start from the answer and work back to the data. These go forwards.
"""

import re

import numpy as np
from scipy import linalg, optimize, stats
from sklearn.linear_model import Ridge
from statsmodels.regression.linear_model import OLS
from statsmodels.stats.outliers_influence import variance_inflation_factor

NOISE = np.random.default_rng(0).normal(size=(80, 12))


def fit(X, y):
    return np.linalg.lstsq(X, y)[0]


def error(X, y, beta=None):
    return np.sum((y - X @ (fit(X, y) if beta is None else beta)) ** 2)


def with_ones(*columns):
    return np.column_stack([np.ones(len(columns[0])), *columns])


def basis(N):
    """Orthonormal columns, to build a table with given sums from. The first is constant."""
    return np.linalg.qr(with_ones(NOISE[: int(N)]))[0].T


def gradient(X, y, beta):
    """By central differences, which are exact for a quadratic."""
    return np.array([error(X, y, beta + h) - error(X, y, beta - h) for h in np.eye(2)]) / 2


def yes_if(condition):
    return "yes" if condition else "no"


def read_a_model(q):
    rent = q.model("$y = ")
    area, km = q.after("a flat of"), q.before("km from")
    first = rent(x_1=area, x_2=km)
    return first, rent(x_1=area + q.after("flat is"), x_2=km + q.before("km further")) - first


def change_the_units(q):
    days = np.arange(5.0)
    cm = q.model("centimetres is $")(x=days)
    weeks, since = with_ones(days / 7), with_ones(days - q.after("repotted at $x ="))
    return fit(weeks, cm)[1], fit(weeks, 10 * cm)[0], fit(since, cm)[0]


def linear_or_not(q):
    for text in q.parts:
        code = re.sub(r"\\beta_(\d)", r"b[\1]", text[len("$y = ") : -len(r" + \xi$")])
        code = re.sub(r"\\(\w+) x", r"\1(x)", code.replace(r"\, ", "")).replace("\\", "")
        code = re.sub(r"(?<=[]x]) (?=\w)", "*", code).translate(str.maketrans("{}", "()"))
        names = {"x": 1.7, "z": 0.6, "e": np.e, "ln": np.log} | vars(np)
        u, v = np.array([0.3, 1.2, 2.0]), np.array([1.1, 0.4, 0.7])
        a, b, both = (eval(code.replace("^", "**"), names | {"b": b}) for b in (u, v, u + v))
        yield "linear" if np.isclose(a + b, both) else "not linear"


def score_a_guess(q):
    (*columns, y), (beta,) = q.columns(), q.vectors()
    X = np.transpose(columns)
    return (X @ beta)[0], (y - X @ beta)[1], error(X, y, beta)


def items_as_columns(q):
    (A,), (beta, y) = q.matrices(), q.vectors()
    return (beta @ A)[1], error(A.T, y, beta)


def min_and_arg_min(q):
    (y,), ones = q.vectors(), np.ones((4, 1))
    return fit(ones, y)[0], error(ones, y), error(ones, y, [q.after("Find $S(")])


def fit_three_rows(q):
    *columns, y = q.columns()
    X = np.transpose(columns)
    return np.linalg.det(X.T @ X), *fit(X, y), error(X, y)


def find_a_gradient(q):
    (X, y), (beta,) = q.matrices(), q.vectors()
    falls = error(X, y, beta + [1e-4, 0]) < error(X, y, beta)
    return *gradient(X, y, beta), "raise it" if falls else "lower it"


def the_missing_residuals(q):
    possible = linalg.null_space(np.array(q.vectors()))
    e = possible @ np.linalg.solve(possible[:2], q.after("e_1 =", "e_2 ="))
    return e[2] + e[3], e[3], e @ e


def is_this_fit_unique(q):
    (X,) = q.matrices()
    a, b = np.linalg.solve(X[:2, :2], X[:2, 2])
    return b, a, "exactly one" if np.linalg.matrix_rank(X) == 3 else "infinitely many"


def one_step_of_descent(q):
    (x, y), (beta,) = q.columns(), q.vectors()
    slopes = gradient(with_ones(x), y, beta)
    return slopes[1], *(beta - q.after(r"\eta =") * slopes)


def choose_a_step_size(q):
    (A,) = q.matrices()
    largest = np.linalg.eigvalsh(A)[-1]
    after_many = np.linalg.matrix_power(np.eye(2) - 2 * q.after(r"\eta =") * A, 500)
    return largest, 1 / largest, yes_if(np.abs(after_many).max() < 1e-3)


def predict_with_an_offset(q):
    line = np.polyfit(*q.columns(), 1)
    return *line, np.polyval(line, q.after("at $x ="))


def through_the_origin(q):
    x, y = q.columns()
    (slope,) = fit(x[:, None], y)
    return slope, slope * q.after("at $x ="), np.sum(y - slope * x)


def score_held_out_items(q):
    x, y = q.columns()
    squares = (y - q.model(r"\hat y = ")(x=x)) ** 2
    return squares.sum(), squares.mean() ** 0.5


def split_a_variance(q):
    y, fitted = q.columns()
    assert np.allclose(fit(with_ones(fitted), y), [0, 1])  # they are those of a least-squares fit
    return np.var(y), np.var(y - fitted), np.var(fitted), np.corrcoef(y, fitted)[0, 1] ** 2


def a_line_from_a_correlation(q):
    mx, my, sx, r = q.after("$x$ has the mean", "$y$ has the mean", "deviation", "r =")
    _, u, v, *_ = basis(16) * 4
    sy = q.after(f"mean {my:g} and the standard deviation")
    y = my + sy * (r * u + (1 - r * r) ** 0.5 * v)
    line = stats.linregress(mx + sx * u, y)
    predicted = line.intercept + line.slope * q.after("at $x =")
    return line.slope, line.intercept, line.rvalue**2, predicted


def two_scores_without_an_offset(q):
    N, S, level, total = q.after("N =", "S =", r"\bar y =", "y_i^2 =")
    y = level + (total - N * level**2) ** 0.5 * basis(N)[1]
    T = N * np.var(y)
    return 1 - S / T, 1 - S / (y @ y), "the model" if S < T else "the mean"


def critical(printed, exact):
    assert abs(printed - exact) <= 0.005
    return printed


def from_residuals_to_an_interval(q):
    N, S, estimate, t = q.after("N =", "S =", r"\hat\beta_1 =", "t^* =")
    axes = basis(N)
    X = axes[:3].T / np.sqrt(q.vectors()[0])
    found = OLS(estimate * X[:, 1] + S**0.5 * axes[3], X).fit()
    upper = estimate + critical(t, stats.t.ppf(0.975, found.df_resid)) * found.bse[1]
    return found.scale**0.5, found.bse[1], found.tvalues[1], upper


def fill_the_gaps_in_a_summary(q):
    (estimate, se, t), df = q.columns(), q.after("residuals have")
    critical(q.after("t^* ="), stats.t.ppf(0.975, df))
    p = 2 * stats.t.sf(abs(estimate[2] / se[2]), df)
    return se[0] * t[0], estimate[1] / t[1], estimate[2] / se[2], df + len(t), yes_if(p < 0.05)


def two_intervals(q):
    centre, sigma, t = q.after(r"\hat y_0 =", r"\hat\sigma =", "t^* =")
    variance = sigma**2 * q.model("$h = ")()
    return centre + t * variance**0.5, centre + t * (variance + sigma**2) ** 0.5


def adjusted_r_squared_and_f(q):
    k, N, S, T = q.after("offset and", "N =", "S =", "T =")
    axes = basis(N)
    y = 3 + (T - S) ** 0.5 * axes[1] + S**0.5 * axes[-1]
    found = OLS(y, with_ones(*axes[1 : int(k) + 1])).fit()
    return found.rsquared, found.rsquared_adj, found.fvalue


def match_residual_plots_to_their_faults(q):
    for x, e in q.plots():
        assert np.abs(e).max() <= 52  # inside the frame
        assert abs(e.mean()) < 0.5 and abs(np.polyfit(x, e, 1)[0]) < 0.01  # as residuals are
        bend = 1 - error(with_ones(x, x**2), e) / (e @ e)
        largest, second = np.sort(np.abs(e))[:-3:-1]
        signs = {
            "a missing curve": bend > 0.5,
            "unequal variance": np.median(np.abs(e[-16:])) > 2 * np.median(np.abs(e[:16])) + 3,
            "an outlier": largest > 2.5 * second,
        }
        (fault,) = [name for name, shows in signs.items() if shows] or ["no fault"]
        yield fault


def a_logged_column(q):
    beta, score = q.after("coefficient", "hardship of")
    first, second = map(int, re.findall(r"income of (\d+)", q.text))
    # The logarithms that the question allows are these, to one place.
    return beta * round(np.log(2), 1), score + beta * round(np.log(second / first), 1)


def correct_a_wrong_record(q):
    N, centre, spread, own = q.after("N =", r"\bar x =", r"\bar x)^2 =", "has $x =")
    recorded, fitted, right = q.after("value $y =", "fitted value", "have been")
    distance = own - centre
    scatter = (spread - distance**2 * N / (N - 1)) ** 0.5 * basis(N - 1)[1]
    X = with_ones(np.array([own, *(centre - distance / (N - 1) + scatter)]))
    H = X @ np.linalg.pinv(X)
    y = fitted + (recorded - fitted) * (np.eye(int(N)) - H)[0] / (1 - H[0, 0])
    assert np.allclose([y[0], (H @ y)[0], N * np.var(X[:, 1])], [recorded, fitted, spread])
    y[0] = right
    return H[0, 0], (H @ y)[0], (y - H @ y)[0]


def recode_a_category(q):
    model = q.model(r"\hat y = ")
    x, c = np.array([20, 30, 20, 35]), np.array([1, 1, 2, 2])
    offset, _, gap = fit(with_ones(x, c == 1), model(x=x, c=c))
    return model(x=q.after("with $x ="), c=2), gap, offset


def count_the_digits(q):
    X = np.diag(np.sqrt([q.model("run from $")(), q.model("$ to $")()]))
    lost = np.log10([np.linalg.cond(X), np.linalg.cond(X.T @ X)])
    return lost[0], *(16 - lost)


def qr_by_hand(q):
    R = np.linalg.qr(*q.matrices(), mode="r")
    return (np.sign(np.diag(R))[:, None] * R)[np.triu_indices(2)]


def back_substitution(q):
    return np.linalg.solve(*q.matrices())[::-1]


def undo_centring_and_scaling(q):
    x = np.array([0.0, 300, 700])
    return np.polyfit(x, q.model(r"\hat y = ")(u=q.model("$u = ")(x=x)), 1)


def read_an_interaction(q):
    model = q.model(r"\hat y = ")

    def gap(x):
        return model(x=x, z=1) - model(x=x, z=0)

    slope = model(x=1, z=1) - model(x=0, z=1)
    return slope, gap(q.after("At $x =")), optimize.brentq(gap, -100, 100)


def test_a_category(q):
    k, S0, N, levels, S1 = q.after("offset and", "error", "N =", "variable with", "lowers it to")
    axes, small, large = basis(N), int(k) + 1, int(k + levels)
    y = (S0 - S1) ** 0.5 * axes[small] + S1**0.5 * axes[-1]
    full = OLS(y, axes[:large].T).fit()
    F, p, extra = full.compare_f_test(OLS(y, axes[:small].T).fit())
    critical(q.after("exceed"), stats.f.ppf(0.95, extra, full.df_resid))
    return full.df_resid, F, yes_if(p < 0.05)


def leave_out_a_confounder(q):
    (_, x, rest, *_), r2 = basis(16), q.after("R^2 =")
    line = q.model(r"\hat z = ")(x=x)
    z = line + rest * (16 * np.var(line) * (1 - r2) / r2) ** 0.5
    y = q.model(r"\hat y = ")(x=x, z=z)
    return np.polyfit(x, y, 1)[0], variance_inflation_factor(with_ones(x, z), 1)


def cross_validate_by_hand(q):
    folds = np.array(q.vectors())
    predicted = np.array([np.delete(folds, k, axis=0).mean() for k in range(3)])
    return predicted[0], np.mean((folds - predicted[:, None]) ** 2)


def shrink_a_slope(q):
    x, y = q.vectors()
    assert x.sum() == y.sum() == 0

    def ridge(alpha):  # as least squares with one more row
        return fit(np.append(x, alpha**0.5)[:, None], np.append(y, 0))[0]

    alpha, share = float(re.search(r"= (\d+)", q.parts[1])[1]), q.model("the estimate $")()
    wanted = optimize.brentq(lambda alpha: ridge(alpha) - share * ridge(0), 0, 1000)
    return ridge(0), Ridge(alpha).fit(x[:, None], y).coef_[0], wanted


def leave_one_out(q):
    x, y = q.columns()
    X = x[:, None]
    assert np.isclose(fit(X, y)[0], q.after(r"\hat\beta ="))
    return (X @ np.linalg.pinv(X))[3, 3], (y - X @ fit(X, y))[3], (y - X @ fit(X[:3], y[:3]))[3]


def compare_two_estimators(q):
    (x,), variance = q.vectors(), q.after(r"\sigma^2 =")
    ends, best = np.linalg.inv(with_ones(x[[0, 3]]))[1], np.linalg.pinv(with_ones(x))[1]
    return ends[1], variance * ends @ ends, variance * best @ best


def maximise_a_likelihood(q):
    d, N, S, other = q.after("d =", "N =", "S =", "have the squared error")

    def likelihood(S, variance):
        return stats.norm.logpdf((S / N) ** 0.5, scale=variance**0.5) * N

    best = optimize.brentq(lambda v: likelihood(S, v + 1e-4) - likelihood(S, v - 1e-4), 1, 99)
    return best, S / (N - d), likelihood(S, best) - likelihood(other, best)
