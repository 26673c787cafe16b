"""Search, as a reader uses it, in a book that is opened from disk."""

import json
import re

import pytest
from playwright.sync_api import expect

from autograder.book import maths
from tests.browser import PHONE_WIDTH, visit
from tests.course.book.courses import PAGES

# The chapter and section that must be among the first three results.
QUERIES = {
    # Headings, and words within a section
    "normal equations": "03#the-normal-equations",
    "why squares": "03#why-squares",
    "transpose": "02#the-transposed-layout",
    "eigenvalue": "04#when-the-fit-is-unique",
    "collinear": "04#when-the-fit-is-unique",
    "regression to the mean": "06#predicting-from-the-correlation",
    "degrees of freedom": "07#degrees-of-freedom",
    "standard error": "07#standard-errors",
    "what is a p value": "07#t-and-p",
    "extrapolate": "07#extrapolation",
    "log income": "08#log-income",
    "interaction term": "10#interactions",
    "k-fold": "10#cross-validation",
    "VIF": "10#multicollinearity",
    "regularization": "10#ridge",
    "gauss markov": "11#the-gaussmarkov-theorem",
    "MLE": "11#maximum-likelihood",
    "outlier": "08#weight-and-height",
    "condition number": "09#the-condition-number",
    "back substitution": "09#back-substitution",
    "gram schmidt": "09#gramschmidt-on-a-computer",
    "matrix inverse": "09#why-nobody-computes-the-inverse",
    "interaction": "10#interactions",
    "k-fold cross validation": "10#cross-validation",
    "bias variance tradeoff": "10#bias-and-variance",
    "ridge penalty": "10#ridge",
    "variance inflation": "10#multicollinearity",
    "hat matrix": "11#the-hat-matrix",
    "Gauss-Markov": "11#the-gaussmarkov-theorem",
    "maximum likelihood": "11#maximum-likelihood",
    "prediction interval": "07#prediction-intervals",
    # R-squared
    "R²": "06#defining-r-squared",
    "coefficient of determination": "06#defining-r-squared",
    "adjusted R^2": "07#adjusted-r-squared-and-f",
    # Synonyms from the glossary
    "intercept": "05#the-column-of-ones",
    "design matrix": "02#the-matrix-equation",
    "RSS": "02#residuals-and-the-squared-error",
    "multicollinearity": "04#when-the-fit-is-unique",
    "learning rate": "04#gradient-descent",
    "test set": "05#test-on-other-items",
    "heteroskedasticity": "07#residual-plots",
    "QR decomposition": "09#fitting-by-qr",
    "centering": "09#centring",
    "one-hot encoding": "10#categories",
    "lurking variable": "10#confounding",
    # Typos, a word cut short, and words run together
    "gradeint descent": "04#gradient-descent",
    "corelation": "06#correlation",
    "intercpet": "05#the-column-of-ones",
    "overfiting": "05#test-on-other-items",
    "bootstarp": "11#the-bootstrap",
    "extrap": "07#extrapolation",
    "argmin": "02#min-and-arg-min",
    "qq plot": "07#the-q-q-plot",
}


@pytest.fixture(scope="module")
def page(browser, book):
    with visit(browser, (book.html / "search.html").as_uri()) as tab:
        yield tab.page
        assert tab.errors + tab.other_hosts == []


def results(page, query):
    page.get_by_label("Words to find").fill(query)
    links = page.locator("#search-results a")
    return links.evaluate_all("(links) => links.map((link) => link.getAttribute('href'))")


@pytest.mark.parametrize(("query", "expected"), QUERIES.items())
def test_the_right_section_is_among_the_first_three(page, query, expected):
    first_three = [address.removeprefix("book/") for address in results(page, query)[:3]]
    sections = [re.sub(r"-.*\.html|-p\d+$", "", address) for address in first_three]
    assert expected in sections


def test_each_way_to_write_r_squared_is_the_same_word(page):
    expected = results(page, "R²")
    for query in ("R^2", "r ^ 2", "R-squared", "R squared", "R2", "r_squared", "$R^{2}$"):
        assert results(page, query) == expected, query
        marked = set(page.locator("#search-results mark").all_text_contents())
        assert "R²" in marked and not marked & {"r", "R", "squared"}


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("gradeint", "The book does not have “gradeint”.* for “gradient”"),
        ("zebra", "^Nothing in the book matches “zebra”"),
        ("zebra convex", "^No section has all of these words"),
        ("<img src=x onerror=y()>", "<img src=x"),
        ("(?[\\", "^Nothing"),
        ("word " * 5000, "word word"),
        ("", "^$"),
    ],
    ids=range(7),
)
def test_the_page_says_what_it_searched_for(page, query, said):
    results(page, query)
    expect(page.get_by_role("status")).to_have_text(re.compile(said))


@pytest.mark.parametrize(("query", "width"), [("collinear", 1280), ("intercept", PHONE_WIDTH)])
@pytest.mark.sample(1)
def test_a_result_opens_at_the_word_and_back_returns_to_the_results(browser, site, query, width):
    with visit(browser, site, width=width) as tab:
        page = tab.page
        if width == PHONE_WIDTH:
            page.get_by_role("button", name="Contents").click()
        page.get_by_role("searchbox").fill(query)
        page.keyboard.press("Enter")
        first_in_a_chapter = page.locator("#search-results a[href^='book/0']").first
        expect(first_in_a_chapter).to_be_visible()
        assert tab.problems() == []

        first_in_a_chapter.click()
        expect(page.locator("figure.interactive:not(.mounted)")).to_have_count(0)
        expect(page.locator(".passage:target")).to_contain_text(query)
        expect(page.locator(".passage:target")).to_be_in_viewport(ratio=0.9)
        page.go_back()
        expect(first_in_a_chapter).to_be_visible()


def test_every_result_has_a_place_to_open_at_and_none_quotes_an_answer(book):
    script = (book.html / "searchindex.js").read_text("utf-8")
    entries = json.loads(script.partition("=")[2].removesuffix(";"))["entries"]
    for name in PAGES:
        page = book.page(name)
        own = [entry for entry in entries if entry["page"] == f"{name}.html"]
        places = {entry["anchor"] for entry in own}
        places |= {id for entry in own for id, _ in entry["passages"]}
        assert {section["id"] for section in page.select("section:has(> h2)")} <= places
        assert places - {tag["id"] for tag in page.select("[id]")} == set()
        assert not page.select(".option .passage, .fold .passage")


@pytest.mark.parametrize(
    ("tex", "text"),
    [
        (r"R^2 = 1 - S/T", "R² = 1−S/T"),
        (r"(X^\top X)^{-1}", "(XᵀX)⁻¹"),
        (r"\hat{y}_i + \bar{y}", "y\u0302ᵢ + y\u0304"),
        (r"\sqrt{\frac{S}{N - d}}", "√(S/(N−d))"),
        (r"R^2_\text{adj}", "R²_adj"),
        (r"\frak{x", ""),
    ],
)
def test_an_excerpt_spells_out_a_formula(tex, text):
    assert maths.plain_text(tex) == text
