"""Packs the final feedback pages under the names that an LMS's bulk upload looks for."""

import zipfile
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.records import Result, Student
from autograder.lms.matching import Matches
from autograder.lms.records import System
from autograder.lms.systems import SYSTEMS


def address_feedback(
    course: Course, assignment: str, matches: Matches | None, results: Sequence[Result]
) -> tuple[dict[System, dict[str, Path]], list[Student]]:
    """Each LMS's pages by their names in its zip, and the students who cannot be addressed."""
    pages: dict[System, dict[str, Path]] = defaultdict(dict)
    unsent = []
    for result in results:
        origin = result.submission.origin if result.submission else {}
        page = course.feedback_page(result.student.id, assignment)
        if not result.final or not page.is_file():
            continue
        system = System(origin.get("system", System.PLAIN))
        rows = matches.rows.get(result.student.id, []) if matches and matches.fits else None
        file = f"{assignment}-feedback.html"
        names = SYSTEMS[system].feedback_names(origin, rows, file) if system in SYSTEMS else []
        for name in names:
            pages[system][name] = page
        if not names:
            unsent.append(result.student)
    return pages, unsent if pages else []


def write_zip(path: Path, files: Mapping[str, Path]) -> None:
    """Writes straight to disk, since a large class's pages need not fit in memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, page in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that the same pages give the same zip
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, page.read_bytes(), zipfile.ZIP_DEFLATED, compresslevel=1)
    partial.replace(path)
