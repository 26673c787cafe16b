"""A {try-python} exercise, worked in Chromium on the Pyodide that is served with the book."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.browser import visit
from tests.course.book.courses import CHAPTERS
from tests.course.book.page_exercises import WITH_OWN_CHECK

CHAPTER = "book/01-the-problem.html"
PATIENCE = 240_000  # milliseconds, for Python to start on a busy machine
# The search for the line stops by the clock, so on a busy machine it would find nothing.
LONGER_SEARCH = "from autograder.checks.pointers import advice; advice.SECONDS = 60"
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

    @contextmanager
    def checked_by(self, check):
        """With another exercise's check, which saves starting Python on another page."""
        template = self.box.locator("template")
        own = template.evaluate("(check) => check.content.textContent")
        replace = "(check, text) => check.content.replaceChildren(text)"
        template.evaluate(replace, str(check))
        try:
            yield
        finally:
            template.evaluate(replace, own)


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
    assert "no function called item_vector" in exercise.run("", ends="failed")


def test_every_chapters_solution_passes_on_the_browsers_numpy(exercise, book):
    for box in (box for chapter in CHAPTERS for box in book.page(chapter).select(".try-python")):
        with exercise.checked_by(box.template.string):
            exercise.run(box.select_one(".fold pre").text, ends="passed")


@pytest.mark.parametrize(
    ("chapter", "right", "wrong", "said"),
    [
        (2, "(y - predicted) ** 2", "y**2 - predicted**2", "squaring before subtracting"),
        (3, "np.allclose(X.T @ e, 0)", "np.all(X.T @ e < 1e-9)", "letting negative dot products"),
        (6, "np.allclose(X @ beta, ones)", "(X == 1).sum() > 1", "entries that are 1"),
        (7, "t_star * ses", "t_star", "leaving out the standard errors"),
        (9, "np.mean(centred**2)", "np.var(x)", "the library function `var`"),
        (9, "np.mean(centred**2)", "x.std() ** 2", "the library function `std`"),
        (2, "** 2", "^ 2", "a power is written `a ** 2`"),
        (2, "return np.argmax(squares)", "print(np.argmax(squares))", "Printing a result"),
        (2, "argmax(squares)", "argmax(sqaures)", "Look at line 6: return np.argmax(sqaures)"),
        (5, "c @ beta[1:]", "c @ beta[:-1]", "Look at line 6: moved[0] += c @ beta[:-1]"),
    ],
)
def test_a_wrong_answer_is_told_why(exercise, book, chapter, right, wrong, said):
    box = book.page(CHAPTERS[chapter - 1]).select_one(".try-python")
    code = box.select_one(".fold pre").text.replace(right, wrong)
    with exercise.checked_by(f"{LONGER_SEARCH}\n{box.template.string}"):
        assert said in exercise.run(code, ends="failed")
    expect(exercise.result).to_contain_text("Not yet.")


def test_an_exercise_can_bring_its_own_check(exercise):
    starter, solution, check = (
        part.split("```")[0] for part in WITH_OWN_CHECK.split("```python")[1:]
    )
    with exercise.checked_by(check):
        assert "Multiply by two." in exercise.run(starter, ends="failed")
        exercise.run(solution, ends="passed")


def test_right_is_withdrawn_when_the_code_changes(exercise):
    exercise.run(exercise.solution, ends="passed")
    exercise.editor.press("x")
    expect(exercise.result).to_have_attribute("data-state", "edited")
    expect(exercise.result).not_to_contain_text(re.compile("right", re.IGNORECASE))
    exercise.editor.press("Backspace")
    expect(exercise.result).to_contain_text("Right.")


def test_right_is_not_given_to_code_that_changed_during_the_run(exercise):
    edit_at_once = """(box) => {
      box.querySelector(".run").click();
      box.querySelector("textarea").value = "wrong";
    }"""
    exercise.editor.fill(exercise.solution)
    exercise.box.evaluate(edit_at_once)
    expect(exercise.result).to_have_attribute("data-state", "edited", timeout=PATIENCE)


@pytest.mark.long
def test_a_change_to_numpy_does_not_outlast_its_run(exercise):
    sound = "import numpy as np\nprint(np.mean([1, 3]), np.array([1 / 3]), np.float64(0) / 0)"
    for harm in ("np.mean = 3", "np.set_printoptions(precision=1); np.seterr(all='raise')"):
        exercise.run(f"import numpy as np\n{harm}", ends="failed")
        assert "2.0 [0.33333333] nan" in exercise.run(sound, ends="failed")


@pytest.mark.long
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
        keyboard.press("Escape")
        keyboard.press("Tab")
        expect(exercise.box.get_by_role("button", name="Run and check")).to_be_focused()

        tab.page.reload()
        expect(exercise.editor).to_have_value("if x:\n    y\nz")

        exercise.press("Start again")
        expect(exercise.editor).to_have_value(starter)
        keyboard.press("Control+z")
        expect(exercise.editor).to_have_value("if x:\n    y\nz")


def test_tab_indents_for_someone_typing_and_moves_on_for_someone_passing(browser, site):
    with visit(browser, site + CHAPTER) as tab:
        exercise, keyboard = Exercise(tab), tab.page.keyboard
        run = exercise.box.get_by_role("button", name="Run and check")
        exercise.editor.clear()
        keyboard.type("a\n")
        keyboard.press("Tab")
        keyboard.type("b c")
        expect(exercise.editor).to_have_value("a\n    b c")
        expect(exercise.result).to_have_text("")

        keyboard.press("Control+a")
        keyboard.press("Tab")
        expect(exercise.editor).to_have_value("    a\n        b c")
        keyboard.press("Shift+Tab")
        keyboard.press("Shift+Tab")
        expect(exercise.editor).to_have_value("a\nb c")

        run.focus()
        keyboard.press("Shift+Tab")
        expect(exercise.editor).to_be_focused()
        keyboard.press("Tab")
        expect(run).to_be_focused()
