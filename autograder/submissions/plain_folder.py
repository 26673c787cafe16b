"""A folder that no LMS made: a notebook, or a folder, for each student."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import PurePosixPath

from autograder.base.archives import FileEntry
from autograder.lms.records import Label, System
from autograder.submissions.timestamps import TIMESTAMP, read_timestamp

WORK_EXTENSIONS = {".ipynb", ".zip", ".py", ".pdf", ".html"}
NOT_STUDENTS = {"index", "readme", "instructions"}


@dataclass(frozen=True)
class KnownNames:
    """The names that help to tell a student's folder from other folders."""

    assignment: str
    other_assignments: Collection[str]
    students: Collection[str]
    download: str

    def is_the_notebook(self, name: str) -> bool:
        """Whether a file is named after the assignment alone, and so after no student."""
        copy = r"([ _-]*(\(\d+\)|copy ?\d*)|-\d)?"
        return bool(re.fullmatch(rf"{re.escape(self.assignment)}{copy}\.\w+", name, re.IGNORECASE))


def label_files(
    levels: Sequence[list[FileEntry]], known: KnownNames
) -> list[tuple[Label, FileEntry]]:
    """Labels each file with its student.

    `levels` starts with the download's files. While they are all in one folder, the next level
    lists them from inside that folder. The students are at the first level that is no wrapper.
    """
    entries = next(
        (outer for outer, inner in pairwise(levels) if not _is_wrapper(outer, inner, known)),
        levels[-1],
    )
    by_student = defaultdict(list)
    for entry in entries:
        name, *rest = entry.parts
        if rest:
            by_student[name].append(replace(entry, parts=tuple(rest)))
        elif _names_a_student(name, known):
            by_student[PurePosixPath(name).stem].append(entry)
    # Beside the blank notebook, these two folders are from the assignment's own zip.
    unpacked = any(len(e.parts) == 1 and known.is_the_notebook(e.parts[0]) for e in entries)
    for name in ("autograder", "data") if unpacked else ():
        by_student.pop(name, None)
    return [
        pair
        for student, files in by_student.items()
        if not student.startswith(".")
        for pair in _label(student, files, known)
    ]


def _names_a_student(name: str, known: KnownNames) -> bool:
    path = PurePosixPath(name.lower())
    return (
        path.suffix in WORK_EXTENSIONS
        and path.stem not in NOT_STUDENTS
        and not known.is_the_notebook(name)
    )


def _is_wrapper(outer: list[FileEntry], inner: list[FileEntry], known: KnownNames) -> bool:
    """Whether the only folder in `outer` holds a class's work, rather than one student's."""
    folder = next(entry.parts[0] for entry in outer if entry.parts[1:] and entry.parts[0][0] != ".")
    beside = [e.parts[0] for e in outer if len(e.parts) == 1 and e.parts[0].endswith(".ipynb")]
    if folder in known.students or any(_names_a_student(name, known) for name in beside):
        return False
    work = [entry for entry in inner if entry.path.lower().endswith((".ipynb", ".zip"))]
    tops = {e.parts[0] for e in work if not e.hidden}
    own = {known.assignment, *known.other_assignments}
    if all(name in own or known.is_the_notebook(name) for name in tops):
        return False
    lone_file = len(tops) == 1 and any(entry.parts == tuple(tops) for entry in inner)
    return not lone_file or folder in (known.download, known.assignment)


def _label(
    student: str, files: list[FileEntry], known: KnownNames
) -> Iterator[tuple[Label, FileEntry]]:
    """Also reads a copy of nbgrader's submitted/, with its STUDENT/ASSIGNMENT/timestamp.txt."""
    files = [e for e in files if not (e.parts[1:] and e.parts[0] in known.other_assignments)]
    if all(entry.parts[1:] and entry.parts[0] == known.assignment for entry in files):
        files = [replace(entry, parts=entry.parts[1:]) for entry in files]
    stamps = [entry for entry in files if entry.parts == (TIMESTAMP,)]
    time = read_timestamp(stamps[0].read(100)) if stamps else None
    label = Label(System.PLAIN, student, attempt=str(time or ""), time=time)
    return ((label, entry) for entry in files)
