"""The page for appeals: each failed test's input, and the expected and actual results."""

from collections.abc import Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Result
from autograder.reports.pages import render


def write_appeals(course: Course, assignment: Assignment, results: Sequence[Result]) -> Path:
    points = {question.name: question.points for question in assignment.questions}
    entries = []
    for result in sorted(results, key=lambda result: result.student.id):
        failed = [v for v in result.verdicts if v.attempted and v.points < points[v.question]]
        if failed:
            overrides = {mark.question: mark.score for mark in result.marks if mark.manual}
            entries.append((result.student, failed, overrides))
    path = course.reports(assignment.name) / "appeals.html"
    write_whole(path, render("appeals.html", assignment=assignment, entries=entries, points=points))
    return path
