"""Lists what is in `submitted/`, however it got there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.records import Student, Submission
from autograder.lms.matching import Matches, match_roster
from autograder.lms.moodle import is_default_group
from autograder.lms.records import Roster, Rows, System
from autograder.submissions.history import EARLIER, RECORD, History, handed_in, read_history
from autograder.submissions.lateness import Lateness, lateness_of, with_worksheet
from autograder.submissions.notebook_choice import handed_files
from autograder.submissions.notebook_file import Unreadable, handed_cells, parse_notebook
from autograder.submissions.staging import finish_import
from autograder.submissions.timestamps import TIMESTAMP, read_timestamp


def read_submissions(
    course: Course,
    assignment: str,
    roster: Roster | None,
    due: Callable[[str], datetime | None] = lambda student: None,
) -> tuple[list[Submission], list[Student]]:
    """Every hand-in, and the roster's students who have none. `due` gives a student's deadline."""
    finish_import(course, assignment)
    folders = handed_in(course, assignment)
    histories = {student: read_history(folder) for student, folder in folders.items()}
    origins = {student: _origin(folders[student], h) for student, h in histories.items()}
    matches = match_roster(roster, origins) if roster else None
    submissions = []
    for student, folder in folders.items():
        history = histories[student]
        if history and matches:
            history = _record_worksheet(folder, history, matches.rows.get(student, []))
        lateness, concerns = _lateness(course, folder, history, due(student))
        if history:
            concerns += _concerns(course, folder, history, lateness, due(student))
        submissions.append(
            Submission(
                student=Student(student, _name(student, history, matches)),
                folder=folder,
                timestamp=lateness.timestamp,
                late=lateness.late,
                concern="; ".join(concerns),
                origin=origins[student],
                seconds_late=lateness.seconds,
                lateness_doubt=lateness.doubt,
            )
        )
    return submissions, [row.student for row in matches.absent] if matches else []


def _record_worksheet(folder: Path, history: History, rows: Rows) -> History:
    """Stores Moodle's lateness, so that a later run without --roster gives the same score."""
    updated = with_worksheet(history, rows)
    if updated != history:
        write_whole(folder / RECORD, updated.as_json(folder.parent.name))
    return updated


def _lateness(
    course: Course, folder: Path, history: History | None, due: datetime | None
) -> tuple[Lateness, list[str]]:
    """From the LMS's time if it gives one, then from timestamp.txt; and any problem with that."""
    lateness = Lateness()
    if history:
        lateness = lateness_of(history.attempts[-1], history.label.system, course.settings, due)
        if history.attempts[-1].local_time:
            return lateness, []
    stamp = folder / TIMESTAMP
    content = stamp.read_bytes().strip() if stamp.is_file() else b""
    if time := content and read_timestamp(content):
        return replace(lateness, timestamp=time, doubt=""), []
    problems = [f"the {TIMESTAMP} holds no readable time"] if content else []
    return replace(lateness, timestamp=None), problems


def _name(student: str, history: History | None, matches: Matches | None) -> str:
    """The download's name, or the roster's where that has none or, like Canvas's, no spaces."""
    label = history.label if history else None
    if label and (label.anonymous or label.system not in (System.CANVAS, System.PLAIN)):
        return label.name
    rows = matches.rows.get(student) if matches and student not in matches.other_name else None
    return rows[0].student.name if rows else label.name if label else ""


def _origin(folder: Path, history: History | None) -> dict[str, str]:
    if not history:
        return {}
    label = history.label
    if label.system is System.CANVAS and not label.file:
        # Version 1 did not record which file the prefix belongs to. If all are notebooks, any does.
        files = handed_files(folder)
        if files and all(path.suffix == ".ipynb" for path in files):
            label = replace(label, file=files[0].name)
    fields = ("system", "account", "name", "number", "prefix", "file")
    return {field: str(getattr(label, field)) for field in fields}


def _concerns(
    course: Course, folder: Path, history: History, lateness: Lateness, due: datetime | None
) -> Iterator[str]:
    """The reasons, found in the download, why a person should look at this hand-in."""
    *earlier, current = history.attempts
    if current.problem:
        yield current.problem
    if is_default_group(history.label):
        yield (
            "it is from Moodle's default group, so its score would go to every student who is in "
            "no group"
        )
    if not earlier:
        return
    shown = folder.relative_to(course.root) / EARLIER
    if history.rival:
        yield (
            "it is not certain which of two attempts is the later, and the one that was not "
            f"graded is in {shown}/{history.rival}"
        )
    limit = course.settings.notebook_mb * 2**20
    if not lateness.may_be_on_time(due):
        fault = "is late"
    elif lateness.may_be_late(due):
        fault = "may be late (time_zone in course.toml would settle that)"
    elif not _holds_a_notebook(folder, limit):
        fault = "holds no readable notebook"
    else:
        return
    for attempt in sorted(earlier, key=lambda a: (a.any_time or datetime.min, a.attachment))[::-1]:
        kept = folder / EARLIER / str(attempt.number)
        timely = lateness_of(attempt, history.label.system, course.settings, due).may_be_on_time(
            due
        )
        if timely and _holds_a_notebook(kept, limit):
            yield (
                f"the latest attempt {fault}, and displaced a good, timely one, which is in "
                f"{shown}/{attempt.number}"
            )
            return


def _holds_a_notebook(folder: Path, limit: float) -> bool:
    for path in handed_files(folder):
        with suppress(Unreadable):
            if path.stat().st_size <= limit and handed_cells(parse_notebook(path.read_bytes())):
                return True
    return False
