"""Replaces the book and the manual where the instructor has not edited them."""

from collections.abc import Collection

from autograder.base.course import Course
from autograder.base.course_files import course_files, shipped_course
from autograder.upgrade import version_1
from autograder.upgrade.changes import Changes, read
from autograder.upgrade.settings_files import close_assignments

# These work with either version's chapters, so each file is replaced by itself.
INDEPENDENT = ("docs/", "book/styles/", "problems/", "_config.yml")
BOOK = ("book/", "_toc.yml")
# Named here, because in a clone the shipped assignments include the instructor's own.
NEW_ASSIGNMENTS = ("06-project",)


def replace_shipped_files(course: Course, changes: Changes) -> None:
    files = _ShippedFiles(changes)
    independent = files.under(*INDEPENDENT)
    kept = files.edited(independent)
    changes.say("The manual, the book's styles and _config.yml are now the new version's.")
    changes.say("problems/ holds the questions for practice, and for `linreg exam`.")
    if kept:
        changes.say(f"  Kept as you edited them: {', '.join(kept)}")
    files.replace(independent - set(kept))

    # Chapters link to each other's sections and share figure code, so a mixture may not build.
    book = files.under(*BOOK) - independent
    if kept := files.edited(book):
        changes.say(
            f"The book's pages and figures all stay as they are, as you edited {', '.join(kept)}.",
            '  For the new chapters and assignments, see "Upgrade" in docs/instructor.md.',
        )
        return
    changes.say("The book's pages and figures are now the new version's.")
    new = [name for name in NEW_ASSIGNMENTS if files.under(f"solutions/{name}/")]
    close_assignments(course, changes, new)
    for name in new:  # the new book refers to them
        own = files.under(f"solutions/{name}/", f"exercises/{name}/")
        if not files.edited(own):
            changes.say(f"Added the assignment {name}.")
            files.replace(own)
    files.replace(book)


class _ShippedFiles:
    """The files of either version, by their paths in a course folder."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        files = course_files(shipped_course())
        self._new = {name: path.read_bytes() for name, path in files.items()}

    def under(self, *prefixes: str) -> set[str]:
        return {name for name in (*self._new, *version_1.DIGESTS) if name.startswith(prefixes)}

    def edited(self, names: Collection[str]) -> list[str]:
        """Those that are as in neither version. Deleting a file is an edit."""
        present = {name: read(self._changes.root / name) for name in sorted(names)}
        return [
            name
            for name, content in present.items()
            if content != self._new.get(name) and not version_1.is_unedited(name, content)
        ]

    def replace(self, names: Collection[str]) -> None:
        for name in sorted(names):
            self._changes.write(self._changes.root / name, self._new.get(name))
