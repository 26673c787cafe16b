"""Copies of an SQLite gradebook, in the course folder's backups/."""

import filecmp
import sqlite3
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole

NEWEST_KEPT = 10
DAYS_KEPT = 10  # the last copy is also kept from this many of the days that have one


def backups_of(course: Course) -> list[Path]:
    """Oldest first."""
    return sorted(course.root.glob("backups/gradebook-*.db"))


def back_up(course: Course, gradebook: Path) -> None:
    """Copy the gradebook, unless the newest backup is the same."""
    folder, earlier = course.root / "backups", backups_of(course)
    if not earlier:
        write_whole(folder / ".gitignore", "*\n")
    partial = folder / ".gradebook.partial"
    try:
        partial.unlink(missing_ok=True)
        with (
            closing(sqlite3.connect(gradebook, timeout=60)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
        if not (earlier and filecmp.cmp(partial, earlier[-1], shallow=False)):
            partial.replace(folder / f"gradebook-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db")
    except sqlite3.Error as error:
        raise CourseError(
            f"{gradebook} could not be copied into {folder}: {error}. "
            "Free some disk space, then run this again."
        ) from None
    finally:
        partial.unlink(missing_ok=True)
    _delete_old(backups_of(course))


def _delete_old(backups: list[Path]) -> None:
    last_by_day = {tuple(path.name.split("-")[:4]): path for path in backups}
    kept = {*backups[-NEWEST_KEPT:], *list(last_by_day.values())[-DAYS_KEPT:]}
    for path in backups:
        if path not in kept:
            path.unlink()
