RIGHT = {
    "add_offset": [
        "return np.insert(X, 0, 1, axis=1)",
        "return [[1, *row] for row in X]",
        "return np.pad(X, ((0, 0), (1, 0)), constant_values=1)",
        "out = np.ones((len(X), X.shape[1] + 1))\nout[:, 1:] = X\nreturn out",
    ],
    "fit_with_offset": [
        "Z = add_offset(X)\nreturn np.linalg.inv(Z.T @ Z) @ Z.T @ y",
        "Z = add_offset(X)\nreturn np.linalg.pinv(Z.T @ Z) @ Z.T @ y",
        "return np.linalg.pinv(np.c_[np.ones(len(y)), X]) @ y",
        "b = np.linalg.lstsq(X - X.mean(0), y, rcond=None)[0]\n"
        "return [y.mean() - X.mean(0) @ b, *b]",
        "C = np.cov(np.c_[X, y].T)\nb = np.linalg.solve(C[:-1, :-1], C[:-1, -1])\n"
        "return np.r_[np.mean(y - X @ b), b]",
    ],
    "predict_with_offset": [
        "return beta[0] + X_new @ beta[1:]",
        "return [beta[0] + sum(row * beta[1:]) for row in X_new]",
    ],
    "variance_parts": [
        "C = np.cov([y, y_hat, y - y_hat], bias=True)\nreturn np.append(np.diag(C), C[1, 2])",
        "a, b, c = y.var(), y_hat.var(), (y - y_hat).var()\nreturn [a, b, c, (a - b - c) / 2]",
        "cov = lambda a, b: np.mean(a * b) - a.mean() * b.mean()\ne = y - y_hat\n"
        "return cov(y, y), cov(y_hat, y_hat), cov(e, e), cov(y_hat, e)",
        "e = y - y_hat\nreturn y.std() ** 2, y_hat.var(), e.var(), np.mean(y_hat * (e - e.mean()))",
    ],
    "r_squared": [
        "return 1 - np.sum((y - y_hat) ** 2) / np.sum((y - y.mean()) ** 2)",
        "return np.corrcoef(y, y_hat)[0, 1] ** 2",
        "return np.sum((y_hat - y.mean()) ** 2) / np.sum((y - y.mean()) ** 2)",
        "return y_hat.var(ddof=1) / y.var(ddof=1)",
        "return min(1, max(0, 1 - np.var(y - y_hat) / np.var(y)))",
        "var = lambda a: np.mean(a**2) - a.mean() ** 2\nreturn var(y_hat) / var(y)",
        "parts = variance_parts(y, y_hat)\nreturn parts[1] / parts[0]",
    ],
    "predict_from_correlation": [
        "return predict_with_offset(x_new[:, None], fit_with_offset(x[:, None], y))",
        "C = np.cov(x, y)\nreturn [y.mean() + C[0, 1] / C[0, 0] * (v - x.mean()) for v in x_new]",
        "b = np.corrcoef(x, y)[0, 1] * y.std(ddof=1) / x.std(ddof=1)\n"
        "return b * x_new + (y.mean() - b * x.mean())",
    ],
    "r_squared_path": [
        "Q = np.linalg.qr(X - X.mean(0))[0]\nc = y - y.mean()\n"
        "return np.cumsum((Q.T @ c) ** 2) / (c @ c)",
        "Zs = [add_offset(X)[:, : k + 2] for k in range(X.shape[1])]\n"
        "return [r_squared(y, Z @ np.linalg.inv(Z.T @ Z) @ Z.T @ y) for Z in Zs]",
    ],
}

SHORTCUTS = {
    "predict_from_correlation": [("return np.polyval(np.polyfit(x, y, 1), x_new)", "polyfit")],
}

WRONG = {
    "add_offset": [
        ("return np.insert(X, X.shape[1], 1, axis=1)", "putting the offset last"),
        ("return X if (X[:, 0] == 1).all() else np.insert(X, 0, 1, axis=1)", None),
        ("return np.insert(X, 0, X[:, 0] / X[:, 0], axis=1)", None),
        ("return np.insert(X.astype(int), 0, 1, axis=1)", None),
        ("return np.append(np.ones(len(X)), X).reshape(len(X), -1)", None),
        ("return np.hstack([np.ones((3, 1)), X])", None),
    ],
    "fit_with_offset": [
        ("return np.roll(np.linalg.pinv(add_offset(X)) @ y, -1)", "putting the offset last"),
        ("return np.linalg.solve(add_offset(X), y)", None),
        ("return np.r_[0, np.linalg.pinv(X) @ y]", None),
        (
            "X -= X.mean(0)\nreturn np.linalg.pinv(add_offset(X)) @ y",
            "taking the mean of y for the offset",
        ),
        (
            "Z = add_offset(X)\n"
            "return np.linalg.solve(Z.T @ Z + 1e-10 * np.eye(len(Z.T)), Z.T @ y)",
            None,
        ),
    ],
    "predict_with_offset": [
        ("return add_offset(X_new) @ beta if beta[0] else X_new @ beta[:-1]", None),
        ("return 1 + X_new @ beta[1:]", None),
        ("return beta[0] + X_new[:, 0] * beta[1]", None),
        ("return add_offset(X_new)[:, 1:] @ beta[1:]", "leaving the offset out of a prediction"),
        ("return beta[0] + (X_new - X_new.mean(0)) @ beta[1:]", None),
    ],
    "variance_parts": [
        ("e = y - y_hat\nreturn y.var(), y_hat.var(), y.var() - y_hat.var(), 0", None),
        (
            "e = y - y_hat\nreturn y.var(), y_hat.var(), e.var(), -y_hat.mean() * e.mean()",
            None,
        ),
        (
            "e = y - y_hat\nr = np.corrcoef(y_hat, e)[0, 1]\n"
            "return y.var(), y_hat.var(), e.var(), r * y_hat.std() * e.std()",
            None,
        ),
        (
            "C = np.cov([y, y_hat, y - y_hat])\nreturn *np.diag(C), C[1, 2]",
            "dividing by N - 1",
        ),
    ],
    "r_squared": [
        (
            "return np.corrcoef(y, y_hat)[0, 1]",
            "dividing standard deviations in place of variances",
        ),
        ("return y_hat @ y_hat / (y @ y)", "measuring y from zero in place of its mean"),
        ("return np.var(y_hat) / (np.var(y) + 1e-15)", None),
        ("return 0.0 if np.isclose(np.var(y), 0) else np.var(y_hat) / np.var(y)", None),
        ("return np.var(y_hat) / np.var(y, ddof=1)", None),
        ("return 100 * np.var(y_hat) / np.var(y)", None),
    ],
    "predict_from_correlation": [
        (
            "line = np.polyfit(x, y, 1)\n"
            "return list({a: np.polyval(line, a) for a in x_new}.values())",
            None,
        ),
        ("return y.mean() + y.std() * (x_new - x.mean()) / x.std()", None),
        ("return np.polyval(np.polyfit(y, x, 1), x_new)", None),
        ("return np.polyval(np.polyfit(x, y, 1), np.clip(x_new, x.min(), x.max()))", None),
        ("return np.polyval(np.polyfit(x, y, 1), x)", None),
        (
            "b = np.corrcoef(x, y)[0, 1] * y.std() / (x.std() + 1e-12)\n"
            "return y.mean() + b * (x_new - x.mean())",
            None,
        ),
    ],
    "r_squared_path": [
        (
            "Zs = [add_offset(X[:, : k + 1]) for k in range(X.shape[1])]\n"
            "return sorted({round(r_squared(y, Z @ np.linalg.pinv(Z) @ y), 12) for Z in Zs})",
            None,
        ),
        ("return np.cumsum([np.corrcoef(x, y)[0, 1] ** 2 for x in X.T])", None),
        ("return [np.corrcoef(x, y)[0, 1] ** 2 for x in X.T]", "scoring each column on its own"),
        (
            "Zs = [add_offset(X[:, -k - 1 :]) for k in range(X.shape[1])]\n"
            "return [r_squared(y, Z @ np.linalg.pinv(Z) @ y) for Z in Zs]",
            None,
        ),
    ],
}
