"""The answers that chapters 1 to 6 compute, against the figures in the lectures.

Each chapter's own code cells are run. So a slip in a chapter fails here, and so do the assertions
with which it guards its typed mathematics.
"""

import re
from fractions import Fraction

import numpy as np
import pytest

from tests.course.book.chapters import run, source
from tests.reference import reference

# Name in the lectures' answer key: the chapter, an expression in its variables, and the answer.
ANSWERS = {
    "toy_no_offset.beta": (3, "beta_hat", "2 -1/3"),
    "toy_no_offset.fitted": (3, "fitted", "1 3 4"),
    "toy_no_offset.sse": (3, "S(beta_hat)", "3"),
    "toy_no_offset.predict_2_1": (5, "predicted[0]", "11/3"),
    "toy_no_offset.predict_0_0": (5, "predicted[1]", "0"),
    "toy_offset.beta": (5, "with_offset", "-3 2 1/3"),
    "toy_offset.fitted": (5, "fitted_with_offset", "0 2 5"),
    "toy_offset.predict_2_1": (5, "predicted_with_offset[0]", "4/3"),
    "toy_offset.predict_0_0": (5, "predicted_with_offset[1]", "-3"),
    "toy_no_offset.residuals": (6, "e3", "-1 -1 1"),
    "toy_no_offset.var_y": (6, "y3.var()", "38/9"),
    "toy_no_offset.var_fitted": (6, "y3_hat.var()", "14/9"),
    "toy_no_offset.var_residuals": (6, "e3.var()", "8/9"),
    "toy_no_offset.cov_fitted_residuals": (6, "cov", "8/9"),
    "toy_no_offset.r2.lecture_var_ratio": (6, "three['ratio']", "7/19"),
    "toy_no_offset.r2.one_minus_var_e_over_var_y": (6, "three['variances']", "15/19"),
    "toy_no_offset.r2.one_minus_sse_over_sst": (6, "by_sklearn", "29/38"),
    "toy_no_offset.r2.uncentered": (6, "by_statsmodels", "26/29"),
}

TEN_MEN_COLUMNS = ["case", "bodyfat", "density", "age", "weight", "height"]
TEN_MEN = [
    [1, 12.6, 1.0708, 23, 154.25, 67.75],
    [2, 6.9, 1.0853, 22, 173.25, 72.25],
    [3, 24.6, 1.0414, 22, 154.00, 66.25],
    [4, 10.9, 1.0751, 26, 184.75, 72.25],
    [5, 27.8, 1.0340, 24, 184.25, 71.25],
    [6, 20.6, 1.0502, 24, 210.25, 74.75],
    [7, 19.0, 1.0549, 26, 181.00, 69.75],
    [8, 12.8, 1.0704, 25, 176.00, 72.50],
    [9, 5.1, 1.0900, 25, 191.00, 74.00],
    [10, 12.0, 1.0722, 23, 198.25, 73.50],
]


def numbers(fractions):
    return [float(Fraction(fraction)) for fraction in fractions.split()]


@pytest.fixture(scope="module")
def chapters():
    """Each chapter's variables, as its last cell leaves them."""
    return {chapter: run(chapter) for chapter in range(1, 7)}


@pytest.mark.parametrize("name", ANSWERS)
def test_worked_answer(chapters, name):
    chapter, expression, answer = ANSWERS[name]
    computed = np.atleast_1d(eval(expression, chapters[chapter]))
    assert computed == pytest.approx(numbers(answer), abs=1e-10)


def test_the_ten_men_are_the_lectures(chapters):
    men = chapters[1]["men"]
    assert np.column_stack([men[name][:10] for name in TEN_MEN_COLUMNS]).tolist() == TEN_MEN
    typed = np.column_stack([chapters[1]["weight"], chapters[1]["height"]])
    assert typed.tolist() == [row[-2:] for row in TEN_MEN]


def test_r_squared_for_one_variable_is_the_correlation_squared(chapters):
    assert chapters[6]["r2"] == pytest.approx(chapters[6]["r"] ** 2)
    assert chapters[6]["r2"] == pytest.approx(0.7914635747)


def test_two_points_without_an_offset_break_both_bounds(chapters):
    scores = chapters[6]["two"]
    assert [scores["ratio"], scores["centred"]] == pytest.approx(numbers("121/25 -3/5"))


def test_the_transposed_layout_gives_the_same_fit(chapters):
    X, Y = chapters[2]["items_in_columns"], chapters[2]["y"][None, :]
    assert (np.linalg.inv(X @ X.T) @ X @ Y.T).ravel() == pytest.approx(numbers("2 -1/3"))


def test_the_table_of_walks_is_what_gradient_descent_does(chapters):
    # The chapter jumps ahead by a matrix power; here the steps are really taken.
    X, y, beta = (chapters[4][name] for name in ("X", "y", "start"))
    for _ in range(100):
        beta = beta - 0.014 * 2 * X.T @ (X @ beta - y)
    assert chapters[4]["after"](100, 0.014) == pytest.approx(np.sum((y - X @ beta) ** 2))


@pytest.mark.parametrize(
    ("chapter", "question", "answer"),
    [
        (1, "dependent variable?", "The hardship index"),
        (2, "what size is $X$?", r"$N \times d$"),
        (3, r"What size is $X^\top X$?", r"$d \times d$"),
        (4, "zero is not among the eigenvalues", "True"),
    ],
)
def test_clicker(chapter, question, answer):
    quizzes = re.findall(r"```\{quiz\}(.*?)```", source(chapter), re.DOTALL)
    (quiz,) = [quiz for quiz in quizzes if question in quiz]
    assert re.findall(r"^- \[x\] (.*)", quiz, re.MULTILINE) == [answer]


def test_the_figures_typed_here_are_the_answer_keys_and_none_is_missed():
    key = reference("lectures/answers.json")

    for name, (_, _, answer) in ANSWERS.items():
        assert np.atleast_1d(key[name]["value"]) == pytest.approx(numbers(answer)), name
    assert key["bodyfat.first_ten_rows"]["value"] == TEN_MEN

    printed = {name for name, entry in key.items() if entry["source"] == "printed_in_lecture"}
    elsewhere = {name for name in printed if name.startswith("chicago.")}  # test_case_studies.py
    assert printed - elsewhere <= {*ANSWERS, "bodyfat.first_ten_rows", "question.r2_one_variable"}
