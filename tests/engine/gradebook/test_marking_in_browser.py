"""Markers at the marking page, with the keyboard alone."""

import contextlib

import pytest

from autograder.reports.sheet_rows import marking_page, owner_key, owner_of
from tests.browser import browser, visit  # noqa: F401
from tests.engine.gradebook import term as terms
from tests.engine.gradebook.rubrics import AFFINE, SCALE, SUMS, rubric, worth
from tests.engine.lms.generated import Person
from tests.engine.reports.classes import MARKUP, PNG
from tests.engine.reports.test_in_browser import ESSAY, TABLE

PEOPLE = {
    f"{n}ito-canvas-{200 + i}": Person("Ito", n.title(), n, 200 + i)
    for i, n in enumerate(["abe", "baba", "chiba", "doi", "endo", "fujii", "goto"])
}
ABE, BABA, CHIBA, DOI, ENDO, FUJII, GOTO = PEOPLE
BOTH = "It keeps sums and multiples."
# Each answer, the keys that mark it, and the score out of 100 that follows.
CLASS = {
    ABE: (BOTH, "a", "100"),
    BABA: (f" {BOTH}\n", "a", "100"),
    CHIBA: ("It keeps sums.", "1", "90"),
    DOI: ("Sums, and perhaps $cx$.", "1 2 2", "95"),
    ENDO: ("It is like $2x + 1$.", "Shift+Digit1 2 3", "85"),
    FUJII: ("No idea.", "0", "80"),
}
ADVICE = '=Name *both* properties; -see "chapter 1", né'


@pytest.fixture
def term(tmp_path, monkeypatch):
    monkeypatch.setattr(terms, "PEOPLE", PEOPLE)
    term = terms.Term(tmp_path)
    term.edit(rubric(SUMS, SCALE, AFFINE))
    for student, (why, *_) in CLASS.items():
        term.hand_in(student, term.paper(why=why))
    with terms.quick_engine():
        term.grade()
        yield term


class Marker:
    def __init__(self, tab, course):
        self.tab, self.page, self.course = tab, tab.page, course

    def press(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)

    def comment(self, text):
        self.page.keyboard.type(f"c{text}")

    def says(self, element):
        return self.page.inner_text(f"#{element}")

    def student(self):
        owner = owner_of(self.page.get_attribute("#work", "data-key"))
        return next(student for student in PEOPLE if owner_key("tiny", "why", student) == owner)

    def go_to(self, student):
        self.press("ArrowLeft " * len(PEOPLE))
        for _ in PEOPLE:
            if self.student() == student:
                return
            self.press("ArrowRight")
        pytest.fail(f"{student} is not in this share")

    def hand_back(self, key="Control+s"):
        with self.page.expect_download() as download:
            self.press(key)
        page = marking_page(self.course, "tiny")
        download.value.save_as(page.with_name(download.value.suggested_filename))

    def mark_all(self):
        """Types the advice for the first answer that loses points, and reuses it for the rest."""
        seen, typed = [], False
        while self.page.is_visible("#work"):
            seen.append(self.student())
            _, keys, score = CLASS[seen[-1]]
            self.press(keys)
            if score != "100":
                self.press("q") if typed else self.comment(ADVICE)
                typed = True
            self.press("Enter")
            if len(seen) == 1:
                self.page.reload()
        return seen


@contextlib.contextmanager
def marker(browser, term, name="Sam Lee", share=1, shares=1, **options):  # noqa: F811
    with visit(browser, marking_page(term.course, "tiny").as_uri(), **options) as tab:
        for text, key in [(name, "Tab"), (shares, "Tab"), (share, "Enter")]:
            tab.page.keyboard.type(str(text))
            tab.page.keyboard.press(key)
        yield Marker(tab, term.course)
        assert tab.errors == [] and tab.other_hosts == []


def test_two_markers_a_reload_and_a_late_hand_in(browser, term):  # noqa: F811
    with marker(browser, term, "Sam Lee", 1, 2) as sam, marker(browser, term, "Kim", 2, 2) as kim:
        seen = [sam.mark_all(), kim.mark_all()]
        assert sorted(map(len, seen)) == [2, 3]  # two answers are identical
        assert len({*seen[0], *seen[1]}) == 5 and "not yet saved" in sam.says("pending")
        sam.hand_back("Enter")
        assert sam.says("pending").endswith("saved, and not yet in the gradebook")

        term.hand_in(GOTO, term.paper(why="Linear maps keep sums."))
        term.grade(marks=True)
        sam.page.reload()
        kim.page.reload()
        assert sam.says("pending") == "Nothing to hand back"
        assert "not yet saved" in kim.says("pending")
        (late,) = (one for one in (sam, kim) if "1 left" in one.says("tabs"))
        late.press("Enter")
        assert late.student() == GOTO
        late.press("1 q Enter")
        late.hand_back()
        kim.hand_back()
    term.grade(marks=True)
    assert "not applied" not in term.report() and "Sam Lee" in term.report()
    assert term.upload() == {student: score for student, (*_, score) in CLASS.items()} | {
        GOTO: "90"
    }
    for student in (CHIBA, DOI, ENDO, FUJII, GOTO):
        feedback = term.course.feedback_page(student, "tiny").read_text("utf-8")
        assert "<p>=Name <em>both</em> properties; -see &quot;chapter 1&quot;, né</p>" in feedback
        assert "Gives the second property." in feedback and "SECRET" not in feedback


def test_a_second_tab_and_a_closed_one_lose_nothing(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        first = sam.page
        sam.page = second = first.context.new_page()
        second.goto(first.url)
        sam.go_to(CHIBA)
        sam.press("1")
        sam.page = first
        sam.go_to(DOI)
        sam.press("a")
        sam.comment("Half typed")
        second.wait_for_selector("#pending:has-text('2 marks not yet saved')")
        sam.page = first.context.new_page()
        first.close()
        second.close()
        sam.page.goto(marking_page(term.course, "tiny").as_uri())
        assert sam.student() == DOI and sam.page.input_value("#comment") == "Half typed"
        sam.hand_back()
    term.grade(marks=True)
    assert term.upload() == {CHIBA: "90", DOI: "100"}


def test_marks_follow_the_rubric_and_wait_to_be_confirmed(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        for student in (CHIBA, DOI):
            sam.go_to(student)
            sam.press("1")
        sam.go_to(min([ABE, BABA], key=lambda student: owner_key("tiny", "why", student)))
        assert sam.says("identical") == "2 identical, marked once"
        sam.press("s")
        sam.hand_back()
        term.edit(rubric(worth(SUMS, 3), SCALE, AFFINE))
        term.hand_in(GOTO, term.paper(why="It keeps sums."))
        term.grade(marks=True)
        assert [term.row(student)["why"] for student in (ABE, BABA, CHIBA, DOI)] == ["3"] * 4
        sam.page.reload()
        sam.go_to(GOTO)
        assert sam.says("total") == "3" and "An identical answer" in sam.says("advice")
        sam.press("Enter")
        with marker(browser, term, "Kim") as kim:
            kim.go_to(DOI)
            kim.press("a")
            assert kim.says("total") == "3" and "Sam Lee marked this" in kim.says("advice")

        term.edit(rubric(worth(SUMS, 3), SCALE))
        term.grade()
        sam.page.reload()
        for student in (GOTO, CHIBA):  # one mark is in the browser, and one in the gradebook
            sam.go_to(student)
            assert sam.says("state") == "To confirm" and "rubric has changed" in sam.says("advice")
            sam.press("Enter")
        sam.hand_back()
    term.grade(marks=True)
    assert set(term.upload()) == {GOTO, CHIBA} and "not applied" not in term.report()


def test_an_older_tab_does_not_call_saved_what_its_sheet_lacks(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        old = sam.page
        sam.go_to(CHIBA)
        sam.press("1")
        term.hand_in(GOTO, term.paper(why="Linear maps keep sums."))
        term.grade()
        sam.page = new = old.context.new_page()
        new.goto(old.url)
        sam.go_to(GOTO)
        sam.press("a")
        old.wait_for_selector("#outdated")
        sam.page = old
        sam.hand_back()
        new.wait_for_selector("#pending:has-text('1 mark not yet saved to a sheet; 1 saved')")
        assert new.is_hidden("#outdated")


def test_undo_goes_back_through_answers_and_saved_sheets(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        sam.go_to(CHIBA)
        sam.press("1")
        sam.comment("Kept.")
        sam.press("Escape Backspace")
        sam.go_to(DOI)
        sam.press("a")
        sam.comment("Dropped.")
        sam.press("Enter")
        sam.hand_back()
        sam.press("z z Control+z")
        assert (sam.student(), sam.says("total")) == (CHIBA, "1")
        sam.press("Numpad4")  # without Num Lock, an arrow
        assert sam.student() != CHIBA and sam.says("pending").startswith("2 marks not yet")
        sam.hand_back()
    term.grade(marks=True)
    assert term.upload() == {CHIBA: "90"}
    assert "Kept." in term.course.feedback_page(CHIBA, "tiny").read_text("utf-8")


def test_a_suggestion_follows_a_criterions_words_and_not_old_points(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        sam.go_to(CHIBA)
        sam.press("1")
        term.edit()
        term.grade()
        sam.page.reload()
        sam.go_to(DOI)
        sam.press("2")  # of 2, typed
        term.edit(rubric(("sums", 2, "New.", "New."), ("moved", 5, *SUMS[2:])))
        term.grade()
        sam.page.reload()
        assert (sam.student(), sam.says("state")) == (DOI, "Not marked")
        sam.go_to(CHIBA)
        assert sam.says("total") == "5" and "Criterion 1 is new" in sam.says("advice")
        sam.press("Enter z")
        assert sam.says("state") == "To confirm"


def test_a_plain_guide_takes_a_typed_mark(browser, term):  # noqa: F811
    term.edit()
    term.grade()
    with marker(browser, term) as sam:
        sam.go_to(CHIBA)
        sam.press("7 Enter")
        assert sam.student() == CHIBA and sam.says("advice") == "Give a number from 0 to 2."
        sam.press("Backspace 1 , 5")
        sam.comment("Nearly there.")
        sam.press("Escape")
        sam.go_to(DOI)
        sam.press("0")
        sam.comment("THERE")
        sam.press("ArrowDown")
        assert sam.page.input_value("#comment") == "Nearly there."
        sam.go_to(ENDO)
        sam.press("a Backspace Enter")
        sam.hand_back()
    term.grade(marks=True)
    assert term.upload() == {CHIBA: "95", DOI: "80"}


def test_a_browser_that_keeps_nothing_says_so_and_still_saves(browser, term):  # noqa: F811
    with marker(browser, term) as sam:
        sam.page.evaluate("() => { Storage.prototype.setItem = () => { throw Error('full') } }")
        sam.go_to(CHIBA)
        sam.press("1")
        assert sam.page.is_visible("#no-storage")
        sam.hand_back()
    term.grade(marks=True)
    assert term.upload() == {CHIBA: "90"}


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 375)])
def test_it_passes_the_books_checks_and_text_stays_text(browser, term, theme, width):  # noqa: F811
    picture = f"![](data:image/png;base64,{PNG})"
    why = f"</script><!--<script>{ESSAY}{TABLE}\n\n{picture}"
    term.hand_in(DOI, term.paper(why=why).add(f"x = '''{MARKUP}'''"))
    term.grade()
    with marker(browser, term, MARKUP[:60], theme=theme, width=width) as sam:
        sam.go_to(DOI)
        sam.press("1 2 2 3")
        sam.comment(f"{MARKUP} $x^2$")
        sam.press("Escape")
        assert sam.says("own").count("<script>") == 3 and sam.page.locator("#own math").count() > 1
        assert (
            sam.page.evaluate("document.images[0].decode().then(() => document.images.length)") == 1
        )
        assert sam.says("model") == "It keeps both." and "SECRET" in sam.says("criteria")
        assert sam.says("heading") == "Why" and sam.says("prompt")
        assert sam.tab.problems() == [] and sam.page.title() != "ran"
        sam.press("?")
        assert sam.page.is_visible("#help") and sam.tab.axe_findings() == []
