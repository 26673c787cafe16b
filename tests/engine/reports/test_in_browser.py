"""The pages pass the book's checks, even when what students wrote is awkward."""

from dataclasses import replace

import pytest

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Mark, Status
from autograder.release.assignment import load_assignment
from autograder.reports.appeals import write_appeals
from autograder.reports.class_report import write_class_report
from autograder.reports.feedback import feedback_page
from tests.browser import visit
from tests.engine.reports.classes import (
    MARKUP,
    added,
    blank,
    notebook_of,
    picture,
    right,
    stopped,
    wrong,
)
from tests.notebooks import REPOSITORY

UNFOLD = "document.querySelectorAll('details').forEach((details) => (details.open = true))"
LONG = "x" * 300
SUM = " + ".join([r"\hat\beta_1 x_{i1}"] * 15)
ESSAY = f"# So\n\n{MARKUP} {LONG} ${SUM}$\n\n$${SUM}$$\n\n$\\hspace{{999em}}x$ $\\oops{{$\n\n"
TABLE = "|a|b|\n|-|-|\n|1|2|\n\n![photo](https://example.com/a.png)"


@pytest.fixture
def pages(course, assignment):
    result = wrong("ada", LONG, why=ESSAY + TABLE, mark=1, comment=ESSAY, name=MARKUP + LONG)
    notebook = notebook_of(assignment, result, total=[added(LONG, outputs=[picture()])])
    feedback = course.feedback_page("ada", "tiny")
    write_whole(feedback, feedback_page(assignment, result, notebook, "https://example.edu/"))
    results = [
        result,
        right("bo", previous_score=2, late=True, name=LONG),
        *(blank(f"idle{n}") for n in range(9)),
        *(stopped(status.value, status, f"`{LONG}` {MARKUP}") for status in list(Status)[1:]),
    ]
    return {
        "feedback": feedback,
        "appeals": write_appeals(course, assignment, results),
        "report": write_class_report(course, assignment, results, [LONG]),
    }


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 375)])
def test_every_page_passes_the_books_checks(browser, pages, theme, width):
    for path in pages.values():
        with visit(browser, path.as_uri(), theme=theme, width=width) as tab:
            tab.page.evaluate(UNFOLD)
            assert tab.problems() == []
            assert tab.page.title() != "ran"


def test_a_script_that_got_into_a_page_would_not_run(browser, pages):
    path = pages["feedback"]
    path.write_text(path.read_text("utf-8").replace("<main>", f"<main>{MARKUP}"), "utf-8")
    with visit(browser, path.as_uri()) as tab:
        assert tab.page.title() != "ran"
        assert any("Content Security Policy" in error for error in tab.errors)


@pytest.mark.parametrize("name", Course(REPOSITORY).assignment_names())
@pytest.mark.sample(1)
def test_every_formula_of_a_shipped_assignment_is_typeset(browser, tmp_path, name):
    assignment = load_assignment(Course(REPOSITORY), name)
    marks = tuple(Mark(question.name, 0) for question in assignment.questions)
    path = tmp_path / "feedback.html"
    write_whole(path, feedback_page(assignment, replace(blank("ada"), marks=marks), None, ""))
    with visit(browser, path.as_uri(), width=375) as tab:
        tab.page.evaluate(UNFOLD)
        assert tab.page.locator("math").count() > 0
        assert tab.page.locator(".tex").all_inner_texts() == []
        assert tab.problems() == []
