"""Chapter 7's pictures of sampling distributions and intervals."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from scipy import stats
from statsmodels.regression.linear_model import OLS

from figures.style import DATA, FIT, MUTED, RESIDUAL

Array = NDArray[np.float64]


def simulated_slopes(slopes: Array, truth: float) -> None:
    _, axes = plt.subplots()
    axes.hist(slopes, bins=50, color=DATA, alpha=0.6)
    axes.axvline(truth, color=FIT, linestyle="--", label="true slope")
    axes.set(xlabel="fitted slope (pounds per inch)", ylabel="number of studies")
    axes.legend(loc="upper right")


def t_tails(observed: float, degrees_of_freedom: int) -> None:
    """The t distribution, with the area that is the p-value of `observed`."""
    t = np.linspace(-5, 5, 1001)
    density = stats.t.pdf(t, degrees_of_freedom)
    _, axes = plt.subplots()
    axes.plot(t, density, color=DATA, label="$t$ distribution")
    axes.plot(t, stats.norm.pdf(t), ":", color=MUTED, label="normal")
    tails = abs(t) >= abs(observed)
    axes.fill_between(t, density, where=tails, color=RESIDUAL, alpha=0.5, label="area $p$")
    axes.axvline(observed, color=FIT, linestyle="--", label="$t$ for age")
    axes.set(xlabel="$t$", ylabel="density", ylim=(0, 0.43))
    axes.legend(loc="upper left")


def simulated_intervals(slopes: Array, reaches: Array, truth: float) -> None:
    """Each study's interval, slope ± reach, marked by whether it contains the truth."""
    study = np.arange(1, len(slopes) + 1)
    covers = abs(slopes - truth) <= reaches
    _, axes = plt.subplots()
    axes.axhline(truth, color=FIT, linestyle="--", label="true slope")
    groups = [(covers, ".", DATA, "contains it"), (~covers, "X", RESIDUAL, "does not")]
    for chosen, marker, colour, label in groups:
        points = study[chosen], slopes[chosen], reaches[chosen]
        axes.errorbar(*points, fmt=marker, color=colour, elinewidth=1, label=label)
    axes.set(xlabel="study", ylabel="slope (pounds per inch)")
    axes.figure.legend(loc="outside lower center", ncols=3, columnspacing=1)


def interval_bands(height: Array, weight: Array, sample_size: int) -> None:
    """Both 95% intervals from a fit to the first men, over all the men."""
    sample, others = slice(sample_size), slice(sample_size, None)
    fit = OLS(weight[sample], np.vander(height[sample], 2)).fit()
    grid = np.linspace(63, 79, 100)
    prediction = fit.get_prediction(np.vander(grid, 2))

    figure, axes = plt.subplots()
    figure.set_figheight(0.8 * figure.get_figwidth())
    axes.scatter(height[sample], weight[sample], s=30, color=DATA, zorder=4, label="the ten men")
    axes.scatter(height[others], weight[others], s=5, color=MUTED, zorder=3, label="the others")
    axes.plot(grid, prediction.predicted_mean, color=FIT)
    for one_item, opacity, label in (False, 0.4, "for the mean"), (True, 0.15, "for one man"):
        low, high = prediction.conf_int(obs=one_item).T
        axes.fill_between(grid, low, high, color=FIT, alpha=opacity, lw=0, label=label)
    axes.set(xlabel="height (inches)", ylabel="weight (pounds)", xlim=(63, 79), ylim=(100, 275))
    figure.legend(loc="outside lower center", ncols=2)


def scores_with_noise(X: Array, y: Array) -> Array:
    """Mean R-squared and adjusted R-squared, in a row for 0, 1, 2, ... added columns of noise."""
    rng = np.random.default_rng(1)
    items, columns = X.shape
    scores = []
    for extra in range(items - columns):
        draws = rng.normal(size=(300, items, extra))
        fits = [OLS(y, np.column_stack([X, noise])).fit() for noise in draws]
        scores.append(np.mean([(fit.rsquared, fit.rsquared_adj) for fit in fits], axis=0))
    return np.array(scores)


def noise_columns(scores: Array) -> None:
    _, axes = plt.subplots()
    axes.plot(scores[:, 0], "o-", color=DATA, label="$R^2$")
    axes.plot(scores[:, 1], "s--", color=FIT, label="adjusted $R^2$")
    axes.set(xlabel="columns of noise added", ylabel="mean score", ylim=(0.7, 1))
    axes.legend(loc="upper left")


def extrapolation(x: Array, y: Array, truth: Callable[[Array], Array]) -> None:
    """A parabola fitted to the data, carried on to twice their range."""
    grid = np.linspace(0, 2 * x.max(), 200)
    fit = OLS(y, np.vander(x, 3, increasing=True)).fit()
    prediction = fit.get_prediction(np.vander(grid, 3, increasing=True))
    low, high = prediction.conf_int(obs=True).T

    _, axes = plt.subplots()
    axes.scatter(x, y, s=14, color=DATA, zorder=3)
    axes.plot(grid, truth(grid), "--", color=MUTED, label="truth")
    axes.plot(grid, prediction.predicted_mean, color=FIT, label="fitted parabola")
    axes.fill_between(grid, low, high, color=FIT, alpha=0.2, lw=0, label="95% prediction interval")
    axes.set(xlabel="minutes on charge", ylabel="charge (%)", ylim=(0, 105))
    axes.legend(loc="lower center")
