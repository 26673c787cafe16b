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
    name = f"gradebook-{datetime.now(UTC):%Y-%m-%d-%H%M%S-%f}.db"
    copy_gradebook(gradebook, course.root / "backups" / name, *backups_of(course)[-1:])
    _delete_old(backups_of(course))


def copy_gradebook(gradebook: Path, backup: Path, unless_same_as: Path | None = None) -> None:
    if not (ignore := backup.with_name(".gitignore")).exists():
        write_whole(ignore, "*\n")  # the course's own .gitignore may be from before backups/
    partial = backup.with_name(".gradebook.partial")
    try:
        partial.unlink(missing_ok=True)
        with (
            closing(sqlite3.connect(gradebook, timeout=60)) as source,
            closing(sqlite3.connect(partial)) as copy,
        ):
            source.backup(copy)
        if not (unless_same_as and filecmp.cmp(partial, unless_same_as, shallow=False)):
            partial.replace(backup)
    except sqlite3.Error as error:
        raise CourseError(
            f"{gradebook} could not be copied into {backup.parent}: {error}. "
            "Free some disk space, then run this again."
        ) from None
    finally:
        partial.unlink(missing_ok=True)


def _delete_old(backups: list[Path]) -> None:
    last_by_day = {tuple(path.name.split("-")[:4]): path for path in backups}
    kept = {*backups[-NEWEST_KEPT:], *list(last_by_day.values())[-DAYS_KEPT:]}
    for path in backups:
        if path not in kept:
            path.unlink()
