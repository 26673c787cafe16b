"""The class report: one self-contained page for the instructor."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from urllib.parse import quote

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Result, Status
from autograder.reports import rubric_tallies, standing, tallies
from autograder.reports.markdown import heading_html
from autograder.reports.own_code import code_to_review
from autograder.reports.pages import render

URGENCY = {Status.ERROR: 0, Status.REVIEW: 1, Status.GRADED: 2, Status.MISSING: 3}
FILES = ("marking/index.html", "grades.csv", "appeals.html", "history.html")


def write_class_report(
    course: Course, assignment: Assignment, results: Sequence[Result], notices: Sequence[str]
) -> Path:
    results = sorted(results, key=lambda result: result.student.id)
    folder = course.reports(assignment.name)
    questions = tallies.question_tallies(assignment, results)
    rated = [t for t in questions if t.pass_rate not in (None, 1)]
    stopped = (Status.ERROR, Status.REVIEW)
    to_look_at = [r for r in results if r.status in stopped or standing.concerns(r)]
    moved = [result for result in results if standing.moved(result)]

    def feedback_link(result: Result) -> str:
        page = course.feedback_page(result.student.id, assignment.name)
        return f"../../{quote(page.relative_to(course.root).as_posix())}" if page.exists() else ""

    page = render(
        "report.html",
        assignment=assignment,
        results=results,
        standings=Counter(map(standing.standing, results)),
        to_look_at=sorted(to_look_at, key=lambda result: URGENCY[result.status]),
        notices=notices,
        distribution=tallies.distribution(assignment, results),
        sections=[
            (heading_html(heading), list(group))
            for heading, group in groupby(questions, key=lambda tally: tally.question.heading)
        ],
        hardest=min(rated, key=lambda tally: tally.pass_rate or 0, default=None),
        mistakes=tallies.mistake_tallies(results),
        criteria=rubric_tallies.criterion_tallies(assignment, results),
        markers=list(rubric_tallies.marker_tallies(assignment, results)),
        code_to_review=lambda result: code_to_review(course, assignment, result),
        moved=sorted(moved, key=lambda r: -abs((r.score or 0) - (r.previous_score or 0))),
        left_to_mark=tallies.left_to_mark(results),
        answered=Counter(name for result in results for name in result.answers),
        late=[result for result in results if standing.lateness(result)],
        missing=[result for result in results if result.status is Status.MISSING],
        files=[name for name in FILES if (folder / name).exists()],
        book_url=course.settings.book_url or _built_book(course),
        feedback_link=feedback_link,
        heading=lambda question: heading_html(question.heading or question.name),
        of=standing,
    )
    write_whole(folder / "report.html", page)
    return folder / "report.html"


def _built_book(course: Course) -> str:
    return "../../_build/html" if (course.root / "_build/html/index.html").exists() else ""
