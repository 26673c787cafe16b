"""Chapter 6's pictures: what R² compares, and what its values look like."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from figures.prose import num
from figures.style import DATA, FIT, RESIDUAL, WIDTH

Array = NDArray[np.float64]


def mean_against_line(height: Array, weight: Array, fitted: Array) -> None:
    """The residuals of the mean, beside those of the fitted line."""
    order = np.argsort(height)
    guesses = {"the mean": np.full_like(weight, weight.mean()), "the line": fitted}
    _, panels = plt.subplots(1, 2, sharey=True, figsize=(WIDTH, 3.4))
    for axes, (name, guess) in zip(panels, guesses.items(), strict=True):
        axes.vlines(height, guess, weight, color=RESIDUAL)
        axes.plot(height[order], guess[order], color=FIT)
        axes.plot(height, weight, "o", color=DATA)
        error = num(((weight - guess) ** 2).sum())
        axes.set(title=f"{name}:\nsquared error {error}", xlabel="height (inches)")
        axes.locator_params(integer=True)
    panels[0].set_ylabel("weight (pounds)")


def triangles(fits: dict[str, tuple[Array, Array]]) -> None:
    """Each fit's centred fitted values and residuals, end to end, in their own plane."""
    _, panels = plt.subplots(1, len(fits), figsize=(WIDTH, 2.3))
    for axes, (title, (fitted, residuals)) in zip(panels, fits.items(), strict=True):
        turn = np.arccos(np.corrcoef(fitted, residuals)[0, 1])
        corner = np.array([fitted.std(), 0])
        tip = corner + residuals.std() * np.array([np.cos(turn), np.sin(turn)])
        # Units differ between the fits, so draw both with a long side of 1.
        corner, tip = corner / np.linalg.norm(tip), tip / np.linalg.norm(tip)
        for start, end, name, colour, nudge in (
            (np.zeros(2), corner, r"\hat{\mathbf{y}}", FIT, (0, -0.09)),
            (corner, tip, r"\mathbf{e}", RESIDUAL, (0.07, -0.03)),
            (np.zeros(2), tip, r"\mathbf{y}", DATA, (-0.04, 0.07)),
        ):
            axes.plot(*np.transpose([start, end]), color=colour)
            axes.text(*((start + end) / 2 + nudge), f"${name}$", ha="center", va="center")
        angle = f"{180 - np.degrees(turn):.0f}°"
        axes.text(corner[0] - 0.02, 0.025, angle, ha="right", va="bottom")
        axes.set(title=title, aspect="equal", xlim=(-0.03, 1.05), ylim=(-0.16, 0.5))
        axes.set_axis_off()


def scores_with_noise(X: Array, y: Array) -> Array:
    """R² as random columns join X one by one, until there is a column for every row."""
    rows, columns = X.shape
    wider = np.hstack([X, np.random.default_rng(0).normal(size=(rows, rows - columns))])
    # The first k columns of Q span the first k of `wider`, so each adds (q·y)² to the fit.
    shares = (np.linalg.qr(wider).Q.T @ (y - y.mean())) ** 2 / (rows * y.var())
    return np.asarray(np.cumsum(shares)[columns - 1 :])


def rising_scores(scores: Array) -> None:
    """R² against the number of random columns."""
    _, axes = plt.subplots(figsize=(WIDTH, 3.0))
    axes.plot(scores, "o-", color=FIT)
    axes.set(xlabel="columns of random numbers added", ylabel="$R^2$")


def four_correlations() -> None:
    """Three clouds made to have chosen correlations, and a parabola, which has none."""
    rng = np.random.default_rng(4)
    x = np.linspace(-1, 1, 60)
    noise = rng.normal(size=x.size)
    # Noise that is uncorrelated with x, and as spread out, can be mixed in for an exact r.
    noise -= np.polyval(np.polyfit(x, noise, 1), x)
    noise *= x.std() / noise.std()
    clouds = [r * x + np.sqrt(1 - r**2) * noise for r in (0.95, -0.7, 0.3)]

    _, panels = plt.subplots(2, 2, figsize=(WIDTH, 4.8))
    for axes, y in zip(panels.flat, [*clouds, x**2], strict=True):
        r = np.corrcoef(x, y)[0, 1]
        axes.plot(x, y, "o", color=DATA, markersize=3)
        axes.plot(x, np.polyval(np.polyfit(x, y, 1), x), color=FIT)
        axes.set(title=f"$r$ = {num(r, 2)},  $R^2$ = {num(r**2, 2)}", xticks=[], yticks=[])
        axes.set(xlabel="$x$", ylabel="$y$")
        axes.label_outer()
