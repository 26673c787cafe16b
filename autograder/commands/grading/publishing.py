"""The last step of `linreg grade`: everything that people read."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.plain_text import number
from autograder.base.records import Assignment, Result, Status
from autograder.commands.grading.grader import checksum
from autograder.commands.grading.hand_in import code_digest, digest
from autograder.gradebook.moves import as_reported
from autograder.gradebook.results import history_of
from autograder.gradebook.score import score_of
from autograder.gradebook.store import Gradebook
from autograder.gradebook.student_record import Reported, StudentRecord
from autograder.lms.records import Roster
from autograder.lms.upload import Upload, prepare_upload, write_upload
from autograder.reports.appeals import write_appeals
from autograder.reports.class_report import write_class_report
from autograder.reports.feedback import feedback_page
from autograder.reports.grades import write_grades
from autograder.reports.history import write_history
from autograder.reports.marking.page import prepare_marking_page
from autograder.reports.rubric_tallies import rewording_notices
from autograder.reports.sheet_rows import marking_page
from autograder.reports.sheets import prepare_sheets, write_sheets
from autograder.reports.standing import score_line
from autograder.reports.terminal import print_summary
from autograder.submissions.notebook_choice import BOOKKEEPING

# In the gradebook's memory
UPLOADS, BLANK_SHEETS = "uploads", "blank sheets"
SERIALS, MARKING_PAGE = "serial numbers of answers", "marking page"


def publish(
    course: Course,
    assignment: Assignment,
    gradebook: Gradebook,
    roster: Roster | None,
    results: list[Result],
    notices: list[str],
    newly_graded: int,
) -> None:
    write_feedback(course, assignment, gradebook, results)
    upload = prepare_upload(course, assignment, roster, results, gradebook.memory.get(UPLOADS, {}))
    sheets = prepare_sheets(course, assignment, results, gradebook.memory.get(BLANK_SHEETS, ()))
    # Before the files are written, or an interrupted run could leave one that we do not recognise.
    memory = {UPLOADS: upload.memory, BLANK_SHEETS: sheets.blank}
    _record_events(assignment, gradebook, results, upload, memory)
    write_sheets(sheets)

    histories = {student: history_of(record) for student, record in gradebook.records.items()}
    notices = [
        *notices,
        *rewording_notices(assignment, results),
        *_lost_scores(gradebook),
        *upload.notices,
    ]
    files = [
        write_grades(course, assignment, results),
        *_write_marking_page(course, assignment, gradebook, results),
        *sheets.to_mark,
        write_appeals(course, assignment, results),
        write_history(course, assignment, results, histories),
        *write_upload(course, assignment.name, upload),
    ]
    files.insert(0, write_class_report(course, assignment, results, notices))
    print_summary(course, assignment, results, files, notices, newly_graded)
    # Last, so that after an interruption the next run still lists whose score moved.
    _record_as_reported(gradebook)


def _write_marking_page(
    course: Course, assignment: Assignment, gradebook: Gradebook, results: list[Result]
) -> list[Path]:
    """Write it if it is out of date. Returns its path while answers wait for a marker."""
    path = marking_page(course, assignment.name)
    if not any(question.written for question in assignment.questions):
        path.unlink(missing_ok=True)
        return []
    # Each feedback page's digest covers that student's notebook and result.
    pages = sorted(record.feedback for record in gradebook.records.values())
    made_from = digest(pages, [(r.student, r.status) for r in results], assignment.questions)
    if not path.is_file() or gradebook.memory.get(MARKING_PAGE) != made_from + _size(path):
        page = prepare_marking_page(course, assignment, results, gradebook.memory.get(SERIALS, {}))
        memory = {SERIALS: page.serials, MARKING_PAGE: ""}
        gradebook.update((), lambda record: record, memory)
        write_whole(path, page.content)
        gradebook.remember(MARKING_PAGE, made_from + _size(path))
    return [path] if any(result.awaited for result in results) else []


def _size(path: Path) -> str:
    return f" {path.stat().st_size}"


def _record_events(
    assignment: Assignment,
    gradebook: Gradebook,
    results: list[Result],
    upload: Upload,
    memory: Mapping[str, object],
) -> None:
    scores = {r.student.id: r for r in results if r.student.id in gradebook.records}
    uploads = defaultdict(set)
    for cell in upload.filled:
        score = f"{number(cell.score)} of {number(cell.maximum)}"
        uploads[cell.student].add(f"{score}, for {cell.system}'s column {cell.column!r}")

    def with_events(record: StudentRecord) -> StudentRecord:
        result = scores[record.student]
        cause = f", after {result.moved_because}" if result.moved_because else ""
        record = record.with_news("score", score_line(assignment, result), cause)
        for text in uploads[record.student]:
            record = record.with_news("upload file", text)
        return record

    news = [s for s in scores if with_events(gradebook.records[s]) is not gradebook.records[s]]
    gradebook.update(news, with_events, memory)


def _lost_scores(gradebook: Gradebook) -> list[str]:
    return [
        f"{record.student} had the score {number(record.reported.score)}, and now has no hand-in. "
        "If you uploaded that score, change it in the LMS."
        for record in gradebook.records.values()
        if record.missing and record.reported.score is not None
    ]


def _record_as_reported(gradebook: Gradebook) -> None:
    reported = {
        student: Reported()
        if record.missing
        else as_reported(record, score_of(record, gradebook.late_penalty))
        for student, record in gradebook.records.items()
    }
    gradebook.update(
        [
            student
            for student in reported
            if reported[student] != gradebook.records[student].reported
        ],
        lambda record: replace(record, reported=reported[record.student]),
    )


def write_feedback(
    course: Course, assignment: Assignment, gradebook: Gradebook, results: list[Result]
) -> None:
    """Write each page that is out of date, or is not as we wrote it."""
    written = {}
    for result in results:
        if not (record := gradebook.records.get(result.student.id)):
            continue
        page = course.feedback_page(record.student, assignment.name)
        if result.status is Status.MISSING:
            page.unlink(missing_ok=True)  # it would show a score that they no longer have
            continue
        made_from = _made_from(course, record, result)
        if not page.is_file() or record.feedback != made_from + checksum(page.read_bytes()):
            content = _write_page(course, assignment, result, page)
            written[record.student] = made_from + checksum(content)
    gradebook.update(written, lambda record: replace(record, feedback=written[record.student]))


def _made_from(course: Course, record: StudentRecord, result: Result) -> str:
    shown = replace(result, previous_score=None, moved_because="")
    tests = record.grading.inputs.get("tests")  # a criterion's wording may change, and no verdict
    return digest(
        record.grading.notebook, tests, shown, course.settings.book_url, code_digest("reports")
    )


def _write_page(course: Course, assignment: Assignment, result: Result, page: Path) -> bytes:
    autograded = course.autograded_notebook(result.student.id, assignment.name)
    notebook = json.loads(autograded.read_bytes()) if result.marks else None
    content = feedback_page(assignment, result, notebook, course.settings.book_url).encode()
    write_whole(page, content)
    # nbgrader's exchange needs these beside the page, to return it to the right hand-in.
    if result.submission:
        for path in (result.submission.folder / name for name in BOOKKEEPING):
            if path.is_file() and not path.is_symlink():
                for folder in [page.parent, autograded.parent] if notebook else [page.parent]:
                    write_whole(folder / path.name, path.read_bytes())
    return content
