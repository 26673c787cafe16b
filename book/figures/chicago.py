"""Chapter 8's pictures of the Chicago fit."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray
from scipy import stats

from figures.diagnostics import draw_qq, draw_residuals, normal_quantiles
from figures.style import DATA, FIT, INK, MUTED, RESIDUAL

Array = NDArray[np.float64]


def label_point(axes: Axes, name: str, x: float, y: float, side: int) -> None:
    """Write a name to the right (side 1) or left (side -1) of a point."""
    axes.annotate(
        name,
        (x, y),
        xytext=(7 * side, 0),
        textcoords="offset points",
        ha="left" if side > 0 else "right",
        va="center",
    )


def residuals(fitted: Array, e: Array, areas: Sequence[str]) -> None:
    worst = int(np.argmin(e))
    _, (against_fitted, qq) = plt.subplots(1, 2, sharey=True)
    draw_residuals(against_fitted, fitted, e)
    label_point(against_fitted, areas[worst], fitted[worst], e[worst], side=-1)
    against_fitted.set(xlabel="fitted hardship", ylabel="residual")
    draw_qq(qq, e)
    label_point(qq, areas[worst], normal_quantiles(len(e))[0], e[worst], side=1)
    qq.set(xlabel="normal quantile")


def five_point_qq(quartiles: Sequence[float], count: int) -> None:
    """As much of a Q-Q plot of `count` residuals as their five printed quartiles give."""
    quantiles = np.quantile(normal_quantiles(count), [0, 0.25, 0.5, 0.75, 1])
    line = np.polyfit(quantiles[[1, 3]], [quartiles[1], quartiles[3]], 1)
    _, axes = plt.subplots()
    axes.plot(quantiles, np.polyval(line, quantiles), "--", color=FIT)
    axes.scatter(quantiles, quartiles, color=DATA, zorder=3)
    for name, x, y in zip(("Min", "1Q", "Median", "3Q", "Max"), quantiles, quartiles, strict=True):
        axes.annotate(name, (x, y), xytext=(0, 12), textcoords="offset points", ha="center")
    axes.set(xlabel="normal quantile", ylabel="residual")
    axes.margins(y=0.15)


def maps(places: Array, clusters: NDArray[np.str_], shadings: dict[str, Array]) -> None:
    """One t-SNE map four times: marked by cluster, then coloured and sized by three variables."""
    figure, grid = plt.subplots(2, 2)
    figure.set_figheight(0.9 * figure.get_figwidth())
    first, *others = grid.flat
    for name, marker, colour in zip("ABC", "os^", (DATA, FIT, RESIDUAL), strict=True):
        first.scatter(*places[clusters == name].T, s=22, marker=marker, color=colour, label=name)
    first.set(title="cluster", xticks=[], yticks=[])
    first.legend(loc="upper center", bbox_to_anchor=(0.5, 0), ncols=3, handletextpad=0, borderpad=0)
    for axes, (title, values) in zip(others, shadings.items(), strict=True):
        sizes = 8 + 50 * (values - values.min()) / np.ptp(values)
        points = axes.scatter(*places.T, s=sizes, c=values, cmap="Blues", ec=INK, lw=0.4)
        figure.colorbar(points, cax=axes.inset_axes((1.03, 0, 0.05, 1)))
        axes.set(title=title, xticks=[], yticks=[])


def plain_average(score: Array, hardship: Array, areas: Sequence[str]) -> None:
    line = stats.linregress(score, hardship)
    ends = np.array([score.min(), score.max()])
    top = int(np.argmax(score))
    _, axes = plt.subplots()
    axes.plot(ends, line.intercept + line.slope * ends, "--", color=FIT)
    axes.scatter(score, hardship, s=14, color=DATA, zorder=3)
    axes.annotate(
        areas[top],
        (score[top], hardship[top]),
        xytext=(4, -45),
        textcoords="offset points",
        ha="right",
        arrowprops={"arrowstyle": "-", "color": MUTED, "relpos": (0.9, 1), "shrinkB": 4},
    )
    axes.set(xlabel="average of the six standardised variables", ylabel="hardship index")
