"""The ways of fitting that chapter 9 compares, and its measure of them."""

from collections.abc import Callable

import numpy as np
from scipy.linalg import solve_triangular

from figures.hard_problems import Array, Problem

Solver = Callable[[Array, Array], Array]


def digits(computed: Array, exact: Array) -> float:
    """Correct digits in the worst coefficient, from 0 to 15."""
    return _as_digits(np.max(abs((computed - exact) / exact)))


def kept(solver: Solver, problem: Problem) -> float:
    return digits(solver(problem.X, problem.y), problem.exact)


def scaled_coefficients(X: Array, beta: Array) -> Array:
    """The coefficients that make the same predictions from columns of length 1."""
    return np.asarray(beta * np.linalg.norm(X, axis=0))


def kept_in_norm(solver: Solver, problem: Problem) -> float:
    """Correct digits in the whole vector of scaled coefficients, from 0 to 15."""
    X, y, exact = problem
    error = scaled_coefficients(X, solver(X, y) - exact)
    return _as_digits(np.linalg.norm(error) / np.linalg.norm(scaled_coefficients(X, exact)))


def _as_digits(relative_error: np.floating) -> float:
    return float(np.log10(1 / np.clip(relative_error, 1e-15, 1)))


def by_inverse(X: Array, y: Array) -> Array:
    beta: Array = np.linalg.inv(X.T @ X) @ (X.T @ y)
    return beta


def by_normal_equations(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.solve(X.T @ X, X.T @ y), dtype=float)


def by_qr(X: Array, y: Array) -> Array:
    Q, R = np.linalg.qr(X)
    return np.asarray(solve_triangular(R, Q.T @ y))


def by_lstsq(X: Array, y: Array) -> Array:
    return np.asarray(np.linalg.lstsq(X, y)[0], dtype=float)


def gram_schmidt(modified: bool) -> Solver:
    """QR with y as an extra column. The two forms differ in what each component is measured on."""

    def solver(X: Array, y: Array) -> Array:
        original = np.column_stack([X, y])
        remainder = original.copy()
        measured = remainder if modified else original
        R = np.zeros((X.shape[1], original.shape[1]))
        for j, row in enumerate(R):
            row[j] = np.linalg.norm(remainder[:, j])
            q = remainder[:, j] / row[j]
            row[j + 1 :] = q @ measured[:, j + 1 :]
            remainder -= np.outer(q, row)
        return np.asarray(solve_triangular(R[:, :-1], R[:, -1]))

    return solver


def unit_columns(X: Array) -> Array:
    return np.asarray(X / np.linalg.norm(X, axis=0))


def scaled(solver: Solver) -> Solver:
    """The same method, given columns of length 1."""
    return lambda X, y: solver(unit_columns(X), y) / np.linalg.norm(X, axis=0)


def centred(solver: Solver) -> Solver:
    """The same method, given centred data. The first column of X must be the ones."""

    def centred_solver(X: Array, y: Array) -> Array:
        means = X[:, 1:].mean(axis=0)
        slopes = solver(X[:, 1:] - means, y - y.mean())
        return np.array([y.mean() - means @ slopes, *slopes])

    return centred_solver


METHODS: dict[str, Solver] = {
    "inverse": by_inverse,
    "normal equations": by_normal_equations,
    "QR, classical": gram_schmidt(modified=False),
    "QR, modified": gram_schmidt(modified=True),
    "QR, NumPy's": by_qr,
    "`lstsq`": by_lstsq,
}
