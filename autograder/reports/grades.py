"""grades.csv: a row for each student, a column for each question."""

from collections.abc import Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.plain_text import one_line
from autograder.base.records import Assignment, Result, Status
from autograder.reports.spreadsheets import Cell, csv_text
from autograder.reports.standing import remarks


def write_grades(course: Course, assignment: Assignment, results: Sequence[Result]) -> Path:
    names = [question.name for question in assignment.questions]
    rows: list[Sequence[Cell]] = [["student", "status", "score", "max_score", "note", *names]]
    for result in sorted(results, key=lambda result: result.student.id):
        scored = result.status is not Status.ERROR
        scores = {
            mark.question: mark.score + mark.extra_credit
            for mark in result.marks
            if scored and mark.score is not None and not mark.answer_changed
        }
        rows.append(
            [
                result.student.id,
                result.status.value,
                result.score if scored else None,
                assignment.max_score,
                one_line(" ".join(remarks(result))),
                *(scores.get(name) for name in names),
            ]
        )
    path = course.reports(assignment.name) / "grades.csv"
    write_whole(path, csv_text(rows))
    return path
