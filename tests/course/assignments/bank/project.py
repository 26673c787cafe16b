def validated(solver, result="out"):
    return f"""
        out = np.empty(len(y))
        for f in range(max(folds) + 1):
            A, b = X[folds != f], y[folds != f]
            out[folds == f] = X[folds == f] @ ({solver})
        return {result}
    """


def interval(reach, leverage="np.diag(new_X @ G @ new_X.T)", ends="np.c_[p - r, p + r]"):
    return f"""
        N, d = X.shape
        G = np.linalg.inv(X.T @ X)
        beta = G @ X.T @ y
        S, p, h = np.sum((y - X @ beta) ** 2), new_X @ beta, {leverage}
        r = {reach}
        return {ends}
    """


REACH = "t_star * np.sqrt(S / (N - d) * (1 + h))"
NORMAL_EQUATIONS = "np.linalg.solve(A.T @ A, A.T @ b)"

RIGHT = {
    "season_columns": [
        "import math\n"
        "return [[f(math.tau * t / period) for f in (math.sin, math.cos)] for t in day]",
        "z = np.exp(2j * np.pi * day / period)\nreturn np.c_[z.imag, z.real]",
        "a = np.radians(360 * (day % period) / period)\n"
        "return np.stack([np.sin(a), np.sin(a + np.pi / 2)], axis=1)",
    ],
    "quadratic_columns": [
        "i, j = np.triu_indices(X.shape[1])\nreturn np.hstack([X, X[:, i] * X[:, j]])",
        "from itertools import combinations_with_replacement as pairs\n"
        "return [[*row, *(a * b for a, b in pairs(row, 2))] for row in X]",
        "return np.hstack([X] + [X[:, [i]] * X[:, i:] for i in range(X.shape[1])])",
    ],
    "assign_folds": [
        "order = sorted(set(groups))\nreturn [order.index(g) % k for g in groups]",
        "return np.searchsorted(np.unique(groups), groups) % k",
        "folds = np.zeros(len(groups))\n"
        "for place, g in enumerate(np.unique(groups)):\n    folds[groups == g] = place % k\n"
        "return folds",
    ],
    "cross_validate": [
        validated(NORMAL_EQUATIONS),
        validated("np.linalg.inv(A.T @ A) @ A.T @ b", "list(out)"),
        "fits = {f: np.linalg.pinv(X[folds != f]) @ y[folds != f] for f in set(folds)}\n"
        "return [x @ fits[f] for x, f in zip(X, folds)]",
    ],
    "prediction_interval": [
        interval(REACH),
        interval(REACH, "np.array([x @ np.linalg.solve(X.T @ X, x) for x in new_X])"),
        interval(REACH, "np.einsum('ij,jk,ik->i', new_X, G, new_X)", "list(zip(p - r, p + r))"),
    ],
}

WRONG = {
    "season_columns": [
        ("a = 2 * 3.14 * day / period\nreturn np.c_[np.sin(a), np.cos(a)]", None),
        ("a = 360 * day / period\nreturn np.c_[np.sin(a), np.cos(a)]", None),
        ("a = day / period\nreturn np.c_[np.sin(a), np.cos(a)]", "leaving out the factor 2π"),
        (
            "a = 2 * np.pi * day / 360\nreturn np.c_[np.sin(a), np.cos(a)]",
            "always using a period of 360",
        ),
    ],
    "quadratic_columns": [
        ("return np.hstack([X, X * X])", "leaving out the interactions"),
        ("j, i = np.tril_indices(X.shape[1])\nreturn np.c_[X, X[:, i] * X[:, j]]", None),
        (
            "i, j = np.triu_indices(X.shape[1])\nreturn np.c_[X[:, 0] ** 0, X, X[:, i] * X[:, j]]",
            None,
        ),
        (
            "i, j = np.triu_indices(X.shape[1], 1)\nreturn np.c_[X, X[:, i] * X[:, j]]",
            "leaving out the squares",
        ),
    ],
    "assign_folds": [
        ("return [i % k for i in range(len(groups))]", "dealing out rows, not groups"),
        ("return np.argsort(np.argsort(groups)) % k", None),
        ("return np.unique(groups, return_inverse=True)[1] % k + 1", None),
        ("return np.arange(len(set(groups))) % k", None),
        ("return np.unique(groups.astype(int), return_inverse=True)[1] % k", None),
    ],
    "cross_validate": [
        (validated("np.linalg.pinv(X) @ y"), "fitting to all the rows"),
        (
            validated(NORMAL_EQUATIONS, "y - out"),
            "returning the errors in place of the predictions",
        ),
        (validated(NORMAL_EQUATIONS, "np.sqrt(np.mean((y - out) ** 2))"), None),
        (
            validated(NORMAL_EQUATIONS, "out[np.argsort(folds, kind='stable')]"),
            "returning the predictions fold by fold",
        ),
        ("H = X @ np.linalg.pinv(X)\nreturn y - (y - H @ y) / (1 - np.diag(H))", None),
    ],
    "prediction_interval": [
        (
            interval("t_star * np.sqrt(S / (N - d) * h)"),
            "giving the confidence interval for the mean",
        ),
        (
            interval("t_star * np.sqrt(S / N * (1 + h))"),
            "dividing the squared error by the number of rows",
        ),
        (interval("t_star * np.sqrt(S / (N - d)) * (1 + h)"), None),
        (interval("1.96 * np.sqrt(S / (N - d) * (1 + h))"), None),
        (interval(REACH, ends="np.c_[p + r, p - r]"), None),
        (interval(REACH, ends="np.array([p - r, p + r])"), None),
    ],
}
