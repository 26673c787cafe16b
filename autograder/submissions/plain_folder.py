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

WORK = {".ipynb", ".zip", ".py", ".pdf", ".html"}
NOBODY = {"index", "readme", "instructions"}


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
    levels: Sequence[list[FileEntry]], layout: KnownNames
) -> list[tuple[Label, FileEntry]]:
    """Each level holds the files inside the only folder of the level before."""
    entries = next(
        (outer for outer, inner in pairwise(levels) if not _wraps(outer, inner, layout)),
        levels[-1],
    )
    by_student = defaultdict(list)
    for entry in entries:
        name, *rest = entry.parts
        if rest:
            by_student[name].append(replace(entry, parts=tuple(rest)))
        elif _names_a_student(name, layout):
            by_student[PurePosixPath(name).stem].append(entry)
    # The students' download holds these beside the notebook.
    unpacked = any(len(e.parts) == 1 and layout.is_the_notebook(e.parts[0]) for e in entries)
    for name in ("autograder", "data") if unpacked else ():
        by_student.pop(name, None)
    return [
        pair
        for student, files in by_student.items()
        if not student.startswith(".")
        for pair in _label(student, files, layout)
    ]


def _names_a_student(name: str, layout: KnownNames) -> bool:
    path = PurePosixPath(name.lower())
    return path.suffix in WORK and path.stem not in NOBODY and not layout.is_the_notebook(name)


def _wraps(outer: list[FileEntry], inner: list[FileEntry], layout: KnownNames) -> bool:
    """Whether the only folder holds a class, and is not one student's."""
    folder = next(entry.parts[0] for entry in outer if entry.parts[1:] and entry.parts[0][0] != ".")
    beside = [e.parts[0] for e in outer if len(e.parts) == 1 and e.parts[0].endswith(".ipynb")]
    if folder in layout.students or any(_names_a_student(name, layout) for name in beside):
        return False
    work = [entry for entry in inner if entry.path.lower().endswith((".ipynb", ".zip"))]
    tops = {e.parts[0] for e in work if not e.hidden}
    own = {layout.assignment, *layout.other_assignments}
    if all(name in own or layout.is_the_notebook(name) for name in tops):
        return False
    lone_file = len(tops) == 1 and any(entry.parts == tuple(tops) for entry in inner)
    return not lone_file or folder in (layout.download, layout.assignment)


def _label(
    student: str, files: list[FileEntry], layout: KnownNames
) -> Iterator[tuple[Label, FileEntry]]:
    """Also reads a copy of nbgrader's submitted/, with its STUDENT/ASSIGNMENT/timestamp.txt."""
    files = [e for e in files if not (e.parts[1:] and e.parts[0] in layout.other_assignments)]
    if all(entry.parts[1:] and entry.parts[0] == layout.assignment for entry in files):
        files = [replace(entry, parts=entry.parts[1:]) for entry in files]
    stamps = [entry for entry in files if entry.parts == (TIMESTAMP,)]
    time = read_timestamp(stamps[0].read(100)) if stamps else None
    label = Label(System.PLAIN, student, attempt=str(time or ""), time=time)
    return ((label, entry) for entry in files)
