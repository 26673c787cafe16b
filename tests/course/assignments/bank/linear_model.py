RIGHT = {
    "predict": [
        "return [sum(x * b for x, b in zip(row, beta)) for row in X]",
        "return np.einsum('ij,j->i', X, beta)",
        "return (X * beta).sum(axis=1)",
        "return (beta[None, :] @ X.T).ravel()",
        "import math\nreturn tuple(math.fsum(row * beta) for row in X)",
        """
        out = np.zeros(len(X))
        for i in range(X.shape[0]):
            for j in range(X.shape[1]):
                out[i] += X[i, j] * beta[j]
        return out
        """,
    ],
    "residuals": [
        "return -(X @ beta - y)",
        "e = y.copy()\ne -= predict(X, beta)\nreturn e",
        "return [y[i] - X[i].dot(beta) for i in range(len(y))]",
        "return np.column_stack([y, X]) @ np.append(1, -beta)",
    ],
    "squared_error": [
        "return np.linalg.norm(y - X @ beta) ** 2",
        "return y @ y - 2 * beta @ X.T @ y + beta @ X.T @ X @ beta",
        "return len(y) * np.mean(np.square(y - predict(X, beta)))",
        "return sum(e * e for e in residuals(X, y, beta))",
    ],
    "best_candidate": [
        "b = min(candidates, key=lambda b: squared_error(X, y, b))\n"
        "return b, squared_error(X, y, b)",
        "S = ((y[:, None] - X @ candidates.T) ** 2).sum(0)\n"
        "return [candidates[S.argmin()].tolist(), S.min()]",
        "S, k = sorted((np.linalg.norm(y - X @ b), k) for k, b in enumerate(candidates))[0]\n"
        "return candidates[k], S**2",
        """
        best, least = None, float("inf")
        for beta in candidates:
            error = y @ y - 2 * beta @ X.T @ y + beta @ X.T @ X @ beta
            if error < least:
                best, least = beta, error
        return best, least
        """,
    ],
    "from_transposed": [
        "return np.array(list(zip(*features))), Y.flatten()",
        "return np.swapaxes(features, 0, 1).copy(), Y.T[:, 0]",
        "return features.ravel().reshape(features.shape[::-1], order='F'), Y.squeeze(0)",
    ],
    "convert_coefficients": [
        "return [b / f * y_factor for b, f in zip(beta, x_factors)]",
        "return np.linalg.solve(np.diag(x_factors), y_factor * beta)",
        "return beta * np.exp(np.log(y_factor) - np.log(x_factors))",
    ],
}

LATER = "breaking a tie in favour of a later candidate"
WRONG = {
    "predict": [
        ("return np.squeeze(X @ beta)", "returning the right numbers in the wrong shape"),
        ("return X[:, 0] * beta[0] + X[:, 1] * beta[1]", None),
        ("return X @ beta if len(X) >= X.shape[1] else beta @ X", None),
        ("return beta @ X if len(X) == len(beta) else X @ beta", None),
        ("return X.T @ beta", "treating the columns as the items"),
        ("return np.multiply(beta, X)", "multiplying entry by entry without adding up"),
        ("return [row @ beta for row in X if row.all()]", None),
        ("return np.maximum(X @ beta, 0)", None),
        ("X *= beta\nreturn X.sum(axis=1)", None),
        ("out = np.full(len(X), 0)\nout[:] = X @ beta\nreturn out", None),
        ("return np.unique(X, axis=0) @ beta", None),
    ],
    "residuals": [
        ("return predict(X, beta) - y", "subtracting the wrong way round"),
        ("return np.sqrt((y - X @ beta) ** 2)", "dropping the residuals' signs"),
        ("y -= X @ beta\nreturn y", None),
        ("e = y - X @ beta\nreturn e - e.mean()", None),
        ("return y - X @ np.linalg.lstsq(X, y, rcond=None)[0]", None),
        ("e = y - X @ beta\nreturn e[e != 0]", None),
    ],
    "squared_error": [
        ("return 0 if np.allclose(y, X @ beta, atol=0) else sum((y - X @ beta) ** 2)", None),
        ("e = y - X @ beta\nreturn e @ e / len(e)", "taking the mean of the squares"),
        ("e = y - X @ beta\nreturn (e @ e) ** 0.5", "returning the norm in place of its square"),
        ("return len(y) * np.var(y - X @ beta)", None),
        ("return 0.5 * np.sum((y - X @ beta) ** 2)", None),
        ("return sum(e**2 for e in set(y - X @ beta))", None),
        ("return np.sum((y - X @ beta) ** 2) or None", None),
    ],
    "best_candidate": [
        (
            "errors = [squared_error(X, y, c) for c in candidates[:100]]\n"
            "return candidates[np.argmin(errors)], min(errors)",
            None,
        ),
        (
            "S = np.abs(y - candidates @ X.T).sum(1)\nb = candidates[S.argmin()]\n"
            "return b, squared_error(X, y, b)",
            None,
        ),
        (
            "S = {squared_error(X, y, b): b for b in candidates}\nreturn S[min(S)], min(S)",
            LATER,
        ),
        ("S, b = min((squared_error(X, y, b), list(b)) for b in candidates)\nreturn b, S", LATER),
        *(
            (
                f"""
                best, least = {start}
                for beta in candidates:
                    error = squared_error(X, y, beta)
                    if {better}:
                        best, least = beta, error
                return best, least
                """,
                None,
            )
            for start, better in [
                ("None, 1e30", "error < least"),
                ("None, np.inf", "error < least - 1e-12"),
                ("None, np.inf", "error < least and not np.isclose(error, least, atol=0)"),
                ("None, 0", "not least or error < least"),
            ]
        ),
    ],
    "from_transposed": [
        ("return features.T, Y.squeeze()", "returning the right numbers in the wrong shape"),
        ("return features.T, Y.T", "returning the right numbers in the wrong shape"),
        ("return features.reshape(-1, len(features)), Y[0]", "reshaping in place of transposing"),
        ("return np.rot90(features), Y[0]", None),
        (
            "return features if len(features) == Y.size else features.T, Y[0]",
            "guessing the layout from the shape",
        ),
        ("Y.shape = (Y.size,)\nreturn features.T, Y", None),
    ],
    "convert_coefficients": [
        ("return beta * x_factors / y_factor", "converting in the opposite direction"),
        ("return beta * y_factor / x_factors[0]", None),
        ("return beta * y_factor / (x_factors + 1e-12)", None),
        ("beta *= y_factor / x_factors\nreturn beta", None),
        ("return beta * (1 / x_factors)", "forgetting the unit of y"),
    ],
}
