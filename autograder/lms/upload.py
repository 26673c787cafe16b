"""Makes the files that go back to the LMS, and tells the instructor what they hold."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.base.plain_text import count, number, one_line
from autograder.base.records import Assignment, Result, Status, Student
from autograder.lms.feedback import address_feedback, write_zip
from autograder.lms.grade_file import EXTENSIONS, grade_file
from autograder.lms.grades import FilledColumn, fill_column
from autograder.lms.matching import match_roster
from autograder.lms.records import FilledCell, Roster, System, UploadMemory
from autograder.lms.systems import SYSTEMS

NOTES = "upload-notes.txt"
NAMES_IN_A_NOTICE = 3


@dataclass(frozen=True)
class Upload:
    """Everything that one run of `linreg grade` has for the LMS."""

    memory: UploadMemory  # to pass to the next run
    filled: tuple[FilledCell, ...]
    notices: tuple[str, ...]  # for the instructor
    files: Mapping[str, bytes | str]  # by file name
    zips: Mapping[str, Mapping[str, Path]]  # by file name, then by name within the zip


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
    present = [result for result in results if result.status is not Status.MISSING]
    origins = {r.student.id: r.submission.origin if r.submission else {} for r in present}
    matches = match_roster(roster, origins) if roster else None
    rows = matches.rows if matches else {}
    pages, unaddressed = address_feedback(course, assignment.name, rows, results)
    files: dict[str, bytes | str] = {}
    notices = list(_unknown_lateness(results))
    listed: dict[str, list[Student]] = {}
    steps = []
    filled = FilledColumn(memory)
    if roster and matches and matches.fits:
        filled = fill_column(roster, matches, assignment.max_score, results, memory)
        extension, content = grade_file(roster, filled.cells)
        name = _grades_name(roster.export.system, extension)
        files[name] = content
        notices += _describe(name, roster, filled, assignment.max_score)
        if filled.cells:
            steps.append(SYSTEMS[roster.export.system].IMPORT.steps.format(grades=name))
        listed = {f"Not in the upload, {why}": who for why, who in filled.left_out.items()}
        listed["An earlier score of linreg's is replaced"] = filled.replaced
        listed["Matched by id alone (of a group, only that member gets the score)"] = [
            result.student for result in results if result.student.id in matches.other_name
        ]
    elif roster:
        notices.append(
            f"{roster.table.path.name} was not filled in: its students are not those of these "
            "hand-ins. Is it of another course or assignment? "
            + SYSTEMS[roster.export.system].WRONG_ROSTER_HINT
        )
    elif any(origin.get("system") == System.MOODLE for origin in origins.values()):
        notices.append(
            "There is nothing to upload from this run. Moodle's grades and its feedback zip both "
            "need the assignment's grading worksheet: add --roster FILE."
        )
    elif memory:
        notices.append("There is no gradebook to upload from this run. For one, add --roster FILE.")

    if pages:
        listed["Not in the feedback zip, so attach their pages by hand"] = unaddressed
    names = {why: list(map(_shown, who)) for why, who in listed.items() if who}
    notices += [_notice(why, who) for why, who in names.items()]
    if names:
        files[NOTES] = "\n".join(
            f"{why}:\n" + "".join(f"  {name}\n" for name in who) for why, who in names.items()
        )
    steps += [SYSTEMS[s].IMPORT.feedback_steps.format(feedback=_zip_name(s)) for s in pages]
    notices += [" ".join(steps)] if steps else []
    zips = {_zip_name(system): named for system, named in pages.items()}
    cells = tuple(filled.cells.values())
    return Upload(filled.memory, cells, tuple(map(one_line, notices)), files, zips)


def write_upload(course: Course, assignment: str, upload: Upload) -> list[Path]:
    """Replaces the previous run's files, and returns those that go to the LMS."""
    withdraw_lms_files(course, assignment)
    folder = course.reports(assignment)
    for name, content in upload.files.items():
        write_whole(folder / name, content)
    for name, pages in upload.zips.items():
        write_zip(folder / name, pages)
    return [folder / name for name in (*upload.files, *upload.zips) if name != NOTES]


def withdraw_lms_files(course: Course, assignment: str) -> None:
    """Removes the files for upload. Call it before the grades that they hold can change."""
    names = [NOTES]
    for system in SYSTEMS:
        names += [_zip_name(system), *(_grades_name(system, e) for e in EXTENSIONS)]
    for name in names:
        (course.reports(assignment) / name).unlink(missing_ok=True)


def _grades_name(system: System, extension: str) -> str:
    return f"upload-to-{system.lower()}{extension}"


def _zip_name(system: System) -> str:
    return f"feedback-for-{system.lower()}.zip"


def _unknown_lateness(results: Sequence[Result]) -> Iterator[str]:
    """With a late penalty these hand-ins are in review, and their notes give the cause."""
    graded = [r.submission for r in results if r.submission and r.status is Status.GRADED]
    for cause, times in Counter(s.lateness_doubt for s in graded if s.lateness_doubt).items():
        yield f"For {count(times, 'hand-in')}, {cause}."


def _describe(name: str, roster: Roster, filled: FilledColumn, max_score: float) -> Iterator[str]:
    scores = count(len(filled.cells), "score")
    line = f"{name} holds {scores} for the column {roster.column.heading!r}"
    if roster.maximum != max_score:
        line += f", scaled from {number(max_score)} points to its {number(roster.maximum)}"
    if filled.up_to_date:
        line += f". {roster.export.system} already has {filled.up_to_date:,} more"
    yield f"{line}."
    if filled.repeated:
        yield (
            f"An earlier run wrote {filled.repeated:,} of these too. If you uploaded that, give a "
            f"new export as --roster, so that later changes in {roster.export.system} are kept."
        )


def _shown(student: Student) -> str:
    return one_line(f"{student.name} ({student.id})" if student.name else student.id)


def _notice(why: str, names: list[str]) -> str:
    if len(names) > NAMES_IN_A_NOTICE:
        return f"{why}: {len(names):,} students, named in {NOTES}."
    return f"{why}: {'; '.join(names)}."
