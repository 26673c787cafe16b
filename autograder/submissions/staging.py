"""Makes an import all or nothing.

Everything is first unpacked into a hidden folder. Writing its plan commits the import: from then
on only renames are left, and each can be taken up again after a kill.
"""

import json
import shutil
from collections.abc import Mapping
from pathlib import Path

from autograder.base.course import Course
from autograder.base.files import write_whole
from autograder.submissions.history import EARLIER

PLAN = ".plan.json"


def staging_folder(course: Course, assignment: str) -> Path:
    return course.root / "submitted" / f".importing-{assignment}"


def commit(course: Course, assignment: str, displaced: Mapping[str, int | None]) -> None:
    """For each staged student: the number of the attempt that gives way, or None if none does."""
    if displaced:
        write_whole(staging_folder(course, assignment) / PLAN, json.dumps(displaced))


def finish_import(course: Course, assignment: str) -> None:
    """Carry out a committed import, or clear away one that never got so far."""
    stage = staging_folder(course, assignment)
    if (stage / PLAN).exists():
        for student, number in json.loads((stage / PLAN).read_bytes()).items():
            if (stage / student).exists():
                _install(stage / student, course.submitted(student, assignment), number)
        (stage / PLAN).unlink()
    if stage.exists():
        shutil.rmtree(stage)


def _install(staged: Path, target: Path, displaced: int | None) -> None:
    if target.exists() and displaced is None:
        for earlier in list(staged.glob(f"{EARLIER}/*")):
            _move(earlier, target / EARLIER / earlier.name)
        for file in [path for path in staged.rglob("*") if path.is_file()]:
            kept = target / file.relative_to(staged)
            kept.parent.mkdir(exist_ok=True)
            file.replace(kept)
        return
    if target.exists():
        for earlier in list(target.glob(f"{EARLIER}/*")):
            _move(earlier, staged / EARLIER / earlier.name)
        _move(target, staged / EARLIER / str(displaced))
    _move(staged, target)


def _move(folder: Path, to: Path) -> None:
    to.parent.mkdir(parents=True, exist_ok=True)
    while to.exists():
        to = to.with_name(f"{to.name}-other")
    folder.rename(to)
