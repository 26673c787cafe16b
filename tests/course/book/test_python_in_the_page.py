"""A {try-python} exercise, worked in Chromium on the Pyodide that is served with the book."""

import pytest
from playwright.sync_api import expect

from tests.browser import visit
from tests.course.book.courses import CHAPTERS

CHAPTER = "book/01-the-problem.html"
PATIENCE = 60_000  # milliseconds, for Python to start on a busy machine
LOADED = "performance.getEntriesByType('resource').filter(({name}) => name.includes('/python/'))"


class Exercise:
    def __init__(self, tab):
        self.tab = tab
        self.box = tab.page.locator(".try-python").first
        self.editor = self.box.get_by_role("textbox")
        self.result = self.box.get_by_role("status")
        self.solution = self.box.locator(".fold pre").text_content()

    def press(self, name):
        self.box.get_by_role("button", name=name).click()

    def run(self, code, ends):
        self.editor.fill(code)
        self.editor.press("Control+Enter")
        expect(self.result).to_have_attribute("data-state", ends, timeout=PATIENCE)
        return self.result.locator("pre").text_content()


@pytest.fixture(scope="module")
def exercise(browser, site):
    """One page for the tests that run code, since Python takes seconds to start."""
    with visit(browser, site + CHAPTER) as tab:
        assert tab.page.evaluate(LOADED) == []
        yield Exercise(tab)
        assert tab.errors + tab.other_hosts == []


def test_the_starter_fails_with_a_reason_and_the_solution_passes(exercise):
    starter = exercise.box.locator(".starter pre").text_content()
    assert "expected" in exercise.run(starter, ends="failed")
    exercise.run(exercise.solution, ends="passed")


def test_an_error_shows_only_the_readers_own_lines(exercise):
    printed = exercise.run("import numpy as np\nprint('<b>so far')\nnp.linalg.inv([[0]])", "error")
    assert printed.startswith('<b>so far\n  File "your code", line 3')
    assert "Singular matrix" in printed and printed.count("File") == 1


def test_a_run_keeps_no_names_from_the_last(exercise):
    exercise.run(exercise.solution, ends="passed")
    assert "NameError" in exercise.run("", ends="failed")


def test_every_chapters_solution_passes_on_the_browsers_numpy(exercise, book):
    check = exercise.box.locator("template")
    replace = "(check, text) => check.content.replaceChildren(text)"
    own = check.evaluate("(check) => check.content.textContent")
    for box in (box for chapter in CHAPTERS for box in book.page(chapter).select(".try-python")):
        check.evaluate(replace, str(box.template.string))
        exercise.run(box.select_one(".fold pre").text, ends="passed")
    check.evaluate(replace, own)


def test_an_endless_loop_can_be_stopped_in_a_book_opened_from_disk(browser, book):
    with visit(browser, (book.html / CHAPTER).as_uri()) as tab:
        exercise = Exercise(tab)
        exercise.run("while True:\n    print('again')", ends="running")
        expect(exercise.result).to_contain_text("The rest of the output is left out")
        exercise.press("Stop")
        expect(exercise.result).to_contain_text("Stopped.")
        exercise.run(exercise.solution, ends="passed")
        assert tab.errors + tab.other_hosts == []


def test_a_failed_download_is_reported_and_tried_again(browser, site):
    with visit(browser, site + CHAPTER) as tab:
        exercise = Exercise(tab)
        tab.page.route("**/python/*", lambda route: route.abort())
        exercise.run("pass", ends="broken")
        with tab.page.expect_request("**/python/numpy.zip.js"):
            exercise.press("Run and check")


def test_the_editor_indents_keeps_the_draft_and_lets_the_focus_leave(browser, site):
    with visit(browser, site + CHAPTER) as tab:
        exercise, keyboard = Exercise(tab), tab.page.keyboard
        starter = exercise.editor.input_value()
        exercise.editor.clear()
        keyboard.type("if x:\ny\n")
        keyboard.press("Backspace")
        keyboard.type("z")
        keyboard.press("Tab")
        expect(exercise.box.get_by_role("button", name="Run and check")).to_be_focused()

        tab.page.reload()
        expect(exercise.editor).to_have_value("if x:\n    y\nz")

        exercise.press("Start again")
        expect(exercise.editor).to_have_value(starter)
        keyboard.press("Control+z")
        expect(exercise.editor).to_have_value("if x:\n    y\nz")
