"""Every small change to a solution loses marks, unless it changes nothing within the contract."""

import pytest

from tests.course.assignments.marker import FUNCTIONS, hints_hold, own_failures, solution
from tests.course.assignments.mutants import mutants

STILL_RIGHT = {
    # Another name for the same row or length
    "return (features.T, Y[-1])",
    "errors = np.zeros(len(X))",
    "for i in range(len(X)):",
    "for i in range(len(errors)):",
    "others = np.arange(len(X)) != i",
    "others = np.arange(len(errors)) != i",
    "beta = np.zeros(len(R))",
    "for j in reversed(range(len(R))):",
    "for j in reversed(range(len(beta))):",
    "predictions = np.zeros(len(X))",
    "predictions = np.zeros(len(folds))",
    # Any true value will do, and a fold may be predicted twice
    "rank = np.unique(groups, return_inverse=2)[1]",
    "for fold in folds:",
    # A list or NumPy's bool will do
    "return path",
    "return scores",
    "return back_substitute(R, components)",
    "return np.linalg.matrix_rank(X / lengths) == X.shape[1]",
    # A dot product is symmetric
    "errors[i] = y[i] - beta @ X[i]",
    "R[j, k] = Q[:, k] @ Q[:, j]",
    "beta[j] = (c[j] - beta[j + 1:] @ R[j, j + 1:]) / R[j, j]",
    "components.append(left @ q)",
    "return np.concatenate([[y_mean - slopes @ x_means], slopes])",
    # The sign is about to be lost
    "e = X @ np.linalg.lstsq(X, y, rcond=None)[0] - y",
    "total = np.sum((y.mean() - y) ** 2)",
    "worst = np.max(np.abs(truth - estimate) / np.abs(truth))",
    "sigma = np.linalg.norm(X @ beta - y) / np.sqrt(N - d)",
    # The residuals are orthogonal to the fit, so e.y = e.e
    "return np.sqrt(e @ y / (N - d))",
    "return np.sqrt(y @ e / (N - d))",
    "unexplained = e @ y",
    "unexplained = y @ e",
    # One centred factor is enough for a covariance
    "covariance = np.mean(y_hat * (e - e.mean()))",
    "covariance = np.mean((y_hat - y_hat.mean()) * e)",
    *(
        f"covariance = np.mean((y_hat {shift}) * (e - e.mean()))"
        for shift in (
            "+ y_hat.mean()",
            "- y_hat.sum()",
            "- y_hat.max()",
            "- y.mean()",
            "- e.mean()",
        )
    ),
    *(
        f"covariance = np.mean((y_hat - y_hat.mean()) * (e {shift}))"
        for shift in ("+ e.mean()", "- e.sum()", "- e.max()", "- y.mean()", "- y_hat.mean()")
    ),
    # Every entry is written before it is read
    "errors = np.ones(len(y))",
    "beta = np.ones(len(c))",
    "predictions = np.ones(len(y))",
    # Both products have the same largest eigenvalue
    "return 1 / np.linalg.eigvalsh(X @ X.T).max()",
    # The contract rules out units so far apart that matrix_rank needs the scaling
    "return bool(np.linalg.matrix_rank(X) == X.shape[1])",
    # The infinity is clipped to 15 anyway
    "if worst == -1:",
}
# These make the mistake that is named for them, and differ from its usual form on some tables.
SAME_MISTAKE = {
    "others = np.arange(len(y)) != y",  # the fit sees the row that it is tested on
}


@pytest.mark.parametrize("name", FUNCTIONS)
@pytest.mark.sample(4)
def test_every_mutant_loses_marks_and_gets_no_false_hint(name):
    marked = [
        (line, source, own_failures(name, source)) for line, source in mutants(solution(name))
    ]
    assert marked
    assert {line for line, _, failed in marked if not failed} <= STILL_RIGHT
    assert [line for line, _, failed in marked if failed and line in STILL_RIGHT] == []
    doubtful = {line for line, source, failed in marked if not hints_hold(name, source, failed)}
    assert doubtful <= SAME_MISTAKE
