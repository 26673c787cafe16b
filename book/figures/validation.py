"""Training and cross-validation errors for chapter 10. `X` has no column of ones."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Folds = NDArray[np.int64]  # the number of each row's fold


def ridge_coefficients(X: Array, y: Array, alpha: float) -> Array:
    """Those of the standardised columns. With `alpha` zero, this is least squares."""
    Z = (X - X.mean(axis=0)) / X.std(axis=0)
    return np.asarray(np.linalg.solve(Z.T @ Z + alpha * np.eye(X.shape[1]), Z.T @ (y - y.mean())))


def ridge_predictions(X: Array, y: Array, new: Array, alpha: float) -> Array:
    standardised = (new - X.mean(axis=0)) / X.std(axis=0)
    return np.asarray(y.mean() + standardised @ ridge_coefficients(X, y, alpha))


def held_out_errors(X: Array, y: Array, folds: Folds, alpha: float = 0) -> Array:
    errors = np.empty_like(y)
    for fold in np.unique(folds):
        out = folds == fold
        errors[out] = y[out] - ridge_predictions(X[~out], y[~out], X[out], alpha)
    return errors


def training_rmse(X: Array, y: Array, alpha: float = 0) -> float:
    return _root_mean_square(y - ridge_predictions(X, y, X, alpha))


def cross_validated_rmse(X: Array, y: Array, folds: Folds, alpha: float = 0) -> float:
    return _root_mean_square(held_out_errors(X, y, folds, alpha))


def _root_mean_square(errors: Array) -> float:
    return float(np.sqrt(np.mean(errors**2)))
