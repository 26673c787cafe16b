"""Copies a download into `submitted/`."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from autograder.base import archives
from autograder.base.archives import FileEntry
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.plain_text import count, one_line
from autograder.lms import gradescope
from autograder.lms.records import Label, System
from autograder.submissions import staging
from autograder.submissions.downloads import StudentFiles, describe, sort_download
from autograder.submissions.history import EARLIER, OURS, RECORD, History, handed_in, read_history
from autograder.submissions.lateness import stated_zone
from autograder.submissions.plain_folder import KnownNames
from autograder.submissions.student_ids import assign_ids
from autograder.submissions.timestamps import TIMESTAMP, read_timestamp
from autograder.submissions.unpacking import NOTEBOOKS_IN_A_HAND_IN, unpack

MAX_FILES = 100_000
MAX_MB = 8_000


def import_download(course: Course, assignment: str, source: Path) -> tuple[str, ...]:
    """Imports all of the download or none of it, and returns notices for the instructor."""
    submitted = course.root / "submitted"
    if source.resolve() == submitted.resolve():
        return ()
    inside = source.is_dir() and source.resolve().is_relative_to(submitted.resolve())
    if inside or submitted.resolve().is_relative_to(source.resolve()):
        raise CourseError(
            f"{source} overlaps the course's own submitted/. Name the download's zip or folder, "
            "or name none to grade what is in submitted/."
        )
    again = "Nothing was imported. Download it again, or unzip it and name the folder."
    try:
        staging.finish_import(course, assignment)
        with ExitStack() as stack:
            stack.callback(staging.finish_import, course, assignment)
            entries = archives.within_limits(_entries(source, stack), MAX_FILES, MAX_MB)
            return tuple(map(one_line, _import(course, assignment, source, entries)))
    except archives.UnsafeArchive as error:
        raise CourseError(
            f"{source} {error}. Nothing was imported. Take that out, or split it, and try again."
        ) from None
    except UnicodeEncodeError:
        raise CourseError(
            f"{source} holds names that this system's locale cannot write. Nothing was imported. "
            "Put PYTHONUTF8=1 before the command."
        ) from None
    except archives.DAMAGED as error:
        raise CourseError(f"{source} is damaged, or is not a zip ({error}). {again}") from None
    except OSError as error:
        raise CourseError(
            f"{source} could not be imported: {error}. Mend that, and run the command again."
        ) from None
    finally:
        with suppress(OSError):
            submitted.rmdir()  # succeeds only if it is empty


def _entries(source: Path, stack: ExitStack) -> Iterator[FileEntry]:
    if source.is_dir():
        return archives.folder_entries(source)
    if not source.is_file():
        raise CourseError(f"There is no file or folder {source}. Check its name.")
    if source.suffix.lower() == ".ipynb":
        return iter([archives.file_entry(source, (source.name,), source.stat())])
    return map(_refuse_link, stack.enter_context(archives.zip_entries(source)))


def _refuse_link(entry: FileEntry) -> FileEntry:
    if not entry.open:
        raise archives.UnsafeArchive(f"holds a link, {entry.path!r}, which could reach outside it")
    return entry


def _import(course: Course, assignment: str, source: Path, entries: list[FileEntry]) -> list[str]:
    submitted = course.root / "submitted"
    folders = set(os.listdir(submitted)) if submitted.is_dir() else set()
    others = set(course.assignment_names()) - {assignment}
    names = KnownNames(assignment, others, folders, source.stem)
    hand_ins, unplaced = sort_download(entries, names, stated_zone(course.settings))
    _refuse_the_wrong_download(source, assignment, others, hand_ins, unplaced)
    present = handed_in(course, assignment)
    known = {s: history for s, folder in present.items() if (history := read_history(folder))}
    ids = assign_ids(hand_ins, known, folders, assignment)

    notices = [f"{entry.path} was not imported: {_why_unplaced(entry)}." for entry in unplaced]
    notices += _left_for_staff(entries, hand_ins)
    displaced: dict[str, int | None] = {}
    older, undated = [], []
    for hand_in in hand_ins:
        student = ids[hand_in.history.label.person]
        before = known.get(student) or _history_from_files(student, present.get(student))
        after = before.joined(hand_in.history)
        current = after.attempts[-1]
        if current.content != hand_in.history.attempts[-1].content:
            older.append(student)
        if after == before:
            continue
        _stage(course, assignment, student, hand_in, before, after)
        displaced[student] = None
        if before.attempts and (was := before.attempts[-1]).key != current.key:
            displaced[student] = was.number
            if was.content != current.content and was.surely_before(current) is None:
                undated.append(student)
    staging.commit(course, assignment, displaced)
    if older:
        notices.append(
            f"{source.name} holds what looks like older work than was imported before. It is kept "
            f"in {EARLIER}/, and does not count, for: {', '.join(older)}."
        )
    if undated:
        notices.append(
            f"{source.name} gives no times, so it was taken to be the newer, and replaced "
            f"{count(len(undated), 'hand-in')} (kept in {EARLIER}/): {', '.join(undated)}."
        )
    return notices


def _left_for_staff(entries: list[FileEntry], hand_ins: list[StudentFiles]) -> Iterator[str]:
    if all(hand_in.history.label.system is System.GRADESCOPE for hand_in in hand_ins):
        work = {e.path for hand_in in hand_ins for files in hand_in.files.values() for e in files}
        for entry in entries:
            is_index = entry.open and entry.parts[-1] == gradescope.METADATA
            if is_index and entry.path not in work and (names := gradescope.left_for_staff(entry)):
                yield f"Check these scores in Gradescope before you publish: {'; '.join(names)}."


def _why_unplaced(entry: FileEntry) -> str:
    if not entry.open:
        return "it is a link, or not an ordinary file"
    return "its name does not show it to be a student's work for this assignment"


def _refuse_the_wrong_download(
    source: Path,
    assignment: str,
    others: set[str],
    hand_ins: list[StudentFiles],
    rest: Sequence[FileEntry],
) -> None:
    """Stops if it holds no hand-in, or if most hand-ins are named after another assignment."""
    if not hand_ins:
        found = f" Its first file is {rest[0].path!r}." if rest else ""
        raise CourseError(
            f"{source} holds no hand-in that can be placed.{found} Name an LMS's download, or a "
            "folder that holds STUDENT.ipynb or a folder STUDENT/ for each student."
        )
    names = [[e.parts[-1] for files in h.files.values() for e in files] for h in hand_ins]
    if any(name.startswith(assignment) for own in names for name in own):
        return
    for other in sorted(others):
        holders = sum(any(name.startswith(other) for name in own) for own in names)
        if holders > max(1, len(names) / 2):
            raise CourseError(
                f"{source} holds hand-ins for {other}, not {assignment}. Nothing was imported. "
                "Name the other assignment, or the other download."
            )


def _history_from_files(student: str, folder: Path | None) -> History:
    """The history of a folder that was put there by hand or by nbgrader, or is not there yet."""
    label = Label(System.PLAIN, student)
    if folder is None:
        return History(label, ())
    entries = [e for e in archives.folder_entries(folder) if e.parts[0] not in (OURS, TIMESTAMP)]
    stamp = folder / TIMESTAMP
    time = read_timestamp(stamp.read_bytes()) if stamp.is_file() else None
    return History(label, (replace(describe(entries), time=time, number=1),))


def _stage(
    course: Course,
    assignment: str,
    student: str,
    hand_in: StudentFiles,
    before: History,
    after: History,
) -> None:
    """Unpacks a student's new attempts into the staging folder, with their new record."""
    staged = staging.staging_folder(course, assignment) / student
    (staged / OURS).mkdir(parents=True)
    megabytes = NOTEBOOKS_IN_A_HAND_IN * course.settings.notebook_mb
    seen = {attempt.key: attempt for attempt in before.attempts}
    attempts = list(after.attempts)
    for index, attempt in enumerate(attempts):
        counts = index == len(attempts) - 1
        folder = staged if counts else staged / EARLIER / str(attempt.number)
        if attempt.key not in seen:
            problem = unpack(hand_in.files[attempt.key], folder, megabytes)
            attempts[index] = replace(attempt, problem=problem)
        if counts and attempt.time and attempt != seen.get(attempt.key):
            (staged / TIMESTAMP).write_text(f"{attempt.time} UTC")
    (staged / RECORD).write_text(replace(after, attempts=tuple(attempts)).as_json(student))
