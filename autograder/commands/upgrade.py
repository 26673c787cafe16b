"""`linreg upgrade`: brings a course folder of version 1.0.0 up to date."""

import textwrap
from collections.abc import Iterator

from autograder.base import outdated
from autograder.base.course import Course
from autograder.base.course_files import shipped_course
from autograder.base.errors import CourseError
from autograder.base.nbgrader_settings import NbgraderSettings
from autograder.base.plain_text import visible
from autograder.base.settings import FORMAT
from autograder.commands.grade import alone_in
from autograder.commands.grading.migration import migrate
from autograder.commands.release import checked_release
from autograder.datasets import MissingData
from autograder.execution.engine import Engine
from autograder.upgrade import settings_files
from autograder.upgrade.assignments import require_upgradable, upgrade_assignments
from autograder.upgrade.changes import Changes
from autograder.upgrade.shipped_files import replace_shipped_files

# What the gradebook's migration rewrites or removes.
GRADING_RECORDS = ("gradebook.db", "reports/*/.*", "reports/*/marking/.*")


def upgrade(course: Course) -> None:
    with alone_in(course):
        if not outdated.why_outdated(course) and course.settings.format == FORMAT:
            # The gradebook may be kept outside the folder.
            print("\n".join(migrate(course)) or f"{course.root} is up to date.")
            return
        NbgraderSettings.of(course)  # a fault in these stops it before anything has changed
        settings_files.require_new_config_to_copy()
        require_upgradable(course)

        print(f"Upgrading {course.root}", flush=True)
        changes = Changes(course)
        _upgrade(course, changes)
        changes.say(*_trial_release(course))
        backup = changes.finish().relative_to(course.root)
    print("\n".join(map(visible, changes.lines)))
    print(
        f"Upgraded. Each file that was changed is in {backup} as it was, with this report.\n"
        "Students keep the notebooks that they have. The next `linreg grade` of each assignment "
        "lists any score that has moved, and why."
    )


def _upgrade(course: Course, changes: Changes) -> None:
    """The signs of version 1.0.0 go last, so that an interrupted upgrade repeats every step."""
    names = course.assignment_names()
    old_format = course.settings.format < FORMAT
    if not (old_format or outdated.has_old_config(course) or outdated.has_old_gradebook(course)):
        # Only notebooks are old: they were brought into a folder that is up to date.
        old = [n for n in names if any(map(outdated.is_old_notebook, course.notebooks_in(n)))]
        upgrade_assignments(course, changes, old)
        changes.say(*migrate(course))
        return
    if shipped_course() == course.root:
        changes.say(
            "This folder is a clone, so `git pull` may have changed its questions. To keep those "
            'that your students have, see "Upgrade" in docs/instructor.md.'
        )
    settings_files.update_gitignore(changes)
    replace_shipped_files(course, changes)
    upgrade_assignments(course, changes, names)
    for pattern in GRADING_RECORDS:
        for path in course.root.glob(pattern):
            changes.back_up(path)
    changes.say(*migrate(course))
    settings_files.update_config(course, changes)
    settings_files.record_format(course, changes)


def _trial_release(course: Course) -> Iterator[str]:
    """What `linreg release` would refuse. Nothing is released."""
    with Engine() as engine:
        for name in course.assignment_names():
            try:
                checked_release(engine, course, name)
            except MissingData:
                yield f"{name}: Not tried, for lack of its data. Run `linreg data`, and release it."
            except CourseError as error:
                yield f"{name}: NEEDS YOUR ATTENTION. `linreg release` refuses it:"
                yield textwrap.indent(str(error), "    ")
