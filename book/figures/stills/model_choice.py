"""Stills for chapter 10: an interaction, bias and variance, and ridge regression."""

import json
from pathlib import Path

import numpy as np

from figures import validation
from figures.stills.shared import Array, Still, fit, panels
from figures.style import DATA, FIT, INK, MUTED, RESIDUAL

GIVEN = json.loads(
    (Path(__file__).parents[2] / "scripts/interactive/model-choice.json").read_bytes()
)


def interaction() -> Still:
    x, z, gas = (np.array(GIVEN["insulation"][k]) for k in ("temperature", "insulated", "gas"))
    X = np.column_stack([np.ones_like(x), x, z, x * z])
    models = {
        "Additive": np.append(fit(X[:, :3], gas), 0),
        "With the interaction term": fit(X, gas),
    }
    figure, both = panels(2, 2.9, sharey=True)
    savings = []
    for axes, (name, beta) in zip(both, models.items(), strict=True):
        axes.plot(x[z == 0], gas[z == 0], "o", color=DATA, markersize=4, label="before")
        axes.plot(x[z == 1], gas[z == 1], "o", color=FIT, markersize=4, mfc="none", label="after")
        axes.axline((0, beta[0]), slope=beta[1], color=DATA)
        axes.axline((0, beta[0] + beta[2]), slope=beta[1] + beta[3], color=FIT)
        axes.set(title=name, xlabel="Temperature (°C)", ylabel="Gas (1,000 cubic feet)")
        axes.label_outer()
        savings.append([-beta[2] - beta[3] * degrees for degrees in (0, 8)])
    both[1].legend(loc="upper right")
    return figure, (
        "Weekly gas against temperature, before and after insulation. Parallel lines give a "
        f"saving of {savings[0][0]:.2f} in any weather. With the interaction term, the saving is "
        f"{savings[1][0]:.2f} at 0 °C and {savings[1][1]:.2f} at 8 °C."
    )


def bias_variance() -> Still:
    wave = GIVEN["wave"]
    x, grid = np.linspace(-1, 1, wave["points"]), np.linspace(-0.995, 0.995, 200)
    means, truth = (np.sin(wave["frequency"] * at + wave["phase"]) for at in (x, grid))

    def weights(degree: int) -> Array:
        """The matrix that takes the observed y to the fitted curve along the grid."""
        return np.asarray(np.vander(grid, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1)))

    figure, (*both, errors) = panels(3, 2.7, width_ratios=[1, 1, 1.6])
    samples = np.random.default_rng(0).normal(means, wave["sigma"], (20, len(x)))
    for axes, degree in zip(both, [1, wave["highestDegree"]], strict=True):
        axes.plot(grid, weights(degree) @ samples.T, color=MUTED, alpha=0.3, linewidth=1)
        axes.plot(grid, truth, "--", color=INK, linewidth=1.5)
        axes.set(title=f"Degree {degree}", xlabel="$x$", ylim=(-3, 3), yticks=[-2, 0, 2])
    degrees = range(wave["highestDegree"] + 1)
    squared_bias = np.array([np.mean((weights(k) @ means - truth) ** 2) for k in degrees])
    variance = wave["sigma"] ** 2 * np.array([np.sum(weights(k) ** 2) / len(grid) for k in degrees])
    total = squared_bias + variance + wave["sigma"] ** 2
    errors.plot(degrees, total, "o-", color=FIT, markersize=3, label="test MSE")
    errors.plot(degrees, variance, color=RESIDUAL, label="variance")
    errors.plot(degrees, squared_bias, "--", color=DATA, label="bias²")
    errors.set(xlabel="Degree", xticks=degrees[::4])
    errors.legend(loc="upper center", handlelength=1.3)
    return figure, (
        "Twenty straight lines agree with each other, far from the true curve (dashed). Twenty "
        "polynomials of high degree scatter around it. As the degree rises the bias falls and "
        f"the variance grows. The expected test MSE is least, {total.min():.3f}, at degree "
        f"{total.argmin()}."
    )


def ridge() -> Still:
    *names, response = GIVEN["seats"]
    X = np.column_stack([GIVEN["seats"][name] for name in names])
    y, folds = np.array(GIVEN["seats"][response]), np.array(GIVEN["folds"])
    alphas = np.logspace(-2, 3, 51)
    figure, (paths, errors) = panels(2, 2.9)
    betas = np.array([validation.ridge_coefficients(X, y, alpha) for alpha in alphas])
    styles = {"height": "-", "in_shoes": "--"}
    for name, path in zip(names, betas.T, strict=True):
        if name in styles:
            paths.semilogx(alphas, path, styles[name], color=DATA, label=name.replace("_", " "))
        else:
            paths.semilogx(alphas, path, color=MUTED, linewidth=1)
    paths.set(xlabel="α", ylabel="Coefficient")
    paths.legend(loc="lower right")
    validated = [validation.cross_validated_rmse(X, y, folds, alpha) for alpha in alphas]
    training = [validation.training_rmse(X, y, alpha) for alpha in alphas]
    errors.semilogx(alphas, validated, color=FIT, label="cross-validation")
    errors.semilogx(alphas, training, "--", color=INK, label="training")
    errors.set(xlabel="α", ylabel="RMSE (mm)", ylim=(30, 57))
    errors.legend(loc="upper left")
    return figure, (
        "As the penalty grows, the eight coefficients tend to zero and the training error rises. "
        f"The cross-validation error falls to about {min(validated):.0f} millimetres, near a "
        f"penalty of {alphas[np.argmin(validated)]:.0f}, and then rises."
    )
