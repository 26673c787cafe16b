"""The demo's own course folder, which each run replaces."""

import os
import shutil
from pathlib import Path

from autograder import datasets
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.commands.init import copy_course
from autograder.datasets.download import holds
from autograder.datasets.published import PUBLISHED

MARKER = ".made-by-linreg-demo"


def fresh_course(folder: Path) -> Course:
    root = folder.resolve() / "demo"
    _refuse_unless_ours(root)
    try:
        write_whole(root / MARKER, "`linreg demo` replaces this whole folder each time it runs.\n")
        for path in root.iterdir():
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            elif path.name != MARKER:  # it stays, so that an interrupted run can be repeated
                path.unlink()
        write_whole(root / ".gitignore", "*\n")
    except OSError as error:
        raise CourseError(
            f"Could not write {root}: {error.strerror}. Run the demo in a folder of your own."
        ) from None
    copy_course(root)
    _borrow_data(folder, root)
    return Course(root)


def _refuse_unless_ours(root: Path) -> None:
    remedy = "Rename it, or run the demo in another folder. Nothing was changed."
    in_use = any(root.iterdir()) if root.is_dir() else os.path.lexists(root)
    if in_use and not (root / MARKER).is_file():
        raise CourseError(f"{root} was not made by `linreg demo`, which would replace it. {remedy}")
    for student in root.glob("submitted/[!.]*"):
        if not student.name.startswith("generated"):
            raise CourseError(
                f"{root} holds a hand-in that the demo did not generate: {student}. {remedy}"
            )


def _borrow_data(folder: Path, root: Path) -> None:
    """The demo needs no downloads, but shows more where the course around it has them."""
    theirs, ours = datasets.download_folder(folder), datasets.download_folder(root)
    for source in PUBLISHED.values():
        if ours.resolve().is_relative_to(root) and holds(theirs / source.file_name, source):
            write_whole(ours / source.file_name, (theirs / source.file_name).read_bytes())
