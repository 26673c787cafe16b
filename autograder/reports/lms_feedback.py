"""Packs the final feedback pages under the names that Canvas's and Moodle's uploads look for."""

import zipfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from autograder.base.course import Course
from autograder.base.records import Result, Student
from autograder.lms.matching import Matches
from autograder.lms.records import System
from autograder.lms.text import words


def feedback_zips(
    course: Course, assignment: str, matches: Matches | None, results: Sequence[Result]
) -> tuple[list[Path], list[Student]]:
    """The zips written, and the students who belong in one but cannot be addressed."""
    pages: dict[str, dict[str, Path]] = defaultdict(dict)
    unsent = []
    for result in results:
        origin = result.submission.origin if result.submission else {}
        page = course.feedback_page(result.student.id, assignment)
        system = origin.get("system", "")
        if not result.final or not page.is_file():
            continue
        if system not in (System.CANVAS, System.MOODLE):
            unsent.append(result.student)
            continue
        prefixes = [origin["prefix"]] if origin["prefix"] else []
        if system == System.MOODLE and matches and matches.fits:
            prefixes = _moodle_prefixes(result, matches)
        pages[system] |= {f"{prefix}{assignment}-feedback.html": page for prefix in prefixes}
        if not prefixes:
            unsent.append(result.student)
    folder = course.reports(assignment)
    zips = [
        _write_zip(folder / f"feedback-for-{system.lower()}.zip", files)
        for system, files in pages.items()
        if files
    ]
    return zips, unsent if pages else []


def _moodle_prefixes(result: Result, matches: Matches) -> list[str]:
    """Moodle reads the number as a participant's, so a group's own could reach a stranger."""
    assert result.submission
    origin = result.submission.origin
    rows = matches.rows.get(result.student.id, [])
    if [row.account for row in rows] == [origin["account"]]:
        return [origin["prefix"]]
    ending = origin["prefix"].rpartition("_assignsubmission_")[2]
    name = " ".join(words(origin["name"]))
    return [f"{name}_{row.account}_assignsubmission_{ending}" for row in rows]


def _write_zip(path: Path, files: dict[str, Path]) -> Path:
    """Straight to disk, since a large class's pages need not fit in memory."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    with zipfile.ZipFile(partial, "w") as archive:
        for name, page in files.items():
            entry = zipfile.ZipInfo(name)  # undated, so that the same pages give the same zip
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, page.read_bytes(), zipfile.ZIP_DEFLATED, compresslevel=1)
    return partial.replace(path)
