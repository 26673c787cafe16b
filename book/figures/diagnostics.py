"""Residual plots and Q-Q plots, for chapters 7 and 8."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy import stats

from figures.style import DATA, FIT, MUTED

Array = NDArray[np.float64]


def draw_residuals(axes: Axes, fitted: Array, residuals: Array) -> None:
    axes.axhline(0, color=MUTED, linewidth=1)
    axes.scatter(fitted, residuals, s=12, color=DATA)


def normal_quantiles(count: int) -> Array:
    """The middles of `count` slices of equal probability under the standard normal curve."""
    return np.asarray(stats.norm.ppf((np.arange(count) + 0.5) / count))


def draw_qq(axes: Axes, residuals: Array) -> None:
    quantiles = normal_quantiles(len(residuals))
    axes.scatter(quantiles, np.sort(residuals), s=12, color=DATA, zorder=3)
    # Through the quartiles, as R draws it, so that a wild residual cannot tilt the line.
    quartiles = [0.25, 0.75]
    line = np.polyfit(stats.norm.ppf(quartiles), np.quantile(residuals, quartiles), 1)
    axes.plot(quantiles, np.polyval(line, quantiles), "--", color=FIT)


def gallery(titles: list[str], xlabel: str, ylabel: str) -> list[Axes]:
    """Titled panels in two columns, without ticks: only their shapes matter."""
    figure, grid = plt.subplots(2, 2)
    figure.set_figheight(0.9 * figure.get_figwidth())
    for axes, title in zip(grid.flat, titles, strict=True):
        axes.set(title=title, xticks=[], yticks=[])
    figure.supxlabel(xlabel, fontsize="medium")
    figure.supylabel(ylabel, fontsize="medium")
    return list(grid.flat)


def residual_gallery() -> None:
    rng = np.random.default_rng(4)
    x = np.linspace(0, 1, 60)
    noise = rng.normal(size=(4, x.size))
    errors = {
        "A level band": noise[0],
        "A bend": 0.5 * noise[1] - 14 * (x - 0.5) ** 2,
        "A fan": (0.1 + 2 * x) * noise[2],
        "An outlier": noise[3] + 9 * (np.arange(x.size) == 38),
    }
    panels = gallery(list(errors), "fitted value", "residual")
    for axes, error in zip(panels, errors.values(), strict=True):
        y = 20 * x + error
        fitted = np.polyval(np.polyfit(x, y, 1), x).astype(np.float64)
        draw_residuals(axes, fitted, y - fitted)


def qq_gallery() -> None:
    rng = np.random.default_rng(2)
    samples = {
        "Normal, 80 values": rng.normal(size=80),
        "Normal, 10 values": rng.normal(size=10),
        "Heavy tails": rng.standard_t(2.5, size=80),
        "Skewed right": rng.exponential(size=80),
    }
    panels = gallery(list(samples), "normal quantile", "sorted value")
    for axes, sample in zip(panels, samples.values(), strict=True):
        draw_qq(axes, sample)


def line_and_parabola(x: Array, y: Array, line: Array, parabola: Array) -> None:
    """Two sets of fitted values over the data, each above its residuals."""
    figure, grid = plt.subplots(2, 2, sharex="row", sharey="row")
    figure.set_figheight(0.95 * figure.get_figwidth())
    fits = {"Line": line, "Parabola": parabola}
    for (top, bottom), (title, fitted) in zip(grid.T, fits.items(), strict=True):
        top.scatter(x, y, s=12, color=DATA)
        top.plot(x, fitted, color=FIT)
        top.set(title=title, xlabel="minutes")
        draw_residuals(bottom, fitted, y - fitted)
        bottom.set(xlabel="fitted value")
    grid[0, 0].set(ylabel="charge (%)")
    grid[1, 0].set(ylabel="residual")
