"""The pages, the figures and Python in the page, in Firefox.

pytest runs the tests imported below a second time here, where `browser` is Firefox. The rest need
touch or print emulation, which only Chromium's driver has, or do not depend on the browser.
"""

# ruff: noqa: F401
import pytest
from playwright.sync_api import expect

from tests.browser import firefox, visit
from tests.course.book.courses import PAGES
from tests.course.book.test_interactive_controls import (
    desktop,
    phone,
    test_keyboard,
    test_mouse,
    test_nothing_falls_apart_at_the_ends_of_the_ranges,
)
from tests.course.book.test_pages import (
    UNFOLD,
    test_each_option_of_a_quiz_answers_with_its_reason,
    test_on_a_phone_the_contents_open_by_keyboard_and_close_on_a_choice,
    test_the_sidebar_marks_the_section_that_is_being_read,
)
from tests.course.book.test_python_in_the_page import (
    exercise,
    test_an_endless_loop_can_be_stopped_in_a_book_opened_from_disk,
    test_an_error_shows_only_the_readers_own_lines,
    test_every_chapters_solution_passes_on_the_browsers_numpy,
    test_tab_indents_for_someone_typing_and_moves_on_for_someone_passing,
    test_the_editor_indents_keeps_the_draft_and_lets_the_focus_leave,
    test_the_starter_fails_with_a_reason_and_the_solution_passes,
)
from tests.course.book.test_search import (
    page,
    test_a_result_opens_at_the_word_and_back_returns_to_the_results,
    test_each_way_to_write_r_squared_is_the_same_word,
)
from tests.course.book.test_slides import (
    deck,
    first,
    test_a_handle_stays_under_the_pointer_on_a_large_screen,
    test_the_keys_turn_the_page_after_a_figure_is_used,
)

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def browser():
    with firefox() as launched:
        yield launched


@pytest.mark.parametrize("name", PAGES)
def test_a_page_loads_without_errors_and_fits_a_phone(browser, site, name):
    with visit(browser, f"{site}{name}.html") as tab:
        expect(tab.page.locator("figure.interactive:not(.mounted)")).to_have_count(0)
        tab.page.evaluate(UNFOLD)
        assert tab.sideways_scroll() + tab.errors + tab.other_hosts == []
