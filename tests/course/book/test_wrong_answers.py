"""The checks of the Python in the page reject ordinary mistakes."""

import re
import runpy

import pytest

from tests.course.book.chapters import BOOK

RUNNER = runpy.run_path(str(BOOK / "scripts/python/runner.py"))
BOXES = {
    name: re.findall(r"```python\n(.*?)```", body, re.DOTALL)
    for page in BOOK.glob("*.md")
    for name, body in re.findall(
        r"````\{try-python\} (\S+)(.*?)````", page.read_text("utf-8"), re.DOTALL
    )
}
# An exercise, a piece of its solution, and what a reader might write in its place.
MISTAKES = [
    ("worst-item", "(y - predicted) ** 2", "y**2 - predicted**2"),
    ("worst-item", "(y - predicted) ** 2", "abs(y**2 - predicted**2)"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.all(X.T @ e < 1e-9)"),
    ("spot-the-fit", "np.allclose(X.T @ e, 0)", "np.all(X.T @ e > -1e-9)"),
    ("hidden-offset", "np.allclose(X @ beta, ones)", "(X == 1).sum() > 1"),
    ("coverage", "t_star * ses", "t_star"),
    ("coverage", "t_star * ses", "ses"),
    ("coverage", "np.abs(betas - truth)", "betas - truth"),
    ("stable-variance", "np.mean(centred**2)", "np.var(x)"),
    ("stable-variance", "np.mean(centred**2)", "x.std() ** 2"),
    ("nested-f", "/ q /", "/"),
    ("nested-f", "/ q /", "* q /"),
    ("nested-f", "(S0 - S1)", "(S1 - S0)"),
    ("nested-f", "(S1 / (N - d))", "(S0 / (N - d))"),
    ("nested-f", "(S1 / (N - d))", "S1 / (N - d)"),
    ("nested-f", "(N - d)", "N"),
    ("nested-f", "(N - d)", "(N - d - 1)"),
    ("nested-f", "(N - d)", "(N - d + q)"),
    ("nested-f", "d - X0.shape[1]", "d - 1"),
    ("standardise-new-rows", "train.mean", "new.mean"),
    ("standardise-new-rows", "train.std", "new.std"),
    ("standardise-new-rows", "train.std", "train.var"),
    ("standardise-new-rows", "mean(axis=0)", "mean()"),
    ("standardise-new-rows", "std(axis=0)", "std()"),
    ("standardise-new-rows", "train.mean(axis=0)", "np.median(train, axis=0)"),
    ("standardise-new-rows", "train.mean", "np.vstack([train, new]).mean"),
    ("standardise-new-rows", "(new - centre)", "new - centre"),
    ("standardise-new-rows", "(new - centre)", "(train - centre)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.array_equal(a @ X, c)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a @ X, c).any()"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a @ X, c)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose(a.sum(), c[0])"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.isclose((a @ X).sum(), 1)"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.allclose(a @ X[:, :2], c[:2])"),
    ("is-unbiased", "np.allclose(a @ X, c)", "np.allclose(a, np.linalg.pinv(X)[j])"),
    ("is-unbiased", "c[j]", "c[1]"),
    ("is-unbiased", "c[j]", "c[j - 1]"),
]


@pytest.mark.parametrize(("name", "right", "wrong"), MISTAKES)
def test_a_mistake_fails_its_check(name, right, wrong):
    _, solution, check = BOXES[name]
    for code, expected in [(solution, "passed"), (solution.replace(right, wrong), "failed")]:
        printed = []
        assert RUNNER["run_and_check"](code, check, printed.append) == expected, printed
