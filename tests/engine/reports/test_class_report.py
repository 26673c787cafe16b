"""What staff read: the class report, grades.csv and the page for appeals."""

from dataclasses import replace

import pytest
from bs4 import BeautifulSoup

from autograder.base.files import write_whole
from autograder.base.records import Status
from autograder.reports.appeals import write_appeals
from autograder.reports.class_report import write_class_report
from autograder.reports.grades import write_grades
from autograder.reports.pages import percent
from autograder.reports.standing import lateness
from autograder.reports.tallies import distribution
from tests.engine.reports.classes import (
    MARKUP,
    blank,
    changed_since_marked,
    right,
    rows_of,
    stopped,
    wrong,
)

CLASS = [
    right("ada", mark=2, name="Ada Ng", previous_score=6),
    wrong("bo", mark=1, flags=("double-visible passed in the saved output.",)),
    wrong("cy", late=True),
    blank("dee"),
    stopped("eve", Status.REVIEW, "Her file is a PDF."),
    stopped("fay", Status.ERROR, "A worker died."),
    stopped("gus", Status.MISSING),
]


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").main


def lines(main, selector):
    return [" ".join(found.get_text(" ").split()) for found in main.select(selector)]


@pytest.fixture
def report(course, assignment):
    return read(write_class_report(course, assignment, CLASS, ["stray.txt has no owner."]))


def test_who_needs_a_look_and_why(report):
    assert lines(report, "#look li") == [
        "error fay A worker died.",
        "review eve Her file is a PDF.",
        "graded bo double-visible passed in the saved output.",
        "graded dee Nothing was attempted: the wrong file?",
    ]


def test_pass_rates_are_drawn_and_given(report):
    assert lines(report, "#questions p") == ["Lowest: 25% , in Doubling"]
    assert lines(report, "#questions .row") == [
        "double-visible 25%",
        "double-hidden 25%",
        "total-test 75%",
        "why 33%",
    ]
    drawn = report.select_one("#questions .bar")
    assert drawn["aria-label"] == "1 full marks, 2 no marks, 1 not attempted"


def test_a_mistake_counts_each_student_once_and_names_the_section(report):
    assert lines(report, "#mistakes li") == [
        "Tripled instead 2 In Doubling Reteach The problem › The linear model"
    ]


def test_the_rest_of_the_page(report):
    assert lines(report, "#moved li") == ["Ada Ng ada 6 → 10"]
    assert lines(report, "#marking .row") == ["Why 1 left"]
    assert lines(report, "#absent li") == ["gus no hand-in", "cy late"]
    assert lines(report, "#notices li") == ["stray.txt has no owner."]
    assert len(report.select("#everyone tbody tr")) == len(CLASS)


def test_scores_are_of_the_tests_alone_until_marking_is_done(assignment):
    early = distribution(assignment, CLASS)
    assert (early.out_of, early.median, early.counts) == (8, 4, (1, 0, 0, 0, 2, 0, 0, 1))
    done = distribution(assignment, [result for result in CLASS if not result.awaited])
    assert (done.out_of, done.median, done.counts) == (10, 5, (1, 0, 0, 0, 0, 1, 0, 0, 0, 1))


def test_rounding_hides_neither_the_one_pass_nor_the_one_failure():
    assert [percent(n / 2000) for n in (0, 1, 1999, 2000)] == ["0%", "1%", "99%", "100%"]


def test_a_name_links_to_its_feedback(course, assignment):
    write_whole(course.feedback_page("a#1 é", "tiny"), "")
    report = read(write_class_report(course, assignment, [blank("a#1 é"), blank("b")], []))
    links = [link["href"] for link in report.select("#look a")]
    assert links == ["../../feedback/a%231%20%C3%A9/tiny/tiny.html"]


@pytest.mark.parametrize("results", [[], [stopped("gus", Status.MISSING)]])
def test_a_class_with_nothing_handed_in(course, assignment, results):
    assert lines(read(write_class_report(course, assignment, results, [])), "#look p") == [
        "Nobody."
    ]


def test_a_large_class_opens_as_short_as_a_small_one_and_drops_nobody(course, assignment):
    results = [stopped(f"s{n}", Status.REVIEW, "A PDF.") for n in range(2000)]
    path = write_class_report(course, assignment, results, [])
    report = read(path)
    assert len(report.select("#look > ul > li")) == 6 and len(report.select("#look li")) == 2000
    assert path.stat().st_size < 1_000_000


def test_markup_stays_text(course, assignment):
    result = wrong(MARKUP, MARKUP, name=MARKUP, flags=(f"`{MARKUP}`\ud800",), previous_score=1)
    report = write_class_report(course, assignment, [result], [MARKUP])
    for main in (read(report), read(write_appeals(course, assignment, [result]))):
        assert not main.select("script, img") and MARKUP in main.get_text()


def test_appeals_show_the_hidden_case_of_each_attempted_failure(course, assignment):
    appeals = read(write_appeals(course, assignment, CLASS))
    assert lines(appeals, "summary") == ["bo · 2 tests", "cy · 2 tests"]
    code, _, detail, command = lines(appeals, "details pre")[:4]
    assert code == "def double(x): return 3 * x" and detail.startswith("input: 7319")
    assert command == "linreg resolve tiny bo --question double-hidden --score 3 --reason appeal"


def test_grades_csv(course, assignment):
    stale = changed_since_marked(right("hal", mark=2, score=8), "New.")
    path = write_grades(course, assignment, [stale, *reversed(CLASS)])
    assert path.read_text().splitlines() == [
        "student,status,score,max_score,note,double-visible,double-hidden,total-test,why",
        "ada,graded,10,10,,1,3,4,2",
        "bo,graded,5,10,double-visible passed in the saved output.,0,0,4,1",
        "cy,graded,4,10,Handed in late. Waits for a marker: why.,0,0,4,",
        "dee,graded,0,10,Nothing was attempted: the wrong file?,0,0,0,0",
        "eve,review,,10,Her file is a PDF.,,,,",
        "fay,error,,10,A worker died.,,,,",
        "gus,missing,,10,,,,,",
        "hal,graded,8,10,Waits for a marker: why.,1,3,4,",
    ]


def test_no_penalty_is_shown_until_the_days_are_known():
    late = right("ada", late=True, penalty=1)
    assert lateness(late) == "late, 1 point off"
    assert lateness(replace(late, status=Status.REVIEW)) == "late"


def test_grades_csv_holds_no_formula_and_no_shifted_column(course, assignment):
    results = [
        stopped("=cmd|x", Status.REVIEW, '@a, "b"\n\x1b[2Jc.'),
        right("O'Hara, Jo", mark=0.1),
    ]
    _, first, second = rows_of(write_grades(course, assignment, results))
    assert first[:5] == ["'=cmd|x", "review", "", "10", '\'@a, "b" c.']
    assert second[:3] == ["O'Hara, Jo", "graded", "8.1"]
