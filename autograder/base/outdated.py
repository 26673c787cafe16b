"""Recognises a course folder that needs `linreg upgrade`.

It does so by what the folder holds of version 1.0.0. A format number could not tell: `git pull`
brings the new number, but leaves the gradebook and the instructor's own notebooks as they were.
"""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

from autograder.base.course import Course
from autograder.base.errors import CourseError

OLD_ANSWERS = re.compile(r"\bautograder\.answers\b")
OLD_HOOK = re.compile(r"^[^#\n]*\bautograder\.pipeline\b", re.MULTILINE)
OLD_DECISIONS = "linreg_decision"  # every gradebook of version 1.0.0 has this table
UNFINISHED = "backups/unfinished-upgrade"  # the backup's name, until the upgrade has finished


def require_upgraded(course: Course) -> None:
    if reason := why_outdated(course):
        raise CourseError(
            f"{course.root} needs upgrading: {reason}. Run `linreg upgrade` there. "
            "It keeps your edits, marks and decisions, and makes a backup."
        )


def why_outdated(course: Course) -> str | None:
    course.settings  # noqa: B018 (this refuses a folder of a later format)
    if (course.root / UNFINISHED).exists():
        return "an earlier upgrade did not finish"
    if has_old_config(course):
        return "its nbgrader_config.py is for linreg 1.0.0"
    if has_old_gradebook(course):
        return "its gradebook was written by linreg 1.0.0"
    for name in course.assignment_names():
        for path in filter(is_old_notebook, course.notebooks_in(name)):
            return f"{path.relative_to(course.root)} uses autograder.answers, of linreg 1.0.0"
    return None


def has_old_config(course: Course) -> bool:
    return bool(OLD_HOOK.search(_text(course.root / "nbgrader_config.py")))


def is_old_notebook(path: Path) -> bool:
    return bool(OLD_ANSWERS.search(_text(path)))


def has_old_gradebook(course: Course) -> bool:
    """Looks in the usual place. A gradebook elsewhere is recognised when a command opens it."""
    address = f"{(course.root / 'gradebook.db').as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True)) as database:
            return bool(database.execute(f"PRAGMA table_info({OLD_DECISIONS})").fetchall())
    except sqlite3.Error:
        return False  # missing or damaged: the command that needs it will say so


def _text(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")
