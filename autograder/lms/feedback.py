"""Packs the final feedback pages under the names that an LMS's bulk upload looks for."""

import io
import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.records import Result, Student
from autograder.lms.feedback_notebook import as_notebook
from autograder.lms.records import Rows, System
from autograder.lms.systems import SYSTEMS


def address_feedback(
    course: Course, assignment: str, rows: Mapping[str, Rows], results: Sequence[Result]
) -> tuple[dict[System, dict[str, Path]], list[Student]]:
    """Each LMS's pages by their names in its zip, and the students who cannot be addressed."""
    pages: dict[System, dict[str, Path]] = defaultdict(dict)
    unaddressed = []
    for result in results:
        student = result.student
        page = course.feedback_page(student.id, assignment)
        if not result.final or not page.is_file():
            continue
        origin = result.submission.origin if result.submission else {}
        lms = SYSTEMS.get(system := System(origin.get("system", System.PLAIN)))
        stem = f"{assignment}-feedback"
        names = lms.feedback_names(origin, rows.get(student.id, []), stem) if lms else []
        for name in names:
            pages[system][name] = page
        if not names:
            unaddressed.append(student)
    return pages, unaddressed


def write_zip(path: Path, pages: Mapping[str, Path]) -> None:
    """Writes straight to disk, since a large class's pages need not fit in memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, page in pages.items():
            _add(archive, name, _in_format_of(name, page))
    partial.replace(path)


def _in_format_of(name: str, page: Path) -> bytes:
    """The page as the kind of file that `name` promises."""
    if name.endswith(".ipynb"):
        return as_notebook(page.read_text("utf-8"))
    if name.endswith(".zip"):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w") as archive:
            _add(archive, f"{page.stem}-feedback.html", page.read_bytes())
        return content.getvalue()
    return page.read_bytes()


def _add(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    entry = zipfile.ZipInfo(name)  # undated, so that the same pages give the same zip
    entry.external_attr = 0o644 << 16
    archive.writestr(entry, content, zipfile.ZIP_DEFLATED, compresslevel=1)
