"""Marks by criteria: from the page's sheets to the score, through every change to the rubric."""

import pytest
from bs4 import BeautifulSoup

from tests.engine.gradebook.rubrics import (
    AFFINE,
    HEADINGS,
    SCALE,
    SUMS,
    group_of,
    hand_back,
    page_row,
    rubric,
    worth,
)
from tests.engine.gradebook.term import DEV, JANE, OTHER_JANE, Term, quick_engine
from tests.engine.reports.classes import save
from tests.notebooks import written


@pytest.fixture
def term(tmp_path):
    """Jane has 8 on the tests, and Sam has awarded her the first criterion and half the second."""
    term = Term(tmp_path)
    term.edit(rubric(SUMS, SCALE, AFFINE))
    term.hand_in(DEV, term.paper(why="It is a line."))
    term.hand_in(JANE, term.paper(why="It keeps sums."))
    with quick_engine():
        term.grade()
        row = page_row(term.course, JANE, comment="Say more.", sums=1, scale=0.5)
        hand_back(term.course, "first.csv", row)
        term.grade(marks=True)
        yield term


def text_of(html, selector):
    found = BeautifulSoup(html, "html.parser").select(selector)
    return [" ".join(element.get_text(" ").split()) for element in found]


def feedback(term, student=JANE):
    return term.course.feedback_page(student, "tiny").read_text("utf-8")


def test_feedback_and_the_report_show_the_criteria(term):
    hand_back(term.course, "kim.csv", page_row(term.course, DEV, "Kim", affine=1))
    term.grade(marks=True)
    assert term.upload() == {JANE: "95", DEV: "80"}  # a deduction stops at 0
    assert text_of(feedback(term), ".criteria li") == [
        "Gives the first property. ✓ met · 1 / 1",
        "Gives the second property. partly met · 0.5 / 1",
    ]
    assert text_of(feedback(term, DEV), ".criteria li")[-1] == "Gives a wrong example. 1 off"
    assert not any(secret in feedback(term) for secret in ("SECRET", "keeps both", "Sam"))
    assert text_of(term.report(), "#criteria .row")[0] == "Gives the second property. 2 of 2"
    markers = ["Kim · 1 answer 0 of 2", "Sam · 1 answer 1.5 of 2"]
    assert text_of(term.report(), "#markers .row") == markers
    assert "Lowest: 0% , in Why" in text_of(term.report(), "#questions p")


def test_one_late_answer_does_not_hide_a_written_questions_pass_rate(term):
    assert "in Why" not in "".join(text_of(term.report(), "#questions p"))
    hand_back(term.course, "kim.csv", page_row(term.course, DEV, "Kim", sums=1, scale=1))
    term.hand_in(OTHER_JANE, term.paper(why="Late."))
    term.grade(marks=True)
    assert "Lowest: 50% , in Why" in text_of(term.report(), "#questions p")


def test_new_points_change_every_mark_even_one_that_is_not_yet_read(term, capsys):
    unread = page_row(term.course, DEV, scale=1)
    term.edit(rubric(worth(SCALE, 4), AFFINE, SUMS))  # reordered too
    hand_back(term.course, "second.csv", unread)
    term.grade(marks=True)
    assert [term.row(student)["why"] for student in (JANE, DEV)] == ["3", "4"]
    said = capsys.readouterr().out
    assert "after a changed rubric: why from 1.5 to 3" in said and "not applied" not in said
    assert set(term.upload()) == {JANE, DEV} and "2 / 4" in feedback(term)
    term.grade()  # formgrader's tables now hold 3, which must not read as an edit
    assert group_of(term.course, JANE)[1]["held"]["awards"]


def test_a_rewording_keeps_the_marks_and_says_so(term):
    term.edit(rubric(("sums", 1, "Says that sums are kept.", "New words."), SCALE, AFFINE))
    term.grade(marks=True)
    assert term.upload() == {JANE: "95"} and "New words." in feedback(term)
    assert "the criterion sums has been reworded since it was used in 1 mark" in term.report()


SWAPPED = (("sums", *SCALE[1:]), ("scale", *SUMS[1:]))


@pytest.mark.parametrize(
    ("changed", "cause"),
    [
        (rubric(SUMS, SCALE, AFFINE, ("new", 0, "New.", "New.")), "new has been added"),
        (rubric(worth(SUMS, 2), AFFINE), "scale has been removed"),
        (rubric(*SWAPPED, AFFINE), "has moved to another criterion"),
        (written("why", 2, "A plain guide."), "sums has been removed"),
    ],
)
def test_other_criteria_send_the_answer_back_to_its_marker(term, changed, cause):
    hand_back(term.course, "unread.csv", page_row(term.course, DEV, sums=1))
    term.edit(changed)
    term.grade(marks=True)
    assert term.upload() == {} and cause in term.row(JANE)["note"]
    assert "marked with an older rubric" in term.report()
    assert group_of(term.course, JANE)[1]["waits"] and not text_of(feedback(term), ".criteria li")
    term.edit(rubric(SUMS, SCALE, AFFINE))
    term.grade(marks=True)
    assert term.upload() == {JANE: "95", DEV: "90"}


def test_a_markers_latest_row_counts_whatever_file_it_is_in(term):
    newer = hand_back(term.course, "a.csv", page_row(term.course, JANE, minute=9, sums=1, scale=1))
    hand_back(term.course, "z.csv", page_row(term.course, JANE, minute=5))
    term.grade(marks=True)
    newer.unlink()
    term.grade(marks=True)
    assert term.upload() == {JANE: "100"} and "not applied" not in term.report()
    assert "Say more." not in feedback(term)  # the latest row has no comment


def test_a_cleared_mark_withdraws_one_that_was_saved_and_not_yet_read(term):
    row = page_row(term.course, DEV, sums=1)
    hand_back(
        term.course, "a.csv", row, ["why", "", "", "", *page_row(term.course, DEV, minute=1)[4:]]
    )
    term.grade(marks=True)
    assert term.upload() == {JANE: "95"}


@pytest.mark.parametrize("shares", [{"sums": 1}, {"sums": 0.5, "scale": 1}])
def test_another_marker_who_disagrees_is_listed(term, shares):
    hand_back(term.course, "kim.csv", page_row(term.course, JANE, "Kim", 9, **shares))
    term.grade(marks=True)
    assert "It conflicts with the mark 1.5" in term.report()
    assert group_of(term.course, JANE)[1]["held"]["marker"] == "Sam"


def test_formgrader_overrules_the_page_and_no_sheet_undoes_that(term):
    correction = page_row(term.course, JANE, minute=1, comment="Say more.")
    term.formgrader(JANE, "why", 2)
    term.grade(marks=True)
    assert "not applied" not in term.report() and not text_of(feedback(term), ".criteria li")
    hand_back(term.course, "second.csv", correction)
    term.grade(marks=True)
    assert term.upload() == {JANE: "100"} and "It conflicts with the mark 2" in term.report()


def test_a_row_for_an_answer_that_has_since_changed_is_listed(term):
    hand_back(term.course, "second.csv", page_row(term.course, DEV, sums=1))
    term.hand_in(DEV, term.paper(why="Something else."))
    term.grade(marks=True)
    assert term.upload() == {JANE: "95"} and "has changed this answer" in term.report()


def test_a_row_edited_in_a_spreadsheet_counts_only_without_its_criteria(term):
    row = page_row(term.course, JANE, comment="Say more.", sums=1, scale=0.5)
    hand_back(term.course, "first.csv", [row[0], "2", *row[2:]])
    term.grade(marks=True)
    assert "Its mark is 2, and its criteria give 1.5" in term.report()
    hand_back(term.course, "first.csv", [row[0], "2", row[2], "", *row[4:]])
    term.grade(marks=True)
    assert term.upload() == {JANE: "100"}


def test_sheets_that_a_spreadsheet_saved_again_change_nothing(term):
    first = page_row(term.course, JANE, comment="Say more.", sums=1, scale=0.5)
    second = page_row(term.course, JANE, minute=1, comment="'- Say less; né", scale=0.5)
    sheets = {hand_back(term.course, "first.csv", first): first}
    sheets[hand_back(term.course, "second.csv", second)] = second
    term.grade(marks=True)
    for path, row in sheets.items():
        row[1] = row[1].replace(".", ",") + "0"
        row[5] = row[5].replace("T00", " 01").replace("Z", "+01:00")
        save(path, [HEADINGS, row], delimiter=";")
    term.grade(marks=True)
    assert term.upload() == {JANE: "85"} and "not applied" not in term.report()
    assert text_of(feedback(term), ".comment li") == ["Say less; né"]
    assert group_of(term.course, JANE)[1]["read"] == [["Sam", "2030-01-01T00:01:00.000Z"]]


def test_a_review_shows_the_code_and_a_whole_command(term):
    term.hand_in(DEV, term.paper(right=False).add("mine = 3"), late=True)
    term.grade()
    code, added, command, *_ = text_of(term.report(), "#look pre")
    assert (code, added) == ("def double(x): return 3 * x", "mine = 3")
    assert command == f"linreg resolve tiny {DEV} --accept"
