"""Answers that are right on ordinary input and wrong on an extreme are told so before hand-in."""

import pytest

from tests.course.assignments.marker import answer_cell, named_mistakes, own_failures

EIGENVALUES = "w = np.linalg.eigvalsh(X.T @ X)\n"
WRONG_ON_AN_EXTREME = {
    "a determinant": ("has_unique_fit", "return np.linalg.det(X.T @ X) != 0"),
    "an eigenvalue ratio": ("has_unique_fit", f"{EIGENVALUES}return w[0] > 1e-12 * w[-1]"),
    "the second eigenvalue": ("has_unique_fit", f"{EIGENVALUES}return w[0] > 1e-10 * w[:2][-1]"),
    "a squeeze": ("from_transposed", "return features.T, Y.squeeze()"),
    "a rescaled np.cov": (
        "variance_parts",
        "C = np.cov([y, y_hat, y - y_hat]) * (len(y) - 1) / len(y)\nreturn *np.diag(C), C[1, 2]",
    ),
    "a minimum started at 1e9": (
        "best_candidate",
        """
        best, least = None, 1e9
        for beta in candidates:
            if squared_error(X, y, beta) < least:
                best, least = beta, squared_error(X, y, beta)
        return best, least
        """,
    ),
    "a cut-off in fit": ("fit", "return np.linalg.lstsq(X, y, rcond=1e-6)[0]"),
    "a cut-off in the normal equations": ("fit", "return np.linalg.pinv(X.T @ X, 1e-12) @ X.T @ y"),
    "a cut-off in fit_qr": (
        "fit_qr",
        "Q, R = np.linalg.qr(X)\nreturn np.linalg.lstsq(R, Q.T @ y, rcond=None)[0]",
    ),
    "a cut-off in back_substitute": ("back_substitute", "return np.linalg.pinv(R) @ c"),
    "a cap of 1,000 steps": (
        "gradient_descent",
        """
        path = [start]
        for _ in range(min(steps, 1000)):
            path.append(path[-1] - step_size * gradient(X, y, path[-1]))
        return np.array(path)
        """,
    ),
}


def failed(name, body):
    return own_failures(name, answer_cell(name, body), any_library=True)


@pytest.mark.parametrize("case", WRONG_ON_AN_EXTREME)
def test_its_visible_check_fails(case):
    name, body = WRONG_ON_AN_EXTREME[case]
    assert f"{name}-visible" in failed(name, body)


def test_a_mistake_that_only_an_extreme_shows_is_named_by_the_visible_check():
    check = failed(*WRONG_ON_AN_EXTREME["an eigenvalue ratio"])["has_unique_fit-visible"]
    assert "Scale each column to length 1 first" in str(check)


def test_positions_that_are_floats_earn_nothing_and_the_check_says_why():
    ranks = "ranks = [np.linalg.matrix_rank(X[:, : j + 1]) for j in range(X.shape[1])]\n"
    found = failed(
        "independent_columns", f"{ranks}return 1.0 * np.flatnonzero(np.diff([0, *ranks]))"
    )
    assert len(found) == 3 and all("floats" in str(failure) for failure in found.values())


def test_back_substitution_from_the_top_down_gets_its_true_cause():
    body = """
        beta = np.zeros(len(c))
        for j in range(len(c)):
            beta[j] = (c[j] - R[j, j + 1 :] @ beta[j + 1 :]) / R[j, j]
        return beta
    """
    (mistake,) = named_mistakes(failed("back_substitute", body))
    assert mistake.startswith("starting from the first equation")
