"""Chapter 4's pictures of what is convex and what is not, and its runs of gradient descent."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

from figures.style import DATA, FIT, INK, RESIDUAL

Array = NDArray[np.float64]


def two_sets() -> None:
    """An oval and a crescent, each with a segment between two of its points."""
    turn = np.linspace(0, 2 * np.pi, 200)
    oval = np.array([1.2 * np.cos(turn), 0.95 * np.sin(turn)])
    # Two circles that cross at the crescent's tips, (0.6, ±0.8).
    wide = np.linspace(np.arctan2(0.8, 0.6), 2 * np.pi - np.arctan2(0.8, 0.6), 100)
    narrow = np.linspace(3 * np.pi / 2, np.pi / 2, 100)
    outer = np.array([np.cos(wide), np.sin(wide)])
    inner = np.array([0.6 + 0.8 * np.cos(narrow), 0.8 * np.sin(narrow)])
    crescent = np.hstack([outer, inner])

    _, panels = plt.subplots(1, 2, figsize=(5.4, 2.5))
    for axes, outline, title in zip(
        panels, (oval, crescent), ("convex", "not convex"), strict=True
    ):
        axes.fill(*outline, facecolor=(DATA, 0.2), edgecolor=DATA)
        axes.plot([0.15, 0.15], [0.8, -0.8], "o-", color=FIT)
        axes.text(0.03, 0.72, r"$\mathbf{a}$", ha="right", va="center")
        axes.text(0.03, -0.72, r"$\mathbf{b}$", ha="right", va="center")
        axes.set(title=title, aspect="equal", xlim=(-1.3, 1.3), ylim=(-1.1, 1.1))
        axes.set_axis_off()


def local_minima(x: Array, y: Array) -> None:
    """The squared error of y = sin(βx), with its local minima and a chord under the graph."""
    betas = np.linspace(0.2, 3.1, 600)
    errors = ((y - np.sin(np.outer(betas, x))) ** 2).sum(axis=1)
    minima = 1 + np.flatnonzero((errors[1:-1] < errors[:-2]) & (errors[1:-1] < errors[2:]))

    _, axes = plt.subplots()
    axes.plot(betas, errors, color=FIT)
    axes.plot(betas[minima[:2]], errors[minima[:2]], "--", color=RESIDUAL, label="a chord")
    axes.plot(betas[minima], errors[minima], "o", color=INK, label="local minimum")
    axes.set(xlabel=r"coefficient $\beta$", ylabel="squared error")
    axes.legend(loc="lower right")


def descend(X: Array, y: Array, start: Array, step_size: float, steps: int) -> Array:
    """Where gradient descent stands after some steps, by the formula in the chapter's proof."""
    fit = np.linalg.lstsq(X, y)[0]
    one_step = np.eye(len(start)) - 2 * step_size * X.T @ X
    return np.asarray(fit + np.linalg.matrix_power(one_step, steps) @ (start - fit))
