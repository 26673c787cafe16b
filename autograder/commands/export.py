"""`nbgrader export`, with nbgrader's columns. Its own plugin lets a comma in a name shift them."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from nbgrader.plugins import ExportPlugin

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.outdated import require_upgraded
from autograder.commands.grade import alone_in
from autograder.gradebook.store import open_gradebook
from autograder.release.assignment import load_assignment
from autograder.reports.spreadsheets import Cell, csv_text

HEADINGS = [
    *("assignment", "duedate", "timestamp", "student_id", "last_name", "first_name", "email"),
    *("raw_score", "late_submission_penalty", "score", "max_score"),
]


class QuotedCsv(ExportPlugin):
    def export(self, gradebook: Any) -> None:
        try:
            in_review = _bring_up_to_date(Course.around(Path.cwd()), gradebook)
        except CourseError as error:
            raise SystemExit(str(error)) from None
        destination = Path(self.to or "grades.csv")
        self.log.info("Exporting grades to %s", destination)
        write_whole(destination, csv_text([HEADINGS, *self._rows(gradebook, in_review)]))

    def _rows(self, gradebook: Any, in_review: set[tuple[str, str]]) -> Iterator[list[Cell]]:
        students = [s for s in gradebook.students if _wanted(s.id, self.student)]
        for assignment in (a for a in gradebook.assignments if _wanted(a.name, self.assignment)):
            submissions = {found.student_id: found for found in assignment.submissions}
            for student in students:
                submission = submissions.get(student.id)
                times = (assignment.duedate, submission and submission.timestamp)
                yield [
                    assignment.name,
                    *(time and str(time) for time in times),
                    *(student.id, student.last_name, student.first_name, student.email),
                    *_scores(submission, (assignment.name, student.id) in in_review),
                    str(assignment.max_score),
                ]


def _bring_up_to_date(course: Course, gradebook: Any) -> set[tuple[str, str]]:
    """Opening the gradebook takes in formgrader's edits. Returns who is in review, and for what."""
    in_review = set()
    graded = {assignment.name for assignment in gradebook.assignments if assignment.submissions}
    require_upgraded(course)
    with alone_in(course):
        for name in sorted(graded.intersection(course.assignment_names())):
            with open_gradebook(course, load_assignment(course, name)) as ours:
                in_review |= {(name, student) for student in filter(ours.in_review, ours.records)}
    gradebook.db.expire_all()
    return in_review


def _wanted(name: str, chosen: list[object]) -> bool:
    return not chosen or name in map(str, chosen)


def _scores(submission: Any, in_review: bool) -> list[Cell]:
    if submission is None:
        return ["0.0"] * 3
    raw, penalty = submission.score, submission.late_submission_penalty
    grades = (grade for notebook in submission.notebooks for grade in notebook.grades)
    if not penalty and all(grade.auto_score is None for grade in grades):
        return [None] * 3  # nothing could be run, which is not a zero
    score = None if in_review else str(max(0.0, raw - penalty))
    return [str(raw), penalty if penalty < 0 else str(penalty), score]
