"""`linreg init`: a course folder of the instructor's own."""

import os
import shlex
from pathlib import Path

from autograder.base.course import Course
from autograder.base.course_files import course_files, shipped_course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.outdated import require_upgraded


def init(folder: Path) -> None:
    """Add each of the course's files that `folder` lacks. What is there stays as it is."""
    if Course.is_at(folder):
        require_upgraded(Course(folder.resolve()))
    added, differing = copy_course(folder)
    if added:
        print(f"Added {len(added)} files to the course folder {folder}.")
    else:
        print(f"{folder} already has every file of the course.")
    if differing:
        print("These were there before, differ from the package's, and are left as they are:")
        print("\n".join(f"  {name}" for name in differing))
    if ".gitignore" in differing:
        print(f"To keep students' work out of git, add the lines of {shipped_course()}/.gitignore")
    print(
        "Keep the folder private: solutions/ holds the answers. Next:\n"
        f"  cd {shlex.quote(str(folder))}\n"
        "  linreg data       # two data sets, for chapter 8 and 04-chicago\n"
        "  linreg release    # the students' downloads\n"
        "  linreg build      # the book\n"
        "docs/instructor.md takes you through a term."
    )


def copy_course(folder: Path) -> tuple[list[str], list[str]]:
    """Returns the files that it added, and those that were there with other content."""
    files = course_files(shipped_course())
    _refuse_files_in_the_way(folder, files)
    added, differing = [], []
    for name, original in files.items():
        path = folder / name
        try:
            if not os.path.lexists(path):
                write_whole(path, original.read_bytes())
                added.append(name)
            elif not path.is_file() or path.read_bytes() != original.read_bytes():
                differing.append(name)
        except OSError as error:
            raise CourseError(
                f"Could not write {path}: {error.strerror}. Name a folder that you may write to."
            ) from None
    return added, differing


def _refuse_files_in_the_way(folder: Path, files: dict[str, Path]) -> None:
    for needed in sorted({parent for name in files for parent in (folder / name).parents}):
        if os.path.lexists(needed) and not os.path.isdir(needed):
            raise CourseError(
                f"{needed} is a file, and the course needs a folder of that name. "
                "Move it, or name another folder. Nothing was written."
            )
