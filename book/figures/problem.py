"""Chapter 1's pictures: what the linear model claims, and what "held fixed" means."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from figures.style import DATA, FIT, MUTED, RESIDUAL, WIDTH

Array = NDArray[np.float64]


def line_and_errors(offset: float, slope: float) -> None:
    """Simulated men about a line, with the error's distribution drawn at three heights."""
    spread = 8.0
    rng = np.random.default_rng(3)
    heights = rng.uniform(65, 77, 120)
    weights = offset + slope * heights + rng.normal(0, spread, heights.size)

    _, axes = plt.subplots()
    axes.scatter(heights, weights, s=12, color=DATA, alpha=0.5, linewidths=0)
    ends = np.array([64.5, 77.5])
    axes.plot(ends, offset + slope * ends, color=FIT, label="mean weight at each height")
    errors = np.linspace(-3 * spread, 3 * spread, 100)
    bell = 1.3 * np.exp(-0.5 * (errors / spread) ** 2)
    for height in (67, 71, 75):
        nearby = offset + slope * height + errors
        shape = axes.fill_betweenx(nearby, height, height + bell, color=RESIDUAL, alpha=0.3)
        axes.plot(height + bell, nearby, color=RESIDUAL, linewidth=1)
    shape.set_label(r"spread of the error $\xi$")
    axes.set(xlabel="height (inches)", ylabel="weight (pounds)")
    axes.legend(loc="upper left")


def waist_held_fixed(
    weight: Array, waist: Array, fat: Array, alone: Array, together: Array
) -> None:
    """The fit on weight alone, and slices through the fit on weight and waist."""
    figure, axes = plt.subplots(figsize=(WIDTH, 4.4))
    axes.scatter(weight, fat, s=8, color=MUTED, alpha=0.4, linewidths=0)
    ends = np.array([120.0, 265.0])
    axes.plot(ends, alone[0] + alone[1] * ends, "--", color=MUTED, label="all men")
    for size, marker, colour in ((105, "^", RESIDUAL), (92, "s", FIT), (80, "o", DATA)):
        near = abs(waist - size) <= 2
        label = f"waist near {size} cm"
        axes.scatter(weight[near], fat[near], s=18, marker=marker, color=colour, label=label)
        ends = np.array([weight[near].min() - 5, weight[near].max() + 5])
        axes.plot(ends, together @ [np.ones(2), ends, np.full(2, size)], color=colour)
    axes.set(xlabel="weight (pounds)", ylabel="body fat (%)", xlim=(112, 285))
    figure.legend(loc="outside upper center", ncols=2)
