"""The course's own decks, as a lecturer presents them. test_slide_building.py has the notation."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from autograder.book import printing
from tests.course.book.courses import CHAPTERS
from tests.course.book.decks import SQUARE, WIDE, projector
from tests.course.book.interactive import Figure

NAMES = [Path(chapter).name for chapter in CHAPTERS]
LECTURE_QUIZZES = {
    "01-the-problem": "Which column is her dependent variable?",
    "02-matrix-form": "coefficients is fitted to",
    "03-least-squares": "has a row for each of",
    "04-convexity": "when zero is not among the eigenvalues",
}


def by_default(names):
    """Every deck, with all but these left to the long tests."""
    return [pytest.param(name, marks=[] if name in names else pytest.mark.long) for name in NAMES]


def editions(book, name):
    """The deck's file with the downloads, and the one without them if that reads differently."""
    depends = "% if data" in "".join(
        (book.root / f"{folder}/{name}.md").read_text("utf-8") for folder in ("book", "book/slides")
    )
    return [book.html, book.html_without_data] if depends else [book.html]


def words(tag):
    return " ".join(tag.text.split())


def figures(page):
    return {figure["data-figure"] for figure in page.select(".interactive")}


@pytest.mark.parametrize("name", NAMES)
def test_a_deck_is_a_lecture_of_fifty_minutes(book, name):
    for folder in editions(book, name):
        deck, chapter = book.page(f"slides/{name}", folder), book.page(f"book/{name}", folder)
        slides = deck.select("section")
        assert sum(float(slide["data-timing"]) for slide in slides) == 50 * 60
        assert all(len(slide.select(".notes > *")) > 1 for slide in slides)  # besides the timing
        assert sum("Expect:" in slide.aside.text for slide in slides) >= 5
        assert any(heading.text.startswith("Your turn") for heading in deck.select("h2"))
        assert len(deck.select(".clicker")) >= 2
        assert figures(deck) == figures(chapter)
        assert chapter.select_one(".slides-link")["href"] == f"../slides/{name}.html"
        assert deck.select_one(".course").text.endswith(f"Chapter {NAMES.index(name) + 1}")
        if name in LECTURE_QUIZZES:
            assert any(LECTURE_QUIZZES[name] in words(quiz) for quiz in deck.select(".clicker"))
        for box in deck.select(".admonition[id]"):  # a theorem keeps its number
            title = chapter.find(id=box["id"]).select_one(".admonition-title")
            assert words(box.select_one(".admonition-title")) == words(title)
        for link in deck.select("a[href]:not([href^=http])"):
            page, _, anchor = link["href"].partition("#")
            target = (folder / "slides" / page).read_text("utf-8")
            assert not anchor or f'id="{anchor}"' in target, link


@pytest.fixture(scope="module")
def deck(browser):
    with projector(browser) as opened:
        yield opened


@pytest.mark.parametrize("name", by_default(NAMES[::2]))
@pytest.mark.sample(2)
def test_every_slide_fits_every_figure_moves_and_no_host_is_called(deck, book, name):
    present(deck, book.html / f"slides/{name}.html", WIDE)


@pytest.mark.long
@pytest.mark.parametrize("name", NAMES)
def test_the_same_at_four_by_three_and_without_the_downloads(deck, book, name):
    for folder in editions(book, name):
        present(deck, folder / f"slides/{name}.html", SQUARE)


def present(deck, path, size):
    deck.open(path, size)
    faults = deck.step_through()
    for name in re.findall(r'data-figure="(.+?)"', path.read_text("utf-8")):
        go_to(deck, f"[data-figure={name}]")
        move(Figure(deck.tab, name))
        faults += deck.faults()
    assert faults + deck.tab.raw_tex() + deck.tab.errors + deck.tab.other_hosts == []


def move(figure):
    """Use its first control with the mouse."""
    before = figure.drawing()
    control = figure.stage.locator(".ix-handle, [type=range], button").first
    box = control.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    figure.page.mouse.move(x, y)
    figure.page.mouse.down()
    if control.get_attribute("type") != "button":
        figure.page.mouse.move(x + 40, y - 40)
        if figure.drawing() == before:  # a slider may have started just there
            figure.page.mouse.move(x - 40, y - 40)
    figure.page.mouse.up()
    assert figure.drawing() != before


@pytest.fixture
def first(deck, book):
    deck.open(book.html / f"slides/{NAMES[0]}.html", {"width": 1920, "height": 1080})
    return deck


def go_to(deck, selector):
    """The first slide that has such an element, before any of its steps."""
    index = "(css) => Reveal.getSlides().findIndex((slide) => slide.querySelector(css))"
    deck.show(deck.page.evaluate(index, selector))
    deck.page.evaluate("Reveal.navigateFragment(-1)")
    return deck.page.locator("section.present")


def test_a_handle_stays_under_the_pointer_on_a_large_screen(first):
    handle = go_to(first, ".ix-handle").locator(".ix-handle").first
    start = handle.bounding_box()
    x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
    first.page.mouse.move(x, y)  # not hover(), which scrolls the slide for a moment in Firefox
    first.page.mouse.down()
    first.page.mouse.move(x, y - 120)
    assert start["y"] - handle.bounding_box()["y"] == pytest.approx(120, abs=10)


def test_the_keys_turn_the_page_after_a_figure_is_used(first):
    slide = go_to(first, ".ix-handle")
    number = first.page.evaluate("Reveal.getIndices().h")
    for use, key in [("click", "ArrowRight"), ("focus", "PageDown")]:
        go_to(first, ".ix-handle")
        getattr(slide.locator(".ix-handle").first, use)()
        first.page.keyboard.press(key)
        assert first.page.evaluate("Reveal.getIndices().h") == number + 1

    go_to(first, ".ix-handle").locator(".ix-handle").first.focus()  # as by Tab
    first.page.keyboard.press("ArrowRight")
    assert first.page.evaluate("Reveal.getIndices().h") == number


def test_a_quiz_gives_nothing_away_until_the_next_step(first):
    slide = go_to(first, ".clicker")
    look = "(choices) => choices.map((choice) => getComputedStyle(choice).borderColor)"
    assert len(set(slide.locator(".choice").evaluate_all(look))) == 1
    expect(slide.locator(".answer")).to_be_hidden()
    first.page.keyboard.press("Space")
    assert len(set(slide.locator(".choice").evaluate_all(look))) == 2
    expect(slide.locator(".answer")).to_contain_text("C is right.")
    expect(slide.locator(".answer")).to_be_visible()
    assert first.tab.axe_findings() == []


def test_the_speaker_view_works_from_disk_and_opens_at_the_current_slide(first):
    first.show(2)
    with first.page.expect_popup() as opened:
        first.page.keyboard.press("s")
    speaker = opened.value
    notes = speaker.locator(".speaker-controls-notes .value")
    current = speaker.frame_locator("#current-slide iframe").locator("section.present")
    expect(current).to_contain_text("No rule gets every man right", timeout=60_000)
    expect(notes).to_contain_text("Minute 7 to 9", timeout=60_000)
    go_to(first, ".clicker")
    expect(notes).to_contain_text("A is wrong. She already has this", timeout=60_000)
    expect(current).to_contain_text("A planner", timeout=60_000)
    speaker.close()
    assert first.tab.errors + first.tab.other_hosts == []


@pytest.mark.parametrize("name", by_default(NAMES[:1]))
def test_a_deck_prints_one_slide_to_a_page(browser, book, name, tmp_path):
    # A site of its own, because other tests read the shared one at the same time.
    site = tmp_path / "_build/html"
    (site / "slides").mkdir(parents=True)
    for folder in ("_static", "_images"):
        (site / folder).symlink_to(book.html / folder)
    (copy := site / f"slides/{name}.html").write_bytes(
        (book.html / f"slides/{name}.html").read_bytes()
    )

    pages = PdfReader(printing.print_deck(copy, printing.find_chromium())).pages

    slides = book.page(f"slides/{name}").select("section")
    assert len(pages) == len(slides)
    for page, slide in zip(pages, slides, strict=True):
        text = "".join(page.extract_text().split())
        assert page.mediabox.width / page.mediabox.height == pytest.approx(16 / 9, abs=0.01)
        assert "".join(slide.select_one("h1, h2").find(string=True).split())[:6] in text
        assert ("isright." in text) >= bool(slide.select(".clicker"))
        assert "Expect:" not in text and "Reset" not in text
