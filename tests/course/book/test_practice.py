"""Practice problems in the built book."""

import json

import pytest
import yaml
from playwright.sync_api import expect

from autograder.problems.definitions import ProblemGenerator, WrittenQuestion
from autograder.problems.formatting import decimal
from autograder.problems.loading import load
from autograder.problems.variants import published
from tests.browser import visit
from tests.course.book.courses import CHAPTERS, short_book
from tests.course.book.test_secrecy import published as every_byte
from tests.notebooks import REPOSITORY

FIRST_VARIANT = "Math.random = () => 0.999; null"
OWN = """
from fractions import Fraction
from autograder.problems import Problem, Subquestion, generator, written

@generator("Share <b>")
def share(rng):
    return Problem(
        f"Variant {rng.randint(1, 10**6)}.",
        Subquestion("One.", Fraction(-3, 4), "So.", {"losing the $-$ sign": Fraction(3, 4)}),
        Subquestion("Two.", Fraction(2, 3), "The working.", {"a slip": 1170, "another": 1.25}),
        Subquestion("Three.", "a  <b>", "So.", {"guessing": "c"}, options=["a  <b>", "c"]),
    )

@generator("For exams only", practice=False)
def hidden(rng):
    return Problem("A secret question.", Subquestion("One.", 1, "So."))

written("Essay", "A secret essay.", (1, "A secret solution."))
"""


def of_kind(kind, page):
    return [one for one in load(REPOSITORY, page.rpartition("/")[2]) if isinstance(one, kind)]


@pytest.fixture(scope="module")
def own(tmp_path_factory):
    book = short_book(tmp_path_factory.mktemp("own"), index="# Front", mine="# Mine", bare="# Bare")
    contents = (book.root / "_toc.yml").read_text()
    book.write("_toc.yml", contents.replace("chapters:", "options: {numbered: 1}\nchapters:"))
    book.write("problems/mine.py", OWN)
    for suffix in ("md", "html"):
        book.write(f"exams/7/solutions.{suffix}", "# A secret paper")
    # An upgrade keeps an edited _config.yml of 1.0.0, which excludes neither folder.
    settings = yaml.safe_load((book.root / "_config.yml").read_text("utf-8"))
    for name in ("exams", "problems"):
        settings["exclude_patterns"].remove(name)
    book.write("_config.yml", yaml.safe_dump(settings))
    book.build()
    return book


def test_only_the_generators_of_the_books_chapters_are_published(own):
    assert [button.text for button in own.page("book/mine").select(".choices button")] == [
        "Share <b>"
    ]
    assert not own.page("book/bare").select(".practice")
    everything = every_byte(own.html)
    assert b"The working." in everything
    assert b"A secret" not in everything and b"Fit three rows" not in everything


def test_an_answer_is_read_as_people_type_it_and_a_mistake_is_named(browser, own):
    with visit(browser, (own.html / "book/mine.html").as_uri()) as tab:
        box = tab.page.locator(".practice")
        box.get_by_role("button", name="Share").click()
        verdicts = box.get_by_role("status")

        def says(part, typed):
            box.get_by_role("textbox").nth(part).fill(typed)
            expect(verdicts.nth(part)).to_be_empty()
            tab.page.keyboard.press("Enter")
            return verdicts.nth(part).inner_text()

        for typed in ("-3/4", "−0,75", " - 6 / 8 ", "-.75", "3/-4", "-1,5/2", "-¾"):
            assert says(0, typed) == "Right.", typed
        for typed in ("abc", "1/0", "-0 3/4", "1½", "1,2,3", "0x1", "-0.75 or 1"):
            assert says(0, typed).startswith("Type one number"), typed
        assert says(0, "0.75").startswith("Not yet. Likely mistake: losing the")
        expect(verdicts.first.locator(".katex")).to_have_count(1)
        assert [says(1, typed).split(".")[0] for typed in ("0.667", "0,666", "0.67", "0.7")] == [
            *("Right", "Right", "Close", "Not yet")
        ]
        assert "a slip" in says(1, "1,170") and "another" in says(1, "1,250")
        for index, verdict in ((2, "Not yet. Likely mistake: guessing."), (1, "Right.")):
            box.get_by_role("combobox", name="Three.").select_option(index=index)
            box.get_by_role("button", name="Check").click()
            expect(verdicts.last).to_have_text(verdict)

        expect(box.get_by_text("The working.")).to_be_hidden()
        box.locator("summary").click()
        expect(box.get_by_text("The working.")).to_be_visible()
        before = box.locator(".stem").inner_text()
        box.get_by_role("button", name="Another problem").click()
        expect(box.locator(".stem")).not_to_have_text(before)
        expect(box.locator(".stem")).to_be_focused()
        expect(box.get_by_text("The working.")).to_be_hidden()
        assert tab.errors == []
        tab.page.emulate_media(media="print")
        expect(box).to_be_hidden()


@pytest.mark.long
def test_a_faulty_generator_stops_the_build_and_no_problems_do_not(own, tmp_path):
    book = short_book(tmp_path, index="# Front", mine="# Mine")
    book.write("_toc.yml", (own.root / "_toc.yml").read_text().replace("- file: book/bare\n", ""))
    book.write("problems/mine.py", OWN.replace("$-$", "$x^$"))
    message = book.build(expect=1).stderr
    assert "problems/mine.py, line 5: " in message and "Mend its TeX" in message
    (book.root / "problems").rename(book.root / "elsewhere")
    book.build()
    assert not book.page("book/mine").select(".practice")


@pytest.mark.parametrize(
    "page",
    [pytest.param(page, marks=[] if "07" in page else [pytest.mark.long]) for page in CHAPTERS],
)
@pytest.mark.long
def test_a_chapters_problems_can_be_worked_on_a_phone(browser, site, page):
    with visit(browser, f"{site}{page}.html", width=360) as tab:
        tab.page.evaluate(FIRST_VARIANT)
        box = tab.page.locator("#exercises .practice")
        loaded = tab.page.evaluate("performance.getEntries().map((file) => file.name)")
        assert not [name for name in loaded if "/practice/" in name]
        for generator in of_kind(ProblemGenerator, page):
            box.get_by_role("button", name=generator.title).click()
            expect(box.get_by_role("button", pressed=True)).to_have_text(generator.title)
            parts = published(generator)[0].parts
            for field, part in zip(box.locator("input, select").all(), parts, strict=True):
                if part.options:
                    field.select_option(part.answer)
                else:
                    field.fill(decimal(part.answer, places=3))
            box.get_by_role("button", name="Check").click()
            expect(box.get_by_role("status")).to_have_text(["Right."] * len(parts))
            box.locator("summary").click()
            assert tab.page.evaluate("document.documentElement.scrollWidth") <= 360
            assert not box.locator(".katex-error").count() and "\\" not in box.inner_text()
        box.evaluate("(box) => box.closest('article').replaceChildren(box)")  # so axe is quick
        assert tab.problems() == []


def test_every_chapter_has_practice_and_no_written_question_is_in_the_book(book):
    everything = every_byte(book.html)
    for page in CHAPTERS:
        assert len(book.page(page).select("#exercises .choices button")) >= 3
        for question in of_kind(WrittenQuestion, page):
            for text in (question.text, *(step for _, step in question.scheme)):
                words = max((line.strip() for line in text.replace("$", "\n").split("\n")), key=len)
                assert len(words) < 50 or json.dumps(words)[1:-1].encode() not in everything
