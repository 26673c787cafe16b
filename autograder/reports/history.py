"""The page of each student's history: what was handed in, decided, reported and uploaded."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Event, Result
from autograder.reports.pages import render
from autograder.reports.standing import score_line


def write_history(
    course: Course,
    assignment: Assignment,
    results: Sequence[Result],
    histories: Mapping[str, Sequence[Event]],
) -> Path:
    students = [
        (result.student, score_line(assignment, result), histories[result.student.id])
        for result in sorted(results, key=lambda result: result.student.id)
        if histories.get(result.student.id)
    ]
    path = course.reports(assignment.name) / "history.html"
    write_whole(path, render("history.html", assignment=assignment, students=students))
    return path
