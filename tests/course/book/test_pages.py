"""Every page in Chromium, served from a sub-path, and the things that a reader does there."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import PHONE_WIDTH, serve, visit
from tests.course.book.courses import PAGES

WEIGHT = "performance.getEntries().reduce((total, file) => total + (file.decodedBodySize ?? 0), 0)"
UNFOLD = "document.querySelectorAll('details').forEach((fold) => (fold.open = true))"
CHAPTER = "book/03-least-squares.html"


def assert_sound_in_both_themes(browser, address):
    with visit(browser, address) as tab:
        expect(tab.page.locator("figure.interactive:not(.mounted)")).to_have_count(0)
        tab.page.evaluate(UNFOLD)
        assert tab.problems() == []
        assert tab.page.evaluate(WEIGHT) < 2_000_000

        tab.page.get_by_role("button", name="Dark theme").click()
        expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
        tab.page.set_viewport_size({"width": PHONE_WIDTH, "height": 700})
        # The rules that a change of colour or width can break.
        rules = ["color-contrast", "link-in-text-block", "scrollable-region-focusable"]
        assert tab.sideways_scroll() + tab.axe_findings(rules) + tab.errors == []


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.sample(2)
def test_a_page_is_sound(browser, site, page):
    assert_sound_in_both_themes(browser, f"{site}{page}.html")


@pytest.mark.long
def test_the_case_studies_are_sound_without_their_data(browser, book):
    with serve(book.html_without_data) as site:
        assert_sound_in_both_themes(browser, site + "book/08-case-studies.html")


def test_the_sidebar_marks_the_section_that_is_being_read(browser, site):
    with visit(browser, site + "book/09-accuracy.html") as tab:
        page = tab.page
        page.set_viewport_size({"width": 1280, "height": 450})  # too short for the whole sidebar
        marked = page.locator("#contents [aria-current]")
        expect(marked).to_have_count(0)
        # A subsection counts as the section that it is in.
        for place, heading in [("centring", "Scaling the columns"), ("summary", "Summary")]:
            page.locator(f"#{place}").evaluate("(section) => section.scrollIntoView()")
            expect(marked).to_have_text(heading)
            expect(marked).to_be_in_viewport()
        page.keyboard.press("End")
        expect(marked).to_have_text("Assignment")
        page.get_by_role("navigation").get_by_role("link", name="Counting digits").click()
        expect(marked).to_have_text("Counting digits")


def test_each_option_of_a_quiz_answers_with_its_reason(browser, site):
    with visit(browser, site + CHAPTER) as tab:
        quiz = tab.page.locator(".quiz").first
        wrong, right = quiz.locator(".wrong").first, quiz.locator(".right").first
        expect(quiz.locator(".reason:visible")).to_have_count(0)

        wrong.locator("summary").click()
        expect(wrong.locator(".reason")).to_be_visible()
        expect(wrong.locator(".verdict")).to_have_text("Not this one.")
        expect(right.locator(".reason")).to_be_hidden()

        right.locator("summary").press("Enter")
        expect(right.get_by_text("Right.")).to_be_visible()


def test_on_a_phone_the_contents_open_by_keyboard_and_close_on_a_choice(browser, site):
    with visit(browser, site + CHAPTER, width=PHONE_WIDTH) as tab:
        section = tab.page.locator("#contents").get_by_text("The gradient")
        expect(section).to_be_hidden()
        tab.page.get_by_role("button", name="Contents").press("Enter")
        section.click()
        expect(section).to_be_hidden()
        expect(tab.page.locator("#the-gradient > h2")).to_be_in_viewport()


def test_the_theme_follows_the_system_until_the_reader_chooses(browser, site):
    with visit(browser, site + "book/index.html", theme="dark") as tab:
        expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
        tab.page.get_by_role("button", name="Dark theme", pressed=True).click()
        tab.page.reload()
        expect(tab.page.locator("html")).to_have_attribute("data-theme", "light")


@pytest.mark.parametrize(("scripts", "medium"), [(False, "screen"), (True, "print")])
def test_a_still_stands_in_without_scripts_and_on_paper(browser, site, scripts, medium):
    with visit(browser, site + CHAPTER, java_script_enabled=scripts) as tab:
        tab.page.emulate_media(media=medium)
        expect(tab.page.locator(".interactive-still img").first).to_be_visible()
        expect(tab.page.locator(".interactive-stage").first).to_be_hidden()
        expect(tab.page.locator(".still-caption").first).to_be_visible()
        expect(tab.page.locator(".interactive figcaption").first).to_be_hidden()


def test_the_styles_for_paper_override_those_for_the_screen(browser, site):
    with visit(browser, site + CHAPTER) as tab:
        tab.page.emulate_media(media="print")
        assert tab.page.locator(".cell_output img").first.bounding_box()["width"] < 450


def test_on_a_phone_no_line_ends_inside_a_short_formula_or_a_reference(browser, site):
    split = """(all) => all.filter((part) => {
      const boxes = [...part.getClientRects()];
      return boxes.at(-1).top > boxes[0].top + 15;
    }).map((part) => part.textContent)"""
    with visit(browser, site + "book/07-uncertainty.html", width=PHONE_WIDTH) as tab:
        tab.page.evaluate(UNFOLD)
        short = tab.page.locator("math", has_text=re.compile(r"^.{3,12}$"))
        references = tab.page.locator("article a", has_text=re.compile(r"^Theorem"))
        for parts in (tab.page.locator("span.math", has=short), references):
            assert parts.count() > 3 and parts.evaluate_all(split) == []


def test_the_page_checks_see_each_kind_of_fault(browser, tmp_path):
    with serve(tmp_path) as site, serve(tmp_path) as elsewhere:
        (tmp_path / "faulty.html").write_text(
            rf"""<!DOCTYPE html><html lang="en"><title>Faulty</title><script>no_such_name</script>
            <p style="width: 500px">\beta</p><img src="{elsewhere}picture.png">"""
        )
        with visit(browser, site + "faulty.html") as tab:
            found = "\n".join(tab.problems())
    for fault in ("another host", "script error", "raw TeX", "axe image-alt", "508 px wide"):
        assert fault in found
