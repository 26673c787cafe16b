"""Makes an import all or nothing.

Everything is first unpacked into a hidden folder. Renaming that folder commits the import. Only
renames are left after that, and a later run can finish them if this one is killed.
"""

import shutil
from collections.abc import Mapping
from pathlib import Path

from autograder.base.course import Course
from autograder.submissions.history import EARLIER

DISPLACED = ".displaced"  # holds an empty folder STUDENT/NUMBER for each attempt that gives way


def staging_folder(course: Course, assignment: str) -> Path:
    return course.root / "submitted" / f".importing-{assignment}"


def _committed_folder(course: Course, assignment: str) -> Path:
    return course.root / "submitted" / f".imported-{assignment}"


def commit(course: Course, assignment: str, displaced: Mapping[str, int | None]) -> None:
    """For each staged student: the number of the attempt that gives way, or None if none does."""
    stage = staging_folder(course, assignment)
    for student, number in displaced.items():
        if number is not None:
            (stage / DISPLACED / student / str(number)).mkdir(parents=True, exist_ok=True)
    if displaced:
        stage.rename(_committed_folder(course, assignment))


def finish_import(course: Course, assignment: str) -> None:
    """Carry out a committed import, and delete one that was not committed."""
    committed = _committed_folder(course, assignment)
    for staged in sorted(committed.glob("[!.]*")):
        numbers = [int(path.name) for path in (committed / DISPLACED / staged.name).glob("[0-9]*")]
        _install(staged, course.submitted(staged.name, assignment), min(numbers, default=None))
    for folder in (committed, staging_folder(course, assignment)):
        if folder.exists():
            shutil.rmtree(folder)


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
