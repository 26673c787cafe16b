"""Lists what is in `submitted/`, however it got there."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from autograder.base.course import Course
from autograder.base.records import Student, Submission
from autograder.lms.matching import Matches, match_roster
from autograder.lms.records import Roster, System
from autograder.submissions.history import EARLIER, Attempt, History, handed_in, read_history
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
    origins = {student: _origin(history) for student, history in histories.items()}
    matches = match_roster(roster, origins) if roster else None
    submissions = []
    for student, folder in folders.items():
        history, stamp = histories[student], folder / TIMESTAMP
        content = stamp.read_bytes().strip() if stamp.is_file() else b""
        time = read_timestamp(content) if content else None
        concerns = [f"the {TIMESTAMP} holds no readable time"] if content and not time else []
        if history:
            concerns += _concerns(course, folder, history, time, due)
        submissions.append(
            Submission(
                student=Student(student, _name(student, history, matches)),
                folder=folder,
                timestamp=time,
                late=bool(history and history.attempts[-1].late),
                concern="; ".join(concerns),
                origin=origins[student],
            )
        )
    return submissions, [row.student for row in matches.absent] if matches else []


def _name(student: str, history: History | None, matches: Matches | None) -> str:
    """The roster's, where the download has none or runs its words together, as Canvas does."""
    label = history.label if history else None
    if label and (label.anonymous or label.system not in (System.CANVAS, System.PLAIN)):
        return label.name
    rows = matches.rows.get(student) if matches and student not in matches.strangers else None
    return rows[0].student.name if rows else label.name if label else ""


def _origin(history: History | None) -> dict[str, str]:
    fields = ("system", "account", "name", "prefix")
    return {field: str(getattr(history.label, field)) for field in fields} if history else {}


def _concerns(
    course: Course,
    folder: Path,
    history: History,
    time: datetime | None,
    due: Callable[[str], datetime | None],
) -> Iterator[str]:
    *earlier, current = history.attempts
    if current.problem:
        yield current.problem
    if not earlier:
        return
    shown = folder.relative_to(course.root) / EARLIER
    if history.rival:
        yield (
            "it is not certain which of two attempts is the later, and the one that was not "
            f"graded is in {shown}/{history.rival}"
        )
    deadline = due(folder.parent.name)

    def is_late(attempt: Attempt, time: datetime | None) -> bool:
        return attempt.late or bool(time and deadline and time > deadline)

    limit = course.settings.notebook_mb * 2**20
    late = is_late(current, time)
    if not late and _holds_a_notebook(folder, limit):
        return
    for attempt in sorted(earlier, key=lambda a: (a.time or datetime.min, a.attachment))[::-1]:
        kept = folder / EARLIER / str(attempt.number)
        if not is_late(attempt, attempt.time) and _holds_a_notebook(kept, limit):
            yield (
                f"the latest attempt {'is late' if late else 'holds no readable notebook'}, and "
                f"displaced a good, timely one, which is in {shown}/{attempt.number}"
            )
            return


def _holds_a_notebook(folder: Path, limit: float) -> bool:
    for path in handed_files(folder):
        with suppress(Unreadable):
            if path.stat().st_size <= limit and handed_cells(parse_notebook(path.read_bytes())):
                return True
    return False
