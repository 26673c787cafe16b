def fitted(result, solver="np.linalg.inv(X.T @ X) @ X.T @ y"):
    return f"N, d = X.shape\nbeta = {solver}\ne = y - X @ beta\nreturn {result}"


R2 = "(r2 := 1 - e.var() / y.var())"
F = "r2 / (1 - r2) * (N - d) / (d - 1)"
QR = "np.linalg.solve(np.linalg.qr(X)[1], np.linalg.qr(X)[0].T @ y)"

RIGHT = {
    "design_matrix": [
        "import math\nreturn [[1, *row[:-1], math.log(row[-1])] for row in indicators]",
        "X = np.insert(indicators, 0, 1, axis=1)\nX[:, -1] = np.log(X[:, -1])\nreturn X",
        "last = np.log10(indicators[:, -1]) / np.log10(np.e)\n"
        "return np.c_[np.ones(len(last)), indicators[:, :-1], last]",
    ],
    "predict_hardship": [
        "X = design_matrix(indicators)\n"
        "return design_matrix(new_areas) @ np.linalg.inv(X.T @ X) @ X.T @ hardship",
        "X = design_matrix(indicators)\n"
        "return [x @ np.linalg.pinv(X.T @ X) @ X.T @ hardship for x in design_matrix(new_areas)]",
        "Z = lambda T: np.c_[T[:, :-1], np.log2(T[:, -1]), np.ones(len(T))]\n"
        "return Z(new_areas) @ np.linalg.pinv(Z(indicators)) @ hardship",
    ],
    "residual_standard_error": [
        fitted("np.linalg.norm(e) / (N - d) ** 0.5"),
        fitted("np.sqrt(np.mean(e**2) * N / (N - d))", QR),
        fitted("np.sqrt((y @ y - beta @ X.T @ y) / (N - d))", "np.linalg.solve(X.T @ X, X.T @ y)"),
        "return np.sqrt(np.linalg.lstsq(X, y, rcond=None)[1][0] / (len(X) - len(X.T)))",
        "return abs(np.linalg.qr(np.c_[X, y])[1][-1, -1]) / np.sqrt(len(X) - len(X.T))",
    ],
    "standard_errors": [
        fitted("np.diag(e @ e / (N - d) * np.linalg.pinv(X.T @ X)) ** 0.5"),
        fitted("np.diag(np.sqrt(e @ e / (N - d) * np.linalg.inv(X.T @ X)))"),
        "R = np.linalg.qr(X)[1]\n"
        "return [residual_standard_error(X, y) * np.linalg.norm(r) for r in np.linalg.inv(R)]",
    ],
    "coefficient_table": [
        fitted("[(b, s, b / s) for b, s in zip(beta, standard_errors(X, y))]"),
        fitted("np.array([beta, (s := standard_errors(X, y)), beta / s]).T", QR),
    ],
    "fit_quality": [
        fitted(f"{R2}, 1 - (1 - r2) * (N - 1) / (N - d), {F}"),
        fitted(f"[{R2}, r2 - (1 - r2) * (d - 1) / (N - d), {F}]", QR),
        fitted(
            "np.array([(r2 := np.corrcoef(y, X @ beta)[0, 1] ** 2), "
            f"1 - residual_standard_error(X, y) ** 2 / y.var(ddof=1), {F}])"
        ),
    ],
    "leave_one_out": [
        fitted("e / (1 - np.diag(X @ np.linalg.inv(X.T @ X) @ X.T))"),
        "return [y[i] - X[i] @ np.linalg.pinv(np.delete(X, i, 0)) @ np.delete(y, i) "
        "for i in range(len(y))]",
        "A, b = X.T @ X, X.T @ y\n"
        "return [t - x @ np.linalg.solve(A - np.outer(x, x), b - x * t) for x, t in zip(X, y)]",
    ],
}

WRONG = {
    "design_matrix": [
        (
            "indicators[:, -1] = np.log(indicators[:, -1])\nreturn np.insert(indicators, 0, 1, 1)",
            None,
        ),
        *(
            (f"T = indicators\nreturn np.c_[np.ones(len(T)), T[:, :-1], {last}]", mistake)
            for last, mistake in [
                ("np.log1p(T[:, -1])", None),
                ("np.log(T[:, -1] + 1e-9)", None),
                ("np.log(np.maximum(T[:, -1], 1))", None),
                ("np.log(T[:, -1] / 1000)", None),
                ("np.log(T[:, 5])", None),
                ("np.log(T[:, -1]) / np.log(10)", "taking logarithms to base 10"),
            ]
        ),
    ],
    "predict_hardship": [
        (
            "Z = lambda T: design_matrix(np.c_[T[:, :-1], np.maximum(T[:, -1], 1)])\n"
            "return Z(new_areas) @ np.linalg.pinv(Z(indicators)) @ hardship",
            None,
        ),
        ("return np.array([41.46038])", None),
        (
            "beta = [105.1394, 0.7189, 0.6665, 0.8023, 0.7751, 0.4807, -11.8819]\n"
            "return design_matrix(new_areas) @ beta",
            None,
        ),
        *(
            (
                f"beta = np.linalg.pinv(design_matrix(indicators)) @ hardship\nreturn {result}",
                None,
            )
            for result in [
                "np.clip(design_matrix(new_areas) @ beta, 1, 100)",
                "design_matrix(new_areas) @ beta.round(4)",
                "design_matrix(new_areas[:1]) @ beta",
            ]
        ),
    ],
    "residual_standard_error": [
        (
            "e = y - X @ np.linalg.pinv(X) @ y\n"
            "extra = (np.ptp(X[:, 1:], axis=0) == 0).any()\n"
            "return np.sqrt(e @ e / (len(y) - X.shape[1] - extra))",
            None,
        ),
        (fitted("np.sqrt(np.mean(e**2))"), "dividing by the number of rows"),
        (fitted("e.std()"), "taking the plain standard deviation of the residuals"),
        (fitted("e.std(ddof=1)"), None),
        (fitted("np.sqrt(e @ e / 70)"), None),
        (fitted("np.sqrt(e @ e / max(N - d, 2))"), None),
        (fitted("np.sqrt(e @ e) / (N - d)"), None),
    ],
    "standard_errors": [
        (fitted("np.sqrt(e @ e / (N - d) * np.linalg.inv(X.T @ X))"), None),
        (fitted("np.full(d, residual_standard_error(X, y) / np.sqrt(N))"), None),
        (
            "return residual_standard_error(X, y) / np.linalg.norm(X, axis=0)",
            "inverting the diagonal in place of the matrix",
        ),
    ],
    "coefficient_table": [
        (fitted("np.c_[beta, (s := standard_errors(X, y)), beta / s**2]"), None),
        (fitted("np.c_[beta, (s := standard_errors(X, y)), beta / (s + 1e-12)]"), None),
        (fitted("beta, (s := standard_errors(X, y)), beta / s"), "transposing the table"),
        (
            fitted("np.c_[beta, (s := standard_errors(X, y)), abs(beta) / s]"),
            "dropping the sign of t",
        ),
    ],
    "fit_quality": [
        (fitted(f"{R2}, max(0, 1 - (1 - r2) * (N - 1) / (N - d)), {F}"), None),
        (fitted(f"{R2}, 1 - (1 - r2) * (N - 1) / (N - d), {F} * (1 - r2) / (1 - r2 + 1e-8)"), None),
        (fitted(f"{R2}, r2 * (N - d) / (N - 1), {F}"), None),
        (fitted(f"{R2}, 1 - (1 - r2) * (N - 1) / (N - d), r2 / (1 - r2) * (N - d) / 6"), None),
        (fitted(f"{R2}, {F}, 1 - (1 - r2) * (N - 1) / (N - d)"), None),
    ],
    "leave_one_out": [
        (fitted("e"), "keeping the held-out row in the fit"),
        (fitted("e / np.sqrt(1 - np.diag(X @ np.linalg.pinv(X)))"), None),
        (fitted("e * N / (N - d)"), None),
        (
            "others = [(X != x).any(axis=1) for x in X]\n"
            "return [t - x @ np.linalg.pinv(X[k]) @ y[k] for x, t, k in zip(X, y, others)]",
            None,
        ),
    ],
}
