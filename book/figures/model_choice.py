"""Chapter 10's pictures: a logged response, a confounder, and polynomials that overfit."""

from collections.abc import Callable

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from figures.style import DATA, FIT, INK, MUTED, RESIDUAL, WIDTH

Array = NDArray[np.float64]


def dollars_and_logs(wage: Array, fitted_wage: Array, fitted_log: Array) -> None:
    """Residual plots of the two models."""
    _, both = plt.subplots(1, 2, figsize=(WIDTH, 3.6))
    fits = {"wage": (wage, fitted_wage), "ln(wage)": (np.log(wage), fitted_log)}
    for axes, (title, (observed, fitted)) in zip(both, fits.items(), strict=True):
        axes.axhline(0, color=MUTED, linewidth=1)
        axes.plot(fitted, observed - fitted, ".", color=DATA, markersize=3, markeredgewidth=0)
        axes.set(title=title, xlabel="fitted value")
    both[0].set(ylabel="residual", ylim=(-1200, 2100))
    both[1].set(ylim=(-2.6, 2.6))


def states_by_takers(
    spending: Array, score: Array, takers: Array, alone: Array, adjusted: Array
) -> None:
    """The fit on spending alone, and the adjusted fit for three shares of takers."""
    _, axes = plt.subplots(figsize=(WIDTH, 4.2))
    ends = np.array([spending.min(), spending.max()])
    axes.plot(ends, alone[0] + alone[1] * ends, "--", color=MUTED)
    groups = [
        (takers < 20, "under 20%", "o", DATA),
        ((takers >= 20) & (takers <= 60), "20% to 60%", "^", RESIDUAL),
        (takers > 60, "over 60%", "s", FIT),
    ]
    for chosen, label, marker, colour in groups:
        x = spending[chosen]
        axes.plot(x, score[chosen], marker, color=colour, label=label)
        ends = np.array([x.min(), x.max()])
        line = adjusted[0] + adjusted[1] * ends + adjusted[2] * takers[chosen].mean()
        axes.plot(ends, line, color=colour)
    axes.set(xlabel="spending per pupil (thousands of dollars)", ylabel="mean SAT score")
    axes.legend(loc="upper right", title="takers")


def three_degrees(
    x: Array, y: Array, truth: Callable[[Array], Array], curves: dict[int, Array]
) -> None:
    """Each polynomial, given by its coefficients, over the points and the true curve."""
    _, panels = plt.subplots(1, len(curves), figsize=(WIDTH, 3), sharey=True)
    grid = np.linspace(x.min(), x.max(), 300)
    for axes, (degree, curve) in zip(panels, curves.items(), strict=True):
        axes.plot(grid, truth(grid), "--", color=INK, linewidth=1)
        axes.plot(grid, np.polyval(curve, grid), color=FIT)
        axes.plot(x, y, "o", color=DATA, markersize=4)
        axes.set(title=f"degree {degree}", xlabel="$x$")
    panels[0].set(ylabel="$y$")
