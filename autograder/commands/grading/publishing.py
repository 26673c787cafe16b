"""The last step of `linreg grade`: everything that people read."""

import json
from dataclasses import replace

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Assignment, Result, Status
from autograder.commands.grading.hand_in import code_digest, digest
from autograder.gradebook.entries import Grading
from autograder.gradebook.store import Gradebook
from autograder.lms.records import Roster
from autograder.lms.upload import Upload, prepare_upload, write_upload
from autograder.reports.appeals import write_appeals
from autograder.reports.class_report import write_class_report
from autograder.reports.feedback import feedback_page
from autograder.reports.grades import write_grades
from autograder.reports.sheets import write_sheets
from autograder.reports.terminal import print_summary
from autograder.submissions.notebook_choice import BOOKKEEPING


def publish(
    course: Course,
    assignment: Assignment,
    gradebook: Gradebook,
    roster: Roster | None,
    results: list[Result],
    notices: list[str],
    newly_graded: int,
) -> None:
    reported: dict[str, Grading] = {}
    for result in results:
        if result.status is not Status.MISSING:
            entry = gradebook.entries[result.student.id]
            done = replace(entry, feedback=_write_feedback(course, assignment, result, entry))
            if result.score is not None:
                unmarked = tuple(mark.question for mark in result.marks if mark.score is None)
                done = replace(done, reported_score=result.score, reported_unmarked=unmarked)
            reported |= {result.student.id: done} if done != entry else {}
    upload = _prepare_upload(course, assignment, roster, results)
    notices = [*notices, *upload.notices]
    files = [
        write_grades(course, assignment, results),
        *write_sheets(course, assignment, results),
        write_appeals(course, assignment, results),
        *write_upload(course, assignment.name, upload),
    ]
    files.insert(0, write_class_report(course, assignment, results, notices))
    print_summary(course, assignment, results, files, notices, newly_graded)
    gradebook.keep(reported)


def _prepare_upload(
    course: Course, assignment: Assignment, roster: Roster | None, results: list[Result]
) -> Upload:
    path = course.reports(assignment.name) / ".written-to-lms.json"
    try:
        memory = dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, ValueError):
        memory = {}  # every grade in the LMS then counts as someone else's, and is left alone
    upload = prepare_upload(course, assignment, roster, results, memory)
    if upload.memory != memory:
        write_whole(path, json.dumps(upload.memory))
    return upload


def _write_feedback(course: Course, assignment: Assignment, result: Result, entry: Grading) -> str:
    """Write the page unless it is current, and return a digest of what it is made from."""
    page = course.feedback_page(result.student.id, assignment.name)
    book_url = course.settings.book_url
    shown = replace(result, previous_score=None)
    made_from = digest(entry.fingerprint, shown, book_url, code_digest("reports"))
    if made_from == entry.feedback and page.is_file():
        return made_from
    autograded = course.autograded_notebook(result.student.id, assignment.name)
    if not entry.ran:
        autograded.unlink(missing_ok=True)  # it would show an earlier hand-in
    notebook = json.loads(autograded.read_bytes()) if entry.ran else None
    write_whole(page, feedback_page(assignment, result, notebook, book_url))
    # nbgrader's exchange needs these beside the page, to return it to the right hand-in.
    if result.submission:
        for path in (result.submission.folder / name for name in BOOKKEEPING):
            if path.is_file() and not path.is_symlink():
                for folder in [page.parent, autograded.parent] if entry.ran else [page.parent]:
                    write_whole(folder / path.name, path.read_bytes())
    return made_from
