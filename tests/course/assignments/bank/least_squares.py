ELIMINATION = """
    M = np.column_stack(normal_equations(X, y))
    for j in range(len(M)):
        M[j] /= M[j, j]
        for i in range(len(M)):
            if i != j:
                M[i] -= M[i, j] * M[j]
    return M[:, -1]
"""


def descent(step, before="pass", after="pass"):
    return f"""
        path, beta = [start.copy()], start.copy()
        for k in range(steps):
            g = gradient(X, y, beta)
            {before}
            {step}
            path.append(beta.copy())
            {after}
        return np.array(path)
    """


SCALED = "Z = X / np.maximum(np.linalg.norm(X, axis=0), 1e-300)\n"
UNITS = "letting the columns' units decide"

RIGHT = {
    "normal_equations": [
        "return sum(np.outer(x, x) for x in X), sum(x * t for x, t in zip(X, y))",
        "return [[a @ b for b in X.T] for a in X.T], [a @ y for a in X.T]",
        "M = X.T @ np.column_stack([X, y])\nreturn [M[:, :-1], M[:, -1]]",
    ],
    "fit": [
        "return np.linalg.inv(X.T @ X) @ X.T @ y",
        "return np.linalg.inv(X.T @ X) @ (X.T @ y)",
        "return np.linalg.pinv(X) @ y",
        "return np.linalg.pinv(X.T @ X) @ X.T @ y",
        "return np.linalg.lstsq(X, y, rcond=None)[0]",
        "return np.linalg.lstsq(*normal_equations(X, y), rcond=None)[0]",
        "Q, R = np.linalg.qr(X)\nreturn np.linalg.solve(R, Q.T @ y)",
        "U, s, V = np.linalg.svd(X, full_matrices=False)\nreturn V.T @ (U.T @ y / s)",
        "w, V = np.linalg.eig(X.T @ X)\nreturn V @ (V.T @ X.T @ y / w)",
        "L = np.linalg.cholesky(X.T @ X)\nreturn np.linalg.solve(L.T, np.linalg.solve(L, X.T @ y))",
        "A, b = normal_equations(X, y)\n"
        "swapped = [np.where(np.arange(len(b)) == j, b[:, None], A) for j in range(len(b))]\n"
        "return np.linalg.det(swapped) / np.linalg.det(A)",
        ELIMINATION,
    ],
    "gradient": [
        "A, b = normal_equations(X, y)\nreturn 2 * A @ beta - 2 * b",
        "return -2 * (y - X @ beta) @ X",
        "return [sum(2 * x[j] * (x @ beta - t) for x, t in zip(X, y)) for j in range(len(beta))]",
    ],
    "gradient_descent": [
        descent("beta -= step_size * g"),
        descent("beta += 2 * step_size * (X.T @ y - X.T @ X @ beta)"),
    ],
    "step_limit": [
        "return np.linalg.svd(X, compute_uv=False)[0] ** -2",
        "return 2 / max(np.linalg.eigvals(2 * X.T @ X))",
        "return np.linalg.eigvalsh(np.linalg.inv(X.T @ X))[0]",
        "return 1 / np.linalg.norm(normal_equations(X, np.zeros(len(X)))[0], 2)",
    ],
    "has_unique_fit": [
        "return np.linalg.matrix_rank(X) == X.shape[1]",
        SCALED + "return np.linalg.matrix_rank(Z.T @ Z) == len(Z.T)",
        SCALED + "return int(np.linalg.cond(Z.T @ Z) < 1e12)",
        SCALED + "w = np.linalg.eigvals(Z.T @ Z).real\nreturn w.min() / w.max() > 2e-14",
        SCALED + "w = np.linalg.eigvalsh(Z.T @ Z)\nreturn not np.isclose(w[0] / w[-1], 0)",
        SCALED + "return len(Z) >= len(Z.T) and np.linalg.cond(Z) < 1e6",
    ],
    "independent_columns": [
        "ranks = [np.linalg.matrix_rank(X[:, : j + 1]) for j in range(X.shape[1])]\n"
        "return np.flatnonzero(np.diff([0, *ranks]))",
        """
        kept = [0]
        for j in range(1, X.shape[1]):
            left = X[:, j] - X[:, kept] @ fit(X[:, kept], X[:, j])
            if np.linalg.norm(left) > 1e-7 * np.linalg.norm(X[:, j]):
                kept.append(j)
        return tuple(kept)
        """,
    ],
}

THRESHOLD = "judging what is zero by a fixed threshold"
WRONG = {
    "normal_equations": [
        ("return 2 * X.T @ X, 2 * X.T @ y", None),
        ("return X.T @ X / len(y), X.T @ y / len(y)", None),
        ("return np.linalg.solve(X.T @ X, X.T @ y)", None),
        ("return np.triu(X.T @ X), X.T @ y", None),
        ("return X.T @ X + 1e-12 * np.eye(X.shape[1]), X.T @ y", None),
        ("return np.inner(X, X), y @ X", "putting the transpose on the wrong side"),
    ],
    "fit": [
        ("return np.linalg.solve(X, y)", None),
        ("return np.linalg.lstsq(X, y, rcond=None)", None),
        ("return np.linalg.lstsq(X, y, rcond=1e-3)[0]", None),
        ("return np.linalg.solve(X.T @ X + 1e-14 * np.eye(X.shape[1]), X.T @ y)", None),
        ("return np.linalg.lstsq(X - X.mean(0), y - y.mean(), rcond=None)[0]", None),
        ("assert np.linalg.det(X.T @ X) > 1e-12\nreturn np.linalg.pinv(X) @ y", None),
        ("assert len(X) > len(X.T)\nreturn np.linalg.pinv(X) @ y", None),
        ("return (np.linalg.pinv(X.T) if len(X) == len(X.T) else np.linalg.pinv(X)) @ y", None),
        ("return 1 / (X.T @ X) @ (X.T @ y)", "dividing by a matrix entry by entry"),
        ("return gradient_descent(X, y, np.zeros(len(X.T)), step_limit(X) / 2, 300)[-1]", None),
    ],
    "gradient": [
        ("return 2 * (y - X @ beta) @ X", "giving the gradient the wrong sign"),
        (
            "A, b = normal_equations(X, y)\nreturn A @ beta - b",
            "losing a constant factor in the gradient",
        ),
        ("return X.T @ (X @ beta - y) / len(y)", None),
        ("return 2 * X.T @ X @ (beta - fit(X, y))", None),
        ("return np.clip(2 * X.T @ (X @ beta - y), -1e12, 1e12)", None),
    ],
    "gradient_descent": [
        (
            "path = [start]\n"
            "for _ in range(steps):\n"
            "    g = gradient(X, y, path[-1])\n"
            "    if not g.any():\n"
            "        break\n"
            "    path.append(path[-1] - step_size * g)\n"
            "return path",
            None,
        ),
        (
            "path = [start]\n"
            "for _ in range(steps):\n"
            "    g = gradient(X, y, path[-1])\n"
            "    if abs(g).max() > 1e100:\n"
            "        break\n"
            "    path.append(path[-1] - step_size * g)\n"
            "return path",
            None,
        ),
        (descent("beta -= step_size * g", before="if np.linalg.norm(g) < 1e-9: break"), None),
        (descent("beta -= step_size * g", after="if abs(beta).max() > 1e15: break"), None),
        (descent("beta -= step_size * g / (k + 1)"), None),
        (descent("beta -= step_size * g / np.linalg.norm(g)"), None),
        (descent("beta -= min(step_size, step_limit(X)) * g"), None),
        (descent("beta -= step_size * g", before="if k == 100: break"), None),
        (descent("for j in range(len(g)): beta[j] -= step_size * gradient(X, y, beta)[j]"), None),
        (descent("beta += step_size * g"), "adding the gradient in place of subtracting it"),
        (descent("beta -= step_size * g", after="start[:] = beta"), None),
        (
            """
            beta = start.copy()
            path = [beta]
            for _ in range(steps):
                beta -= step_size * gradient(X, y, beta)
                path.append(beta)
            return np.array(path)
            """,
            "storing the same array in every row of the path",
        ),
    ],
    "step_limit": [
        ("return 1 / np.linalg.norm(X, 2)", None),
        ("return 1 / np.linalg.norm(X) ** 2", None),
        ("return 1 / np.linalg.eigvals(X.T @ X)[0]", None),
        ("return 1 / np.diag(X.T @ X).max()", None),
        ("return 0.999 / np.linalg.norm(X, 2) ** 2", None),
        (
            "return 1 / np.linalg.eigvalsh(X.T @ X)[0]",
            "using the smallest eigenvalue",
        ),
    ],
    "has_unique_fit": [
        ("w = np.linalg.eigvalsh(X.T @ X)\nreturn w[0] > 1e-7 * w[-1]", UNITS),
        ("return np.linalg.matrix_rank(X.T @ X) == len(X.T)", UNITS),
        ("Z = X / abs(X).max()\nreturn abs(np.linalg.det(Z.T @ Z)) > 1e-10", UNITS),
        ("Z = X / np.linalg.norm(X, axis=0)\nreturn np.linalg.det(Z.T @ Z) > 1e-10", None),
        ("Z = X / X.max()\nreturn np.linalg.eigvalsh(Z.T @ Z)[0] > 1e-10", None),
        ("w = np.linalg.eigvals(X.T @ X).real\nreturn w[-1] > 1e-10 * w[0]", None),
        ("return True", None),
        ("return False", None),
        ("return np.linalg.det(X.T @ X) != 0", None),
        ("return abs(np.linalg.det(X.T @ X)) > 1e-9", THRESHOLD),
        ("return not np.isclose(np.linalg.eigvalsh(X.T @ X), 0).any()", THRESHOLD),
        ("return np.linalg.matrix_rank(X, tol=1e-10) == X.shape[1]", THRESHOLD),
        ("return np.linalg.eigvalsh(X.T @ X)[0] > 0", None),
        ("return np.linalg.cond(X) < 1e7", "accepting a matrix with more columns than rows"),
        ("return np.linalg.cond(X.T @ X) < 1e6", None),
        ("return np.linalg.matrix_rank(X - X.mean(0)) == X.shape[1]", None),
        ("return np.linalg.matrix_rank(X[:1000]) == X.shape[1]", None),
        ("return len(X) > len(X.T) and np.linalg.matrix_rank(X) == len(X.T)", None),
    ],
    "independent_columns": [
        (
            "R = np.linalg.qr(X)[1]\nreturn np.flatnonzero(abs(np.diag(R)) > 1e-9 * abs(X).max())",
            None,
        ),
        (
            "kept = []\n"
            "for j in range(min(X.shape)):\n"
            "    if has_unique_fit(X[:, kept + [j]]):\n"
            "        kept.append(j)\n"
            "return kept",
            None,
        ),
        (
            "kept = []\n"
            "for j in range(X.shape[1]):\n"
            "    if has_unique_fit(X[:, kept[-3:] + [j]]):\n"
            "        kept.append(j)\n"
            "return kept",
            None,
        ),
        (
            "kept = []\n"
            "for j in range(X.shape[1]):\n"
            "    if has_unique_fit(X[:, kept + [j]]):\n"
            "        kept.append(j)\n"
            "return list(set(kept))",
            None,
        ),
        ("return list(range(X.shape[1]))", None),
        ("return [j for j in range(len(X.T)) if j == 0 or has_unique_fit(X[:, [j - 1, j]])]", None),
        ("return np.flatnonzero(abs(np.diag(np.linalg.qr(X)[1])) > 1e-10)", None),
        (
            "pairs = lambda j: [has_unique_fit(X[:, [i, j]]) for i in range(j)]\n"
            "return [j for j in range(X.shape[1]) if all(pairs(j))]",
            None,
        ),
    ],
}
