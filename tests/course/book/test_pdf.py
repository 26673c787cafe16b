"""The PDF of the whole book, and the site's link to it."""

import re

import pytest
from pypdf import PdfReader

from autograder.base.errors import CourseError
from autograder.book import printing
from tests.course.book.courses import PAGES, short_book

MARGIN = 22 / 25.4 * 72  # points, above and below the text


def squeezed(text):
    return "".join(text.split())


@pytest.fixture(scope="module")
def chromium():
    try:
        return printing.find_chromium()
    except CourseError as missing:
        pytest.skip(str(missing))


@pytest.fixture(scope="module")
def pdf(book, chromium):
    return PdfReader(printing.print_book(book.root, chromium))


@pytest.fixture(scope="module")
def sheets(pdf):
    """For each sheet: its text without spaces, and the fraction that is blank below that text."""

    def read(sheet):
        heights = []

        def note(text, page_matrix, text_matrix, *_):
            if text.strip():
                heights.append(text_matrix[5] * page_matrix[3] + page_matrix[5])

        text = squeezed(sheet.extract_text(visitor_text=note))
        lowest = min(height for height in heights if height > MARGIN - 5)  # not the page number
        return text, (lowest - MARGIN) / (float(sheet.mediabox.height) - 2 * MARGIN)

    return list(map(read, pdf.pages))


@pytest.fixture(scope="module")
def text(sheets):
    return "".join(text for text, _ in sheets)


@pytest.fixture(scope="module")
def articles(book):
    return [book.page(name).article for name in PAGES]


def everywhere(articles, selector):
    return [found for article in articles for found in article.select(selector)]


def sheet_of(pdf, anchor):
    return pdf.get_destination_page_number(pdf.named_destinations[f"/page-{anchor}"]) + 1


@pytest.mark.long
def test_it_shows_what_the_pages_fold_away(text, articles):
    assert text.count("SolutiontoExercise") == len(everywhere(articles, "div.exercise"))
    assert text.count("Notthisone.") == len(everywhere(articles, ".option.wrong"))
    assert "Runandcheck" not in text


@pytest.mark.long
def test_the_contents_give_page_numbers(sheets):
    start = next(number for number, (text, _) in enumerate(sheets, 1) if "CHAPTER4" in text)
    assert f"4Convexity{start}" in sheets[1][0]


@pytest.mark.long
def test_a_still_is_described_in_place_of_what_to_move(text, articles):
    for figure in everywhere(articles, ".interactive"):
        assert squeezed(figure.img["alt"])[:25] in text
        assert squeezed(figure.figcaption.text)[-40:] not in text


@pytest.mark.long
def test_a_link_gives_its_address_or_its_page(pdf, sheets, text, articles):
    for link in everywhere(articles, "a[href^=http]"):
        assert f"<{link['href']}>" in text
    # On paper a still, with a caption of its own, takes an interactive figure's place.
    within = everywhere(articles, "a.reference:not([href^=http], .interactive > figcaption a)")
    assert len(re.findall(r"p\.\d", text)) >= len(within) > 100
    number = sheet_of(pdf, "09-accuracy-the-condition-number")
    assert "Theconditionnumber" in sheets[number - 1][0]
    assert f"conditionnumberp.{number}" in text


@pytest.mark.long
def test_few_sheets_within_a_chapter_are_a_third_blank(pdf, sheets):
    """A figure cannot be split, so a few gaps before tall ones are unavoidable."""
    starts = [sheet_of(pdf, name.removeprefix("book/")) for name in PAGES[1:]]
    last_sheets = {1, 2, *(start - 1 for start in starts), len(sheets)}
    blank = {n: round(part, 2) for n, (_, part) in enumerate(sheets, 1) if n not in last_sheets}
    gaps = {number: part for number, part in blank.items() if part > 1 / 3}
    assert len(gaps) <= 0.02 * len(sheets) and max(blank.values()) < 0.45, gaps


def test_the_site_links_to_a_pdf_only_while_it_has_a_current_one(tmp_path, chromium):
    book = short_book(tmp_path, index="# Front")
    book.build("--pdf")
    for name in ("book/index", "search"):
        address = book.page(name).select_one("#contents .pdf-link")["href"]
        linked = (book.html / name).parent / address
        assert linked.read_bytes() == (book.root / "_build/book.pdf").read_bytes()

    assert "linreg build --pdf" in book.build().stdout
    assert not book.page("book/index").select(".pdf-link") and not linked.exists()
