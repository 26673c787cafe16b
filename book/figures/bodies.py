"""Chapter 8's pictures of weight, heart rate and blood glucose."""

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray
from statsmodels.regression.linear_model import OLS

from figures.style import DATA, FIT, INK, MUTED

Array = NDArray[np.float64]


def weight_on_height(height: Array, weight: Array, outlier: int) -> None:
    """The men, and the lines fitted with and without the one in row `outlier`."""
    _, axes = plt.subplots()
    axes.scatter(height, weight, s=10, color=DATA, alpha=0.6, linewidths=0)
    ends = np.array([27, 80])
    everyone = np.polyfit(height, weight, 1)
    axes.plot(ends, np.polyval(everyone, ends), color=FIT, label="fit to all")
    others = np.polyfit(np.delete(height, outlier), np.delete(weight, outlier), 1)
    axes.plot(ends, np.polyval(others, ends), "--", color=INK, label="fit without case 42")
    point = height[outlier], weight[outlier]
    axes.scatter(*point, s=40, color=DATA)
    axes.annotate("case 42", point, xytext=(8, 0), textcoords="offset points", va="center")
    axes.set(xlabel="height (inches)", ylabel="weight (pounds)", ylim=(50, 380))
    axes.legend(loc="upper left")


def heart_rate(temperature: Array, rate: Array) -> None:
    grid = np.linspace(temperature.min(), temperature.max(), 50)
    fit = OLS(rate, np.vander(temperature, 2)).fit()
    prediction = fit.get_prediction(np.vander(grid, 2))
    _, axes = plt.subplots()
    axes.fill_between(grid, *prediction.conf_int(obs=True).T, color=FIT, alpha=0.15, lw=0)
    axes.scatter(temperature, rate, s=12, color=DATA)
    axes.plot(grid, prediction.predicted_mean, color=FIT)
    axes.set(xlabel="body temperature (°F)", ylabel="heart rate (beats a minute)")


def held_out(predicted: Array, observed: Array) -> None:
    _, axes = plt.subplots()
    ends = [predicted.min() - 3, predicted.max() + 3]
    axes.plot(ends, ends, "--", color=MUTED, label="perfect prediction")
    axes.scatter(predicted, observed, s=14, color=DATA)
    axes.set(xlabel="predicted glucose", ylabel="measured glucose")
    axes.legend(loc="upper left")
