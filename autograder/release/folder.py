"""Writes exercises/<name>/, and never destroys work that someone did there."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbgrader import utils

from autograder import datasets
from autograder.base.course import Course
from autograder.base.errors import CourseError
from autograder.base.files import write_whole
from autograder.base.own_files import own_files
from autograder.base.records import Assignment


def notebook_bytes(assignment: Assignment) -> bytes:
    """As `nbgrader generate_assignment` writes it."""
    text: str = nbformat.writes(nbformat.from_dict(assignment.released))
    return f"{text}\n".encode()


def refuse_to_lose_work(course: Course, assignment: Assignment) -> None:
    notebook = course.released_notebook(assignment.name)
    move_it = "and a release would destroy it. Move it out of exercises/, or delete it."
    if name := _answered_cell(notebook):
        raise CourseError(f"{notebook} has someone's work in cell {name}, {move_it}")
    one_file = course.notebook_download(assignment.name)
    if name := _answered_cell(one_file):
        raise CourseError(
            f"{one_file} has someone's work in cell {name}, and a release would destroy it. "
            "Rename it, or delete it."
        )
    ours = {
        notebook.name,
        f"{assignment.name}.ipynb",  # the source may have been renamed since
        *own_files(assignment.folder),
        *(f"data/{name}.csv" for name in datasets.NAMES),
        *_names_in(course.download(assignment.name)),
    }
    for name, path in _present(notebook.parent).items():
        if name not in ours and not name.startswith("autograder/"):
            raise CourseError(f"{path} does not come from {assignment.folder}, {move_it}")


def write_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    """Make `folder` hold `files` and no others."""
    for name, content in files.items():
        path = folder / name
        if not path.is_file() or path.read_bytes() != content:
            write_whole(path, content)
    for name, path in _present(folder).items():
        if name not in files:
            path.unlink()


def _present(folder: Path) -> dict[str, Path]:
    notebooks = {path.name: path for path in folder.glob("[!.]*.ipynb")}
    return own_files(folder) | notebooks


def _names_in(download: Path) -> list[str]:
    try:
        with zipfile.ZipFile(download) as archive:
            return archive.namelist()
    except OSError, zipfile.BadZipFile:
        return []


def _answered_cell(notebook: Path) -> str | None:
    """An answer cell that no longer matches the checksum that it was released with."""
    try:
        for cell in nbformat.v4.to_notebook(json.loads(notebook.read_bytes())).cells:
            marks = cell.metadata.get("nbgrader", {})
            if utils.is_solution(cell) and marks.get("checksum") != utils.compute_checksum(cell):
                return str(marks["grade_id"])
    except OSError, ValueError, KeyError, TypeError, AttributeError:
        pass  # missing or broken, as after a merge conflict: a release is the remedy
    return None
