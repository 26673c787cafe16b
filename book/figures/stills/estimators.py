"""Stills for chapter 11: the likelihood of a line, and the bootstrap."""

import numpy as np

from figures.prose import num
from figures.stills.shared import (
    HEIGHT,
    MEN_LABELS,
    WEIGHT,
    Array,
    Still,
    draw_fit,
    fit,
    panels,
    with_offset,
)
from figures.style import DATA, FIT, INK, MUTED, RESIDUAL

X = with_offset(HEIGHT)


def likelihood() -> Still:
    beta = fit(X, WEIGHT)
    e = WEIGHT - X @ beta
    sigma = np.sqrt(np.mean(e**2))

    def density(residuals: Array) -> Array:
        return np.asarray(np.exp(-((residuals / sigma) ** 2) / 2) / (sigma * np.sqrt(2 * np.pi)))

    figure, (line, bell) = panels(2, 2.8)
    draw_fit(line, HEIGHT, WEIGHT, *beta)
    line.set(title=f"Slope {beta[1]:.2f}", **MEN_LABELS)
    grid = np.linspace(-25, 25, 200)
    bell.plot(grid, density(grid), color=INK, linewidth=1.5)
    bell.vlines(e, 0, density(e), color=RESIDUAL, linewidth=1.3)
    bell.plot(e, density(e), "o", color=DATA)
    bell.set(title=f"σ = {sigma:.2f}", xlabel="Residual (lb)", ylabel="Density", ylim=(0, None))
    return figure, (
        "The least-squares line for ten men, and a normal density with a stem at each residual. "
        "The likelihood is the product of the ten densities. For this line and this σ, its "
        f"logarithm is at its maximum, {num(np.log(density(e)).sum(), 2)}."
    )


def bootstrap() -> Still:
    resamples = np.random.default_rng(0).integers(len(X), size=(1000, len(X)))
    fits = np.array([fit(X[rows], WEIGHT[rows]) for rows in resamples])
    offset, slope = fit(X, WEIGHT)
    figure, (sample, pile) = panels(2, 2.8)
    sample.axline((70, offset + 70 * slope), slope=slope, color=INK, ls="--", lw=1)
    sample.axline((70, fits[0] @ [1, 70]), slope=fits[0, 1], color=FIT)
    counts = np.bincount(resamples[0], minlength=len(X))
    for man, count in zip(zip(HEIGHT, WEIGHT, strict=True), counts, strict=True):
        sample.plot(*man, "o", color=DATA if count else MUTED, mfc=DATA if count else "none")
        if count > 1:
            shift = 6 if man[1] > offset + slope * man[0] else -14  # away from the lines
            sample.annotate(f"×{count}", man, (0, shift), textcoords="offset points", ha="center")
    sample.set(title="One resample", ylim=(135, 225), **MEN_LABELS)
    pile.hist(fits[:, 1], bins=48, range=(0, 12), color=FIT, alpha=0.4)
    pile.axvline(slope, color=INK, ls="--", lw=1)
    pile.set(title=f"{len(fits):,} slopes", xlabel="Slope", yticks=[])
    return figure, (
        "A resample of the ten men repeats some (numbered) and leaves others out (hollow). Its "
        "line is solid, and that of all ten is dashed. The slopes of many resamples gather "
        f"round the original {slope:.2f}, with a standard deviation of {fits[:, 1].std():.1f}."
    )
