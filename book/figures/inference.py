"""What a regression summary holds, whether it was computed here or quoted from the lecture."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from IPython.display import Markdown
from scipy import stats
from statsmodels.regression.linear_model import RegressionResults

from figures.prose import MINUS, num
from figures.tables import table


class Coefficient(NamedTuple):
    estimate: float
    standard_error: float
    t: float
    p: float


@dataclass(frozen=True)
class Summary:
    coefficients: dict[str, Coefficient]
    residual_quartiles: tuple[float, ...]  # from the smallest residual to the largest
    residual_standard_error: float
    degrees_of_freedom: int
    r_squared: float
    adjusted_r_squared: float
    f: float


def summarise(fit: RegressionResults, names: Sequence[str]) -> Summary:
    """The summary of a statsmodels fit, whose columns are to be called `names`."""
    rows = zip(names, fit.params, fit.bse, fit.tvalues, fit.pvalues, strict=True)
    return Summary(
        coefficients={name: Coefficient(*numbers) for name, *numbers in rows},
        residual_quartiles=tuple(np.quantile(fit.resid, [0, 0.25, 0.5, 0.75, 1])),
        residual_standard_error=math.sqrt(fit.scale),
        degrees_of_freedom=int(fit.df_resid),
        r_squared=fit.rsquared,
        adjusted_r_squared=fit.rsquared_adj,
        f=fit.fvalue,
    )


def p_value(p: float) -> str:
    """Two significant digits, and R's notation for a tiny value: 1.9e−12."""
    return f"{p:.2g}".replace("-", MINUS)


def coefficient_table(summary: Summary, places: int) -> Markdown:
    return table(
        ["Column", "Estimate", "SE", "*t*", "*p*"],
        (
            [name, num(estimate, places), num(error, places), num(t, 3), p_value(p)]
            for name, (estimate, error, t, p) in summary.coefficients.items()
        ),
    )


def r_summary(summary: Summary, call: str) -> str:
    """The text that R prints for a linear model with an offset, less its legend for the stars."""
    names = ["(Intercept)", *(name.replace(" ", "_") for name in list(summary.coefficients)[1:])]
    width = max(map(len, names))
    rows = [
        f"{name:{width}} {estimate:8.4f} {error:10.4f} {t:7.3f} {_r_p_value(p)}"
        for name, (estimate, error, t, p) in zip(names, summary.coefficients.values(), strict=True)
    ]
    slopes, freedom = len(names) - 1, summary.degrees_of_freedom
    f_p = stats.f.sf(summary.f, slopes, freedom)
    lines = [
        "Call:",
        call,
        "",
        "Residuals:",
        " ".join(f"{name:>8}" for name in ("Min", "1Q", "Median", "3Q", "Max")),
        " ".join(f"{value:8.4f}" for value in summary.residual_quartiles),
        "",
        "Coefficients:",
        f"{'':{width}} Estimate Std. Error t value Pr(>|t|)",
        *rows,
        "",
        f"Residual standard error: {summary.residual_standard_error:.4g}"
        f" on {freedom} degrees of freedom",
        f"Multiple R-squared: {summary.r_squared:.4g},"
        f"  Adjusted R-squared: {summary.adjusted_r_squared:.4g}",
        f"F-statistic: {summary.f:.4g} on {slopes} and {freedom} DF,"
        f"  p-value: {'< 2.2e-16' if f_p < 2.2e-16 else f'{f_p:.4g}'}",
    ]
    return "\n".join(lines)


def _r_p_value(p: float) -> str:
    stars = "*" * sum(p < level for level in (0.05, 0.01, 0.001))
    return f"{p:{'.2e' if p < 1e-4 else '.6f'}} {stars}".rstrip()
