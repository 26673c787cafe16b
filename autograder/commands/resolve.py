"""`linreg resolve`: a person's decision about a hand-in."""

import json
from dataclasses import replace
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.plain_text import count, number
from autograder.base.records import Assignment, ManualMark
from autograder.commands.grade import alone_in
from autograder.gradebook.entries import Decision, Grading
from autograder.gradebook.store import Gradebook, open_gradebook
from autograder.lms.upload import withdraw_lms_files
from autograder.release.assignment import load_assignment
from autograder.submissions.notebook_choice import digest_of
from autograder.submissions.notebook_file import Unreadable, handed_cells, parse_notebook


def resolve(
    course: Course,
    assignment: str,
    students: list[str],
    *,
    notebook: Path | None = None,
    score: float | None = None,
    question: str | None = None,
    accept: bool = False,
    days_late: float | None = None,
    reason: str = "",
) -> None:
    """With none of `notebook`, `score`, `accept` and `days_late`, decisions are withdrawn."""
    name, source = assignment, load_assignment(course, assignment)
    if score is not None:
        _check_score(source, score, question)
    supplied = _read(notebook) if notebook else None
    with (
        alone_in(course),
        open_gradebook(NbgraderSettings.of(course).directory, source) as gradebook,
    ):
        needs_run = bool(accept or question)
        decisions = {
            student: _standing(course, name, gradebook, student, needs_run) for student in students
        }
        withdraw_lms_files(course, name)
        for student, decision in decisions.items():
            if question:
                gradebook.apply([ManualMark(student, question, score)])
                reasons = filter(None, [decision.reason, f"{question}: {reason}"])
                decision = replace(decision, reason="; ".join(reasons))
            elif score is not None or accept:
                decision = replace(
                    decision, score=score, out_of=source.max_score, accepted=accept, reason=reason
                )
            elif days_late is not None:
                decision = replace(decision, days_late=days_late, reason=reason or decision.reason)
            else:
                kept = decision.days_late if supplied else None
                decision = Decision(decision.hand_in, supplied, days_late=kept, reason=reason)
            gradebook.decide(student, decision)
    print(
        f"Recorded for {count(len(students), 'student')}. "
        f"Run your `linreg grade {name}` command again to bring the reports up to date."
    )


def _check_score(assignment: Assignment, score: float, question: str | None) -> None:
    points = {question.name: question.points for question in assignment.questions}
    if question and question not in points:
        raise CourseError(
            f"{assignment.name} has no question {question!r}. Name one of: {', '.join(points)}."
        )
    most = points[question] if question else assignment.max_score
    if not 0 <= score <= most:
        raise CourseError(f"{score:g} is out of range. Give a score from 0 to {number(most)}.")


def _read(path: Path) -> str:
    try:
        notebook = parse_notebook(path.read_bytes())
        handed_cells(notebook)
    except Unreadable as cause:
        raise CourseError(f"{path} {cause}. Supply the student's .ipynb file.") from None
    return json.dumps(notebook)


def _standing(
    course: Course, name: str, gradebook: Gradebook, student: str, needs_run: bool
) -> Decision:
    """The decision now in force about the hand-in that was last graded."""
    if student not in gradebook.students():
        raise CourseError(
            f"The gradebook has no student {student!r}. Grade first, then take the id from the "
            f"first column of {course.reports(name) / 'grades.csv'}."
        )
    folder = course.submitted(student, name)
    files = digest_of(folder, course.settings.notebook_mb) if folder.is_dir() else ""
    entry = gradebook.entries.get(student, Grading())
    if files and files != entry.hand_in:
        raise CourseError(f"{folder} has not been graded as it is now. Run `linreg grade {name}`.")
    if needs_run and not entry.ran:
        raise CourseError(
            f"Nothing of {student}'s could be run, so there is no score to keep or to change. "
            "Use --notebook FILE, or --score N --reason TEXT for the whole assignment."
        )
    return gradebook.decision(student, files)
