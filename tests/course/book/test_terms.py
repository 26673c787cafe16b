"""The chapters teach the field's standard terms, and the glossary lists them."""

import re

import pytest

from tests.course.book.chapters import BOOK, source

# Each term, and the chapter that introduces it.
INTRODUCED = {
    "intercept": 1,
    "simple regression": 1,
    "multiple regression": 1,
    "hyperplane": 1,
    "confounder": 1,
    "training data": 1,
    "design matrix": 2,
    "linear combination": 2,
    "residual sum of squares": 2,
    "RSS": 2,
    "loss": 2,
    "ordinary least squares": 2,
    "OLS": 2,
    "outlier": 3,
    "global minimum": 4,
    "linearly independent": 4,
    "multicollinearity": 4,
    "learning rate": 4,
    "test set": 5,
    "overfitting": 5,
    "coefficient of determination": 6,
    "TSS": 6,
    "sampling distribution": 7,
    "covariance matrix": 7,
    "null hypothesis": 7,
    "confidence interval": 7,
    "prediction interval": 7,
    "prediction error": 7,
    "heteroscedasticity": 7,
    "dummy variable": 8,
    "cross-validation": 8,
    "singular value": 9,
    "interaction": 10,
    "variance inflation factor": 10,
    "data leakage": 10,
    "ridge regression": 10,
    "hyperparameter": 10,
    "hat matrix": 11,
    "BLUE": 11,
    "maximum likelihood": 11,
    "bootstrap": 11,
}
ENTRIES = re.findall(r"^(\w.*)\n: ", (BOOK / "notation.md").read_text("utf-8"), re.MULTILINE)


def prose(chapter):
    without_code = re.sub(r"```\{code-cell\}.*?```", "", source(chapter), flags=re.DOTALL)
    return " ".join(without_code.split())


@pytest.mark.parametrize(("term", "chapter"), INTRODUCED.items())
def test_a_standard_term_is_in_its_chapter_and_in_the_glossary(term, chapter):
    assert re.search(rf"\b{term}s?\b", prose(chapter), re.IGNORECASE)
    names = {name.strip().lower() for entry in ENTRIES for name in re.split(r"[(,)]", entry)}
    assert term.lower() in names


def test_the_glossary_is_in_alphabetical_order():
    terms = [entry.partition(" (")[0].lower() for entry in ENTRIES]
    assert terms == sorted(terms)


def test_the_book_says_what_r_and_statsmodels_mean_by_an_offset():
    assert "`offset` means a column whose coefficient is fixed at 1" in prose(5)
