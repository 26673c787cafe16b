"""A picture for each interactive figure, shown in print and where scripts do not run."""

from figures.stills import (
    chicago,
    digits,
    estimators,
    geometry,
    lines,
    model_choice,
    rows,
    surfaces,
)
from figures.stills.shared import Still

STILLS = {
    "fit-by-hand": lines.fit_by_hand,
    "row-equations": rows.row_equations,
    "error-surface": surfaces.error_surface,
    "projection": geometry.projection,
    "chord": geometry.chord,
    "collinearity": surfaces.collinearity,
    "descent": surfaces.descent,
    "offset-switch": lines.offset_switch,
    "resampling": lines.resampling,
    "outlier": lines.outlier,
    "chicago-predictor": chicago.predictor,
    "lost-digits": digits.lost_digits,
    "interaction": model_choice.interaction,
    "bias-variance": model_choice.bias_variance,
    "ridge": model_choice.ridge,
    "likelihood": estimators.likelihood,
    "bootstrap": estimators.bootstrap,
}


def still(name: str) -> Still:
    """The picture, and a description that is both its caption and its alternative text."""
    return STILLS[name]()
