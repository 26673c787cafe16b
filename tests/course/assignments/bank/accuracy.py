def gram_schmidt(overlap, passes=1, length="np.sqrt(v @ v)"):
    return f"""
        Q, R = [], np.zeros((X.shape[1],) * 2)
        for j, a in enumerate(X.T):
            v = a
            for _ in range({passes}):
                before = v
                for i, q in enumerate(Q):
                    r = {overlap}
                    R[i, j] += r
                    v = v - r * q
            R[j, j] = {length}
            Q.append(v / R[j, j])
        return np.column_stack(Q), R
    """


EXTRA_COLUMN = """
    A, d = np.column_stack([X, y]), X.shape[1]
    R = np.zeros((d, d + 1))
    for j in range(d):
        q = A[:, j] / np.linalg.norm(A[:, j])
        R[j, j:] = q @ A[:, j:]
        A[:, j:] -= np.outer(q, R[j, j:])
    return back_substitute(R[:, :d], R[:, d])
"""

GIVENS = """
    A, d = np.column_stack([X, y]), X.shape[1]
    for j in range(d):
        for i in range(j + 1, len(A)):
            if A[i, j]:
                c, s = A[[j, i], j] / np.hypot(A[j, j], A[i, j])
                A[[j, i]] = np.array([[c, s], [-s, c]]) @ A[[j, i]]
    return back_substitute(np.triu(A[:d, :d]), A[:d, d])
"""


def centred(solver):
    return f"C, c = X - X.mean(0), y - y.mean()\nb = {solver}\nreturn [np.mean(y - X @ b), *b]"


RIGHT = {
    "correct_digits": [
        "return np.clip(-np.log10(np.abs(estimate / truth - 1)), 0, 15).min()",
        "return min(15, max(0, np.min(np.log10(abs(truth)) - np.log10(abs(estimate - truth)))))",
        """
        import math
        errors = [abs((b - t) / t) for b, t in zip(estimate, truth)]
        return 15 if max(errors) < 1e-15 else max(0, -math.log(max(errors), 10))
        """,
    ],
    "scale_columns": [
        "s = np.sqrt(np.diag(X.T @ X))\nreturn X @ np.diag(1 / s), s",
        "s = [sum(v * v for v in c) ** 0.5 for c in X.T]\nreturn [[*(row / s)] for row in X], s",
    ],
    "gram_schmidt": [
        gram_schmidt("q @ v"),
        gram_schmidt("sum(q * v)"),
        gram_schmidt("q @ before", passes=2),
        gram_schmidt("q @ v").replace("return", "qr =") + "    return qr",
        gram_schmidt("q @ v").replace("Q), R", "Q), np.triu(np.array(Q) @ X)"),
    ],
    "back_substitute": [
        "c = c.copy()\nfor j in range(len(c))[::-1]:\n"
        "    c[j] /= R[j, j]\n    c[:j] -= R[:j, j] * c[j]\nreturn c",
        "last = c[-1] / R[-1, -1]\n"
        "rest = back_substitute(R[:-1, :-1], c[:-1] - last * R[:-1, -1]) if len(c) > 1 else []\n"
        "return [*rest, last]",
    ],
    "fit_qr": [
        EXTRA_COLUMN,
        GIVENS,
        "Q, R = gram_schmidt(X)\nc = Q.T @ y\nc = c + Q.T @ (y - Q @ c)\n"
        "return np.linalg.solve(R, c)",
    ],
    "fit_centred": [
        centred("fit_qr(C, c)"),
        centred("np.linalg.pinv(C) @ c"),
        centred("np.linalg.lstsq(C, c, rcond=None)[0]"),
        centred("np.linalg.solve(C.T @ C, C.T @ c)"),
        "b = fit_qr(np.c_[np.ones(len(y)), X - X[0]], y - y[0])\n"
        "return np.r_[b[0] + y[0] - X[0] @ b[1:], b[1:]]",
    ],
}

SHORTCUTS = {
    "gram_schmidt": [
        ("Q, R = np.linalg.qr(X)\nS = np.diag(np.sign(np.diag(R)))\nreturn Q @ S, S @ R", "qr"),
        (
            "from numpy.linalg import qr as f\nQ, R = f(X)\n"
            "Q = Q * np.sign(np.diag(R))\nreturn Q, Q.T @ X",
            "qr",
        ),
    ],
    "back_substitute": [
        ("return np.linalg.solve(R, c)", "solve"),
        ("return np.linalg.inv(R) @ c", "inv"),
        ("import scipy.linalg\nreturn scipy.linalg.solve_triangular(R, c)", "solve_triangular"),
    ],
    "fit_qr": [
        ("Q, R = np.linalg.qr(X)\nreturn back_substitute(R, Q.T @ y)", "qr"),
        ("Z, s = scale_columns(X)\nreturn np.linalg.lstsq(Z, y, rcond=None)[0] / s", "lstsq"),
        ("Z, s = scale_columns(X)\nreturn np.linalg.pinv(Z) @ y / s", "pinv"),
    ],
}

PARALLEL = "losing digits when columns are nearly parallel"
CUT_OFF = "mistaking a small column for a redundant one"
FAR = "losing digits when a column is far from zero"
WRONG = {
    "correct_digits": [
        (
            "return np.clip(-np.log10(max(abs(estimate - truth) / truth)), 0, 15)",
            "letting a relative error be negative",
        ),
        *(
            (f"return np.clip(-np.log10({error}), {limits})", None)
            for error, limits in [
                ("np.max((estimate - truth) / abs(truth))", "0, 15"),
                ("np.max(abs((estimate - truth) / estimate))", "0, 15"),
                ("np.mean(abs(estimate / truth - 1))", "0, 15"),
                ("np.max(abs(estimate / truth - 1))", "0, 16"),
                ("np.max(abs(estimate / truth - 1))", "None, 15"),
                ("np.max(abs(abs(estimate / truth) - 1))", "0, 15"),
                ("np.max(abs(estimate - truth) / (abs(truth) + 1e-12))", "0, 15"),
                ("np.max(abs(estimate / truth - 1)) + 1e-15", "0, 15"),
            ]
        ),
        (
            "if np.allclose(estimate, truth, atol=0, rtol=1e-12):\n    return 15\n"
            "return max(0, -np.log10(np.max(abs(estimate / truth - 1))))",
            None,
        ),
    ],
    "scale_columns": [
        ("s = abs(X).max(0)\nreturn X / s, s", None),
        ("s = np.linalg.norm(X, axis=0)\nX /= s\nreturn X, s", None),
        ("s = np.linalg.norm(X, axis=0)\nreturn X / (s + 1e-12), s", None),
        ("s = np.linalg.norm(X, axis=0)\nreturn X / s, 1 / s", None),
    ],
    "gram_schmidt": [
        (
            "Q, R = np.linalg.qr(X)\n"
            "s = np.sign(np.diag(R))\n"
            "return Q * s, R * s[:, None] * (abs(R) > 1e-10)",
            None,
        ),
        (gram_schmidt("q @ a"), "losing orthogonality to rounding errors"),
        (gram_schmidt("q @ v", length="np.linalg.norm(a)"), None),
        (gram_schmidt("q @ v", length="max(np.linalg.norm(v), 1e-8)"), None),
        (
            "R = np.linalg.cholesky(X.T @ X).T\nreturn X @ np.linalg.inv(R), R",
            "losing orthogonality to rounding errors",
        ),
        ("return np.linalg.qr(X)", "allowing negative entries on the diagonal of R"),
        ("Q, R = np.linalg.qr(X)\nreturn -Q, -R", None),
    ],
    "back_substitute": [
        ("return np.linalg.solve(R.T, c)", None),
        ("return np.linalg.solve(R, c)[::-1]", None),
        ("return np.linalg.solve(np.tril(R, 1), c)", None),
        ("return np.linalg.solve(np.tril(R, 3), c)", None),
        ("assert (np.diag(R) > 0).all()\nreturn np.linalg.solve(R, c)", None),
        ("assert (abs(np.diag(R)) > 1e-8).all()\nreturn np.linalg.solve(R, c)", None),
        ("c[:] = np.linalg.solve(R, c)\nreturn c", None),
    ],
    "fit_qr": [
        ("return np.linalg.inv(X.T @ X) @ X.T @ y", PARALLEL),
        ("Z, s = scale_columns(X)\nreturn np.linalg.solve(Z.T @ Z, Z.T @ y) / s", PARALLEL),
        ("Q, R = gram_schmidt(X)\nreturn back_substitute(R, Q.T @ y)", PARALLEL),
        (
            "R = np.linalg.qr(X)[1]\nreturn np.linalg.solve(R, np.linalg.solve(R.T, X.T @ y))",
            PARALLEL,
        ),
        ("Z, s = scale_columns(X)\nreturn np.linalg.lstsq(Z, y, rcond=1e-6)[0] / s", PARALLEL),
        ("return np.linalg.pinv(X) @ y", CUT_OFF),
        ("Q, R = np.linalg.qr(X)\nreturn np.linalg.pinv(R) @ Q.T @ y", CUT_OFF),
    ],
    "fit_centred": [
        ("Q, R = np.linalg.qr(np.c_[np.ones(len(y)), X])\nreturn back_substitute(R, Q.T @ y)", FAR),
        ("return np.linalg.lstsq(np.c_[np.ones(len(y)), X], y, rcond=None)[0]", FAR),
        (centred("fit_qr(C, y)"), FAR),
        (centred("fit_qr(X - X.mean(), c)"), "subtracting one mean from the whole table"),
        (centred("fit_qr(X, c)"), None),
        ("m = X.mean(0)\nX -= m\nb = fit_qr(X, y - y.mean())\nreturn [y.mean() - m @ b, *b]", None),
    ],
}
