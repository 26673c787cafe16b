"""Writes what goes back to the LMS, and leaves nothing there from an earlier run."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.plain_text import count, number, one_line
from autograder.base.records import Assignment, Result, Status, Student
from autograder.lms.feedback import address_feedback, write_zip
from autograder.lms.grades import fill_gradebook
from autograder.lms.matching import Matches, match_roster
from autograder.lms.records import FilledCell, Roster, System, UploadMemory
from autograder.lms.systems import SYSTEMS

LISTS = "upload-notes.txt"
NAMES_IN_A_NOTICE = 3
SUFFIXES = (".csv", ".xls", ".tsv", ".txt")


@dataclass(frozen=True)
class Upload:
    """Everything that one run of `linreg grade` has for the LMS."""

    memory: UploadMemory  # to pass to the next run
    filled: tuple[FilledCell, ...]
    notices: tuple[str, ...]  # for the instructor
    files: Mapping[str, bytes | str]  # by file name
    zips: Mapping[str, Mapping[str, Path]]  # by file name, then by name within the zip


def withdraw_lms_files(course: Course, assignment: str) -> None:
    """Remove the files for upload, before the grades that they hold can change."""
    names = [LISTS]
    for system in map(str.lower, System):
        names += [f"feedback-for-{system}.zip", *(f"upload-to-{system}{s}" for s in SUFFIXES)]
    for name in names:
        (course.reports(assignment) / name).unlink(missing_ok=True)


def prepare_upload(
    course: Course,
    assignment: Assignment,
    roster: Roster | None,
    results: Sequence[Result],
    memory: UploadMemory,
) -> Upload:
    """Decides what to upload, once the feedback pages exist. Writes nothing.

    Store the new memory before calling `write_upload`. A score that reached the LMS without being
    remembered would count as someone else's, and would never be updated.
    """
    cells: list[FilledCell] = []
    contents: dict[str, bytes | str] = {}
    notices: list[str] = []
    listed: dict[str, list[Student]] = defaultdict(list)
    matches = _match(roster, results) if roster else None
    if roster and matches and matches.fits:
        filled = fill_gradebook(roster, matches, assignment.max_score, results, memory)
        memory, cells = filled.memory, filled.cells
        suffix = roster.table.path.suffix.lower()
        name = f"upload-to-{roster.sheet.system.lower()}{suffix if suffix in SUFFIXES else '.csv'}"
        contents[name] = filled.content
        notices.append(_describe(name, roster, filled.scores, assignment.max_score))
        listed |= {f"Cell left as it was, {why}": who for why, who in filled.kept.items()}
        if filled.replaced:
            listed["An earlier score of linreg's is replaced"] = filled.replaced
        if groups := [r.student for r in results if r.student.id in matches.strangers]:
            listed["Matched by id alone (of a group, only that member gets the score)"] = groups
    elif roster:
        notices.append(
            f"{roster.table.path.name} was not filled in: its students are not those of these "
            f"hand-ins. Is it of another course or assignment? "
            + SYSTEMS[roster.sheet.system].WRONG_ROSTER_HINT
        )
    elif memory:
        notices.append("There is no gradebook to upload from this run. For one, add --roster FILE.")

    pages, unsent = address_feedback(course, assignment.name, matches, results)
    if not (matches and matches.fits) and System.MOODLE in pages:
        notices.append(
            "If students handed in as groups, give Moodle's grading worksheet as --roster before "
            "you upload the feedback: Moodle would take a group's number for a participant's."
        )
    if unsent:
        listed["Not in the feedback zip, as the LMS would not know whose it is"] = unsent
    lists = {why: [_shown(student) for student in who] for why, who in listed.items()}
    notices += [_notice(why, names) for why, names in lists.items()]
    if lists:
        contents[LISTS] = "\n".join(
            f"{why}:\n" + "".join(f"  {name}\n" for name in names) for why, names in lists.items()
        )
    zips = {f"feedback-for-{system.lower()}.zip": files for system, files in pages.items()}
    return Upload(memory, tuple(cells), tuple(map(one_line, notices)), contents, zips)


def write_upload(course: Course, assignment: str, upload: Upload) -> list[Path]:
    """Replaces the previous run's files, and returns those that go to the LMS."""
    withdraw_lms_files(course, assignment)
    folder = course.reports(assignment)
    for name, content in upload.files.items():
        write_whole(folder / name, content)
    for name, pages in upload.zips.items():
        write_zip(folder / name, pages)
    return [folder / name for name in (*upload.files, *upload.zips) if name != LISTS]


def _match(roster: Roster, results: Sequence[Result]) -> Matches:
    present = [result for result in results if result.status is not Status.MISSING]
    origins = {r.student.id: r.submission.origin if r.submission else {} for r in present}
    return match_roster(roster, origins)


def _describe(name: str, roster: Roster, scores: int, max_score: float) -> str:
    line = f"{name} holds {count(scores, 'score')} in the column {roster.column.heading!r}"
    if roster.maximum != max_score:
        line += f", scaled from {number(max_score)} points to its {number(roster.maximum)}"
    return f"{line}."


def _shown(student: Student) -> str:
    return one_line(f"{student.name} ({student.id})" if student.name else student.id)


def _notice(why: str, names: list[str]) -> str:
    if len(names) > NAMES_IN_A_NOTICE:
        return f"{why}: {len(names):,} students, named in {LISTS}."
    return f"{why}: {'; '.join(names)}."
